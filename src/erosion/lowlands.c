/* A river's bed lies between two slopes, both of which fall with its catchment (Flint 1974). Steeper than the first it
 * cuts down, and gentler than the second it drops its load. The mean surface follows the bed only where the ground
 * about it is too low to stand above it, so ranges keep their shape and plains take the rivers'. */
#include "erosion/lowlands.h"

#include "base/field.h"
#include "base/noise.h"
#include "erosion/surface.h"
#include "water/water.h"

enum { BASIN_SIDE = 128, BASIN_ROUNDS = 5, FINE_ROUNDS = 3 };

/* Of a river that drains GREAT_RIVER_M2; fitted to the share of Earth's land that lies under 200 m. */
#define GREAT_RIVER_M2 1e12f
#define CUTTING_SLOPE 1.5e-4f /* through a plain */
#define LOADED_SLOPE 2.2e-5f
#define VALLEY_SLOPE 2.6e-5f       /* up a valley, for each STEEPENING_RELIEF_M */
#define VALLEY_M 14000.0f          /* the width of a great one */
#define STEEPENING_RELIEF_M 130.0f /* this much relief doubles the first */

#define LAKE_BASIN_M 110000.0f /* the largest that ice scours */

#define DELTA_RIVER_M2 2.5e11f /* the least that builds one */
#define DELTA_RADIUS 0.075f    /* over the root of its catchment, like the Nile's and the Niger's */
#define DELTA_SLOPE 1.2e-4f

typedef struct Lowland {
    const Grading *grading;
    Flow *flow;
    const float *raised_m, *relief_m, *rain_m2;
    uint8_t *sea;
    float *elevation_m, *area_m2, *bed_m, *cutting_m, *loaded_m, *valley_rise_m;
    float resolved; /* how much of a valley's depth shows in cells of this size */
} Lowland;

INLINE void slopes_row(const Lowland *shared, int32_t row) {
    const Lowland land = *shared;
    const Grading grading = *land.grading;
    const uint8_t *step = land.flow->step;
    float steps_m[HEADINGS], per_great_m2 = square_f(grading.scale) / GREAT_RIVER_M2;
    grid_steps_m(&land.flow->grid, row, steps_m);
    float east_m = steps_m[EAST], diagonal_m = steps_m[SOUTH_EAST], south_m = steps_m[SOUTH];
    float cutting = CUTTING_SLOPE / max_f(grading.amount, 1e-3f),
          per_relief_m = 1 / (STEEPENING_RELIEF_M * grading.vertical);
    INDEPENDENT
    for (int32_t i = row * land.flow->grid.width, end = i + land.flow->grid.width; i < end; i++) {
        float run_m = grading.scale * grading.vertical * flow_step_length_m(step[i], east_m, diagonal_m, south_m);
        float smallness = 1 / sqrtf(land.area_m2[i] * per_great_m2 + 1e-7f);
        land.loaded_m[i] = 2e-3f + run_m * LOADED_SLOPE * grading.deposition * sqrtf(smallness);
        land.cutting_m[i] = run_m * cutting * smallness * (1 + max_f(land.relief_m[i], 0) * per_relief_m);
        land.valley_rise_m[i] = run_m * smallness * VALLEY_SLOPE * (0.15f + max_f(land.relief_m[i], 0) * per_relief_m);
    }
}
VECTORISE(slopes_row)

static void grade_portion(const void *arguments, Portion portion) {
    const Lowland land = *(const Lowland *)arguments;
    const int32_t *order = land.flow->order, *order_to = land.flow->order_to;
    for (int32_t i = portion.to - 1; i >= portion.from; i--) {
        int32_t cell = order[i], receiver = order_to[i];
        float valley_m = 0.5f * max_f(land.relief_m[cell], 0);
        float bed_m = min_f(land.raised_m[cell] - valley_m, land.bed_m[receiver] + land.cutting_m[cell]);
        land.bed_m[cell] = bed_m = max_f(bed_m, land.bed_m[receiver] + land.loaded_m[cell]);
        /* Only the valley is cut, and it is a small part of a cell in high ground. */
        float mean_m = min_f(land.raised_m[cell], lerp_f(bed_m + valley_m, land.raised_m[cell], 0.45f));
        float depth_m = land.resolved * valley_m, below_m = land.elevation_m[receiver];
        float ground_m = clamp_f(below_m + land.valley_rise_m[cell], mean_m - 1.3f * depth_m, mean_m + 0.45f * depth_m);
        land.elevation_m[cell] = max_f(ground_m, below_m + land.loaded_m[cell]);
    }
}

