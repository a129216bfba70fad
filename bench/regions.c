/* Times regions on one thread, in the middle of the largest settlement and in the country beside it. Prints yardsticks
 * (the CPU time of qsort over 2^20 floats, taken between the runs), each the least of a few runs. */
#include "timing.h"

#include "cuesta/cuesta.h"

#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 5, SHAPES = 5 };

static const struct {
    const char *name;
    int32_t width, height;
    double cell_m;
} SHAPE[SHAPES] = {{"257, 1 m", 257, 257, 1},
                   {"257, 4 m", 257, 257, 4},
                   {"257, 30 m", 257, 257, 30},
                   {"64x48, 2 m", 64, 48, 2},
                   {"64x48, 4 m", 64, 48, 4}};

static double region_ms(const cuesta_world *world, cuesta_point middle, int shape) {
    cuesta_region_options options = cuesta_default_region_options();
    options.x_m = middle.x_m;
    options.y_m = middle.y_m;
    options.width = SHAPE[shape].width;
    options.height = SHAPE[shape].height;
    options.cell_m = SHAPE[shape].cell_m;
    options.is_centred = 1;
    cuesta_host host = cuesta_default_host();
    host.threads = 1;
    cuesta_world *region;
    double started_ms = cpu_ms();
    cuesta_status status = cuesta_region(world, &options, &host, &region, NULL);
    double took_ms = cpu_ms() - started_ms;
    cuesta_world_free(region);
    return status == CUESTA_OK ? took_ms : -1;
}

static void print_row(const cuesta_world *world, const char *preset, const char *place, cuesta_point at) {
    double least_ms[SHAPES + 1];
    for (int run = 0; run < RUNS; run++) {
        for (int shape = 0; shape <= SHAPES; shape++) {
            double took_ms = shape == SHAPES ? yardstick_ms(1) : region_ms(world, at, shape);
            least_ms[shape] = run == 0 || took_ms < least_ms[shape] ? took_ms : least_ms[shape];
        }
    }
    printf("%-10s %-11s", preset, place);
    for (int shape = 0; shape < SHAPES; shape++) {
        printf(" %11.3f", least_ms[shape] / least_ms[SHAPES]);
    }
    printf("\n");
}

/* regions [SEED] */
int main(int count, char **words) {
    static const char *const PRESETS[] = {"island", "highlands", "continent", "planet"};
    printf("%-10s %-11s", "preset", "place");
    for (int shape = 0; shape < SHAPES; shape++) {
        printf(" %11s", SHAPE[shape].name);
    }
    printf("\n");
    for (int preset = 0; preset < 4; preset++) {
        cuesta_recipe *recipe;
        cuesta_world *world = NULL;
        if (cuesta_recipe_new(NULL, &recipe, NULL) != CUESTA_OK ||
            cuesta_recipe_set_preset(recipe, PRESETS[preset], NULL) != CUESTA_OK ||
            cuesta_recipe_set_seed(recipe, count > 1 ? words[1] : "1", NULL) != CUESTA_OK ||
            cuesta_generate(recipe, NULL, &world, NULL) != CUESTA_OK || !cuesta_feature_count(world, "settlements")) {
            return 1;
        }
        cuesta_point at = *cuesta_feature_points(world, "settlements", 0, NULL);
        print_row(world, PRESETS[preset], "settlement", at);
        at.y_m += preset ? 4000 : 700;
        print_row(world, PRESETS[preset], "country", at);
        cuesta_world_free(world);
        cuesta_recipe_free(recipe);
    }
    return 0;
}
