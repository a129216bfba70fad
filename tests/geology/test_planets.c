#include "support/testing.h"

#include "derive/layers.h"

enum { SEEDS = 5, WIDTH = 256, HEIGHT = 128 };

static double value_at(const cuesta_layer_info *info, const void *values, int32_t cell) {
    return info->type == CUESTA_FLOAT32 ? ((const float *)values)[cell] : (float)((const uint8_t *)values)[cell];
}

/* How much a layer changes from one column to the next, summed down the map. */
static double change_after(const cuesta_layer_info *info, const void *values, int32_t col) {
    double sum = 0;
    for (int32_t row = 0; row < HEIGHT; row++) {
        double step =
            value_at(info, values, row * WIDTH + col) - value_at(info, values, row * WIDTH + (col + 1) % WIDTH);
        sum += info->type == CUESTA_FLOAT32 ? sqrt(abs_d(step)) : step != 0;
    }
    return sum;
}

static void add_seam_changes(const cuesta_world *world, double at_seam[LAYER_COUNT], double beside[LAYER_COUNT]) {
    Job job;
    job_begin(&job, NULL);
    for (LayerId id = 0; id < LAYER_COUNT; id++) {
        const void *values = layer_info(id)->type == CUESTA_INT32 ? NULL : world_layer_values(&job, world, id);
        for (int32_t away = -3; values && away <= 3; away++) {
            *(away ? &beside[id] : &at_seam[id]) +=
                change_after(layer_info(id), values, wrap_i(away - 1, WIDTH)) / (away ? 6 : 1);
        }
    }
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
}

/* The samples round a pole make a ring one cell wide. It may lie on a slope or across a ridge, but a pinch would make
 * it rise and fall many times, or by more than any two neighbours elsewhere. */
static void check_poles(const cuesta_world *world) {
    const float *ground_m = world->layers[LAYER_ELEVATION];
    float steepest_m = 0;
    for (int32_t i = WIDTH * HEIGHT / 8; i < WIDTH * HEIGHT * 7 / 8; i++) {
        steepest_m = max_f(steepest_m, abs_f(ground_m[i] - ground_m[i + WIDTH]));
    }
    for (int32_t first = 0; first < WIDTH * HEIGHT; first += WIDTH * (HEIGHT - 1)) {
        float round_pole_m = 0, lowest_m = FLT_MAX, highest_m = -FLT_MAX;
        for (int32_t col = 0; col < WIDTH; col++) {
            round_pole_m += abs_f(ground_m[first + col] - ground_m[first + (col + 1) % WIDTH]);
            lowest_m = min_f(lowest_m, ground_m[first + col]);
            highest_m = max_f(highest_m, ground_m[first + col]);
        }
        assert_between(round_pole_m, 0, 4 * (highest_m - lowest_m));
        assert_between(highest_m - lowest_m, 0, steepest_m);
    }
}

static void planets_have_earths_two_heights_and_no_seam(void **state) {
    (void)state;
    double at_seam[LAYER_COUNT] = {0}, beside[LAYER_COUNT] = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        cuesta_world *world = make_world("planet", seed, WIDTH, 0, "");
        assert_between(figure_of(world, "median_sea_depth_m"), 2500, 5500);
        assert_between(figure_of(world, "median_land_m"), 200, 900);
        assert_between(figure_of(world, "peak_m"), 4000, 10000);
        assert_near(figure_of(world, "land_fraction"), 1 - world->settings[SET_SEA_FRACTION], 0.01);
        add_seam_changes(world, at_seam, beside);
        check_poles(world);
        cuesta_world_free(world);
    }
    for (LayerId id = 0; id < LAYER_COUNT; id++) {
        double margin = layer_info(id)->type == CUESTA_FLOAT32 ? 1e-6 : 4 * sqrt(beside[id] + 1);
        check_between(at_seam[id], 0, 1.4 * beside[id] + margin, layer_info(id)->name, __FILE__, __LINE__);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(planets_have_earths_two_heights_and_no_seam)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
