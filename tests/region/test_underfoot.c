/* The shape of the ground at a few metres a cell, on simple land that is imported. */
#include "regions.h"

#include "cuesta/import.h"
#include "region/ground/pyramid.h"

enum { CELLS = 49, SIDE = 129 };
#define CELL_M 16.0
#define MIDDLE_M (CELL_M * (CELLS - 1) / 2)
#define WET "rain=1.5 caves=0 settlements=0"
#define DRY "rain=0.05 caves=0 settlements=0"

typedef float (*Shape)(float east_m, float south_m);

static float ridge_m(float east_m, float south_m) { return 300 - 0.3f * abs_f(east_m) + 0.01f * south_m; }
static float cone_m(float east_m, float south_m) { return 300 - 0.3f * hypot_f(east_m, south_m); }

/* It runs two cells east for each one south, so the world holds it as a staircase. */
static float wall_m(float east_m, float south_m) { return 2 * south_m > east_m + 1 ? 160 : 100; }

/* The middle of that land, at 2 m a cell. */
static cuesta_world *close_up(Shape shape, const char *settings) {
    static float ground_m[CELLS * CELLS];
    for (int32_t i = 0; i < CELLS * CELLS; i++) {
        int32_t row = i / CELLS;
        ground_m[i] = shape((float)(CELL_M * (i % CELLS) - MIDDLE_M), (float)(CELL_M * row - MIDDLE_M));
    }
    cuesta_heights heights = {sizeof heights, CELLS, CELLS, ground_m, CELL_M, 0, 0, NULL};
    cuesta_recipe *recipe = make_recipe("island", 4, CELLS, CELLS, settings);
    cuesta_world *world;
    assert_int_equal(cuesta_import(recipe, &heights, NULL, &world, NULL), CUESTA_OK);
    cuesta_world *region = region_at(world, MIDDLE_M - (SIDE - 1), MIDDLE_M - (SIDE - 1), SIDE, SIDE, 2);
    cuesta_recipe_free(recipe);
    cuesta_world_free(world);
    return region;
}

/* The mean size of the second difference, between samples `stride` apart, within a window. */
static double mean_bend_m(const cuesta_world *region, Window window, int32_t stride) {
    const float *ground_m = region->layers[LAYER_ELEVATION];
    double sum_m = 0;
    for (int32_t row = window.north; row <= window.south; row++) {
        for (int32_t i = row * SIDE + window.west; i <= row * SIDE + window.east; i++) {
            sum_m += abs_f(ground_m[i - stride] + ground_m[i + stride] - 2 * ground_m[i]);
        }
    }
    return sum_m / window_cells(window);
}

static void soil_rounds_a_crest_and_smooths_its_sides(void **state) {
    (void)state;
    cuesta_world *wet = close_up(ridge_m, WET), *dry = close_up(ridge_m, DRY);
    Window crest = {SIDE / 2, 8, SIDE / 2, SIDE - 9}, side = {8, 8, 32, SIDE - 9};
    assert_between(mean_bend_m(wet, crest, 4) / mean_bend_m(dry, crest, 4), 0.2, 0.7);
    assert_between(mean_bend_m(wet, side, 4 * SIDE) / mean_bend_m(dry, side, 4 * SIDE), 0.05, 0.4);
    cuesta_world_free(wet);
    cuesta_world_free(dry);
}

/* A cone bends as much along the lattice's axes as along its diagonals. */
static void no_creases_run_along_the_axes(void **state) {
    (void)state;
    cuesta_world *region = close_up(cone_m, WET);
    double on_axis_m = mean_bend_m(region, (Window){SIDE / 2 - 4, 4, SIDE / 2 + 4, 34}, 2), ideal_m = 0;
    for (int32_t row = 4; row <= 34; row++) {
        float south_m = (float)(2 * row - (SIDE - 1));
        ideal_m += 2 * (cone_m(0, south_m) - cone_m(4, south_m)) / 31;
    }
    assert_between(on_axis_m / ideal_m, 0.7, 1.4);
    cuesta_world_free(region);
}

static void a_slanting_wall_is_not_beaded(void **state) {
    (void)state;
    cuesta_world *region = close_up(wall_m, DRY);
    double bend_m = mean_bend_m(region, (Window){40, 44, 88, 84}, 4 * SIDE + 8); /* half a stair along it */
    assert_between(bend_m, 0, 0.1 * 60);
    cuesta_world_free(region);
}

/* A straight valley, whose river is made 200 m wide. Dry ground gathers on a tread 3 m above its plain. */
static void a_wide_river_leaves_a_terrace(void **state) {
    (void)state;
    enum { ACROSS = 301, MIDDLE = CELLS / 2 };
    static float ground_m[CELLS * CELLS];
    for (int32_t i = 0; i < CELLS * CELLS; i++) {
        int32_t row = i / CELLS;
        ground_m[i] = 100 + 7 * abs_f((float)(i % CELLS) - MIDDLE) - 0.05f * (float)row;
    }
    cuesta_heights heights = {sizeof heights, CELLS, CELLS, ground_m, 200, 0, 0, NULL};
    cuesta_recipe *recipe = make_recipe("island", 4, CELLS, CELLS, WET);
    cuesta_world *world;
    assert_int_equal(cuesta_import(recipe, &heights, NULL, &world, NULL), CUESTA_OK);
    int32_t count, treads[4] = {0}; /* each 1.5 m above the plain */
    cuesta_point *points = (cuesta_point *)feature_points(world, FEATURE_RIVERS, 0, &count);
    for (int32_t i = 0; i < count; i++) {
        points[i].width_m = 200;
    }
    cuesta_point middle = point_of(world, FEATURE_RIVERS, 0, 0.6);
    cuesta_world *region = region_around(world, middle, ACROSS, 4);
    const float *level_m = region->layers[LAYER_WATER_LEVEL];
    for (int32_t i = 0; i < ACROSS * ACROSS; i++) {
        for (int32_t tread = 0; tread < COUNT_OF(treads); tread++) {
            treads[tread] += abs_f(level_m[i] - middle.z_m - bank_height_m(100) - 1.5f * (float)tread) < 0.5f;
        }
    }
    assert_between(treads[2], 2 * max_i(treads[1], treads[3]) + 1000, 1e5);
    cuesta_world_free(region);
    cuesta_recipe_free(recipe);
    cuesta_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(soil_rounds_a_crest_and_smooths_its_sides),
        cmocka_unit_test(no_creases_run_along_the_axes),
        cmocka_unit_test(a_slanting_wall_is_not_beaded),
        cmocka_unit_test(a_wide_river_leaves_a_terrace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
