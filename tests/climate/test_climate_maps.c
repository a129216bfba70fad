/* The natural map, and the streamlines of wind. */
#include "support/testing.h"

#include "life/biome_rules.h"

static cuesta_drawing *drawn(const cuesta_world *world, const char *style, int32_t width) {
    cuesta_draw_options options = cuesta_default_draw_options();
    options.style = style;
    options.width = width;
    options.bare = 1;
    cuesta_drawing *drawing;
    assert_int_equal(cuesta_draw(world, &options, NULL, &drawing, NULL), CUESTA_OK);
    return drawing;
}

/* Green less red, over the land of the default map. */
static double greenness(const char *settings) {
    cuesta_world *world = make_world("island", 1, 65, 0, settings);
    cuesta_drawing *drawing = drawn(world, NULL, 65);
    const uint8_t *pixels = cuesta_drawing_pixels(drawing, NULL, NULL), *biome = world->layers[LAYER_BIOME];
    double sum = 0, land = 0;
    for (int32_t i = 0; i < 65 * 65; i++) {
        bool is_land = biome[i] != BIOME_SEA && biome[i] != BIOME_LAKE;
        sum += is_land ? pixels[4 * i + 1] - pixels[4 * i] : 0;
        land += is_land;
    }
    cuesta_drawing_free(drawing);
    cuesta_world_free(world);
    return sum / land;
}

static void the_default_map_shows_forest_green_and_desert_tan(void **state) {
    (void)state;
    assert_between(greenness("rain=1"), 15, 80);
    assert_between(greenness("rain=0.05 warming_c=10"), -50, -5);
}

static void streamlines_run_with_the_wind(void **state) {
    (void)state;
    cuesta_world *world = make_world("island", 1, 33, 0, "wind_from_deg=45");
    cuesta_drawing *drawing = drawn(world, "wind", 300);
    int32_t lines = 0;
    for (int32_t i = 0; cuesta_drawing_shape_at(drawing, i); i++) {
        const cuesta_shape *shape = cuesta_drawing_shape_at(drawing, i);
        if (shape->kind == CUESTA_SHAPE_LINE) {
            const float *last = shape->points + 2 * (shape->point_count - 1);
            assert_near(atan2_f(last[1] - shape->points[1], last[0] - shape->points[0]), 0.75 * PI,
                        0.01); /* to the south-west */
            lines++;
        }
    }
    assert_between(lines, 30, 600);
    cuesta_drawing_free(drawing);
    cuesta_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_map_shows_forest_green_and_desert_tan),
        cmocka_unit_test(streamlines_run_with_the_wind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
