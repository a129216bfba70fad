/* Format 1 left some layers to its generator's rules. A world gets those rules' constants, or their results where one
 * place depends on the whole map. Every number here is that generator's, and never changes. */
#include "store/part.h"

#include "base/field.h"
#include "base/noise.h"
#include "climate/months.h"
#include "erosion/surface.h"
#include "life/site.h"
#include "water/water.h"

static const ClimateRules FIRST_CLIMATE_RULES = {.all_snow_c = -2,
                                                 .all_rain_c = 4,
                                                 .melt_mm_per_degree_day = 4,
                                                 .thaw_spread_c = 3,
                                                 .lying_snow_mm = 5,
                                                 .sea_ice_air_c = -4,
                                                 .lake_ice_offset_c = 3,
                                                 .ice_growth_m2_per_c = 0.018f,
                                                 .ice_melt_m_per_c = 0.1f,
                                                 .sea_freezes_c = -1.8f,
                                                 .freezing_spread_c = 5,
                                                 .wet_month_mm_per_c = 2,
                                                 .coolest_month_c = 5,
                                                 .runoff_mm_per_month = 60,
                                                 .months_per_doubling = 1.2f};

static const SoilRules FIRST_SOIL_RULES = {
    .nutrients = {0, 0.3f, 0.1f, 0.45f, 0.05f, 1, 0.8f, 0.35f, 0.45f, 0.7f, 0.95f, 1, 0.35f, 0.15f, 0.1f},
    .flood_mm = {[SOIL_ALLUVIAL] = 500},
    .rooting_depth_m = 0.8f,
    .growth_offset = 1.315f,
    .growth_per_c = 0.119f,
    .growth_per_mm = 0.000664f,
    .farmland_growth = 0.4f,
    .sea_g_l = 35,
    .salt_lake_g_l = 120,
    .saline_soil_g_l = 10};

/* Each cell went to the plate with the largest smoothed share. */
static void store_plates(Job *job, cuesta_world *world, const Grid *grid) {
    enum { PLATES = 40 };
    int32_t cells = grid_cells(&world->grid);
    const uint8_t *coarse = world->kept[KEPT_PLATES].records;
    uint8_t *plate = world_add_layer(job, world, LAYER_PLATE);
    float *share = FIELD(job, grid), *spread = FIELD(job, &world->grid), *best = FIELD_ZEROED(job, &world->grid);
    parallel_zero(job, plate, (size_t)cells);
    for (uint8_t number = 0; job_ok(job) && number < PLATES; number++) {
        if (!memchr(coarse, number, (size_t)grid_cells(grid))) {
            continue;
        }
        for (int32_t i = 0; i < grid_cells(grid); i++) {
            share[i] = (float)(coarse[i] == number);
        }
        field_blur(job, grid, share, (float)grid->row_m);
        field_resample(job, grid, share, &world->grid, spread);
        for (int32_t i = 0, end = job_ok(job) ? cells : 0; i < end; i++) {
            plate[i] = spread[i] > best[i] ? number : plate[i];
            best[i] = max_f(spread[i], best[i]);
        }
    }
}

typedef struct Hillsides {
    const cuesta_world *world;
    float *slope, *wetness, *variation;
    uint8_t *is_delta;
} Hillsides;

static void find_delta(const Hillsides *hills, int32_t mouth, float discharge_m3_s) {
    const Grid *grid = &hills->world->grid;
    const float *height_m = hills->world->layers[LAYER_ELEVATION];
    const uint8_t *water = hills->world->layers[LAYER_WATER];
    int32_t mouth_col = mouth % grid->width, mouth_row = mouth / grid->width;
    float reach_m = 700 * sqrtf(min_f(discharge_m3_s, 1e6f)), top_m = 2 * (2 + 0.05f * sqrtf(reach_m));
    float east_m = grid_east_m(grid, mouth_row), row_m = (float)grid->row_m;
    int32_t cols = (int32_t)min_f(reach_m / east_m, (float)grid->width / 2),
            rows = (int32_t)min_f(reach_m / row_m, (float)grid->height);
    for (int32_t down = max_i(-rows, -mouth_row); reach_m > row_m && down <= min_i(rows, grid->height - 1 - mouth_row);
         down++) {
        for (int32_t across = -cols; across <= cols; across++) {
            int32_t i = grid_index(grid, mouth_col + across, mouth_row + down);
            float out = hypot_f((float)across * east_m, (float)down * row_m) / reach_m;
            hills->is_delta[i] |= (water[i] == WATER_LAND || water[i] == WATER_RIVER) && hills->slope[i] < 0.03f &&
                                  out < 1 && height_m[i] < top_m * (1 - out) * (1 + 0.2f * hills->variation[i]);
        }
    }
}

