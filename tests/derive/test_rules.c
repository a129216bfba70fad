/* A saved world derives its layers by the constants that it carries, and not by today's. */
#include "saved.h"

#include "climate/months.h"
#include "life/fertility.h"

static cuesta_world *cold_island(void) { return make_world("island", 2, 65, 0, "latitude_deg=62 rain=0.3"); }

static double mean_over(const cuesta_world *world, LayerId id, Water where) {
    void *values = whole_layer(world, id);
    double sum = 0, count = 0;
    for (int32_t i = 0; i < grid_cells(&world->grid); i++) {
        if (world_class_or(world, LAYER_WATER, i, 0) == where) {
            sum += layer_item_bytes(id) == 1 ? (float)((uint8_t *)values)[i] : ((float *)values)[i];
            count++;
        }
    }
    free(values);
    assert_true(count > 0);
    return sum / count;
}

static void a_world_and_its_regions_follow_its_own_constants(void **state) {
    (void)state;
    cuesta_world *todays = cold_island(), *older = cold_island();
    ClimateRules *climate = older->kept[KEPT_CLIMATE_RULES].records;
    SoilRules *soil = older->kept[KEPT_SOIL_RULES].records;
    climate->all_snow_c = 50;
    climate->all_rain_c = 51;
    climate->melt_mm_per_degree_day = 0;
    climate->sea_ice_air_c = 50;
    climate->wet_month_mm_per_c = climate->runoff_mm_per_month = 1e4f;
    climate->months_per_doubling = 0;
    soil->sea_g_l = 20;
    for (int32_t kind = 0; kind < MOST_SOILS; kind++) {
        soil->nutrients[kind] /= 2;
    }
    older = through_a_file(older);
    cuesta_point mouth = point_of(todays, FEATURE_RIVERS, 0, 1);
    cuesta_world *pairs[2][2] = {
        {todays, older}, {region_around(todays, mouth, 129, 6), through_a_file(region_around(older, mouth, 129, 6))}};
    for (int32_t i = 0; i < 2; i++) {
        const cuesta_world *a = pairs[i][0], *b = pairs[i][1];
        assert_true(mean_over(a, LAYER_SNOW_MONTHS, WATER_LAND) < 11 &&
                    mean_over(b, LAYER_SNOW_MONTHS, WATER_LAND) == 12);
        assert_true(mean_over(a, LAYER_ICE_MONTHS, WATER_SEA) < 11 && mean_over(b, LAYER_ICE_MONTHS, WATER_SEA) == 12);
        assert_true(mean_over(a, LAYER_FLOW_MONTHS, WATER_RIVER) > 2 &&
                    mean_over(b, LAYER_FLOW_MONTHS, WATER_RIVER) <= 1);
        assert_true(mean_over(a, LAYER_SALINITY, WATER_SEA) == 35 && mean_over(b, LAYER_SALINITY, WATER_SEA) == 20);
        assert_near(mean_over(b, LAYER_FERTILITY, WATER_LAND) / mean_over(a, LAYER_FERTILITY, WATER_LAND), 0.5, 1e-6);
        assert_non_null(cuesta_world_stored_layer(b, "soil_depth")); /* a result of the whole survey */
        cuesta_world_free(pairs[i][0]);
        cuesta_world_free(pairs[i][1]);
    }
}

static void constants_that_no_formula_can_take_are_refused(void **state) {
    (void)state;
    cuesta_world *world = cold_island(), *loaded;
    ((SoilRules *)world->kept[KEPT_SOIL_RULES].records)->rooting_depth_m = 0;
    assert_int_equal(reload(world, &loaded), CUESTA_BAD_DATA);
    cuesta_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_and_its_regions_follow_its_own_constants),
        cmocka_unit_test(constants_that_no_formula_can_take_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
