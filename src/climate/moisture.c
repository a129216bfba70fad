/* Vapour evaporates from the sea and from wet land, rides the wind, spreads sideways, and falls at a rate that climbs
 * steeply with humidity (Bretherton, Peters and Back 2004) and with whatever lifts the air. */
#include "climate/planet.h"

enum { MOISTURE_STEPS = 5 };
#define MOISTURE_STEP_DAYS 2.0f
#define TELLING_LIFT 2.5f

typedef struct Moisture {
    const Planet *planet;
    int32_t month;
    float *lift;
    float *fallout, *kept, *gained_mm, *thirst_mm; /* what one step does to each cell */
    float *inflow, *inflow_mm; /* the share of its vapour that a cell gains in a step by rising, and how much that is */
    float outflow;             /* the share that all of the tropics lose to supply it */
} Moisture;

INLINE float inflow_zone(const Planet *planet, int32_t row) {
    return gaussian(planet->rows[row].latitude_deg, planet->k.inflow_deg);
}

/* Where the spin is weak, rising air draws in moist air below, and sinking air drives it out. */
INLINE void inflow_row(const Moisture *shared, int32_t index) {
    const Moisture moisture = *shared;
    const Planet *planet = moisture.planet;
    const float *vapour_mm = planet->months[moisture.month].vapour_mm,
                *gathering = planet->months[moisture.month].gathering;
    float share = planet->k.inflow_share * inflow_zone(planet, index), even_lift = planet->k.inflow_even_lift;
    INDEPENDENT
    for (int32_t i = index * planet->grid.width, end = i + planet->grid.width; i < end; i++) {
        moisture.inflow[i] = gathering[i] + share * level_off((moisture.lift[i] - even_lift) / TELLING_LIFT);
        moisture.inflow_mm[i] = moisture.inflow[i] * vapour_mm[i];
    }
}
VECTORISE(inflow_row)

static float balancing_outflow(const Moisture *moisture) {
    const Planet *planet = moisture->planet;
    const float *vapour_mm = planet->months[moisture->month].vapour_mm;
    float gained = 0, held = 1;
    for (int32_t row = 0; row < PLANET_ROWS; row++) {
        gained += planet->rows[row].east_m * planet_row_mean(planet, moisture->inflow_mm, row);
        held += planet->rows[row].east_m * inflow_zone(planet, row) * planet_row_mean(planet, vapour_mm, row);
    }
    return gained / held;
}

INLINE void converge_cell(const float *east_m_s, Rows north_m_s, float per_east, float per_north, float *gathered,
                          int32_t col, int32_t west, int32_t east) {
    gathered[col] =
        (east_m_s[west] - east_m_s[east]) * per_east + (north_m_s.south[col] - north_m_s.north[col]) * per_north;
}

