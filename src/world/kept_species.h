/* A recipe's own species, as it and its world keep them. An empty table is kept as one row without a name. */
#ifndef CUESTA_WORLD_KEPT_SPECIES_H
#define CUESTA_WORLD_KEPT_SPECIES_H

#include "cuesta/region.h"
#include "world/world.h"

enum { SPECIES_NAME_BYTES = 64 };

typedef struct KeptSpecies {
    char name[SPECIES_NAME_BYTES];
    int32_t form, in_water;
    float height_m, crown_m, temperature_c[2], precipitation_mm[2], abundance, waterside;
} KeptSpecies;

/* Its table, in scratch memory and with names that last as long as the world does; NULL if it has none of its own. */
cuesta_species *world_species(Job *job, const cuesta_world *world, int32_t *count);

#endif
