/* A setting does what its help says, or a warning names it. */
#include "support/testing.h"

#include "cuesta/import.h"
#include "water/water.h"

#include <stdlib.h>

enum { SIDE = 40 };

static const char *warning_of(const cuesta_world *world, const char *setting) {
    for (int32_t i = 0; cuesta_world_warning_at(world, i); i++) {
        const char *warning = cuesta_world_warning_at(world, i);
        if (strncmp(warning, setting, strlen(setting)) == 0 && warning[strlen(setting)] == '=') {
            return warning;
        }
    }
    return NULL;
}

static void presets_give_no_warning_even_when_spelled_out(void **state) {
    (void)state;
    for (int32_t i = 0; cuesta_preset_at(i); i++) {
        const char *preset = cuesta_preset_at(i)->name;
        cuesta_world *world = make_world(preset, 7, 96, 0, ""), *again;
        cuesta_recipe *recipe = make_recipe(preset, 7, 96, 0, "");
        for (int32_t id = 0; id < SETTING_COUNT; id++) {
            assert_int_equal(cuesta_recipe_set(recipe, cuesta_setting_at(id)->name, world->settings[id], NULL), 0);
        }
        assert_int_equal(cuesta_generate(recipe, NULL, &again, NULL), CUESTA_OK);
        assert_null(cuesta_world_warning_at(world, 0));
        assert_null(cuesta_world_warning_at(again, 0));
        assert_int_equal(again->about.hash, world->about.hash);
        cuesta_recipe_free(recipe);
        cuesta_world_free(world);
        cuesta_world_free(again);
    }
}

static void summits_reach_the_relief_asked_for(void **state) {
    (void)state;
    static const double RELIEFS_M[] = {20, 700, 4000, 15000};
    for (int32_t i = 0; cuesta_preset_at(i / COUNT_OF(RELIEFS_M)); i++) {
        char settings[32];
        double relief_m = RELIEFS_M[i % COUNT_OF(RELIEFS_M)];
        text_format(settings, sizeof settings, "relief_m=%g", relief_m);
        cuesta_world *world =
            make_world(cuesta_preset_at(i / COUNT_OF(RELIEFS_M))->name, 9131 + (uint64_t)i, 64, 0, settings);
        assert_between(figure_of(world, "peak_m") / relief_m, 0.8, 1.151);
        assert_lawful(world);
        cuesta_world_free(world);
    }
}

static void a_limit_is_given_with_the_way_to_lift_it(void **state) {
    (void)state;
    static const struct {
        const char *preset, *settings, *name, *mention;
    } CASES[] = {{"island", "relief_m=4000", "relief_m", "stretched"},
                 {"island", "relief_m=4000 talus_deg=30", "relief_m", "raise talus_deg"},
                 {"island", "relief_m=900 mountains=0", "relief_m", "raise mountains"},
                 {"island", "range_width_m=10", "range_width_m", "62.5 m"},
                 {"island", "range_width_m=5e6", "range_width_m", "8000 m"},
                 {"highlands", "extent_m=1e7", "range_width_m", "lower extent_m"},
                 {"island", "volcanoes=1 volcano_size=0.05 range_width_m=900", "volcano_size", "range_width_m"},
                 {"island", "hillslope_m=2", "hillslope_m", "the size"},
                 {"island", "channel_head_deg=70", "channel_head_deg", "talus_deg=42"},
                 {"canyonlands", "talus_deg=10 extent_m=5000", "talus_deg", "steeper"},
                 {"island", "sea_depth_m=1", "sea_depth_m", "lower drowning"},
                 {"island", "sea_depth_m=9000 sea_fraction=0.02", "sea_depth_m", "raise sea_fraction"},
                 {"highlands", "landmasses=12", "landmasses", "raise sea_fraction"},
                 {"island", "volcanoes=120", "volcanoes", "under the sea"},
                 {"archipelago", "mountains=1", "mountains", "lower sea_fraction"},
                 {"island", "ice_age_c=1 latitude_deg=0", "ice_age_c", "snow line"},
                 {"island", "caves=0.001", "caves", "gave none"},
                 {"island", "inflow_km2=500", "inflow_km2", "lower sea_fraction"},
                 {"planet", "tectonics=2", "tectonics", "globe=0"},
                 {"island", "tectonics=2", "tectonics", "raise drift_my"},
                 {"continent", "gullies=0.2", "gullies", "drift_my=0"},
                 {"continent", "talus_deg=20", "talus_deg", "regions"},
                 {"planet", "latitude_deg=10", "latitude_deg", "globe=0"}};
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        cuesta_world *world = make_world(CASES[i].preset, 3, 64, 0, CASES[i].settings);
        if (!warning_of(world, CASES[i].name)) {
            fail_msg("%s gives no warning", CASES[i].settings);
        }
        assert_mentions(warning_of(world, CASES[i].name), CASES[i].mention);
        cuesta_world_free(world);
    }
}

