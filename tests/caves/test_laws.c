/* Every cave lies in its rock, under the ground, and can be reached from the day. */
#include "caves/caves.h"

typedef struct Census {
    int32_t listed, found, exact, kinds[CAVE_KINDS];
    int32_t passages[PASSAGE_ENTRANCE + 1], flooded, dripstone, lower;
} Census;

static void assert_passage_lawful(const cuesta_world *world, const cuesta_world *region, int32_t index, CaveKind cave) {
    int32_t count;
    const cuesta_point *points = feature_points(region, FEATURE_PASSAGES, index, &count);
    bool is_roofed = column_number(region, PASSAGES_KIND, index) <= PASSAGE_CHAMBER;
    double height_m = column_number(region, PASSAGES_HEIGHT_M, index);
    assert_true(count >= 2);
    assert_between(height_m, 1, 20);
    assert_between(column_number(region, PASSAGES_WATER_M, index), 0,
                   column_number(region, PASSAGES_HAS_DRIPSTONE, index) > 0 ? 0 : height_m);
    for (int32_t i = 0; i < count; i++) {
        cuesta_point at = converted(world, points[i], false);
        const char *rock = cuesta_world_rock(world, at.x_m, at.y_m, at.z_m, NULL);
        if (cave == CAVE_SEA) {
            assert_string_not_equal(rock, "shale");
        } else {
            assert_string_equal(rock, cave == CAVE_LAVA_TUBE ? "basalt" : "limestone");
        }
        assert_between(at.width_m, 0.5, 30);
        if (is_within_region(region, points[i])) {
            assert_between(value_at(region, LAYER_ELEVATION, points[i]) - at.z_m, is_roofed ? height_m : 0, 1000);
            assert_true(cave >= CAVE_LAVA_TUBE || value_at(region, LAYER_PRECIPITATION, points[i]) >= 250);
        }
    }
}

/* Spreads from the main entrance along passages that share an end. */
static void assert_connected(const cuesta_world *region, int32_t cave, int32_t first, int32_t end) {
    static cuesta_point reached[MOST_CAVE_PASSAGES + 1];
    bool is_reached[MOST_CAVE_PASSAGES] = {false};
    int32_t count = 1, mouths;
    const cuesta_point *entrances = feature_points(region, FEATURE_CAVES, cave, &mouths);
    reached[0] = entrances[0];
    for (int32_t done = 0; done < count; done++) {
        for (int32_t index = first; index < end; index++) {
            for (int32_t side = 0; side < 2 && !is_reached[index - first]; side++) {
                is_reached[index - first] = same_place(point_of(region, FEATURE_PASSAGES, index, side), reached[done]);
                reached[count] = point_of(region, FEATURE_PASSAGES, index, 1 - side);
                count += is_reached[index - first];
            }
        }
    }
    assert_int_equal(count, end - first + 1);
    for (int32_t mouth = 0; mouth < mouths; mouth++) {
        bool is_start = false;
        for (int32_t index = first; index < end; index++) {
            is_start |= same_place(point_of(region, FEATURE_PASSAGES, index, 0), entrances[mouth]);
        }
        assert_true(is_start);
        if (is_within_region(region, entrances[mouth]) && class_at(region, LAYER_LAND_USE, entrances[mouth]) == 0) {
            assert_between(value_at(region, LAYER_ELEVATION, entrances[mouth]) - entrances[mouth].z_m, -0.001, 0.5);
        }
    }
}

static void count_lawful_caves(const cuesta_world *world, const cuesta_world *region, Census *census) {
    int32_t first = 0;
    for (int32_t cave = 0; cave < feature_count(region, FEATURE_CAVES); cave++) {
        CaveKind kind = (CaveKind)column_number(region, CAVES_KIND, cave);
        int32_t end = cave_passages_end(region, cave, first);
        assert_true(end > first + 1);
        assert_connected(region, cave, first, end);
        census->kinds[kind]++;
        for (; first < end; first++) {
            assert_passage_lawful(world, region, first, kind);
            census->passages[(int32_t)column_number(region, PASSAGES_KIND, first)]++;
            census->flooded += column_number(region, PASSAGES_IS_FLOODED, first) > 0;
            census->dripstone += column_number(region, PASSAGES_HAS_DRIPSTONE, first) > 0;
            census->lower += column_number(region, PASSAGES_LEVEL, first) > 0;
        }
    }
    assert_int_equal(first, feature_count(region, FEATURE_PASSAGES));
    assert_int_equal(cuesta_world_why_no_caves(region) == NULL, first > 0);
}

/* The first `most`, and any other of a kind not yet seen. */
static void visit_listed_caves(const cuesta_world *world, int32_t most, Census *census) {
    static const double CELLS_M[] = {4, 3, 4, 1.7};
    for (int32_t cave = 0; cave < feature_count(world, FEATURE_CAVES); cave++) {
        if (cave >= most && census->kinds[column_integer(world, CAVES_KIND, cave)] > 0) {
            continue;
        }
        cuesta_point entrance = point_of(world, FEATURE_CAVES, cave, 0);
        double cell_m = CELLS_M[cave % COUNT_OF(CELLS_M)];
        cuesta_world *region = region_around(world, entrance, 80, cell_m);
        int32_t index = index_of(region, FEATURE_CAVES, feature_id(world, FEATURE_CAVES, cave));
        count_lawful_caves(world, region, census);
        census->listed++;
        if (index >= 0) {
            cuesta_point dug = point_of(region, FEATURE_CAVES, index, 0), listed = converted(world, entrance, true);
            census->found++;
            census->exact += hypot(dug.x_m - listed.x_m, dug.y_m - listed.y_m) < 0.01;
            assert_string_equal(column_text(region, CAVES_NAME, index), column_text(world, CAVES_NAME, cave));
            assert_string_equal(column_text(region, CAVES_KIND, index), column_text(world, CAVES_KIND, cave));
        }
        cuesta_world_free(region);
    }
}

