/* The lie of the land: what the air needs to know of coasts and highlands, which no round changes. */
#include "climate/planet.h"

#define CONTINENT_SPREAD_M 2200e3f
#define SHORE_SPREAD_M 250e3f
#define STEEPEST_BLURRED_STEP 0.4f /* over the spread of the blur */

/* What the westerlies have crossed on their way to each cell. */
static void look_upwind(Planet *planet, int32_t index) {
    const PlanetFields year = planet->year;
    int32_t width = planet->grid.width, start = index * width;
    float east_km = planet->rows[index].east_m / 1000;
    planet_trail(width, EASTWARD, year.land + start, planet->k.overland_reach_km / east_km, year.overland + start);
    planet_trail(width, EASTWARD, year.crest_km + start, planet->k.lee_reach_km / east_km, year.lee + start);
    for (int32_t i = start; i < start + width; i++) {
        year.lee[i] = level_off(max_f(year.lee[i] - year.ground_km[i], 0));
    }
}

void planet_survey(Job *job, Planet *planet) {
    const Grid *grid = &planet->grid;
    const PlanetFields year = planet->year;
    float *unused = planet->transport.turned;
    planet_broad_slope(job, planet, year.land, CONTINENT_SPREAD_M, year.east_flank, unused);
    field_copy(job, grid, year.land, year.inshore);
    field_blur(job, grid, year.inshore, SHORE_SPREAD_M);
    field_gradient(job, grid, year.inshore, year.landfall, unused);
    planet_broad_slope(job, planet, year.land, planet->k.coast_spread_km * 1000, year.ashore_east, year.ashore_south);
    field_gradient(job, grid, year.ground_km, year.rise_east, year.rise_south);
    field_copy(job, grid, year.land, year.inland);
    field_blur(job, grid, year.inland, planet->k.inland_spread_km * 1000);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        year.landfall[i] *= SHORE_SPREAD_M / STEEPEST_BLURRED_STEP;
        year.east_flank[i] *= -1;
    }
    for (int32_t row = 0; row < PLANET_ROWS && job_ok(job); row++) {
        look_upwind(planet, row);
    }
}
