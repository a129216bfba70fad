/* Whole worlds: their water is conserved, and their basins answer to their rain. */
#include "lands.h"

#include "derive/layers.h"
#include "stages/build.h"
#include "world/climate.h"

#include <stdlib.h>

/* Summed from the layers, not read from the world's own figures. */
static void assert_water_is_conserved(const cuesta_world *world) {
    const Grid *grid = &world->grid;
    const uint8_t *water = world->layers[LAYER_WATER];
    const int32_t *receiver = world->layers[LAYER_RECEIVER];
    const float *discharge = world->layers[LAYER_DISCHARGE], *rain_mm = world->layers[LAYER_PRECIPITATION];
    const float *temperature_c = world->layers[LAYER_TEMPERATURE];
    Climate climate;
    assert_true(world_climate(world, &climate));
    double runoff = 0, arrives = 0, evaporates = 0;
    for (int32_t row = 0, i = 0; row < grid->height; row++) {
        double per_mm = grid_cell_area_m2(grid, row) / 1000 / SECONDS_PER_YEAR;
        for (int32_t col = 0; col < grid->width; col++, i++) {
            Weather weather = weather_at(&climate, (float)col, (float)row, temperature_c[i], rain_mm[i]);
            float potential_mm = potential_evaporation_mm(&weather);
            runoff += water[i] == WATER_SEA ? 0 : per_mm * yearly_runoff_mm(rain_mm[i], potential_mm);
            arrives += receiver[i] == i ? discharge[i] : 0;
            bool is_open_lake = water[i] == WATER_LAKE && receiver[i] != i;
            evaporates +=
                is_open_lake ? per_mm * max_f(lake_evaporation_mm(rain_mm[i], potential_mm) - rain_mm[i], 0) : 0;
        }
    }
    assert_between((arrives + evaporates) / runoff, 0.99, 1.01);
}

static void runoff_reaches_the_sea_or_evaporates(void **state) {
    (void)state;
    for (int32_t i = 0; cuesta_preset_at(i); i++) {
        const char *settings = i % 2 ? "inflow_km2=0 rain=1" : "inflow_km2=0 rain=0.4"; /* only its own rain */
        cuesta_world *world = make_world(cuesta_preset_at(i)->name, 1, 96, 0, settings);
        assert_water_is_conserved(world);
        cuesta_world_free(world);
    }
}

static void no_river_or_lake_lies_on_an_ice_sheet(void **state) {
    (void)state;
    const char *settings[] = {"warming_c=0", "warming_c=-10", "warming_c=-22"};
    for (int32_t trial = 0; trial < COUNT_OF(settings); trial++) {
        cuesta_world *world = make_world("planet", (uint64_t)trial + 1, 192, 0, settings[trial]);
        const uint8_t *water = world->layers[LAYER_WATER], *biome = world->layers[LAYER_BIOME];
        const int32_t *receiver = world->layers[LAYER_RECEIVER];
        const float *temperature_c = world->layers[LAYER_TEMPERATURE], *rain_mm = world->layers[LAYER_PRECIPITATION];
        Climate climate;
        assert_true(world_climate(world, &climate));
        int32_t outflows = 0;
        for (int32_t row = 0, i = 0; row < world->grid.height; row++) {
            for (int32_t col = 0; col < world->grid.width; col++, i++) {
                Weather weather = weather_at(&climate, (float)col, (float)row, temperature_c[i], rain_mm[i]);
                if (!strcmp(world->biomes.rows[biome[i]].name, "glacier") || snow_surplus_mm(&weather) > 0) {
                    assert_true(water[i] == WATER_LAND || water[i] == WATER_SEA);
                }
                outflows += is_under_ice(weather) && water[receiver[i]] == WATER_RIVER;
            }
        }
        assert_true(outflows > 0 || trial == 0);
        assert_water_is_conserved(world);
        assert_lawful(world);
        cuesta_world_free(world);
    }
}

