#include "region/parent_layers.h"

#define UNLIKE_WEIGHT                                                                              \
    1e-4f /* of the sea for a sample of land, and the reverse: it counts only if nothing else does \
           */
#define LEAST_FLOW 1e-12f

enum { CORNERS = 4 };

/* The parent's samples round one of the region's. Their weights add up to 1. */
typedef struct Surround {
    int32_t cell[CORNERS];
    float weight[CORNERS];
} Surround;

typedef struct Inheriting {
    const cuesta_world *region;
    const Frame *parent;
    LayerId id;
    cuesta_type type;
    const void *from; /* the parent's values, unless they follow from the region's own climate */
    void *to;
} Inheriting;

bool frame_open_parent(Job *job, const cuesta_world *parent, const cuesta_world *region, Frame *frame) {
    if (region->about.ground_cell_m <= 0 || region->about.parent_hash != parent->about.hash) {
        return job_fail(job, CUESTA_BAD_ARGUMENT,
                        "a tile must be a region, and its parent the world that it was made from");
    }
    return frame_open(job, parent, frame);
}

static uint8_t still_water_at(const cuesta_world *world, int32_t cell) {
    uint8_t water = world_class_or(world, LAYER_WATER, cell, WATER_LAND);
    return water == WATER_SEA || water == WATER_LAKE ? water : WATER_LAND;
}

/* A region's shore is finer than its world's, so land takes after land and water after water. */
static Surround surround_of(const cuesta_world *parent, float col, float row, uint8_t still_water) {
    Surround around;
    int32_t left = floor_i(col), top = floor_i(row);
    float sum = 0;
    for (int32_t k = 0; k < CORNERS; k++) {
        int32_t east = left + k % 2, south = top + k / 2;
        around.cell[k] = grid_index(&parent->grid, east, south);
        around.weight[k] = (1 - abs_f(col - (float)east)) * (1 - abs_f(row - (float)south)) + UNLIKE_WEIGHT;
        around.weight[k] *= still_water_at(parent, around.cell[k]) == still_water ? 1 : square_f(UNLIKE_WEIGHT);
        sum += around.weight[k];
    }
    for (int32_t k = 0; k < CORNERS; k++) {
        around.weight[k] /= sum;
    }
    return around;
}

/* Flows differ a thousandfold from one cell to the next, so theirs is the geometric mean. */
static float mean_around(const Surround *around, const float *values, bool is_flow) {
    float sum = 0;
    for (int32_t k = 0; k < CORNERS; k++) {
        float value = values[around->cell[k]];
        sum += around->weight[k] * (is_flow ? log2_f(max_f(value, LEAST_FLOW)) : value);
    }
    return is_flow ? exp2_f(sum) : sum;
}

static int32_t commonest_around(const Surround *around, const void *values, cuesta_type type) {
    int32_t code[CORNERS], best = 0;
    float votes[CORNERS] = {0};
    for (int32_t k = 0; k < CORNERS; k++) {
        int32_t cell = around->cell[k];
        code[k] = type == CUESTA_INT32 ? ((const int32_t *)values)[cell] : ((const uint8_t *)values)[cell];
    }
    for (int32_t k = 0; k < CORNERS; k++) {
        for (int32_t other = 0; other < CORNERS; other++) {
            votes[k] += code[other] == code[k] ? around->weight[other] : 0;
        }
        best = votes[k] > votes[best] ? k : best;
    }
    return code[best];
}

/* A river is that of whichever sample round it drains most land. */
static int32_t months_of_flow(const cuesta_world *parent, const Surround *around, const Year *year) {
    const float *area_m2 = parent->layers[LAYER_DRAINAGE_AREA], *discharge_m3_s = parent->layers[LAYER_DISCHARGE];
    int32_t river = -1;
    for (int32_t k = 0; k < CORNERS; k++) {
        int32_t cell = around->cell[k];
        river = river < 0 || area_m2[cell] > area_m2[river] ? cell : river;
    }
    return flow_months(year, discharge_m3_s[river], area_m2[river]);
}

static bool follows_own_climate(LayerId id) {
    return id == LAYER_MONTHLY_TEMPERATURE || id == LAYER_MONTHLY_PRECIPITATION || id == LAYER_SNOW_MONTHS ||
           id == LAYER_FLOW_MONTHS;
}

