/* A program as it could be written against the first release, which must keep compiling and working. It fills structs
 * by position and compares constants with numbers, so it also fails if a field or a code moves. Never rewrite it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <cuesta/cuesta.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wmissing-field-initializers" /* later releases add fields */

#define DONE(call) assert_int_equal(call, 0)

enum { SIDE = 33, CELLS = SIDE * SIDE };

_Static_assert(CUESTA_OK == 0 && CUESTA_BAD_ARGUMENT == 1 && CUESTA_OUT_OF_MEMORY == 2 && CUESTA_CANCELLED == 3 &&
                   CUESTA_BAD_DATA == 4 && CUESTA_WRITE_FAILED == 5 && CUESTA_NOT_MET == 6,
               "statuses");
_Static_assert(CUESTA_FLOAT32 == 0 && CUESTA_INT32 == 1 && CUESTA_UINT8 == 2 && CUESTA_SHAPE_LABEL == 2 &&
                   CUESTA_PLANT_REED == 5,
               "codes");
_Static_assert(sizeof(cuesta_error) == 516 && sizeof(cuesta_point) == 24, "structs that callers hold, or step over");

typedef struct Bytes {
    char held[1 << 21];
    size_t count;
} Bytes;

static int keep(void *user, const void *bytes, size_t count) {
    Bytes *kept = user;
    assert_true(kept->count + count < sizeof kept->held);
    memcpy(kept->held + kept->count, bytes, count);
    kept->held[kept->count += count] = 0;
    return 0;
}

static int keep_name(void *user, const char *name) { return keep(user, name, strlen(name)); }

static int encode_as_a_word(void *user, const cuesta_image *image, cuesta_write write, void *destination) {
    assert_true(user && image->width == 65 && image->height == 65 && image->channels == 1 && image->bits == 16);
    return write(destination, " picture ", 9);
}

static Bytes *emptied(void) {
    static Bytes bytes;
    bytes.count = 0;
    return &bytes;
}

static void lay_a_cone(float *metres) {
    for (int i = 0; i < CELLS; i++) {
        metres[i] = 80 - 3.0f * (float)(abs(i % SIDE - SIDE / 2) + abs(i / SIDE - SIDE / 2));
    }
}

static cuesta_world *an_island(void) {
    cuesta_host host = {sizeof host, 2, NULL, NULL, NULL, NULL, NULL, NULL, 0};
    cuesta_people dwarves = {sizeof dwarves, "Dwarves", "Deep Hall", cuesta_voice_at(0), 10, 900, 0, 0, 0.5, 0, 1};
    cuesta_recipe *recipe;
    cuesta_world *world;
    DONE(cuesta_recipe_new(&host, &recipe, NULL));
    DONE(cuesta_recipe_set_preset(recipe, "island", NULL));
    DONE(cuesta_recipe_set_seed(recipe, "42", NULL));
    DONE(cuesta_recipe_set_size(recipe, 65, 65, NULL));
    DONE(cuesta_recipe_set(recipe, "sea_fraction", 0.5, NULL));
    DONE(cuesta_recipe_set_text(recipe, "relief_m", "auto", NULL));
    DONE(cuesta_recipe_set_image(recipe, "land", NULL, 0, 0, NULL));
    DONE(cuesta_recipe_add_people(recipe, &dwarves, NULL));
    DONE(cuesta_recipe_require(recipe, "settlements>=1", NULL));
    DONE(cuesta_recipe_set_tries(recipe, 20, NULL));
    DONE(cuesta_generate(recipe, &host, &world, NULL));
    cuesta_recipe_free(recipe);
    return world;
}

