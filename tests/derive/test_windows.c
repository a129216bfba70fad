/* A window has the bits of the whole layer, and costs what it covers. */
#include "saved.h"

#include "climate/climate.h"
#include "cuesta/import.h"

enum { WINDOWS = 24 };

/* Corners and single samples come up often. On a globe some start laps away, and some cross the seam. */
static cuesta_window random_window(const Grid *grid, uint64_t seed) {
    uint64_t most = seed % 3 == 0 ? 1 : seed % 3 == 1 ? 7 : 1000;
    cuesta_window window = {.width = min_i(1 + (int32_t)(hash_index(seed, 0) % most), grid->width),
                            .height = min_i(1 + (int32_t)(hash_index(seed, 1) % most), grid->height)};
    int32_t col = round_i(random_between(seed, 2, -0.2f, 1.2f) * (float)grid->width);
    int32_t row = round_i(random_between(seed, 3, -0.2f, 1.2f) * (float)grid->height);
    window.col = !grid->globe ? clamp_i(col, 0, grid->width - window.width) : seed % 4 ? col : 3 * grid->width - 2;
    window.row = clamp_i(row, 0, grid->height - window.height);
    return window;
}

static void assert_window_is_part(const cuesta_world *world, LayerId id, const char *whole, cuesta_window window) {
    const Grid *grid = &world->grid;
    size_t item = layer_item_bytes(id), bytes = item * (size_t)(layer_info(id)->planes * window.width * window.height);
    char *part = malloc(bytes);
    assert_int_equal(cuesta_world_read_window(world, layer_info(id)->name, &window, NULL, part, bytes, NULL),
                     CUESTA_OK);
    for (int32_t i = 0; i < (int32_t)(bytes / item); i++) {
        int32_t line = i / window.width, col = window.col + i % window.width, row = window.row + line % window.height;
        int32_t cell = line / window.height * grid_cells(grid) + grid_index(grid, col, row);
        if (memcmp(part + item * (size_t)i, whole + item * (size_t)cell, item) != 0) {
            fail_msg("%s differs at %d,%d of %dx%d", layer_info(id)->name, col, row, grid->width, grid->height);
        }
    }
    free(part);
}

/* Frees the world. */
static void assert_windows_agree(cuesta_world *world) {
    int32_t derived = 0;
    for (LayerId id = 0; id < LAYER_COUNT; id++) {
        char *whole = world_has_layer(world, id) ? whole_layer(world, id) : NULL;
        for (uint64_t seed = 0; whole && seed < WINDOWS; seed++) {
            assert_window_is_part(world, id, whole, random_window(&world->grid, seed + WINDOWS * (uint64_t)id));
        }
        derived += whole && !world->layers[id];
        free(whole);
    }
    assert_true(derived >= 15);
    cuesta_world_free(world);
}

static void on_flat_worlds_and_their_regions(void **state) {
    (void)state;
    cuesta_world *island = make_world("island", 3, 65, 0, "");
    assert_windows_agree(region_around(island, point_of(island, FEATURE_RIVERS, 0, 0.9), 60, 9));
    assert_windows_agree(region_at(island, -900, -700, 40, 50, 200));
    assert_windows_agree(island);
    assert_windows_agree(make_world("canyonlands", 4, 150, 170, "rain=0.1 river_catchment_km2=300"));
    assert_windows_agree(make_world("highlands", 5, 90, 33, "sea_fraction=0 rain=0 lake_depth_m=9000"));
}

static void on_globes_and_their_regions(void **state) {
    (void)state;
    cuesta_world *planet = make_world("planet", 2, 160, 80, "");
    assert_windows_agree(region_at(planet, -2e6, -9e6, 50, 40, 1e5));
    assert_windows_agree(planet);
    assert_windows_agree(make_world("planet", 3, 96, 48, "sea_fraction=0.01 rain=0.05"));
}

static void on_imported_land(void **state) {
    (void)state;
    cuesta_world *world = import_rough_ground(48, 40, 70, 110);
    assert_windows_agree(region_at(world, -40, -30, 70, 50, 30));
    assert_windows_agree(world);
}