static void grade_once(Job *job, Lowland *land, int32_t round) {
    const Grid *grid = &land->flow->grid;
    uint32_t seed = (uint32_t)hash_index(land->grading->seed, round);
    flow_route(job, land->flow, &(Descent){land->elevation_m, land->sea, true, FULL_JITTER, seed}, NULL);
    field_copy(job, grid, land->rain_m2, land->area_m2);
    flow_accumulate(job, land->flow, land->area_m2);
    EACH_ROW(job, grid, slopes_row, land);
    for (int32_t i = 0, cells = job_ok(job) ? grid_cells(grid) : 0; i < cells; i++) {
        land->elevation_m[i] = land->sea[i] ? -land->grading->lowstand_m : land->raised_m[i];
        land->bed_m[i] = land->elevation_m[i];
    }
    flow_upstream(job, land->flow, grade_portion, land);
}

/* `raised_m` stays as it is. The rest is in scratch memory. */
static Lowland begin_lowland(Job *job, const Grading *grading, Flow *flow, const float *raised_m, float *area_m2) {
    const Grid *grid = &flow->grid;
    Lowland land = {.grading = grading, .flow = flow, .raised_m = raised_m, .area_m2 = area_m2};
    land.relief_m = field_resampled(job, &grading->source, grading->relief_m, grid);
    float *rain = field_resampled(job, &grading->source, grading->rain, grid);
    land.sea = SCRATCH(job, uint8_t, grid_cells(grid));
    land.elevation_m = FIELD(job, grid);
    land.bed_m = FIELD(job, grid);
    land.cutting_m = FIELD(job, grid);
    land.loaded_m = FIELD(job, grid);
    land.valley_rise_m = FIELD(job, grid);
    land.resolved = min_f(grading->amount, 1.5f) / (1 + square_f(grading->scale * (float)grid->row_m / VALLEY_M));
    for (int32_t i = 0, cells = job_ok(job) ? grid_cells(grid) : 0; i < cells; i++) {
        land.bed_m[i] = max_f(rain[i], 0.1f);
    }
    flow_cell_areas(job, grid, land.bed_m, rain);
    land.rain_m2 = rain;
    field_copy(job, grid, raised_m, land.elevation_m);
    find_sea(job, grid, raised_m, land.sea);
    return land;
}

/* Rivers wander over the ages, so on a coarse grid their work is spread sideways and done again. That opens each basin
 * by a broad gap, the same at every size of map. Adds the change to `elevation_m`. */
static void open_basins(Job *job, const Grading *grading, const Grid *grid, float *elevation_m) {
    ScratchMark mark = scratch_mark(job);
    Grid coarse = grid_at_most(grid, BASIN_SIDE);
    Flow flow = flow_new(job, &coarse);
    const float *first_m = field_resampled(job, grid, elevation_m, &coarse);
    float *raised_m = FIELD(job, &coarse), *change_m = FIELD_ZEROED(job, &coarse);
    field_copy(job, &coarse, first_m, raised_m);
    Lowland land = begin_lowland(job, grading, &flow, raised_m, FIELD(job, &coarse));
    for (int32_t round = 0; round < BASIN_ROUNDS && job_ok(job); round++) {
        grade_once(job, &land, round);
        for (int32_t i = 0; job_ok(job) && i < grid_cells(&coarse); i++) {
            float lowly = smoothstep(700, 200, land.relief_m[i] / grading->vertical);
            change_m[i] += land.sea[i] ? 0 : 0.6f * min_f(land.elevation_m[i] - raised_m[i], 0) * lowly;
        }
        field_blur(job, &coarse, change_m, 0.45f * (float)coarse.row_m);
        for (int32_t i = 0; job_ok(job) && i < grid_cells(&coarse); i++) {
            raised_m[i] = first_m[i] + change_m[i];
        }
    }
    const float *fine_m = field_resampled(job, &coarse, change_m, grid);
    for (int32_t i = 0, cells = job_ok(job) ? grid_cells(grid) : 0; i < cells; i++) {
        elevation_m[i] += max_f(fine_m[i], -0.7f * max_f(elevation_m[i], 0));
    }
    scratch_release(job, mark);
}

