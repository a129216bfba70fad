/* That the land is where it is, and stands as it does, for a reason. */
#include "support/testing.h"

#include "base/field.h"
#include "derive/layers.h"
#include "measure/measure.h"
#include "stages/build.h"
#include "water/water.h"

static int begin_job(void **state) {
    static Job job;
    job_begin(*state = &job, NULL);
    return 0;
}

static int end_job(void **state) { return (int)job_end(*state, NULL); }

static void high_ground_gathers_where_plates_meet(void **state) {
    double high[2] = {0, 0}, land[2] = {0, 0};
    for (uint64_t seed = 1; seed <= 4; seed++) {
        cuesta_world *world = make_world(seed & 1 ? "planet" : "continent", seed, 192, 0, "");
        const float *convergence = world_layer_values(*state, world, LAYER_CONVERGENCE),
                    *ground_m = world->layers[LAYER_ELEVATION];
        for (int32_t i = 0; i < grid_cells(&world->grid); i++) {
            land[convergence[i] > 0.3f] += ground_m[i] > 0;
            high[convergence[i] > 0.3f] += ground_m[i] > 1500;
        }
        cuesta_world_free(world);
    }
    assert_between((high[1] / land[1]) / (high[0] / land[0]), 3, 1000);
}

static void a_hard_bed_stands_steeper_than_a_soft_one(void **state) {
    for (uint64_t seed = 1; seed <= 2; seed++) {
        cuesta_world *world = make_world(seed == 1 ? "canyonlands" : "island", seed, 385, 0, "basement=0");
        float *east = FIELD(*state, &world->grid), *south = FIELD(*state, &world->grid);
        field_gradient(*state, &world->grid, world->layers[LAYER_ELEVATION], east, south);
        double slopes[ROCK_KINDS] = {0}, cells[ROCK_KINDS] = {0};
        for (int32_t i = 0; i < grid_cells(&world->grid); i++) {
            uint8_t rock = ((const uint8_t *)world->layers[LAYER_ROCK])[i];
            bool is_high = ((const float *)world->layers[LAYER_ELEVATION])[i] > 100;
            slopes[rock] += is_high ? hypot_f(east[i], south[i]) : 0;
            cells[rock] += is_high;
        }
        double hard = (slopes[LIMESTONE] + slopes[SANDSTONE]) / (cells[LIMESTONE] + cells[SANDSTONE]);
        assert_between(hard / (slopes[SHALE] / cells[SHALE]), seed == 1 ? 2 : 1.1, 100);
        cuesta_world_free(world);
    }
}

static void a_volcano_is_basalt_and_no_plain_cone(void **state) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        cuesta_world *world = make_world("volcanic-isle", seed, 193, 0, "");
        assert_between(measure_land(*state, &world->grid, world->layers[LAYER_ELEVATION]).value[MEASURE_PEAK_SYMMETRY],
                       0, 0.75);
        const cuesta_point *vent = cuesta_feature_points(world, "volcanoes", 0, NULL);
        assert_string_equal(cuesta_world_rock(world, vent->x_m, vent->y_m, vent->z_m, NULL), "basalt");
        cuesta_world_free(world);
    }
}

static void the_rock_layer_is_the_rock_at_the_surface_and_ores_lie_in_their_hosts(void **state) {
    (void)state;
    cuesta_world *world = make_world("highlands", 2, 129, 0, "basement=0.5");
    int32_t agreeing = 0, cells = grid_cells(&world->grid);
    for (int32_t i = 0; i < cells; i++) {
        int32_t row = i / 129;
        cuesta_point at = world_point(world, i % 129, row, ((const float *)world->layers[LAYER_ELEVATION])[i]);
        const char *mapped = layer_info(LAYER_ROCK)->legend[((const uint8_t *)world->layers[LAYER_ROCK])[i]].name;
        agreeing += text_equal(cuesta_world_rock(world, at.x_m, at.y_m, at.z_m, NULL), mapped);
    }
    assert_between(agreeing, 0.999 * cells, cells);
    assert_true(cuesta_feature_count(world, "deposits") > 3);
    for (int32_t i = 0; i < cuesta_feature_count(world, "deposits"); i++) {
        const cuesta_point *at = cuesta_feature_points(world, "deposits", i, NULL);
        const char *ore, *rock = cuesta_world_rock(world, at->x_m, at->y_m, at->z_m, &ore);
        assert_string_equal(rock, cuesta_feature_text(world, "deposits", i, "host"));
        assert_non_null(ore);
        cuesta_world_rock(world, at->x_m, at->y_m, at->z_m - 5000, &ore);
        assert_null(ore);
    }
    cuesta_world_free(world);
}

static void a_through_river_crosses_the_map(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        cuesta_world *world = make_world("canyonlands", seed, 65 + 24 * (int32_t)seed, 0, "");
        assert_between(cuesta_feature_number(world, "rivers", 0, "discharge_m3_s"), 200, 300);
        assert_between(cuesta_feature_number(world, "rivers", 0, "length_m"), 0.9 * world->settings[SET_EXTENT], 1e6);
        cuesta_world_free(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(high_ground_gathers_where_plates_meet),
        cmocka_unit_test(a_hard_bed_stands_steeper_than_a_soft_one),
        cmocka_unit_test(a_volcano_is_basalt_and_no_plain_cone),
        cmocka_unit_test(the_rock_layer_is_the_rock_at_the_surface_and_ores_lie_in_their_hosts),
        cmocka_unit_test(a_through_river_crosses_the_map),
    };
    return cmocka_run_group_tests(tests, begin_job, end_job);
}