static Hillsides survey_hillsides(Job *job, const cuesta_world *world) {
    const Grid *grid = &world->grid;
    const float *height_m = world->layers[LAYER_ELEVATION], *catchment_m2 = world->layers[LAYER_DRAINAGE_AREA],
                *discharge_m3_s = world->layers[LAYER_DISCHARGE];
    const uint8_t *water = world->layers[LAYER_WATER];
    Noise variation = {world_stream(world, "life"), min_f(grid_span_m(grid) / 14, 600e3f), 5, 0.75f};
    Hillsides hills = {world, FIELD(job, grid), FIELD(job, grid), noise_field(job, grid, variation),
                       SCRATCH_ZEROED(job, uint8_t, grid_cells(grid))};
    float *surface_m = FIELD(job, grid);
    for (int32_t i = 0, cells = job_ok(job) ? grid_cells(grid) : 0; i < cells; i++) {
        surface_m[i] = select_f(water[i] == WATER_SEA, 0, height_m[i]);
    }
    field_gradient(job, grid, surface_m, hills.slope, hills.wetness);
    for (int32_t row = 0; job_ok(job) && row < grid->height; row++) {
        float cell_m = sqrtf(grid_cell_area_m2(grid, row));
        INDEPENDENT
        for (int32_t i = row * grid->width; i < (row + 1) * grid->width; i++) {
            hills.slope[i] = hypot_f(hills.slope[i], hills.wetness[i]) * sqrtf(max_f(cell_m / 100, 1));
            float upslope_m = clamp_f(catchment_m2[i] / cell_m * min_f(80 / cell_m, 1), 15, 2000);
            hills.wetness[i] = log_f(upslope_m / max_f(hills.slope[i], 0.002f));
        }
    }
    field_blur(job, grid, hills.wetness, 1.2f * (float)grid->row_m);
    for (int32_t i = 0, cells = job_ok(job) ? grid_cells(grid) : 0; i < cells; i++) {
        if (water[i] == WATER_SEA && discharge_m3_s[i] > 0.05f) {
            find_delta(&hills, i, discharge_m3_s[i]);
        }
    }
    return hills;
}

static void store_soil_depth(Job *job, cuesta_world *world) {
    const float *temperature_c = world->layers[LAYER_TEMPERATURE], *rain_mm = world->layers[LAYER_PRECIPITATION];
    float *depth_m = world_add_layer(job, world, LAYER_SOIL_DEPTH);
    Hillsides hills = survey_hillsides(job, world);
    for (int32_t i = 0, cells = job_ok(job) ? grid_cells(&world->grid) : 0; i < cells; i++) {
        uint8_t landform = world_class_or(world, LAYER_LANDFORM, i, HILLSIDE);
        if (world_class_or(world, LAYER_SOIL, i, SOIL_NONE) == SOIL_NONE) {
            depth_m[i] = 0;
            continue;
        }
        float wet = rain_mm[i] / (rain_mm[i] + 600);
        float weathered_m = 0.25f + 1.2f * wet * exp_f(0.05f * (clamp_f(temperature_c[i], -30, 30) - 8));
        float gathered = 1 + 0.15f * clamp_f(hills.wetness[i] - 6, -3, 6) + 0.1f * clamp_f(hills.variation[i], -3, 3);
        float residue = world_class_or(world, LAYER_ROCK, i, SHALE) == LIMESTONE ? 0.6f : 1;
        float sediment_m = landform == VALLEY_FLOOR || landform == BEACH || hills.is_delta[i] ? 2.0f : 0;
        depth_m[i] = square_f(max_f(1 - hills.slope[i] / 1.2f, 0)) * (weathered_m * gathered * residue + sediment_m);
    }
}

void complete_format_1(Job *job, cuesta_world *world) {
    void *const *layers = world->layers;
    Grid coarse;
    ScratchMark mark = scratch_mark(job);
    if (kept_grid(world, KEPT_PLATES, &coarse)) {
        store_plates(job, world, &coarse);
    }
    scratch_release(job, mark);
    if (kept_grid(world, KEPT_CLIMATE, &coarse) && layers[LAYER_TEMPERATURE] && layers[LAYER_PRECIPITATION] &&
        layers[LAYER_DRAINAGE_AREA] && layers[LAYER_DISCHARGE]) {
        world_keep(job, world, KEPT_CLIMATE_RULES, 1, 1, &FIRST_CLIMATE_RULES);
        world_keep(job, world, KEPT_SOIL_RULES, 1, 1, &FIRST_SOIL_RULES);
        store_soil_depth(job, world);
    }
}
