/* What heat, wind and moisture all ask of a planet's fields. */
#include "climate/planet.h"

float planet_row_mean(const Planet *planet, const float *field, int32_t row) {
    int32_t width = planet->grid.width; /* a multiple of 8 */
    float parts[8] = {0}, sum = 0;
    for (const float *at = field + row * width; at < field + (row + 1) * width; at += 8) {
        for (int32_t i = 0; i < 8; i++) {
            parts[i] += at[i];
        }
    }
    for (int32_t i = 0; i < 8; i++) {
        sum += parts[i];
    }
    return sum / (float)width;
}

void planet_sweep(int32_t width, int32_t direction, const float *gain, const float *keep, float *sum) {
    float running = 0, kept = 1;
    for (int32_t lap = 0; lap < 2; lap++) {
        for (int32_t col = direction > 0 ? 0 : width - 1; col >= 0 && col < width; col += direction) {
            running = running * keep[col] + gain[col];
            sum[col] = running = abs_f(running) > 1e-12f ? running : 0; /* clear of denormals, which are slow */
            kept = kept > 1e-9f ? kept * keep[col] : 0;
        }
        running /= 1 - kept; /* what a full turn brings back to itself */
    }
}

void planet_trail(int32_t width, int32_t direction, const float *source, float reach_cols, float *trail) {
    float gain[PLANET_COLS], keep[PLANET_COLS], kept = exp_f(-1 / reach_cols);
    for (int32_t col = 0; col < width; col++) {
        keep[col] = kept;
        gain[col] = (1 - kept) * source[col];
    }
    planet_sweep(width, direction, gain, keep, trail);
}

float *planet_passes(Job *job, const Planet *planet, float barrier_km) {
    float *open = FIELD(job, &planet->grid);
    for (int32_t i = 0, cells = open ? grid_cells(&planet->grid) : 0; i < cells; i++) {
        open[i] = exp_f(-planet->year.crest_km[i] / barrier_km);
    }
    return open;
}

void planet_broad_slope(Job *job, const Planet *planet, const float *field, float spread_m, float *east, float *south) {
    const Grid *grid = &planet->grid;
    ScratchMark mark = scratch_mark(job);
    float *blurred = FIELD(job, grid), *flipped = FIELD(job, grid);
    int32_t cells = grid_cells(grid);
    field_copy(job, grid, field, blurred);
    for (int32_t i = 0; job_ok(job) && i < cells; i++) { /* so wide a blur treats the two poles differently */
        flipped[i] = field[cells - 1 - i];
    }
    field_blur(job, grid, blurred, spread_m);
    field_blur(job, grid, flipped, spread_m);
    for (int32_t i = 0; job_ok(job) && i < cells; i++) {
        blurred[i] = (blurred[i] + flipped[cells - 1 - i]) * spread_m / 2;
    }
    field_gradient(job, grid, blurred, east, south);
    scratch_release(job, mark);
}
