/* The kernels of cuesta/habitat.h. */
#include "cuesta/habitat.h"

#include "base/caller.h"
#include "climate/sunlight.h"
#include "geology/rock.h"
#include "life/ground.h"
#include "life/survey.h"
#include "water/water.h"

#define HIGHEST_GROUND_M 1e6
#define LARGEST_AREA_M2 1e24

static bool check_amounts(Job *job, const Grid *grid, const char *name, const float *values, double low, double high) {
    bool sound = check_given(job, name, values);
    for (int32_t i = 0, cells = grid_cells(grid); sound && i < cells; i++) {
        sound = (values[i] >= low && values[i] <= high) ||
                job_fail(job, CUESTA_BAD_ARGUMENT, "%s[%d] cannot be %g: give %g to %g", name, i, values[i], low, high);
    }
    return sound;
}

static bool check_codes(Job *job, const Grid *grid, const char *name, const uint8_t *codes, int32_t kinds) {
    for (int32_t i = 0, cells = codes ? grid_cells(grid) : 0; i < cells; i++) {
        if (codes[i] >= kinds) {
            return job_fail(job, CUESTA_BAD_ARGUMENT, "%s[%d] cannot be %d: give 0 to %d", name, i, codes[i],
                            kinds - 1);
        }
    }
    return true;
}

static bool begin_on_ground(Job *job, const cuesta_host *host, const cuesta_raster *raster, const float *elevation_m,
                            Grid *grid) {
    return kernel_begin(job, host, raster, grid) &&
           check_amounts(job, grid, "elevation_m", elevation_m, -HIGHEST_GROUND_M, HIGHEST_GROUND_M);
}

static bool check_sky(Job *job, double latitude_deg, double axial_tilt_deg) {
    return check_range(job, "latitude_deg", latitude_deg, -90, 90) &&
           check_range(job, "axial_tilt_deg", axial_tilt_deg, 0, 90);
}

cuesta_status cuesta_slope(const cuesta_raster *raster, const float *elevation_m, float *slope_deg, float *aspect_deg,
                           const cuesta_host *host, cuesta_error *error) {
    Job job;
    Grid grid;
    if (begin_on_ground(&job, host, raster, elevation_m, &grid)) {
        ground_slope(&job, whole_ground(&grid, elevation_m), slope_deg, aspect_deg);
    }
    return job_end(&job, error);
}

cuesta_status cuesta_sunlight(const cuesta_raster *raster, const float *elevation_m, double latitude_deg,
                              double axial_tilt_deg, float *sun, const cuesta_host *host, cuesta_error *error) {
    Job job;
    Grid grid;
    if (begin_on_ground(&job, host, raster, elevation_m, &grid) && check_sky(&job, latitude_deg, axial_tilt_deg) &&
        check_given(&job, "sun", sun)) {
        ground_sun(&job, whole_ground(&grid, elevation_m), (Sky){(float)latitude_deg, (float)axial_tilt_deg}, sun);
    }
    return job_end(&job, error);
}

cuesta_status cuesta_wetness(const cuesta_raster *raster, const float *elevation_m, const float *drainage_area_m2,
                             float *wetness, const cuesta_host *host, cuesta_error *error) {
    Job job;
    Grid grid;
    if (begin_on_ground(&job, host, raster, elevation_m, &grid) &&
        check_amounts(&job, &grid, "drainage_area_m2", drainage_area_m2, 0, LARGEST_AREA_M2) &&
        check_given(&job, "wetness", wetness)) {
        ground_wetness(&job, whole_ground(&grid, elevation_m), drainage_area_m2, wetness);
    }
    return job_end(&job, error);
}

cuesta_status cuesta_distance(const cuesta_raster *raster, const uint8_t *source, float *distance_m,
                              const cuesta_host *host, cuesta_error *error) {
    Job job;
    Grid grid;
    if (kernel_begin(&job, host, raster, &grid) && check_given(&job, "source", source) &&
        check_given(&job, "distance_m", distance_m)) {
        distance_or(&job, &grid, source, -1, distance_m);
    }
    return job_end(&job, error);
}

