/* The drainage depends on the heights that it cuts, so the stream law is applied until the two agree, on ever finer
 * grids (after Tzathas et al. 2024). */
#include "erosion/level.h"

#include "base/field.h"
#include "base/noise.h"
#include "base/parallel.h"
#include "base/patches.h"
#include "geology/geology.h"

enum { FIRST_SIDE = 32, SCALING_SIDE = 128, FREE_SIDE = 512 };

#define SUMMIT_SHARE 0.004 /* of the land, which is brought to stand above SUMMIT_HEIGHT of the relief */
#define SUMMIT_HEIGHT 0.78f
#define MOST_BOOST 3.8f /* more would only spread the steepest slopes, without raising the summits */
#define WARP_CELLS 0.7f /* of the coarser grid */

static float summit_height_m(Job *job, const Grid *grid, const float *elevation_m) {
    int32_t land = 0;
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        land += elevation_m[i] > 0;
    }
    return field_quantile(job, grid, elevation_m, 1 - SUMMIT_SHARE * land / grid_cells(grid));
}

static float gain_for_relief(Job *job, const Level *level) {
    float summit_m = summit_height_m(job, level->grid, level->elevation_m);
    return summit_m > 0 ? SUMMIT_HEIGHT * level->carving->relief_m / summit_m : 1;
}

typedef struct Loading {
    const Level *level;
    const float *hardness;
} Loading;

INLINE void load_row(const Loading *loading, int32_t row) {
    Level level = *loading->level;
    const float *grain = loading->hardness;
    int32_t first = row * level.grid->width, end = first + level.grid->width;
    float cell_m2 = grid_cell_area_m2(level.grid, row), reach = 2.0f * level.carving->amount;
    float knolls_m = 0.0123f * level.carving->relief_m;
    INDEPENDENT
    for (int32_t i = first; i < end; i++) {
        float hardness = grain[i], shore_m = max_f(level.base_m[i], 0), above_m = level.raised_m[i] - shore_m;
        float knoll_m = knolls_m * smoothstep(0.5f * knolls_m + 1, 0, shore_m); /* a great river's bed is smooth */
        above_m += hardness * (0.03f * abs_f(above_m) + knoll_m);
        level.raised_m[i] = shore_m + above_m;
        level.sea[i] = above_m <= 0;
        level.range_m[i] = clamp_f(level.range_m[i], 0, max_f(above_m, 0));
        level.reach[i] = reach * max_f(level.reach[i], 0.02f) * exp_f(-0.19f * hardness);
        /* Floods cut most, and vary less than the mean rain does. */
        level.rain_m2[i] = cell_m2 * sqrtf(max_f(level.rain_m2[i], 0.01f));
    }
}
VECTORISE(load_row)

typedef struct Ponds {
    const Level *level;
    Patches waters;
} Ponds;

static void fill_ponds_in_portion(const void *arguments, Portion portion) {
    const Ponds ponds = *(const Ponds *)arguments;
    uint8_t *sea = ponds.level->sea;
    const float *base_m = ponds.level->base_m, least_m2 = square_f(ponds.level->carving->range_width_m);
    for (int32_t i = portion.from; i < portion.to; i++) {
        if (sea[i] && base_m[i] <= 0) {
            const Patch *water = &ponds.waters.patch[ponds.waters.label[i]];
            sea[i] = water->at_edge || water->area_m2 >= least_m2;
        }
    }
}

/* A small hollow that is cut off from the sea is no end for rivers: they fill it and go on. */
static void fill_in_ponds(Job *job, const Level *level) {
    Ponds ponds = {level, find_patches(job, level->grid, level->sea)};
    parallel_portions(job, grid_cells(level->grid), 1, fill_ponds_in_portion, &ponds);
}

static void keep_to_coast(Job *job, const Level *level) {
    const Carving *carving = level->carving;
    const float *inland_m = field_resampled(job, &carving->result, carving->inland_m, level->grid);
    ground_meet_coast(job, level->grid, inland_m, carving->relief_m, level->raised_m);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(level->grid); i++) {
        level->sea[i] = level->base_m[i] > 0 ? level->sea[i] : inland_m[i] <= 0;
    }
}

/* Rock varies at every scale; each level sees the scales that it can. */
static void load_level(Job *job, Level *level) {
    const Carving *carving = level->carving;
    const float *sources[] = {carving->raised_m, carving->base_m, carving->range_m, carving->erodibility,
                              carving->rain};
    float **fields[] = {&level->raised_m, &level->base_m, &level->range_m, &level->reach, &level->rain_m2};
    for (int32_t i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = field_resampled(job, &carving->source, sources[i], level->grid);
    }
    level->sea = SCRATCH(job, uint8_t, grid_cells(level->grid));
    ScratchMark mark = scratch_mark(job);
    Noise grain = {hash_text(carving->seed, "grain"), 0.3f * carving->range_width_m, 4, 0.7f};
    EACH_ROW(job, level->grid, load_row, (&(Loading){level, noise_field(job, level->grid, grain)}));
    (carving->inland_m ? keep_to_coast : fill_in_ponds)(job, level);
    scratch_release(job, mark);
}

typedef struct Enlargement {
    const Level *level;
    const Grid *coarse;
    const float *coarse_m, *push_east, *push_south;
    float push_cells;
} Enlargement;