static void a_river_from_beyond_the_map_builds_no_causeway(void **state) {
    (void)state;
    int32_t rivers = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        cuesta_world *island = make_world("island", seed, 65, 0, "inflow_km2=500"),
                     *coast = make_world("highlands", seed, 65, 0, "inflow_km2=5000");
        const uint8_t *water = island->layers[LAYER_WATER];
        for (int32_t i = 0; i < 65; i++) {
            assert_true(water[i] == WATER_SEA && water[64 * 65 + i] == WATER_SEA);
            assert_true(water[i * 65] == WATER_SEA && water[i * 65 + 64] == WATER_SEA);
        }
        assert_lawful(coast);
        rivers += !warning_of(coast, "inflow_km2");
        cuesta_world_free(island);
        cuesta_world_free(coast);
    }
    assert_true(rivers >= 3);
}

typedef struct Kind {
    const char *preset, *settings, *picture;
    bool is_import;
} Kind;

static cuesta_world *world_of_kind(Kind kind, const char *setting, double value) {
    cuesta_recipe *recipe = make_recipe(kind.preset, 2, SIDE, 0, kind.settings);
    assert_int_equal(cuesta_recipe_set(recipe, "lake_depth_m", 0, NULL), CUESTA_OK); /* so that there are lakes */
    assert_int_equal(cuesta_recipe_set(recipe, "lake_area_km2", 0, NULL), CUESTA_OK);
    Grid grid = grid_flat(SIDE, SIDE, 200);
    float *ground = rough_ground(&grid, 3);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        ground[i] = kind.is_import ? 20 * (float)floor_i(ground[i] / 5) - 120 : clamp_f(ground[i] / 100, 0, 1);
    }
    cuesta_heights heights = {sizeof heights, SIDE, SIDE, ground, grid.cell_m, 0, 20, NULL};
    cuesta_world *world;
    assert_true(!setting || cuesta_recipe_set(recipe, setting, value, NULL) == CUESTA_OK);
    assert_true(!kind.picture || cuesta_recipe_set_image(recipe, kind.picture, ground, SIDE, SIDE, NULL) == CUESTA_OK);
    cuesta_error error;
    if (kind.is_import ? cuesta_import(recipe, &heights, NULL, &world, &error)
                       : cuesta_generate(recipe, NULL, &world, &error)) {
        assert_string_equal(setting, "import_size"); /* whose greatest suits only a thin map */
        assert_mentions(error.message, "import_size=32769");
        world = NULL;
    }
    cuesta_recipe_free(recipe);
    free(ground);
    return world;
}

/* Tries the ends of each setting's range, the farther first. Those of people and caves act alike on every kind. */
static void no_kind_of_world_ignores_a_setting_silently(void **state) {
    (void)state;
    static const Kind KINDS[] = {{"planet", "", NULL, false},
                                 {"canyonlands", "", NULL, false},
                                 {"island", "erosion=0", NULL, false},
                                 {"volcanic-isle", "", "land", false},
                                 {"island", "", "uplift", false},
                                 {"island", "", NULL, true},
                                 {"continent", "tectonics=1", NULL, false}};
    int32_t ignored = 0;
    for (int32_t k = 0; k < COUNT_OF(KINDS); k++) {
        cuesta_world *plain = world_of_kind(KINDS[k], NULL, 0);
        for (int32_t id = SET_GLOBE + 1; id < SET_PEOPLES; id++) {
            const cuesta_setting_info *info = cuesta_setting_at(id);
            bool has_no_hollows = (id == SET_LAKE_DEPTH || id == SET_LAKE_AREA) && figure_of(plain, "lakes") == 0;
            bool is_heeded = has_no_hollows, is_low = plain->settings[id] < (info->min + info->max) / 2;
            for (int32_t end = 0; end < 2 && !is_heeded; end++) {
                cuesta_world *world = world_of_kind(KINDS[k], info->name, end != is_low ? info->max : info->min);
                is_heeded = !world || world->about.hash != plain->about.hash || warning_of(world, info->name);
                cuesta_world_free(world);
            }
            if (!is_heeded) {
                print_error("kind %d ignores %s\n", k, info->name);
                ignored++;
            }
        }
        cuesta_world_free(plain);
    }
    assert_int_equal(ignored, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(presets_give_no_warning_even_when_spelled_out),
                                       cmocka_unit_test(summits_reach_the_relief_asked_for),
                                       cmocka_unit_test(a_limit_is_given_with_the_way_to_lift_it),
                                       cmocka_unit_test(a_river_from_beyond_the_map_builds_no_causeway),
                                       cmocka_unit_test(no_kind_of_world_ignores_a_setting_silently)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
