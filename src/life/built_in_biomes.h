/* The built-in biomes. Only their rules may name one; tests/life/test_names.py sees to it. */
#ifndef CUESTA_LIFE_BUILT_IN_BIOMES_H
#define CUESTA_LIFE_BUILT_IN_BIOMES_H

/* X(CODE, name, colour, colour_share, traits, soil, salinity_g_l,
 *   (trees, shrubs, boulders), (travel_cost, marsh, forest), area, (symbol, symbol_share), (cover), (tile, tile_trees))
 * biomes.h explains each. A new world has them in this order, and games keep the codes: add only at the end. */
// clang-format off
#define BIOMES(X) \
    X(SEA, sea, 0x2f5f8f, 0, IS_WATER | IS_SEA, NONE, 0.1f, \
      (0, 0, 0.004f), (0, 0, 0), NONE, (NONE, 0), (0, 0, 0, 10, 0, 0), (SAND, 0)) \
    X(SEA_ICE, sea_ice, 0xdfe9f0, 0, IS_WATER | IS_SEA | IS_FROZEN, NONE, 0.1f, \
      (0, 0, 0.004f), (0, 0, 0), NONE, (NONE, 0), (0, 0, 0, 10, 0, 0), (SAND, 0)) \
    X(LAKE, lake, 0x4f87b0, 0, IS_WATER | IS_WET, NONE, 0.1f, \
      (0, 0, 0.004f), (0, 0, 0), NONE, (NONE, 0), (0, 0, 0, 4, 0, 6), (SAND, 0)) \
    X(GLACIER, glacier, 0xf4f7fa, 1, IS_FROZEN, NONE, 0.1f, \
      (0, 0, 0), (4, 0, 0), ICE, (NONE, 0), (0, 0, 0, 0, 10, 0), (SNOW, 0)) \
    X(BARE_ROCK, bare_rock, 0x938c84, 0.75f, IS_BARE, NONE, 0.1f, \
      (0, 0.015f, 0.2f), (0.5f, 0, 0), NONE, (NONE, 0), (1, 0, 9, 0, 0, 0), (ROCK, 0)) \
    X(TUNDRA, tundra, 0x979678, 0.5f, 0, ZONAL, 0.1f, \
      (0, 0.12f, 0.03f), (0, 0, 0), TUNDRA, (GRASS, 0.05f), (6, 0, 3, 0, 0, 1), (HEATH, 0)) \
    X(ALPINE_MEADOW, alpine_meadow, 0x9aa56e, 0.5f, IS_FERTILE, ZONAL, 0.1f, \
      (0, 0.06f, 0.03f), (0, 0, 0), NONE, (NONE, 0), (8, 0, 2, 0, 0, 0), (GRASS, 0)) \
    X(HEATH, heath, 0x938d63, 0.75f, IS_FERTILE | IS_ACID, ZONAL, 0.1f, \
      (0.006f, 0.4f, 0.03f), (0, 0, 0), MOOR, (GRASS, 0.15f), (8, 1, 1, 0, 0, 0), (HEATH, 0)) \
    X(BOREAL_FOREST, boreal_forest, 0x44664a, 0.5f, IS_FERTILE | HAS_CONIFERS | IS_ACID, ZONAL, 0.1f, \
      (0.9f, 0.06f, 0.004f), (0.2f, 0, 1), FOREST, (CONIFER, 0.8f), (2, 8, 0, 0, 0, 0), (JUNGLE, 0.55f)) \
    X(TEMPERATE_FOREST, temperate_forest, 0x5b8746, 0.5f, IS_FERTILE, ZONAL, 0.1f, \
      (0.85f, 0.08f, 0.004f), (0.1f, 0, 1), FOREST, (BROADLEAF, 0.75f), (2, 8, 0, 0, 0, 0), (FOREST, 0.55f)) \
    X(TEMPERATE_RAINFOREST, temperate_rainforest, 0x3c7248, 0.5f, IS_FERTILE | HAS_CONIFERS, ZONAL, 0.1f, \
      (0.95f, 0.1f, 0.004f), (0.3f, 0, 1), FOREST, (CONIFER, 0.9f), (1, 9, 0, 0, 0, 0), (JUNGLE, 0.55f)) \
    X(WOODLAND, woodland, 0x819853, 0.5f, IS_FERTILE, ZONAL, 0.1f, \
      (0.35f, 0.14f, 0.004f), (0, 0, 0.5f), FOREST, (BROADLEAF, 0.2f), (6, 4, 0, 0, 0, 0), (GRASS, 0.2f)) \
    X(SHRUBLAND, shrubland, 0xaa9f6b, 0.5f, IS_FERTILE, ZONAL, 0.1f, \
      (0.015f, 0.35f, 0.004f), (0, 0, 0), PLAIN, (GRASS, 0.08f), (6, 1, 0, 3, 0, 0), (DRY_GRASS, 0)) \
    X(GRASSLAND, grassland, 0xadb271, 0.5f, IS_FERTILE | IS_STEPPE, ZONAL, 0.1f, \
      (0.006f, 0.025f, 0.004f), (0, 0, 0), PLAIN, (GRASS, 0.12f), (10, 0, 0, 0, 0, 0), (GRASS, 0)) \
    X(SAVANNA, savanna, 0xb0a75c, 0.5f, IS_FERTILE, ZONAL, 0.1f, \
      (0.05f, 0.06f, 0.004f), (0, 0, 0), PLAIN, (GRASS, 0.12f), (8, 1, 0, 1, 0, 0), (DRY_GRASS, 0.05f)) \
    X(TROPICAL_DRY_FOREST, tropical_dry_forest, 0x6b8c3e, 0.5f, IS_FERTILE, ZONAL, 0.1f, \
      (0.7f, 0.12f, 0.004f), (0.1f, 0, 0.8f), FOREST, (BROADLEAF, 0.5f), (3, 7, 0, 0, 0, 0), (FOREST, 0.55f)) \
    X(TROPICAL_RAINFOREST, tropical_rainforest, 0x326e35, 0.5f, IS_FERTILE, ZONAL, 0.1f, \
      (1, 0.12f, 0.004f), (0.6f, 0, 1), JUNGLE, (BROADLEAF, 1), (0, 10, 0, 0, 0, 0), (JUNGLE, 0.55f)) \
    X(HOT_DESERT, hot_desert, 0xdbbb88, 0.5f, IS_ARID | IS_DESERT | HAS_OASES, ZONAL, 0.1f, \
      (0, 0.03f, 0.004f), (0.7f, 0, 0), DESERT, (SAND, 0.5f), (0, 0, 2, 8, 0, 0), (DESERT, 0)) \
    X(COLD_DESERT, cold_desert, 0xc2b394, 0.5f, IS_ARID | IS_DESERT, ZONAL, 0.1f, \
      (0, 0.05f, 0.004f), (0.5f, 0, 0), DESERT, (SAND, 0.3f), (1, 0, 3, 6, 0, 0), (DESERT, 0)) \
    X(DUNES, dunes, 0xe9cf98, 0.75f, IS_ARID | IS_DUNES, SAND, 0.1f, \
      (0, 0.004f, 0.004f), (1.5f, 0, 0), DESERT, (SAND, 1), (0, 0, 0, 10, 0, 0), (SAND, 0)) \
    X(SALT_FLAT, salt_flat, 0xece6d8, 1, IS_ARID, SALINE, 300, \
      (0, 0, 0), (0, 0, 0), DESERT, (NONE, 0), (0, 0, 0, 10, 0, 0), (SALT, 0)) \
    X(BEACH, beach, 0xe2d5ac, 1, IS_BEACH, SAND, 0.1f, \
      (0, 0, 0.004f), (0.6f, 0, 0), NONE, (NONE, 0), (0, 0, 0, 10, 0, 0), (SAND, 0)) \
    X(MARSH, marsh, 0x7c9f68, 0.5f, IS_WET | IS_FERTILE, GLEY, 0.1f, \
      (0.04f, 0.5f, 0.004f), (1.2f, 1, 0), MARSH, (REEDS, 0.7f), (6, 0, 0, 0, 0, 4), (MARSH, 0)) \
    X(SWAMP, swamp, 0x48754f, 0.5f, IS_WET, GLEY, 0.1f, \
      (0.7f, 0.25f, 0.004f), (1.5f, 1, 0.7f), MARSH, (REEDS, 0.7f), (1, 6, 0, 0, 0, 3), (MARSH, 0.55f)) \
    X(BOG, bog, 0x767e55, 0.5f, IS_WET, PEAT, 0.1f, \
      (0.02f, 0.25f, 0.004f), (1.2f, 1, 0), MOOR, (REEDS, 0.5f), (6, 0, 0, 0, 0, 4), (MARSH, 0)) \
    X(SALT_MARSH, salt_marsh, 0x8fa27c, 0.5f, IS_WET | IS_TIDAL, SALINE, 20, \
      (0, 0.4f, 0.004f), (1.2f, 1, 0), MARSH, (REEDS, 0.7f), (5, 0, 0, 1, 0, 4), (MARSH, 0)) \
    X(MANGROVE, mangrove, 0x35694f, 0.5f, IS_WET | IS_TIDAL, SALINE, 20, \
      (0.9f, 0.1f, 0.004f), (2, 1, 0.7f), MARSH, (REEDS, 0.7f), (0, 6, 0, 0, 0, 4), (MARSH, 0.55f)) \
    X(DELTA, delta, 0x6aa058, 0.75f, IS_WET | IS_FERTILE, ALLUVIAL, 2, \
      (0.2f, 0.3f, 0.004f), (0.3f, 0.5f, 0), MARSH, (NONE, 0), (7, 1, 0, 0, 0, 2), (GRASS, 0))
// clang-format on

#endif
