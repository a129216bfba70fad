/* What heated land does to the tropics: it draws the rain belt toward it, and a high plateau drives a monsoon. */
#include "climate/planet.h"

#include "climate/sunlight.h"

#define FIRM_SEASONS_TILT_DEG 10.0f
#define WAKE_REACH_KM 6000.0f
#define WAKE_GAIN 8.0f

static Grid equator_of(const Planet *planet) {
    return (Grid){planet->grid.width, 1, true, PLANET_CELL_M, PLANET_CELL_M};
}

/* The rain belt leans toward the hemisphere whose subtropics are more strongly heated at its longitude. */
static void place_rain_belt(Job *job, Planet *planet, int32_t month) {
    const ClimateConstants *k = &planet->k;
    int32_t width = planet->grid.width;
    float lean_deg[PLANET_COLS] = {0}, weights = 0;
    float ocean_deg = k->belt_hemisphere_deg * (planet->rows[0].land_share - planet->rows[PLANET_ROWS - 1].land_share);
    Grid equator = equator_of(planet);
    for (int32_t index = 0; index < PLANET_ROWS; index++) {
        const PlanetRow *row = &planet->rows[index];
        float weight = row->latitude_deg * gaussian(row->latitude_deg, k->belt_heating_deg);
        float summer = max_f(row->land_summer[month] - k->belt_onset_summer, 0);
        weights += 0.5f * abs_f(weight);
        for (int32_t col = 0, cell = index * width; col < width; col++, cell++) {
            float heating = k->belt_plateau_deg_per_km2 * square_f(planet->year.ground_km[cell]);
            lean_deg[col] +=
                weight * summer * heating + 0.5f * abs_f(weight) * ocean_deg * (1 - planet->year.land[cell]);
        }
    }
    field_blur(job, &equator, lean_deg, k->belt_spread_km * 1000);
    float sun_deg = declination_rad(planet->settings.tilt_deg, (float)month - k->belt_lag_months) / RADIANS_PER_DEGREE;

    planet->months[month].monsoon_sun_deg =
        declination_rad(planet->settings.tilt_deg, (float)month - k->monsoon_lag_months) / RADIANS_PER_DEGREE;
    planet->months[month].outer_belts_deg = k->outer_belts_share * sun_deg;
    for (int32_t col = 0; col < width; col++) {
        float lean =
            field_sample(&equator, lean_deg, (float)col - k->belt_lead_km * 1000 / (float)PLANET_CELL_M, 0) / weights;
        planet->months[month].belt_deg[col] =
            k->belt_reach_deg * level_off((k->belt_tilt_share * sun_deg + lean) / k->belt_reach_deg);
    }
}

/* 0 to 1 at each longitude: how much of one hemisphere's subtropics is high plateau. */
static void find_plateaus(Job *job, const Planet *planet, int32_t first_row, float *plateau) {
    const ClimateConstants *k = &planet->k;
    int32_t width = planet->grid.width;
    float weights = 0;
    Grid equator = equator_of(planet);
    for (int32_t index = first_row; index < first_row + PLANET_ROWS / 2; index++) {
        float weight = gaussian(abs_f(planet->rows[index].latitude_deg) - k->plateau_deg, 7);
        weights += weight;
        for (int32_t col = 0; col < width; col++) {
            plateau[col] += weight * square_f(planet->year.ground_km[index * width + col]);
        }
    }
    field_blur(job, &equator, plateau, k->plateau_spread_km * 1000);
    for (int32_t col = 0; col < width; col++) {
        float size = square_f(plateau[col] / (weights * square_f(k->plateau_km)));
        plateau[col] = size / (1 + size);
    }
}

/* A monsoon's heating sends Rossby waves west, under which air sinks (Rodwell and Hoskins 1996). The air that feeds it
 * crosses the equator to its west, and is banked into a jet along the first coast (Findlater 1969). */
static void spread_monsoons(const Planet *planet, const float *own, const float *other, Monsoons *monsoons) {
    const ClimateConstants *k = &planet->k;
    int32_t width = planet->grid.width;
    Grid equator = equator_of(planet);
    float both[PLANET_COLS], cell_km = (float)PLANET_CELL_M / 1000;
    for (int32_t col = 0; col < width; col++) {
        both[col] = min_f(own[col] + other[col], 1);
    }
    planet_trail(width, WESTWARD, own, k->descent_reach_km / cell_km, monsoons->descent);
    planet_trail(width, WESTWARD, own, WAKE_REACH_KM / cell_km, monsoons->wake);
    planet_trail(width, WESTWARD, both, k->feed_reach_km / cell_km, monsoons->feed);
    for (int32_t col = 0; col < width; col++) {
        monsoons->rain[col] = field_sample(&equator, own, (float)col - k->monsoon_lead_km / cell_km, 0);
        monsoons->waiting[col] = monsoons->descent[col] * own[col];
        monsoons->descent[col] = level_off(k->descent_gain * monsoons->descent[col]) * (1 - own[col]);
        monsoons->wake[col] = level_off(WAKE_GAIN * monsoons->wake[col]) * (1 - own[col]);
        monsoons->feed[col] = level_off(k->feed_gain * monsoons->feed[col]) * (1 - both[col]);
    }
}

void planet_monsoons(Job *job, Planet *planet) {
    float plateau[2][PLANET_COLS] = {{0}};
    find_plateaus(job, planet, 0, plateau[0]);
    find_plateaus(job, planet, PLANET_ROWS / 2, plateau[1]);
    spread_monsoons(planet, plateau[0], plateau[1], &planet->monsoons[0]);
    spread_monsoons(planet, plateau[1], plateau[0], &planet->monsoons[1]);
    planet->seasonality = level_off(planet->settings.tilt_deg / FIRM_SEASONS_TILT_DEG);
    for (int32_t month = 0; month < MONTHS; month++) {
        place_rain_belt(job, planet, month);
    }
}
