/* A saved region has all that its world has, and agrees with it. */
#include "saved.h"

#include "region/plane/frame.h"

enum { WORLDS = 2 };
static cuesta_world *worlds[WORLDS];

static int make_worlds(void **state) {
    (void)state;
    worlds[0] = make_world("continent", 3, 129, 0, "");
    worlds[1] = make_world("planet", 2, 256, 128, "");
    return 0;
}

static int free_worlds(void **state) {
    (void)state;
    cuesta_world_free(worlds[0]);
    cuesta_world_free(worlds[1]);
    return 0;
}

static double value_of(const cuesta_world *world, LayerId id, int32_t col, int32_t row, int32_t plane) {
    union {
        float real[MONTHS];
        int32_t whole;
        uint8_t code;
    } values;
    cuesta_window sample = {col, row, 1, 1};
    assert_int_equal(cuesta_world_read_window(world, layer_info(id)->name, &sample, NULL, &values, sizeof values, NULL),
                     CUESTA_OK);
    cuesta_type type = layer_info(id)->type;
    return type == CUESTA_FLOAT32 ? (double)values.real[plane] : type == CUESTA_INT32 ? values.whole : values.code;
}

static void it_has_every_layer_but_the_drainage(void **state) {
    (void)state;
    for (int32_t i = 0; i < WORLDS; i++) {
        cuesta_world *region =
            through_a_file(region_around(worlds[i], point_of(worlds[i], FEATURE_PEAKS, 0, 0), 9, 50));
        for (LayerId id = 0; id < LAYER_COUNT; id++) {
            bool is_the_worlds = id == LAYER_RECEIVER || id == LAYER_DRAINAGE_AREA || id == LAYER_DISCHARGE;
            bool is_its_own = id == LAYER_LAND_USE || id == LAYER_CANOPY;
            assert_int_equal(world_has_layer(region, id),
                             is_its_own || (world_has_layer(worlds[i], id) && !is_the_worlds));
        }
        cuesta_world_free(region);
    }
}

/* The region's middle sample is at one of the world's. The first column is among them, for a globe's seam. */
static void at_the_worlds_samples_it_has_the_worlds_values(void **state) {
    (void)state;
    static const struct {
        LayerId id;
        double tolerance;
    } ALIKE[] = {{LAYER_WIND_EAST, 0.02},    {LAYER_WIND_NORTH, 0.02},      {LAYER_PLATE, 0},
                 {LAYER_UPLIFT, 0.1},        {LAYER_CONVERGENCE, 0.1},      {LAYER_PEOPLE, 0},
                 {LAYER_LANDFORM, 0},        {LAYER_WATERSHED, 0},          {LAYER_WATER_DISTANCE, 300},
                 {LAYER_CURRENT_EAST, 0.01}, {LAYER_SEA_TEMPERATURE, 0.05}, {LAYER_CRUST_AGE, 5}};
    int32_t compared = 0;
    for (int32_t i = 0; i < 40; i++) {
        const cuesta_world *world = worlds[i % WORLDS];
        int32_t col = i / 4 * world->grid.width / 10, row = (int32_t)(10 + hash_index(7, i) % 108);
        cuesta_world *region = through_a_file(region_around(world, world_point(world, col, row, 0), 5, 100));
        bool is_alike = value_of(region, LAYER_WATER, 2, 2, 0) == value_of(world, LAYER_WATER, col, row, 0);
        for (int32_t k = 0; is_alike && k < COUNT_OF(ALIKE); k++) {
            LayerId id = ALIKE[k].id;
            if (world_has_layer(world, id) &&
                abs_d(value_of(region, id, 2, 2, 0) - value_of(world, id, col, row, 0)) > ALIKE[k].tolerance) {
                fail_msg("%s differs at %d,%d of world %d", layer_info(id)->name, col, row, i % WORLDS);
            }
        }
        for (int32_t month = 0; month < MONTHS; month++) {
            assert_near(value_of(region, LAYER_MONTHLY_TEMPERATURE, 2, 2, month) -
                            value_of(region, LAYER_TEMPERATURE, 2, 2, 0),
                        value_of(world, LAYER_MONTHLY_TEMPERATURE, col, row, month) -
                            value_of(world, LAYER_TEMPERATURE, col, row, 0),
                        0.02);
        }
        compared += is_alike;
        cuesta_world_free(region);
    }
    assert_true(compared >= 25);
}

