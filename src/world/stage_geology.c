/* The geology stage, and the defaults that scale landforms to the map. */
#include "world/build.h"

#include "base/field.h"

/* Follows `value` until it nears `limit`. */
static double saturate(double value, double limit) { return value / sqrt(1 + (value / limit) * (value / limit)); }

/* A long, thin map holds landforms of its narrow side's size. */
static double scale_by_span(const Grid *grid, double at_8_km, double power) {
    double span_m = min_d(grid_span_m(grid), 1.5 * min_d(grid_width_m(grid), grid_height_m(grid)));
    return at_8_km * exp_d(power * log_d(span_m / 8000));
}

double usual_relief_m(const double *settings, const Grid *grid) {
    (void)settings;
    return saturate(scale_by_span(grid, 490, 0.64), 7500);
}

double usual_range_width_m(const double *settings, const Grid *grid) {
    (void)settings;
    return saturate(scale_by_span(grid, 1900, 0.87), 750e3);
}

double usual_sea_depth_m(const double *settings, const Grid *grid) {
    (void)settings;
    return saturate(scale_by_span(grid, 90, 0.75), 5600);
}

double usual_bed_m(const double *settings, const Grid *grid) {
    (void)grid;
    return settings[SET_RELIEF] / 10;
}

double usual_hillslope_m(const double *settings, const Grid *grid) {
    (void)grid;
    return 61 * exp_d(0.8 * log_d(settings[SET_RANGE_WIDTH] / 1600));
}

/* Geology under ground that the user brought: its own coast and heights stand in for the sketches. */
static void sketch_given_ground(Build *build, GeologyParams *params) {
    Job *job = build->job;
    const Grid *grid = build->grid;
    const float *elevation_m = build->world->layers[LAYER_ELEVATION];
    float *land = FIELD(job, grid), *uplift = FIELD(job, grid), lowest_m, highest_m;
    field_range(job, grid, elevation_m, &lowest_m, &highest_m);
    params->relief_m = max_f(highest_m, 1);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        land[i] = (float)!build->sea[i];
        uplift[i] = max_f(elevation_m[i], 0) / params->relief_m;
    }
    params->land = (Sketch){grid->width, grid->height, land};
    params->uplift = (Sketch){grid->width, grid->height, uplift};
    params->volcanoes = 0;
}

static float sketched_land_fraction(Job *job, Sketch sketch) {
    int64_t land = 0, cells = job_ok(job) ? (int64_t)sketch.width * sketch.height : 0;
    for (int64_t i = 0; i < cells; i++) {
        land += sketch.values[i] > 0.5f;
    }
    return (float)land / (float)(cells + !cells);
}

/* Where lobes of crust and ranges go is a chain of choices, and the least change of their sizes can tip one. So the
 * land is raised for a whole percentage, and the sea, which is chosen last, takes up the rest. */
static float planned_sea_fraction(double sea_fraction) {
    bool is_extreme = sea_fraction < 0.05 || sea_fraction > 0.95; /* where half a point is much of the land or sea */
    return (float)(is_extreme ? sea_fraction : round_d(100 * sea_fraction) / 100.0);
}

void stage_geology(Build *build) {
    const cuesta_world *world = build->world;
    float land = 1 - planned_sea_fraction(world->settings[SET_SEA_FRACTION]);
    GeologyParams params = {
        .seed = world_stream(world, "geology"),
        /* Valleys are cut while the sea is low, so there is more land at first than will be left. */
        .land_fraction = land + 0.33f * min_f(build_setting(build, SET_DROWNING), 2.5f) * land * (1 - land),
        .plates = (int32_t)world->settings[SET_PLATES],
        .landmasses = (int32_t)world->settings[SET_LANDMASSES],
        .volcanoes = (int32_t)world->settings[SET_VOLCANOES],
        .coast_roughness = build_setting(build, SET_COAST_ROUGHNESS),
        .mountains = build_setting(build, SET_MOUNTAINS),
        .range_width_m = clamp_f(build_setting(build, SET_RANGE_WIDTH), 1e-3f * grid_span_m(build->grid),
                                 10 * grid_span_m(build->grid)),
        .relief_m = build_setting(build, SET_RELIEF),
        .lowland = build_setting(build, SET_LOWLAND),
        .volcano_size = build_setting(build, SET_VOLCANO_SIZE),
        .sea_depth_m = build_setting(build, SET_SEA_DEPTH),
        .folding = build_setting(build, SET_FOLDING),
        .basement = build_setting(build, SET_BASEMENT),
        .has_through_river = world->settings[SET_INFLOW] > 0 && !build->grid->globe && !build->ground_is_given,
        .land = build->recipe->images[IMAGE_LAND],
        .uplift = build->recipe->images[IMAGE_UPLIFT],
    };
    if (build->ground_is_given) {
        sketch_given_ground(build, &params);
    }
    if (params.land.values) {
        params.land_fraction = sketched_land_fraction(build->job, params.land);
    }
    int32_t side = build->is_screening ? (build->grid->globe ? 40 : 56) : build->grid->globe ? 192 : 128;
    geology_build(build->job, build->grid, side, &params, &build->geology);
    world_keep_geology(build);
}
