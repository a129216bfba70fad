/* Farmland. Each village lays its own pattern of parcels over the land that is nearer to it than to any other; a parcel
 * is ploughed, grazed or left wild by its slope and its distance (von Thunen 1826). */
#include "region/build/region.h"

#include "base/noise.h"
#include "base/parallel.h"

#define FURLONG_M 105.0f
#define HEDGE_M 1.4f
#define STEEPEST_PLOUGH 0.16f
#define STEEPEST_GRAZING 0.33f

/* Where the samples of a run along a row lie in one village's pattern of parcels. */
enum { PATTERN_RUN = 32 };
typedef struct Pattern {
    const Village *village;
    int32_t first, end; /* columns of the swath */
    uint32_t seed;
    float turn_rad, cosine, sine;
    float strips[PATTERN_RUN], furlongs[PATTERN_RUN], width_m[PATTERN_RUN];
} Pattern;

/* The parcel of the sample before, which the next usually shares. */
typedef struct Parcel {
    const Village *village;
    int32_t strip, furlong;
    uint8_t use;
} Parcel;

INLINE void offset_from_village(const Lattice *lattice, const Village *village, int32_t col, int32_t row,
                                float offset_m[2]) {
    offset_m[0] = (float)(lattice->x_m[col] - village->shift_m - village->home.x_m) * village->scale;
    offset_m[1] = (float)(lattice->y_m[row] - village->home.y_m) * village->scale;
}

INLINE void lay_pattern(const Lattice *lattice, const Village *village, int32_t col, int32_t row, Pattern *pattern) {
    if (pattern->village != village) {
        pattern->village = village;
        pattern->seed = (uint32_t)mix64(village->seed);
        pattern->turn_rad = PI_F * unit_of(pattern->seed);
        pattern->cosine = cos_f(pattern->turn_rad);
        pattern->sine = sin_f(pattern->turn_rad);
    }
    int32_t count = min_i(PATTERN_RUN, lattice->width - col);
    pattern->first = col;
    pattern->end = col + count;
    INDEPENDENT
    for (int32_t k = 0; k < count; k++) {
        float offset_m[2];
        offset_from_village(lattice, village, col + k, row, offset_m);
        float straight = offset_m[0] * pattern->cosine + offset_m[1] * pattern->sine,
              across = offset_m[1] * pattern->cosine - offset_m[0] * pattern->sine;
        float bend_m = 14 * sin_f(straight / 130 + pattern->turn_rad), sway_m = 9 * sin_f(across / 70);
        pattern->furlongs[k] = (across + bend_m) / FURLONG_M;
        pattern->width_m[k] = 28 + 65 * unit_of(hash_cell(pattern->seed, floor_i(pattern->furlongs[k]), 0));
        pattern->strips[k] = (straight + sway_m) / pattern->width_m[k];
    }
}

/* `along` and `across` are the parcel's middle in the village's pattern. */
static uint8_t parcel_use(const Region *region, const Village *village, float along, float across, float turn_rad,
                          uint32_t bits) {
    float east = along * cos_f(turn_rad) - across * sin_f(turn_rad),
          south = along * sin_f(turn_rad) + across * cos_f(turn_rad);
    const DetailLevel *level = swath_level(&region->swath, 2 * NEAR_STEP_M);
    double x_m = village->home.x_m + village->shift_m + snap_m(east / village->scale),
           y_m = village->home.y_m + snap_m(south / village->scale);
    Between col = level_across(&region->frame, level, x_m), row = level_down(level, y_m);
    float steepness = level_value(level, TRAIT_STEEPNESS, col, row), chance = unit_of(mix32(bits + 1));
    float out = hypot_f(along, across) / village->farmland_m + 0.25f * (unit_of(mix32(bits + 2)) - 0.5f);
    out *= clamp_f(1.1f + 1.5f * steepness +
                       0.45f * noise_2d((uint32_t)village->homes + (uint32_t)(turn_rad * 1e6f), along / 520 + 0.3f,
                                        across / 520 + 0.6f),
                   0.9f, 2.5f); /* woods keep the worse land */
    if (out > 1 || steepness > STEEPEST_GRAZING || (chance > 0.93f && out > 0.4f)) {
        return LAND_WILD;
    }
    const DetailLevel *first = region->swath.pyramid.levels;
    float warmth_c =
        level_value(first, TRAIT_SEA_LEVEL_C, level_across(&region->frame, first, x_m), level_down(first, y_m)) -
        AIR_LAPSE_C_PER_M * level_value(level, TRAIT_HEIGHT, col, row);
    float arable = (village->is_poor ? 0.3f : 0.9f) * (1.1f - 0.6f * out) *
                   smoothstep(STEEPEST_PLOUGH, 0.08f, steepness) * smoothstep(0, 6, warmth_c);
    return chance > arable ? LAND_PASTURE : chance < 0.3f * arable ? LAND_FALLOW : LAND_FIELD;
}

