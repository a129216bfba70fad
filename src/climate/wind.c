/* Surface wind from pressure: belts that follow the sun, with lows over warm or high ground (Lindzen and Nigam
 * 1987), in balance with the planet's spin and with friction. */
#include "climate/planet.h"

#define MONSOON_WESTERLY_DEG 17.0f /* air that crosses the equator to a belt beyond this turns westerly */
#define SUBPOLAR_LOW_DEG 63.0f
#define AIR_KG_M3 1.2f
#define SURFACE_WIND_SHARE 0.8f /* of the boundary layer's mean */

typedef struct Wind {
    const Planet *planet;
    int32_t month;
    float *pressure_hpa;
} Wind;

INLINE void thermal_pressure_row(const Wind *wind, int32_t index) {
    const Planet *planet = wind->planet;
    const ClimateConstants k = planet->k;
    const PlanetFields year = planet->year;
    const PlanetMonth month = planet->months[wind->month];
    float highland_hpa_per_km = k.highland_hpa_per_km * planet->rows[index].land_summer[wind->month];
    float land_hpa =
        k.ridge_land_loss * k.ridge_hpa * gaussian(abs_f(planet->rows[index].latitude_deg) - k.ridge_deg, 11);
    float *pressure_hpa = wind->pressure_hpa;
    int32_t start = index * planet->grid.width, end = start + planet->grid.width;
    INDEPENDENT
    for (int32_t i = start; i < end; i++) {
        pressure_hpa[i] =
            -k.thermal_hpa_per_c * month.air_c[i] - highland_hpa_per_km * year.ground_km[i] - land_hpa * year.land[i];
    }
    /* Pressure gradients cannot last where the spin is weak. */
    float mean_hpa = planet_row_mean(planet, pressure_hpa, index);
    float share = 1 - 0.4f * gaussian(planet->rows[index].latitude_deg, 15);
    for (int32_t i = start; i < end; i++) {
        pressure_hpa[i] = share * (pressure_hpa[i] - mean_hpa);
    }
}
VECTORISE(thermal_pressure_row)

INLINE void belt_pressure_row(const Wind *wind, int32_t index) {
    const Planet *planet = wind->planet;
    const ClimateConstants k = planet->k;
    const float *belt_deg = planet->months[wind->month].belt_deg;
    float latitude_deg = planet->rows[index].latitude_deg,
          *pressure_hpa = wind->pressure_hpa + index * planet->grid.width;
    float ridge_hpa =
        k.ridge_hpa * gaussian(abs_f(latitude_deg - planet->months[wind->month].outer_belts_deg) - k.ridge_deg, 11);
    float subpolar_hpa = k.subpolar_low_hpa * exp_f(-k.subpolar_land_damping * planet->rows[index].land_share) *
                         gaussian(abs_f(latitude_deg) - SUBPOLAR_LOW_DEG, 10);
    INDEPENDENT
    for (int32_t col = 0; col < planet->grid.width; col++) {
        pressure_hpa[col] += ridge_hpa - subpolar_hpa - k.trough_hpa * gaussian(latitude_deg - belt_deg[col], 11);
    }
}
VECTORISE(belt_pressure_row)

typedef struct WindRow {
    Rows pressure_hpa;
    const float *land, *belt_deg;
    const Monsoons *monsoons;
    float *east_m_s, *north_m_s;
    float per_east, per_north, coriolis_per_s, friction_per_s, easterly_m_s, monsoon_m_s;
} WindRow;

INLINE void wind_cell(const WindRow *row, int32_t col, int32_t west, int32_t east) {
    float push_east = (row->pressure_hpa.here[west] - row->pressure_hpa.here[east]) * row->per_east;
    float push_north = (row->pressure_hpa.south[col] - row->pressure_hpa.north[col]) * row->per_north;
    float friction = row->friction_per_s * (1 + row->land[col]), spin = row->coriolis_per_s;
    float response = SURFACE_WIND_SHARE * (1 - 0.3f * row->land[col]) / (friction * friction + spin * spin);
    float easterly_m_s =
        row->easterly_m_s * (1 - 0.5f * row->land[col]) * (1 - square_f(row->belt_deg[col] / MONSOON_WESTERLY_DEG));
    float monsoon_m_s = row->monsoon_m_s * (row->monsoons->rain[col] + row->monsoons->feed[col]);
    row->east_m_s[col] = (friction * push_east + spin * push_north) * response - easterly_m_s + monsoon_m_s;
    row->north_m_s[col] = (friction * push_north - spin * push_east) * response;
}

INLINE void wind_row(const Wind *wind, int32_t index) {
    const Planet *planet = wind->planet;
    const PlanetRow *row = &planet->rows[index];
    const PlanetMonth *month = &planet->months[wind->month];
    int32_t start = index * planet->grid.width;
    float per_hpa = 100 / AIR_KG_M3 / 2; /* differences span two cells */
    WindRow cells = {grid_rows(&planet->grid, wind->pressure_hpa, index),
                     planet->year.land + start,
                     month->belt_deg,
                     row_monsoons(planet, index),
                     month->east_m_s + start,
                     month->north_m_s + start,
                     per_hpa / row->east_m,
                     per_hpa / (float)PLANET_CELL_M,
                     row->coriolis_per_s,
                     planet->k.friction_per_day / SECONDS_A_DAY,
                     planet->k.equator_easterly_m_s * gaussian(row->latitude_deg, 10),
                     planet->k.monsoon_jet_m_s * monsoon_jet(planet, row, wind->month)};
    ALONG_ROW(&planet->grid, wind_cell, &cells);
}
VECTORISE(wind_row)

void planet_wind(Job *job, Planet *planet) {
    ScratchMark mark = scratch_mark(job);
    const Grid *grid = &planet->grid;
    for (Wind wind = {planet, 0, FIELD(job, grid)}; wind.month < MONTHS && job_ok(job); wind.month++) {
        EACH_ROW(job, grid, thermal_pressure_row, &wind);
        field_blur(job, grid, wind.pressure_hpa, planet->k.pressure_spread_km * 1000);
        EACH_ROW(job, grid, belt_pressure_row, &wind);
        EACH_ROW(job, grid, wind_row, &wind);
    }
    scratch_release(job, mark);
}
