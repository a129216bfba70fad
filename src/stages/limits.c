/* Warnings of settings that a finished world does not live up to. Each gives what was reached, and how to reach more.
 */
#include "stages/build.h"

#include "base/field.h"
#include "erosion/surface.h"

#define LEAST_SHARE_OF_LENGTH 0.7f /* of a height or depth, and the most is its inverse */
#define SEA_FRACTION_SLACK 0.02
#define UPLAND_SLACK 0.12f
#define UPLAND_FOOT 0.04f /* of the highest ranges, where uplift.c puts their foot */
#define TALUS_SLACK_DEG 5
#define MOST_OVER_TALUS 0.02f /* of the land */

typedef struct Review {
    Build *build;
    bool is_idle[SETTING_COUNT];
} Review;

static bool is_asked(const Review *review, SettingId id) {
    return !review->is_idle[id] && build_changes(review->build, id);
}

PRINTF_LIKE(3) static void warn_of_limit(const Review *review, SettingId id, const char *format, ...) {
    Build *build = review->build;
    char text[sizeof build->job->error.message];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    world_warn(build->job, build->world, "%s=%g %s", cuesta_setting_at((int32_t)id)->name, build->world->settings[id],
               text);
}

static double figure_of_build(const Build *build, const char *name) {
    double value = 0;
    cuesta_world_figure(build->world, name, &value);
    return value;
}

static void review_heights(const Review *review) {
    const Build *build = review->build;
    float lowest_m, peak_m, relief_m = build_setting(build, SET_RELIEF), depth_m = build_setting(build, SET_SEA_DEPTH);
    field_range(build->job, build->grid, build->world->layers[LAYER_ELEVATION], &lowest_m, &peak_m);
    if (is_asked(review, SET_RELIEF) && peak_m < LEAST_SHARE_OF_LENGTH * relief_m) {
        warn_of_limit(review, SET_RELIEF, "gave summits of only %.3g m: %s", (double)max_f(peak_m, 0),
                      build_limits_slopes(build) ? "raise talus_deg and channel_head_deg or leave them unset, or raise "
                                                   "extent_m"
                      : build->recipe->images[IMAGE_UPLIFT].values
                          ? "paint the uplift picture brighter, and farther inland"
                          : "there is too little upland; raise mountains, or lower sea_fraction or range_width_m");
    }
    if (is_asked(review, SET_SEA_DEPTH) && -lowest_m < LEAST_SHARE_OF_LENGTH * depth_m) {
        warn_of_limit(review, SET_SEA_DEPTH,
                      "gave only %.3g m, as the sea is all shelf; raise sea_fraction, or lower range_width_m",
                      (double)max_f(-lowest_m, 0));
    }
    double median_m = figure_of_build(build, "median_sea_depth_m");
    if (is_asked(review, SET_SEA_DEPTH) && LEAST_SHARE_OF_LENGTH * median_m > depth_m) {
        warn_of_limit(review, SET_SEA_DEPTH,
                      "gave a median depth of %.3g m, as the sea has risen over the land; lower drowning or relief_m",
                      median_m);
    }
}

static float share_of_land_steeper(const Build *build, float angle_deg) {
    ScratchMark mark = scratch_mark(build->job);
    float *east = FIELD(build->job, build->grid), *south = FIELD(build->job, build->grid);
    float limit = tan_f(min_f(angle_deg, 89) * RADIANS_PER_DEGREE);
    field_gradient(build->job, build->grid, build->world->layers[LAYER_ELEVATION], east, south);
    int32_t land = 0, steep = 0;
    for (int32_t i = 0; job_ok(build->job) && i < grid_cells(build->grid); i++) {
        land += !build->sea[i];
        steep += !build->sea[i] && hypot_f(east[i], south[i]) > limit;
    }
    scratch_release(build->job, mark);
    return (float)steep / (float)max_i(land, 1);
}