static void a_world_is_read_saved_and_loaded(void **state) {
    (void)state;
    cuesta_world *world = an_island(), *loaded;
    const cuesta_world_info *about = cuesta_world_about(world);
    assert_true(about->width == 65 && about->cell_m == 125 && !about->is_globe && about->generator >= 1);
    double value = 0;
    assert_true(cuesta_world_setting(world, "sea_fraction", &value) && value == 0.5);
    assert_true(cuesta_world_figure(world, "peak_m", &value) && value > 0);
    static float ground_m[65 * 65];
    DONE(cuesta_world_read_layer(world, "elevation", NULL, ground_m, sizeof ground_m, NULL));
    assert_memory_equal(ground_m, cuesta_world_stored_layer(world, "elevation"), sizeof ground_m);
    assert_true(cuesta_world_layer_at(world, 0)->planes >= 1 && cuesta_feature_count(world, "settlements") > 0);
    assert_true(cuesta_feature_kind_at(0) && cuesta_feature_field_at("peoples", 0)->type == CUESTA_FIELD_TEXT);
    assert_string_equal(cuesta_feature_text(world, "peoples", 0, "name"), "Dwarves");
    assert_true(cuesta_feature_number(world, "settlements", 0, "population") > 0);
    assert_non_null(cuesta_world_rock(world, 4000, 4000, -10, NULL));
    assert_true(!cuesta_world_warning_at(world, 1000) && !cuesta_world_image(world, "land", NULL, NULL));
    assert_true(*cuesta_version() && cuesta_setting_at(0)->name && cuesta_preset_at(0)->name);
    Bytes *file = emptied();
    DONE(cuesta_world_save(world, keep, file, NULL));
    DONE(cuesta_world_load(file->held, file->count, NULL, &loaded, NULL));
    assert_true(cuesta_world_about(loaded)->hash == about->hash);
    cuesta_error error;
    assert_int_equal(cuesta_world_read_layer(world, "elevatoin", NULL, ground_m, sizeof ground_m, &error), 1);
    assert_non_null(strstr(error.message, "elevation"));
    cuesta_world_free(loaded);
    cuesta_world_free(world);
}

static void a_world_is_drawn_exported_and_entered(void **state) {
    (void)state;
    cuesta_world *world = an_island(), *region;
    cuesta_drawing *drawing;
    int32_t width, height;
    DONE(cuesta_draw(world,
                     &(cuesta_draw_options){sizeof(cuesta_draw_options), cuesta_style_at(0)->name, NULL, 1, 300, 0},
                     NULL, &drawing, NULL));
    assert_true(cuesta_drawing_pixels(drawing, &width, &height)[3] == 255 && width == 300);
    assert_true(cuesta_drawing_shape_at(drawing, 0)->point_count > 0);
    cuesta_drawing_free(drawing);

    Bytes *text = emptied();
    cuesta_sink sink = {sizeof sink, text, keep_name, keep, encode_as_a_word};
    DONE(cuesta_export(world, "png", &(cuesta_export_options){sizeof(cuesta_export_options), -5000, 5000}, NULL, &sink,
                       NULL));
    DONE(cuesta_world_json(world, "manifest", NULL, keep, text, NULL));
    DONE(cuesta_world_place_json(world, 4000, 4000, NULL, keep, text, NULL));
    assert_true(strstr(text->held, "height.png picture height.json") && strstr(text->held, "-5000"));
    assert_true(strstr(text->held, "\"hash\"") && cuesta_format_at(0)->name);

    cuesta_point village;
    DONE(cuesta_world_find(world, cuesta_feature_text(world, "settlements", 0, "name"), &village, NULL));
    assert_true(village.x_m == cuesta_feature_points(world, "settlements", 0, NULL)->x_m);
    cuesta_region_options options = {sizeof options, 65, 49, village.x_m, village.y_m, 4, 1, cuesta_species_at(0), 1};
    DONE(cuesta_region(world, &options, NULL, &region, NULL));
    assert_true(cuesta_world_about(region)->parent_hash == cuesta_world_about(world)->hash);
    assert_true(cuesta_world_about(region)->height == 49 && cuesta_feature_count(region, "buildings") > 0);
    assert_null(cuesta_world_why_no_caves(world));
    cuesta_world_free(region);
    cuesta_world_free(world);
}

