/* A thing that stays in its place keeps its key and its name. IDENTITY_SEEDS=N measures more seeds, and prints. */
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>

#include "people/districts.h"

static cuesta_point spot_of(const cuesta_world *world, FeatureId kind, int32_t index) {
    return *feature_points(world, kind, index, &(int32_t){0});
}

enum { REACHES = 3 };

/* Of the towns that moved by no more than 0, 1 and 2 samples. */
typedef struct Stayers {
    double towns[REACHES], keys[REACHES], names[REACHES];
} Stayers;

static void count_stayers(const cuesta_world *before, const cuesta_world *after, Stayers *stayers) {
    for (int32_t old = 0; old < feature_count(before, FEATURE_SETTLEMENTS); old++) {
        cuesta_point was = spot_of(before, FEATURE_SETTLEMENTS, old);
        for (int32_t now = 0; now < feature_count(after, FEATURE_SETTLEMENTS); now++) {
            cuesta_point is = spot_of(after, FEATURE_SETTLEMENTS, now);
            double moved = fmax(fabs(is.x_m - was.x_m), fabs(is.y_m - was.y_m)) / before->grid.cell_m;
            for (int32_t reach = (int32_t)lround(moved); reach < REACHES; reach++) {
                stayers->towns[reach]++;
                stayers->keys[reach] += text_equal(feature_key(before, FEATURE_SETTLEMENTS, old),
                                                   feature_key(after, FEATURE_SETTLEMENTS, now));
                stayers->names[reach] += text_equal(feature_name(before, FEATURE_SETTLEMENTS, old),
                                                    feature_name(after, FEATURE_SETTLEMENTS, now));
            }
        }
    }
}

static void towns_that_stay_keep_their_keys_and_names(void **state) {
    (void)state;
    static const char *const CHANGES[] = {"gullies=1.05", "rain=1.01", "sea_fraction=0.621"};
    const char *asked = getenv("IDENTITY_SEEDS");
    Stayers all[COUNT_OF(CHANGES)] = {{{0}, {0}, {0}}};
    double worst_names[COUNT_OF(CHANGES)] = {1, 1, 1};
    for (uint64_t seed = 1; seed <= (asked ? strtoul(asked, NULL, 10) : 4); seed++) {
        cuesta_world *before = make_world("continent", seed, 513, 0, "");
        for (int32_t change = 0; change < COUNT_OF(CHANGES); change++) {
            cuesta_world *after = make_world("continent", seed, 513, 0, CHANGES[change]);
            Stayers own = {{0}, {0}, {0}};
            count_stayers(before, after, &own);
            count_stayers(before, after, &all[change]);
            for (int32_t reach = 0; reach < REACHES; reach++) {
                worst_names[change] = fmin(worst_names[change], own.names[reach] / own.towns[reach]);
            }
            cuesta_world_free(after);
        }
        cuesta_world_free(before);
    }
    for (int32_t change = 0; change < COUNT_OF(CHANGES); change++) {
        for (int32_t reach = 0; reach < REACHES; reach++) {
            double towns = all[change].towns[reach];
            if (asked) {
                printf("%s, within %d: %g towns, keys %.1f%%, names %.1f%%; worst seed's names %.0f%%\n",
                       CHANGES[change], reach, towns, 100 * all[change].keys[reach] / towns,
                       100 * all[change].names[reach] / towns, 100 * worst_names[change]);
            }
            assert_true(towns > 100);
            assert_between(all[change].keys[reach] / towns, 0.95, 1);
            assert_between(all[change].names[reach] / towns, 0.9, 1);
        }
    }
}

/* Fewer settlements, and other ranks, ids and sizes for those that are left. */
static void a_name_does_not_hang_on_rank(void **state) {
    (void)state;
    cuesta_world *many = make_world("continent", 5, 129, 0, "settlements=150"),
                 *few = make_world("continent", 5, 129, 0, "settlements=90");
    double shared = 0, renumbered = 0, named = 0;
    for (int32_t index = 0; index < feature_count(few, FEATURE_SETTLEMENTS); index++) {
        int32_t twin = feature_by_key(many, FEATURE_SETTLEMENTS, feature_key(few, FEATURE_SETTLEMENTS, index));
        if (twin >= 0 && spot_of(many, FEATURE_SETTLEMENTS, twin).x_m == spot_of(few, FEATURE_SETTLEMENTS, index).x_m) {
            shared++;
            renumbered += twin != index;
            named += text_equal(feature_name(many, FEATURE_SETTLEMENTS, twin),
                                feature_name(few, FEATURE_SETTLEMENTS, index));
        }
    }
    assert_true(shared > 25 && renumbered > shared / 2);
    assert_between(named / shared, 0.9, 1);
    cuesta_world_free(many);
    cuesta_world_free(few);
}

static void assert_keyed(const cuesta_world *world) {
    for (FeatureId kind = 0; kind < FEATURE_COUNT; kind++) {
        assert_true((world->features[kind].key == NO_COLUMN) == (world->features[kind].name == NO_COLUMN));
        for (int32_t index = 0, found; world->features[kind].key != NO_COLUMN && index < feature_count(world, kind);
             index++) {
            assert_string_equal(cuesta_feature_by_key(world, feature_key(world, kind, index), &found),
                                feature_kind(kind)->name);
            assert_true(feature_id(world, kind, found) == feature_id(world, kind, index));
        }
    }
}

