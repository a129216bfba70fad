/* Biomes and soils of places whose real ones are well known. */
#include "support/testing.h"

#include "life/biome_rules.h"
#include "life/ground.h"

/* A gentle inland slope. */
static Site site_with(float mean_c, float amplitude_c, float rain_mm, float sun) {
    Seasons seasons = {amplitude_c, -amplitude_c, 0.25f * amplitude_c, sun, 0.6f, 0.1f, 2};
    return (Site){{mean_c, rain_mm, seasons}, .height_m = 200, .slope = 0.08f, .sun = 1, .wetness = 7, .sea_m = 1e5f};
}

static Soil soil_at(const Site *site) {
    return soil_of(site, row_at(&BIOME_ROWS, BIOME_ROWS.built_in, (int32_t)built_in_biome(site)), soil_depth_m(site));
}

static void climates_give_their_biomes_and_soils(void **state) {
    (void)state;
    const struct {
        float mean_c, amplitude_c, rain_mm, sun;
        BuiltInBiome biome;
        Soil soil;
    } places[] = {
        {27, 1, 2300, 1.22f, BIOME_TROPICAL_RAINFOREST, SOIL_RED_EARTH}, /* Manaus */
        {26, 4, 850, 1.2f, BIOME_SAVANNA, SOIL_BROWN_EARTH},             /* Kano */
        {26, 9, 5, 1.12f, BIOME_HOT_DESERT, SOIL_DESERT},                /* Aswan */
        {9, 16, 50, 0.96f, BIOME_COLD_DESERT, SOIL_DESERT},              /* Dunhuang */
        {6, 15, 360, 0.82f, BIOME_GRASSLAND, SOIL_BLACK_EARTH},          /* Saratov */
        {9, 9, 750, 0.83f, BIOME_TEMPERATE_FOREST, SOIL_BROWN_EARTH},    /* Hesse */
        {10, 5, 3000, 0.86f, BIOME_TEMPERATE_RAINFOREST, SOIL_PODZOL},   /* the Olympic coast */
        {0, 15, 550, 0.65f, BIOME_BOREAL_FOREST, SOIL_PODZOL},           /* Lapland */
        {-12, 16, 150, 0.57f, BIOME_TUNDRA, SOIL_PERMAFROST},            /* Point Barrow */
        {-30, 15, 200, 0.56f, BIOME_GLACIER, SOIL_NONE},                 /* the middle of Greenland */
    };
    for (int32_t i = 0; i < COUNT_OF(places); i++) {
        Site site = site_with(places[i].mean_c, places[i].amplitude_c, places[i].rain_mm, places[i].sun);
        assert_int_equal(built_in_biome(&site), places[i].biome);
        assert_int_equal(soil_at(&site), places[i].soil);
    }
}

static void sunny_and_shaded_slopes_differ(void **state) {
    (void)state;
    Site dry = site_with(12, 10, 500, 0.95f), high = site_with(1, 8.5f, 1200, 0.9f);
    dry.sun = high.sun = 1.2f;
    assert_int_equal(built_in_biome(&dry), BIOME_GRASSLAND);
    assert_int_equal(built_in_biome(&high), BIOME_BOREAL_FOREST);
    dry.sun = high.sun = 0.7f;
    assert_int_equal(built_in_biome(&dry), BIOME_TEMPERATE_FOREST);
    assert_int_equal(built_in_biome(&high), BIOME_TUNDRA);
}

static void wet_ground_is_marsh_but_never_greens_a_desert(void **state) {
    (void)state;
    Site sites[] = {site_with(10, 8, 900, 0.9f), site_with(1, 15, 600, 0.7f), site_with(26, 1, 2500, 1.2f),
                    site_with(24, 9, 150, 1.1f)};
    const BuiltInBiome inland[] = {BIOME_MARSH, BIOME_BOG, BIOME_SWAMP, BIOME_HOT_DESERT};
    const BuiltInBiome tidal[] = {BIOME_SALT_MARSH, BIOME_SALT_MARSH, BIOME_MANGROVE, BIOME_SALT_FLAT};
    for (int32_t i = 0; i < COUNT_OF(sites); i++) {
        sites[i].slope = 0.002f;
        sites[i].wetness = hillside_wetness(1e12f, 30, sites[i].slope);
        assert_int_equal(built_in_biome(&sites[i]), inland[i]);
        sites[i].height_m = 0.5f;
        sites[i].sea_m = 200;
        assert_int_equal(built_in_biome(&sites[i]), tidal[i]);
    }
}

static void soil_thins_and_loses_its_worth_as_the_ground_steepens(void **state) {
    (void)state;
    Site site = site_with(10, 8, 900, 0.9f);
    float before = 1;
    for (int32_t step = 0; step <= 14; step++) {
        site.slope = 0.05f + 0.1f * (float)step;
        float fertility = soil_fertility(soil_rules(), (int32_t)soil_at(&site), soil_depth_m(&site), 10, 900);
        assert_between(fertility, step ? 0 : 0.6, before);
        before = fertility;
    }
    assert_true(before == 0 && soil_depth_m(&site) == 0);
    assert_int_equal(built_in_biome(&site), BIOME_BARE_ROCK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(climates_give_their_biomes_and_soils),
        cmocka_unit_test(sunny_and_shaded_slopes_differ),
        cmocka_unit_test(wet_ground_is_marsh_but_never_greens_a_desert),
        cmocka_unit_test(soil_thins_and_loses_its_worth_as_the_ground_steepens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
