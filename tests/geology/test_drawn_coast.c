#include "support/testing.h"

#include "base/field.h"
#include "base/patches.h"

enum { PIXELS = 60, FINER = 8, SIDE = FINER * (PIXELS - 1) + 1 };

/* A slanted land cut by a strait of one pixel, and an islet of one pixel. */
static bool is_drawn_land(int32_t col, int32_t row) {
    return (col > 8 && col < 45 && col != 25 && row > 8 + col / 7 && row < 50) || (col == 52 && row == 30);
}

static cuesta_world *drawn_world(const char *preset, const char *settings) {
    static float land[PIXELS * PIXELS];
    for (int32_t i = 0; i < PIXELS * PIXELS; i++) {
        land[i] = is_drawn_land(i % PIXELS, i / PIXELS);
    }
    cuesta_recipe *recipe = make_recipe(preset, 4, SIDE, 0, settings);
    cuesta_world *world;
    assert_int_equal(cuesta_recipe_set_image(recipe, "land", land, PIXELS, PIXELS, NULL), CUESTA_OK);
    assert_int_equal(cuesta_generate(recipe, NULL, &world, NULL), CUESTA_OK);
    cuesta_recipe_free(recipe);
    return world;
}

static void without_roughness_every_pixel_is_kept(void **state) {
    (void)state;
    cuesta_world *world = drawn_world("island", "coast_roughness=0");
    const float *ground_m = world->layers[LAYER_ELEVATION];
    for (int32_t i = 0; i < PIXELS * PIXELS; i++) {
        assert_true((ground_m[FINER * (i / PIXELS * SIDE + i % PIXELS)] > 0) == is_drawn_land(i % PIXELS, i / PIXELS));
    }
    cuesta_world_free(world);
}

static void a_drawn_coast_is_a_shore_and_keeps_its_straits_and_islets(void **state) {
    (void)state;
    for (int32_t preset = 0; preset < 2; preset++) {
        cuesta_world *world = drawn_world(preset ? "continent" : "island", "");
        const float *ground_m = world->layers[LAYER_ELEVATION];
        Job job;
        job_begin(&job, NULL);
        uint8_t *is_land = SCRATCH(&job, uint8_t, grid_cells(&world->grid));
        int32_t level_floor = 0, leftmost = SIDE, rightmost = 0;
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            is_land[i] = ground_m[i] > 0;
            level_floor += i > 0 && !is_land[i] && ground_m[i] == ground_m[i - 1];
            if (i > 0 && is_land[i] && !is_land[i - 1]) {
                assert_between((ground_m[i] - ground_m[i - 1]) / world->grid.cell_m, 0, 1);
                bool is_straight = i % SIDE < 15 * FINER && i / SIDE > 15 * FINER && i / SIDE < 45 * FINER;
                leftmost = is_straight ? min_i(leftmost, i % SIDE) : leftmost;
                rightmost = is_straight ? max_i(rightmost, i % SIDE) : rightmost;
            }
        }
        assert_int_equal(find_patches(&job, &world->grid, is_land).count, 3);
        assert_between(level_floor, 0, SIDE * SIDE / 1000.0);
        assert_between(rightmost - leftmost, 2, 0.025 * SIDE);
        assert_lawful(world);
        assert_int_equal(job_end(&job, NULL), CUESTA_OK);
        cuesta_world_free(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(without_roughness_every_pixel_is_kept),
                                       cmocka_unit_test(a_drawn_coast_is_a_shore_and_keeps_its_straits_and_islets)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
