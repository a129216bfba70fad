/* Where air rises and sinks. A "lift" is the logarithm of the factor by which that speeds the rain. */
#include "climate/planet.h"

#define SUBPOLAR_DEG 52.0f
#define EXIT_WIDTH_DEG 5.0f
#define TELLING_CLIMB_M_S 0.01f

typedef struct Lifting {
    const Planet *planet;
    int32_t month;
    float *lift;
} Lifting;

/* The rain belt, the sinking air on each side of it, and the storm tracks, which retreat and weaken in summer. */
INLINE void belts_row(const Lifting *lifting, int32_t index) {
    const Planet *planet = lifting->planet;
    const ClimateConstants k = planet->k;
    const PlanetRow *row = &planet->rows[index];
    const PlanetMonth month = planet->months[lifting->month];
    float latitude_deg = row->latitude_deg, pole = row_pole(row), season = row_season(row, lifting->month);
    float storm_lift = (k.storm_lift + k.storm_summer_lift * season) * storm_track(&k, row, lifting->month);
    float *lift = month.lift + index * planet->grid.width;
    int32_t width = planet->grid.width;
    INDEPENDENT
    for (int32_t col = 0; col < width; col++) {
        float toward_deg = pole * month.belt_deg[col];
        float sinking_deg = pole * latitude_deg - k.subsidence_belt_share * max_f(toward_deg, 0);
        float sinking = smoothstep(k.monsoon_deg + 4, k.monsoon_deg - 8, toward_deg) *
                        gaussian(sinking_deg - k.subsidence_deg, k.subsidence_width_deg);
        float rising = gaussian(latitude_deg - k.trough_share * month.belt_deg[col], k.trough_width_deg);
        lift[col] = k.trough_lift * rising + k.subsidence_lift * sinking + storm_lift;
    }
}
VECTORISE(belts_row)

/* Heated land makes air rise over it and on its eastern side, and sink to its west (Rodwell and Hoskins 2001). */
INLINE void continents_row(const Lifting *lifting, int32_t index) {
    const Planet *planet = lifting->planet;
    const ClimateConstants *k = &planet->k;
    const PlanetRow *row = &planet->rows[index];
    const PlanetFields year = planet->year;
    float poleward_deg = abs_f(row->latitude_deg), summer = row->land_summer[lifting->month];
    float subpolar = gaussian(poleward_deg - SUBPOLAR_DEG, 12);
    float by_land = k->land_lift + k->tropic_summer_lift * summer * gaussian(poleward_deg, k->tropic_summer_deg);
    float by_inland = k->inland_summer_lift * summer * subpolar;
    float by_flank = k->east_coast_lift * gaussian(poleward_deg - k->flank_deg, k->flank_width_deg) +
                     k->subpolar_east_lift * subpolar;
    float by_lee = jet_strength(row) * k->lee_summer_lift * row_season(row, lifting->month);
    float by_overland = jet_strength(row) * k->overland_lift, by_height = k->highland_lift;
    float *lift = planet->months[lifting->month].lift;
    INDEPENDENT
    for (int32_t i = index * planet->grid.width, end = i + planet->grid.width; i < end; i++) {
        lift[i] += by_land * year.land[i] + by_inland * year.inland[i] + by_flank * year.east_flank[i] +
                   by_height * level_off(year.ground_km[i] / 2) + by_lee * year.lee[i] + by_overland * year.overland[i];
    }
}
VECTORISE(continents_row)

/* In summer the subtropical highs reach poleward, and put a lid of sinking air on the cool seas and on the west of a
 * continent. Storms return in winter, which makes a Mediterranean climate. */
INLINE void lid_row(const Lifting *lifting, int32_t index) {
    const Planet *planet = lifting->planet;
    const ClimateConstants k = planet->k;
    const PlanetRow *row = &planet->rows[index];
    const PlanetFields year = planet->year;
    const PlanetMonth month = planet->months[lifting->month];
    float lid = gaussian(abs_f(row->latitude_deg) - k.lid_deg, k.lid_width_deg) *
                smooth_max(row->land_summer[lifting->month] - k.lid_summer, 0, 0.2f);
    INDEPENDENT
    for (int32_t i = index * planet->grid.width, end = i + planet->grid.width; i < end; i++) {
        month.lift[i] +=
            lid * (k.lid_sea_lift * (1 - year.inshore[i]) + k.lid_west_lift * max_f(-year.east_flank[i], 0));
    }
}
VECTORISE(lid_row)

/* Beside a plateau air gathers and rises once the monsoon bursts; at its western end it sinks until then. The jet piles
 * up where it comes ashore, and spreads out where it leaves. */
INLINE void monsoon_row(const Lifting *lifting, int32_t index) {
    const Planet *planet = lifting->planet;
    const ClimateConstants *k = &planet->k;
    const PlanetRow *row = &planet->rows[index];
    const PlanetMonth month = planet->months[lifting->month];
    const Monsoons *monsoons = row_monsoons(planet, index);
    float poleward_deg = abs_f(row->latitude_deg), burst = monsoon_burst(planet, row, lifting->month);
    float raining = burst * gaussian(poleward_deg - k->monsoon_rain_deg, k->monsoon_width_deg);
    float by_rain = k->monsoon_lift * raining, inflow = k->monsoon_inflow_share * raining;
    float by_waiting = k->waiting_lift * (1 - burst) * planet->seasonality *
                       gaussian(poleward_deg - k->waiting_deg, k->waiting_width_deg);
    float by_landfall = k->landfall_inflow_share * monsoon_jet(planet, row, lifting->month);
    const float *landfall = planet->year.landfall;
    INDEPENDENT
    for (int32_t i = index * planet->grid.width, col = 0, width = planet->grid.width; col < width; col++, i++) {
        month.lift[i] += by_rain * monsoons->rain[col] + by_waiting * monsoons->waiting[col];
        month.gathering[i] =
            inflow * monsoons->rain[col] + by_landfall * landfall[i] * (monsoons->rain[col] + monsoons->feed[col]);
    }
}
VECTORISE(monsoon_row)

