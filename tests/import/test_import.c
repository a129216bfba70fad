/* Whole worlds on given heights, through the public API. */
#include "support/testing.h"

#include "base/hash.h"
#include "base/maths.h"
#include "cuesta/import.h"
#include "water/water.h"

#include <stdlib.h>

enum { WIDTH = 96, HEIGHT = 48, CELLS = WIDTH * HEIGHT };

static float given_m[CELLS];

static cuesta_heights heights_of_given(void) {
    return (cuesta_heights){sizeof(cuesta_heights), WIDTH, HEIGHT, given_m, 30, 45, 0, NULL};
}

/* A valley that falls to the west, with noise that makes a pit of every tenth sample or so. */
static void make_valley(uint64_t seed, float mouth_m) {
    for (int32_t row = 0, cell = 0; row < HEIGHT; row++) {
        for (int32_t col = 0; col < WIDTH; col++, cell++) {
            given_m[cell] = mouth_m + 0.5f * (float)col + 3 * abs_f((float)row - 20) + random_between(seed, cell, 0, 7);
        }
    }
}

static cuesta_world *imported(const cuesta_heights *heights, const char *setting, double value) {
    cuesta_recipe *recipe;
    cuesta_world *world;
    cuesta_error error;
    assert_int_equal(cuesta_recipe_new(NULL, &recipe, NULL), CUESTA_OK);
    assert_true(!setting || cuesta_recipe_set(recipe, setting, value, NULL) == CUESTA_OK);
    if (cuesta_import(recipe, heights, NULL, &world, &error) != CUESTA_OK) {
        fail_msg("%s", error.message);
    }
    cuesta_recipe_free(recipe);
    return world;
}

static int32_t count_water(const cuesta_world *world, Water kind) {
    const uint8_t *water = cuesta_world_stored_layer(world, "water");
    int32_t count = 0;
    for (int32_t cell = 0; cell < CELLS; cell++) {
        count += water[cell] == kind;
    }
    return count;
}

static bool warns_of(const cuesta_world *world, const char *words) {
    bool found = false;
    for (int32_t i = 0; cuesta_world_warning_at(world, i); i++) {
        found |= strstr(cuesta_world_warning_at(world, i), words) != NULL;
    }
    return found;
}

static void noisy_ground_stays_and_drains_without_lakes(void **state) {
    (void)state;
    cuesta_heights heights = heights_of_given();
    for (uint64_t seed = 0; seed < 4; seed++) {
        make_valley(seed, 300);
        cuesta_world *world = imported(&heights, NULL, 0);
        assert_memory_equal(cuesta_world_stored_layer(world, "elevation"), given_m, sizeof given_m);
        assert_true(cuesta_world_about(world)->cell_m == 30 && cuesta_world_about(world)->row_m == 45);
        assert_int_equal(count_water(world, WATER_SEA) + count_water(world, WATER_LAKE), 0);
        assert_null(cuesta_world_stored_layer(world, "void"));
        const float *area_m2 = cuesta_world_stored_layer(world, "drainage_area");
        int32_t largest = 0;
        for (int32_t cell = 0; cell < CELLS; cell++) {
            largest = area_m2[cell] > area_m2[largest] ? cell : largest;
        }
        assert_true(largest % WIDTH == 0 && abs(largest / WIDTH - 20) <= 3 &&
                    area_m2[largest] > 0.5f * CELLS * 30 * 45);
        cuesta_world_free(world);
    }
}

static void the_data_may_show_a_shallow_lake(void **state) {
    (void)state;
    cuesta_heights heights = heights_of_given();
    for (int32_t kind = 0; kind < 3; kind++) { /* a level sheet, a basin under sea level, and a mere hollow */
        for (int32_t row = 0, cell = 0; row < HEIGHT; row++) {
            for (int32_t col = 0; col < WIDTH; col++, cell++) {
                float floor_m = kind == 0 ? 1 : random_between(1, cell, 0.1f, 0.5f) * (kind == 1 ? -1.0f : 1.0f);
                bool in_hollow = col >= 30 && col < 40 && abs(row - 20) <= 4;
                given_m[cell] = col < 5 ? 0 : in_hollow ? floor_m : 1 + 0.02f * (float)col + 9 * abs_f((float)row - 20);
            }
        }
        cuesta_world *world = imported(&heights, NULL, 0);
        assert_int_equal(count_water(world, WATER_LAKE), kind == 2 ? 0 : 90);
        cuesta_world_free(world);
    }
}

