/* The defaults that follow the size of the map. */
#include "world/settings.h"

/* Follows `value` until it nears `limit`. */
static double saturate(double value, double limit) { return value / sqrt(1 + (value / limit) * (value / limit)); }

/* A long, thin map holds landforms of its narrow side's size. */
static double scale_by_span(const Grid *grid, double at_8_km, double power) {
    double span_m = min_d(grid_span_m(grid), 1.5 * min_d(grid_width_m(grid), grid_height_m(grid)));
    return at_8_km * exp_d(power * log_d(span_m / 8000));
}

static double landform_size_m(const Grid *grid) { return saturate(scale_by_span(grid, 1900, 0.87), 750e3); }

/* What rivers and lakes are measured against: belts of true width are narrower than a planet's map can show. */
static double map_grain_m(const double *settings, const Grid *grid) {
    return max_d(settings[SET_RANGE_WIDTH], settings[SET_DRIFT] > 0 ? landform_size_m(grid) : 0);
}

double usual_drift_my(const double *settings, const Grid *grid) {
    (void)settings;
    return (grid->globe ? grid_width_m(grid) / 10 : min_d(grid_width_m(grid), grid_height_m(grid))) >= 1.5e6 ? 240 : 0;
}

double usual_relief_m(const double *settings, const Grid *grid) {
    (void)settings;
    return saturate(scale_by_span(grid, 490, 0.64), 7500);
}

double usual_range_width_m(const double *settings, const Grid *grid) {
    return settings[SET_DRIFT] > 0 ? min_d(1.5 * landform_size_m(grid), EARTH_BELT_M) : landform_size_m(grid);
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

enum { LEAST_RIVER_CELLS = 6, LEAST_LAKE_CELLS = 3 };

double usual_river_catchment_km2(const double *settings, const Grid *grid) {
    double side_m = 0.27 * map_grain_m(settings, grid);
    return max_d(side_m * side_m, LEAST_RIVER_CELLS * grid->cell_m * grid->row_m) / 1e6;
}

double usual_lake_depth_m(const double *settings, const Grid *grid) {
    (void)grid;
    return 0.005 * min_d(settings[SET_RELIEF], 4000);
}

double usual_lake_area_km2(const double *settings, const Grid *grid) {
    double side_m = 0.05 * map_grain_m(settings, grid);
    return max_d(side_m * side_m, LEAST_LAKE_CELLS * grid->cell_m * grid->row_m) / 1e6;
}

double usual_peoples(const double *settings, const Grid *grid) {
    (void)settings;
    return max_d(2.2 * exp_d(0.275 * log_d(grid_span_m(grid) / 8000.0)), 1);
}
