#include "support/testing.h"

#include "region/plane/frame.h"

#include <stdlib.h>

enum { SIDE = 65, TRIM = 16, SHIFT = 20 };

static cuesta_world *region_at(const cuesta_world *world, cuesta_point around, double cell_m, int32_t cols_east) {
    cuesta_region_options options = cuesta_default_region_options();
    cuesta_world *region;
    options.width = options.height = SIDE;
    options.cell_m = cell_m;
    options.x_m = around.x_m + (cols_east - (SIDE - 1 + SHIFT) / 2.0) * cell_m;
    options.y_m = around.y_m - (SIDE - 1) / 2.0 * cell_m;
    assert_int_equal(cuesta_region(world, &options, NULL, &region, NULL), CUESTA_OK);
    return region;
}

static cuesta_drawing *draw(const cuesta_world *world, const cuesta_world *parent, const char *style,
                            const char *layer) {
    cuesta_draw_options options = cuesta_default_draw_options();
    cuesta_drawing *drawing;
    options.style = style;
    options.layer = layer;
    options.parent = parent;
    options.width = SIDE;
    options.bare = 1;
    assert_int_equal(cuesta_draw(world, &options, NULL, &drawing, NULL), CUESTA_OK);
    return drawing;
}

static void assert_tiles_fit(const cuesta_world *world, cuesta_world *const tiles[2], const char *style,
                             const char *layer) {
    cuesta_drawing *west = draw(tiles[0], world, style, layer), *east = draw(tiles[1], world, style, layer);
    const uint8_t *west_pixels = cuesta_drawing_pixels(west, NULL, NULL),
                  *east_pixels = cuesta_drawing_pixels(east, NULL, NULL);
    double sum = 0, count = 0;
    for (int32_t row = TRIM; row < SIDE - TRIM; row++) {
        for (int32_t at = 4 * (row * SIDE + TRIM); at < 4 * (row * SIDE + SIDE - SHIFT - TRIM); at++) {
            sum += abs(west_pixels[at + 4 * SHIFT] - east_pixels[at]);
            count++;
        }
    }
    /* The close-up's grain differs by a few shades from tile to tile. */
    assert_between(sum / count, 0, style && text_equal(style, "natural") ? 2 : 0.3);
    cuesta_drawing_free(west);
    cuesta_drawing_free(east);
}

static void neighbouring_tiles_agree_in_every_style_and_layer(void **state) {
    (void)state;
    static const char *const STYLES[] = {"natural", "relief", "atlas", "parchment", "political", "geology", "wind"};
    static const char *const LAYERS[] = {"elevation", "plate",    "biome",  "temperature_monthly",
                                         "slope",     "land_use", "canopy", "people"};
    for (int32_t is_globe = 0; is_globe < 2; is_globe++) {
        cuesta_world *world = make_world(is_globe ? "planet" : "island", 3, is_globe ? 96 : 65, 0, "");
        int32_t count;
        cuesta_point town = *cuesta_feature_points(world, "settlements", 0, &count);
        Job job;
        Frame frame;
        assert_true(world_job_begin(&job, NULL, world) && frame_open(&job, world, &frame));
        town = frame_point(&frame, town);
        job_end(&job, NULL);
        for (int32_t level = 0; level < 2; level++) {
            double cell_m = level ? (is_globe ? 8192 : 32) : 2;
            cuesta_world *const tiles[2] = {region_at(world, town, cell_m, 0), region_at(world, town, cell_m, SHIFT)};
            for (int32_t i = 0; i < COUNT_OF(STYLES); i++) {
                assert_tiles_fit(world, tiles, STYLES[i], NULL);
            }
            for (int32_t i = 0; i < COUNT_OF(LAYERS); i++) {
                assert_tiles_fit(world, tiles, NULL, LAYERS[i]);
            }
            cuesta_world_free(tiles[0]);
            cuesta_world_free(tiles[1]);
        }
        cuesta_world_free(world);
    }
}

static void a_tile_has_its_parents_legend_and_no_other_parent(void **state) {
    (void)state;
    cuesta_world *world = make_world("island", 3, 33, 0, ""), *other = make_world("island", 4, 33, 0, "");
    cuesta_world *region = region_at(world, (cuesta_point){4000, 4000, 0, 0}, 8, 0);
    cuesta_drawing *whole = draw(world, NULL, NULL, "elevation"), *tile = draw(region, world, NULL, "elevation");
    int32_t steps = 0;
    for (const cuesta_legend_entry *entry; (entry = cuesta_drawing_legend_at(whole, steps))->name == NULL; steps++) {
        assert_true(entry->value == cuesta_drawing_legend_at(tile, steps)->value);
    }
    /* The scale ends on the next round number. */
    assert_between(cuesta_drawing_legend_at(whole, steps - 1)->value / figure_of(world, "peak_m"), 1, 1.5);
    cuesta_drawing_free(whole);
    cuesta_drawing_free(tile);

    whole = draw(world, NULL, NULL, "water");
    assert_string_equal(cuesta_drawing_legend_at(whole, 1)->name, "sea");
    cuesta_drawing_free(whole);

    cuesta_draw_options options = cuesta_default_draw_options();
    cuesta_error error;
    options.parent = other;
    assert_int_equal(cuesta_draw(region, &options, NULL, &tile, &error), CUESTA_BAD_ARGUMENT);
    assert_mentions(error.message, "parent");
    cuesta_world_free(region);
    cuesta_world_free(other);
    cuesta_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbouring_tiles_agree_in_every_style_and_layer),
        cmocka_unit_test(a_tile_has_its_parents_legend_and_no_other_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
