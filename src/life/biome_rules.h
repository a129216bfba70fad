/* The built-in biomes as their rules know them. A world's codes may differ: see Biomes. */
#ifndef CUESTA_LIFE_BIOME_RULES_H
#define CUESTA_LIFE_BIOME_RULES_H

#include "life/built_in_biomes.h"
#include "life/site.h"

#define BIOME_CODE(code, ...) BIOME_##code,
typedef enum BuiltInBiome { BIOMES(BIOME_CODE) BUILT_IN_BIOMES } BuiltInBiome;
#undef BIOME_CODE

/* By the built-in rules alone. */
BuiltInBiome built_in_biome(const Site *site);

#endif
