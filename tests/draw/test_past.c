/* Maps of the past, and the age of the crust. */
#include "derive/saved.h"

#include "water/water.h"

enum { WORLDS = 3, PIXELS = 256 };
static cuesta_world *worlds[WORLDS];

static int make_worlds(void **state) {
    (void)state;
    worlds[0] = through_a_file(make_world("planet", 3, PIXELS, 0, ""));
    worlds[1] = make_world("planet", 8, PIXELS, 0, "drift_my=150");
    worlds[2] = make_world("continent", 3, PIXELS, 0, "tectonics=2");
    return 0;
}

static int free_worlds(void **state) {
    (void)state;
    for (int32_t i = 0; i < WORLDS; i++) {
        cuesta_world_free(worlds[i]);
    }
    return 0;
}

static cuesta_status draw_past(const cuesta_world *world, double ago_my, const char *style, const cuesta_host *host,
                               cuesta_drawing **drawing, cuesta_error *error) {
    cuesta_draw_options options = cuesta_default_draw_options();
    options.width = PIXELS;
    options.bare = 1;
    options.style = style;
    options.ago_my = ago_my;
    return cuesta_draw(world, &options, host, drawing, error);
}

/* 1 for each pixel that is not blue, to be freed. The pixels are the world's own samples. */
static uint8_t *land_of(const cuesta_world *world, double ago_my) {
    cuesta_drawing *drawing;
    assert_int_equal(draw_past(world, ago_my, "relief", NULL, &drawing, NULL), CUESTA_OK);
    int32_t width, height;
    const uint8_t *pixels = cuesta_drawing_pixels(drawing, &width, &height);
    assert_int_equal(width * height, grid_cells(&world->grid));
    uint8_t *land = malloc((size_t)grid_cells(&world->grid));
    for (int32_t i = 0; i < grid_cells(&world->grid); i++) {
        land[i] = pixels[4 * i + 2] < pixels[4 * i] + 20;
    }
    cuesta_drawing_free(drawing);
    return land;
}

static double shared_area_m2(const Grid *grid, const uint8_t *one, const uint8_t *other) {
    double area_m2 = 0;
    for (int32_t i = 0; i < grid_cells(grid); i++) {
        area_m2 += one[i] && other[i] ? grid_cell_area_m2(grid, i / grid->width) : 0;
    }
    return area_m2;
}

static void land_leaves_its_place_smoothly_and_keeps_its_area(void **state) {
    (void)state;
    for (int32_t i = 0; i < WORLDS; i++) {
        const Grid *grid = &worlds[i]->grid;
        double drift_my = worlds[i]->settings[SET_DRIFT];
        uint8_t *today = land_of(worlds[i], 0), *before = land_of(worlds[i], 0.01);
        double today_m2 = shared_area_m2(grid, today, today);
        assert_between(shared_area_m2(grid, today, before) / today_m2, 0.96, 1);
        for (int32_t step = 1; step <= 60; step++) {
            uint8_t *then = land_of(worlds[i], drift_my * step / 60);
            double then_m2 = shared_area_m2(grid, then, then);
            assert_between(shared_area_m2(grid, then, before) / then_m2, 0.85, 1);
            assert_between(then_m2 / today_m2, grid->globe ? 0.85 : 0.5, 1.15); /* a terrane may leave a flat map */
            free(before);
            before = then;
        }
        assert_between(shared_area_m2(grid, today, before) / today_m2, 0, grid->globe ? 0.6 : 0.9);
        free(today);
        free(before);
    }
}

/* The length of the mean of the land's places on the unit sphere: near 0 when it is scattered. */
static double gathering(const cuesta_world *world, double ago_my) {
    const Grid *grid = &world->grid;
    uint8_t *land = land_of(world, ago_my);
    Vec3 sum = {0, 0, 0};
    float area_m2 = (float)shared_area_m2(grid, land, land);
    for (int32_t i = 0; i < grid_cells(grid); i++) {
        int32_t row = i / grid->width;
        Vec3 at = vec_unit(grid_place(grid, (float)(i % grid->width), (float)row));
        sum = vec_add(sum, vec_scale(at, (float)land[i] * grid_cell_area_m2(grid, row) / area_m2));
    }
    free(land);
    return vec_length(sum);
}