/* Returns how many of the region's features have a key of the world's. */
static int32_t assert_keys_inherited(const cuesta_world *world, const cuesta_world *region) {
    int32_t count = 0;
    assert_keyed(region);
    for (FeatureId kind = 0; kind < FEATURE_COUNT; kind++) {
        for (int32_t index = 0; world->features[kind].key != NO_COLUMN && index < feature_count(region, kind);
             index++) {
            int32_t twin = feature_by_id(world, kind, feature_id(region, kind, index));
            if (twin >= 0) {
                assert_string_equal(feature_key(region, kind, index), feature_key(world, kind, twin));
                count++;
            }
        }
    }
    return count;
}

static void keys_are_unique_and_the_same_in_regions(void **state) {
    (void)state;
    cuesta_world *worlds[] = {make_world("highlands", 2, 129, 0, "river_catchment_km2=0.3"),
                              make_world("planet", 2, 128, 0, ""), make_world("island", 3, 65, 0, "settlements=900"),
                              make_world("island", 4, 17, 300, "")};
    for (int32_t i = 0; i < COUNT_OF(worlds); i++) {
        cuesta_world *world = worlds[i], *region;
        cuesta_point town, expected = spot_of(world, FEATURE_SETTLEMENTS, 1);
        assert_keyed(world);
        assert_int_equal(cuesta_world_find(world, feature_key(world, FEATURE_SETTLEMENTS, 1), &town, NULL), CUESTA_OK);
        assert_true(town.x_m == expected.x_m && town.y_m == expected.y_m);
        town.x_m += world->grid.globe ? grid_width_m(&world->grid) : 0;
        cuesta_region_options options = {sizeof options,         33, 33,   town.x_m, town.y_m,
                                         world->grid.cell_m / 2, 1,  NULL, 0};
        assert_int_equal(cuesta_region(world, &options, NULL, &region, NULL), CUESTA_OK);
        assert_true(assert_keys_inherited(world, region) > 0);
        cuesta_world_free(region);
        cuesta_world_free(world);
    }
}

static void districts_are_the_same_at_every_size_and_in_every_lap(void **state) {
    (void)state;
    Grid coarse = grid_globe(128, 4e7), fine = grid_globe(2048, 4e7);
    Districts on_coarse = districts_of(&coarse), on_fine = districts_of(&fine);
    for (int32_t trial = 0; trial < 2000; trial++) {
        double across = random_unit(1, trial), down = random_unit(2, trial);
        District one = district_at(&on_coarse, 128 * across - 0.5, 64 * down - 0.5),
                 other = district_at(&on_fine, 2048 * (across + trial % 5 - 2) - 0.5, 1024 * down - 0.5);
        assert_true(one.col == other.col && one.row == other.row && one.is_margin == other.is_margin);
    }
}

static cuesta_world *load_released(const char *name) {
    static char bytes[1 << 21];
    char path[1024];
    cuesta_world *world;
    text_format(path, sizeof path, "%s/compatibility/1/%s.cuesta", TESTS_FOLDER, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(cuesta_world_load(bytes, fread(bytes, 1, sizeof bytes, file), NULL, &world, NULL), CUESTA_OK);
    fclose(file);
    return world;
}

static void a_world_and_region_of_format_1_get_the_same_keys(void **state) {
    (void)state;
    cuesta_world *world = load_released("world"), *region = load_released("region");
    assert_true(region->about.parent_hash == world->about.hash);
    assert_keyed(world);
    assert_true(assert_keys_inherited(world, region) > 0);
    assert_false(column_has(world, SETTLEMENTS_ROADS, 0));
    cuesta_world_free(world);
    cuesta_world_free(region);
}

static void references_agree_with_what_they_name(void **state) {
    (void)state;
    cuesta_world *world = make_world("highlands", 1, 129, 0, "");
    int32_t ends = 0, tributaries = 0, count;
    for (int32_t index = 0; index < feature_count(world, FEATURE_SETTLEMENTS); index++) {
        cuesta_span roads = column_span(world, SETTLEMENTS_ROADS, index);
        for (int32_t at = roads.first; at < roads.first + roads.count; at++, ends++) {
            int32_t road = feature_by_id(world, FEATURE_ROADS, column_number_at(world, SETTLEMENTS_ROADS, at));
            assert_true(column_number(world, ROADS_FROM, road) == index + 1 ||
                        column_number(world, ROADS_TO, road) == index + 1);
        }
    }
    assert_int_equal(ends, 2 * feature_count(world, FEATURE_ROADS));
    for (int32_t index = 0; index < feature_count(world, FEATURE_RIVERS); index++) {
        assert_int_equal(column_has(world, RIVERS_JOINS, index),
                         text_equal(column_text(world, RIVERS_ENDS_IN, index), "river"));
        if (column_has(world, RIVERS_JOINS, index)) {
            const cuesta_point *own = feature_points(world, FEATURE_RIVERS, index, &count), mouth = own[count - 1];
            const cuesta_point *trunk =
                feature_points(world, FEATURE_RIVERS, column_integer(world, RIVERS_JOINS, index) - 1, &count);
            bool meets = false;
            for (int32_t i = 0; i < count; i++) {
                meets |= trunk[i].x_m == mouth.x_m && trunk[i].y_m == mouth.y_m;
            }
            assert_true(meets && trunk != own);
            tributaries++;
        }
    }
    assert_true(tributaries > 5);
    cuesta_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(towns_that_stay_keep_their_keys_and_names),
                                       cmocka_unit_test(a_name_does_not_hang_on_rank),
                                       cmocka_unit_test(keys_are_unique_and_the_same_in_regions),
                                       cmocka_unit_test(districts_are_the_same_at_every_size_and_in_every_lap),
                                       cmocka_unit_test(a_world_and_region_of_format_1_get_the_same_keys),
                                       cmocka_unit_test(references_agree_with_what_they_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