/* The parent's seasons, about the region's own warmth and rain. */
static void inherit_seasons(const Inheriting *by, int32_t i, float col, float row, const Surround *around) {
    const cuesta_world *region = by->region;
    Year year = year_at(&by->parent->climate, col, row, ((const float *)region->layers[LAYER_TEMPERATURE])[i],
                        ((const float *)region->layers[LAYER_PRECIPITATION])[i]);
    if (by->id == LAYER_SNOW_MONTHS) {
        ((uint8_t *)by->to)[i] = (uint8_t)(still_water_at(region, i) == WATER_LAND ? snow_months(&year) : 0);
    } else if (by->id == LAYER_FLOW_MONTHS) {
        bool is_river = world_class_or(region, LAYER_WATER, i, WATER_LAND) == WATER_RIVER;
        ((uint8_t *)by->to)[i] = (uint8_t)(is_river ? months_of_flow(by->parent->world, around, &year) : 0);
    } else {
        const float *months = by->id == LAYER_MONTHLY_TEMPERATURE ? year.temperature_c : year.rain_mm;
        for (size_t month = 0; month < MONTHS; month++) {
            ((float *)by->to)[month * (size_t)grid_cells(&region->grid) + (size_t)i] = months[month];
        }
    }
}

static void inherit_row(const void *arguments, int32_t row) {
    const Inheriting *by = arguments;
    const cuesta_world *region = by->region;
    float parent_row = (float)frame_row(by->parent, world_point(region, 0, row, 0).y_m);
    for (int32_t col = 0, i = row * region->grid.width; col < region->grid.width; col++, i++) {
        float parent_col = (float)frame_col(by->parent, world_point(region, col, 0, 0).x_m);
        Surround around = surround_of(by->parent->world, parent_col, parent_row, still_water_at(region, i));
        if (!by->from) {
            inherit_seasons(by, i, parent_col, parent_row, &around);
        } else if (by->type == CUESTA_FLOAT32) {
            ((float *)by->to)[i] =
                mean_around(&around, by->from, by->id == LAYER_DISCHARGE || by->id == LAYER_DRAINAGE_AREA);
        } else if (by->type == CUESTA_INT32) {
            ((int32_t *)by->to)[i] = commonest_around(&around, by->from, by->type);
        } else {
            ((uint8_t *)by->to)[i] = (uint8_t)commonest_around(&around, by->from, by->type);
        }
    }
}

static const void *inherit(Job *job, Inheriting by) {
    const Grid *grid = &by.region->grid;
    by.to = scratch_take(job, (int64_t)layer_info(by.id)->planes * grid_cells(grid), layer_item_bytes(by.id), false);
    parallel_each(job, grid->height, MONTHS * grid->width, inherit_row, &by);
    return by.to;
}

const void *layer_values_with_parent(Job *job, const cuesta_world *world, const Frame *parent, LayerId id) {
    if (!parent->world || world_has_layer(world, id) || !world_has_layer(parent->world, id)) {
        return world_layer_values(job, world, id);
    }
    bool is_own = follows_own_climate(id);
    if (is_own && (!world->layers[LAYER_TEMPERATURE] || !world->layers[LAYER_PRECIPITATION])) {
        job_fail(job, CUESTA_BAD_DATA, "this region lacks its temperature or its rain; make it again");
    }
    const void *from = is_own ? NULL : world_layer_values(job, parent->world, id);
    return inherit(job, (Inheriting){world, parent, id, layer_info(id)->type, from, NULL});
}

const uint8_t *flow_headings(Job *job, const cuesta_world *world, const Frame *parent) {
    const cuesta_world *source = parent->world ? parent->world : world;
    const Grid *grid = &source->grid;
    const int32_t *receiver = source->layers[LAYER_RECEIVER];
    uint8_t *headings = receiver ? SCRATCH(job, uint8_t, grid_cells(grid)) : NULL;
    for (int32_t cell = 0; headings && cell < grid_cells(grid); cell++) {
        uint8_t heading = receiver[cell] == cell ? HEADINGS : 0;
        while (heading < HEADINGS &&
               grid_neighbour(grid, cell % grid->width, cell / grid->width, heading) != receiver[cell]) {
            heading++;
        }
        headings[cell] = heading;
    }
    return headings && parent->world
               ? inherit(job, (Inheriting){world, parent, LAYER_RECEIVER, CUESTA_UINT8, headings, NULL})
               : headings;
}

const char *flow_heading_name(int32_t heading) {
    static const char *const NAMES[HEADINGS + 1] = {"east",       "south-east", "south",      "south-west", "west",
                                                    "north-west", "north",      "north-east", "ends here"};
    return NAMES[heading];
}
