/* Sets a planet up, and takes heat, wind, ocean and moisture in turn, since each acts back on the others. */
#include "climate/planet.h"

#include "climate/sunlight.h"

enum { PLANET_ROUNDS = 3 };
#define SEA_LAG_MONTHS 2.2f
#define FIRST_HUMIDITY 0.6f

static const ClimateConstants FITTED_CONSTANTS = {
#define CONSTANT(name, value, least, most) value,
#include "climate/constants.def"
#undef CONSTANT
};

ClimateSettings climate_default_settings(void) { return (ClimateSettings){23.44f, 0, 1, 45, -1, &FITTED_CONSTANTS}; }

static PlanetRow planet_row(const Planet *planet, int32_t index) {
    float latitude_rad = grid_latitude_rad(&planet->grid, (float)index), tilt_deg = planet->settings.tilt_deg;
    PlanetRow row = {.latitude_deg = latitude_rad / RADIANS_PER_DEGREE,
                     .coriolis_per_s = 2 * PLANET_SPIN_PER_S * sin_f(latitude_rad),
                     .east_m = transport_east_m(&planet->grid, index)};
    float sea_sun = monthly_sun(latitude_rad, tilt_deg, SEA_LAG_MONTHS, row.sea_summer);
    row.sun = monthly_sun(latitude_rad, tilt_deg, planet->k.land_lag_months, row.land_summer);
    for (int32_t month = 0; month < MONTHS; month++) {
        row.land_summer[month] -= row.sun;
        row.sea_summer[month] -= sea_sun;
    }
    return row;
}

Planet *planet_new(Job *job, int32_t cols, const ClimateSettings *settings) {
    Planet *planet = SCRATCH_ZEROED(job, Planet, 1);
    if (!planet) {
        return NULL;
    }
    planet->grid = (Grid){cols, PLANET_ROWS, true, PLANET_CELL_M, PLANET_CELL_M};
    planet->settings = *settings;
    planet->k = *settings->constants;
    const Grid *grid = &planet->grid;
    float **annual[] = {&planet->year.land,
                        &planet->year.ground_km,
                        &planet->year.crest_km,
                        &planet->year.east_flank,
                        &planet->year.inland,
                        &planet->year.ashore_east,
                        &planet->year.ashore_south,
                        &planet->year.rise_east,
                        &planet->year.rise_south,
                        &planet->year.inshore,
                        &planet->year.landfall,
                        &planet->year.lee,
                        &planet->year.overland,
                        &planet->year.air_c,
                        &planet->year.warmest_c,
                        &planet->year.rain_mm_day,
                        &planet->year.east_m_s,
                        &planet->year.north_m_s,
                        &planet->year.sea_c,
                        &planet->year.current_east_m_s,
                        &planet->year.current_north_m_s};
    for (int32_t i = 0; i < COUNT_OF(annual); i++) {
        *annual[i] = FIELD_ZEROED(job, grid);
    }
    for (PlanetMonth *month = planet->months; month < planet->months + MONTHS; month++) {
        float **monthly[] = {&month->air_c,       &month->east_m_s, &month->north_m_s, &month->vapour_mm,
                             &month->rain_mm_day, &month->lift,     &month->gathering};
        for (int32_t i = 0; i < COUNT_OF(monthly); i++) {
            *monthly[i] = FIELD_ZEROED(job, grid);
        }
        month->belt_deg = SCRATCH(job, float, cols);
    }
    planet->transport = transport_new(job, grid);
    for (int32_t row = 0; row < PLANET_ROWS; row++) {
        planet->rows[row] = planet_row(planet, row);
    }
    return job_ok(job) ? planet : NULL;
}

