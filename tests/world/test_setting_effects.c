/* Holds every setting to the direction that its help promises, which its row in the table gives as an effect:
 *
 *     +|- PROBE NAME [from LOW to HIGH] [in PRESET] [with SETTING=VALUE ...]
 *
 * The probe, summed over a few seeds, must rise (+) or fall (-) as the setting goes from LOW to HIGH, by default the
 * points a tenth and seven tenths of the way along its range. The probes:
 *
 *     figure NAME         a figure of the manifest
 *     measure NAME        a column of `cuesta measure`
 *     features KIND       how many there are
 *     mean LAYER          over the land, and over its months if it has them
 *     spread LAYER        its standard deviation over the same
 *     east LAYER          its mean over the land's slopes that face east, less that over those that face west
 *     share LAYER.CLASS   of the land
 *     classes LAYER       how many different values it has
 *     contacts LAYER      how often neighbours differ; for "slope", how sharply the ground bends
 *     about globe|cell_m */
#include "support/testing.h"

#include "derive/layers.h"
#include "measure/measure.h"
#include "water/water.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEEDS = 3, SIDE = 128 };

static const char *const EFFECTS[SETTING_COUNT] = {
#define SETTING(id, name, unit, low, high, usual, whole, effect, help) effect,
#define AUTO_SETTING(id, name, unit, low, high, usual, whole, effect, help) effect,
#include "world/tables/all.def"
};

static double value_at(const cuesta_layer_info *info, const void *values, int32_t index) {
    return info->type == CUESTA_FLOAT32 ? ((const float *)values)[index]
           : info->type == CUESTA_INT32 ? (double)((const int32_t *)values)[index]
                                        : ((const uint8_t *)values)[index];
}

static double probe_layer(Job *job, const cuesta_world *world, const char *probe, char *name) {
    char *class_name = strchr(name, '.');
    if (class_name) {
        *class_name++ = 0;
    }
    bool bends = text_equal(name, "slope") && text_equal(probe, "contacts");
    int32_t id = world_require_layer(job, world, bends ? "elevation" : name), cells = grid_cells(&world->grid);
    assert_true(id >= 0);
    const cuesta_layer_info *info = layer_info((LayerId)id);
    const void *values = world_layer_values(job, world, (LayerId)id);
    const float *ground_m = world->layers[LAYER_ELEVATION];
    int32_t code = class_name ? names_require(job, NAMES_OF(info->legend, info->class_count), "class", class_name) : 0;
    double count = 1e-9, sum = 0, squares = 0, matches = 0, contacts = 0, facing[2] = {0, 0}, faces[2] = {1e-9, 1e-9},
           classes = 0;
    bool seen[256] = {false};
    for (int32_t i = 1; i < info->planes * cells - 1; i++) {
        double value = value_at(info, values, i), next = value_at(info, values, i + 1);
        classes += text_equal(probe, "classes") && !seen[(uint8_t)value];
        seen[text_equal(probe, "classes") ? (uint8_t)value : 0] = true;
        if (((const uint8_t *)world->layers[LAYER_WATER])[i % cells] != WATER_SEA) {
            count++;
            sum += value;
            squares += value * value;
            matches += value == code;
            contacts += bends ? abs_d(next - 2 * value + value_at(info, values, i - 1)) : value != next;
            bool faces_east = ground_m[(i + 1) % cells] < ground_m[(i - 1) % cells];
            facing[faces_east] += value;
            faces[faces_east]++;
        }
    }
    static const char *const PROBES[] = {"mean", "spread", "east", "share", "classes", "contacts"};
    double results[] = {sum / count,
                        sqrt(max_d(squares / count - sum * sum / count / count, 0)),
                        facing[1] / faces[1] - facing[0] / faces[0],
                        matches / count,
                        classes,
                        contacts / count};
    return results[max_i(names_require(job, NAME_LIST(PROBES, COUNT_OF(PROBES)), "probe", probe), 0)];
}

static double probe_world(const cuesta_world *world, const char *effect) {
    char probe[32], name[64];
    assert_int_equal(sscanf(effect + 1, "%31s %63s", probe, name), 2);
    Job job;
    job_begin(&job, NULL);
    double value = NAN;
    if (text_equal(probe, "figure")) {
        value = figure_of(world, name);
    } else if (text_equal(probe, "features")) {
        value = cuesta_feature_count(world, name);
    } else if (text_equal(probe, "about")) {
        value = text_equal(name, "globe") ? world->grid.globe : world->grid.cell_m;
    } else if (text_equal(probe, "measure")) {
        Measures measures = measure_land(&job, &world->grid, world->layers[LAYER_ELEVATION]);
        for (MeasureId id = 0; id < MEASURE_COUNT; id++) {
            value = text_equal(measure_name(id), name) && measures.applies[id] ? measures.value[id] : value;
        }
    } else {
        value = probe_layer(&job, world, probe, name);
    }
    assert_string_equal(job.error.message, "");
    job_end(&job, NULL);
    return value;
}

static double probe_setting(int32_t id, bool high) {
    const cuesta_setting_info *info = cuesta_setting_at(id);
    const char *end = strstr(EFFECTS[id], high ? " to " : " from "), *in = strstr(EFFECTS[id], " in "),
               *with = strstr(EFFECTS[id], " with ");
    double value = end ? strtod(strchr(end + 1, ' '), NULL) : info->min + (high ? 0.7 : 0.1) * (info->max - info->min),
           sum = 0;
    char preset[32] = "island", settings[256];
    if (in) {
        assert_int_equal(sscanf(in, " in %31s", preset), 1);
    }
    text_format(settings, sizeof settings, "%s=%g%s", info->name, info->is_whole ? round_d(value) : value,
                with ? with + strlen(" with") : "");
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        cuesta_world *world = make_world(preset, seed, SIDE, 0, settings);
        sum += probe_world(world, EFFECTS[id]);
        cuesta_world_free(world);
    }
    return sum / SEEDS;
}

static void every_setting_does_what_it_says(void **state) {
    (void)state;
    int32_t wrong = 0;
    for (int32_t id = 0; id < SETTING_COUNT; id++) {
        if (text_equal(EFFECTS[id], "import")) { /* acts only on a user's map, and tests/import holds it to its help */
            continue;
        }
        double low = probe_setting(id, false), high = probe_setting(id, true);
        if (!(EFFECTS[id][0] == '+' ? high > low : high < low)) {
            print_error("%s promises '%s', but went from %g to %g\n", cuesta_setting_at(id)->name, EFFECTS[id], low,
                        high);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_setting_does_what_it_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
