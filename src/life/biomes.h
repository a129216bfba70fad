/* All that is known of each biome. Their codes are saved in files: add only at the end. */
#ifndef CUESTA_LIFE_BIOMES_H
#define CUESTA_LIFE_BIOMES_H

/* Opens one of the groups in a row. */
#define EACH_OF(...) __VA_ARGS__

/* X(CODE, name, colour, traits, plants, going, area, symbol, cover, tile)
 *   colour  of its ground from above, in summer
 *   traits  any of BiomeTrait, from site.h
 *   plants  (trees, shrubs): the share of a region's candidates that stand
 *   going   (marsh, forest, toll): how much of each it is to a people, and what it adds to the cost of travel
 *   area    the AreaKind that a large patch is named as, or NOTHING
 *   symbol  (Figure, the share of places that get one) on a parchment map
 *   cover   (grass, forest, rock, sand, snow, mud): tenths of the ground, for an engine's splat maps
 *   tile    its ground in a Tiled map, from tiled/classes.def */
// clang-format off
#define BIOMES(X) \
    X(SEA, sea, 0x2f5f8f, 0, \
      (0, 0), (0, 0, 0), NOTHING, (NONE, 0), (0, 0, 0, 10, 0, 0), SAND) \
    X(SEA_ICE, sea_ice, 0xdfe9f0, 0, \
      (0, 0), (0, 0, 0), NOTHING, (NONE, 0), (0, 0, 0, 10, 0, 0), SAND) \
    X(LAKE, lake, 0x4f87b0, IS_WET, \
      (0, 0), (0, 0, 0), NOTHING, (NONE, 0), (0, 0, 0, 4, 0, 6), SAND) \
    X(GLACIER, glacier, 0xf4f7fa, 0, \
      (0, 0), (0, 0, 4), ICE, (NONE, 0), (0, 0, 0, 0, 10, 0), SNOW) \
    X(BARE_ROCK, bare_rock, 0x938c84, 0, \
      (0, 0.015f), (0, 0, 0.5f), NOTHING, (NONE, 0), (1, 0, 9, 0, 0, 0), ROCK) \
    X(TUNDRA, tundra, 0x979678, IS_STONY, \
      (0, 0.12f), (0, 0, 0), TUNDRA, (GRASS, 0.05f), (6, 0, 3, 0, 0, 1), HEATH) \
    X(ALPINE_MEADOW, alpine_meadow, 0x9aa56e, IS_STONY | IS_FERTILE, \
      (0, 0.06f), (0, 0, 0), NOTHING, (NONE, 0), (8, 0, 2, 0, 0, 0), GRASS) \
    X(HEATH, heath, 0x938d63, IS_STONY | IS_FERTILE, \
      (0.006f, 0.4f), (0, 0, 0), MOOR, (GRASS, 0.15f), (8, 1, 1, 0, 0, 0), HEATH) \
    X(BOREAL_FOREST, boreal_forest, 0x44664a, IS_FERTILE | IS_WOODED | IS_PINY, \
      (0.9f, 0.06f), (0, 1, 0.2f), FOREST, (CONIFER, 0.8f), (2, 8, 0, 0, 0, 0), JUNGLE) \
    X(TEMPERATE_FOREST, temperate_forest, 0x5b8746, IS_FERTILE | IS_WOODED, \
      (0.85f, 0.08f), (0, 1, 0.1f), FOREST, (BROADLEAF, 0.75f), (2, 8, 0, 0, 0, 0), FOREST) \
    X(TEMPERATE_RAINFOREST, temperate_rainforest, 0x3c7248, IS_FERTILE | IS_WOODED | IS_PINY, \
      (0.95f, 0.1f), (0, 1, 0.3f), FOREST, (CONIFER, 0.9f), (1, 9, 0, 0, 0, 0), JUNGLE) \
    X(WOODLAND, woodland, 0x819853, IS_FERTILE, \
      (0.35f, 0.14f), (0, 0.5f, 0), FOREST, (BROADLEAF, 0.2f), (6, 4, 0, 0, 0, 0), GRASS) \
    X(SHRUBLAND, shrubland, 0xaa9f6b, IS_FERTILE, \
      (0.015f, 0.35f), (0, 0, 0), PLAIN, (GRASS, 0.08f), (6, 1, 0, 3, 0, 0), DRY_GRASS) \
    X(GRASSLAND, grassland, 0xadb271, IS_FERTILE, \
      (0.006f, 0.025f), (0, 0, 0), PLAIN, (GRASS, 0.12f), (10, 0, 0, 0, 0, 0), GRASS) \
    X(SAVANNA, savanna, 0xb0a75c, IS_FERTILE, \
      (0.05f, 0.06f), (0, 0, 0), PLAIN, (GRASS, 0.12f), (8, 1, 0, 1, 0, 0), DRY_GRASS) \
    X(TROPICAL_DRY_FOREST, tropical_dry_forest, 0x6b8c3e, IS_FERTILE | IS_WOODED, \
      (0.7f, 0.12f), (0, 0.8f, 0.1f), FOREST, (BROADLEAF, 0.5f), (3, 7, 0, 0, 0, 0), FOREST) \
    X(TROPICAL_RAINFOREST, tropical_rainforest, 0x326e35, IS_FERTILE | IS_WOODED, \
      (1, 0.12f), (0, 1, 0.6f), JUNGLE, (BROADLEAF, 1), (0, 10, 0, 0, 0, 0), JUNGLE) \
    X(HOT_DESERT, hot_desert, 0xdbbb88, IS_ARID, \
      (0, 0.03f), (0, 0, 0.7f), DESERT, (SAND, 0.5f), (0, 0, 2, 8, 0, 0), DESERT) \
    X(COLD_DESERT, cold_desert, 0xc2b394, IS_ARID, \
      (0, 0.05f), (0, 0, 0.5f), DESERT, (SAND, 0.3f), (1, 0, 3, 6, 0, 0), DESERT) \
    X(DUNES, dunes, 0xe9cf98, IS_ARID, \
      (0, 0.004f), (0, 0, 1.5f), DESERT, (SAND, 1), (0, 0, 0, 10, 0, 0), SAND) \
    X(SALT_FLAT, salt_flat, 0xece6d8, IS_ARID, \
      (0, 0), (0, 0, 0), DESERT, (NONE, 0), (0, 0, 0, 10, 0, 0), SALT) \
    X(BEACH, beach, 0xe2d5ac, 0, \
      (0, 0), (0, 0, 0.6f), NOTHING, (NONE, 0), (0, 0, 0, 10, 0, 0), SAND) \
    X(MARSH, marsh, 0x7c9f68, IS_WET | IS_FERTILE, \
      (0.04f, 0.5f), (1, 0, 1.2f), MARSH, (REEDS, 0.7f), (6, 0, 0, 0, 0, 4), MARSH) \
    X(SWAMP, swamp, 0x48754f, IS_WET | IS_WOODED, \
      (0.7f, 0.25f), (1, 0.7f, 1.5f), MARSH, (REEDS, 0.7f), (1, 6, 0, 0, 0, 3), MARSH) \
    X(BOG, bog, 0x767e55, IS_WET, \
      (0.02f, 0.25f), (1, 0, 1.2f), MOOR, (REEDS, 0.5f), (6, 0, 0, 0, 0, 4), MARSH) \
    X(SALT_MARSH, salt_marsh, 0x8fa27c, IS_WET, \
      (0, 0.4f), (1, 0, 1.2f), MARSH, (REEDS, 0.7f), (5, 0, 0, 1, 0, 4), MARSH) \
    X(MANGROVE, mangrove, 0x35694f, IS_WET | IS_WOODED, \
      (0.9f, 0.1f), (1, 0.7f, 2), MARSH, (REEDS, 0.7f), (0, 6, 0, 0, 0, 4), MARSH) \
    X(DELTA, delta, 0x6aa058, IS_WET | IS_FERTILE, \
      (0.2f, 0.3f), (0.5f, 0, 0.3f), MARSH, (NONE, 0), (7, 1, 0, 0, 0, 2), GRASS)
// clang-format on

#endif
