/* Close up, open water stays water however shallow it is, and settlements stay on land. */
#include "regions.h"

#include "cuesta/import.h"

#include <stdlib.h>

enum { SIDE = 49 };

static bool is_still(uint8_t water) { return water == WATER_SEA || water == WATER_LAKE; }

/* A rough island in a level sea. In its top lies a level lake, a hand's depth below its outlet. */
static cuesta_world *import_island(uint64_t seed, double cell_m, double row_m, float slope, float sea_floor_m) {
    Grid grid = grid_flat(SIDE, SIDE, cell_m);
    float *ground_m = rough_ground(&grid, seed), rise_m = slope * (float)cell_m;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t row = i / SIDE;
        float out = hypot_f((float)(i % SIDE) - 0.5f * (SIDE - 1), (float)row - 0.5f * (SIDE - 1)),
              inland = 13 + ground_m[i] / 20 - out;
        ground_m[i] = out < 6      ? 5 * rise_m
                      : out < 8    ? 5 * rise_m + 0.1f
                      : inland > 0 ? inland * rise_m / 2
                                   : sea_floor_m;
    }
    cuesta_heights heights = {sizeof heights, SIDE, SIDE, ground_m, cell_m, row_m, 0, NULL};
    cuesta_recipe *recipe = make_recipe("island", seed, SIDE, SIDE, "rain=3 latitude_deg=55");
    cuesta_world *world;
    assert_int_equal(cuesta_import(recipe, &heights, NULL, &world, NULL), CUESTA_OK);
    cuesta_recipe_free(recipe);
    free(ground_m);
    return world;
}

/* The water that all the world's samples within `reach` of a place share, or else land. */
static uint8_t water_all_round(const cuesta_world *world, cuesta_point at, int32_t reach) {
    const uint8_t *water = world->layers[LAYER_WATER];
    int32_t cell = world_cell(world, at.x_m, at.y_m), side = 2 * reach + 1;
    for (int32_t i = 0; i < side * side; i++) {
        if (water[grid_index(&world->grid, cell % SIDE + i % side - reach, cell / SIDE + i / side - reach)] !=
            water[cell]) {
            return WATER_LAND;
        }
    }
    return water[cell];
}

/* Adds the samples that lie in each kind of open water to `seen`. Frees the region. */
static void assert_open_water_is_kept(const cuesta_world *world, cuesta_world *region, int32_t *seen) {
    const uint8_t *water = region->layers[LAYER_WATER];
    int32_t reach = region->grid.cell_m > world->grid.cell_m ? 4 : 1, dry = 0;
    for (int32_t i = 0; i < grid_cells(&region->grid); i++) {
        int32_t row = i / region->grid.width;
        uint8_t expected = water_all_round(world, world_point(region, i % region->grid.width, row, 0), reach);
        seen[expected]++;
        dry += is_still(expected) && water[i] != expected;
    }
    if (dry) {
        fail_msg("%d samples of open water are dry, at %g m a cell of a world at %g m", dry, region->grid.cell_m,
                 world->grid.cell_m);
    }
    cuesta_world_free(region);
}

static double sea_share(const cuesta_world *world) {
    double sea = 0;
    for (int32_t i = 0; i < grid_cells(&world->grid); i++) {
        sea += ((const uint8_t *)world->layers[LAYER_WATER])[i] == WATER_SEA;
    }
    return sea / grid_cells(&world->grid);
}

