/* Lakes and lagoons that only a region has. */
#include "regions.h"

enum { SIDE = 201 };

/* Fails the test unless each lake is level, and no dry ground beside it lies under its water. */
static double share_of_lakes(cuesta_world *region) {
    const uint8_t *water = region->layers[LAYER_WATER];
    const float *level_m = region->layers[LAYER_WATER_LEVEL];
    int32_t lakes = 0, shores = 0, spills = 0;
    for (int32_t i = SIDE; i < SIDE * (SIDE - 1); i++) {
        int32_t below = i + SIDE;
        lakes += water[i] == WATER_LAKE;
        assert_true(water[i] != WATER_LAKE || water[below] != WATER_LAKE || level_m[i] == level_m[below]);
        shores += water[i] == WATER_LAKE && water[below] == WATER_LAND;
        spills += water[i] == WATER_LAKE && water[below] == WATER_LAND && level_m[below] < level_m[i] - 1;
    }
    assert_between(spills, 0, 0.05 * shores);
    cuesta_world_free(region);
    return (double)lakes / (SIDE * SIDE);
}

static void a_shield_is_strewn_with_lakes_and_a_warm_plain_is_not(void **state) {
    (void)state;
    cuesta_world *cold = make_world("continent", 6, 129, 0, "latitude_deg=58 ice_age_c=12 lake_area_km2=1e6");
    cuesta_world *warm = make_world("continent", 6, 129, 0, "latitude_deg=10 lake_area_km2=1e6");
    assert_between(share_of_lakes(region_around(cold, heart_of_landscape(cold, LANDSCAPE_SHIELD), SIDE, 200)), 0.01,
                   0.3);
    assert_between(share_of_lakes(region_around(warm, heart_of_landscape(warm, LANDSCAPE_PLAIN), SIDE, 200)), 0, 0.002);
    cuesta_world_free(cold);
    cuesta_world_free(warm);
}

/* Of the sea's samples in a row, those with a strip of sand and then more sea to their east. */
static int32_t count_barriers(cuesta_world *region) {
    const uint8_t *water = region->layers[LAYER_WATER];
    const float *ground_m = region->layers[LAYER_ELEVATION];
    int32_t count = 0;
    for (int32_t i = 0; i < SIDE * SIDE - 12; i++) {
        bool is_amid_sea = water[i + 6] == WATER_LAND && ground_m[i + 6] < 4;
        for (int32_t away = 3; away <= 6; away++) {
            is_amid_sea = is_amid_sea && water[i + 6 - away] == WATER_SEA && water[i + 6 + away] == WATER_SEA;
        }
        count += is_amid_sea;
    }
    cuesta_world_free(region);
    return count;
}

static void waves_raise_barriers_off_a_low_coast(void **state) {
    (void)state;
    cuesta_world *world = make_world("planet", 6, 512, 0, "");
    const uint8_t *water = world->layers[LAYER_WATER];
    const float *ground_m = world->layers[LAYER_ELEVATION];
    int32_t barriers[2] = {0, 0};
    for (int32_t i = 90 * 512, tried = 0; i < 166 * 512 && tried < 8; i++) {
        if (water[i] != WATER_SEA && water[i + 1] == WATER_SEA && ground_m[i] < 60 && ground_m[i + 1] > -30) {
            int32_t row = i / 512;
            for (int32_t has_waves = 0; has_waves < 2; has_waves++) {
                world->settings[SET_WAVES] = has_waves;
                barriers[has_waves] +=
                    count_barriers(region_around(world, world_point(world, i % 512 + 0.6, row, 0), SIDE, 300));
            }
            tried++;
        }
    }
    assert_between(barriers[1] - barriers[0], 100, 1e5);
    cuesta_world_free(world);
}

/* How many of the sea's samples have high ground within a kilometre and a half on two opposite sides. */
static int32_t count_fjord(cuesta_world *region) {
    const float *ground_m = region->layers[LAYER_ELEVATION];
    int32_t count = 0;
    for (int32_t i = 6 * SIDE; i < SIDE * (SIDE - 6); i++) {
        count += ground_m[i] < 0 && (min_f(ground_m[i - 6], ground_m[i + 6]) > 150 ||
                                     min_f(ground_m[i - 6 * SIDE], ground_m[i + 6 * SIDE]) > 150);
    }
    cuesta_world_free(region);
    return count;
}

static void ice_cuts_fjords_into_a_high_coast(void **state) {
    (void)state;
    int32_t fjord[2] = {0, 0};
    for (int32_t is_cold = 0; is_cold < 2; is_cold++) {
        cuesta_world *world = make_world("continent", 3, 129, 0, is_cold ? "latitude_deg=62" : "latitude_deg=10");
        const uint8_t *water = world->layers[LAYER_WATER];
        for (int32_t i = 129, tried = 0; i < 128 * 129 && tried < 6; i++) {
            int32_t row = i / 129;
            if (water[i] == WATER_LAND && water[i - 1] == WATER_SEA && cell_relief_m(world, i % 129, row) > 700) {
                fjord[is_cold] += count_fjord(region_around(world, world_point(world, i % 129, row, 0), SIDE, 250));
                tried++;
            }
        }
        cuesta_world_free(world);
    }
    assert_between(fjord[1], 300 + 2 * fjord[0], 1e6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_shield_is_strewn_with_lakes_and_a_warm_plain_is_not),
                                       cmocka_unit_test(waves_raise_barriers_off_a_low_coast),
                                       cmocka_unit_test(ice_cuts_fjords_into_a_high_coast)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