static void heights_are_imported_and_measured(void **state) {
    (void)state;
    static float metres[CELLS];
    lay_a_cone(metres);
    cuesta_georeference place = {sizeof place, 1, 11, 58, 0.001, 0.001}, kept = {sizeof kept};
    cuesta_heights heights = {sizeof heights, SIDE, SIDE, metres, 60, 110, 0, &place};
    cuesta_recipe *recipe;
    cuesta_world *world;
    DONE(cuesta_recipe_new(NULL, &recipe, NULL));
    DONE(cuesta_import(recipe, &heights, NULL, &world, NULL));
    assert_true(cuesta_world_georeference(world, &kept) && kept.north == 58 && cuesta_world_about(world)->row_m == 110);
    Bytes *text = emptied();
    DONE(cuesta_measure_json(metres, SIDE, SIDE, 60, 110, NULL, keep, text, NULL));
    assert_non_null(strstr(text->held, "slope_p50"));
    cuesta_world_free(world);
    cuesta_recipe_free(recipe);
}

static void kernels_work_on_arrays(void **state) {
    (void)state;
    static float ground_m[CELLS], area_m2[CELLS], values[CELLS], wear[CELLS];
    static int32_t receiver[CELLS], order[CELLS], labels[CELLS];
    static uint8_t marks[CELLS] = {1}, codes[CELLS];
    lay_a_cone(ground_m);
    cuesta_raster raster = {sizeof raster, SIDE, SIDE, 0, 30, 30};
    DONE(cuesta_fill(&raster, ground_m, NULL, values, NULL, NULL));
    assert_memory_equal(values, ground_m, sizeof values);
    DONE(cuesta_route(&raster, ground_m, NULL, receiver, order, NULL, NULL));
    DONE(cuesta_accumulate(&raster, receiver, order, NULL, area_m2, NULL, NULL));
    DONE(cuesta_label_watersheds(&raster, receiver, order, labels, NULL, NULL));
    assert_true(area_m2[CELLS / 2] == 900 && receiver[labels[CELLS / 2]] == labels[CELLS / 2]);
    DONE(cuesta_slope(&raster, ground_m, values, NULL, NULL, NULL));
    DONE(cuesta_sunlight(&raster, ground_m, 45, 23.44, values, NULL, NULL));
    DONE(cuesta_wetness(&raster, ground_m, area_m2, values, NULL, NULL));
    DONE(cuesta_distance(&raster, marks, values, NULL, NULL));
    assert_true(values[2] == 60);
    cuesta_habitat habitat = {sizeof habitat, 1, 45, 23.44, 12, 12, 1000, 4, NULL, NULL, NULL, NULL};
    DONE(cuesta_classify_habitat(&raster, &habitat, ground_m, area_m2, codes, NULL, NULL, NULL, NULL, NULL));

    cuesta_travel travel = {sizeof travel, CUESTA_WALKING, 3, 0.12, NULL};
    int32_t count = 0, trip[] = {0, CELLS - 1};
    DONE(cuesta_find_path(&raster, &travel, ground_m, 0, CELLS - 1, labels, CELLS, &count, NULL, NULL, NULL));
    DONE(cuesta_travel_costs(&raster, &travel, ground_m, marks, values, NULL, NULL));
    DONE(cuesta_wear_paths(&raster, &travel, &(cuesta_trampling){sizeof(cuesta_trampling), 0.6, 0.3, 0.01}, ground_m,
                           trip, 1, wear, NULL, NULL));
    assert_true(count > 1 && values[CELLS - 1] > 0 && wear[0] > 0);

    cuesta_stream_power law = {sizeof law, 2.5e5, 0, 5.61e-7, 0.5, NULL, NULL, NULL};
    DONE(cuesta_stream_power_step(&raster, &law, NULL, ground_m, NULL, NULL));
    DONE(cuesta_talus(&raster, 30, 2, ground_m, NULL, NULL));
    DONE(cuesta_droplets(&raster, &(cuesta_rainstorm){sizeof(cuesta_rainstorm), 1, 0.25, 1, 0}, ground_m, NULL, NULL));
    assert_true(ground_m[CELLS / 2] < 80);
    DONE(cuesta_carve_caverns(&(cuesta_cavern_options){sizeof(cuesta_cavern_options), SIDE, SIDE, 4, 1, 0.5, 12, NULL},
                              codes, NULL, NULL));
    assert_true(!codes[0] && memchr(codes, 1, CELLS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_is_read_saved_and_loaded),
        cmocka_unit_test(a_world_is_drawn_exported_and_entered),
        cmocka_unit_test(heights_are_imported_and_measured),
        cmocka_unit_test(kernels_work_on_arrays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
