/* Samples the pyramid, and adds the landforms that depend on a point alone: ledges, sea cliffs, beaches and dunes.
 * Then it floods the ground and cuts the rivers' channels. */
#include "region/ground/swath.h"

#include "base/noise.h"
#include "base/parallel.h"

#define LEDGE_M 24.0f     /* from one hard band of a bed to the next */
#define LEDGE_STEP_M 11.4 /* of the level that they are read from */
#define CRAG_M 0.7f
#define CRAG_SPACING_M 9.0
#define TALLEST_CLIFF_M 22.0f
#define COVE_SPACING_M 120.0
#define STACK_SPACING_M 17.0
#define SURF_REACH_M 70.0f
#define SHOAL_DEPTH_M 0.1f /* the least, in open water */
#define DUNE_SPACING_M 140.0
#define DUNE_HEIGHT_M 13.0f
#define RIVERSIDE_M 12.0 /* how far beyond its flood plain a river is felt */

typedef struct Spot {
    const Frame *frame;
    const DetailLevel *level;
    Between across, down;
    double x_m, y_m;
    const DetailLevel *first;
    Between broad_across, broad_down;
    const DetailLevel *ledges;
} Spot;

INLINE float spot_trait(const Spot *spot, Trait trait) {
    return level_value(spot->level, trait, spot->across, spot->down);
}

INLINE float spot_height_m(const Spot *spot) {
    int32_t width = spot->level->lattice.width;
    const float *at = spot->level->trait[TRAIT_HEIGHT] + (spot->down.index - 1) * width + spot->across.index - 1;
    float across[4], down[4], sum = 0;
    cubic_weights(spot->across.share, across);
    cubic_weights(spot->down.share, down);
    for (int32_t row = 0; row < 4; row++, at += width) {
        sum += down[row] * (across[0] * at[0] + across[1] * at[1] + across[2] * at[2] + across[3] * at[3]);
    }
    return sum;
}

/* How many of about `length_m` lie west of the spot. A whole number of them go round a globe. */
INLINE double spot_lengths_east(const Spot *spot, double length_m, int32_t *period) {
    double lap_m = spot->frame->lap_m, x_m = spot->x_m - frame_laps(spot->frame, spot->x_m) * lap_m;
    *period = round_d(lap_m / length_m);
    return *period ? x_m * (*period / lap_m) : x_m / length_m;
}

/* Smooth noise of standard deviation about 1. It fades out toward a globe's seam, where it would not meet. */
INLINE float spot_noise(const Spot *spot, double length_m) {
    int32_t period;
    double x = spot_lengths_east(spot, length_m, &period), y = spot->y_m / length_m;
    float joined = period ? smoothstep(0, 1, (float)min_d(x, period - x)) : 1;
    return joined * noise_in_square((uint32_t)spot->frame->seed + (uint32_t)length_m, floor_d(x), floor_d(y),
                                    (float)(x - floor_d(x)), (float)(y - floor_d(y)));
}

/* One hard band in each LEDGE_M of the beds stands as a cliff, over a ramp of its own scree. Each has its own
 * thickness, and comes and goes along the slope; the more so as it is `buried`, from 0 to 1. */
INLINE float band_rise_m(const Spot *spot, RockColumn column, float height_m, float patch, float buried) {
    static const float BANDING[ROCK_KINDS] = {[SHALE] = 0.3f,  [SANDSTONE] = 1,  [LIMESTONE] = 1, [SCHIST] = 0.6f,
                                              [GNEISS] = 0.6f, [GRANITE] = 0.6f, [BASALT] = 0.85f};
    float bands = (height_m - column.datum_m) / LEDGE_M + 0.06f * patch;
    int32_t band = floor_i(clamp_f(bands, -1e6f, 1e6f));
    uint32_t bits = mix32((uint32_t)band + spot->frame->strata.seed);
    float up = bands - (float)band, middle = 0.3f + 0.4f * unit_of(bits * 0x9e3779b1u);
    Rock rock =
        rock_in_column(spot->frame->strata.seed, spot->frame->strata.bed_m, column, height_m + (0.5f - up) * LEDGE_M);
    float turns = 0.42f * patch + unit_of(bits * 0x85ebca77u), wave = abs_f(2 * (turns - (float)floor_i(turns)) - 1);
    float showing =
        smoothstep(1 - BANDING[rock], 1.5f - BANDING[rock], wave + 0.4f * unit_of(bits) - 0.1f - 0.4f * buried);
    return 0.55f * LEDGE_M * showing * (smoothstep(middle - 0.13f, middle + 0.13f, up) - up);
}

