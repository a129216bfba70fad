/* Currents and the sea's annual temperature. The wind's curl drives gyres (Sverdrup 1947) that close along western
 * shores (Stommel 1948), and cold water wells up where the drift (Ekman 1905) leaves a coast or the equator. */
#include "climate/planet.h"

enum { OCEAN_STEPS = 6, TEMPERATE_ROW = PLANET_ROWS / 4 + 1 };
#define STRESS_M_S 1.6e-5f /* stress over water's density, for each m/s of the mean wind */
#define DRIFT_DEPTH_M 50.0f
#define DRIFT_WIND_SHARE 0.015f
#define DRIFT_FRICTION_PER_S 1e-5f
#define GYRE_REACH_M 8e6f
#define FASTEST_GYRE_M_S 0.35f /* averaged over a cell */
#define SHORE_REACH_M 3e6f
#define SEA_MIXING_M2_S 8000.0f
#define UNSEEN_SHORES 0.2f /* a slice stands for a planet with coasts elsewhere, which steer warm water poleward */
#define DEEP_WATER_C 6.0f

typedef struct Ocean {
    Planet *planet;
    float *sea;                      /* 1 in open water, 0 where land bars the way */
    float *stream_m3_s;              /* the gyres' stream function */
    float *eastern;                  /* 1 at a basin's eastern shore, fading westward */
    float *western;                  /* the same from its western shore */
    float *drift_east, *drift_north; /* m2/s */
    float *balance_c, *pull;
} Ocean;

/* Adds up `source` across each basin, in `direction` along the row, forgetting over `reach_m`. On land it is `ashore`.
 */
static void sweep_basins(const Ocean *ocean, int32_t row, int32_t direction, const float *source, float ashore,
                         float reach_m, float *sum) {
    int32_t width = ocean->planet->grid.width;
    const float *sea = ocean->sea + row * width;
    float kept = exp_f(-ocean->planet->rows[row].east_m / reach_m), gain[PLANET_COLS], keep[PLANET_COLS];
    for (int32_t col = 0; col < width; col++) {
        keep[col] = kept * sea[col];
        gain[col] = lerp_f(ashore, source ? source[col] : 0, sea[col]);
    }
    planet_sweep(width, direction, gain, keep, sum);
}

static void drive_row(const Ocean *ocean, int32_t index) {
    const Planet *planet = ocean->planet;
    const Grid *grid = &planet->grid;
    const PlanetRow *row = &planet->rows[index];
    int32_t start = index * grid->width;
    Rows east_m_s = grid_rows(grid, planet->year.east_m_s, index);
    const float *north_m_s = planet->year.north_m_s + start;
    float source[PLANET_COLS], spin = row->coriolis_per_s;
    float beta = 2 * PLANET_SPIN_PER_S / 6.371e6f * max_f(row->east_m / (float)PLANET_CELL_M, 0.7f);
    float drift = STRESS_M_S / (square_f(DRIFT_FRICTION_PER_S) + spin * spin);
    for (int32_t col = 0; col < grid->width; col++) {
        float curl = (north_m_s[grid_col(grid, col + 1)] - north_m_s[grid_col(grid, col - 1)]) / (2 * row->east_m) -
                     (east_m_s.north[col] - east_m_s.south[col]) / (2 * (float)PLANET_CELL_M);
        source[col] = -STRESS_M_S * curl / beta * row->east_m;
        float wet = drift * ocean->sea[start + col];
        ocean->drift_east[start + col] = wet * (DRIFT_FRICTION_PER_S * east_m_s.here[col] + spin * north_m_s[col]);
        ocean->drift_north[start + col] = wet * (DRIFT_FRICTION_PER_S * north_m_s[col] - spin * east_m_s.here[col]);
    }
    sweep_basins(ocean, index, WESTWARD, source, 0, GYRE_REACH_M, ocean->stream_m3_s + start);
    sweep_basins(ocean, index, WESTWARD, NULL, 1, SHORE_REACH_M, ocean->eastern + start);
    sweep_basins(ocean, index, EASTWARD, NULL, 1, SHORE_REACH_M / 2, ocean->western + start);
}