static void review_slopes(const Review *review) {
    const Build *build = review->build;
    float talus_deg = build_setting(build, SET_TALUS);
    float steep = is_asked(review, SET_TALUS) ? share_of_land_steeper(build, talus_deg + TALUS_SLACK_DEG) : 0;
    if (steep > MOST_OVER_TALUS) {
        warn_of_limit(review, SET_TALUS,
                      "left %.2g%% of the land over %d degrees steeper; lower relief_m, bed_contrast or ice_age_c",
                      100.0 * steep, TALUS_SLACK_DEG);
    }
    if (is_asked(review, SET_CHANNEL_HEAD) && build_setting(build, SET_CHANNEL_HEAD) > talus_deg) {
        warn_of_limit(review, SET_CHANNEL_HEAD,
                      "is held back by talus_deg=%g, above which slopes slide; raise that too", (double)talus_deg);
    }
    if (is_asked(review, SET_ICE_AGE) && build_setting(build, SET_ICE_AGE) > 0 &&
        !memchr(build->world->layers[LAYER_LANDFORM], GLACIAL_TROUGH, (size_t)grid_cells(build->grid))) {
        warn_of_limit(review, SET_ICE_AGE, "cut no troughs, as %s",
                      build_setting(build, SET_EROSION) == 0
                          ? "erosion=0 turns them off; raise erosion"
                          : "too little land stood above the snow line; raise it, relief_m or the latitude");
    }
}

/* Geology has the same coarse cells at every size of world. */
static void review_lengths(const Review *review) {
    const Build *build = review->build;
    double coarse_m = build->geology.grid.row_m, span_m = grid_span_m(build->grid), width_m;
    bool is_given = recipe_value(build->recipe, SET_RANGE_WIDTH, &width_m); /* by a preset too */
    if (is_given && width_m < coarse_m) {
        warn_of_limit(review, SET_RANGE_WIDTH,
                      "is narrower than this map's geology can show, which is %.3g m; raise it, or lower extent_m",
                      coarse_m);
    } else if (is_given && width_m > span_m) {
        warn_of_limit(review, SET_RANGE_WIDTH,
                      "is wider than the map, which has room for %.3g m; lower it, or raise extent_m", span_m);
    }
    const double *settings = build->world->settings;
    if (is_asked(review, SET_VOLCANO_SIZE) && settings[SET_VOLCANO_SIZE] * settings[SET_RANGE_WIDTH] < coarse_m) {
        warn_of_limit(review, SET_VOLCANO_SIZE,
                      "is smaller than this map's geology can show, which is %.2g; raise it or range_width_m",
                      coarse_m / settings[SET_RANGE_WIDTH]);
    }
    if (is_asked(review, SET_HILLSLOPE) && settings[SET_HILLSLOPE] < build->grid->row_m / 2) {
        warn_of_limit(review, SET_HILLSLOPE, "is too short to show in cells of %.3g m; raise it or the size",
                      build->grid->row_m);
    }
}

static void review_shares(const Review *review) {
    const Build *build = review->build;
    const Geology *geology = &build->geology;
    double sea = 1 - figure_of_build(build, "land_fraction");
    if (is_asked(review, SET_SEA_FRACTION) &&
        abs_d(sea - build->world->settings[SET_SEA_FRACTION]) > SEA_FRACTION_SLACK) {
        warn_of_limit(review, SET_SEA_FRACTION,
                      "gave %.2g, as a basin floods all at once or not at all; try another seed or a nearby value",
                      sea);
    }
    float land_m2 = 1e-9f, upland_m2 = 0;
    for (int32_t i = 0; is_asked(review, SET_MOUNTAINS) && i < grid_cells(&geology->grid); i++) {
        float cell_m2 = geology->raised_m[i] > 0 ? grid_cell_area_m2(&geology->grid, i / geology->grid.width) : 0;
        land_m2 += cell_m2;
        upland_m2 += geology->upland[i] > UPLAND_FOOT ? cell_m2 : 0;
    }
    if (is_asked(review, SET_MOUNTAINS) && upland_m2 / land_m2 < build_setting(build, SET_MOUNTAINS) - UPLAND_SLACK) {
        warn_of_limit(review, SET_MOUNTAINS,
                      "gave %.2g, as land near a shore stays low; lower sea_fraction or range_width_m",
                      (double)(upland_m2 / land_m2));
    }
}