/* West of a monsoon the subtropics sink, and the air that feeds it is drawn away from the equator, most of all along
 * a coast that faces east. */
INLINE void monsoon_deserts_row(const Lifting *lifting, int32_t index) {
    const Planet *planet = lifting->planet;
    const ClimateConstants *k = &planet->k;
    const PlanetRow *row = &planet->rows[index];
    const Monsoons *monsoons = row_monsoons(planet, index);
    float poleward_deg = abs_f(row->latitude_deg), burst = monsoon_burst(planet, row, lifting->month);
    float by_descent = gaussian(poleward_deg - k->descent_deg, k->descent_width_deg) *
                       (k->descent_summer_lift * burst + k->descent_lift * planet->seasonality);
    float by_feed = k->feed_lift * planet->seasonality * gaussian(poleward_deg, k->feed_width_deg);
    float by_bank = k->bank_lift * planet->seasonality * gaussian(poleward_deg, k->bank_width_deg);
    float by_exit = k->exit_lift * planet->seasonality * gaussian(poleward_deg - k->exit_deg, EXIT_WIDTH_DEG);
    const float *ashore_east = planet->year.ashore_east, *landfall = planet->year.landfall;
    float *lift = planet->months[lifting->month].lift;
    INDEPENDENT
    for (int32_t i = index * planet->grid.width, col = 0, width = planet->grid.width; col < width; col++, i++) {
        lift[i] += by_descent * monsoons->descent[col] +
                   (by_feed + by_bank * max_f(-ashore_east[i], 0)) * monsoons->feed[col] +
                   by_exit * max_f(-landfall[i], 0) * monsoons->wake[col];
    }
}
VECTORISE(monsoon_deserts_row)

void planet_seasonal_lift(Job *job, Planet *planet) {
    for (Lifting lifting = {planet, 0, NULL}; lifting.month < MONTHS; lifting.month++) {
        EACH_ROW(job, &planet->grid, belts_row, &lifting);
        EACH_ROW(job, &planet->grid, continents_row, &lifting);
        EACH_ROW(job, &planet->grid, lid_row, &lifting);
        EACH_ROW(job, &planet->grid, monsoon_row, &lifting);
        EACH_ROW(job, &planet->grid, monsoon_deserts_row, &lifting);
    }
}

/* Wind piles up where it comes ashore. Bright, dry ground cools the air above it, which sinks (Charney 1975). */
INLINE void weather_row(const Lifting *lifting, int32_t index) {
    const Planet *planet = lifting->planet;
    const ClimateConstants k = planet->k;
    const PlanetRow *row = &planet->rows[index];
    const PlanetFields year = planet->year;
    const PlanetMonth month = planet->months[lifting->month];
    const Transport transport = planet->transport;
    bool is_steered = !planet->is_whole && planet->settings.wind_from_deg >= 0;
    float steered_east = -sin_f(planet->settings.wind_from_deg * RADIANS_PER_DEGREE);
    float warm = gaussian(row->latitude_deg, 30), jet_m_s = k.vapour_jet_m_s * jet_strength(row);
    float zonal_sea_c = planet_row_mean(planet, year.sea_c, index),
          zonal_c = planet_row_mean(planet, month.air_c, index);
    float by_warm_sea = k.warm_sea_lift_per_c * warm, by_climb = k.upslope_lift * (1 - warm);
    float by_onshore = k.onshore_lift * warm;
    float by_desert = k.desert_lift * (row->sun + row->land_summer[lifting->month]);
    float per_desert_rain = 1 / (k.desert_mm_day * max_f(planet->settings.rain_factor, 0.01f));
    float mixing_m2_s = 1e6f * (k.vapour_mixing_km2_s + k.storm_mixing_km2_s * storm_track(&k, row, lifting->month));
    float *lift = lifting->lift;
    INDEPENDENT
    for (int32_t i = index * planet->grid.width, end = i + planet->grid.width; i < end; i++) {
        float east_m_s = k.vapour_wind_share * month.east_m_s[i] + jet_m_s;
        east_m_s = select_f(is_steered, abs_f(east_m_s) * steered_east, east_m_s);
        float north_m_s = k.vapour_wind_share * month.north_m_s[i];
        float climb_m_s = 1000 * (east_m_s * year.rise_east[i] - north_m_s * year.rise_south[i]);
        float onshore_m_s = east_m_s * year.ashore_east[i] - north_m_s * year.ashore_south[i];
        lift[i] = month.lift[i] + by_warm_sea * (year.sea_c[i] - zonal_sea_c) +
                  k.warm_air_lift_per_c * (month.air_c[i] - zonal_c) +
                  by_climb * level_off(climb_m_s / TELLING_CLIMB_M_S) + by_onshore * level_off(onshore_m_s) +
                  by_desert * year.land[i] / (1 + square_f(year.rain_mm_day[i] * per_desert_rain));
        transport.east_m_s[i] = east_m_s;
        transport.north_m_s[i] = north_m_s;
        transport.mixing_m2_s[i] = mixing_m2_s;
    }
}
VECTORISE(weather_row)

void planet_lift(Job *job, const Planet *planet, int32_t month, float *lift) {
    EACH_ROW(job, &planet->grid, weather_row, (&(Lifting){planet, month, lift}));
}
