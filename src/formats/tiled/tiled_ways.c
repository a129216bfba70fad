/* Where the caves' levels are joined to each other and to the surface. A way has the same tile on both its levels, and
 * no other way beside it. A region lists each cave whole, so every map that shows a way puts it on the same tile. */
#include "formats/tiled/tiled.h"

typedef struct PassageEnd {
    cuesta_point at;
    double cave;
    int32_t level;
    bool leads_on; /* on foot, unlike a sump or a shaft */
} PassageEnd;

int32_t passage_level(const cuesta_world *world, int32_t passage) {
    return (int32_t)clamp_d(column_number(world, PASSAGES_LEVEL, passage), 0, MOST_CAVE_LEVELS - 1);
}

static PassageEnd *list_passage_ends(const TileMap *map, int32_t *end_count) {
    const cuesta_world *world = map->world;
    PassageEnd *ends = SCRATCH(map->job, PassageEnd, 2 * feature_count(world, FEATURE_PASSAGES));
    *end_count = 0;
    for (int32_t passage = 0, count; ends && passage < feature_count(world, FEATURE_PASSAGES); passage++) {
        const cuesta_point *points = feature_points(world, FEATURE_PASSAGES, passage, &count);
        PassageEnd end = {.cave = column_number(world, PASSAGES_CAVE, passage),
                          .level = passage_level(world, passage),
                          .leads_on = column_number(world, PASSAGES_IS_FLOODED, passage) == 0 &&
                                      !text_equal(column_text(world, PASSAGES_KIND, passage), "shaft")};
        for (int32_t side = 0; count > 0 && side < 2; side++) {
            end.at = points[side * (count - 1)];
            ends[(*end_count)++] = end;
        }
    }
    return ends;
}

static bool is_same_plumb_line(cuesta_point a, cuesta_point b) { return a.x_m == b.x_m && a.y_m == b.y_m; }

static CaveWay way_at(const TileMap *map, cuesta_point at, int32_t upper, int32_t lower) {
    TilePlace place = tile_place(map, at);
    return (CaveWay){at, floor_d(place.col), floor_d(place.row), upper, lower};
}

/* A mouth leads to the highest level that can be walked from it, or else to a ledge over the water. */
static void add_exit(TileMap *map, cuesta_point mouth, const PassageEnd *ends, int32_t end_count) {
    int32_t best = 2 * MOST_CAVE_LEVELS;
    for (int32_t i = 0; i < end_count; i++) {
        if (is_same_plumb_line(ends[i].at, mouth)) {
            best = min_i(best, ends[i].level + (ends[i].leads_on ? 0 : MOST_CAVE_LEVELS));
        }
    }
    if (best < 2 * MOST_CAVE_LEVELS) {
        CaveWay way = way_at(map, mouth, SURFACE_LEVEL, best % MOST_CAVE_LEVELS);
        buffer_append(map->job, &map->ways, &way, sizeof way);
    }
}

static bool is_crowded(const TileMap *map, CaveWay way) {
    const CaveWay *others = map->ways.bytes;
    for (int32_t i = 0; i < BUFFER_COUNT(map->ways, CaveWay); i++) {
        if (abs_d(others[i].col - way.col) <= 1 && abs_d(others[i].row - way.row) <= 1 &&
            (way_touches(others[i], way.upper) || way_touches(others[i], way.lower))) {
            return true;
        }
    }
    return false;
}

static void add_ladder(TileMap *map, cuesta_point junction, int32_t upper, int32_t lower) {
    static const int8_t ASIDE[][2] = {{0, 0}, {2, 0}, {-2, 0}, {0, 2}, {0, -2}};
    for (int32_t i = 0; i < COUNT_OF(ASIDE); i++) {
        CaveWay way = way_at(map, junction, upper, lower);
        way.col += ASIDE[i][0];
        way.row += ASIDE[i][1];
        if (!is_crowded(map, way)) {
            buffer_append(map->job, &map->ways, &way, sizeof way);
            return;
        }
    }
}

/* Joins each level that can be walked from an end to the next below. The ends are struck off, so it is done once. */
static void add_ladders_at(TileMap *map, PassageEnd *ends, int32_t end_count) {
    uint32_t levels = 0;
    for (int32_t i = 0; i < end_count && ends[i].cave == ends[0].cave; i++) {
        if (ends[i].leads_on && is_same_plumb_line(ends[i].at, ends[0].at)) {
            levels |= 1u << ends[i].level;
            ends[i].leads_on = false;
        }
    }
    for (int32_t level = 0, upper = SURFACE_LEVEL; levels >> level; level++) {
        if (levels >> level & 1) {
            if (upper != SURFACE_LEVEL) {
                add_ladder(map, ends[0].at, upper, level);
            }
            upper = level;
        }
    }
}

void plan_cave_ways(TileMap *map) {
    ScratchMark mark = scratch_mark(map->job);
    int32_t end_count;
    PassageEnd *ends = list_passage_ends(map, &end_count);
    for (int32_t cave = 0, count; cave < feature_count(map->world, FEATURE_CAVES); cave++) {
        const cuesta_point *mouths = feature_points(map->world, FEATURE_CAVES, cave, &count);
        for (int32_t i = 0; i < count; i++) {
            add_exit(map, mouths[i], ends, end_count);
        }
    }
    for (int32_t i = 0; i < end_count; i++) {
        if (ends[i].leads_on) {
            add_ladders_at(map, ends + i, end_count - i);
        }
    }
    scratch_release(map->job, mark);
}

int32_t cave_level_at_mouth(const TileMap *map, cuesta_point mouth) {
    const CaveWay *ways = map->ways.bytes;
    for (int32_t i = 0; i < BUFFER_COUNT(map->ways, CaveWay); i++) {
        if (ways[i].upper == SURFACE_LEVEL && is_same_plumb_line(ways[i].junction, mouth)) {
            return ways[i].lower;
        }
    }
    return SURFACE_LEVEL;
}

void mark_landings(const TileMap *map, int32_t level, uint8_t bits, uint8_t *corner_flags) {
    const CaveWay *ways = map->ways.bytes;
    for (int32_t i = 0; i < BUFFER_COUNT(map->ways, CaveWay); i++) {
        CaveWay way = ways[i];
        int32_t last_row = way_touches(way, level) ? min_i(way.row + 2, map->rows) : -1;
        for (int32_t row = max_i(way.row - 1, 0); row <= last_row; row++) {
            for (int32_t col = max_i(way.col - 1, 0); col <= min_i(way.col + 2, map->columns); col++) {
                corner_flags[row * (map->columns + 1) + col] |= bits;
            }
        }
    }
}