INLINE void sources_row(const Moisture *shared, int32_t index) {
    const Moisture moisture = *shared;
    const Planet *planet = moisture.planet;
    const ClimateConstants k = planet->k;
    const PlanetRow *row = &planet->rows[index];
    const PlanetFields year = planet->year;
    const PlanetMonth month = planet->months[moisture.month];
    int32_t start = index * planet->grid.width, end = start + planet->grid.width;
    float span_s = 0.5f * k.convergence_share * MOISTURE_STEP_DAYS * SECONDS_A_DAY;
    ALONG_ROW(&planet->grid, converge_cell, month.east_m_s + start, grid_rows(&planet->grid, month.north_m_s, index),
              span_s / row->east_m, span_s / (float)PLANET_CELL_M, moisture.kept + start);

    float zonal_c = planet_row_mean(planet, month.air_c, index), lapse = plateau_lapse_c_per_km(planet);
    float sea_swing_c = k.sea_c_per_summer * row->sea_summer[moisture.month];
    float sun = row->sun + row->land_summer[moisture.month], per_rain = 1 / max_f(planet->settings.rain_factor, 0.01f);
    float coupling =
        k.column_coupling * (1 - 0.8f * gaussian(row->latitude_deg, 8)); /* weak spin evens the air aloft out */
    float outflow = moisture.outflow * inflow_zone(planet, index);
    INDEPENDENT
    for (int32_t i = start; i < end; i++) {
        float column_c = lerp_f(zonal_c, month.air_c[i], coupling);
        float full_mm = saturated_mm(&k, column_c), land = year.land[i];
        float sea_c = monthly_sea_c(&k, year.sea_c[i] + sea_swing_c, month.air_c[i], year.inland[i]);
        float from_sea = (1 - land) * (1 - 0.9f * frozen_share(sea_c)) * MOISTURE_STEP_DAYS / k.sea_evaporation_days;
        float demand_mm_day =
            k.demand_mm_day_per_c * sun * max_f(month.air_c[i] - lapse * year.ground_km[i] + 5, 0) + 1e-3f;
        float stored_mm_day = k.stored_share * year.rain_mm_day[i] * per_rain;
        float gathered = moisture.kept[i] + moisture.inflow[i] - outflow;
        float from_soil_mm_day = stored_mm_day * demand_mm_day / hypot_f(stored_mm_day, demand_mm_day);
        float rate = exp_f(clamp_f(moisture.lift[i], -12, 8)) * MOISTURE_STEP_DAYS / k.rain_days;
        moisture.fallout[i] = sqrtf(sqrtf(4 * rate)) / full_mm;
        moisture.kept[i] = (1 + 0.7f * level_off(gathered / 0.7f)) / (1 + from_sea);
        moisture.gained_mm[i] =
            (from_sea * saturated_mm(&k, sea_c) + land * from_soil_mm_day * MOISTURE_STEP_DAYS) / (1 + from_sea);
        moisture.thirst_mm[i] = land * (demand_mm_day - from_soil_mm_day) * MOISTURE_STEP_DAYS + 1e-6f;
    }
}
VECTORISE(sources_row)

/* Vapour falls as the fifth power of itself, which integrates exactly over a step. Land returns some at once. */
INLINE void rain_out(const Moisture *shared, int32_t item) {
    (void)item;
    const Moisture moisture = *shared;
    const Planet *planet = moisture.planet;
    const PlanetMonth month = planet->months[moisture.month];
    float per_day = planet->settings.rain_factor / MOISTURE_STEP_DAYS;
    int32_t cells = grid_cells(&planet->grid);
    INDEPENDENT
    for (int32_t i = 0; i < cells; i++) {
        float vapour_mm = month.vapour_mm[i] * moisture.kept[i] + moisture.gained_mm[i];
        float excess = square_f(square_f(max_f(vapour_mm * moisture.fallout[i], 0.03f)));
        float rain_mm = vapour_mm - vapour_mm / sqrtf(sqrtf(1 + excess));
        month.vapour_mm[i] = vapour_mm - rain_mm + rain_mm * moisture.thirst_mm[i] / (rain_mm + moisture.thirst_mm[i]);
        month.rain_mm_day[i] = rain_mm * per_day;
    }
}
VECTORISE(rain_out)

void planet_moisture(Job *job, Planet *planet) {
    ScratchMark mark = scratch_mark(job);
    const Grid *grid = &planet->grid;
    Moisture moisture = {.planet = planet};
    float **fields[] = {&moisture.lift, &moisture.inflow,    &moisture.inflow_mm, &moisture.fallout,
                        &moisture.kept, &moisture.gained_mm, &moisture.thirst_mm};
    for (int32_t i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = FIELD(job, grid);
    }
    planet->transport.open = planet_passes(job, planet, planet->k.vapour_barrier_km);
    planet->transport.step_s = MOISTURE_STEP_DAYS * SECONDS_A_DAY;
    for (; moisture.month < MONTHS && job_ok(job); moisture.month++) {
        planet_lift(job, planet, moisture.month, moisture.lift);
        EACH_ROW(job, grid, inflow_row, &moisture);
        moisture.outflow = balancing_outflow(&moisture);
        EACH_ROW(job, grid, sources_row, &moisture);
        transport_plan(job, &planet->transport);
        for (int32_t step = 0; step < MOISTURE_STEPS; step++) {
            transport_step(job, &planet->transport, planet->months[moisture.month].vapour_mm);
            parallel_each(job, 1, 1, VECTORISED(job, rain_out), &moisture);
        }
    }
    scratch_release(job, mark);
}
