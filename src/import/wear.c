/* Erodes finished ground without losing its shape. Valleys that it has are deepened by implicit stream power (Braun and
 * Willett 2013). Where it has none, it is taken for raised rock, and carved as a generated world is. */
#include "import/import.h"

#include "erosion/rivers.h"
#include "erosion/surface.h"

enum { WEAR_STEPS = 6 };

/* With an amount of 1, a step in a river's bed retreats by this share of the side of its catchment. */
static const float RETREAT_PER_CATCHMENT_SIDE = 0.35f;

static const float STEEPEST = 0.9f, RELIEF_OVER_SUMMIT = 1.1f;
static const float SUMMITS = 0.002f; /* of the map */
static const float PLAINS = 0.12f;   /* of the highest ground: lower land is little cut */

static void cut_toward_receivers(const Flow *flow, const float *area_m2, float retreat, float *elevation_m) {
    const Grid *grid = &flow->grid;
    float row_m = (float)grid->row_m;
    for (int32_t i = flow->moving - 1; i >= 0; i--) {
        int32_t cell = flow->order[i];
        float east_m = grid_east_m(grid, cell / grid->width), here_m = elevation_m[cell];
        float run_m = flow_step_length_m(flow->step[cell], east_m, hypot_f(east_m, row_m), row_m);
        float below_m = elevation_m[flow_receiver(flow, cell)];
        float base_m = here_m > 0 ? max_f(below_m, 0) : below_m, share = retreat * sqrtf(area_m2[cell]) / run_m;
        elevation_m[cell] = min_f(here_m, (here_m + share * base_m) / (1 + share));
    }
}

static void deepen_valleys(Job *job, Wear wear, Flow *flow, const uint8_t *is_outlet, float *area_m2,
                           float *elevation_m) {
    for (uint32_t step = 0; step < WEAR_STEPS; step++) {
        flow_route(job, flow, &(Descent){elevation_m, is_outlet, false, FULL_JITTER, (uint32_t)wear.seed + step / 3},
                   NULL);
        flow_cell_areas(job, &flow->grid, NULL, area_m2);
        flow_accumulate(job, flow, area_m2);
        if (job_ok(job)) {
            cut_toward_receivers(flow, area_m2, wear.amount * RETREAT_PER_CATCHMENT_SIDE / WEAR_STEPS, elevation_m);
        }
        slide_talus(job, &flow->grid, STEEPEST, 1, elevation_m);
    }
}

/* Its summits stay nearly as high, and its foot is the sea, or else the lowest ground. */
static void carve_afresh(Job *job, Wear wear, const Ground *ground, Flow *flow, float *area_m2, float *carved_m) {
    const Grid *grid = &ground->grid;
    ScratchMark mark = scratch_mark(job);
    float *raised_m = FIELD(job, grid), *range_m = FIELD(job, grid), *even = FIELD(job, grid), foot_m, highest_m;
    field_range(job, grid, ground->elevation_m, &foot_m, &highest_m);
    bool has_sea = job_ok(job) && memchr(ground->is_sea, 1, (size_t)grid_cells(grid));
    foot_m = has_sea ? 0 : foot_m;
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        raised_m[i] = ground->elevation_m[i] - foot_m;
        range_m[i] = max_f(raised_m[i] - PLAINS * (highest_m - foot_m), 0);
        even[i] = 1;
    }
    float relief_m = max_f(highest_m - foot_m, 1e-3f) * RELIEF_OVER_SUMMIT;
    Carving carving = {.seed = wear.seed,
                       .source = *grid,
                       .result = *grid,
                       .raised_m = raised_m,
                       .base_m = FIELD_ZEROED(job, grid),
                       .range_m = range_m,
                       .erodibility = even,
                       .rain = even,
                       .amount = 0.8f * wear.amount,
                       .relief_m = relief_m,
                       .range_width_m = wear.range_width_m,
                       .hillslope_m = wear.hillslope_m,
                       .steepest = 0.85f * STEEPEST,
                       .deposition = 1};
    carve_valleys(job, &carving, flow, carved_m, area_m2);
    float summits_m = field_quantile(job, grid, raised_m, 1 - SUMMITS) * (0.9f - 0.04f * wear.amount);
    float stretch = clamp_f(summits_m / max_f(field_quantile(job, grid, carved_m, 1 - SUMMITS), 1e-3f), 0.5f, 2);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) { /* so that it comes down to the same shore */
        float most_m = 1.9f * max_f(raised_m[i], 0);
        carved_m[i] = foot_m + smooth_min(stretch * carved_m[i], most_m, 0.3f * most_m + 1e-6f);
    }
    scratch_release(job, mark);
}

