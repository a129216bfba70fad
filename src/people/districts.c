#include "people/districts.h"

/* Fitted so that the presets have ten districts to a settlement, sea included: 10 across an island, 39 across a
 * continent. */
#define ISLAND_SPAN_M 8000.0
#define DISTRICTS_ACROSS_ISLAND 10.0
#define DISTRICTS_BY_SPAN_POWER 0.23
#define UNDER_ONE 0.999999999

enum { USUAL_SIDE = 512 };

Districts districts_of(const Grid *map) {
    double span_m = grid_span_m(map);
    double per_m = DISTRICTS_ACROSS_ISLAND * exp_d(DISTRICTS_BY_SPAN_POWER * log_d(span_m / ISLAND_SPAN_M)) / span_m;
    Grid usual = grid_with_side(map, USUAL_SIDE);
    return (Districts){.map = *map,
                       .rows = max_i(round_d(per_m * grid_height_m(map)), 1),
                       .most_cols = max_i(round_d(per_m * grid_width_m(map)), 1),
                       .margin_across = 1.001 * usual.cell_m / grid_width_m(map),
                       .margin_down = 1.001 * usual.row_m / grid_height_m(map)};
}

/* A globe's rows have fewer districts toward the poles, and each row closes on itself at the seam. */
District district_at(const Districts *districts, double col, double row) {
    const Grid *map = &districts->map;
    double half = map->globe ? 0.5 : 0;
    double across = (col + half) / (map->width - !map->globe), down = (row + half) / (map->height - !map->globe);
    across -= map->globe ? floor_d(clamp_d(across, -1e6, 1e6)) : 0;
    down = clamp_d(down, 0, UNDER_ONE) * districts->rows;
    District district = {.row = (int32_t)down};
    float ring = map->globe ? sin_f(PI_F * ((float)district.row + 0.5f) / (float)districts->rows) : 1;
    int32_t cols = clamp_i(round_i(ring * (float)districts->most_cols), 1, districts->most_cols);
    across = clamp_d(across, 0, UNDER_ONE) * cols;
    district.col = (int32_t)across;
    district.across = across - district.col;
    district.down = down - district.row;
    district.is_margin = min_d(district.across, 1 - district.across) < districts->margin_across * cols ||
                         min_d(district.down, 1 - district.down) < districts->margin_down * districts->rows;
    return district;
}