/* Returns how many of the places tried hold ore. */
static int32_t assert_same_rock(const cuesta_world *world, const cuesta_world *region, float middle_m) {
    Job job;
    Frame frame;
    job_begin(&job, NULL);
    assert_true(frame_open(&job, world, &frame));
    int32_t ores = 0, last = region->grid.width - 1;
    for (int32_t i = 0; i < 300; i++) {
        cuesta_point at = world_point(region, i < 4 ? (double)(i % 2 * last) : random_unit(1, i) * (float)last,
                                      i < 4 ? (double)(i > 1 ? last : 0) : random_unit(2, i) * (float)last,
                                      middle_m + random_between(3, i, -400, 400));
        cuesta_point there = world_point(world, frame_col(&frame, at.x_m), frame_row(&frame, at.y_m), 0);
        const char *ore, *worlds_ore, *rock = cuesta_world_rock(region, at.x_m, at.y_m, at.z_m, &ore);
        assert_non_null(rock);
        assert_string_equal(rock, cuesta_world_rock(world, there.x_m, there.y_m, at.z_m, &worlds_ore));
        assert_string_equal(ore ? ore : "none", worlds_ore ? worlds_ore : "none");
        ores += ore != NULL;
    }
    job_end(&job, NULL);
    return ores;
}

static void its_rock_is_the_worlds_with_ore_whose_centre_lies_outside(void **state) {
    (void)state;
    for (int32_t i = 0; i < WORLDS; i++) {
        int32_t ores = 0;
        for (int32_t index = 0; index < 4; index++) {
            cuesta_point beside = point_of(worlds[i], FEATURE_DEPOSITS, index, 0);
            double radius_m = column_number(worlds[i], DEPOSITS_RADIUS_M, index);
            beside.y_m += 0.6 * radius_m;
            cuesta_world *region = through_a_file(region_around(worlds[i], beside, 9, radius_m / 10));
            ores += assert_same_rock(worlds[i], region, beside.z_m);
            assert_null(cuesta_world_rock(region, region->about.origin_m[0], region->about.origin_m[1] + 3e7, 0, NULL));
            cuesta_world_free(region);
        }
        assert_true(ores > 20);
        cuesta_world *wide = region_at(worlds[i], -8e5, -8e5, 17, 17, 1e5); /* over a corner, or the seam */
        assert_same_rock(worlds[i], wide, 0);
        cuesta_world_free(wide);
    }
}

static void it_lists_its_areas_and_peoples(void **state) {
    (void)state;
    for (int32_t i = 0; i < WORLDS; i++) {
        const cuesta_world *world = worlds[i];
        int32_t listed = 0, tried = min_i(feature_count(world, FEATURE_AREAS), 12);
        for (int32_t index = 0; index < tried; index++) {
            cuesta_point middle = point_of(world, FEATURE_AREAS, index, 0.5);
            middle.y_m = clamp_d(middle.y_m, 0.05 * grid_height_m(&world->grid), 0.95 * grid_height_m(&world->grid));
            cuesta_world *region = region_around(world, middle, 17, 500);
            int32_t same = index_of(region, FEATURE_AREAS, feature_id(world, FEATURE_AREAS, index));
            if (same >= 0) {
                assert_same_fields(region, same, world, index, FEATURE_AREAS);
                listed++;
            }
            assert_true(feature_count(region, FEATURE_AREAS) <= 6);
            uint8_t *people = whole_layer(region, LAYER_PEOPLE);
            for (int32_t cell = 0; cell < grid_cells(&region->grid); cell++) {
                assert_true(people[cell] == 0 || index_of(region, FEATURE_PEOPLES, people[cell]) >= 0);
            }
            free(people);
            cuesta_world_free(region);
        }
        assert_true(tried > 5 && listed == tried);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_every_layer_but_the_drainage),
        cmocka_unit_test(at_the_worlds_samples_it_has_the_worlds_values),
        cmocka_unit_test(its_rock_is_the_worlds_with_ore_whose_centre_lies_outside),
        cmocka_unit_test(it_lists_its_areas_and_peoples),
    };
    return cmocka_run_group_tests(tests, make_worlds, free_worlds);
}
