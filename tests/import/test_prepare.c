/* What is sea, what is outside the map, and what may change. */
#include "base/hash.h"
#include "import/import.h"

#include <setjmp.h>

#include <cmocka.h>

enum { WIDTH = 96, HEIGHT = 48, CELLS = WIDTH * HEIGHT };

static float given_m[CELLS], elevation_m[CELLS];
static uint8_t is_sea[CELLS], is_void[CELLS];

static int32_t at(int32_t col, int32_t row) { return row * WIDTH + col; }

static void paint(int32_t west, int32_t north, int32_t east, int32_t south, float height_m) {
    for (int32_t row = north; row < south; row++) {
        for (int32_t col = west; col < east; col++) {
            given_m[at(col, row)] = height_m;
        }
    }
}

static void paint_all(float height_m) { paint(0, 0, WIDTH, HEIGHT, height_m); }

/* Also checks the laws that hold for any input. */
static Prepared prepare(bool globe, SeaRule rule, float step_m) {
    Job job;
    job_begin(&job, NULL);
    Grid grid = globe ? grid_globe(WIDTH, 4e7) : grid_flat(WIDTH, HEIGHT, 30);
    memcpy(elevation_m, given_m, sizeof given_m);
    Prepared prepared = import_prepare(&job, &grid, (SeaChoice){.rule = rule}, step_m, elevation_m, is_sea, is_void);
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
    for (int32_t cell = 0; cell < CELLS; cell++) {
        assert_true(is_finite_f(elevation_m[cell]));
        assert_true(!is_sea[cell] || (elevation_m[cell] <= 0 && !is_void[cell]));
        if (is_finite_f(given_m[cell])) {
            assert_true(abs_f(elevation_m[cell] - given_m[cell]) <= step_m / 2 && !is_void[cell]);
            assert_true((elevation_m[cell] > 0) == (given_m[cell] > 0));
        }
    }
    return prepared;
}

static int32_t sea_cells(Prepared prepared) {
    int32_t count = 0;
    for (int32_t cell = 0; cell < CELLS; cell++) {
        count += is_sea[cell];
    }
    assert_true((count > 0) == (prepared.sea_share > 0));
    return count;
}

static Prepared prepare_plainly(void) { return prepare(false, SEA_RULE_OCEAN, 0); }

static void flat_zero_is_sea_and_a_far_basin_is_not(void **state) {
    (void)state;
    paint_all(0);
    assert_int_equal(sea_cells(prepare_plainly()), CELLS);
    paint(10, 4, 90, 44, 50);
    paint(30, 20, 40, 30, -80);
    paint(60, 20, 70, 30, 0);
    Prepared prepared = prepare_plainly();
    assert_true(is_sea[0] && is_sea[at(65, 25)] && !is_sea[at(35, 25)]);
    assert_int_equal(prepared.sunken_cells, 100);
    assert_int_equal(prepare(false, SEA_RULE_ALL, 0).sunken_cells, 0);
    assert_int_equal(sea_cells(prepare(false, SEA_RULE_NONE, 0)), 0);
}

static void an_inland_map_has_no_sea(void **state) {
    (void)state;
    paint_all(300);
    paint(0, 0, 1, 1, 0);
    paint(30, 10, 60, 40, -80);
    assert_int_equal(sea_cells(prepare_plainly()), 0);
    paint_all(-200);
    assert_int_equal(sea_cells(prepare_plainly()), 0);
}

static void a_deep_basin_behind_a_short_low_neck_is_sea(void **state) {
    (void)state;
    paint_all(60);
    paint(0, 0, 10, HEIGHT, -3000);
    paint(11, 2, 30, 12, -2000);
    paint(32, 2, 45, 12, -500);  /* behind the first */
    paint(11, 20, 20, 26, -5);   /* a polder */
    paint(10, 20, 11, 26, 2);    /* and its dike */
    paint(11, 34, 20, 40, -45);  /* lower than the sea, behind higher hills */
    paint(55, 2, 70, 12, -1000); /* too far */
    assert_int_equal(prepare_plainly().straits, 2);
    assert_true(is_sea[at(20, 5)] && is_sea[at(40, 5)]);
    assert_false(is_sea[at(15, 22)] || is_sea[at(15, 36)] || is_sea[at(60, 5)]);
}

static void a_globe_has_oceans_and_no_edge(void **state) {
    (void)state;
    paint_all(500);
    paint(30, 10, 60, 40, -4000);
    paint(0, 20, 3, 24, -100);
    paint(92, 30, WIDTH, 34, NAN);
    Prepared prepared = prepare(true, SEA_RULE_OCEAN, 0);
    assert_true(sea_cells(prepared) == 900 && prepared.holes == 1 && prepared.void_cells == 0);
}

static void nodata_is_sea_beyond_a_coast_and_void_beyond_high_ground(void **state) {
    (void)state;
    for (int32_t high = 0; high < 2; high++) {
        for (int32_t row = 0; row < HEIGHT; row++) {
            for (int32_t col = 0; col < WIDTH; col++) {
                float inland = 20 - hypot_f((float)col - 48, (float)row - 24);
                given_m[at(col, row)] = inland > 0 ? 900 * (float)high + 5 * inland : NAN;
            }
        }
        Prepared prepared = prepare_plainly();
        assert_true(is_sea[0] == !high && is_void[0] == high);
        assert_int_equal(high ? sea_cells(prepared) : prepared.void_cells, 0);
    }
}