static int32_t count_plates(const Geology *geology) {
    int32_t count = 0;
    for (int32_t plate = 0; plate < MOST_LANDMASSES + MOST_PLATES; plate++) {
        count += memchr(geology->plate, plate, (size_t)grid_cells(&geology->grid)) != NULL;
    }
    return count;
}

static void review_counts(const Review *review) {
    const Build *build = review->build;
    const double *settings = build->world->settings;
    double landmasses = figure_of_build(build, "landmasses"), volcanoes = figure_of_build(build, "volcanoes");
    if (is_asked(review, SET_LANDMASSES) && landmasses != settings[SET_LANDMASSES]) {
        warn_of_limit(review, SET_LANDMASSES, "gave %g with a hundredth of the land or more; %s, or require the figure",
                      landmasses,
                      landmasses < settings[SET_LANDMASSES] ? "raise sea_fraction" : "lower coast_roughness");
    }
    if (is_asked(review, SET_VOLCANOES) && build->recipe->images[IMAGE_UPLIFT].values && volcanoes > 0) {
        warn_of_limit(review, SET_VOLCANOES,
                      "gave only craters, as the uplift picture gives the high ground; leave it out");
    } else if (is_asked(review, SET_VOLCANOES) && volcanoes < settings[SET_VOLCANOES]) {
        warn_of_limit(review, SET_VOLCANOES,
                      "gave %g on land, and the rest under the sea or off the map; ask for more, or lower sea_fraction",
                      volcanoes);
    }
    if (is_asked(review, SET_PLATES) && count_plates(&build->geology) < settings[SET_PLATES]) {
        warn_of_limit(review, SET_PLATES, "gave %d under the map, and the rest beyond its edge; ask for more",
                      count_plates(&build->geology));
    }
    if (is_asked(review, SET_CAVES) && settings[SET_CAVES] > 0 && figure_of_build(build, "caves") == 0) {
        warn_of_limit(review, SET_CAVES,
                      "gave none; raise it, or give them limestone with less basement, or lava with volcanoes");
    }
    if (build->recipe->is_set[SET_PEOPLES] &&
        build->recipe->values[SET_PEOPLES] < content_rows(&build->world->content, CONTENT_PEOPLES).count) {
        warn_of_limit(review, SET_PEOPLES, "counts all that the recipe defines, not the %g asked for; define fewer",
                      build->recipe->values[SET_PEOPLES]);
    }
}

static void review_inflow(const Review *review) {
    const Build *build = review->build;
    const float *area_m2 = build->world->layers[LAYER_DRAINAGE_AREA];
    bool is_ashore = !is_asked(review, SET_INFLOW);
    for (int32_t i = 0; !is_ashore && i < grid_cells(build->grid); i++) {
        is_ashore = !build->sea[i] && area_m2[i] >= 1e6f * build_setting(build, SET_INFLOW);
    }
    if (!is_ashore) {
        warn_of_limit(review, SET_INFLOW, "brought no river, as it needs land at the map's edge; lower sea_fraction");
    }
}

void warn_of_limits(Build *build) {
    Review review = {.build = build};
    warn_of_idle_settings(build, review.is_idle);
    void (*const parts[])(const Review *) = {review_heights, review_slopes, review_lengths,
                                             review_shares,  review_counts, review_inflow};
    for (int32_t i = 0; i < COUNT_OF(parts) && job_ok(build->job); i++) {
        parts[i](&review);
    }
}