static void flow_row(const Ocean *ocean, int32_t index) {
    Planet *planet = ocean->planet;
    const ClimateConstants *k = &planet->k;
    const Grid *grid = &planet->grid;
    const PlanetRow *row = &planet->rows[index];
    Rows stream = grid_rows(grid, ocean->stream_m3_s, index), drift_north = grid_rows(grid, ocean->drift_north, index);
    float still_c = still_sea_c(planet, row), per_east = 0.5f / row->east_m, per_north = 0.5f / (float)PLANET_CELL_M;
    float temperate_c = still_sea_c(planet, &planet->rows[TEMPERATE_ROW]);
    float poleward_c = smoothstep(45, 52, abs_f(row->latitude_deg)) * smoothstep(82, 68, abs_f(row->latitude_deg)) *
                       (temperate_c - still_c);
    float outbreak_c = k->outbreak_c * wave_strength(row);
    float walled = 0.3f + 0.7f * smoothstep(0, 0.3f, row->land_share); /* a current round the pole bars the way */
    float memory_s = k->sea_memory_days * SECONDS_A_DAY;
    for (int32_t col = 0, start = index * grid->width; col < grid->width; col++) {
        int32_t cell = start + col, west = grid_col(grid, col - 1), east = grid_col(grid, col + 1);
        float sea = ocean->sea[cell], eastern = ocean->eastern[cell];
        float gyre_east = (stream.south[col] - stream.north[col]) * per_north / k->gyre_depth_m;
        float gyre_north = (stream.here[east] - stream.here[west]) * per_east / k->gyre_depth_m;
        float brake = 1 / hypot_f(1, hypot_f(gyre_east, gyre_north) / FASTEST_GYRE_M_S);
        planet->year.current_east_m_s[cell] =
            sea * (brake * gyre_east + DRIFT_WIND_SHARE * planet->year.east_m_s[cell] +
                   ocean->drift_east[cell] / DRIFT_DEPTH_M);
        planet->year.current_north_m_s[cell] =
            sea * (brake * gyre_north + DRIFT_WIND_SHARE * planet->year.north_m_s[cell] +
                   ocean->drift_north[cell] / DRIFT_DEPTH_M);

        float rising_m_s = (ocean->drift_east[start + east] - ocean->drift_east[start + west]) * per_east +
                           (drift_north.north[col] - drift_north.south[col]) * per_north;
        float upwelling = sea * eastern * max_f(rising_m_s, 0) * memory_s / k->upwelling_depth_m;

        float drawn = planet->is_whole ? walled * eastern * (1 - ocean->western[cell]) : UNSEEN_SHORES;
        float balance_c =
            still_c + poleward_c * level_off(k->overturning_share * drawn) - outbreak_c * planet->year.east_flank[cell];
        float deep_c = min_f(balance_c, lerp_f(DEEP_WATER_C, balance_c, 0.5f));
        ocean->balance_c[cell] = lerp_f(balance_c, deep_c, upwelling / (1 + upwelling));
        ocean->pull[cell] = (1 + upwelling) / (3 + upwelling); /* a step is half the memory */
        planet->transport.mixing_m2_s[cell] = SEA_MIXING_M2_S;
    }
}

/* Gives each cell of land the departure from still water that the nearest sea has, for coasts to read. */
static void extend_ashore(Job *job, const Ocean *ocean) {
    Planet *planet = ocean->planet;
    const Grid *grid = &planet->grid;
    float *excess_c = ocean->balance_c, *weight = ocean->pull;
    for (int32_t row = 0, cell = 0; row < PLANET_ROWS; row++) {
        for (int32_t col = 0; col < grid->width; col++, cell++) {
            weight[cell] = ocean->sea[cell];
            excess_c[cell] = weight[cell] * (planet->year.sea_c[cell] - still_sea_c(planet, &planet->rows[row]));
        }
    }
    field_blur(job, grid, excess_c, 1.2f * (float)PLANET_CELL_M);
    field_blur(job, grid, weight, 1.2f * (float)PLANET_CELL_M);
    for (int32_t row = 0, cell = 0; row < PLANET_ROWS; row++) {
        for (int32_t col = 0; col < grid->width; col++, cell++) {
            float nearby_c = still_sea_c(planet, &planet->rows[row]) + excess_c[cell] / (weight[cell] + 0.03f);
            planet->year.sea_c[cell] = lerp_f(nearby_c, planet->year.sea_c[cell], 0.7f * ocean->sea[cell]);
        }
    }
}

void planet_ocean(Job *job, Planet *planet) {
    ScratchMark mark = scratch_mark(job);
    const Grid *grid = &planet->grid;
    int32_t cells = grid_cells(grid);
    float *all = SCRATCH(job, float, 8 * cells);
    if (!all) {
        return;
    }
    Ocean ocean = {planet,          all,
                   all + cells,     all + 2 * cells,
                   all + 3 * cells, all + 4 * cells,
                   all + 5 * cells, all + 6 * cells,
                   all + 7 * cells};
    for (int32_t i = 0; i < cells; i++) {
        ocean.sea[i] = smoothstep(0.7f, 0.2f, planet->year.land[i]);
    }
    for (int32_t row = 0; row < PLANET_ROWS; row++) {
        drive_row(&ocean, row);
    }
    field_blur(job, grid, ocean.stream_m3_s, (float)PLANET_CELL_M);
    field_blur(job, grid, ocean.eastern, (float)PLANET_CELL_M);
    field_blur(job, grid, ocean.western, (float)PLANET_CELL_M);
    for (int32_t i = 0; i < cells; i++) {
        ocean.stream_m3_s[i] *= ocean.sea[i];
    }
    for (int32_t row = 0; row < PLANET_ROWS; row++) {
        flow_row(&ocean, row);
    }
    Transport *transport = &planet->transport;
    field_copy(job, grid, planet->year.current_east_m_s, transport->east_m_s);
    field_copy(job, grid, planet->year.current_north_m_s, transport->north_m_s);
    transport->open = ocean.sea;
    transport->step_s = 0.5f * planet->k.sea_memory_days * SECONDS_A_DAY;
    transport_plan(job, transport);
    for (int32_t step = 0; step < OCEAN_STEPS; step++) {
        transport_step(job, transport, planet->year.sea_c);
        for (int32_t i = 0; i < cells; i++) {
            planet->year.sea_c[i] = lerp_f(planet->year.sea_c[i], ocean.balance_c[i], ocean.pull[i]);
        }
    }
    extend_ashore(job, &ocean);
    scratch_release(job, mark);
}