/* How far ground strays from a smooth surface, at the size of side valleys. In scratch memory. */
static const float *ruggedness_m(Job *job, const Grid *grid, const float *elevation_m, float range_width_m) {
    float *stray_m = FIELD(job, grid), side_valley_m = max_f(0.03f * range_width_m, (float)grid->row_m);
    field_copy(job, grid, elevation_m, stray_m);
    for (int32_t round = 0; round < 2; round++) { /* the second takes out the curve of a smooth hill */
        ScratchMark mark = scratch_mark(job);
        float *smooth_m = FIELD(job, grid);
        field_copy(job, grid, stray_m, smooth_m);
        field_blur(job, grid, smooth_m, side_valley_m);
        for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
            stray_m[i] = round ? abs_f(stray_m[i] - smooth_m[i]) : stray_m[i] - smooth_m[i];
        }
        scratch_release(job, mark);
    }
    field_blur(job, grid, stray_m, 0.3f * range_width_m);
    return stray_m;
}

void import_wear(Job *job, Wear wear, const Ground *ground) {
    const Grid *grid = &ground->grid;
    ScratchMark mark = scratch_mark(job);
    int32_t cells = grid_cells(grid);
    Flow flow = flow_new(job, grid);
    float *elevation_m = ground->elevation_m, *area_m2 = FIELD(job, grid), *before_m = FIELD(job, grid);
    float *carved_m = FIELD(job, grid), lowest_m, highest_m;
    uint8_t *is_outlet = SCRATCH(job, uint8_t, cells);
    for (int32_t cell = 0; job_ok(job) && cell < cells; cell++) {
        is_outlet[cell] = ground->is_sea[cell] | ground->is_void[cell];
        before_m[cell] = elevation_m[cell];
    }
    field_range(job, grid, elevation_m, &lowest_m, &highest_m);
    carve_afresh(job, wear, ground, &flow, area_m2, carved_m);
    deepen_valleys(job, wear, &flow, is_outlet, area_m2, elevation_m);
    const float *has_m = ruggedness_m(job, grid, before_m, wear.range_width_m);
    const float *wants_m = ruggedness_m(job, grid, carved_m, wear.range_width_m);
    for (int32_t cell = 0; job_ok(job) && cell < cells; cell++) {
        float fresh_m = lerp_f(before_m[cell], carved_m[cell], min_f(2 * wear.amount, 1));
        elevation_m[cell] =
            lerp_f(elevation_m[cell], fresh_m, smoothstep(0.6f, 0.25f, has_m[cell] / (wants_m[cell] + 1e-6f)));
    }
    float capacity_m = 0.1f * min_f(wear.amount, 2) * min_f((float)grid->row_m, 0.05f * (highest_m - lowest_m));
    run_droplets(job, grid, &(Droplets){wear.seed, 0.12f, capacity_m, lowest_m < 0 && highest_m <= 0 ? lowest_m : 0},
                 elevation_m);
    for (int32_t cell = 0; job_ok(job) && cell < cells; cell++) { /* the coast stays where it was */
        float least_m = before_m[cell] > 0 ? 0.01f * before_m[cell] : -FLT_MAX;
        elevation_m[cell] = is_outlet[cell] ? before_m[cell] : max_f(elevation_m[cell], least_m);
    }
    scratch_release(job, mark);
}
