/* A region is the world that it was made from, closer. */
#include "regions.h"

#include "base/field.h"
#include "cuesta/import.h"

#include <pthread.h>
#include <stdlib.h>

static int make_highlands(void **state) {
    *state = make_world("highlands", 4, 97, 0, "");
    return 0;
}

static int free_world(void **state) {
    cuesta_world_free(*state);
    return 0;
}

static void assert_water_is_lawful(const cuesta_world *region) {
    const float *ground_m = region->layers[LAYER_ELEVATION], *level_m = region->layers[LAYER_WATER_LEVEL];
    const uint8_t *water = region->layers[LAYER_WATER];
    for (int32_t i = 0; i < grid_cells(&region->grid); i++) {
        assert_true(water[i] == WATER_LAND ? level_m[i] == ground_m[i] : level_m[i] >= ground_m[i]);
        assert_true(water[i] != WATER_SEA || level_m[i] == 0);
    }
    for (int32_t index = 0, count; index < feature_count(region, FEATURE_RIVERS); index++) {
        const cuesta_point *points = feature_points(region, FEATURE_RIVERS, index, &count);
        for (int32_t i = 1; i < count; i++) {
            assert_true(points[i].z_m <= points[i - 1].z_m);
        }
    }
}

static void the_whole_map_keeps_its_shape_rivers_and_lakes(void **state) {
    const cuesta_world *world = *state;
    enum { FINER = 5 };
    int32_t side = FINER * (world->grid.width - 1) + 1;
    cuesta_world *region = region_at(world, 0, 0, side, side, world->grid.cell_m / FINER);
    const float *coarse_m = world->layers[LAYER_ELEVATION], *fine_m = region->layers[LAYER_ELEVATION];
    double squares = 0, count = 0, highest_m = 0;
    for (int32_t row = 1; row < world->grid.height - 1; row++) {
        for (int32_t col = 1; col < world->grid.width - 1; col++, count++) {
            double error_m = -coarse_m[row * world->grid.width + col];
            highest_m = max_d(highest_m, -error_m);
            for (int32_t i = 0; i < FINER * FINER; i++) {
                error_m += fine_m[(FINER * row + i / FINER - 2) * side + FINER * col + i % FINER - 2] / (FINER * FINER);
            }
            squares += error_m * error_m;
        }
    }
    assert_between(sqrt(squares / count) / highest_m, 1e-4, 0.02);
    const FeatureId kinds[] = {FEATURE_RIVERS, FEATURE_LAKES, FEATURE_ROADS, FEATURE_SETTLEMENTS};
    for (int32_t k = 0; k < COUNT_OF(kinds); k++) {
        assert_true(feature_count(world, kinds[k]) > 0);
        for (int32_t index = 0; index < feature_count(world, kinds[k]); index++) {
            assert_true(index_of(region, kinds[k], feature_id(world, kinds[k], index)) >= 0);
        }
    }
    cuesta_point deepest = point_of(world, FEATURE_LAKES, 0, 0);
    assert_int_equal(class_at(region, LAYER_WATER, deepest), WATER_LAKE);
    assert_true(value_at(region, LAYER_WATER_LEVEL, deepest) == deepest.z_m);
    assert_water_is_lawful(region);
    cuesta_world_free(region);
}

static void a_channel_has_its_rivers_width(void **state) {
    int32_t longest = 0;
    for (int32_t index = 0; index < feature_count(*state, FEATURE_RIVERS); index++) {
        longest = column_number(*state, RIVERS_LENGTH_M, index) > column_number(*state, RIVERS_LENGTH_M, longest)
                      ? index
                      : longest;
    }
    cuesta_world *region = region_around(*state, point_of(*state, FEATURE_RIVERS, longest, 0.5), 301, 0.5);
    double expected_m2 = 0, found_m2 = 0;
    for (int32_t index = 0, count; index < feature_count(region, FEATURE_RIVERS); index++) {
        const cuesta_point *at = feature_points(region, FEATURE_RIVERS, index, &count);
        for (int32_t i = 1; i < count; i++) {
            expected_m2 += hypot(at[i].x_m - at[i - 1].x_m, at[i].y_m - at[i - 1].y_m) * at[i].width_m;
        }
    }
    for (int32_t i = 0; i < grid_cells(&region->grid); i++) {
        found_m2 += 0.25 * (((const uint8_t *)region->layers[LAYER_WATER])[i] == WATER_RIVER);
    }
    assert_between(found_m2 / expected_m2, 0.75, 1.05); /* the line runs a little past the region's edges */
    assert_water_is_lawful(region);
    cuesta_world_free(region);
}

