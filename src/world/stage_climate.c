/* The climate, twice: roughly, on the raised rock, for erosion; and finally, on the finished ground. */
#include "world/build.h"

#include "world/climate.h"

#define TEMPERATE_RAIN_MM 1000.0f
enum { ROUGH_RAIN_SIDE = 64, ROUGH_GLOBE_SIDE = 144, FIGURE_SAMPLES = 128 };

/* Fills `cells`, and returns the height of the land in scratch memory. With no `sea`, it is all that lies below 0. */
static const float *solve_climate(Build *build, const Grid *grid, const float *elevation_m, const uint8_t *sea,
                                  ClimateCell *cells) {
    Job *job = build->job;
    float *land_m = FIELD(job, grid);
    ScratchMark mark = scratch_mark(job);
    float *land = FIELD(job, grid);
    for (int32_t i = 0, end = job_ok(job) ? grid_cells(grid) : 0; i < end; i++) {
        land[i] = (float)(sea ? !sea[i] : elevation_m[i] > 0);
        land_m[i] = land[i] * clamp_f(elevation_m[i], 0, 25000);
    }
    ClimateSettings settings = world_climate_settings(build->world);
    climate_solve(job, grid, &settings, land_m, land, cells);
    scratch_release(job, mark);
    return land_m;
}

const float *rough_rain(Build *build) {
    Job *job = build->job;
    const Grid *source = &build->geology.grid,
               grid = grid_at_most(source, source->globe ? ROUGH_GLOBE_SIDE : ROUGH_RAIN_SIDE);
    float *rain = FIELD(job, source);
    ScratchMark mark = scratch_mark(job);
    ClimateSettings settings = world_climate_settings(build->world);
    Climate climate = climate_view(&grid, &settings, NULL);
    ClimateCell *cells = SCRATCH(job, ClimateCell, grid_cells(&climate.coarse));
    float *rain_mm = FIELD(job, &grid);
    const float *land_m =
        solve_climate(build, &grid, field_resampled(job, source, build->geology.raised_m, &grid), NULL, cells);
    climate.cells = cells;
    climate_precipitation(job, &climate, land_m, rain_mm);
    field_resample(job, &grid, rain_mm, source, rain);
    for (int32_t i = 0, end = job_ok(job) ? grid_cells(source) : 0; i < end; i++) {
        rain[i] = clamp_f(rain[i] / TEMPERATE_RAIN_MM, 0.25f, 3); /* a desert has its floods, and has had wetter ages */
    }
    scratch_release(job, mark);
    return rain;
}

/* Means over the land, or over the sea if that is all there is, from an even sample of the cells. */
static void figure_the_climate(Build *build, const Climate *climate) {
    enum { AREA, TEMPERATURE, PRECIPITATION, RANGE, EASTWARD, NORTHWARD, SUMS };
    const Grid *grid = build->grid;
    const float *temperature_c = build->world->layers[LAYER_TEMPERATURE],
                *precipitation_mm = build->world->layers[LAYER_PRECIPITATION];
    double sums[2][SUMS] = {{0}};
    for (int32_t row = 0; row < grid->height; row += 1 + grid->height / FIGURE_SAMPLES) {
        double area_m2 = grid_cell_area_m2(grid, row);
        for (int32_t col = 0; col < grid->width; col += 1 + grid->width / FIGURE_SAMPLES) {
            int32_t i = row * grid->width + col;
            const ClimateCell *cell = climate_corners(climate, (float)col, (float)row).cells[0];
            float values[SUMS] = {1,
                                  temperature_c[i],
                                  precipitation_mm[i],
                                  cell->seasons.warmest_c - cell->seasons.coldest_c,
                                  cell->wind_east_m_s,
                                  cell->wind_north_m_s};
            for (int32_t sum = 0; sum < SUMS; sum++) {
                sums[build->sea[i] || (build->outside && build->outside[i])][sum] += area_m2 * values[sum];
            }
        }
    }
    const double *sum = sums[sums[0][AREA] == 0];
    world_set_figure(build->job, build->world, "temperature_c", sum[TEMPERATURE] / sum[AREA]);
    world_set_figure(build->job, build->world, "precipitation_mm", sum[PRECIPITATION] / sum[AREA]);
    world_set_figure(build->job, build->world, "seasonal_range_c", sum[RANGE] / sum[AREA]);
    world_set_figure(build->job, build->world, "wind_from_deg",
                     180 + atan2_d(sum[EASTWARD], sum[NORTHWARD]) * 180 / PI);
}

void stage_climate(Build *build) {
    Job *job = build->job;
    cuesta_world *world = build->world;
    ClimateSettings settings = world_climate_settings(world);
    Climate climate = climate_view(build->grid, &settings, NULL);
    ClimateCell *cells = world_keep(job, world, KEPT_CLIMATE, climate.coarse.width, climate.coarse.height, NULL);
    world_keep(job, world, KEPT_CLIMATE_RULES, 1, 1, climate_rules());
    float *temperature_c = world_add_layer(job, world, LAYER_TEMPERATURE);
    float *precipitation_mm = world_add_layer(job, world, LAYER_PRECIPITATION);
    ScratchMark mark = scratch_mark(job);
    const float *land_m = solve_climate(build, build->grid, world->layers[LAYER_ELEVATION], build->sea, cells);
    climate.cells = cells;
    climate_temperature(job, &climate, land_m, temperature_c);
    climate_precipitation(job, &climate, land_m, precipitation_mm);
    scratch_release(job, mark);
    if (job_ok(job)) {
        figure_the_climate(build, &climate);
    }
}

void water_budget(Build *build, float *runoff_mm, float *evaporation_mm) {
    Climate climate;
    if (!job_ok(build->job) || !world_climate(build->world, &climate)) {
        job_fail(build->job, CUESTA_BAD_ARGUMENT, "this ground gives no finite climate; check its heights and size");
        return;
    }
    climate_water_balance(build->job, &climate, build->world->layers[LAYER_TEMPERATURE],
                          build->world->layers[LAYER_PRECIPITATION], runoff_mm, evaporation_mm);
}