enum { SIDE = 65, CENTRE = SIDE * SIDE / 2 };

/* A crater 8 km across on an island, with its floor 100 m above the sea. */
static cuesta_world *crater_under(double rain) {
    cuesta_recipe *recipe = make_recipe("island", 1, SIDE, 0, "");
    assert_int_equal(cuesta_recipe_set(recipe, "rain", rain, NULL), CUESTA_OK);
    Job job;
    job_begin(&job, NULL);
    Grid grid = grid_flat(SIDE, SIDE, 250);
    cuesta_world *world = world_new(&job, recipe, &grid);
    Build build = {.job = &job, .world = world, .recipe = recipe, .grid = &grid, .ground_is_given = true};
    build.sea = SCRATCH(&job, uint8_t, SIDE * SIDE);
    float *elevation_m = world_add_layer(&job, world, LAYER_ELEVATION);
    for (int32_t row = 0, i = 0; row < SIDE; row++) {
        for (int32_t col = 0; col < SIDE; col++, i++) {
            Vec3 place = grid_place(&grid, (float)col, (float)row);
            float out_km = vec_length(place) / 1000;
            elevation_m[i] = min_f(100 + 12.5f * square_f(out_km), 700 - 100 * out_km) + 0.005f * place.x;
            build.sea[i] = elevation_m[i] <= 0;
        }
    }
    build_run_stages(&build, 0, 0);
    assert_int_equal(world_deliver(&job, world, &world, NULL), CUESTA_OK);
    cuesta_recipe_free(recipe);
    return world;
}

static void a_dry_basin_is_salt_and_a_wet_one_overflows(void **state) {
    (void)state;
    const struct {
        double rain;
        Water water;
        float least_g_l, most_g_l;
    } cases[] = {{0.01, WATER_PLAYA, 100, 400}, {0.35, WATER_LAKE, 35, 400}, {1.5, WATER_LAKE, 0, 0.5f}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        cuesta_world *world = crater_under(cases[i].rain);
        const uint8_t *water = world->layers[LAYER_WATER];
        const int32_t *receiver = world->layers[LAYER_RECEIVER];
        static float salinity[SIDE * SIDE];
        assert_int_equal(cuesta_world_read_layer(world, "salinity", NULL, salinity, sizeof salinity, NULL), CUESTA_OK);
        assert_int_equal(water[CENTRE], cases[i].water);
        assert_between(salinity[CENTRE], cases[i].least_g_l, cases[i].most_g_l);
        int32_t end = CENTRE;
        while (receiver[end] != end) {
            end = receiver[end];
        }
        assert_int_equal(water[end] == WATER_SEA, cases[i].rain > 1);
        assert_water_is_conserved(world);
        assert_lawful(world);
        cuesta_world_free(world);
    }
}

static void a_damaged_climate_is_refused(void **state) {
    (void)state;
    cuesta_world *world = crater_under(1);
    ClimateCell *cells = world->kept[KEPT_CLIMATE].records;
    assert_true(world_has_layer(world, LAYER_KOPPEN));
    cells[kept_count(world, KEPT_CLIMATE) - 1].seasons.wind_m_s = bits_float(0x7fc00000);
    Gathered file = {NULL, 0};
    cuesta_world *loaded;
    cuesta_error error;
    assert_int_equal(cuesta_world_save(world, gather, &file, NULL), CUESTA_OK);
    assert_int_equal(cuesta_world_load(file.bytes, file.count, NULL, &loaded, &error), CUESTA_BAD_DATA);
    assert_mentions(error.message, "'climate' holds impossible values");
    free(file.bytes);
    cuesta_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runoff_reaches_the_sea_or_evaporates),
        cmocka_unit_test(no_river_or_lake_lies_on_an_ice_sheet),
        cmocka_unit_test(a_dry_basin_is_salt_and_a_wet_one_overflows),
        cmocka_unit_test(a_damaged_climate_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
