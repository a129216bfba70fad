/* The corners of the GIS formats that a generated world seldom reaches. tests/readers/ has GDAL read the rest. */
#include "support/testing.h"

#include "base/hash.h"
#include "formats/gis/coordinate_system.h"
#include "formats/gis/tiff_container.h"
#include "stages/build.h"
#include "world/georeference.h"

#include <stdlib.h>

static int begin_nothing(void *user, const char *name) {
    (void)user;
    (void)name;
    return 0;
}

/* A world without layers, whose metres east and south are degrees east of 179 and south of 10. */
static cuesta_world *world_on_the_antimeridian(Job *job) {
    Grid grid = grid_flat(17, 17, 1);
    cuesta_world *world = world_new(job, &(cuesta_recipe){.seed = "1"}, &grid);
    cuesta_georeference place = {sizeof place, 1, 178.5, 10.5, 1, 1, NULL, NULL, NULL, 0, 0};
    world_keep_georeference(job, world, &place, &world->grid);
    return world;
}

static void assert_geometry(FeatureId kind, const double (*points)[3], int32_t count, const char *expected) {
    Job job;
    job_begin(&job, NULL);
    cuesta_world *world = world_on_the_antimeridian(&job);
    feature_add(&job, world, kind, 7);
    for (int32_t i = 0; i < count; i++) {
        feature_add_point(&job, world, kind, (cuesta_point){points[i][0], points[i][1], (float)points[i][2], 0});
    }
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
    Gathered text = {0};
    cuesta_sink sink = {sizeof sink, &text, begin_nothing, gather, NULL};
    assert_int_equal(cuesta_export(world, "geojson", NULL, NULL, &sink, NULL), CUESTA_OK);
    assert_mentions(text.bytes, expected);
    free(text.bytes);
    cuesta_world_free(world);
}

static void lines_and_rings_are_cut_at_the_antimeridian(void **state) {
    (void)state;
    assert_geometry(FEATURE_RIVERS, (const double[][3]){{0, 0, 8}, {2, 2, 4}, {0.5, 2, 1}}, 3,
                    "\"MultiLineString\", \"coordinates\": [[[179,10,8],[180,9,6]],"
                    "[[-180,9,6],[-179,8,4],[-180,8,2]],[[180,8,2],[179.5,8,1]]]");
    assert_geometry(FEATURE_RIVERS, (const double[][3]){{0, 0, 8}, {1, 0, 4}}, 2,
                    "\"LineString\", \"coordinates\": [[179,10,8],[180,10,4]]");
    assert_geometry(FEATURE_BUILDINGS, (const double[][3]){{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 1, 0}}, 4,
                    "\"MultiPolygon\", \"coordinates\": [[[[179,9,0],[180,9,0],[180,10,0],[179,10,0],[179,9,0]]],"
                    "[[[-180,9,0],[-179,9,0],[-179,10,0],[-180,10,0],[-180,9,0]]]]");
}

static void what_has_no_extent_is_still_valid(void **state) {
    (void)state;
    const double in_line[][3] = {{2, 0, 5}, {2 + 1e-10, 0, 5}, {3, 0, 5}};
    assert_geometry(FEATURE_ROADS, in_line, 2, "\"Point\", \"coordinates\": [-179,10,5]");
    assert_geometry(FEATURE_BUILDINGS, in_line, 3, "\"Point\", \"coordinates\": [-179,10,5]");
    assert_geometry(FEATURE_ROADS, in_line, 0, "\"geometry\": null");
}

static uint64_t number_at(const Gathered *file, uint64_t at, size_t bytes) {
    uint64_t value = 0;
    assert_true(at + bytes <= file->count);
    memcpy(&value, file->bytes + at, bytes);
    return value;
}

