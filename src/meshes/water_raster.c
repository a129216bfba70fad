/* The water's kind and level on an engine's grid. Levels are never blended: a bank's would lift the river beside it. */
#include "meshes/landscape.h"

#include "water/water.h"

enum { MOST_LOWERING_PASSES = 16, MOST_STEPS_IN_A_REACH = 4096 };

/* -1 off the grid. */
static int32_t sample_under(const Grid *grid, Vec3 at) {
    int32_t col = round_d(clamp_d(at.x / grid->cell_m, -2, 1e6)), row = round_d(clamp_d(at.z / grid->row_m, -2, 1e6));
    return col < 0 || row < 0 || col >= grid->width || row >= grid->height ? -1 : row * grid->width + col;
}

/* A region's edge is left as its neighbour has it. */
static bool may_change(const MeshSource *land, const Grid *grid, WaterRaster water, int32_t sample) {
    int32_t col = sample % grid->width, row = sample / grid->width;
    bool is_edge = col == 0 || row == 0 || col == grid->width - 1 || row == grid->height - 1;
    return !(is_edge && land->is_region) && (water.kind[sample] == WATER_LAND || water.kind[sample] == WATER_RIVER);
}

/* Wets the samples under one river, and lowers each to the lowest upstream of it. True if any changed. */
static bool run_river_down(const MeshSource *land, const Grid *grid, WaterRaster water, int32_t river) {
    int32_t count;
    const cuesta_point *points = feature_points(land->world, FEATURE_RIVERS, river, &count);
    float lowest_m = FLT_MAX;
    bool has_changed = false;
    for (int32_t i = 0; i + 1 < count; i++) {
        Vec3 from = landscape_local(land, points[i]), reach = vec_sub(landscape_local(land, points[i + 1]), from);
        double cells = max_d(abs_f(reach.x) / grid->cell_m, abs_f(reach.z) / grid->row_m);
        int32_t steps = 1 + floor_d(min_d(cells, MOST_STEPS_IN_A_REACH));
        for (int32_t step = 0; step <= steps; step++) {
            Vec3 at = vec_add(from, vec_scale(reach, (float)step / (float)steps));
            int32_t sample = sample_under(grid, at);
            if (sample < 0 || !may_change(land, grid, water, sample)) {
                continue;
            }
            lowest_m = min_f(lowest_m, water.kind[sample] == WATER_LAND ? at.y : water.level_m[sample]);
            has_changed |= water.level_m[sample] != lowest_m;
            water.kind[sample] = WATER_RIVER;
            water.level_m[sample] = lowest_m;
        }
    }
    return has_changed;
}

/* Of the world's samples around one, the nearest whose still water stands above this ground; otherwise the nearest. */
static int32_t source_of_water(const cuesta_world *world, Sampling sampling, int32_t col, int32_t row, float ground_m) {
    const uint8_t *kind = world->layers[LAYER_WATER];
    const float *level_m = world->layers[LAYER_WATER_LEVEL];
    Straddle across = sampling.across[col], down = sampling.down[row];
    int32_t nearest = sampling_nearest(sampling, col, row);
    for (int32_t corner = 0; kind[nearest] == WATER_LAND && corner < 4; corner++) {
        int32_t other =
            (corner & 2 ? down.second : down.first) * sampling.stride + (corner & 1 ? across.second : across.first);
        if ((kind[other] == WATER_SEA || kind[other] == WATER_LAKE) && level_m[other] > ground_m) {
            return other;
        }
    }
    return nearest;
}

WaterRaster landscape_water(const MeshSource *land, const Grid *grid, const float *height_m) {
    Job *job = land->job;
    const uint8_t *kind = land->world->layers[LAYER_WATER];
    const float *level_m = land->world->layers[LAYER_WATER_LEVEL];
    WaterRaster water = {SCRATCH(job, uint8_t, grid_cells(grid)), NULL};
    water.level_m = SCRATCH(job, float, grid_cells(grid));
    Sampling sampling = landscape_sampling(land, grid);
    for (int32_t row = 0, i = 0; job_ok(job) && row < grid->height; row++) {
        for (int32_t col = 0; col < grid->width; col++, i++) {
            int32_t source = source_of_water(land->world, sampling, col, row, height_m[i]);
            bool is_still = kind[source] == WATER_SEA || kind[source] == WATER_LAKE;
            water.kind[i] = is_still && height_m[i] > level_m[source] ? WATER_LAND : kind[source];
            water.level_m[i] =
                water.kind[i] == WATER_LAND || water.kind[i] == WATER_PLAYA ? height_m[i] : level_m[source];
        }
    }
    bool has_changed = true; /* rivers that share a sample lower each other */
    for (int32_t pass = 0; job_ok(job) && has_changed && pass < MOST_LOWERING_PASSES; pass++) {
        has_changed = false;
        for (int32_t river = 0; river < feature_count(land->world, FEATURE_RIVERS); river++) {
            has_changed |= run_river_down(land, grid, water, river);
        }
    }
    return water;
}