static bool has_stream_near(const cuesta_world *region, FeatureId kind, int32_t except, cuesta_point end) {
    for (int32_t index = 0, count; index < feature_count(region, kind); index++) {
        const cuesta_point *at = feature_points(region, kind, index, &count);
        for (int32_t i = 0; index != except && i < count; i++) {
            if (hypot(at[i].x_m - end.x_m, at[i].y_m - end.y_m) < 1 + at[i].width_m) {
                return true;
            }
        }
    }
    return false;
}

static void brooks_run_down_to_other_water(void **state) {
    cuesta_world *region = region_around(*state, point_of(*state, FEATURE_PEAKS, 0, 0), 400, 20);
    int32_t inside = 0, joined = 0;
    for (int32_t index = 0; index < feature_count(region, FEATURE_BROOKS); index++) {
        cuesta_point end = point_of(region, FEATURE_BROOKS, index, 1);
        assert_true(end.z_m <= point_of(region, FEATURE_BROOKS, index, 0).z_m);
        if (max_f(abs_f(world_col(region, end.x_m) - 200), abs_f(world_row(region, end.y_m) - 200)) < 195) {
            uint8_t water = class_at(region, LAYER_WATER, end);
            inside++;
            joined += water == WATER_SEA || water == WATER_LAKE ||
                      has_stream_near(region, FEATURE_BROOKS, index, end) ||
                      has_stream_near(region, FEATURE_RIVERS, -1, end);
        }
    }
    assert_true(inside > 50);
    assert_between(joined, 0.95 * inside, inside);
    cuesta_world_free(region);
}

/* The mean slope, and how the gradient's heading leans to the lattice's axes or diagonals: from -1 to 1. */
static double mean_slope_deg(const cuesta_world *region, double *lean) {
    const float *slope_deg = region->layers[LAYER_SLOPE], *aspect_deg = region->layers[LAYER_ASPECT];
    double sum = 0, cells = grid_cells(&region->grid);
    *lean = 0;
    for (int32_t i = 0; i < grid_cells(&region->grid); i++) {
        sum += slope_deg[i] / cells;
        *lean += cos(4 * aspect_deg[i] * PI / 180) / cells;
    }
    return sum;
}

static void smooth_land_stays_smooth_and_rough_land_gains_valleys(void **state) {
    (void)state;
    enum { SIDE = 33, CELL_M = 400 };
    double gain[2];
    for (int32_t is_rough = 0; is_rough < 2; is_rough++) {
        float ground[SIDE * SIDE];
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            int32_t row = i / SIDE;
            float cone_m = 1500 - 60 * hypot_f((float)(i % SIDE - 16), (float)(row - 16));
            ground[i] = cone_m + (float)is_rough * 55 * random_unit(7, i);
        }
        cuesta_heights heights = {sizeof heights, SIDE, SIDE, ground, CELL_M, CELL_M, 0, NULL};
        cuesta_recipe *recipe = make_recipe("island", 1, SIDE, SIDE, "settlements=0");
        cuesta_world *world;
        assert_int_equal(cuesta_import(recipe, &heights, NULL, &world, NULL), CUESTA_OK);
        cuesta_world *coarse = region_at(world, 1600, 1600, 25, 25, CELL_M),
                     *fine = region_at(world, 1600, 1600, 193, 193, 50);
        double lean;
        gain[is_rough] = 1 / mean_slope_deg(coarse, &lean);
        gain[is_rough] *= mean_slope_deg(fine, &lean);
        assert_between(lean, -0.08, 0.08);
        cuesta_world_free(coarse);
        cuesta_world_free(fine);
        cuesta_world_free(world);
        cuesta_recipe_free(recipe);
    }
    assert_between(gain[0], 0.95, 1.15);
    assert_between(gain[1], gain[0] + 0.15, 2);
}