static bool check_habitat(Job *job, const Grid *grid, const cuesta_habitat *habitat) {
    return check_sky(job, habitat->latitude_deg, habitat->axial_tilt_deg) &&
           check_range(job, "temperature_c", habitat->temperature_c, -200, 200) &&
           check_range(job, "seasonal_range_c", habitat->seasonal_range_c, 0, 200) &&
           check_range(job, "precipitation_mm", habitat->precipitation_mm, 0, 1e6) &&
           check_range(job, "wind_m_s", habitat->wind_m_s, 0, 100) &&
           (!habitat->cell_temperature_c ||
            check_amounts(job, grid, "cell_temperature_c", habitat->cell_temperature_c, -200, 200)) &&
           (!habitat->cell_precipitation_mm ||
            check_amounts(job, grid, "cell_precipitation_mm", habitat->cell_precipitation_mm, 0, 1e6)) &&
           check_codes(job, grid, "water", habitat->water, WATER_KINDS) &&
           check_codes(job, grid, "rock", habitat->rock, ROCK_KINDS);
}

/* The caller's seasons everywhere, with even rain, under each latitude's sun. In scratch memory. */
static Climate even_climate(Job *job, const Grid *grid, const cuesta_habitat *habitat) {
    ClimateSettings settings = climate_default_settings();
    settings.latitude_deg = (float)habitat->latitude_deg;
    settings.tilt_deg = (float)habitat->axial_tilt_deg;
    Climate climate = climate_view(grid, &settings, NULL);
    ClimateCell *cells = SCRATCH_ZEROED(job, ClimateCell, grid_cells(&climate.coarse));
    float amplitude_c = (float)habitat->seasonal_range_c / 2, months[MONTHS];
    for (int32_t row = 0; cells && row < climate.coarse.height; row++) {
        float sun = monthly_sun(climate_latitude_rad(&climate.coarse, settings.latitude_deg, (float)row),
                                settings.tilt_deg, 0, months);
        for (int32_t col = 0; col < climate.coarse.width; col++) {
            cells[row * climate.coarse.width + col].seasons =
                (Seasons){amplitude_c, -amplitude_c, 0.25f * amplitude_c, sun, 0.5f, 0.1f, (float)habitat->wind_m_s};
        }
    }
    climate.cells = cells;
    return climate;
}

/* Makes up whichever fields the caller left out. */
static Country given_country(Job *job, const Grid *grid, const cuesta_habitat *habitat, const float *elevation_m) {
    Country country = {.climate = even_climate(job, grid, habitat),
                       .biomes = biomes_of(BIOME_ROWS.built_in),
                       .seed = habitat->seed,
                       .elevation_m = elevation_m,
                       .rock = habitat->rock};
    float *temperature_c = FIELD(job, grid), *rain_mm = FIELD(job, grid);
    for (int32_t i = 0, cells = job_ok(job) ? grid_cells(grid) : 0; i < cells; i++) {
        temperature_c[i] = habitat->cell_temperature_c
                               ? habitat->cell_temperature_c[i]
                               : (float)habitat->temperature_c - AIR_LAPSE_C_PER_M * max_f(elevation_m[i], 0);
        rain_mm[i] =
            habitat->cell_precipitation_mm ? habitat->cell_precipitation_mm[i] : (float)habitat->precipitation_mm;
    }
    country.temperature_c = temperature_c;
    country.precipitation_mm = rain_mm;
    country.water = habitat->water ? habitat->water : SCRATCH_ZEROED(job, uint8_t, grid_cells(grid));
    return country;
}

cuesta_status cuesta_classify_habitat(const cuesta_raster *raster, const cuesta_habitat *habitat,
                                      const float *elevation_m, const float *drainage_area_m2, uint8_t *biome,
                                      uint8_t *soil, float *soil_depth_m, float *fertility, const cuesta_host *host,
                                      cuesta_error *error) {
    Job job;
    Grid grid;
    cuesta_habitat own = cuesta_default_habitat();
    if (begin_on_ground(&job, host, raster, elevation_m, &grid) &&
        job_read_struct(&job, "cuesta_habitat", &own, sizeof own, habitat) && check_habitat(&job, &grid, &own) &&
        check_amounts(&job, &grid, "drainage_area_m2", drainage_area_m2, 0, LARGEST_AREA_M2)) {
        Country country = given_country(&job, &grid, &own, elevation_m);
        country.catchment_m2 = drainage_area_m2;
        SiteSurvey survey = survey_country(&job, &country);
        survey_classify(&job, &survey, (Habitats){biome, soil, soil_depth_m, fertility});
    }
    return job_end(&job, error);
}