static bool has_every_kind(const Census *census) {
    bool has_all = true;
    for (int32_t kind = 0; kind < CAVE_KINDS; kind++) {
        has_all &= census->kinds[kind] > 0;
    }
    return has_all;
}

static void islands_have_every_kind_of_lawful_cave(void **state) {
    (void)state;
    Census census = {0};
    for (uint64_t seed = 1; seed <= 2 || (seed <= 12 && !has_every_kind(&census)); seed++) {
        cuesta_world *world = make_world("island", seed, 129, 0, "");
        assert_between(figure_of(world, "caves"), 3, 100);
        visit_listed_caves(world, seed <= 2 ? 10 : 0, &census);
        cuesta_world_free(world);
    }
    assert_between(census.found, 0.95 * census.listed, census.listed);
    assert_between(census.exact, 0.7 * census.listed, census.listed);
    assert_true(has_every_kind(&census));
    assert_true(census.passages[PASSAGE_CHAMBER] > 0 && census.passages[PASSAGE_SHAFT] > 0);
    assert_true(census.flooded > 0 && census.dripstone > 0 && census.lower > 0);
}

static void other_worlds_have_lawful_caves(void **state) {
    (void)state;
    static const char *const PRESETS[] = {"highlands", "volcanic-isle", "continent", "planet"};
    Census census = {0};
    for (int32_t preset = 0; preset < COUNT_OF(PRESETS); preset++) {
        cuesta_world *world = make_world(PRESETS[preset], 5, preset == 3 ? 128 : 64, 0, "");
        assert_true(feature_count(world, FEATURE_CAVES) > 0);
        visit_listed_caves(world, 3, &census);
        cuesta_world_free(world);
    }
    assert_between(census.found, 0.85 * census.listed, census.listed);
}

static void a_continent_has_caves_between_those_it_lists(void **state) {
    (void)state;
    cuesta_world *world = make_world("continent", 2, 64, 0, "caves=4");
    Census census = {0};
    int32_t unlisted = 0;
    for (int32_t cave = 0; cave < 3 && unlisted == 0; cave++) {
        cuesta_world *region = region_around(world, point_of(world, FEATURE_CAVES, cave, 0), 400, 4);
        count_lawful_caves(world, region, &census);
        for (int32_t index = 0; index < feature_count(region, FEATURE_CAVES); index++) {
            unlisted += index_of(world, FEATURE_CAVES, feature_id(region, FEATURE_CAVES, index)) < 0;
        }
        cuesta_world_free(region);
    }
    assert_between(unlisted, 1, 9);
    cuesta_world_free(world);
}

static void dry_limestone_has_no_karst_and_says_so(void **state) {
    (void)state;
    cuesta_world *world = make_world("canyonlands", 1, 65, 0, "rain=0.15 caves=4");
    int32_t told = 0;
    for (int32_t cave = 0; cave < feature_count(world, FEATURE_CAVES); cave++) {
        assert_string_equal(column_text(world, CAVES_KIND, cave), "lava_tube");
    }
    for (int32_t cell = 0; cell < grid_cells(&world->grid) && told < 3; cell += 7) {
        if (((const uint8_t *)world->layers[LAYER_ROCK])[cell] == LIMESTONE) {
            int32_t row = cell / 65;
            cuesta_world *region = region_around(world, world_point(world, cell % 65, row, 0), 60, 4);
            told += strstr(cuesta_world_why_no_caves(region), "250 mm") != NULL;
            cuesta_world_free(region);
        }
    }
    assert_int_equal(told, 3);
    cuesta_world_free(world);
}

static void odd_worlds_are_no_trouble(void **state) {
    (void)state;
    static const struct {
        int32_t width, height;
        const char *settings;
    } WORLDS[] = {
        {17, 17, ""},       {17, 200, ""}, {33, 33, "extent_m=100"}, {33, 33, "bed_m=1"}, {33, 33, "peoples=0 caves=4"},
        {33, 33, "caves=0"}};
    Census census = {0};
    for (int32_t i = 0; i < COUNT_OF(WORLDS); i++) {
        cuesta_world *world = make_world("island", 3, WORLDS[i].width, WORLDS[i].height, WORLDS[i].settings);
        visit_listed_caves(world, 1, &census);
        assert_true(world->settings[SET_CAVES] > 0 || feature_count(world, FEATURE_CAVES) == 0);
        for (int32_t cave = 0; cave < feature_count(world, FEATURE_CAVES); cave++) {
            cuesta_point found;
            assert_int_equal(cuesta_world_find(world, column_text(world, CAVES_NAME, cave), &found, NULL), CUESTA_OK);
            assert_true(same_place(found, point_of(world, FEATURE_CAVES, cave, 0)));
        }
        cuesta_world_free(world);
    }
    assert_true(census.found > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(islands_have_every_kind_of_lawful_cave),
        cmocka_unit_test(other_worlds_have_lawful_caves),
        cmocka_unit_test(a_continent_has_caves_between_those_it_lists),
        cmocka_unit_test(dry_limestone_has_no_karst_and_says_so),
        cmocka_unit_test(odd_worlds_are_no_trouble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
