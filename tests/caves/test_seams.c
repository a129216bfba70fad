/* Caves are the same whatever the rectangle, the cell or the lap. */
#include "caves/caves.h"

/* Each of the part's is in the whole, `shift_m` farther east. Marks those in `is_seen`. */
static void assert_features_within(const cuesta_world *part, const cuesta_world *whole, FeatureId kind, double shift_m,
                                   bool *is_seen) {
    for (int32_t index = 0, count, same_count; index < feature_count(part, kind); index++) {
        int32_t twin = index_of(whole, kind, feature_id(part, kind, index));
        assert_true(twin >= 0);
        const cuesta_point *points = feature_points(part, kind, index, &count),
                           *same = feature_points(whole, kind, twin, &same_count);
        assert_int_equal(count, same_count);
        for (int32_t i = 0; i < count; i++) {
            cuesta_point moved = {points[i].x_m + shift_m, points[i].y_m, points[i].z_m, 0};
            assert_true(same_place(moved, same[i]) && points[i].width_m == same[i].width_m);
        }
        assert_same_fields(part, index, whole, twin, kind);
        if (is_seen) {
            is_seen[twin] = true;
        }
    }
}

static void assert_ground_within(const cuesta_world *part, const cuesta_world *whole, int32_t first_col,
                                 int32_t first_row) {
    static const LayerId LAYERS[] = {LAYER_ELEVATION, LAYER_WATER, LAYER_WATER_LEVEL, LAYER_SLOPE, LAYER_LAND_USE};
    for (int32_t i = 0; i < COUNT_OF(LAYERS); i++) {
        size_t bytes = layer_item_bytes(LAYERS[i]);
        for (int32_t row = 0; row < part->grid.height; row++) {
            assert_memory_equal((const char *)part->layers[LAYERS[i]] + bytes * (size_t)(row * part->grid.width),
                                (const char *)whole->layers[LAYERS[i]] +
                                    bytes * (size_t)((first_row + row) * whole->grid.width + first_col),
                                bytes * (size_t)part->grid.width);
        }
    }
}

/* The quarters meet at `middle`, on the plane. Gives the number of passages. */
static int32_t assert_quarters_fit(const cuesta_world *world, cuesta_point middle, int32_t half, double cell_m) {
    static bool is_seen[4 * MOST_CAVE_PASSAGES];
    double west_m = (round_d(middle.x_m / cell_m) - half) * cell_m,
           north_m = (round_d(middle.y_m / cell_m) - half) * cell_m;
    cuesta_world *whole = region_at(world, west_m, north_m, 2 * half + 1, 2 * half + 1, cell_m);
    int32_t passages = feature_count(whole, FEATURE_PASSAGES);
    memset(is_seen, 0, sizeof is_seen);
    for (int32_t quarter = 3; quarter >= 0; quarter--) {
        int32_t col = quarter % 2 * half, row = quarter / 2 * half;
        cuesta_world *part =
            region_at(world, west_m + col * cell_m, north_m + row * cell_m, half + 1, half + 1, cell_m);
        assert_features_within(part, whole, FEATURE_CAVES, 0, NULL);
        assert_features_within(part, whole, FEATURE_PASSAGES, 0, is_seen);
        assert_ground_within(part, whole, col, row);
        cuesta_world_free(part);
    }
    for (int32_t index = 0; index < passages; index++) {
        assert_true(is_seen[index]);
    }
    cuesta_world_free(whole);
    return passages;
}

static void quarters_fit_at_an_entrance(void **state) {
    (void)state;
    cuesta_world *world = make_world("island", 2, 65, 0, "");
    bool is_tried[CAVE_KINDS] = {false};
    int32_t passages = 0;
    for (int32_t cave = 0; cave < feature_count(world, FEATURE_CAVES); cave++) {
        int32_t kind = column_integer(world, CAVES_KIND, cave);
        passages += is_tried[kind]
                        ? 0
                        : assert_quarters_fit(world, point_of(world, FEATURE_CAVES, cave, 0), 30, kind & 1 ? 2 : 4);
        is_tried[kind] = true;
    }
    assert_true(passages > 100);
    cuesta_world_free(world);
}

