/* Sums a solved planet up as coarse climate. */
#include "climate/planet.h"

static Seasons seasons_of(const ClimateCell *cell, const PlanetRow *row, float wind_m_s) {
    Seasons seasons = {.sun = row->sun, .wind_m_s = wind_m_s};
    for (int32_t month = 0; month < MONTHS; month++) {
        float swing_c = cell->swing_c[month], share = cell->rain_share[month];
        float sun_share = (1 + row->land_summer[month] / max_f(row->sun, 1e-3f)) / MONTHS;
        seasons.warmest_c = max_f(seasons.warmest_c, swing_c);
        seasons.coldest_c = min_f(seasons.coldest_c, swing_c);
        seasons.sunlit_c += swing_c * sun_share;
        seasons.summer_rain += share * smoothstep(-1, 1, swing_c);
        seasons.dry_season += 2 * max_f(0.8f * sun_share - share, 0);
    }
    seasons.dry_season = min_f(seasons.dry_season, 1);
    return seasons;
}

static ClimateCell read_cell(const Planet *planet, int32_t i, const PlanetRow *row) {
    ClimateCell cell = {.sea_level_c = planet->year.air_c[i] + planet->k.plateau_c_per_km * planet->year.ground_km[i],
                        .rain_mm = planet->year.rain_mm_day[i] * DAYS_A_YEAR,
                        .ground_m = planet->year.ground_km[i] * 1000,
                        .wind_east_m_s = planet->year.east_m_s[i],
                        .wind_north_m_s = planet->year.north_m_s[i],
                        .sea_c = planet->year.sea_c[i],
                        .current_east_m_s = planet->year.current_east_m_s[i],
                        .current_north_m_s = planet->year.current_north_m_s[i]};
    float swing_share = 1 / (1 + planet->k.highland_calm_per_km * planet->year.ground_km[i]);
    const float trace_mm_day = 1e-6f; /* shares a rainless year out evenly */
    float east_m_s = planet->k.vapour_jet_m_s / planet->k.vapour_wind_share * jet_strength(row), north_m_s = 0;
    float speed_m_s = 0, per_rain = 1 / (MONTHS * (planet->year.rain_mm_day[i] + trace_mm_day));
    for (int32_t index = 0; index < MONTHS; index++) {
        const PlanetMonth *month = &planet->months[index];
        cell.swing_c[index] = (month->air_c[i] - planet->year.air_c[i]) * swing_share;
        cell.rain_share[index] = (month->rain_mm_day[i] + trace_mm_day) * per_rain;
        speed_m_s += hypot_f(month->east_m_s[i], month->north_m_s[i]) / MONTHS;
        east_m_s += cell.rain_share[index] * month->east_m_s[i];
        north_m_s += cell.rain_share[index] * month->north_m_s[i];
    }
    float gusty_m_s = sqrtf(square_f(east_m_s) + square_f(north_m_s) + square_f(2));
    cell.rain_wind_east = east_m_s / gusty_m_s;
    cell.rain_wind_north = north_m_s / gusty_m_s;
    cell.seasons = seasons_of(&cell, row, speed_m_s);
    return cell;
}

void planet_read(const Planet *planet, ClimateCell *cells) {
    for (int32_t i = 0; i < grid_cells(&planet->grid); i++) {
        cells[i] = read_cell(planet, i, &planet->rows[i / planet->grid.width]);
    }
}