static void a_country_has_both_a_coast_and_a_border(void **state) {
    (void)state;
    paint_all(NAN);
    for (int32_t col = 20; col < 76; col++) {
        paint(col, 8, col + 1, 40, col < 48 ? 1 : 20 * (float)col);
    }
    prepare_plainly();
    assert_true(is_sea[at(2, 24)] && is_void[at(93, 24)]);
}

static void a_clipped_valley_can_drain_into_the_void(void **state) {
    (void)state;
    paint_all(NAN);
    for (int32_t row = 8; row < 40; row++) {
        for (int32_t col = 20; col < 76; col++) {
            given_m[at(col, row)] = 500 + (float)col + 10 * abs_f((float)row - 24);
        }
    }
    prepare_plainly();
    assert_true(is_void[at(19, 24)] && elevation_m[at(19, 24)] < elevation_m[at(20, 24)]);
}

static void a_hole_in_a_plane_is_filled_with_the_plane(void **state) {
    (void)state;
    for (int32_t row = 0; row < HEIGHT; row++) {
        for (int32_t col = 0; col < WIDTH; col++) {
            given_m[at(col, row)] = (float)(400 + 3 * col - 2 * row);
        }
    }
    paint(30, 10, 55, 31, NAN);
    paint(70, 40, 71, 41, -INFINITY);
    Prepared prepared = prepare_plainly();
    assert_true(prepared.holes == 2 && prepared.hole_cells == 25 * 21 + 1);
    for (int32_t row = 0; row < HEIGHT; row++) {
        for (int32_t col = 0; col < WIDTH; col++) {
            assert_true(abs_f(elevation_m[at(col, row)] - (float)(400 + 3 * col - 2 * row)) < 1.5f);
        }
    }
}

static void terraces_become_the_slope_that_they_came_from(void **state) {
    (void)state;
    const float step_m = 4;
    static float true_m[CELLS];
    for (int32_t row = 0; row < HEIGHT; row++) {
        for (int32_t col = 0; col < WIDTH; col++) {
            true_m[at(col, row)] = 100 + 0.4f * (float)col + 9 * sin_f(0.08f * (float)row);
            given_m[at(col, row)] = step_m * (float)round_i(true_m[at(col, row)] / step_m);
        }
    }
    prepare(false, SEA_RULE_OCEAN, step_m);
    float before = 0, after = 0;
    for (int32_t row = 8; row < HEIGHT - 8; row++) {
        for (int32_t cell = at(10, row); cell < at(WIDTH - 10, row); cell++) {
            before += square_f(given_m[cell] - true_m[cell]);
            after += square_f(elevation_m[cell] - true_m[cell]);
            assert_true(elevation_m[cell + 1] > elevation_m[cell]);
        }
    }
    assert_true(after < before / 16);
}

static void the_laws_hold_on_any_patchwork(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 60; seed++) {
        paint_all(seed % 3 ? 40 : NAN);
        for (int32_t patch = 0; patch < 40; patch++) {
            uint32_t bits = hash_cell((uint32_t)seed, patch, 0);
            int32_t col = (int32_t)(bits % WIDTH), row = (int32_t)(bits / 128 % HEIGHT);
            float height_m = 10 * (float)floor_i(random_between(seed, patch, -6, 12));
            paint(col, row, min_i(col + 1 + patch % 19, WIDTH), min_i(row + 1 + patch % 13, HEIGHT),
                  patch % 5 ? height_m : NAN);
        }
        prepare(seed % 2, (SeaRule)(seed / 2 % 3), seed % 5 ? 10 : 0);
    }
}

static void impossible_heights_are_refused(void **state) {
    (void)state;
    const float heights_m[] = {NAN, 1e20f};
    for (int32_t i = 0; i < 2; i++) {
        Job job;
        job_begin(&job, NULL);
        Grid grid = grid_flat(WIDTH, HEIGHT, 30);
        paint_all(heights_m[i]);
        import_prepare(&job, &grid, (SeaChoice){.rule = SEA_RULE_OCEAN}, 1, given_m, is_sea, is_void);
        assert_int_equal(job_end(&job, NULL), CUESTA_BAD_ARGUMENT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_zero_is_sea_and_a_far_basin_is_not),
        cmocka_unit_test(an_inland_map_has_no_sea),
        cmocka_unit_test(a_deep_basin_behind_a_short_low_neck_is_sea),
        cmocka_unit_test(a_globe_has_oceans_and_no_edge),
        cmocka_unit_test(nodata_is_sea_beyond_a_coast_and_void_beyond_high_ground),
        cmocka_unit_test(a_country_has_both_a_coast_and_a_border),
        cmocka_unit_test(a_clipped_valley_can_drain_into_the_void),
        cmocka_unit_test(a_hole_in_a_plane_is_filled_with_the_plane),
        cmocka_unit_test(terraces_become_the_slope_that_they_came_from),
        cmocka_unit_test(the_laws_hold_on_any_patchwork),
        cmocka_unit_test(impossible_heights_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