static void every_cell_has_the_same_cave(void **state) {
    (void)state;
    cuesta_world *world = make_world("island", 1, 65, 0, "");
    cuesta_point entrance = point_of(world, FEATURE_CAVES, 0, 0);
    cuesta_world *coarse = region_around(world, entrance, 40, 4), *fine = region_around(world, entrance, 40, 0.25),
                 *far = region_around(world, entrance, 20, 16);
    assert_true(feature_count(fine, FEATURE_PASSAGES) > 0);
    assert_features_within(fine, coarse, FEATURE_PASSAGES, 0, NULL);
    assert_int_equal(feature_count(far, FEATURE_PASSAGES), 0);
    assert_true(index_of(far, FEATURE_CAVES, feature_id(world, FEATURE_CAVES, 0)) >= 0);
    cuesta_world_free(coarse);
    cuesta_world_free(fine);
    cuesta_world_free(far);
    cuesta_world_free(world);
}

/* A small globe's caves give way to one that is put on the seam, wherever the rock allows. */
static void caves_cross_the_seam_of_a_globe(void **state) {
    (void)state;
    const double lap_m = 8192;
    cuesta_world *world =
        make_world("island", 1, 64, 0, "globe=1 extent_m=8192 sea_fraction=0.1 basement=0 settlements=0");
    FeatureTable *caves = &world->features[FEATURE_CAVES];
    assert_true(feature_count(world, FEATURE_CAVES) > 0);
    caves->count = 1;
    feature_index_free(&world->host, &world->indices[FEATURE_CAVES]); /* since the cave will move */
    int32_t passages = 0;
    for (int32_t row = 4; row < 28 && passages == 0; row++) {
        cuesta_point at = *(cuesta_point *)caves->points.bytes = world_point(world, 0, row, 0);
        uint8_t rock = class_at(world, LAYER_ROCK, at);
        *(uint8_t *)caves->columns[column_place(CAVES_KIND)].values.bytes =
            rock == BASALT ? CAVE_LAVA_TUBE : CAVE_BRANCHWORK;
        if ((rock != LIMESTONE && rock != BASALT) || class_at(world, LAYER_WATER, at) != WATER_LAND) {
            continue;
        }
        at = converted(world, at, true);
        cuesta_world *west = region_at(world, -128, at.y_m - 128, 65, 65, 4),
                     *east = region_at(world, lap_m - 128, at.y_m - 128, 65, 65, 4);
        assert_int_equal(feature_count(west, FEATURE_PASSAGES), feature_count(east, FEATURE_PASSAGES));
        assert_features_within(west, east, FEATURE_PASSAGES, lap_m, NULL);
        assert_ground_within(west, east, 0, 0);
        passages = assert_quarters_fit(world, at, 32, 4);
        cuesta_world_free(west);
        cuesta_world_free(east);
    }
    assert_true(passages > 0);
    cuesta_world_free(world);
}

static void caves_between_fit_on_a_planet(void **state) {
    (void)state;
    cuesta_world *world = make_world("planet", 1, 96, 0, "caves=4");
    int32_t passages = 0;
    for (int32_t cave = 0; cave < 6 && passages == 0; cave++) {
        cuesta_point at = converted(world, point_of(world, FEATURE_CAVES, cave, 0), true);
        at.x_m += 1300;
        passages = assert_quarters_fit(world, at, 100, 4);
    }
    assert_true(passages > 0);
    cuesta_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quarters_fit_at_an_entrance),
        cmocka_unit_test(every_cell_has_the_same_cave),
        cmocka_unit_test(caves_cross_the_seam_of_a_globe),
        cmocka_unit_test(caves_between_fit_on_a_planet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
