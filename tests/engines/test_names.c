/* An export writes no file that it did not name beforehand. */
#include "region/regions.h"

#include "derive/layers.h"

#include <stdlib.h>

static int note_name(void *names, const char *name) {
    return gather(names, name, strlen(name)) || gather(names, "/", 1);
}

static int expect_name(void *names, const char *name) {
    char word[2 * NAME_BYTES];
    text_format(word, sizeof word, "/%s/", name);
    assert_mentions(((const Gathered *)names)->bytes, word);
    return 0;
}

static int discard_bytes(void *user, const void *bytes, size_t count) { return !user || !bytes || !count; }

static int discard_picture(void *user, const cuesta_image *image, cuesta_write write, void *destination) {
    (void)user;
    return write(destination, image->samples, 1);
}

static cuesta_world *import_with_a_void(void) {
    enum { SIDE = 33 };
    float elevation_m[SIDE * SIDE];
    for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
        elevation_m[cell] = cell % SIDE < 9 ? __builtin_nanf("") : (float)(300 + 2 * (cell % SIDE));
    }
    cuesta_recipe *recipe = make_recipe("island", 1, SIDE, 0, "");
    cuesta_heights heights = {.struct_size = sizeof heights, .width = SIDE, .height = SIDE, .elevation_m = elevation_m};
    cuesta_world *world;
    assert_int_equal(cuesta_import(recipe, &heights, NULL, &world, NULL), CUESTA_OK);
    assert_true(world_has_layer(world, LAYER_VOID));
    cuesta_recipe_free(recipe);
    return world;
}

static void every_file_is_named(void **state) {
    (void)state;
    cuesta_world *worlds[] = {make_world("island", 3, 33, 0, ""), make_world("planet", 3, 64, 0, ""),
                              import_with_a_void(), NULL};
    worlds[3] = region_around(worlds[0], point_of(worlds[0], FEATURE_SETTLEMENTS, 0, 0), 25, 2);
    for (int32_t i = 0; i < COUNT_OF(worlds); i++) {
        for (int32_t format = 0; cuesta_format_at(format); format++) {
            const char *name = cuesta_format_at(format)->name;
            Gathered names = {0}, any_names = {0};
            note_name(&names, "first");
            note_name(&any_names, "first");
            assert_int_equal(cuesta_export_names(worlds[i], name, note_name, &names, NULL), CUESTA_OK);
            assert_int_equal(cuesta_export_names(NULL, name, note_name, &any_names, NULL), CUESTA_OK);
            assert_int_equal(cuesta_export_names(worlds[i], name, expect_name, &any_names, NULL), CUESTA_OK);
            cuesta_sink sink = {sizeof sink, &names, expect_name, discard_bytes, discard_picture};
            assert_int_equal(cuesta_export(worlds[i], name, NULL, NULL, &sink, NULL), CUESTA_OK);
            free(names.bytes);
            free(any_names.bytes);
        }
        cuesta_world_free(worlds[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_file_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