static void level_and_shallow_water_stays_water(void **state) {
    (void)state;
    static const double CELLS_M[] = {5, 50, 90, 900};
    static const float SLOPES[] = {0.01f, 0.12f, 0.9f}, SEA_FLOORS_M[] = {0, 0, -0.02f, -1};
    int32_t seen[WATER_PLAYA + 1] = {0};
    for (int32_t i = 0; i < 12; i++) {
        double cell_m = CELLS_M[i % 4], row_m = cell_m * (i % 4 == 2 ? 1.6 : 1);
        cuesta_world *world = import_island((uint64_t)i, cell_m, row_m, SLOPES[i % 3], SEA_FLOORS_M[i / 3]);
        cuesta_world *whole = region_at(world, 0, 0, 4 * SIDE, (int32_t)(4 * SIDE * row_m / cell_m), cell_m / 4);
        assert_near((1 - sea_share(whole)) / (1 - sea_share(world)), 1, 0.04);
        assert_open_water_is_kept(world, whole, seen);
        assert_open_water_is_kept(world, region_at(world, 0, 0, SIDE, SIDE, cell_m), seen);
        assert_open_water_is_kept(world, region_at(world, 0, 0, SIDE / 2, SIDE / 2, 2.1 * cell_m), seen);
        for (int32_t col = 3; col <= SIDE / 2; col += 3) {
            cuesta_point middle = world_point(world, col + 0.4, 0.5 * SIDE, 0);
            assert_open_water_is_kept(world, region_around(world, middle, 33, min_d(cell_m / 9, col % 2 ? 1 : 7)),
                                      seen);
        }
        cuesta_world_free(world);
    }
    assert_true(seen[WATER_SEA] > 10000 && seen[WATER_LAKE] > 10000);
}

/* A settlement may lie midway between samples, so all that are nearest must be dry. Frees the region. */
static int32_t count_dry_settlements(cuesta_world *region) {
    int32_t count = feature_count(region, FEATURE_SETTLEMENTS);
    for (int32_t i = 0; i < 4 * count; i++) {
        cuesta_point at = point_of(region, FEATURE_SETTLEMENTS, i / 4, 0);
        at.x_m += i & 1 ? 1e-3 : -1e-3;
        at.y_m += i & 2 ? 1e-3 : -1e-3;
        assert_false(is_still(class_at(region, LAYER_WATER, at)));
    }
    cuesta_world_free(region);
    return count;
}

static void settlements_stand_on_land_at_any_cell(void **state) {
    (void)state;
    static const char *const PRESETS[] = {"highlands", "archipelago", "island", "continent", "planet", NULL};
    static const double CELLS_M[] = {0.5, 3, 17, 62.5, 127, 400, 1900, 30000};
    int32_t seen = 0;
    for (int32_t seed = 0; seed < 2 * COUNT_OF(PRESETS); seed++) {
        const char *preset = PRESETS[seed % COUNT_OF(PRESETS)];
        cuesta_world *world = preset
                                  ? make_world(preset, 1090 + (uint64_t)seed, seed % 5 ? 96 : 129, 0, "settlements=24")
                                  : import_island((uint64_t)seed, 25 * seed * seed, 0, 0.01f, 0);
        for (int32_t index = 0; index < feature_count(world, FEATURE_SETTLEMENTS); index++) {
            for (int32_t i = index % 4 ? 3 : 0; i < COUNT_OF(CELLS_M); i++) { /* the first three plan its village */
                seen += count_dry_settlements(
                    region_around(world, point_of(world, FEATURE_SETTLEMENTS, index, 0), 4, CELLS_M[i]));
            }
        }
        cuesta_world_free(world);
    }
    assert_true(seen > 1000);
}

static void neighbours_agree_on_a_sample_that_a_settlement_dries(void **state) {
    (void)state;
    enum { CELL_M = 700 };
    cuesta_world *world = make_world("island", 5, 65, 0, "settlements=24"),
                 *whole = region_at(world, 0, 0, 12, 12, CELL_M);
    for (int32_t i = 0; i < 11 * 11; i++) {
        int32_t row = i / 11;
        cuesta_point at = world_point(whole, i % 11, row, 0);
        cuesta_world *part = region_at(world, at.x_m, at.y_m, 2, 2, CELL_M);
        assert_true(value_at(part, LAYER_ELEVATION, at) == value_at(whole, LAYER_ELEVATION, at));
        cuesta_world_free(part);
    }
    assert_true(count_dry_settlements(whole) > 12);
    cuesta_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(level_and_shallow_water_stays_water),
                                       cmocka_unit_test(settlements_stand_on_land_at_any_cell),
                                       cmocka_unit_test(neighbours_agree_on_a_sample_that_a_settlement_dries)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
