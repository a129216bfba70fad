/* From drift to a Geology. */
#include "geology/drift/drift.h"

#include "base/field.h"

enum { CALIBRATION_SIDE = 48 };

#define MOST_CRUST_SHARE 0.5f /* of a globe: more would leave no room to drift, so it is added at the margins */

static void measure_the_map(const Grid *map, const GeologyParams *params, Drift *drift) {
    *drift = (Drift){.params = params, .map = map, .seed = hash_text(params->seed, "drift")};
    drift->scale = EARTH_BELT_M / params->range_width_m;
    float span_m = drift->scale * grid_span_m(map);
    float longest_m = drift->scale * (float)max_d(grid_width_m(map), grid_height_m(map));
    float narrowest_m = drift->scale * (float)min_d(grid_width_m(map), grid_height_m(map));
    drift->sphere_m = map->globe ? drift->scale * (float)grid_radius_m(map) : max_f(EARTH_RADIUS_M, 0.6f * longest_m);
    drift->crust_share = clamp_f(1.13f * params->land_fraction, 0.02f, map->globe ? MOST_CRUST_SHARE : 1);
    drift->crust_radius_m = span_m * sqrtf(drift->crust_share / PI_F);
    drift->size = sqrtf(min_f(drift->crust_radius_m / (4500 * KM), 1));
    drift->sheet_cell_m = drift->crust_radius_m / (map->globe ? 68.0f : 36.0f);
    drift->frame_m = 0.3f * narrowest_m * frame_firmness(params, map);
    Tectonics by_chance = (Tectonics)(ACTIVE_MARGIN + hash_text(drift->seed, "tectonics") % 3);
    drift->tectonics = map->globe ? ANY_TECTONICS : params->tectonics ? params->tectonics : by_chance;
}

/* The user's pictures on a grid, in scratch memory. */
static Sketched sketched_on(Job *job, const Drift *drift, const Grid *grid) {
    const GeologyParams *params = drift->params;
    Sketched sketched = {NULL, params->uplift.values ? painted_uplift(job, params, grid) : NULL};
    if (params->land.values) {
        sketched.inland_m = distance_inland(job, grid, 0.3f * drift->crust_radius_m / drift->scale,
                                            sketch_on_grid(job, params->land, grid), 0.5f);
    }
    return sketched;
}

/* Folds run along the contours of their belt. */
static void find_strike(Job *job, const Setting *setting, Geology *geology) {
    const Grid *grid = &geology->grid;
    ScratchMark mark = scratch_mark(job);
    float *east = FIELD(job, grid), *south = FIELD(job, grid), *steep = FIELD(job, grid);
    field_gradient(job, grid, geology->upland, east, south);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        float x = east[i] * (float)grid->row_m, y = south[i] * (float)grid->row_m;
        east[i] = y * y - x * x;
        south[i] = -2 * x * y;
        steep[i] = x * x + y * y;
    }
    float *const fields[] = {east, south, steep};
    for (int32_t i = 0; i < COUNT_OF(fields); i++) {
        field_blur(job, grid, fields[i], 0.5f * setting->params->range_width_m);
    }
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        float strength = min_f(setting->belt[i] + 1.5f * setting->old_range[i], 1) / max_f(steep[i], 1e-12f);
        geology->crust[i].fold_east = clamp_f(strength * east[i], -1, 1);
        geology->crust[i].fold_south = clamp_f(strength * south[i], -1, 1);
    }
    scratch_release(job, mark);
}

static void record_paths(const Drift *drift, Geology *geology) {
    geology->block_count = drift->block_count;
    for (int32_t i = 0; i < drift->block_count * (DRIFT_STEPS + 1); i++) {
        const Block *block = &drift->blocks[i / (DRIFT_STEPS + 1)];
        geology->wandering[i] =
            (Wandering){drift->sphere_m / drift->scale,
                        rotation_then(rotation_inverse(block_today(block)), block->path[i % (DRIFT_STEPS + 1)])};
    }
}

static void lay_causes(Job *job, const Drift *drift, Calibration calibration, Geology *geology) {
    const Grid *grid = &geology->grid;
    ScratchMark mark = scratch_mark(job);
    Setting *setting = SCRATCH(job, Setting, 1);
    if (!job_ok(job)) {
        return;
    }
    *setting = (Setting){.params = drift->params,
                         .grid = *grid,
                         .span_m = grid_span_m(grid),
                         .landmass_radius_m = 0.4f * drift->crust_radius_m / drift->scale};
    float **fields[] = {&setting->crust, &setting->belt,  &setting->old_range, &setting->arc,
                        &setting->rift,  &setting->fault, &setting->lava,      &setting->fresh};
    for (int32_t i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = FIELD_ZEROED(job, grid);
    }
    surface_raise(job, drift, grid, sketched_on(job, drift, grid), calibration, setting, geology, geology->raised_m);
    if (job_ok(job)) {
        hotspots_place(drift, setting, geology);
        hotspots_raise(drift, geology, grid, geology->raised_m, setting->lava);
        record_paths(drift, geology);
    }
    find_strike(job, setting, geology);
    strata_lay(job, setting, geology);
    if (drift->params->has_through_river) {
        through_river_cut(job, setting, geology);
    }
    scratch_release(job, mark);
}

void geology_drift(Job *job, const Grid *map, int32_t side, const GeologyParams *params, Geology *geology) {
    geology_begin(job, map, side, geology);
    geology->crust = SCRATCH(job, Crust, grid_cells(&geology->grid));
    geology->block = SCRATCH(job, uint8_t, grid_cells(&geology->grid));
    geology->wandering = SCRATCH(job, Wandering, (int64_t)MOST_BLOCKS * (DRIFT_STEPS + 1));
    geology->surface_m = FIELD(job, map);
    ScratchMark mark = scratch_mark(job);
    Drift *drift = SCRATCH(job, Drift, 1);
    if (!job_ok(job)) {
        return;
    }
    measure_the_map(map, params, drift);
    if (params->land.values) {
        landmasses_from_sketch(job, drift, &geology->grid, sketched_on(job, drift, &geology->grid).inland_m);
    } else {
        supercontinent_crack(job, drift);
    }
    if (job_ok(job)) {
        blocks_drift(drift);
    }
    margins_classify(job, drift);
    ocean_spread(job, drift, &geology->grid);
    Grid rough = grid_with_side(map, CALIBRATION_SIDE);
    Calibration calibration = surface_calibrate(job, drift, &rough);
    lay_causes(job, drift, calibration, geology);
    job_progress(job, 0.4f);
    surface_raise(job, drift, map, sketched_on(job, drift, map), calibration, NULL, NULL, geology->surface_m);
    if (job_ok(job) && !params->uplift.values) {
        hotspots_raise(drift, geology, map, geology->surface_m, NULL);
    }
    scratch_release(job, mark);
}
