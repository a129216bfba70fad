/* The laws of water, checked without the library's own flow code. */
#include "support/testing.h"

#include "base/field.h"
#include "derive/layers.h"
#include "water/water.h"

#define LAW(holds, cell)                                                                                             \
    if (!(holds)) {                                                                                                  \
        fail_msg("%s, seed %s, %dx%d, cell %d: not %s", world->preset, world->seed, grid->width, grid->height, cell, \
                 #holds);                                                                                            \
    }

static void check_cell(const cuesta_world *world, int32_t cell) {
    const Grid *grid = &world->grid;
    const uint8_t *water = world->layers[LAYER_WATER], *outside = cuesta_world_stored_layer(world, "void");
    const float *ground = world->layers[LAYER_ELEVATION], *level = world->layers[LAYER_WATER_LEVEL];
    int32_t to = ((const int32_t *)world->layers[LAYER_RECEIVER])[cell], col = cell % grid->width,
            row = cell / grid->width;
    bool is_neighbour = to == cell, at_edge = outside && outside[cell];
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        int32_t neighbour = grid_neighbour(grid, col, row, heading);
        is_neighbour |= neighbour == to;
        at_edge |= neighbour < 0;
    }
    bool is_wet = water[cell] == WATER_RIVER || water[cell] == WATER_LAKE;
    LAW(is_neighbour, cell)
    LAW(level[cell] >= ground[cell], cell)
    LAW(water[cell] != WATER_LAND || level[cell] == ground[cell], cell)
    LAW(water[cell] != WATER_SEA || (level[cell] == 0 && to == cell), cell)
    LAW(to != cell || at_edge || (water[cell] != WATER_LAND && water[cell] != WATER_RIVER), cell)
    LAW(water[cell] != WATER_RIVER || water[to] != WATER_LAND, cell)
    LAW(!is_wet || water[to] == WATER_LAND || level[to] <= level[cell], cell)
}

/* Follows each cell to its end, and compares the highest water on the way with the best that a neighbour offers. */
static void check_routes(Job *job, const cuesta_world *world) {
    const Grid *grid = &world->grid;
    const int32_t *receiver = world->layers[LAYER_RECEIVER];
    const float *level = world->layers[LAYER_WATER_LEVEL], *area = world->layers[LAYER_DRAINAGE_AREA];
    float *crest = FIELD(job, grid), *inflow = FIELD_ZEROED(job, grid);
    int32_t cells = grid_cells(grid), climbers = 0;
    for (int32_t cell = 0; cell < cells; cell++) {
        crest[cell] = level[cell];
        for (int32_t at = cell, steps = 0; receiver[at] != at; steps++) {
            at = receiver[at];
            crest[cell] = max_f(crest[cell], level[at]);
            LAW(steps < cells, cell)
        }
        inflow[receiver[cell]] += receiver[cell] != cell ? area[cell] : 0;
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        float easiest = crest[cell];
        for (int32_t heading = 0; heading < HEADINGS; heading++) {
            int32_t neighbour = grid_neighbour(grid, cell % grid->width, cell / grid->width, heading);
            easiest = neighbour < 0 ? easiest : min_f(easiest, crest[neighbour]);
        }
        climbers += crest[cell] > max_f(level[cell], easiest) + 0.01f;
        LAW(area[cell] >= inflow[cell] * 0.9999f, cell)
    }
    LAW(climbers <= cells / 200, climbers)
}

void assert_lawful(const cuesta_world *world) {
    const Grid *grid = &world->grid;
    Job job;
    job_begin(&job, NULL);
    for (LayerId id = 0; id < LAYER_COUNT; id++) {
        ScratchMark mark = scratch_mark(&job);
        const void *values = world_layer_values(&job, world, id);
        for (int32_t plane = 0; values && layer_info(id)->type == CUESTA_FLOAT32 && plane < layer_info(id)->planes;
             plane++) {
            for (int32_t cell = 0; cell < grid_cells(grid); cell++) {
                LAW(is_finite_f(((const float *)values)[plane * grid_cells(grid) + cell]), cell)
            }
        }
        for (int32_t cell = 0; values && layer_info(id)->legend && cell < grid_cells(grid); cell++) {
            LAW(((const uint8_t *)values)[cell] < layer_info(id)->class_count, cell)
        }
        scratch_release(&job, mark);
    }
    for (int32_t cell = 0; cell < grid_cells(grid); cell++) {
        check_cell(world, cell);
    }
    check_routes(&job, world);
    for (int32_t river = 0, count; river < feature_count(world, FEATURE_RIVERS); river++) {
        const cuesta_point *points = feature_points(world, FEATURE_RIVERS, river, &count);
        LAW(count >= 2, river)
        for (int32_t i = 1; i < count; i++) {
            LAW(points[i].z_m <= points[i - 1].z_m, river)
        }
    }
    double runoff = figure_of(world, "runoff_m3_s");
    assert_near(figure_of(world, "outflow_m3_s") + figure_of(world, "evaporated_m3_s"), runoff, 0.002 * runoff + 1e-9);
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
}