INLINE void enlarge_row(const Enlargement *enlargement, int32_t row) {
    const Grid *fine = enlargement->level->grid, *coarse = enlargement->coarse;
    float coarse_row = grid_row_on(fine, coarse, (float)row), push = enlargement->push_cells;
    float first_col = grid_col_on(fine, coarse, 0), per_col = (float)(fine->cell_m / coarse->cell_m);
    for (int32_t col = 0, i = row * fine->width; col < fine->width; col++, i++) {
        enlargement->level->elevation_m[i] =
            enlargement->level->sea[i]
                ? enlargement->level->base_m[i]
                : field_sample(coarse, enlargement->coarse_m,
                               first_col + (float)col * per_col + push * enlargement->push_east[i],
                               coarse_row + push * enlargement->push_south[i]);
    }
}
VECTORISE(enlarge_row)

/* Valleys on the coarser grid run along its eight headings. Warping them as they are enlarged bends them off. */
static void enlarge(Job *job, const Level *level, const Grid *coarse, const float *coarse_m, uint64_t seed) {
    ScratchMark mark = scratch_mark(job);
    float wavelength_m = 4.0f * (float)coarse->row_m;
    Enlargement enlargement = {level, coarse, coarse_m, NULL, NULL, WARP_CELLS};
    enlargement.push_east = noise_field(job, level->grid, (Noise){hash_index(seed, 0), wavelength_m, 1, 1});
    enlargement.push_south = noise_field(job, level->grid, (Noise){hash_index(seed, 1), wavelength_m, 1, 1});
    EACH_ROW(job, level->grid, enlarge_row, &enlargement);
    scratch_release(job, mark);
}

static void erode_level(Job *job, Level *level, int32_t side, uint64_t seed) {
    int32_t rounds = side <= 64 ? 20 : side <= 128 ? 12 : side <= 256 ? 7 : 3;
    for (int32_t round = 0; round < rounds && job_ok(job); round++) {
        level_step(job, level, (uint32_t)seed, side > 256 ? 0.55f : 0.5f);
        if (side <= SCALING_SIDE && round % 4 == 3 && round < rounds - 2) {
            level->boost =
                clamp_f((1 + level->boost) * clamp_f(gain_for_relief(job, level), 0.5f, 2) - 1, -0.9f, MOST_BOOST);
        }
    }
}

/* The levels' grids are fixed by the ground, so worlds of every size share all but their last. */
static int32_t last_side(const Grid *grid) {
    double cells = grid->globe ? 0.5 * grid_cells(grid) : (double)(grid->width - 1) * (grid->height - 1);
    int32_t side = FIRST_SIDE;
    while (2.0 * side * side < cells) {
        side *= 2;
    }
    return side;
}

static void restore_sea_floor(const void *arguments, Portion portion) {
    const Level level = *(const Level *)arguments;
    INDEPENDENT
    for (int32_t i = portion.from; i < portion.to; i++) {
        level.elevation_m[i] += select_f(level.sea[i], level.raised_m[i] - max_f(level.base_m[i], 0), 0);
    }
}

/* Works out the level `side` into `result`, which brings its flow, elevation and area, after all coarser ones. */
static void carve_level(Job *job, Level *result, int32_t side, int32_t finest_side) {
    const Grid *grid = result->grid;
    uint64_t seed = hash_index(hash_text(result->carving->seed, "valleys"), side);
    ScratchMark mark = scratch_mark(job);
    Grid coarse = grid_with_side(&result->carving->source, side / 2);
    Level before = {.carving = result->carving, .grid = &coarse};
    if (side > FIRST_SIDE && result->carving->amount > 0) {
        before.elevation_m = FIELD(job, &coarse);
        ScratchMark kept = scratch_mark(job);
        Flow flow = flow_new(job, &coarse);
        before.flow = &flow;
        before.area_m2 = FIELD(job, &coarse);
        carve_level(job, &before, side / 2, finest_side);
        scratch_release(job, kept);
    }
    result->boost = before.boost;
    load_level(job, result);
    if (before.elevation_m) {
        enlarge(job, result, &coarse, before.elevation_m, seed);
    }
    for (int32_t i = 0; job_ok(job) && !before.elevation_m && i < grid_cells(grid); i++) {
        result->elevation_m[i] = result->sea[i] ? result->base_m[i] : result->raised_m[i];
    }
    if (side > FREE_SIDE && before.elevation_m) {
        float *anchor_m = FIELD(job, grid);
        field_copy(job, grid, result->elevation_m, anchor_m);
        result->anchor_m = anchor_m;
    }
    result->least_rise_m = FIELD(job, grid);
    result->own_m = FIELD(job, grid);
    result->pull = FIELD(job, grid);
    result->crept_m = FIELD(job, grid);
    if (result->carving->amount > 0) {
        erode_level(job, result, side, seed);
    }
    if (side == finest_side) {
        parallel_portions(job, grid_cells(grid), 1, restore_sea_floor, result);
    }
    job_progress(job, 0.7f * square_f((float)side / (float)finest_side));
    scratch_release(job, mark);
}

void carve_valleys(Job *job, const Carving *carving, Flow *flow, float *elevation_m, float *area_m2) {
    Level level = {
        .carving = carving, .flow = flow, .grid = &flow->grid, .elevation_m = elevation_m, .area_m2 = area_m2};
    carve_level(job, &level, last_side(&flow->grid), last_side(&flow->grid));
}