void grade_lowlands(Job *job, const Grading *grading, Flow *flow, float *elevation_m, float *area_m2,
                    uint8_t *landform) {
    const Grid *grid = &flow->grid;
    open_basins(job, grading, grid, elevation_m);
    ScratchMark mark = scratch_mark(job);
    Lowland land = begin_lowland(job, grading, flow, elevation_m, area_m2);
    for (int32_t round = 0; round < FINE_ROUNDS && job_progress(job, 0.2f + 0.2f * (float)round); round++) {
        grade_once(job, &land, BASIN_ROUNDS + round);
    }
    const float *hollow_m = field_resampled(job, &grading->source, grading->hollow_m, grid);
    const float *scour_m = field_resampled(job, &grading->source, grading->scour_m, grid);
    const float *weakness = noise_field(job, grid, (Noise){grading->seed, LAKE_BASIN_M / grading->scale, 3, 0.9f});
    for (int32_t i = 0, cells = job_ok(job) ? grid_cells(grid) : 0; i < cells; i++) {
        float fill_m = land.sea[i] ? 0 : land.elevation_m[i] - elevation_m[i], most_m = max_f(hollow_m[i], 0);
        fill_m -= fill_m > 0
                      ? fill_m * most_m / (fill_m + most_m + 1e-3f) * smoothstep(0, 40 * grading->vertical, most_m)
                      : 0;
        elevation_m[i] += fill_m - max_f(scour_m[i], 0) * max_f(weakness[i] - 0.55f, 0);
        landform[i] = fill_m > 5 * grading->vertical ? VALLEY_FLOOR : HILLSIDE;
    }
    scratch_release(job, mark);
}

static void build_delta(const Grading *grading, const Grid *grid, int32_t mouth, float radius_m, float *elevation_m,
                        uint8_t *landform) {
    int32_t centre_col = mouth % grid->width, centre_row = mouth / grid->width;
    int32_t rows = round_i(min_f(2 * radius_m / (float)grid->row_m, (float)grid->height));
    float slope = DELTA_SLOPE * grading->scale * grading->vertical;
    for (int32_t row = max_i(centre_row - rows, 0); row <= min_i(centre_row + rows, grid->height - 1); row++) {
        int32_t cols = round_i(min_f(2 * radius_m / grid_east_m(grid, row), 0.5f * (float)grid->width - 1));
        for (int32_t col = centre_col - cols; col <= centre_col + cols; col++) {
            float east = (float)(col - centre_col) * grid_east_m(grid, row) / radius_m;
            float south = (float)(row - centre_row) * (float)grid->row_m / radius_m;
            float radii = hypot_f(east, south) * (1 + 0.16f * noise_2d((uint32_t)mouth, 1.6f * east, 1.6f * south));
            int32_t i = grid_index(grid, col, row);
            /* The same load builds less land in deep water. */
            radii += max_f(-elevation_m[i], 0) / (250 * grading->vertical);
            float top_m = slope * radius_m * (1 - radii) * (radii > 1 ? 1 + 30 * (radii - 1) : 1);
            if (elevation_m[i] <= 0 && top_m > elevation_m[i] && (grid->globe || col == grid_col(grid, col))) {
                elevation_m[i] = top_m;
                landform[i] = VALLEY_FLOOR;
            }
        }
    }
}

void build_deltas(Job *job, const Grading *grading, const Flow *flow, const float *area_m2, float *elevation_m,
                  uint8_t *landform) {
    float least_m2 = DELTA_RIVER_M2 / square_f(grading->scale) * (flow->grid.globe ? 1 : 0.3f);
    for (int32_t i = 0; job_ok(job) && i < flow->moving; i++) {
        int32_t cell = flow->order[i], receiver = flow->order_to[i];
        if (area_m2[cell] > least_m2 && !flow_moves(flow, receiver) && elevation_m[receiver] <= 0) {
            float radius_m = DELTA_RADIUS * sqrtf(area_m2[cell] * min_f(grading->deposition, 2));
            build_delta(grading, &flow->grid, receiver, max_f(radius_m, 1e-3f), elevation_m, landform);
        }
    }
}