static void gaps_are_reported_and_the_void_is_an_outlet(void **state) {
    (void)state;
    make_valley(1, 300);
    for (int32_t cell = 0; cell < CELLS; cell++) {
        given_m[cell] = cell % WIDTH < 10 || cell == 10 * WIDTH + 50 ? NAN : given_m[cell];
    }
    cuesta_heights heights = heights_of_given();
    cuesta_world *world = imported(&heights, NULL, 0);
    const uint8_t *is_void = cuesta_world_stored_layer(world, "void");
    const int32_t *receiver = cuesta_world_stored_layer(world, "receiver");
    for (int32_t cell = 0; cell < CELLS; cell++) {
        assert_int_equal(is_void[cell], cell % WIDTH < 10);
        assert_true(!is_void[cell] || receiver[cell] == cell);
    }
    assert_true(warns_of(world, "Filled 1 hole") && warns_of(world, "480 samples"));
    cuesta_world_free(world);
}

static void each_setting_does_what_its_help_says(void **state) {
    (void)state;
    make_valley(2, -30);
    for (int32_t cell = 0; cell < CELLS; cell++) {
        given_m[cell] = cell == 10 * WIDTH + 80 ? -1 : 8 * (float)round_i(given_m[cell] / 8);
    }
    cuesta_heights heights = heights_of_given();
    for (int32_t rule = 0, before = -1; rule <= 2; rule++) {
        cuesta_world *world = imported(&heights, "import_sea", rule);
        assert_true(count_water(world, WATER_SEA) > before);
        before = count_water(world, WATER_SEA);
        cuesta_world_free(world);
    }
    double before_m = 1e30;
    for (int32_t amount = 0; amount <= 2; amount++) {
        cuesta_world *world = imported(&heights, "import_erosion", amount);
        const float *elevation_m = cuesta_world_stored_layer(world, "elevation");
        double sum_m = 0;
        for (int32_t cell = 0; cell < CELLS; cell++) {
            assert_true(given_m[cell] <= 0 || elevation_m[cell] > 0);
            sum_m += elevation_m[cell];
        }
        assert_true(sum_m < before_m);
        before_m = sum_m;
        cuesta_world_free(world);
    }
    heights.step_m = 8;
    for (int32_t smoothing = 0; smoothing <= 1; smoothing++) {
        cuesta_world *world = imported(&heights, "import_smoothing", smoothing);
        const float *elevation_m = cuesta_world_stored_layer(world, "elevation");
        bool moved = false;
        for (int32_t cell = 0; cell < CELLS; cell++) {
            moved |= elevation_m[cell] != given_m[cell];
        }
        assert_true(moved == smoothing && warns_of(world, "import_smoothing=0") == smoothing);
        cuesta_world_free(world);
    }
}

static void the_georeference_survives_saving(void **state) {
    (void)state;
    Gathered saved = {NULL, 0};
    const uint16_t keys[] = {1, 1, 0, 1, 2057, 34736, 1, 0};
    cuesta_georeference place = {
        sizeof place, 1, 6.123456789012, 46, 0.001, 0.002, keys, (double[]){6378137}, "WGS 84|", 8, 1};
    cuesta_heights heights = heights_of_given();
    heights.georeference = &place;
    make_valley(3, 0);
    cuesta_world *world = imported(&heights, "globe", 1), *loaded;
    assert_int_equal(cuesta_world_save(world, gather, &saved, NULL), CUESTA_OK);
    assert_int_equal(cuesta_world_load(saved.bytes, saved.count, NULL, &loaded, NULL), CUESTA_OK);
    assert_true(cuesta_world_about(loaded)->is_globe &&
                cuesta_world_about(loaded)->hash == cuesta_world_about(world)->hash);
    assert_true(cuesta_world_about(loaded)->is_imported);
    cuesta_georeference kept = {.struct_size = sizeof kept};
    assert_true(cuesta_world_georeference(loaded, &kept));
    assert_true(kept.in_degrees && kept.west == place.west && kept.step_y == 0.002 && kept.geo_numbers[0] == 6378137);
    assert_int_equal(kept.geo_key_count, 8);
    assert_memory_equal(kept.geo_keys, keys, sizeof keys);
    assert_string_equal(kept.geo_text, "WGS 84|");
    free(saved.bytes);
    cuesta_world_free(world);
    cuesta_world_free(loaded);
}

static void bad_heights_are_refused(void **state) {
    (void)state;
    cuesta_recipe *recipe;
    assert_int_equal(cuesta_recipe_new(NULL, &recipe, NULL), CUESTA_OK);
    cuesta_heights bad[7];
    for (int32_t i = 0; i < COUNT_OF(bad); i++) {
        bad[i] = heights_of_given();
    }
    bad[0].struct_size = 0;
    bad[1].elevation_m = NULL;
    bad[2].height = 3;
    bad[3].cell_m = NAN;
    bad[4].row_m = -1;
    bad[5].step_m = INFINITY;
    bad[6].georeference = &(cuesta_georeference){.struct_size = sizeof(cuesta_georeference)};
    for (int32_t i = 0; i < COUNT_OF(bad); i++) {
        cuesta_world *world;
        assert_int_equal(cuesta_import(recipe, &bad[i], NULL, &world, NULL), CUESTA_BAD_ARGUMENT);
        assert_null(world);
    }
    cuesta_recipe_free(recipe);
}

