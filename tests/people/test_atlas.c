#include "support/testing.h"

#include <stdlib.h>

static const char *const LETTERED[] = {"atlas", "parchment", "political", NULL};

static cuesta_drawing *draw(const cuesta_world *world, const char *style, int32_t width, bool bare) {
    cuesta_draw_options options = cuesta_default_draw_options();
    cuesta_drawing *drawing;
    options.style = style;
    options.width = width;
    options.bare = bare;
    assert_int_equal(cuesta_draw(world, &options, NULL, &drawing, NULL), CUESTA_OK);
    return drawing;
}

/* Stamps the room that a label's letters fill, from their descenders to their capitals, with its number. */
static void stamp_label(const cuesta_shape *label, int32_t number, int32_t *page, int32_t width, int32_t height) {
    const float *at = label->points;
    float left = at[0] - label->anchor * label->max_width;
    const float level[] = {left, at[1], left + label->max_width, at[1]};
    at = label->point_count > 1 ? at : level;
    for (int32_t i = 1; i < max_i(label->point_count, 2); i++, at += 2) {
        float length = hypot_f(at[2] - at[0], at[3] - at[1]), east = (at[2] - at[0]) / length,
              south = (at[3] - at[1]) / length;
        for (int32_t along = 0; (float)along <= length; along++) {
            for (int32_t up = (int32_t)(-0.2f * label->font_size); (float)up < 0.75f * label->font_size; up++) {
                int32_t col = floor_i(at[0] + (float)along * east + (float)up * south);
                int32_t row = floor_i(at[1] + (float)along * south - (float)up * east);
                assert_true(col >= 0 && col < width && row >= 0 && row < height);
                assert_true(page[row * width + col] == 0 || page[row * width + col] == number);
                page[row * width + col] = number;
            }
        }
    }
}

static void labels_stay_on_the_page_and_never_meet(void **state) {
    (void)state;
    static const char *const PRESETS[] = {"island", "continent", "planet"};
    for (int32_t preset = 0; preset < COUNT_OF(PRESETS); preset++) {
        cuesta_world *world = make_world(PRESETS[preset], 4, 128, 0, "");
        for (int32_t style = 0; style < COUNT_OF(LETTERED); style++) {
            cuesta_drawing *drawing = draw(world, LETTERED[style], preset == 2 ? 900 : 600, false);
            int32_t width, height, labels = 0, curved = 0;
            bool has_largest = false;
            cuesta_drawing_pixels(drawing, &width, &height);
            int32_t *page = calloc((size_t)width * (size_t)height, sizeof *page);
            const cuesta_shape *shape;
            for (int32_t i = 0; page && (shape = cuesta_drawing_shape_at(drawing, i)) != NULL; i++) {
                if (shape->kind == CUESTA_SHAPE_LABEL && shape->max_width > 0) {
                    stamp_label(shape, ++labels, page, width, height);
                    curved += shape->point_count > 1;
                    has_largest |= text_equal(shape->text, column_text(world, SETTLEMENTS_NAME, 0));
                }
            }
            assert_true(labels >= 4 && has_largest && (curved > 0 || !LETTERED[style]));
            free(page);
            cuesta_drawing_free(drawing);
        }
        cuesta_world_free(world);
    }
}

static void any_world_can_be_drawn_and_a_bare_map_has_no_labels(void **state) {
    (void)state;
    cuesta_world *worlds[] = {make_world("island", 1, 17, 0, ""), make_world("island", 1, 17, 300, ""),
                              make_world("island", 1, 33, 0, "sea_fraction=1"),
                              make_world("planet", 1, 40, 0, "peoples=64"),
                              make_world("island", 1, 33, 0, "sea_fraction=0 peoples=0")};
    for (int32_t i = 0; i < COUNT_OF(worlds); i++) {
        for (int32_t trial = 0; trial < 2 * COUNT_OF(LETTERED); trial++) {
            bool bare = trial & 1;
            cuesta_drawing *drawing = draw(worlds[i], LETTERED[trial / 2], i == 1 || (bare && i == 0) ? 16 : 260, bare);
            const cuesta_shape *shape;
            for (int32_t index = 0; (shape = cuesta_drawing_shape_at(drawing, index)) != NULL; index++) {
                assert_false(bare && shape->kind == CUESTA_SHAPE_LABEL);
                for (int32_t point = 0; point < 2 * shape->point_count; point++) {
                    assert_between(shape->points[point], -1e5, 1e5);
                }
            }
            cuesta_drawing_free(drawing);
        }
        cuesta_world_free(worlds[i]);
    }
}

static void *allocate_until_spent(void *left, size_t bytes) { return (*(int32_t *)left)-- > 0 ? malloc(bytes) : NULL; }

static void release_memory(void *left, void *memory) {
    (void)left;
    free(memory);
}

static void running_out_of_memory_fails_cleanly(void **state) {
    (void)state;
    cuesta_world *world = make_world("island", 2, 33, 0, "");
    cuesta_draw_options options = cuesta_default_draw_options();
    cuesta_host host = cuesta_default_host();
    int32_t left;
    host.user = &left;
    host.allocate = allocate_until_spent;
    host.release = release_memory;
    options.width = 128;
    for (int32_t style = 0; style < COUNT_OF(LETTERED); style++) {
        cuesta_drawing *drawing = NULL;
        options.style = LETTERED[style];
        for (int32_t allowed = 0; !drawing; allowed++) {
            left = allowed;
            cuesta_status status = cuesta_draw(world, &options, &host, &drawing, NULL);
            assert_int_equal(status, drawing ? CUESTA_OK : CUESTA_OUT_OF_MEMORY);
        }
        cuesta_drawing_free(drawing);
    }
    cuesta_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_stay_on_the_page_and_never_meet),
        cmocka_unit_test(any_world_can_be_drawn_and_a_bare_map_has_no_labels),
        cmocka_unit_test(running_out_of_memory_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
