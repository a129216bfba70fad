/* Air temperature: each surface pulls the air toward its own balance with the sun, while wind and eddies carry heat
 * between them (an energy balance model in the line of Budyko 1969 and North, Mengel and Short 1983). */
#include "climate/planet.h"

enum { HEAT_STEPS = 3 };
#define HEAT_STEP_DAYS 1.5f

typedef struct Heat {
    const Planet *planet;
    int32_t month;
    float *surface_c, *pull; /* pull: the share of the difference that one step removes */
} Heat;

INLINE void heat_surface_row(const Heat *shared, int32_t index) {
    const Heat heat = *shared;
    const Planet *planet = heat.planet;
    const ClimateConstants k = planet->k;
    const PlanetRow *row = &planet->rows[index];
    const PlanetFields year = planet->year;
    const PlanetMonth month = planet->months[heat.month];
    const Transport transport = planet->transport;
    float summer = row->land_summer[heat.month], sun = row->sun + summer, lapse = plateau_lapse_c_per_km(planet);
    float bare_c = k.land_c + k.land_c_per_sun * (row->sun - 1) + k.land_c_per_summer * summer +
                   k.land_c_per_sun2 * square_f(row->sun - 1) + planet->settings.warming_c -
                   k.polar_c_per_sun * sun * smoothstep(62, 88, abs_f(row->latitude_deg));
    bare_c = min_f(max_f(bare_c, lerp_f(-70, bare_c, 0.3f)),
                   lerp_f(55, bare_c, 0.2f)); /* far from Earth's range, radiation is not linear */
    float sea_swing_c = k.sea_c_per_summer * row->sea_summer[heat.month];
    float wave_c = k.wave_c * wave_strength(row) * max_f(0.3f - summer, 0);
    float lee_c = jet_strength(row) * k.lee_c, overland_c = jet_strength(row) * k.overland_c;
    float mixing_m2_s = 1e6f * lerp_f(k.heat_mixing_km2_s, k.tropic_mixing_km2_s, gaussian(row->latitude_deg, 30));
    float jet_m_s = k.heat_jet_m_s * jet_strength(row);
    float land_pull = HEAT_STEP_DAYS / k.land_exchange_days, sea_pull = HEAT_STEP_DAYS / k.sea_exchange_days;
    int32_t start = index * planet->grid.width, end = start + planet->grid.width;
    INDEPENDENT
    for (int32_t i = start; i < end; i++) {
        float drop_c = lapse * year.ground_km[i], rain = month.rain_mm_day[i];
        float snow = smoothstep(6, -10, month.air_c[i] - drop_c);
        float ice_cap = smoothstep(4, -4, year.warmest_c[i] - drop_c - k.ice_cap_summer_c);
        float cloud = (sun - k.cloud_even_sun) * rain / (rain + k.cloudy_mm_day);
        float land_c = bare_c - wave_c * max_f(year.east_flank[i], -0.2f) - k.ice_cap_c_per_sun * sun * ice_cap -
                       k.rain_cooling_c * cloud - k.snow_cooling_c * snow - lee_c * year.lee[i] -
                       overland_c * year.overland[i];
        float sea_c = monthly_sea_c(&k, year.sea_c[i] + sea_swing_c, month.air_c[i], year.inland[i]),
              land = year.land[i];
        float ice = (1 - land) * frozen_share(sea_c), ice_c = min_f(bare_c - k.sea_ice_c, 0);
        float by_land = land * land_pull, by_ice = ice * land_pull, by_sea = (1 - land - ice) * sea_pull;
        float pull = by_land + by_ice + by_sea;
        heat.surface_c[i] = (by_land * land_c + by_ice * ice_c + by_sea * sea_c) / pull;
        heat.pull[i] = pull / (1 + pull);
        transport.east_m_s[i] = k.heat_wind_share * month.east_m_s[i] + jet_m_s;
        transport.north_m_s[i] = k.heat_wind_share * month.north_m_s[i];
        transport.mixing_m2_s[i] = mixing_m2_s;
    }
}
VECTORISE(heat_surface_row)

static void exchange_heat(const Heat *heat, float *air_c) {
    INDEPENDENT
    for (int32_t i = 0, cells = grid_cells(&heat->planet->grid); i < cells; i++) {
        air_c[i] = lerp_f(air_c[i], heat->surface_c[i], heat->pull[i]);
    }
}

void planet_heat(Job *job, Planet *planet) {
    ScratchMark mark = scratch_mark(job);
    const Grid *grid = &planet->grid;
    Heat heat = {.planet = planet};
    heat.surface_c = FIELD(job, grid);
    heat.pull = FIELD(job, grid);
    planet->transport.open = planet_passes(job, planet, planet->k.heat_barrier_km);
    planet->transport.step_s = HEAT_STEP_DAYS * SECONDS_A_DAY;
    for (; heat.month < MONTHS && job_ok(job); heat.month++) {
        float *air_c = planet->months[heat.month].air_c;
        EACH_ROW(job, grid, heat_surface_row, &heat);
        transport_plan(job, &planet->transport);
        exchange_heat(&heat, air_c);
        for (int32_t step = 0; step < HEAT_STEPS; step++) {
            transport_step(job, &planet->transport, air_c);
            exchange_heat(&heat, air_c);
        }
    }
    scratch_release(job, mark);
}
