/* A coast that the user has drawn, made into a shore. */
#include "geology/setting.h"

#include "base/field.h"

enum { SMOOTHING_ROUNDS = 5 };

/* In spans of the map. */
#define COVE_SIZE 0.03f
#define COVE_DEPTH 0.003f

#define CLIFF_SLOPE 0.7f     /* the steepest at which land meets the water */
#define FORESHORE_SLOPE 0.1f /* and at which the floor falls away */

/* Its pixels' stair steps are smoothed, but each pixel stays land or sea (after Gibson 1998). */
static float *without_steps(Job *job, const Grid *grid, Sketch sketch) {
    Grid own = {min_i(sketch.width, grid->width), min_i(sketch.height, grid->height), grid->globe, 1, 1};
    const float *drawn = sketch_on_grid(job, sketch, &own);
    float *land = FIELD(job, &own);
    field_copy(job, &own, drawn, land);
    for (int32_t round = 0; round < SMOOTHING_ROUNDS; round++) {
        field_blur(job, &own, land, 0.8f);
        for (int32_t i = 0; job_ok(job) && i < grid_cells(&own); i++) {
            land[i] = drawn[i] > 0.5f ? max_f(land[i], 0.54f) : min_f(land[i], 0.46f);
        }
    }
    return field_resampled(job, &own, land, grid);
}

/* The drawing is bent, not redrawn, so that no strait closes and no islet is lost. */
float *drawn_coast_inland_m(Job *job, const Grid *grid, Sketch sketch, uint64_t seed, float roughness) {
    float *land = FIELD(job, grid), span_m = grid_span_m(grid), row_m = (float)grid->row_m;
    float bend_m = max_f(roughness * COVE_DEPTH * span_m - 0.25f * row_m, 0);
    ScratchMark mark = scratch_mark(job);
    const float *smooth = without_steps(job, grid, sketch);
    const float *east = noise_field(job, grid, (Noise){hash_index(seed, 0), COVE_SIZE * span_m, 7, 0.58f});
    const float *south = noise_field(job, grid, (Noise){hash_index(seed, 1), COVE_SIZE * span_m, 7, 0.58f});
    for (int32_t row = 0, i = 0; job_ok(job) && row < grid->height; row++) {
        float cols = bend_m / max_f(grid_east_m(grid, row), 0.1f * (float)grid->cell_m);
        for (int32_t col = 0; col < grid->width; col++, i++) {
            land[i] = field_sample(grid, smooth, (float)col + cols * east[i], (float)row + bend_m / row_m * south[i]);
        }
    }
    scratch_release(job, mark);
    float *inland_m = distance_inland(job, grid, 0.05f * span_m, land, 0.5f);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        inland_m[i] = land[i] > 0.5f ? max_f(inland_m[i], 0.02f * row_m) : min_f(inland_m[i], -0.02f * row_m);
    }
    return inland_m;
}

/* Warps the ground near the shore up or down, until it meets the sea there. */
static void warp_to_shore(Job *job, const Grid *grid, const float *inland_m, float reach_m, float *elevation_m) {
    ScratchMark mark = scratch_mark(job);
    float *weight = FIELD(job, grid), *miss_m = FIELD(job, grid);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        weight[i] = bell(inland_m[i] / (float)max_d(grid->cell_m, grid->row_m));
        miss_m[i] = weight[i] * elevation_m[i];
    }
    field_blur(job, grid, weight, reach_m);
    field_blur(job, grid, miss_m, reach_m);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        elevation_m[i] -= bell(inland_m[i] / reach_m) * miss_m[i] / max_f(weight[i], 1e-6f);
    }
    scratch_release(job, mark);
}

void ground_meet_coast(Job *job, const Grid *grid, const float *inland_m, float relief_m, float *elevation_m) {
    float reach_m = max_f(0.008f * grid_span_m(grid), (float)grid->row_m), freeboard_m = 0.003f * relief_m;
    warp_to_shore(job, grid, inland_m, reach_m, elevation_m);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        float side = inland_m[i] > 0 ? 1.0f : -1.0f, from_shore_m = abs_f(inland_m[i]), own_m = side * elevation_m[i];
        /* Ground on the wrong side of the water is squeezed, not cut off, so that it keeps its shape. */
        float knee_m = freeboard_m * (0.1f + tanh_f(from_shore_m / reach_m));
        own_m = 0.5f * hypot_f(own_m, 2 * knee_m) + 0.5f * own_m + 1e-3f * knee_m;
        float most_m =
            from_shore_m * (side > 0 ? CLIFF_SLOPE : FORESHORE_SLOPE) * (1 + square_f(from_shore_m / reach_m));
        elevation_m[i] = side * own_m * most_m / hypot_f(own_m, most_m);
    }
}
