/* Twelve months of climate for any map. Smooth fields are solved on a coarse lattice round a planet of Earth's size;
 * relief then sets each sample's annual temperature and precipitation, and the lattice says how they share the year. */
#ifndef CUESTA_CLIMATE_CLIMATE_H
#define CUESTA_CLIMATE_CLIMATE_H

#include "base/field.h"

enum { MONTHS = 12 };
#define DAYS_A_YEAR 365.25f
#define DAYS_A_MONTH (DAYS_A_YEAR / MONTHS)
#define SECONDS_A_DAY 86400.0f
#define AIR_LAPSE_C_PER_M 0.006f
#define SEA_FREEZES_C (-1.8f)

typedef struct ClimateConstants {
#define CONSTANT(name, value, least, most) float name;
#include "climate/constants.def"
#undef CONSTANT
} ClimateConstants;

typedef struct ClimateSettings {
    float tilt_deg;
    float warming_c;     /* before ice and cloud answer it */
    float rain_factor;   /* 1 is Earth's */
    float latitude_deg;  /* of a flat map's centre */
    float wind_from_deg; /* on a flat map, clockwise from north; negative leaves it to the latitude */
    const ClimateConstants *constants;
} ClimateSettings;

/* Earth's, at 45 degrees north. */
ClimateSettings climate_default_settings(void);

/* The shape of a year. */
typedef struct Seasons {
    float warmest_c, coldest_c; /* of the months, less the year's mean */
    float sunlit_c;             /* the same, averaged by sunlight */
    float sun;                  /* the year's sunlight over the planet's mean */
    float summer_rain;          /* the share that falls in the warmer half */
    float dry_season;           /* 0 when warm months get their share of the rain; near 1 when they get none */
    float wind_m_s;
} Seasons;

/* One sample of the coarse climate. It holds floats only. */
typedef struct ClimateCell {
    float swing_c[MONTHS];    /* each month's temperature less the year's */
    float rain_share[MONTHS]; /* sums to 1 */
    float sea_level_c, rain_mm, ground_m;
    float wind_east_m_s, wind_north_m_s;
    float rain_wind_east,
        rain_wind_north; /* where the rain-bearing wind blows to; its length is its steadiness, to 1 */
    float sea_c, current_east_m_s, current_north_m_s;
    Seasons seasons;
} ClimateCell;

/* A view of a map's coarse climate. */
typedef struct Climate {
    Grid map, coarse;
    ClimateSettings settings;
    const ClimateCell *cells;
} Climate;

/* Depends on the map's ground, not on its resolution. */
Grid climate_coarse_grid(const Grid *map);

INLINE Climate climate_view(const Grid *map, const ClimateSettings *settings, const ClimateCell *cells) {
    return (Climate){*map, climate_coarse_grid(map), *settings, cells};
}

/* Fills one cell for each sample of climate_coarse_grid(map). `land_m` is the height of the ground above the sea, and 0
 * at sea; `land` is 1 on land and 0 at sea. */
void climate_solve(Job *job, const Grid *map, const ClimateSettings *settings, const float *land_m, const float *land,
                   ClimateCell *cells);

/* One member of ClimateCell, given by its offset, on any grid of the map's ground. */
void climate_field(Job *job, const Climate *climate, size_t member, const Grid *grid, float *field);
#define CLIMATE_MEMBER(name) offsetof(ClimateCell, name)

/* Annual means on the map's grid. */
void climate_temperature(Job *job, const Climate *climate, const float *land_m, float *temperature_c);
void climate_precipitation(Job *job, const Climate *climate, const float *land_m, float *precipitation_mm);

/* Of a row of the map, which may be fractional; north positive. */
float climate_latitude_rad(const Grid *map, float centre_deg, float row);

#endif
