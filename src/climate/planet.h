/* The climate model's state, on a lattice of 2.5 degrees from pole to pole. The lattice wraps east-west after any
 * number of columns, so a flat map needs only a slice of a planet. */
#ifndef CUESTA_CLIMATE_PLANET_H
#define CUESTA_CLIMATE_PLANET_H

#include "base/parallel.h"
#include "climate/climate.h"
#include "climate/transport.h"

enum { PLANET_ROWS = 72, PLANET_COLS = 2 * PLANET_ROWS };
#define PLANET_CELL_M (40030000.0 / PLANET_COLS)
#define SATURATED_MM_AT_27_C 65.0f
#define PLANET_SPIN_PER_S 7.292e-5f
#define MONSOON_LIMIT_DEG 28.0f

typedef struct PlanetRow {
    float latitude_deg, coriolis_per_s, east_m;
    float sun;                                     /* the year's mean */
    float land_summer[MONTHS], sea_summer[MONTHS]; /* the excess over it, as late as each surface feels it */
    float land_share;                              /* of this and nearby latitudes */
} PlanetRow;

typedef struct PlanetMonth {
    float *air_c; /* brought down to sea level */
    float *east_m_s, *north_m_s;
    float *vapour_mm, *rain_mm_day;
    float *lift;           /* what the season and the lie of the land give, before wind and warmth */
    float *gathering;      /* the share of its vapour that a cell gains in a step by a monsoon */
    float monsoon_sun_deg; /* the sun's latitude, as late as a monsoon answers it */
    float outer_belts_deg; /* how far north the other belts have moved */
    float *belt_deg;       /* the latitude of the tropical rain belt, column by column */
} PlanetMonth;

typedef struct PlanetFields {
    /* The caller fills these: each cell's share of land, mean height, and the height of its ridges. */
    float *land, *ground_km, *crest_km;

    float *east_flank;                 /* positive in and off the east of a continent, negative in and off its west */
    float *inland, *inshore;           /* the share of land round about, and close by */
    float *landfall;                   /* positive on a shore that faces west, and negative on one that faces east */
    float *ashore_east, *ashore_south; /* points from sea to land, near a coast */
    float *rise_east, *rise_south;     /* the ground's slope, in km a metre */
    float *lee, *overland;             /* 0 to 1: how much lies to the west of higher ridges, and of land */

    float *air_c, *warmest_c, *rain_mm_day, *east_m_s, *north_m_s; /* over the year */
    float *sea_c, *current_east_m_s, *current_north_m_s;
} PlanetFields;

/* What one hemisphere's plateaus do at each longitude, 0 to 1. */
typedef struct Monsoons {
    float rain[PLANET_COLS];    /* beside a plateau */
    float waiting[PLANET_COLS]; /* beside its western end, where air sinks until the monsoon bursts */
    float descent[PLANET_COLS]; /* west of it, in the subtropics */
    float wake[PLANET_COLS];    /* west of it, where its jet sets out */
    float feed[PLANET_COLS];    /* west of it, on the equator */
} Monsoons;

/* Row loops copy the parts that they read, since a compiler will not vectorise past pointers that a store might change.
 */
typedef struct Planet {
    Grid grid;
    ClimateSettings settings;
    ClimateConstants k;
    PlanetRow rows[PLANET_ROWS];
    bool is_whole;        /* otherwise a slice for a flat map */
    float seasonality;    /* 0 with no tilt, and near 1 with Earth's */
    Monsoons monsoons[2]; /* north and south */
    PlanetFields year;
    PlanetMonth months[MONTHS];
    Transport transport;
} Planet;

/* In scratch memory, with no land yet; NULL if the job fails. */
Planet *planet_new(Job *job, int32_t cols, const ClimateSettings *settings);
void planet_solve(Job *job, Planet *planet);
void planet_read(const Planet *planet, ClimateCell *cells);

/* What no round changes, in this order. */
void planet_survey(Job *job, Planet *planet);
void planet_monsoons(Job *job, Planet *planet);
void planet_seasonal_lift(Job *job, Planet *planet);

/* The steps of one round. Each reads what the others left. */
void planet_heat(Job *job, Planet *planet);
void planet_wind(Job *job, Planet *planet);
void planet_ocean(Job *job, Planet *planet);
void planet_moisture(Job *job, Planet *planet);

/* A month's lift, with what wind and warmth add to the season's. Also gives the transport the vapour's wind. */
void planet_lift(Job *job, const Planet *planet, int32_t month, float *lift);

