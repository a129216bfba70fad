#include "support/testing.h"

#include "derive/layers.h"
#include "world/people.h"

static const cuesta_point *site_of(const cuesta_world *world, FeatureId kind, int32_t index) {
    int32_t count;
    return feature_points(world, kind, index, &count);
}

static int32_t cell_of(const cuesta_world *world, const cuesta_point *at) {
    return world_cell(world, at->x_m, at->y_m);
}

static double cells_apart(const cuesta_world *world, const cuesta_point *a, const cuesta_point *b) {
    double east = (a->x_m - b->x_m) / world->grid.cell_m;
    return hypot(world->grid.globe ? remainder(east, world->grid.width) : east, (a->y_m - b->y_m) / world->grid.row_m);
}

static void check_water_is_bridged(const cuesta_world *world, const cuesta_point *from, const cuesta_point *to) {
    for (int32_t step = 0; step < 5; step++) {
        double along = 0.01 + 0.2 * step;
        cuesta_point at = {from->x_m + along * (to->x_m - from->x_m), from->y_m + along * (to->y_m - from->y_m), 0, 0};
        uint8_t water = ((const uint8_t *)world->layers[LAYER_WATER])[cell_of(world, &at)];
        bool is_served = water == WATER_LAND || water == WATER_PLAYA;
        for (int32_t i = 0; !is_served && i < feature_count(world, FEATURE_CROSSINGS); i++) {
            is_served = cells_apart(world, &at, site_of(world, FEATURE_CROSSINGS, i)) < 3 &&
                        column_number(world, CROSSINGS_KIND, i) != PASS;
        }
        assert_true(is_served);
    }
}

static void check_roads(const cuesta_world *world) {
    int32_t places = feature_count(world, FEATURE_SETTLEMENTS), roads = feature_count(world, FEATURE_ROADS);
    static int32_t group[5001];
    for (int32_t id = 1; id <= places; id++) {
        group[id] = id;
    }
    for (int32_t index = 0, count; index < roads; index++) {
        const cuesta_point *points = feature_points(world, FEATURE_ROADS, index, &count);
        int32_t from = column_integer(world, ROADS_FROM, index);
        int32_t to = column_integer(world, ROADS_TO, index);
        assert_true(count >= 2 && from != to);
        assert_true(cells_apart(world, points, site_of(world, FEATURE_SETTLEMENTS, from - 1)) < 1e-3);
        assert_true(cells_apart(world, points + count - 1, site_of(world, FEATURE_SETTLEMENTS, to - 1)) < 1e-3);
        for (int32_t i = 1; i < count; i++) {
            assert_true(fabs(points[i].x_m - points[i - 1].x_m) < 0.3 * grid_width_m(&world->grid));
            if (column_number(world, ROADS_KIND, index) != SEA_LANE) {
                check_water_is_bridged(world, &points[i - 1], &points[i]);
            }
        }
        for (int32_t id = 1, joined = group[to], kept = group[from]; id <= places; id++) {
            group[id] = group[id] == joined ? kept : group[id];
        }
    }
    for (int32_t id = 1; id <= places; id++) {
        assert_int_equal(group[id], group[1]);
    }
}

static void check_and_free(cuesta_world *world) {
    const uint8_t *water = world->layers[LAYER_WATER], *people = world->layers[LAYER_PEOPLE];
    int32_t count = feature_count(world, FEATURE_SETTLEMENTS), peoples = feature_count(world, FEATURE_PEOPLES);
    for (int32_t i = 0; i < grid_cells(&world->grid); i++) {
        assert_true(people[i] <= (water[i] == WATER_SEA ? 0 : peoples));
    }
    for (int32_t i = 0; i < count; i++) {
        const char *name = column_text(world, SETTLEMENTS_NAME, i);
        assert_int_equal(water[cell_of(world, site_of(world, FEATURE_SETTLEMENTS, i))], WATER_LAND);
        assert_true(*name && *column_text(world, SETTLEMENTS_REASONS, i));
        assert_between(column_number(world, SETTLEMENTS_PEOPLE, i), 1, peoples);
        assert_between(column_number(world, SETTLEMENTS_POPULATION, i), 1,
                       column_number(world, SETTLEMENTS_POPULATION, max_i(i - 1, 0)));
        for (int32_t j = 0; j < i; j++) {
            assert_string_not_equal(name, column_text(world, SETTLEMENTS_NAME, j));
        }
    }
    for (int32_t i = 0; peoples && i < feature_count(world, FEATURE_RIVERS); i++) {
        assert_true(*column_text(world, RIVERS_NAME, i));
    }
    check_roads(world);
    cuesta_world_free(world);
}

