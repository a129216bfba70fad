/* The climate of one place in a few figures, and its balance of water and snow. All are pure functions of a point. */
#ifndef CUESTA_CLIMATE_WEATHER_H
#define CUESTA_CLIMATE_WEATHER_H

#include "climate/months.h"

#define MELT_MM_PER_DEGREE_DAY 4.0f
#define ICE_FRINGE_C 1.0f

typedef struct Weather {
    float temperature_c, precipitation_mm;
    Seasons seasons;
} Weather;

/* At a column and row of the map, which may be fractional, given the annual means there. */
INLINE Weather weather_at(const Climate *climate, float col, float row, float temperature_c, float precipitation_mm) {
    Corners corners = climate_corners(climate, col, row);
    Weather weather = {.temperature_c = temperature_c, .precipitation_mm = precipitation_mm};
    blend_corners(&corners, CLIMATE_MEMBER(seasons), sizeof(Seasons) / sizeof(float), &weather.seasons);
    return weather;
}

INLINE float weather_amplitude_c(const Weather *weather) {
    return (weather->seasons.warmest_c - weather->seasons.coldest_c) / 2;
}

/* What well-watered ground would evaporate in a year (Oudin et al. 2005). */
INLINE float potential_evaporation_mm(const Weather *weather) {
    float warmth_c =
        smooth_max(weather->temperature_c + weather->seasons.sunlit_c + 5, 0, weather_amplitude_c(weather) + 3);
    return 0.12f * DAYS_A_YEAR * weather->seasons.sun * warmth_c + 5;
}

/* What the ground does not evaporate (Budyko's curve, in the form of Pike 1964). */
INLINE float yearly_runoff_mm(float precipitation_mm, float potential_mm) {
    return precipitation_mm * max_f(1 - potential_mm / hypot_f(precipitation_mm, potential_mm), 0);
}

/* Dry air over the land around takes more from a lake. */
INLINE float lake_evaporation_mm(float precipitation_mm, float potential_mm) {
    return potential_mm * (1 + 0.4f * potential_mm / (potential_mm + 2 * precipitation_mm));
}

/* A year's snowfall less all that the year could melt, by degree days (Braithwaite 1995). Ice grows where positive. */
INLINE float snow_surplus_mm(const Weather *weather) {
    float amplitude_c = weather_amplitude_c(weather), warmest_c = weather->temperature_c + weather->seasons.warmest_c;
    float frozen = smoothstep(amplitude_c + 4, -amplitude_c - 2, weather->temperature_c);
    float thaw_c = smooth_max(warmest_c - amplitude_c, 0, amplitude_c + 1.5f);
    return frozen * weather->precipitation_mm - MELT_MM_PER_DEGREE_DAY * DAYS_A_YEAR * thaw_c;
}

/* Where ice lies all year, or may on a shaded slope at its edge. */
INLINE bool is_under_ice(Weather weather) {
    weather.temperature_c -= ICE_FRINGE_C;
    return weather.temperature_c < 3 &&
           (weather.temperature_c + weather.seasons.warmest_c < 0 || snow_surplus_mm(&weather) > 0);
}

/* The sea holds heat, so it freezes only under air well below its freezing point. */
#define SEA_ICE_AIR_C (-4.0f)

/* Those that new worlds get. */
const ClimateRules *climate_rules(void);

/* A year's runoff from land and evaporation from open water net of its rain, in millimetres, on the map's grid.
 * `ice` is 1 where the climate buries land under ice. */
void climate_water_balance(Job *job, const Climate *climate, const float *temperature_c, const float *precipitation_mm,
                           float *runoff_mm, float *lake_evaporation, uint8_t *ice);

#endif
