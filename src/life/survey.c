#include "life/survey.h"

#include "base/parallel.h"
#include "erosion/surface.h"
#include "geology/rock.h"
#include "life/ground.h"
#include "water/water.h"

#define LAID_DOWN_M 2.0f             /* on valley floors and beaches */
#define DELTA_M_PER_ROOT_M3_S 700.0f /* a delta's reach grows as the root of its river's discharge */

Noise variation_noise(const Grid *map, uint64_t seed) { return (Noise){seed, usual_patch_m(map), 5, 0.75f}; }

Parent parent_of_rock(uint8_t rock) {
    switch (rock) {
    case SANDSTONE:
    case GRANITE:
        return PARENT_SANDY;
    case LIMESTONE:
        return PARENT_LIMY;
    case BASALT:
        return PARENT_VOLCANIC;
    default:
        return PARENT_LOAMY;
    }
}

void distance_or(Job *job, const Grid *grid, const uint8_t *source, float none_m, float *distance_m) {
    field_distance(job, grid, source, distance_m);
    if (job_ok(job) && distance_m[0] >= FAR_M) { /* one source would reach every cell */
        field_fill(job, grid, distance_m, none_m);
    }
}

static void distance_to_sea(Job *job, const Grid *grid, const uint8_t *water, float *distance_m) {
    ScratchMark mark = scratch_mark(job);
    uint8_t *is_sea = SCRATCH(job, uint8_t, grid_cells(grid));
    for (int32_t i = 0, cells = is_sea ? grid_cells(grid) : 0; i < cells; i++) {
        is_sea[i] = water[i] == WATER_SEA;
    }
    distance_or(job, grid, is_sea, FAR_M, distance_m);
    scratch_release(job, mark);
}

/* Takes the gradient from `slope` and `wetness`, and leaves those in its place. */
INLINE void survey_ground_row(const SiteSurvey *shared, int32_t row) {
    const SiteSurvey survey = *shared;
    const Climate *climate = &shared->country.climate;
    int32_t width = climate->map.width, start = row * width;
    SunPath path = sun_path(climate_latitude_rad(&climate->map, climate->settings.latitude_deg, (float)row),
                            climate->settings.tilt_deg);
    slope_sun(&path, width, survey.slope + start, survey.wetness + start, survey.sun + start);
    float cell_m = sqrtf(grid_cell_area_m2(&climate->map, row));
    INDEPENDENT
    for (int32_t i = start; i < start + width; i++) {
        survey.slope[i] = hillside_slope(hypot_f(survey.slope[i], survey.wetness[i]), cell_m);
        survey.wetness[i] = hillside_wetness(survey.country.catchment_m2[i], cell_m, survey.slope[i]);
    }
    for (int32_t i = start; i < start + width; i++) {
        uint8_t water = survey.country.water[i];
        survey.cover[i] = water == WATER_SEA     ? COVER_SEA
                          : water == WATER_LAKE  ? COVER_LAKE
                          : water == WATER_PLAYA ? COVER_PLAYA
                                                 : COVER_LAND;
    }
}
VECTORISE(survey_ground_row)

/* The low, level ground round a river's mouth. */
static void mark_delta(const SiteSurvey *survey, int32_t mouth_col, int32_t mouth_row, float reach_m) {
    const Grid *grid = &survey->country.climate.map;
    float east_m = grid_east_m(grid, mouth_row), row_m = (float)grid->row_m, highest_m = 2 + 0.05f * sqrtf(reach_m);
    int32_t cols = (int32_t)min_f(reach_m / east_m, (float)grid->width / 2),
            rows = (int32_t)min_f(reach_m / row_m, (float)grid->height);
    for (int32_t row = max_i(mouth_row - rows, 0); row <= min_i(mouth_row + rows, grid->height - 1); row++) {
        for (int32_t col = mouth_col - cols; col <= mouth_col + cols; col++) {
            int32_t i = grid_index(grid, col, row);
            float out = hypot_f((float)(col - mouth_col) * east_m, (float)(row - mouth_row) * row_m) / reach_m;
            if (survey->cover[i] == COVER_LAND && survey->slope[i] < 0.03f && out < 1 &&
                survey->country.elevation_m[i] < 2 * highest_m * (1 - out) * (1 + 0.2f * survey->variation[i])) {
                survey->cover[i] = COVER_DELTA;
            }
        }
    }
}