static void a_raster_past_4_gb_is_a_big_tiff(void **state) {
    (void)state;
    Job job;
    Stream stream;
    Gathered header = {0};
    job_begin(&job, NULL);
    stream_open(&stream, &job, gather, &header);
    tiff_write_header(&stream, (TiffRaster){16385, 8193, 12, 4, TIFF_FLOATING, NULL}, NULL, 0);
    stream_flush(&stream);
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
    assert_memory_equal(header.bytes, "II+\0\10\0\0\0", 8);
    uint64_t entry = number_at(&header, 8, 8) + 8;
    while (number_at(&header, entry, 2) != 273) { /* where the strips start */
        entry += 20;
    }
    uint64_t strips = number_at(&header, entry + 4, 8), offsets = number_at(&header, entry + 12, 8);
    assert_int_equal(strips, 12 * 8193);
    assert_int_equal(number_at(&header, offsets, 8), header.count);
    assert_int_equal(number_at(&header, offsets + 8 * (strips - 1), 8), header.count + (strips - 1) * 4 * 16385);
    free(header.bytes);
}

/* A georeference comes from a user's file, or from a damaged world. */
static void any_keys_give_finite_degrees(void **state) {
    (void)state;
    static const double NUMBERS[] = {0, 1, -1, 90, -90, 45, 1e-300, 9e8, -9e8, 6378137, 298, HUGE_VAL, NAN};
    static const uint16_t METHODS[] = {1, 7, 8, 9, 10, 11, 15};
    static const uint16_t CODES[] = {2057, 2058, 2059, 2062, 3077, 3078, 3079, 3080, 3081, 3082, 3083, 3092};
    for (int32_t trial = 0; trial < 4000; trial++) {
        uint16_t keys[8 + 4 * COUNT_OF(CODES)] = {1, 1, 0, 1 + COUNT_OF(CODES), 3075, 0, 1, METHODS[trial % 7]};
        for (int32_t i = 0; i < COUNT_OF(CODES); i++) {
            uint16_t entry[4] = {CODES[i], 34736, 7, (uint16_t)(hash_cell(1, trial, i) % 16)};
            memcpy(keys + 8 + 4 * i, entry, sizeof entry);
        }
        cuesta_georeference place = {sizeof place, 0, 0, 0, 1, 1, keys, NUMBERS, "", COUNT_OF(keys), COUNT_OF(NUMBERS)};
        Job job;
        job_begin(&job, NULL);
        CoordinateSystem system = coordinate_system_of(&job, &place);
        MapPoint at = {NUMBERS[hash_cell(2, trial, 0) % 11], NUMBERS[hash_cell(2, trial, 1) % 11] * 1e6};
        at = coordinate_system_apply(&system, at);
        assert_between(at.x, -1e9, 1e9);
        assert_between(at.y, system.projection.method == MAP_UNKNOWN ? -1e15 : -90.001,
                       system.projection.method == MAP_UNKNOWN ? 1e15 : 90.001);
        job_end(&job, NULL);
    }
}

static int ignore_bytes(void *user, const void *bytes, size_t count) { return !user && !bytes && !count; }

static void any_allocation_may_fail(void **state) {
    (void)state;
    cuesta_world *world = make_world("island", 3, 33, 0, ""), *region;
    cuesta_region_options options = cuesta_default_region_options();
    options.width = options.height = 17;
    options.cell_m = 500;
    assert_int_equal(cuesta_region(world, &options, NULL, &region, NULL), CUESTA_OK);
    Allowance allowance;
    cuesta_host host = rationed_host(&allowance);
    cuesta_sink sink = {sizeof sink, &allowance, begin_nothing, ignore_bytes, NULL};
    for (int32_t format = 0; format < 2; format++) {
        cuesta_status status = CUESTA_OUT_OF_MEMORY;
        for (int32_t failing = 0; status != CUESTA_OK; failing++) {
            allowance = (Allowance){failing, 0, 0};
            status = cuesta_export(region, format ? "geojson" : "geotiff", NULL, &host, &sink, NULL);
            assert_int_equal(status, allowance.left < 0 ? CUESTA_OUT_OF_MEMORY : CUESTA_OK);
            assert_int_equal(allowance.held, 0);
        }
    }
    cuesta_world_free(region);
    cuesta_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_and_rings_are_cut_at_the_antimeridian),
        cmocka_unit_test(what_has_no_extent_is_still_valid),
        cmocka_unit_test(a_raster_past_4_gb_is_a_big_tiff),
        cmocka_unit_test(any_keys_give_finite_degrees),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
