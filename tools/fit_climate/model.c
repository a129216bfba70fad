/* The climate model with its constants as an argument, for fit_climate.py to call. */
#include "climate/planet.h"
#include "climate/year.h"
#include "import/import.h"

typedef struct FitRun {
    int32_t width, points;
    int32_t keeps_relief; /* relief does to each point what it did in the last full run, which saves most of the time */
    const ClimateConstants *constants;
    const float *land_m, *land;
    const int32_t *cells; /* the samples whose months are wanted */
    ClimateCell *coarse;
    float *temperature_c, *precipitation_mm;
    float *relief_c, *relief_gain; /* for each point */
    Year *years;
} FitRun;

#define CIRCUMFERENCE_M 40030000

int32_t fit_cell_floats(void) { return sizeof(ClimateCell) / sizeof(float); }

cuesta_status fit_find_sea(int32_t width, float *elevation_m, uint8_t *sea) {
    Job job;
    job_begin(&job, NULL);
    Grid map = grid_globe(width, CIRCUMFERENCE_M);
    uint8_t *is_void = SCRATCH(&job, uint8_t, grid_cells(&map));
    import_prepare(&job, &map, (SeaChoice){SEA_RULE_OCEAN, NULL, 0}, 0, elevation_m, sea, is_void);
    return job_end(&job, NULL);
}

static Year year_of_point(const FitRun *run, const Climate *climate, int32_t point) {
    int32_t cell = run->cells[point], row = cell / run->width;
    Corners corners = climate_corners(climate, (float)(cell % run->width), (float)row);
    float lattice_c, lattice_mm;
    blend_corners(&corners, CLIMATE_MEMBER(sea_level_c), 1, &lattice_c);
    blend_corners(&corners, CLIMATE_MEMBER(rain_mm), 1, &lattice_mm);
    if (!run->keeps_relief) {
        run->relief_c[point] = run->temperature_c[cell] - lattice_c;
        run->relief_gain[point] = run->precipitation_mm[cell] / (lattice_mm + 1);
    }
    return year_between(&corners, lattice_c + run->relief_c[point], (lattice_mm + 1) * run->relief_gain[point]);
}

/* The slice of an ocean planet on which a small island lies: PLANET_ROWS rows of 8 cells. */
cuesta_status fit_open_ocean(const ClimateConstants *constants, ClimateCell *cells) {
    Job job;
    job_begin(&job, NULL);
    ClimateSettings settings = climate_default_settings();
    settings.constants = constants;
    Planet *planet = planet_new(&job, 8, &settings);
    if (planet) {
        planet_solve(&job, planet);
        planet_read(planet, cells);
    }
    return job_end(&job, NULL);
}

cuesta_status fit_run(const FitRun *run) {
    Job job;
    job_begin(&job, NULL);
    ClimateSettings settings = climate_default_settings();
    settings.constants = run->constants;
    Grid map = grid_globe(run->width, CIRCUMFERENCE_M);
    Climate climate = climate_view(&map, &settings, run->coarse);
    climate_solve(&job, &map, &settings, run->land_m, run->land, run->coarse);
    if (!run->keeps_relief) {
        climate_temperature(&job, &climate, run->land_m, run->temperature_c);
        climate_precipitation(&job, &climate, run->land_m, run->precipitation_mm);
    }
    for (int32_t i = 0; job_ok(&job) && i < run->points; i++) {
        run->years[i] = year_of_point(run, &climate, i);
    }
    return job_end(&job, NULL);
}