/* Ledges and cliffs magnify any change in height, so all finer cells read theirs from one level. */
INLINE Spot spot_for_cliffs(const Spot *spot) {
    Spot on = *spot;
    if (spot->ledges != spot->level) {
        on.level = spot->ledges;
        on.across = level_across(spot->frame, on.level, spot->x_m);
        on.down = level_down(on.level, spot->y_m);
    }
    return on;
}

/* The bands follow the dip of the beds. Where rain keeps a soil, they break through it only here and there. Ground that
 * is a cliff already has only thin ledges. */
INLINE float ledge_rise_m(const Spot *spot, float height_m, float steepness) {
    float patch = spot_trait(spot, TRAIT_PATCHINESS), bare = clamp_f(patch, -2, 2);
    float soil = smoothstep(250, 600, level_value(spot->first, TRAIT_RAIN_MM, spot->broad_across, spot->broad_down));
    float showing =
        smoothstep(0.42f, 0.7f, min_f(steepness, 1) + 0.05f * bare - (0.06f + 0.18f * soil) * (1 - 0.6f * bare)) *
        smoothstep(0.32f, 0.45f, steepness);
    if (showing <= 0) {
        return 0;
    }
    RockColumn column = level_column(spot->first, spot->broad_across, spot->broad_down);
    float crag_m = CRAG_M * spot_noise(spot, CRAG_SPACING_M);
    float buried = smoothstep(1.3f, 0.8f, steepness) * lerp_f(0.6f, 1, soil); /* in scree and soil */
    return (band_rise_m(spot, column, height_m + crag_m, patch, buried) + 0.3f * crag_m * (1 - soil * buried)) *
           showing * (1 - 0.5f * smoothstep(1, 2, steepness));
}

/* Waves cut a cliff into a steep coast, leaving stacks on the platform, and spread a gentle one into a beach. */
INLINE float coast_height_m(const Spot *spot, float height_m, float steepness, float sea_m) {
    float waves = min_f(world_setting(spot->frame->world, SET_WAVES) + 0.3f, 1) *
                  smoothstep(SURF_REACH_M, 0.5f * SURF_REACH_M, sea_m);
    float cliff = smoothstep(0.14f, 0.3f, steepness + 0.03f * spot_trait(spot, TRAIT_VARIATION));
    float top_m =
        min_f(38 * steepness + 1, TALLEST_CLIFF_M) * (1 + 0.13f * clamp_f(spot_trait(spot, TRAIT_PATCHINESS), -3, 3));
    float awash = smoothstep(0.22f, 0.45f, spot_trait(spot, TRAIT_FLOODED)) * smoothstep(0.2f, 0.4f, steepness);
    float stack = cliff > 0 && height_m > -4
                      ? smoothstep(1.15f, 1.6f, spot_noise(spot, STACK_SPACING_M)) * smoothstep(-4, 1, height_m)
                      : 0;
    float platform_m = min_f(0.12f * height_m, height_m) - 1.6f * awash * smoothstep(-6, 0, height_m);
    float cove = cliff > 0 ? smoothstep(-0.4f, 1, spot_noise(spot, COVE_SPACING_M)) : 0,
          foot_m = top_m * lerp_f(0.14f, 0.72f, cove);
    float brow_m = height_m + 0.6f * (1 - cove) * max_f(1.3f * top_m - height_m, 0); /* a headland stands out to sea */
    float cliffed_m =
        lerp_f(platform_m + 0.4f * top_m * stack * awash, brow_m, smoothstep(foot_m, foot_m + 0.28f * top_m, height_m));
    float beached_m = height_m * lerp_f(0.5f, 1, smoothstep(0, 6, abs_f(height_m)));
    return lerp_f(height_m, lerp_f(beached_m, cliffed_m, cliff), waves);
}

