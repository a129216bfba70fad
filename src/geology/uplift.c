/* How high the land is raised: plains, ranges and volcanoes together. */
#include "geology/setting.h"

#include "base/field.h"

typedef struct Uplands {
    const Setting *setting;
    const float *inland_m, *blocks;
    float *upland;
    float top, power, lesser, scale;
} Uplands;

INLINE void gather_ranges_row(const Uplands *shared, int32_t row) {
    const Uplands uplands = *shared;
    const Setting *setting = uplands.setting;
    const float *belt = setting->belt, *arc = setting->arc, *old_range = setting->old_range;
    float coast_m = 0.6f * setting->params->range_width_m;
    INDEPENDENT
    for (int32_t i = row * setting->grid.width, end = i + setting->grid.width; i < end; i++) {
        float range = max_f(belt[i] + 0.3f * arc[i], old_range[i]) + 0.03f;
        range *= lerp_f(0.55f, 1, smoothstep(0, coast_m, uplands.inland_m[i]));
        uplands.upland[i] = select_f(uplands.inland_m[i] > 0, range * exp_f(0.32f * uplands.blocks[i]), 0);
    }
}
VECTORISE(gather_ranges_row)

INLINE void bend_ranges_row(const Uplands *shared, int32_t row) {
    const Uplands uplands = *shared;
    const float *backbone = uplands.setting->backbone;
    INDEPENDENT
    for (int32_t i = row * uplands.setting->grid.width, end = i + uplands.setting->grid.width; i < end; i++) {
        float height = pow_f(uplands.upland[i] / uplands.top, uplands.power);
        float ceiling = lerp_f(uplands.lesser, 1, smoothstep(0.15f, 0.5f, backbone[i]));
        float bent = uplands.scale * ceiling * smooth_min(height / 0.65f, 1.1f, 0.6f) * smoothstep(0, 0.3f, height);
        uplands.upland[i] = select_f(uplands.upland[i] > 0, bent, 0);
    }
}
VECTORISE(bend_ranges_row)

/* Bends the ranges' own profile, by a power, until the wanted share of the land stands above a quarter of their height.
 */
static void share_out_uplands(Job *job, const Setting *setting, const float *inland_m, float *upland) {
    const Grid *grid = &setting->grid;
    const GeologyParams *params = setting->params;
    ScratchMark mark = scratch_mark(job);
    Uplands uplands = {.setting = setting, .inland_m = inland_m, .upland = upland};
    uplands.blocks = noise_field(job, grid, setting_noise(setting, "blocks", 0.45f * params->range_width_m, 3, 0.55f));
    EACH_ROW(job, grid, gather_ranges_row, &uplands);
    float foot =
        field_quantile(job, grid, upland, 1 - params->land_fraction * clamp_f(params->mountains, 0.03f, 0.97f));
    uplands.top = max_f(field_quantile(job, grid, upland, 1 - params->land_fraction * 0.01f), 1e-3f);
    /* A small map has one main range, and its other uplands stand lower. */
    uplands.lesser =
        lerp_f(0.48f, 1, smoothstep(3.5f, 6, sqrtf(params->land_fraction) * setting->span_m / params->range_width_m));
    uplands.power = clamp_f(-3.1f / min_f(log2_f(foot / uplands.top), -0.01f), 0.25f, 6);
    uplands.scale = min_f(params->mountains / 0.1f, 1);
    EACH_ROW(job, grid, bend_ranges_row, &uplands);
    scratch_release(job, mark);
}

/* A brush stroke says where a range is, not what shape: its edge is softened and bent, and its height broken into
 * blocks. */