static void every_preset_is_settled_lawfully(void **state) {
    (void)state;
    for (int32_t i = 0; cuesta_preset_at(i); i++) {
        cuesta_world *world = make_world(cuesta_preset_at(i)->name, (uint64_t)i, 120, 0, "");
        assert_true(figure_of(world, "settlements") >= 3);
        check_and_free(world);
    }
}

/* Lakes bar some planned courses here, and the last is so fine that its roads and lanes are drafted first. */
static void roads_get_round_what_the_plan_missed(void **state) {
    (void)state;
    for (uint64_t seed = 6; seed <= 8; seed++) {
        check_and_free(make_world("highlands", seed, 257, 0, ""));
    }
    check_and_free(make_world("archipelago", 2, 1400, 0, ""));
}

static void odd_worlds_are_settled_lawfully(void **state) {
    (void)state;
    static const char *const SETTINGS[] = {"sea_fraction=0",
                                           "sea_fraction=1",
                                           "sea_fraction=0.99",
                                           "peoples=0",
                                           "peoples=64",
                                           "settlements=0",
                                           "settlements=1",
                                           "settlements=5000",
                                           "latitude_deg=-90",
                                           "rain=0",
                                           "extent_m=100",
                                           "globe=1 sea_fraction=0",
                                           "landmasses=20 coast_roughness=3 settlements=60"};
    for (int32_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        check_and_free(make_world("island", (uint64_t)i, 48, 0, SETTINGS[i]));
    }
    check_and_free(make_world("island", 1, 17, 17, ""));
    check_and_free(make_world("island", 2, 17, 700, "settlements=80"));
    check_and_free(make_world("island", 3, 600, 17, ""));
}

/* The layer's mean at the settlements over its mean on the land. */
static double settled_ratio(const cuesta_world *world, LayerId layer) {
    Job job;
    job_begin(&job, NULL);
    const float *values = world_layer_values(&job, world, layer);
    double land = 0, cells = 0, settled = 0;
    for (int32_t i = 0; i < grid_cells(&world->grid); i++) {
        bool is_land = ((const uint8_t *)world->layers[LAYER_WATER])[i] == WATER_LAND;
        land += is_land ? values[i] : 0;
        cells += is_land;
    }
    for (int32_t i = 0; i < feature_count(world, FEATURE_SETTLEMENTS); i++) {
        settled += values[cell_of(world, site_of(world, FEATURE_SETTLEMENTS, i))];
    }
    job_end(&job, NULL);
    return settled / figure_of(world, "settlements") / (land / cells);
}

static void islands_are_well_settled_at_any_sea_level(void **state) {
    (void)state;
    static const char *const SEAS[] = {"sea_fraction=0.25", "sea_fraction=0.45", "sea_fraction=0.6",
                                       "sea_fraction=0.7"};
    double distance = 0, slope = 0;
    for (int32_t trial = 0; trial < COUNT_OF(SEAS); trial++) {
        cuesta_world *world = make_world("island", 7 + (uint64_t)trial, 193, 0, SEAS[trial]);
        double gentle_m = 0, all_m = 0;
        for (int32_t index = 0, count; index < feature_count(world, FEATURE_ROADS); index++) {
            const cuesta_point *at = feature_points(world, FEATURE_ROADS, index, &count);
            for (int32_t i = 1; i < count; i++) {
                double length_m = hypot(at[i].x_m - at[i - 1].x_m, at[i].y_m - at[i - 1].y_m);
                gentle_m += fabsf(at[i].z_m - at[i - 1].z_m) < 0.15 * length_m ? length_m : 0;
                all_m += length_m;
            }
        }
        assert_between(figure_of(world, "settlements"), 3, 20);
        assert_between(gentle_m / all_m, 0.95, 1);
        assert_null(cuesta_world_warning_at(world, 0));
        distance += settled_ratio(world, LAYER_WATER_DISTANCE) / COUNT_OF(SEAS);
        slope += settled_ratio(world, LAYER_SLOPE) / COUNT_OF(SEAS);
        check_and_free(world);
    }
    assert_between(distance, 0, 0.7);
    assert_between(slope, 0, 0.5);
}

static void a_shortfall_is_warned_of(void **state) {
    (void)state;
    cuesta_world *world = make_world("island", 1, 65, 0, "settlements=900");
    assert_mentions(cuesta_world_warning_at(world, 0), "of the 900 settlements");
    cuesta_world_free(world);
    world = make_world("island", 1, 65, 0, "settlements=12");
    assert_true(figure_of(world, "settlements") == 12 && !cuesta_world_warning_at(world, 0));
    cuesta_world_free(world);
}

