/* The twelve months of one place, and what follows from them. All are pure functions of a point, so a region may call
 * them at any resolution. A saved world is read by them, so they never change. */
#ifndef CUESTA_CLIMATE_YEAR_H
#define CUESTA_CLIMATE_YEAR_H

#include "climate/climate.h"

typedef struct Year {
    float temperature_c[MONTHS], rain_mm[MONTHS];
} Year;

/* The four coarse cells round a point, and where it lies between them. */
typedef struct Corners {
    const ClimateCell *cells[4];
    float across, down;
} Corners;

/* At a column and row of the map, which may be fractional. */
INLINE Corners climate_corners(const Climate *climate, float map_col, float map_row) {
    const Grid *coarse = &climate->coarse;
    float col = grid_col_on(&climate->map, coarse, map_col), row = grid_row_on(&climate->map, coarse, map_row);
    int32_t left = floor_i(col), top = floor_i(row), west = grid_col(coarse, left), east = grid_col(coarse, left + 1);
    const ClimateCell *north = climate->cells + grid_row(coarse, top) * coarse->width;
    const ClimateCell *south = climate->cells + grid_row(coarse, top + 1) * coarse->width;
    return (Corners){{north + west, north + east, south + west, south + east}, col - (float)left, row - (float)top};
}

/* Interpolates `count` floats, which start `member` bytes into a cell. */
INLINE void blend_corners(const Corners *corners, size_t member, size_t count, void *blended) {
    for (size_t i = 0; i < count; i++) {
        float at[4];
        for (int32_t corner = 0; corner < 4; corner++) {
            memcpy(&at[corner], (const char *)corners->cells[corner] + member + i * sizeof(float), sizeof(float));
        }
        float value =
            lerp_f(lerp_f(at[0], at[1], corners->across), lerp_f(at[2], at[3], corners->across), corners->down);
        memcpy((char *)blended + i * sizeof(float), &value, sizeof value);
    }
}

/* Shares a place's annual means among the months. */
INLINE Year year_between(const Corners *corners, float temperature_c, float precipitation_mm) {
    Year year;
    blend_corners(corners, CLIMATE_MEMBER(swing_c), MONTHS, year.temperature_c);
    blend_corners(corners, CLIMATE_MEMBER(rain_share), MONTHS, year.rain_mm);
    for (int32_t month = 0; month < MONTHS; month++) {
        year.temperature_c[month] += temperature_c;
        year.rain_mm[month] *= precipitation_mm;
    }
    return year;
}

INLINE Year year_at(const Climate *climate, float col, float row, float temperature_c, float precipitation_mm) {
    Corners corners = climate_corners(climate, col, row);
    return year_between(&corners, temperature_c, precipitation_mm);
}

#endif