/* Where the world has dunes, but for steep ground and the water's edge. */
INLINE float sand_cover(const Spot *spot, float steepness) {
    float sand = spot_trait(spot, TRAIT_SAND);
    return sand < 0.25f ? 0
                        : smoothstep(0.25f, 0.6f, sand - 1.5f * steepness) *
                              smoothstep(0.3f, 0.05f, spot_trait(spot, TRAIT_FLOODED));
}

/* From 0 to 1, rising gently with a wind toward `heading` and ending in a slip face. */
static float dune_profile(const Spot *spot, float heading, float shift) {
    int32_t period;
    float east = cos_f(heading);
    double crests = (east < 0 ? -1 : 1) * spot_lengths_east(spot, DUNE_SPACING_M / abs_f(east), &period) +
                    sin_f(heading) * spot->y_m / DUNE_SPACING_M + shift;
    float along = (float)(crests - floor_d(crests));
    return along < 0.82f ? smoothstep(0, 1, along) / 0.9145f : (1 - along) / 0.18f;
}

/* Transverse dunes face one of eight ways. Where the wind lies between two, both sets cross. */
static float dune_rise_m(const Spot *spot) {
    float sway = spot_noise(spot, 1.3 * DUNE_SPACING_M),
          shift = 0.17f * sway + 0.45f * spot_noise(spot, 4.3 * DUNE_SPACING_M);
    float ways = atan2_f(level_value(spot->first, TRAIT_WIND_SOUTH, spot->broad_across, spot->broad_down),
                         level_value(spot->first, TRAIT_WIND_EAST, spot->broad_across, spot->broad_down)) /
                     (PI_F / 4) -
                 0.5f;
    float way = (float)floor_i(ways), second = smoothstep(0.47f, 0.53f, ways - way), profile = 0;
    for (int32_t set = second >= 1; set <= (second > 0); set++) {
        float heading = (float)((floor_i(ways) + set) & 7) * (PI_F / 4) + PI_F / 8;
        profile += (set ? second : 1 - second) * dune_profile(spot, heading, shift);
    }
    float bare = lerp_f(0.25f, 1,
                        smoothstep(500, 250,
                                   level_value(spot->first, TRAIT_RAIN_MM, spot->broad_across,
                                               spot->broad_down))); /* grass pins them down */
    return DUNE_HEIGHT_M * bare * frame_scale(spot->frame, spot->y_m) * (profile - 0.45f) *
           smoothstep(2.4f, -0.8f, sway);
}

/* A landform fades out where the level is too coarse to show it. */
INLINE float shape_ground(const Spot *spot, float step_m, uint8_t *is_dune) {
    float height_m = spot_height_m(spot), steepness = spot_trait(spot, TRAIT_STEEPNESS), shaped_m = height_m;
    float sand = sand_cover(spot, steepness);
    *is_dune = sand > 0.4f;
    if (sand > 0) {
        shaped_m += sand * smoothstep(70, 35, step_m) * dune_rise_m(spot);
    }
    float near = smoothstep(20, 12, step_m), sea_m = spot_trait(spot, TRAIT_SEA_M);
    if (near > 0 && (steepness > 0.32f || sea_m < 1.3f * SURF_REACH_M)) {
        Spot on = spot_for_cliffs(spot);
        float common_m = spot_height_m(&on), rise_m = 0;
        steepness = spot_trait(&on, TRAIT_STEEPNESS);
        sea_m = spot_trait(&on, TRAIT_SEA_M);
        if (steepness > 0.32f) {
            rise_m = ledge_rise_m(&on, common_m, steepness) * smoothstep(0.3f, 0.1f, spot_trait(&on, TRAIT_FLOODED));
        }
        if (sea_m < SURF_REACH_M && common_m > -7) {
            rise_m = coast_height_m(&on, common_m + rise_m, steepness, sea_m) - common_m;
        }
        shaped_m += near * rise_m;
    }
    return lerp_f(shaped_m, height_m, spot_trait(spot, TRAIT_CALM));
}

