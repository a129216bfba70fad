/* Each level of the caves is a hidden group of layers. Ladders join the levels, and exits lead to the mouths. */
#include "tiled/tiled.h"

/* A line through a tile is this near all its corners, so the narrowest passage still leaves whole tiles to walk on. */
#define LEAST_REACH_TILES 1.42
enum { MOST_CAVE_LEVELS = 16, DRIPSTONE_PERCENT = 22, RUBBLE_PERCENT = 9 };
enum { DUG_OPEN = 1, DUG_DRY = 2, DUG_WET = 4, DUG_FLOODED = 8, DUG_DRIPSTONE = 16, DUG_MIDDLE = 32 };

static int32_t passage_level(const cuesta_world *world, int32_t passage) {
    return (int32_t)clamp_d(feature_number(world, FEATURE_PASSAGES, passage, "level"), 0, MOST_CAVE_LEVELS - 1);
}

/* A bit for each level that has a passage ending here. */
static uint32_t levels_meeting_at(const cuesta_world *world, cuesta_point at) {
    uint32_t levels = 0;
    for (int32_t passage = 0, count; passage < feature_count(world, FEATURE_PASSAGES); passage++) {
        const cuesta_point *points = feature_points(world, FEATURE_PASSAGES, passage, &count);
        for (int32_t end = 0; count > 0 && end < 2; end++) {
            cuesta_point there = points[end * (count - 1)];
            levels |= there.x_m == at.x_m && there.y_m == at.y_m ? 1u << passage_level(world, passage) : 0;
        }
    }
    return levels;
}

/* The first of `levels` below `level`, or else the highest; -1 if there is none. */
static int32_t next_cave_level(uint32_t levels, int32_t level) {
    for (int32_t tried = 1; tried <= MOST_CAVE_LEVELS; tried++) {
        if (levels >> (level + tried) % MOST_CAVE_LEVELS & 1) {
            return (level + tried) % MOST_CAVE_LEVELS;
        }
    }
    return -1;
}

int32_t cave_level_at_mouth(const cuesta_world *world, cuesta_point mouth) {
    return next_cave_level(levels_meeting_at(world, mouth), -1);
}

static void dig_passage_corners(const TileMap *map, int32_t passage, uint8_t *dug) {
    const cuesta_world *world = map->world;
    int32_t count;
    const cuesta_point *points = feature_points(world, FEATURE_PASSAGES, passage, &count);
    bool is_flooded = feature_number(world, FEATURE_PASSAGES, passage, "is_flooded") != 0;
    uint8_t bits = DUG_OPEN | (is_flooded ? DUG_FLOODED | DUG_WET : DUG_DRY) |
                   (feature_number(world, FEATURE_PASSAGES, passage, "has_dripstone") != 0 ? DUG_DRIPSTONE : 0);
    uint8_t middle = DUG_MIDDLE | (feature_number(world, FEATURE_PASSAGES, passage, "water_m") > 0 ? DUG_WET : 0);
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

static void write_cave_way(TileMap *map, cuesta_point at, TileClass kind, int32_t to_level) {
    int32_t tile = tile_under(map, at);
    if (tile < 0 || map->tiles[tile]) {
        return;
    }
    int32_t row = tile / map->columns;
    map->tiles[tile] = tile_of(kind, 0);
    json_open(&map->json, NULL, '{');
    json_number(&map->json, "id", ++map->object_count);
    json_text(&map->json, "type", kind == TILE_LADDER ? "ladder" : "exit");
    json_number(&map->json, "x", (tile % map->columns + 0.5) * map->tile_px);
    json_number(&map->json, "y", (row + 0.5) * map->tile_px);
    json_flag(&map->json, "point", true);
    json_flag(&map->json, "visible", true);
    json_open(&map->json, "properties", '[');
    write_number_property(&map->json, "to_level", to_level);
    json_close(&map->json, ']');
    json_close(&map->json, '}');
}

/* Leaves the ways' tiles in `map->tiles`. */
static void write_cave_ways(TileMap *map, int32_t level) {
    const cuesta_world *world = map->world;
    begin_map_layer(map, "ways", "objectgroup", false);
    json_open(&map->json, "objects", '[');
    for (int32_t cave = 0, count; cave < feature_count(world, FEATURE_CAVES); cave++) {
        const cuesta_point *mouths = feature_points(world, FEATURE_CAVES, cave, &count);
        for (int32_t i = 0; i < count; i++) {
            if (cave_level_at_mouth(world, mouths[i]) == level) {
                write_cave_way(map, mouths[i], TILE_DAYLIGHT, -1);
            }
        }
    }
    for (int32_t passage = 0, count; passage < feature_count(world, FEATURE_PASSAGES); passage++) {
        const cuesta_point *points = feature_points(world, FEATURE_PASSAGES, passage, &count);
        for (int32_t end = 0; count > 0 && end < 2 && passage_level(world, passage) == level; end++) {
            cuesta_point at = points[end * (count - 1)];
            int32_t next = tile_under(map, at) < 0 ? level : next_cave_level(levels_meeting_at(world, at), level);
            if (next != level) {
                write_cave_way(map, at, TILE_LADDER, next);
            }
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
        int32_t first = 0;
        while (first < corners && !dug[first]) {
            first++;
        }
        if (first < corners) {
            write_cave_level(map, level, dug);
        }
    }
}