const float *painted_uplift(Job *job, const GeologyParams *params, const Grid *grid) {
    float width_m = params->range_width_m, *uplift = FIELD(job, grid), least, most, softened_most;
    float *stroke = sketch_on_grid(job, params->uplift, grid);
    field_range(job, grid, stroke, &least, &most);
    field_blur(job, grid, stroke, 0.15f * width_m);
    field_range(job, grid, stroke, &least, &softened_most);
    Places places = places_of(job, grid);
    places_warp(job, grid, places, (Noise){hash_text(params->seed, "brush"), 0.6f * width_m, 2, 0.5f}, 0.08f * width_m);
    const float *blocks = noise_field(job, grid, (Noise){hash_text(params->seed, "blocks"), 0.6f * width_m, 3, 0.55f});
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        float col, row;
        grid_locate(grid, places_at(places, i), &col, &row);
        uplift[i] =
            field_sample(grid, stroke, col, row) * most / max_f(softened_most, 1e-3f) * 0.8f * exp_f(0.25f * blocks[i]);
    }
    return uplift;
}

typedef struct Raising {
    const Setting *setting;
    const Geology *geology;
    const float *inland_m, *swell, *sagging, *painted;
} Raising;

INLINE void raise_land_row(const Raising *shared, int32_t row) {
    const Raising raising = *shared;
    const Setting *setting = raising.setting;
    const float *rift = setting->rift, *fault = setting->fault, *edifice = setting->edifice;
    float *upland = raising.geology->upland, *range_m = raising.geology->range_m;
    float *raised_m = raising.geology->raised_m, *young_sag_m = raising.geology->young_sag_m;
    float width_m = setting->params->range_width_m, relief_m = setting->params->relief_m;
    float lowland = setting->params->lowland, plain_m = 0.275f * setting->landmass_radius_m;
    const float *painted = raising.painted ? raising.painted : upland;
    bool is_painted = raising.painted != NULL;
    INDEPENDENT
    for (int32_t i = row * setting->grid.width, end = i + setting->grid.width; i < end; i++) {
        float from_shore_m = max_f(raising.inland_m[i], 0), ashore = tanh_f(from_shore_m / (0.12f * width_m));
        float rifted = (1 - 0.8f * min_f(rift[i], 1)) * (1 - 0.25f * min_f(fault[i], 1));
        float plain = lowland * exp_f(0.18f * raising.swell[i] * (1 - lowland)) * tanh_f(from_shore_m / plain_m);
        float range = select_f(is_painted, clamp_f(painted[i], 0, 1), upland[i] * rifted) * ashore;
        float volcano = select_f(is_painted, 0, edifice[i] * ashore);
        upland[i] = max_f(range, volcano);
        range_m[i] = relief_m * max_f(range * (1 - lowland), volcano);
        raised_m[i] = relief_m * plain * rifted + range_m[i];
        float pulled_apart = square_f(rift[i]) + 0.45f * square_f(min_f(fault[i], 1));
        young_sag_m[i] = 0.05f * min_f(relief_m, 4000) * pulled_apart * smoothstep(-0.2f, 1, raising.sagging[i]);
    }
}
VECTORISE(raise_land_row)

static void raise_land(Job *job, const Setting *setting, const float *inland_m, Geology *geology) {
    const Grid *grid = &setting->grid;
    ScratchMark mark = scratch_mark(job);
    Raising raising = {.setting = setting, .geology = geology, .inland_m = inland_m};
    raising.swell =
        noise_field(job, grid, setting_noise(setting, "swells", 0.6f * setting->landmass_radius_m, 3, 0.5f));
    raising.sagging =
        noise_field(job, grid, setting_noise(setting, "sags", 0.45f * setting->params->range_width_m, 1, 1));
    raising.painted = setting->params->uplift.values ? painted_uplift(job, setting->params, grid) : NULL;
    EACH_ROW(job, grid, raise_land_row, &raising);
    scratch_release(job, mark);
}

void uplift_land(Job *job, const Setting *setting, const float *inland_m, Geology *geology) {
    share_out_uplands(job, setting, inland_m, geology->upland);
    raise_land(job, setting, inland_m, geology);
}