static void the_continents_began_together(void **state) {
    (void)state;
    for (int32_t i = 0; i < 2; i++) {
        assert_between(gathering(worlds[i], worlds[i]->settings[SET_DRIFT]) - gathering(worlds[i], 0), 0.03, 1);
    }
}

static void assert_refused(const cuesta_world *world, double ago_my, const char *style, const char *mention) {
    cuesta_drawing *drawing;
    cuesta_error error;
    assert_int_equal(draw_past(world, ago_my, style, NULL, &drawing, &error), CUESTA_BAD_ARGUMENT);
    assert_mentions(error.message, mention);
}

static void what_has_no_past_is_refused(void **state) {
    (void)state;
    cuesta_world *island = make_world("island", 1, 33, 0, ""), *region = region_at(worlds[2], 1e6, 1e6, 9, 9, 500);
    assert_refused(worlds[1], 151, NULL, "give 0 to 150");
    assert_refused(worlds[1], -1, NULL, "give 0 to 150");
    assert_refused(worlds[1], NAN, NULL, "give 0 to 150");
    assert_refused(worlds[1], 10, "atlas", "relief");
    assert_refused(island, 10, NULL, "drift_my");
    assert_refused(region, 10, NULL, "its world");
    assert_false(world_has_layer(island, LAYER_CRUST_AGE));
    cuesta_world_free(island);
    cuesta_world_free(region);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    cuesta_status status = CUESTA_OUT_OF_MEMORY;
    for (int32_t allowed = 0; status != CUESTA_OK; allowed++) {
        Allowance allowance = {.left = allowed};
        cuesta_host host = rationed_host(&allowance);
        cuesta_drawing *drawing;
        status = draw_past(worlds[allowed % WORLDS], 50, NULL, &host, &drawing, NULL);
        assert_true(status == CUESTA_OK || status == CUESTA_OUT_OF_MEMORY);
        cuesta_drawing_free(drawing);
        assert_int_equal(allowance.held, 0);
    }
}

static void the_floor_is_young_and_sinks_with_age_and_the_land_is_old(void **state) {
    (void)state;
    for (int32_t i = 0; i < 2; i++) {
        float *age_my = whole_layer(worlds[i], LAYER_CRUST_AGE);
        const float *elevation_m = worlds[i]->layers[LAYER_ELEVATION];
        double depth_m[2] = {0, 0}, floors[2] = {0, 0}, deep = 0, old_deep = 0, land = 0, old_land = 0;
        for (int32_t cell = 0; cell < grid_cells(&worlds[i]->grid); cell++) {
            assert_between(age_my[cell], 0, 4500);
            bool is_old = age_my[cell] > 280, is_deep = elevation_m[cell] < -2500;
            land += elevation_m[cell] > 0;
            old_land += elevation_m[cell] > 0 && is_old;
            deep += is_deep;
            old_deep += is_deep && is_old;
            floors[age_my[cell] > 25] += is_deep;
            depth_m[age_my[cell] > 25] -= is_deep ? elevation_m[cell] : 0;
        }
        assert_between(old_land / land, 0.7, 1);
        assert_between(old_deep / deep, 0, 0.03);
        assert_between(depth_m[1] / floors[1] - depth_m[0] / floors[0], 500, 3000);
        free(age_my);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(land_leaves_its_place_smoothly_and_keeps_its_area),
                                       cmocka_unit_test(the_continents_began_together),
                                       cmocka_unit_test(what_has_no_past_is_refused),
                                       cmocka_unit_test(any_allocation_may_fail),
                                       cmocka_unit_test(the_floor_is_young_and_sinks_with_age_and_the_land_is_old)};
    return cmocka_run_group_tests(tests, make_worlds, free_worlds);
}
