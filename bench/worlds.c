/* Times whole worlds and their stages, in yardsticks: the time that qsort takes over 2^20 floats in the same run.
 * One thread is timed by CPU time, and several by the wall clock. Each figure is the least of a few runs. */
#include "timing.h"

#include <cuesta/cuesta.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STAGES = 16, SCREENED = 100 };

typedef struct Run {
    const char *stages[MOST_STAGES];
    double stage_ms[MOST_STAGES], since_ms, total_ms;
    int stage_count;
    clockid_t clock;
    size_t held_bytes, peak_bytes;
} Run;

static int note_stage(void *user, const char *stage, float done) {
    (void)done;
    Run *run = user;
    double now = read_clock_ms(run->clock);
    if (run->stage_count > 0) {
        run->stage_ms[run->stage_count - 1] += now - run->since_ms;
    }
    if (run->stage_count < MOST_STAGES &&
        (run->stage_count == 0 || strcmp(stage, run->stages[run->stage_count - 1]) != 0)) {
        run->stages[run->stage_count++] = stage;
    }
    run->since_ms = now;
    return 0;
}

static void *allocate_counted(void *user, size_t bytes) {
    Run *run = user;
    size_t *block = malloc(bytes + 2 * sizeof(size_t));
    if (!block) {
        return NULL;
    }
    run->held_bytes += *block = bytes;
    run->peak_bytes = run->held_bytes > run->peak_bytes ? run->held_bytes : run->peak_bytes;
    return block + 2;
}

static void release_counted(void *user, void *memory) {
    ((Run *)user)->held_bytes -= ((size_t *)memory)[-2];
    free((size_t *)memory - 2);
}

static Run time_recipe(const cuesta_recipe *recipe, int threads, clockid_t clock, int runs) {
    Run best = {.total_ms = 1e30};
    for (int i = 0; i < runs; i++) {
        Run run = {.clock = clock};
        cuesta_host host = cuesta_default_host();
        host.threads = threads;
        host.user = &run;
        host.progress = note_stage;
        host.allocate = allocate_counted;
        host.release = release_counted;
        cuesta_world *world;
        double started = read_clock_ms(clock);
        cuesta_generate(recipe, &host, &world, NULL);
        run.total_ms = read_clock_ms(clock) - started;
        cuesta_world_free(world);
        best = run.total_ms < best.total_ms ? run : best;
    }
    return best;
}

/* Seeds differ, most in their roads, so this gives the mean of several and the slowest. */
static void report_world(cuesta_recipe *recipe, const char *preset, int32_t size, double unit_ms) {
    cuesta_recipe_set_preset(recipe, preset, NULL);
    cuesta_recipe_set_size(recipe, size, 0, NULL);
    int seeds = size > 1000 ? 3 : 12;
    Run sum = {0}, run = {0};
    double slowest_ms = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        char text[16];
        snprintf(text, sizeof text, "%d", seed);
        cuesta_recipe_set_seed(recipe, text, NULL);
        run = time_recipe(recipe, 1, CLOCK_PROCESS_CPUTIME_ID, 3);
        slowest_ms = run.total_ms > slowest_ms ? run.total_ms : slowest_ms;
        sum.peak_bytes = run.peak_bytes > sum.peak_bytes ? run.peak_bytes : sum.peak_bytes;
        sum.total_ms += run.total_ms;
        for (int i = 0; i < run.stage_count; i++) {
            sum.stage_ms[i] += run.stage_ms[i];
        }
    }
    printf("%-14s %5d %6.2f %7.2f %6.1f MB ", preset, size, sum.total_ms / seeds / unit_ms, slowest_ms / unit_ms,
           (double)sum.peak_bytes / 1e6);
    for (int i = 0; i < run.stage_count; i++) {
        printf(" %s %.2f", run.stages[i], sum.stage_ms[i] / seeds / unit_ms);
    }
    putchar('\n');
}

static int discard(void *user, const void *bytes, size_t count) {
    (void)user, (void)bytes, (void)count;
    return 0;
}

/* What `info --at` does once its world is loaded. Places differ, so this gives the mean and the slowest of a lattice.
 */
static void report_places(cuesta_recipe *recipe, double unit_ms) {
    enum { ACROSS = 24, DOWN = 12, RUNS = 3 };
    cuesta_recipe_set_preset(recipe, "planet", NULL);
    cuesta_world *world;
    if (cuesta_generate(recipe, NULL, &world, NULL) != CUESTA_OK) {
        return;
    }
    const cuesta_world_info *about = cuesta_world_about(world);
    double sum_ms = 0, slowest_ms = 0;
    for (int row = 0; row < DOWN; row++) {
        for (int col = 0; col < ACROSS; col++) {
            double x_m = about->cell_m * about->width * col / ACROSS, least_ms = 1e30;
            double y_m = about->row_m * (about->height - 1) * row / (DOWN - 1);
            for (int run = 0; run < RUNS; run++) {
                double started_ms = cpu_ms();
                cuesta_world_place_json(world, x_m, y_m, NULL, discard, NULL, NULL);
                double taken_ms = cpu_ms() - started_ms;
                least_ms = taken_ms < least_ms ? taken_ms : least_ms;
            }
            sum_ms += least_ms;
            slowest_ms = least_ms > slowest_ms ? least_ms : slowest_ms;
        }
    }
    printf("Describing one place of a planet takes %.4f, and the slowest %.4f.\n", sum_ms / (ACROSS * DOWN) / unit_ms,
           slowest_ms / unit_ms);
    cuesta_world_free(world);
}

int main(void) {
    cuesta_recipe *recipe;
    if (cuesta_recipe_new(NULL, &recipe, NULL) != CUESTA_OK) {
        return 1;
    }
    double unit_ms = yardstick_ms(3);
    printf("One yardstick is %.0f ms. On one thread, in yardsticks:\n", unit_ms);
    report_places(recipe, unit_ms);
    printf("%-14s %5s %6s %7s %9s  stages\n", "preset", "size", "mean", "slowest", "peak");
    for (int32_t i = 0; cuesta_preset_at(i); i++) {
        report_world(recipe, cuesta_preset_at(i)->name, strstr(cuesta_preset_at(i)->settings, "globe=1") ? 1024 : 513,
                     unit_ms);
    }
    static const int32_t SIZES[] = {129, 257, 1025, 2049};
    for (int i = 0; i < 4; i++) {
        report_world(recipe, "island", SIZES[i], unit_ms);
    }
    double alone_ms = time_recipe(recipe, 1, CLOCK_MONOTONIC, 4).total_ms;
    printf("Two threads make the last %.2f times as fast.\n",
           alone_ms / time_recipe(recipe, 2, CLOCK_MONOTONIC, 4).total_ms);

    cuesta_recipe_set_size(recipe, 65, 0, NULL); /* small, so that the few candidates built in full hardly count */
    cuesta_recipe_require(recipe, "rivers_to_sea>=1000000", NULL);
    cuesta_recipe_set_tries(recipe, SCREENED, NULL);
    printf("Screening one candidate island takes %.3f.\n",
           time_recipe(recipe, 1, CLOCK_PROCESS_CPUTIME_ID, 2).total_ms / SCREENED / unit_ms);
    cuesta_recipe_free(recipe);
    return 0;
}
