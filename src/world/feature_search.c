/* The features that meet a box. */
#include "world/feature_index.h"

#include "world/world.h"

enum { SEARCHED_LAPS = 3 }; /* to each side: a line's x runs on past the seam */

typedef struct FeatureSearch {
    const cuesta_point *points;
    const BoxTree *tree;
    FeatureShape shape;
    Box box;
    FeatureVisit visit;
    void *user;
} FeatureSearch;

/* A step misses a box that its own box meets only if all four corners lie to one side of it. */
static bool step_meets_box(cuesta_point from, cuesta_point to, Box box) {
    Box own = box_between(from, to);
    if (!boxes_meet(own, box)) {
        return false;
    }
    const double x_m[] = {max_d(box.west, own.west), min_d(box.east, own.east)},
                 y_m[] = {max_d(box.north, own.north), min_d(box.south, own.south)};
    int32_t left = 0, right = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        double side =
            (to.x_m - from.x_m) * (y_m[corner / 2] - from.y_m) - (to.y_m - from.y_m) * (x_m[corner % 2] - from.x_m);
        left += side < 0;
        right += side > 0;
    }
    return left < 4 && right < 4;
}

/* Whether a ray eastward from the box's corner crosses a step. */
static bool passes_east_of(cuesta_point from, cuesta_point to, Box box) {
    return (from.y_m > box.north) != (to.y_m > box.north) &&
           from.x_m + (box.north - from.y_m) / (to.y_m - from.y_m) * (to.x_m - from.x_m) > box.west;
}

static bool piece_meets_box(const FeatureSearch *search, FeaturePiece piece) {
    const cuesta_point *points = search->points + piece.first;
    bool is_outline = search->shape == SHAPE_OUTLINE, encloses = false;
    bool is_line = search->shape == SHAPE_LINE || search->shape == SHAPE_RIBBON;
    for (int32_t i = 0; i < piece.count; i++) {
        cuesta_point from = points[i],
                     to = points[is_outline ? (i + 1) % piece.count : min_i(i + is_line, piece.count - 1)];
        double reach_m = is_line ? max_f(max_f(from.width_m, to.width_m), 0) / 2 : 0;
        if (step_meets_box(from, to, box_grown(search->box, reach_m))) {
            return true;
        }
        encloses ^= is_outline && passes_east_of(from, to, search->box);
    }
    return encloses;
}

static bool search_piece(const FeatureSearch *search, FeaturePiece piece) {
    return piece_meets_box(search, piece) && search->visit(search->user, piece.feature);
}

static bool search_tree(const FeatureSearch *search) {
    const BoxTree *tree = search->tree;
    struct {
        int32_t level, node;
    } pending[BOX_TREE_FAN * MOST_BOX_LEVELS];
    pending[0].level = tree->levels - 1;
    pending[0].node = 0;
    for (int32_t count = tree->levels > 0; count > 0;) {
        int32_t level = pending[--count].level, node = pending[count].node, first = node * BOX_TREE_FAN;
        if (!boxes_meet(tree->boxes[tree->level_starts[level] + node], search->box)) {
            continue;
        }
        for (int32_t i = first; i < min_i(first + BOX_TREE_FAN, box_tree_count_below(tree, level)); i++) {
            if (level > 0) {
                pending[count].level = level - 1;
                pending[count++].node = i;
            } else if (search_piece(search, tree->pieces[i])) {
                return true;
            }
        }
    }
    return false;
}

static bool search_lap(const cuesta_world *world, FeatureId kind, const FeatureSearch *search) {
    const int32_t *ends = world->features[kind].point_ends.bytes;
    bool is_done = search_tree(search);
    for (int32_t index = world->indices[kind].count; !is_done && index < feature_count(world, kind); index++) {
        int32_t first = index ? ends[index - 1] : 0;
        bool is_lone = ends[index] - first == 1 && search->shape != SHAPE_LINE && search->shape != SHAPE_RIBBON;
        if (!is_lone ||
            (search->points[first].y_m >= search->box.north && search->points[first].y_m <= search->box.south)) {
            is_done = search_piece(search, (FeaturePiece){index, first, ends[index] - first});
        }
    }
    return is_done;
}

bool features_visit(const cuesta_world *world, FeatureId kind, Box box, FeatureVisit visit, void *user) {
    FeatureSearch search = {
        world->features[kind].points.bytes, &world->indices[kind].tree, feature_kind(kind)->shape, box, visit, user};
    if (!world->grid.globe) {
        return search_lap(world, kind, &search);
    }
    double lap_m = grid_width_m(&world->grid);
    if (box.east - box.west >= lap_m) {
        search.box = (Box){-HUGE_VAL, box.north, HUGE_VAL, box.south};
        return search_lap(world, kind, &search);
    }
    int32_t laps_on = floor_d(clamp_d(box.west / lap_m, -1e9, 1e9));
    bool is_done = false;
    for (int32_t lap = -SEARCHED_LAPS; !is_done && lap <= SEARCHED_LAPS; lap++) {
        double shift_m = (lap - laps_on) * lap_m;
        search.box = (Box){box.west + shift_m, box.north, box.east + shift_m, box.south};
        is_done = search_lap(world, kind, &search);
    }
    return is_done;
}

typedef struct Gathering {
    uint32_t *bits; /* one for each feature */
    int32_t count;
} Gathering;

static bool gather_feature(void *user, int32_t index) {
    Gathering *gathering = user;
    uint32_t *word = &gathering->bits[index / 32], bit = 1u << index % 32;
    gathering->count += !(*word & bit);
    *word |= bit;
    return false;
}

FeatureList features_within(Job *job, const cuesta_world *world, FeatureId kind, Box box) {
    int32_t words = (feature_count(world, kind) + 31) / 32, listed = 0;
    Gathering gathering = {words ? SCRATCH_ZEROED(job, uint32_t, words) : NULL, 0};
    if (gathering.bits) {
        features_visit(world, kind, box, gather_feature, &gathering);
    }
    int32_t *indices = gathering.count ? SCRATCH(job, int32_t, gathering.count) : NULL;
    for (int32_t word = 0; indices && listed < gathering.count; word++) {
        for (uint32_t bits = gathering.bits[word], bit = 0; bits; bits >>= 1, bit++) {
            if (bits & 1) {
                indices[listed++] = 32 * word + (int32_t)bit;
            }
        }
    }
    return (FeatureList){indices, listed};
}

Box world_box_around(const cuesta_world *world, double x_m, double y_m, double within_m) {
    const Grid *grid = &world->grid;
    double across_m = within_m;
    if (grid->globe) {
        float poleward_rad =
            abs_f(grid_latitude_rad(grid, world_row(world, y_m))) + (float)(within_m / grid_radius_m(grid));
        across_m = poleward_rad < 1.5f ? 1.01 * within_m / cos_f(poleward_rad) : grid_width_m(grid);
    }
    return (Box){x_m - across_m, y_m - within_m, x_m + across_m, y_m + within_m};
}