/* The sizes take each of its ways: the same grid, a multiple, finer, and coarser. */
static void wind_is_the_whole_resampling_of_the_climate(void **state) {
    (void)state;
    static const int32_t SIZES[][2] = {{49, 49}, {97, 97}, {80, 80}, {20, 20}, {70, 17}};
    for (int32_t i = 0; i < COUNT_OF(SIZES); i++) {
        cuesta_world *world = make_world("continent", 1, SIZES[i][0], SIZES[i][1], "extent_m=6e6 erosion=0 peoples=0");
        Climate climate = climate_view(&world->grid, &(ClimateSettings){0}, world->kept[KEPT_CLIMATE].records);
        float *derived = whole_layer(world, LAYER_WIND_NORTH);
        Job job;
        job_begin(&job, NULL);
        float *resampled = FIELD(&job, &world->grid);
        climate_field(&job, &climate, CLIMATE_MEMBER(wind_north_m_s), &world->grid, resampled);
        assert_memory_equal(derived, resampled, layer_bytes(world, LAYER_WIND_NORTH));
        job_end(&job, NULL);
        free(derived);
        cuesta_world_free(world);
    }
}

static void headings_and_watersheds_follow_the_receivers(void **state) {
    (void)state;
    cuesta_world *world = make_world("planet", 3, 96, 48, "sea_fraction=0.1");
    const Grid *grid = &world->grid;
    const int32_t *receiver = world->layers[LAYER_RECEIVER];
    int32_t *watershed = whole_layer(world, LAYER_WATERSHED);
    Job job;
    job_begin(&job, NULL);
    const uint8_t *heading = flow_headings(&job, world, grid_window(grid));
    for (int32_t i = 0; i < grid_cells(grid); i++) {
        bool ends = receiver[i] == i || world_class_or(world, LAYER_WATER, receiver[i], 0) == WATER_SEA;
        assert_int_equal(watershed[i], ends ? i : watershed[receiver[i]]);
        assert_int_equal(receiver[i], heading[i] == HEADINGS
                                          ? i
                                          : grid_neighbour(grid, i % grid->width, i / grid->width, heading[i]));
    }
    job_end(&job, NULL);
    free(watershed);
    cuesta_world_free(world);
}

static void *allocate_tallied(void *user, size_t bytes) {
    *(size_t *)user += bytes;
    return malloc(bytes);
}

static void release_tallied(void *user, void *memory) {
    (void)user;
    free(memory);
}

static void a_place_takes_far_less_memory_than_one_layer(void **state) {
    (void)state;
    cuesta_world *world = make_world("island", 1, 513, 0, "erosion=0.2");
    for (int32_t i = 0; i < 20; i++) {
        size_t bytes = 0;
        cuesta_host host = cuesta_default_host();
        host.user = &bytes;
        host.allocate = allocate_tallied;
        host.release = release_tallied;
        Gathered json = {0};
        assert_int_equal(cuesta_world_place_json(world, 400 * i, 4000, &host, gather, &json, NULL), CUESTA_OK);
        assert_mentions(json.bytes, "\"water_distance\"");
        assert_between((double)bytes, 1, (double)layer_bytes(world, LAYER_SLOPE) / 3);
        free(json.bytes);
    }
    cuesta_world_free(world);
}

static void a_window_that_does_not_fit_is_refused(void **state) {
    (void)state;
    static const cuesta_window BAD[] = {{-1, 0, 2, 2}, {32, 0, 2, 2},        {0, 32, 2, 2},
                                        {0, 0, 0, 2},  {0, INT32_MAX, 2, 2}, {0, 0, 2, INT32_MIN}};
    cuesta_world *world = make_world("island", 1, 33, 0, "");
    float values[4];
    cuesta_error error;
    for (int32_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_int_equal(cuesta_world_read_window(world, "slope", &BAD[i], NULL, values, sizeof values, &error),
                         CUESTA_BAD_ARGUMENT);
        assert_mentions(error.message, "33x33");
    }
    cuesta_world_read_window(world, "slope", &(cuesta_window){0, 0, 3, 2}, NULL, values, sizeof values, &error);
    assert_mentions(error.message, "24 bytes");
    cuesta_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_flat_worlds_and_their_regions),
        cmocka_unit_test(on_globes_and_their_regions),
        cmocka_unit_test(on_imported_land),
        cmocka_unit_test(wind_is_the_whole_resampling_of_the_climate),
        cmocka_unit_test(headings_and_watersheds_follow_the_receivers),
        cmocka_unit_test(a_place_takes_far_less_memory_than_one_layer),
        cmocka_unit_test(a_window_that_does_not_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