static void *allocate_until(void *left, size_t bytes) { return --*(int32_t *)left < 0 ? NULL : malloc(bytes); }

static void release(void *unused, void *memory) {
    (void)unused;
    free(memory);
}

/* The stages after the ground is laid have their own such test. */
static int stop_at_the_stages(void *unused, const char *stage, float done) {
    (void)unused;
    return stage && done >= 0;
}

static cuesta_world *worn_blockout(int32_t size) {
    for (int32_t cell = 0; cell < CELLS; cell++) {
        int32_t row = cell / WIDTH;
        float x = (float)(cell % WIDTH) / WIDTH - 0.5f, y = (float)row / HEIGHT - 0.5f;
        given_m[cell] = 700 * exp_f(-10 * (x * x + y * y)) - 100;
    }
    cuesta_heights heights = heights_of_given();
    cuesta_recipe *recipe = make_recipe("island", 1, WIDTH, 0, "import_erosion=1");
    cuesta_world *world;
    assert_int_equal(cuesta_recipe_set(recipe, "import_size", size, NULL), CUESTA_OK);
    assert_int_equal(cuesta_import(recipe, &heights, NULL, &world, NULL), CUESTA_OK);
    cuesta_recipe_free(recipe);
    return world;
}

static void a_blockout_becomes_the_same_mountains_at_any_size(void **state) {
    (void)state;
    enum { FINER = 3 };
    cuesta_world *coarse = worn_blockout(0), *fine = worn_blockout(FINER * (WIDTH - 1) + 1);
    assert_int_equal(fine->grid.height, FINER * (HEIGHT - 1) + 1);
    assert_near(fine->grid.cell_m * FINER, coarse->grid.cell_m, 1e-9);
    const float *coarse_m = coarse->layers[LAYER_ELEVATION], *fine_m = fine->layers[LAYER_ELEVATION];
    double apart_m = 0, cut_m = 0, deep_in_valleys = 0, on_ridges = 0, high = 0;
    for (int32_t cell = 0; cell < CELLS; cell++) {
        float there_m = fine_m[FINER * (cell / WIDTH * fine->grid.width + cell % WIDTH)];
        assert_true((there_m > 0) == (given_m[cell] > 0));
        if (given_m[cell] > 200) {
            apart_m += abs_f(there_m - coarse_m[cell]);
            cut_m += abs_f(there_m - given_m[cell]);
            deep_in_valleys += there_m < 0.5f * given_m[cell];
            on_ridges += there_m > 0.8f * given_m[cell];
            high++;
        }
    }
    assert_between(apart_m / cut_m, 0, 0.5);
    assert_between(deep_in_valleys / high, 0.03, 0.6);
    assert_between(on_ridges / high, 0.1, 0.8);
    assert_between(figure_of(fine, "peak_m"), 480, 720);
    assert_lawful(fine);
    cuesta_world_free(coarse);
    cuesta_world_free(fine);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    make_valley(4, -20);
    for (int32_t cell = 0; cell < CELLS; cell++) {
        bool is_outside = cell < 4 * WIDTH || cell % WIDTH < 3 || cell % WIDTH > 90;
        given_m[cell] = is_outside || cell % 501 == 0 ? NAN
                        : cell % WIDTH < 45           ? min_f(given_m[cell], 1)
                                                      : given_m[cell];
    }
    cuesta_recipe *recipe;
    assert_int_equal(cuesta_recipe_new(NULL, &recipe, NULL), CUESTA_OK);
    cuesta_recipe_set(recipe, "import_erosion", 1, NULL);
    cuesta_recipe_set(recipe, "import_size", 40, NULL);
    cuesta_heights heights = heights_of_given();
    heights.step_m = 1;
    cuesta_status status = CUESTA_OUT_OF_MEMORY;
    for (int32_t allowed = 0; status == CUESTA_OUT_OF_MEMORY; allowed++) {
        int32_t left = allowed;
        cuesta_host host = {sizeof host, 1, &left, allocate_until, release, NULL, stop_at_the_stages, NULL, 0, NULL};
        cuesta_world *world;
        status = cuesta_import(recipe, &heights, &host, &world, NULL);
        assert_null(world);
    }
    assert_int_equal(status, CUESTA_CANCELLED);
    cuesta_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noisy_ground_stays_and_drains_without_lakes),
        cmocka_unit_test(the_data_may_show_a_shallow_lake),
        cmocka_unit_test(gaps_are_reported_and_the_void_is_an_outlet),
        cmocka_unit_test(each_setting_does_what_its_help_says),
        cmocka_unit_test(the_georeference_survives_saving),
        cmocka_unit_test(bad_heights_are_refused),
        cmocka_unit_test(a_blockout_becomes_the_same_mountains_at_any_size),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