const DetailLevel *swath_level(const Swath *swath, double step_m) {
    const DetailLevel *level = swath->pyramid.levels;
    while (level < pyramid_finest(&swath->pyramid) && level->lattice.step_m > step_m) {
        level++;
    }
    return level;
}

float swath_ground_m(const Swath *swath, const DetailLevel *level, double x_m, double y_m) {
    const DetailLevel *first = swath->pyramid.levels, *ledges = swath_level(swath, LEDGE_STEP_M);
    Spot spot = {swath->frame,
                 level,
                 level_across(swath->frame, level, x_m),
                 level_down(level, y_m),
                 x_m,
                 y_m,
                 first,
                 level_across(swath->frame, first, x_m),
                 level_down(first, y_m),
                 ledges < level ? ledges : level};
    uint8_t is_dune;
    return shape_ground(&spot, (float)level->lattice.step_m * frame_scale(swath->frame, y_m), &is_dune);
}

typedef struct SwathWork {
    Swath *swath;
    Nearest river;
} SwathWork;

INLINE void flood_sample(Swath *swath, const Spot *spot, int32_t i) {
    const DetailLevel *level = spot->level;
    int32_t node = (spot->down.index + (spot->down.share > 0.5f)) * level->lattice.width + spot->across.index +
                   (spot->across.share > 0.5f);
    uint8_t kind = pool_kind(swath->frame, level->pool[node]);
    swath->water[i] = WATER_LAND;
    swath->level_m[i] = swath->height_m[i];
    if (kind == WATER_PLAYA) {
        swath->water[i] = spot_trait(spot, TRAIT_FLOODED) > 0.45f ? WATER_PLAYA : WATER_LAND;
    } else if (kind != WATER_LAND && spot_trait(spot, TRAIT_FLOODED) > SHORE_FLOODED) {
        float still_m = pool_level_m(swath->frame, level->pool[node]);
        swath->height_m[i] -=
            open_water(spot_trait(spot, TRAIT_FLOODED)) * max_f(swath->height_m[i] - (still_m - SHOAL_DEPTH_M), 0);
        swath->water[i] = swath->height_m[i] < still_m ? kind : WATER_LAND;
        swath->level_m[i] = max_f(swath->height_m[i], still_m);
    }
}

/* A channel has a parabolic bed, whose depth follows its width (Leopold and Maddock 1953). One narrower than a cell
 * still wets the samples that it passes, so that it stays unbroken. */
INLINE void cut_channel(Swath *swath, Nearest river, int32_t i, float cell_m) {
    float edge_m = river.edge_m[i], half_m = river.half_width_m[i], surface_m = river.z_m[i];
    if (edge_m + half_m < max_f(half_m, 0.55f * cell_m)) {
        float out = min_f((edge_m + half_m) / half_m, 0.95f), depth_m = 0.2f + 0.3f * pow_f(half_m, 0.6f);
        swath->water[i] = swath->rivers.all[river.span[i]].is_oxbow ? WATER_LAKE : WATER_RIVER;
        swath->level_m[i] = surface_m;
        swath->height_m[i] = surface_m - depth_m * (1 - out * out);
        return;
    }
    float bank_m = bank_height_m(half_m), up_bank = smoothstep(0, 1 + 2.5f * bank_m, edge_m);
    float dry_m =
        lerp_f(max_f(swath->height_m[i], surface_m + 0.5f * bank_m), swath->height_m[i], smoothstep(1, 6, edge_m));
    swath->level_m[i] = swath->height_m[i] = lerp_f(surface_m + 0.05f, dry_m, up_bank);
}