static void finer_cells_show_the_same_ground(void **state) {
    for (int32_t place = 0; place < 6; place++) {
        double x_m = 8 * (400 + 500 * place), y_m = 8 * (3000 - 430 * place);
        cuesta_world *coarse = region_at(*state, x_m, y_m, 33, 33, 8);
        for (int32_t finer = 2; finer <= 4; finer *= 2) {
            cuesta_world *fine = region_at(*state, x_m, y_m, 32 * finer + 1, 32 * finer + 1, 8.0 / finer);
            double squares = 0;
            for (int32_t i = 0; i < 33 * 33; i++) {
                int32_t row = i / 33;
                cuesta_point at = world_point(coarse, i % 33, row, 0);
                squares += square_f(value_at(coarse, LAYER_ELEVATION, at) - value_at(fine, LAYER_ELEVATION, at));
            }
            assert_between(sqrt(squares / (33 * 33)), 0, 1);
            cuesta_world_free(fine);
        }
        cuesta_world_free(coarse);
    }
}

typedef struct Errand {
    const cuesta_world *world;
    uint64_t hash;
} Errand;

static void *make_on_thread(void *errand) {
    cuesta_region_options options = options_at(9000, 14000, 70, 50, 3);
    cuesta_world *region = NULL;
    cuesta_region(((Errand *)errand)->world, &options, NULL, &region, NULL);
    ((Errand *)errand)->hash = region ? region->about.hash : 0;
    cuesta_world_free(region);
    return NULL;
}

static void threads_and_files_give_the_same_region(void **state) {
    const cuesta_world *world = *state;
    Errand errands[3] = {{world, 0}, {world, 0}, {world, 0}};
    pthread_t threads[3];
    for (int32_t i = 0; i < 3; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, make_on_thread, &errands[i]), 0);
    }
    cuesta_world *region = region_at(world, 9000, 14000, 70, 50, 3), *loaded;
    for (int32_t i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
        assert_true(errands[i].hash == region->about.hash);
    }
    Gathered file = {0};
    assert_int_equal(cuesta_world_save(region, gather, &file, NULL), CUESTA_OK);
    assert_int_equal(cuesta_world_load(file.bytes, file.count, NULL, &loaded, NULL), CUESTA_OK);
    assert_true(loaded->about.hash == region->about.hash && loaded->about.parent_hash == world->about.hash);
    assert_true(loaded->about.ground_cell_m == 3 && loaded->about.origin_m[1] == 14001);
    free(file.bytes);
    cuesta_world_free(loaded);
    cuesta_world_free(region);
}

static void *allocate_until(void *left, size_t bytes) { return (*(int32_t *)left)-- > 0 ? malloc(bytes) : NULL; }
static void release_plainly(void *left, void *memory) {
    (void)left;
    free(memory);
}

static void any_allocation_may_fail(void **state) {
    cuesta_point at = point_of(*state, FEATURE_SETTLEMENTS, feature_count(*state, FEATURE_SETTLEMENTS) - 1, 0);
    cuesta_region_options options = options_at(at.x_m - 30, at.y_m - 30, 17, 17, 4);
    cuesta_status status = CUESTA_OUT_OF_MEMORY;
    for (int32_t allowed = 0; status == CUESTA_OUT_OF_MEMORY; allowed += 1 + allowed / 16) {
        int32_t left = allowed;
        cuesta_host host = cuesta_default_host();
        host.allocate = allocate_until;
        host.release = release_plainly;
        host.user = &left;
        host.threads = 1;
        cuesta_world *region;
        status = cuesta_region(*state, &options, &host, &region, NULL);
        assert_int_equal(region != NULL, status == CUESTA_OK);
        cuesta_world_free(region);
    }
    assert_int_equal(status, CUESTA_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_whole_map_keeps_its_shape_rivers_and_lakes),
                                       cmocka_unit_test(a_channel_has_its_rivers_width),
                                       cmocka_unit_test(brooks_run_down_to_other_water),
                                       cmocka_unit_test(smooth_land_stays_smooth_and_rough_land_gains_valleys),
                                       cmocka_unit_test(finer_cells_show_the_same_ground),
                                       cmocka_unit_test(threads_and_files_give_the_same_region),
                                       cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, make_highlands, free_world);
}
