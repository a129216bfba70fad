/* Each level of the caves is a hidden group of layers. Ladders join the levels, and exits lead to the mouths. */
#include "formats/tiled/tiled.h"

/* A line through a tile is this near all its corners, so the narrowest passage still leaves whole tiles to walk on. */
#define LEAST_REACH_TILES 1.42
enum { DRIPSTONE_PERCENT = 22, RUBBLE_PERCENT = 9 };
enum { DUG_OPEN = 1, DUG_DRY = 2, DUG_WET = 4, DUG_FLOODED = 8, DUG_DRIPSTONE = 16, DUG_MIDDLE = 32 };

static void dig_passage_corners(const TileMap *map, int32_t passage, uint8_t *dug) {
    const cuesta_world *world = map->world;
    int32_t count;
    const cuesta_point *points = feature_points(world, FEATURE_PASSAGES, passage, &count);
    bool is_flooded = column_number(world, PASSAGES_IS_FLOODED, passage) != 0;
    uint8_t bits = DUG_OPEN | (is_flooded ? DUG_FLOODED | DUG_WET : DUG_DRY) |
                   (column_number(world, PASSAGES_HAS_DRIPSTONE, passage) != 0 ? DUG_DRIPSTONE : 0);
    uint8_t middle = DUG_MIDDLE | (column_number(world, PASSAGES_WATER_M, passage) > 0 ? DUG_WET : 0);
    for (int32_t i = 1; i < count; i++) {
        double half_tiles = clamp_d((points[i - 1].width_m + points[i].width_m) / 4 / world->grid.cell_m, 0, 1000);
        mark_corners_near(map, points[i - 1], points[i], max_d(half_tiles + 0.5, LEAST_REACH_TILES), bits, dug);
        mark_corners_near(map, points[i - 1], points[i], max_d(half_tiles / 2, 0.72), middle, dug);
    }
}

/* The corners of a tile whose bits under `among` are exactly `bits`. */
static int32_t corners_dug(const TileMap *map, const uint8_t *dug, int32_t tile, uint8_t among, uint8_t bits) {
    int32_t corners = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        corners |= ((dug[tile_corner(map, tile, corner)] & among) == bits) << corner;
    }
    return corners;
}

static void write_dug_layer(TileMap *map, const uint8_t *dug, const char *name, TileClass kind, uint8_t among,
                            uint8_t bits) {
    for (int32_t i = 0; i < tile_count(map); i++) {
        int32_t corners = corners_dug(map, dug, i, among, bits);
        corners = kind == TILE_CAVE_FLOOR && corners ? ALL_CORNERS : corners; /* it runs on under the walls */
        map->tiles[i] = corners ? corner_tile(map, i, kind, corners) : 0;
    }
    write_tile_layer(map, name, true, true);
}

static void write_cave_way(TileMap *map, CaveWay way, int32_t level) {
    bool is_exit = way.upper == SURFACE_LEVEL;
    map->tiles[way.row * map->columns + way.col] = tile_of(is_exit ? TILE_DAYLIGHT : TILE_LADDER, 0);
    json_open(&map->json, NULL, '{');
    json_number(&map->json, "id", ++map->object_count);
    json_text(&map->json, "type", is_exit ? "exit" : "ladder");
    json_number(&map->json, "x", (way.col + 0.5) * map->tile_px);
    json_number(&map->json, "y", (way.row + 0.5) * map->tile_px);
    json_flag(&map->json, "point", true);
    json_flag(&map->json, "visible", true);
    json_open(&map->json, "properties", '[');
    write_number_property(&map->json, "to_level", level == way.lower ? way.upper : way.lower);
    json_close(&map->json, ']');
    json_close(&map->json, '}');
}

/* Leaves the ways' tiles in `map->tiles`. */
static void write_cave_ways(TileMap *map, int32_t level) {
    const CaveWay *ways = map->ways.bytes;
    begin_map_layer(map, "ways", "objectgroup", false);
    json_open(&map->json, "objects", '[');
    for (int32_t i = 0; i < BUFFER_COUNT(map->ways, CaveWay); i++) {
        CaveWay way = ways[i];
        if (way_touches(way, level) && min_i(way.col, way.row) >= 0 && way.col < map->columns && way.row < map->rows) {
            write_cave_way(map, way, level);
        }
    }
    json_close(&map->json, ']');
    json_close(&map->json, '}');
}

static void write_cave_details(TileMap *map, const uint8_t *dug) {
    for (int32_t i = 0; i < tile_count(map); i++) {
        if (!map->tiles[i] && corners_dug(map, dug, i, DUG_OPEN | DUG_WET, DUG_OPEN) == ALL_CORNERS) {
            int32_t chance = (int32_t)tile_chance(map, i, TILE_DRIPSTONE), piece = chance / 100 % TILE_PIECES;
            bool drips = corners_dug(map, dug, i, DUG_DRIPSTONE | DUG_MIDDLE, DUG_DRIPSTONE);
            map->tiles[i] = drips && chance % 100 < DRIPSTONE_PERCENT ? tile_of(TILE_DRIPSTONE, piece)
                            : chance % 100 < RUBBLE_PERCENT           ? tile_of(TILE_PEBBLES, piece)
                                                                      : 0;
        }
    }
    write_tile_layer(map, "details", true, true);
}

static void write_cave_level(TileMap *map, int32_t level, const uint8_t *dug) {
    char name[16];
    text_format(name, sizeof name, "cave %d", level);
    begin_map_layer(map, name, "group", false);
    json_open(&map->json, "layers", '[');
    write_dug_layer(map, dug, "floor", TILE_CAVE_FLOOR, DUG_OPEN, DUG_OPEN);
    write_dug_layer(map, dug, "water", TILE_CAVE_WATER, DUG_WET, DUG_WET);
    write_dug_layer(map, dug, "sumps", TILE_SUMP, DUG_FLOODED | DUG_DRY, DUG_FLOODED);
    write_dug_layer(map, dug, "walls", TILE_CAVE_WALL, DUG_OPEN, 0);
    write_cave_ways(map, level);
    write_cave_details(map, dug);
    for (int32_t i = 0; i < tile_count(map); i++) {
        map->tiles[i] = corners_dug(map, dug, i, DUG_DRY, 0) ? tile_of(TILE_SOLID, 0) : 0;
    }
    write_tile_layer(map, "collision", false, false);
    json_close(&map->json, ']');
    json_close(&map->json, '}');
}

void write_cave_layers(TileMap *map) {
    int32_t passages = feature_count(map->world, FEATURE_PASSAGES), corners = (map->columns + 1) * (map->rows + 1);
    uint8_t *dug = passages ? SCRATCH(map->job, uint8_t, corners) : NULL;
    for (int32_t level = 0; dug && level < MOST_CAVE_LEVELS; level++) {
        memset(dug, 0, (size_t)corners);
        for (int32_t passage = 0; passage < passages; passage++) {
            if (passage_level(map->world, passage) == level) {
                dig_passage_corners(map, passage, dug);
            }
        }
        mark_landings(map, level, DUG_OPEN | DUG_DRY, dug);
        int32_t first = 0;
        while (first < corners && !dug[first]) {
            first++;
        }
        if (first < corners) {
            write_cave_level(map, level, dug);
        }
    }
}
