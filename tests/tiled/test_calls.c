/* What only a caller of the library meets. */
#include "region/regions.h"

#include <stdlib.h>

static int count_file(void *user, const char *name) { return ++*(int32_t *)user < 0 || !name; }
static int drop_bytes(void *user, const void *bytes, size_t count) { return !user && !bytes && !count; }
static int drop_picture(void *user, const cuesta_image *image, cuesta_write write, void *destination) {
    return !user || !image->samples || write(destination, "", 0);
}

static void *allocate_a_few(void *left, size_t bytes) { return (*(int32_t *)left)-- > 0 ? malloc(bytes) : NULL; }
static void release_any(void *left, void *memory) {
    (void)left;
    free(memory);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    cuesta_world *world = make_world("island", 1, 65, 0, "caves=4");
    cuesta_world *maps[] = {world, region_around(world, point_of(world, FEATURE_CAVES, 0, 0), 33, 2)};
    assert_true(feature_count(maps[1], FEATURE_PASSAGES) > 0);
    for (int32_t i = 0; i < COUNT_OF(maps); i++) {
        int32_t allowed = 0, files = 0;
        for (cuesta_status status = CUESTA_OUT_OF_MEMORY; status != CUESTA_OK; allowed++) {
            assert_int_equal(status, CUESTA_OUT_OF_MEMORY);
            int32_t left = allowed;
            cuesta_host host = {sizeof host, 1, &left, allocate_a_few, release_any, NULL, NULL, NULL, 0, NULL};
            cuesta_sink sink = {sizeof sink, &files, count_file, drop_bytes, drop_picture};
            files = 0;
            status = cuesta_export(maps[i], "tiled", NULL, &host, &sink, NULL);
        }
        assert_true(allowed > 3);
        assert_int_equal(files, 5);
    }
    cuesta_world_free(maps[1]);
    cuesta_world_free(world);
}

static void a_map_alone_needs_no_encoder(void **state) {
    (void)state;
    cuesta_world *world = make_world("island", 1, 17, 0, "");
    int32_t files = 0;
    cuesta_sink sink = {sizeof sink, &files, count_file, drop_bytes, NULL};
    cuesta_export_options options = cuesta_default_export_options();
    options.is_map_only = 1;
    assert_int_equal(cuesta_export(world, "tiled", &options, NULL, &sink, NULL), CUESTA_OK);
    assert_int_equal(files, 1);
    options.tileset = &(cuesta_tileset){.struct_size = sizeof(cuesta_tileset), .tile_px = 16};
    cuesta_error error;
    assert_int_equal(cuesta_export(world, "tiled", &options, NULL, &sink, &error), CUESTA_BAD_ARGUMENT);
    assert_mentions(error.message, "PNG");
    cuesta_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_allocation_may_fail),
                                       cmocka_unit_test(a_map_alone_needs_no_encoder)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
