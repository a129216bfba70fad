/* The climate of any ground, and the rough one of the raised rock that erosion works with. */
#include "stages/build.h"

#include "world/climate.h"

#define TEMPERATE_RAIN_MM 1000.0f
enum { ROUGH_RAIN_SIDE = 64, ROUGH_GLOBE_SIDE = 144 };

const float *solve_climate(Build *build, const Grid *grid, const float *elevation_m, const uint8_t *sea,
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