INLINE void swath_row(const SwathWork *work, int32_t row) {
    Swath *swath = work->swath;
    const Lattice *lattice = &swath->lattice;
    Spot spot = {.frame = swath->frame,
                 .level = pyramid_finest(&swath->pyramid),
                 .down = swath->down[row],
                 .y_m = lattice->y_m[row],
                 .first = swath->pyramid.levels,
                 .broad_down = swath->broad_down[row],
                 .ledges = swath_level(swath, LEDGE_STEP_M)};
    float step_m = (float)spot.level->lattice.step_m * lattice->scale[row];
    for (int32_t col = 0, i = row * lattice->width; col < lattice->width; col++, i++) {
        spot.across = swath->across[col];
        spot.broad_across = swath->broad_across[col];
        spot.x_m = lattice->x_m[col];
        swath->height_m[i] = shape_ground(&spot, step_m, &swath->dune[i]);
        flood_sample(swath, &spot, i);
        if (work->river.edge_m[i] < FAR_M && swath->water[i] == WATER_LAND) {
            cut_channel(swath, work->river, i, (float)lattice->step_m * lattice->scale[row]);
        }
    }
}
VECTORISE(swath_row)

void swath_make(const Frame *frame, Lattice lattice, Margins margins, Swath *swath) {
    Job *job = frame->job;
    int32_t samples = lattice_nodes(&lattice);
    *swath = (Swath){.frame = frame, .lattice = lattice};
    if (!job_ok(job)) {
        return;
    }
    double riverside_m = RIVERSIDE_M + lattice.step_m;
    pyramid_build(frame, box_grown(lattice_box(&lattice), RIVERSIDE_M), margins, lattice.step_m, &swath->pyramid);
    swath->across = SCRATCH(job, Between, lattice.width);
    swath->down = SCRATCH(job, Between, lattice.height);
    swath->broad_across = SCRATCH(job, Between, lattice.width);
    swath->broad_down = SCRATCH(job, Between, lattice.height);
    swath->height_m = SCRATCH(job, float, samples);
    swath->level_m = SCRATCH(job, float, samples);
    swath->water = SCRATCH(job, uint8_t, samples);
    swath->dune = SCRATCH(job, uint8_t, samples);
    if (!job_ok(job)) {
        return;
    }
    for (int32_t col = 0; col < lattice.width; col++) {
        swath->across[col] = level_across(frame, pyramid_finest(&swath->pyramid), lattice.x_m[col]);
        swath->broad_across[col] = level_across(frame, swath->pyramid.levels, lattice.x_m[col]);
    }
    for (int32_t row = 0; row < lattice.height; row++) {
        swath->down[row] = level_down(pyramid_finest(&swath->pyramid), lattice.y_m[row]);
        swath->broad_down[row] = level_down(swath->pyramid.levels, lattice.y_m[row]);
    }
    Box watered = box_grown(lattice_box(&lattice), riverside_m);
    swath->rivers =
        spans_refine(job, pyramid_streams(frame, &swath->pyramid, watered), watered, 2 * lattice.step_m + 1);
    SwathWork work = {swath, spans_nearest(job, swath->rivers, &lattice, riverside_m)};
    swath->river_m = work.river.edge_m;
    parallel_each(job, lattice.height, 8 * lattice.width, VECTORISED(job, swath_row), &work);
    if (job_ok(job)) {
        swath_raise_barriers(swath);
        swath_dig_tarns(swath);
    }
    swath_dry_settlements(swath);
}
