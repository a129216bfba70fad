/* The public habitat kernels, on ground whose answers are known. */
#include "support/testing.h"

#include "life/biome_rules.h"

enum { SIDE = 33, HALF = SIDE / 2, CELLS = SIDE * SIDE, MIDDLE = CELLS / 2 };

static float ground_m[CELLS], area_m2[CELLS], first[CELLS], second[CELLS];
static uint8_t codes[CELLS];

/* A plane of 10 m cells that falls toward `facing_deg`. */
static cuesta_raster plane(float slope_deg, float facing_deg) {
    float fall = 10 * tan_f(slope_deg * RADIANS_PER_DEGREE), facing = facing_deg * RADIANS_PER_DEGREE;
    for (int32_t row = 0, i = 0; row < SIDE; row++) {
        for (int32_t col = 0; col < SIDE; col++, i++) {
            ground_m[i] = 300 - fall * ((float)(col - HALF) * sin_f(facing) - (float)(row - HALF) * cos_f(facing));
            area_m2[i] = 2000;
        }
    }
    return cuesta_flat_raster(SIDE, SIDE, 10);
}

static void a_plane_has_its_slope_aspect_and_wetness(void **state) {
    (void)state;
    for (int32_t facing_deg = 10; facing_deg < 360; facing_deg += 40) {
        cuesta_raster raster = plane(25, (float)facing_deg);
        assert_int_equal(cuesta_slope(&raster, ground_m, first, second, NULL, NULL), CUESTA_OK);
        for (int32_t i = 0; i < CELLS; i++) {
            assert_near(first[i], 25, 0.01);
            assert_near(second[i], facing_deg, 0.01);
        }
        assert_int_equal(cuesta_wetness(&raster, ground_m, area_m2, first, NULL, NULL), CUESTA_OK);
        assert_near(first[MIDDLE], 6.0612, 1e-3); /* ln(200 / tan 25) */
    }
    cuesta_raster raster = plane(0, 0);
    assert_int_equal(cuesta_slope(&raster, ground_m, NULL, second, NULL, NULL), CUESTA_OK);
    assert_true(second[MIDDLE] == -1);
}

static double sun_on(float slope_deg, float facing_deg, double latitude_deg, double tilt_deg) {
    cuesta_raster raster = plane(slope_deg, facing_deg);
    assert_int_equal(cuesta_sunlight(&raster, ground_m, latitude_deg, tilt_deg, first, NULL, NULL), CUESTA_OK);
    return first[MIDDLE];
}

static void slopes_that_face_the_equator_get_more_sun(void **state) {
    (void)state;
    for (int32_t latitude_deg = -90; latitude_deg <= 90; latitude_deg += 45) {
        assert_near(sun_on(0, 0, latitude_deg, 0), 1, 1e-4);
    }
    /* With no tilt, a slope's direct light is that of the latitude that it lies parallel to. */
    assert_near(sun_on(30, 180, 45, 0), 0.65 * 0.9659 / 0.7071 + 0.35 * 0.9330, 0.01);
    assert_near(sun_on(30, 0, 45, 0), 0.65 * 0.2588 / 0.7071 + 0.35 * 0.9330, 0.01);
    assert_near(sun_on(30, 0, -45, 23.44) - sun_on(30, 180, 45, 23.44), 0, 1e-3);
    assert_near(sun_on(30, 90, 45, 23.44) - sun_on(30, 270, 45, 23.44), 0, 1e-3);
}

static void distance_is_to_the_nearest_source(void **state) {
    (void)state;
    cuesta_raster raster = plane(0, 0);
    memset(codes, 0, sizeof codes);
    assert_int_equal(cuesta_distance(&raster, codes, first, NULL, NULL), CUESTA_OK);
    assert_true(first[MIDDLE] == -1);
    codes[0] = 1;
    assert_int_equal(cuesta_distance(&raster, codes, first, NULL, NULL), CUESTA_OK);
    assert_near(first[16 * SIDE + 12], 200, 6);
}

static void the_callers_climate_sets_biome_and_soil(void **state) {
    (void)state;
    cuesta_raster raster = plane(4, 90);
    cuesta_habitat habitat = cuesta_default_habitat();
    static uint8_t soil[CELLS];
    assert_int_equal(
        cuesta_classify_habitat(&raster, &habitat, ground_m, area_m2, codes, soil, first, second, NULL, NULL),
        CUESTA_OK);
    assert_true(codes[MIDDLE] == BIOME_TEMPERATE_FOREST && soil[MIDDLE] == SOIL_BROWN_EARTH);
    assert_between(first[MIDDLE], 0.5, 2);
    assert_between(second[MIDDLE], 0.6, 1);
    habitat.precipitation_mm = 60;
    assert_int_equal(
        cuesta_classify_habitat(&raster, &habitat, ground_m, area_m2, codes, NULL, NULL, second, NULL, NULL),
        CUESTA_OK);
    assert_int_equal(codes[MIDDLE], BIOME_COLD_DESERT);
    assert_between(second[MIDDLE], 0, 0.1);
}

static void bad_arguments_are_named(void **state) {
    (void)state;
    cuesta_raster raster = plane(4, 90);
    cuesta_habitat habitat = cuesta_default_habitat();
    cuesta_error error;
    assert_int_equal(cuesta_sunlight(&raster, ground_m, 91, 0, first, NULL, &error), CUESTA_BAD_ARGUMENT);
    assert_mentions(error.message, "latitude_deg");
    assert_int_equal(cuesta_wetness(&raster, ground_m, NULL, first, NULL, &error), CUESTA_BAD_ARGUMENT);
    assert_mentions(error.message, "drainage_area_m2");
    habitat.water = memset(codes, 9, sizeof codes);
    assert_int_equal(
        cuesta_classify_habitat(&raster, &habitat, ground_m, area_m2, NULL, NULL, first, NULL, NULL, &error),
        CUESTA_BAD_ARGUMENT);
    assert_mentions(error.message, "water[0]");
    ground_m[7] = bits_float(0x7fc00000);
    assert_int_equal(cuesta_slope(&raster, ground_m, first, NULL, NULL, &error), CUESTA_BAD_ARGUMENT);
    assert_mentions(error.message, "elevation_m");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_has_its_slope_aspect_and_wetness),
        cmocka_unit_test(slopes_that_face_the_equator_get_more_sun),
        cmocka_unit_test(distance_is_to_the_nearest_source),
        cmocka_unit_test(the_callers_climate_sets_biome_and_soil),
        cmocka_unit_test(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