/* Returns the share of the whole planet that is sea. */
static float share_out_land(Planet *planet) {
    float shares[PLANET_ROWS], sea_m = 0, all_m = 0;
    for (int32_t row = 0; row < PLANET_ROWS; row++) {
        shares[row] = planet_row_mean(planet, planet->year.land, row);
        sea_m += (1 - shares[row]) * planet->rows[row].east_m;
        all_m += planet->rows[row].east_m;
    }
    for (int32_t row = 0; row < PLANET_ROWS; row++) { /* one value for the westerlies of each hemisphere */
        float sum = 0, weights = 0, westerlies_deg = row < PLANET_ROWS / 2 ? 50 : -50;
        for (int32_t other = 0; other < PLANET_ROWS; other++) {
            float weight = gaussian(planet->rows[other].latitude_deg - westerlies_deg, 8);
            sum += weight * shares[other];
            weights += weight;
        }
        planet->rows[row].land_share = sum / weights;
    }
    return sea_m / all_m;
}

/* A first guess, so that few rounds are needed. `water` is 1 on a planet with oceans, and 0 on one with none. */
static void start_row(Planet *planet, int32_t index, float water) {
    const PlanetRow *row = &planet->rows[index];
    float sea_c = still_sea_c(planet, row);
    float rain_mm_day = water * planet->settings.rain_factor * (1.2f + 4 * gaussian(row->latitude_deg, 11));
    float vapour_mm = water * FIRST_HUMIDITY * saturated_mm(&planet->k, sea_c);
    for (int32_t cell = index * planet->grid.width; cell < (index + 1) * planet->grid.width; cell++) {
        planet->year.sea_c[cell] = planet->year.air_c[cell] = sea_c;
        planet->year.rain_mm_day[cell] = rain_mm_day;
        planet->year.warmest_c[cell] = -FLT_MAX;
        for (int32_t month = 0; month < MONTHS; month++) {
            float air_c =
                sea_c + lerp_f(planet->k.sea_c_per_summer * row->sea_summer[month],
                               0.7f * planet->k.land_c_per_summer * row->land_summer[month], planet->year.land[cell]);
            planet->months[month].air_c[cell] = air_c;
            planet->months[month].vapour_mm[cell] = vapour_mm;
            planet->months[month].rain_mm_day[cell] = rain_mm_day;
            planet->year.warmest_c[cell] = max_f(planet->year.warmest_c[cell], air_c);
        }
    }
}

/* Averages the field that lies `member` bytes into each month. */
static void average_months(const Planet *planet, size_t member, float *mean) {
    int32_t cells = grid_cells(&planet->grid);
    memset(mean, 0, sizeof(float) * (size_t)cells);
    for (int32_t month = 0; month < MONTHS; month++) {
        const float *field;
        memcpy(&field, (const char *)&planet->months[month] + member, sizeof field);
        for (int32_t i = 0; i < cells; i++) {
            mean[i] += field[i] * (1.0f / MONTHS);
        }
    }
}

static void sum_up_heat(Planet *planet) {
    average_months(planet, offsetof(PlanetMonth, air_c), planet->year.air_c);
    for (int32_t month = 0; month < MONTHS; month++) {
        const float *air_c = planet->months[month].air_c, *so_far_c = month ? planet->year.warmest_c : air_c;
        for (int32_t i = 0, cells = grid_cells(&planet->grid); i < cells; i++) {
            planet->year.warmest_c[i] = max_f(so_far_c[i], air_c[i]);
        }
    }
}

void planet_solve(Job *job, Planet *planet) {
    float sea_share = share_out_land(planet);
    planet_survey(job, planet);
    planet_monsoons(job, planet);
    planet_seasonal_lift(job, planet);
    for (int32_t row = 0; row < PLANET_ROWS; row++) {
        start_row(planet, row, min_f(3 * sea_share, 1));
    }
    for (int32_t round = 0; round < PLANET_ROUNDS && job_ok(job); round++) {
        planet_wind(job, planet);
        average_months(planet, offsetof(PlanetMonth, east_m_s), planet->year.east_m_s);
        average_months(planet, offsetof(PlanetMonth, north_m_s), planet->year.north_m_s);
        planet_ocean(job, planet);
        planet_moisture(job, planet);
        average_months(planet, offsetof(PlanetMonth, rain_mm_day), planet->year.rain_mm_day);
        planet_heat(job, planet);
        sum_up_heat(planet);
    }
}