/* Round a row, each `sum` is its own `gain` plus `keep` times the sum before it. */
enum { WESTWARD = -1, EASTWARD = 1 };
void planet_sweep(int32_t width, int32_t direction, const float *gain, const float *keep, float *sum);

/* The mean of `source` over the cells that came before, forgetting over `reach_cols`. */
void planet_trail(int32_t width, int32_t direction, const float *source, float reach_cols, float *trail);

/* Each row's mean. */
float planet_row_mean(const Planet *planet, const float *field, int32_t row);

/* exp(-crest / barrier), in scratch memory: the share of the low air that crosses each cell's ridges. */
float *planet_passes(Job *job, const Planet *planet, float barrier_km);

/* The slope of a field blurred over `spread_m`, as its rise over that distance. */
void planet_broad_slope(Job *job, const Planet *planet, const float *field, float spread_m, float *east, float *south);

INLINE float gaussian(float offset, float width) { return exp_f(-0.5f * square_f(offset / width)); }

/* Like tanh, but cheaper. */
INLINE float level_off(float value) { return value / sqrtf(1 + value * value); }

/* 1 in the north, and -1 in the south. */
INLINE float row_pole(const PlanetRow *row) { return row->latitude_deg > 0 ? 1.0f : -1.0f; }

/* Near -1 in winter, and near 1 in summer. */
INLINE float row_season(const PlanetRow *row, int32_t month) { return level_off(3 * row->land_summer[month]); }

INLINE const Monsoons *row_monsoons(const Planet *planet, int32_t row) {
    return &planet->monsoons[row >= PLANET_ROWS / 2];
}

/* 0 to 1. A monsoon does not follow the sun smoothly: it bursts once the land is hot enough, and so later the
 * further it is from the equator. */
INLINE float monsoon_burst(const Planet *planet, const PlanetRow *row, int32_t month) {
    float onset_deg = planet->k.monsoon_onset_share * min_f(abs_f(row->latitude_deg), MONSOON_LIMIT_DEG);
    return smoothstep(0, planet->k.monsoon_rise_deg, row_pole(row) * planet->months[month].monsoon_sun_deg - onset_deg);
}

/* Where and when the low westerlies that feed a monsoon blow, 0 to 1. */
INLINE float monsoon_jet(const Planet *planet, const PlanetRow *row, int32_t month) {
    return monsoon_burst(planet, row, month) * gaussian(abs_f(row->latitude_deg) - planet->k.monsoon_jet_deg, 7);
}

/* Where storms pass, 0 to 1. */
INLINE float storm_track(const ClimateConstants *k, const PlanetRow *row, int32_t month) {
    return gaussian(abs_f(row->latitude_deg) - k->storm_deg - k->storm_march_deg * row_season(row, month),
                    k->storm_width_deg);
}

/* Where the westerlies aloft blow, 0 to 1. */
INLINE float jet_strength(const PlanetRow *row) { return gaussian(abs_f(row->latitude_deg) - 50, 13); }

/* Where their standing waves reach the ground. */
INLINE float wave_strength(const PlanetRow *row) { return gaussian(abs_f(row->latitude_deg) - 58, 13); }

/* What the sea's surface would be with no currents. It may be below freezing, and then stands for the ice on top. */
INLINE float still_sea_c(const Planet *planet, const PlanetRow *row) {
    float sunlit_c = planet->k.sea_c + planet->k.sea_c_per_sun * (row->sun - 1);
    return smooth_min(sunlit_c, 30, 7) + planet->settings.warming_c; /* evaporation caps the warmest water */
}

/* How much colder the ground is than the air at sea level, for each kilometre of a whole cell's height. */
INLINE float plateau_lapse_c_per_km(const Planet *planet) {
    return 1000 * AIR_LAPSE_C_PER_M - planet->k.plateau_c_per_km;
}

/* The vapour that a column of air can hold. */
INLINE float saturated_mm(const ClimateConstants *k, float air_c) {
    return SATURATED_MM_AT_27_C * exp_f(k->saturation_per_c * (clamp_f(air_c, -70, 50) - 27));
}

/* A sea among lands is shallow and sheltered, and follows the air above it. */
INLINE float monthly_sea_c(const ClimateConstants *k, float open_sea_c, float air_c, float inland) {
    return lerp_f(open_sea_c, air_c, k->enclosed_sea_share * inland);
}

INLINE float frozen_share(float sea_c) { return smoothstep(SEA_FREEZES_C + 2, SEA_FREEZES_C - 5, sea_c); }

#endif