static void mark_deltas(const SiteSurvey *survey) {
    const Country *country = &survey->country;
    const Grid *grid = &country->climate.map;
    for (int32_t i = 0, cells = grid_cells(grid); i < cells; i++) {
        if (country->water[i] == WATER_SEA && country->discharge_m3_s[i] > 0) { /* a sea cell holds what reaches it */
            float reach_m = DELTA_M_PER_ROOT_M3_S * sqrtf(min_f(country->discharge_m3_s[i], 1e6f));
            if (reach_m > (float)grid->row_m && country->discharge_m3_s[i] > 0.05f) {
                mark_delta(survey, i % grid->width, i / grid->width, reach_m);
            }
        }
    }
}

SiteSurvey survey_country(Job *job, const Country *country) {
    const Grid *grid = &country->climate.map;
    SiteSurvey survey = {.country = *country};
    survey.variation = noise_field(job, grid, variation_noise(grid, country->seed));
    survey.slope = FIELD(job, grid);
    survey.sun = FIELD(job, grid);
    survey.wetness = FIELD(job, grid);
    survey.sea_m = FIELD(job, grid);
    survey.cover = SCRATCH(job, uint8_t, grid_cells(grid));
    float *surface_m = survey.sea_m; /* a coast's slope is not that of the sea floor beside it */
    for (int32_t i = 0, cells = job_ok(job) ? grid_cells(grid) : 0; i < cells; i++) {
        surface_m[i] = select_f(country->water[i] == WATER_SEA, 0, country->elevation_m[i]);
    }
    field_gradient(job, grid, surface_m, survey.slope, survey.wetness);
    EACH_ROW(job, grid, survey_ground_row, &survey);
    field_blur(job, grid, survey.wetness, 1.2f * (float)grid->row_m); /* seepage is broader than a line of cells */
    distance_to_sea(job, grid, country->water, survey.sea_m);
    if (job_ok(job) && country->discharge_m3_s) {
        mark_deltas(&survey);
    }
    return survey;
}

typedef struct Classifying {
    const SiteSurvey *survey;
    Habitats out;
} Classifying;

INLINE Site survey_site(const SiteSurvey *survey, int32_t col, int32_t row, int32_t i) {
    const Country *country = &survey->country;
    bool laid_down = country->landform && (country->landform[i] == VALLEY_FLOOR || country->landform[i] == BEACH);
    return (Site){.weather = weather_at(&country->climate, (float)col, (float)row, country->temperature_c[i],
                                        country->precipitation_mm[i]),
                  .cover = (Cover)survey->cover[i],
                  .parent = country->rock ? parent_of_rock(country->rock[i]) : PARENT_LOAMY,
                  .height_m = country->elevation_m[i],
                  .slope = survey->slope[i],
                  .sun = survey->sun[i],
                  .wetness = survey->wetness[i],
                  .sea_m = survey->sea_m[i],
                  .sediment_m = laid_down || survey->cover[i] == COVER_DELTA ? LAID_DOWN_M : 0,
                  .variation = survey->variation[i],
                  .map = &country->climate.map,
                  .col = (float)col,
                  .row = (float)row,
                  .seed = country->seed};
}

INLINE void classify_row(const Classifying *shared, int32_t row) {
    const Habitats out = shared->out;
    const SiteSurvey survey = *shared->survey;
    const Biomes *biomes = &shared->survey->country.biomes;
    uint8_t mild_sea = biome_of_mild_sea(biomes);
    for (int32_t col = 0, i = row * survey.country.climate.map.width; col < survey.country.climate.map.width;
         col++, i++) {
        uint8_t biome = mild_sea;
        Soil soil = SOIL_NONE;
        float depth_m = 0;
        if (survey.cover[i] != COVER_SEA || survey.country.temperature_c[i] < SEA_ICE_AIR_C || biomes->has_sea_rule) {
            Site site = survey_site(&survey, col, row, i);
            biome = biome_of(biomes, &site);
            depth_m = soil_depth_m(&site);
            soil = soil_of(&site, &biomes->rows[biome], depth_m);
            depth_m = select_f(soil == SOIL_NONE, 0, depth_m);
        }
        if (out.biome) {
            out.biome[i] = biome;
        }
        if (out.soil) {
            out.soil[i] = (uint8_t)soil;
        }
        if (out.soil_depth_m) {
            out.soil_depth_m[i] = depth_m;
        }
        if (out.fertility) {
            out.fertility[i] = soil_fertility(soil_rules(), (int32_t)soil, depth_m, survey.country.temperature_c[i],
                                              survey.country.precipitation_mm[i]);
        }
    }
}
VECTORISE(classify_row)

void survey_classify(Job *job, const SiteSurvey *survey, Habitats out) {
    EACH_ROW(job, &survey->country.climate.map, classify_row, (&(Classifying){survey, out}));
}