static cuesta_world *world_of_dwarves_and_sailors(uint64_t seed) {
    cuesta_recipe *recipe = make_recipe("highlands", seed, 97, 0, "settlements=24");
    cuesta_people dwarves = cuesta_default_people(), sailors = cuesta_default_people();
    cuesta_world *world;
    dwarves.name = "Dwarves";
    dwarves.capital = "Deep";
    dwarves.voice = "harsh";
    dwarves.temperature_c = 4;
    dwarves.mountains = sailors.coast = 1;
    sailors.mountains = -1;
    assert_int_equal(cuesta_recipe_add_people(recipe, &dwarves, NULL), CUESTA_OK);
    assert_int_equal(cuesta_recipe_add_people(recipe, &sailors, NULL), CUESTA_OK);
    assert_int_equal(cuesta_generate(recipe, NULL, &world, NULL), CUESTA_OK);
    cuesta_recipe_free(recipe);
    return world;
}

static void peoples_live_where_they_like(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        cuesta_world *world = world_of_dwarves_and_sailors(seed);
        double height_m[3] = {0}, places[3] = {0}, deeps = 0;
        for (int32_t i = 0; i < feature_count(world, FEATURE_SETTLEMENTS); i++) {
            int32_t people = column_integer(world, SETTLEMENTS_PEOPLE, i);
            height_m[people] += site_of(world, FEATURE_SETTLEMENTS, i)->z_m;
            places[people]++;
            deeps += people == 1 && text_equal(column_text(world, SETTLEMENTS_NAME, i), "Deep");
        }
        assert_true(figure_of(world, "peoples") == 2 && deeps == 1);
        assert_string_equal(column_text(world, PEOPLES_NAME, 0), "Dwarves");
        assert_true(height_m[1] / places[1] > 2 * height_m[2] / places[2]);
        check_and_free(world);
    }
}

static void people_change_no_physical_layer(void **state) {
    (void)state;
    cuesta_world *plain = make_world("highlands", 1, 97, 0, "");
    cuesta_world *others[] = {world_of_dwarves_and_sailors(1), make_world("highlands", 1, 97, 0, "peoples=0")};
    for (int32_t i = 0; i < COUNT_OF(others); i++) {
        for (LayerId id = 0; id < LAYER_COUNT; id++) {
            if (id != LAYER_PEOPLE && plain->layers[id]) {
                assert_memory_equal(plain->layers[id], others[i]->layers[id], layer_bytes(plain, id));
            }
        }
        assert_true(plain->about.hash != others[i]->about.hash);
        cuesta_world_free(others[i]);
    }
    cuesta_world_free(plain);
}

static void bad_peoples_are_refused(void **state) {
    (void)state;
    static const struct {
        cuesta_people people;
        const char *complaint;
    } CASES[] = {{{sizeof(cuesta_people), "a\nb", NULL, NULL, 0, 0, 0, 0, 0, 0, 1}, "one line"},
                 {{sizeof(cuesta_people), NULL, "\xc3(", NULL, 0, 0, 0, 0, 0, 0, 1}, "capital must be"},
                 {{sizeof(cuesta_people), NULL, NULL, "harsj", 0, 0, 0, 0, 0, 0, 1}, "harsh"},
                 {{sizeof(cuesta_people), NULL, NULL, NULL, 0, 0, 0, 2, 0, 0, 1}, "marsh cannot be 2"},
                 {{sizeof(cuesta_people), NULL, NULL, NULL, 0, 0, 0, 0, 0, 0, 0}, "vigour"}};
    cuesta_recipe *recipe = make_recipe("island", 1, 33, 0, "");
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        cuesta_error error;
        assert_int_equal(cuesta_recipe_add_people(recipe, &CASES[i].people, &error), CUESTA_BAD_ARGUMENT);
        assert_mentions(error.message, CASES[i].complaint);
    }
    assert_int_equal(content_rows(&recipe->content, CONTENT_PEOPLES).count, 0);
    cuesta_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_is_settled_lawfully), cmocka_unit_test(roads_get_round_what_the_plan_missed),
        cmocka_unit_test(odd_worlds_are_settled_lawfully),  cmocka_unit_test(islands_are_well_settled_at_any_sea_level),
        cmocka_unit_test(a_shortfall_is_warned_of),         cmocka_unit_test(peoples_live_where_they_like),
        cmocka_unit_test(people_change_no_physical_layer),  cmocka_unit_test(bad_peoples_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
