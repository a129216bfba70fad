/* The troughs of the last ice age (after Hergarten 2021). Ice gathers above the snow line and melts below it, and each
 * glacier cuts a parabolic valley whose size follows its flux. The cut fades toward the snout, which leaves rock
 * basins: lakes inland, and fjords at the coast. */
#include "erosion/surface.h"

#include "base/field.h"
#include "base/noise.h"
#include "base/parallel.h"
#include "geology/geology.h"

enum { GLACIER_SIDE = 192 };

#define TROUGH_REACH 1.9f /* half-widths, beyond which a trough's wall is above any ground that it should cut */

/* Each cell's gain or loss of ice, as an area of full snowfall. False if none gains. */
static bool gather_ice(const Grid *grid, const IceAge *ice_age, const float *ground_m, float *ice_m2) {
    float full_m = min_f(0.3f * ice_age->relief_m, 500);
    bool any = false;
    for (int32_t row = 0, i = 0; row < grid->height; row++) {
        float latitude = grid->globe ? grid_latitude_rad(grid, (float)row) : ice_age->latitude_deg * RADIANS_PER_DEGREE;
        float line_m = snow_line_m(latitude, ice_age->cooling_c), cell_m2 = grid_cell_area_m2(grid, row);
        for (int32_t end = i + grid->width; i < end; i++) {
            float balance = clamp_f((ground_m[i] - line_m) / full_m, -1, 1);
            ice_m2[i] = cell_m2 * balance;
            any |= balance > 0;
        }
    }
    return any;
}

static void stamp_trough(const Grid *grid, int32_t cell, float floor_m, float half_width_m, float wall_m,
                         float *trough_m) {
    int32_t col = cell % grid->width, row = cell / grid->width;
    float east_m = grid_east_m(grid, row), row_m = (float)grid->row_m, per_m2 = 1 / square_f(half_width_m);
    int32_t rows = round_i(min_f(TROUGH_REACH * half_width_m / row_m, 40));
    int32_t cols = round_i(min_f(TROUGH_REACH * half_width_m / east_m, 40));
    for (int32_t y = max_i(row - rows, 0); y <= min_i(row + rows, grid->height - 1); y++) {
        float *line_m = trough_m + y * grid->width, down_m2 = square_f((float)(y - row) * row_m);
        for (int32_t x = -cols; x <= cols; x++) {
            float out = (down_m2 + square_f((float)x * east_m)) * per_m2;
            float *here_m = &line_m[grid_col(grid, col + x)];
            *here_m = min_f(*here_m, floor_m + wall_m * out * (1 + 0.15f * out * out));
        }
    }
}

/* Lowers `trough_m`, which starts well above the ground, along every glacier. */
static void run_glaciers(Job *job, const Grid *grid, const IceAge *ice_age, const float *ground_m, float *ice_m2,
                         float *trough_m) {
    Flow flow = flow_new(job, grid);
    uint8_t *afloat = SCRATCH(job, uint8_t, grid_cells(grid));
    float *floor_m = FIELD(job, grid), scale_m = ice_age->range_width_m, relief_m = ice_age->relief_m;
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        afloat[i] = ground_m[i] < -0.01f * relief_m;
    }
    flow_route(job, &flow, &(Descent){ground_m, afloat, true, SLIGHT_JITTER, 1}, floor_m);
    for (int32_t i = 0; job_ok(job) && i < flow.moving; i++) {
        int32_t cell = flow.order[i];
        ice_m2[flow_receiver(&flow, cell)] += max_f(ice_m2[cell], 0);
    }
    /* Ice digs where valley sides confine it, and spreads thin and harmless on a plain. Rock of uneven strength leaves
     * basins and sills along its bed. */
    float *around_m = floor_m;
    field_copy(job, grid, ground_m, around_m);
    field_blur(job, grid, around_m, 0.2f * scale_m);
    const float *weakness = noise_field(job, grid, (Noise){ice_age->seed, 0.4f * scale_m, 2, 0.5f});
    float least_m2 = square_f(0.1f * scale_m);
    for (int32_t i = 0; job_ok(job) && i < flow.moving; i++) {
        int32_t cell = flow.order[i];
        if (ice_m2[cell] > least_m2) {
            float size = smooth_min(pow_f((ice_m2[cell] - least_m2) / square_f(scale_m), 0.3f), 1.4f, 0.5f);
            float confined = 0.15f + smoothstep(0, 0.07f * relief_m, around_m[cell] - ground_m[cell]);
            float cut_m = ice_age->vigour * 0.13f * relief_m * size * confined * exp_f(0.4f * weakness[cell]);
            stamp_trough(grid, cell, ground_m[cell] - cut_m, 0.11f * scale_m * size, 0.2f * relief_m * size, trough_m);
        }
    }
}

typedef struct Troughs {
    const Grid *grid;
    const float *trough_m;
    float rounding_m;
    float *elevation_m;
    uint8_t *landform;
} Troughs;

/* A little of the old relief is kept, as the knolls and gullies of a real trough's sides. */
INLINE void cut_troughs_row(const Troughs *shared, int32_t row) {
    Troughs troughs = *shared;
    int32_t first = row * troughs.grid->width, end = first + troughs.grid->width;
    INDEPENDENT
    for (int32_t i = first; i < end; i++) {
        float ground_m = troughs.elevation_m[i];
        float cut_m = 0.85f * (ground_m - smooth_min(ground_m, troughs.trough_m[i], troughs.rounding_m));
        troughs.elevation_m[i] = ground_m - cut_m;
        uint8_t landform = troughs.landform[i];
        troughs.landform[i] = cut_m > troughs.rounding_m && landform == HILLSIDE ? GLACIAL_TROUGH : landform;
    }
}
VECTORISE(cut_troughs_row)

void carve_glacial_troughs(Job *job, const Grid *grid, const IceAge *ice_age, float *elevation_m, uint8_t *landform) {
    ScratchMark mark = scratch_mark(job);
    Grid coarse = grid_at_most(grid, grid->globe ? 2 * GLACIER_SIDE : GLACIER_SIDE);
    const float *ground_m = field_resampled(job, grid, elevation_m, &coarse);
    float *ice_m2 = FIELD(job, &coarse), *trough_m = FIELD(job, &coarse);
    if (job_ok(job) && gather_ice(&coarse, ice_age, ground_m, ice_m2)) {
        for (int32_t i = 0; i < grid_cells(&coarse); i++) {
            trough_m[i] = ground_m[i] + 0.2f * ice_age->relief_m;
        }
        run_glaciers(job, &coarse, ice_age, ground_m, ice_m2, trough_m);
        field_blur(job, &coarse, trough_m, 0.7f * (float)coarse.row_m);
        Troughs troughs = {grid, field_resampled(job, &coarse, trough_m, grid), 0.03f * ice_age->relief_m, elevation_m,
                           landform};
        EACH_ROW(job, grid, cut_troughs_row, &troughs);
    }
    scratch_release(job, mark);
}