INLINE uint8_t farmed_use(const Region *region, const Pattern *pattern, int32_t col, float cell_m, Parcel *last) {
    int32_t k = col - pattern->first;
    float strips = pattern->strips[k], furlongs = pattern->furlongs[k], width_m = pattern->width_m[k];
    int32_t strip = floor_i(strips), furlong = floor_i(furlongs);
    if (last->village != pattern->village || last->strip != strip || last->furlong != furlong) {
        *last = (Parcel){pattern->village, strip, furlong,
                         parcel_use(region, pattern->village, ((float)strip + 0.5f) * width_m,
                                    ((float)furlong + 0.5f) * FURLONG_M, pattern->turn_rad,
                                    hash_cell(~pattern->seed, strip, furlong))};
    }
    float end_m = FURLONG_M * (0.5f - abs_f(furlongs - (float)furlong - 0.5f)),
          side_m = width_m * (0.5f - abs_f(strips - (float)strip - 0.5f));
    float hedge_m = max_f(HEDGE_M, 0.55f * cell_m); /* wide enough to stay unbroken */
    bool is_hedge =
        cell_m <= INSTANCE_CELL_M && (end_m < hedge_m || side_m < (last->use == LAND_PASTURE ? hedge_m
                                                                   : cell_m < 2.1f ? 0.55f * max_f(cell_m, 1.2f)
                                                                                   : 0));
    return last->use != LAND_WILD && is_hedge ? LAND_HEDGE : last->use;
}

INLINE bool can_be_farmed(const Region *region, int32_t i, int32_t sample) {
    return biome_is(world_biome(region->out, i), IS_FERTILE) && region->swath.water[sample] == WATER_LAND &&
           region->swath.river_m[sample] > 6 && ((const float *)region->out->layers[LAYER_SLOPE])[i] < 27;
}

typedef struct Farming {
    const Region *region;
    int32_t *owner; /* on the swath: one more than the index of a village, or 0 */
} Farming;

/* `nearness` is 0 at the farthest that a parcel can reach, and more toward its village. */
static void claim_farmland(const Farming *farming, int32_t index, float *nearness) {
    const Lattice *lattice = &farming->region->swath.lattice;
    const Village *village = (const Village *)farming->region->villages.bytes + index;
    cuesta_point middle = {village->home.x_m + village->shift_m, village->home.y_m, 0, 0};
    float reach_m = 1.3f * village->farmland_m;
    Window window = lattice_window(lattice, box_grown(box_between(middle, middle), reach_m / village->scale + 1));
    for (int32_t row = window.north; row <= window.south; row++) {
        for (int32_t col = window.west, i = row * lattice->width + col; col <= window.east; col++, i++) {
            float offset_m[2];
            offset_from_village(lattice, village, col, row, offset_m);
            float near = 1 - (square_f(offset_m[0]) + square_f(offset_m[1])) / square_f(reach_m);
            farming->owner[i] = near > nearness[i] ? index + 1 : farming->owner[i];
            nearness[i] = max_f(near, nearness[i]);
        }
    }
}

static float built_radius_m(const Village *village) { return 25 + 7.5f * sqrtf((float)village->homes); }

/* Cells too coarse for a village's plan get a huddle of about its size. */
static uint8_t built_up_use(const Village *village, const float offset_m[2], float cell_m) {
    float built_m = max_f(built_radius_m(village), 0.7f * cell_m);
    float out = (square_f(offset_m[0]) + square_f(offset_m[1])) / square_f(built_m);
    if (out > 1.2f) {
        return LAND_WILD;
    }
    float chance = unit_of(hash_cell((uint32_t)village->homes, round_i(offset_m[0]), round_i(offset_m[1])));
    return chance > 0.35f + 0.6f * out ? LAND_BUILDING : chance > out - 0.4f ? LAND_GARDEN : LAND_WILD;
}

INLINE void farm_row(const Farming *farming, int32_t row) {
    const Region *region = farming->region;
    const Lattice *lattice = &region->swath.lattice;
    uint8_t *uses = region->out->layers[LAYER_LAND_USE];
    Parcel last = {0};
    Pattern pattern = {0};
    for (int32_t col = 0, i = row * region->out->grid.width; col < region->out->grid.width; col++, i++) {
        int32_t sample = region_sample(region, col, row);
        uses[i] = region->use[sample];
        if (uses[i] != LAND_WILD || !farming->owner[sample]) {
            continue;
        }
        const Village *owner = (const Village *)region->villages.bytes + farming->owner[sample] - 1;
        float offset_m[2], cell_m = (float)lattice->step_m * lattice->scale[row + 1];
        offset_from_village(lattice, owner, col + 1, row + 1, offset_m);
        if (region->out->about.ground_cell_m > PLANNED_CELL_M && region->swath.water[sample] == WATER_LAND) {
            uses[i] = built_up_use(owner, offset_m, cell_m);
        }
        if (uses[i] == LAND_WILD && can_be_farmed(region, i, sample)) {
            bool is_in_town =
                owner->homes >= TOWN_HOMES && hypot_f(offset_m[0], offset_m[1]) < 0.85f * built_radius_m(owner);
            if (pattern.village != owner || col + 1 >= pattern.end) {
                lay_pattern(lattice, owner, col + 1, row + 1, &pattern);
            }
            uses[i] = is_in_town ? LAND_GARDEN : farmed_use(region, &pattern, col + 1, cell_m, &last);
        }
    }
}
VECTORISE(farm_row)

void region_farm(Region *region) {
    Job *job = region->job;
    world_add_layer(job, region->out, LAYER_LAND_USE);
    ScratchMark mark = scratch_mark(job);
    Farming farming = {region, SCRATCH_ZEROED(job, int32_t, lattice_nodes(&region->swath.lattice))};
    float *nearness = SCRATCH_ZEROED(job, float, lattice_nodes(&region->swath.lattice));
    int32_t count = region->options.cell_m <= FARMED_CELL_M ? BUFFER_COUNT(region->villages, Village) : 0;
    for (int32_t index = 0; job_ok(job) && index < count; index++) {
        claim_farmland(&farming, index, nearness);
    }
    parallel_each(job, region->out->grid.height, 4 * region->out->grid.width, VECTORISED(job, farm_row), &farming);
    scratch_release(job, mark);
}
