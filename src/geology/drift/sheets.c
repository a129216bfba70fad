/* Blocks of crust, and the sheets of fields that they carry. */
#include "geology/drift/drift.h"

#include "base/field.h"

enum { LEAST_SHEET_SIDE = 24, MOST_SHEET_SIDE = 200 };
#define WIDEST_APRON_M (1700 * KM) /* room for an island arc and its trench */
#define CAPE_M (230 * KM)          /* the size of those that a trench or a collision ignores */

Vec3 drift_random_place(const Drift *drift, uint64_t seed, int32_t index, float within_m) {
    float out_m = min_f(within_m, 2 * drift->sphere_m) * sqrtf(random_unit(seed, 2 * (int64_t)index));
    float bearing = random_between(seed, 2 * (int64_t)index + 1, -PI_F, PI_F);
    return vec_unit(plane_to_sphere((Vec3){out_m * cos_f(bearing), out_m * sin_f(bearing), 0}, drift->sphere_m));
}

Block *block_add(Job *job, Drift *drift, Vec3 centre, float reach_m) {
    ASSUME(drift->block_count < MOST_BLOCKS);
    int32_t index = drift->block_count++;
    Block *block = &drift->blocks[index];
    *block = (Block){.seed = hash_index(hash_text(drift->seed, "blocks"), index), .host = index};
    float width_m = 2 * min_f(reach_m + min_f(0.7f * reach_m, WIDEST_APRON_M), 1.9f * drift->sphere_m);
    int32_t side = round_i(clamp_f(width_m / drift->sheet_cell_m, LEAST_SHEET_SIDE, MOST_SHEET_SIDE));
    block->sheet = grid_flat(side + 1, side + 1, width_m / (float)side);
    for (int32_t field = 0; field < SHEET_ALL_FIELDS; field++) {
        block->fields[field] = FIELD_ZEROED(job, &block->sheet);
    }
    for (int32_t step = 0; step <= DRIFT_STEPS; step++) {
        block->path[step] = rotation_between(ZENITH, centre);
    }
    return block;
}

Vec3 block_own_place(const Drift *drift, const Block *block, int32_t cell) {
    int32_t row = cell / block->sheet.width;
    return plane_to_sphere(grid_place(&block->sheet, (float)(cell % block->sheet.width), (float)row), drift->sphere_m);
}

static bool is_on_rim(const Block *block, int32_t cell) {
    float inside_m = block->fields[SHEET_INSIDE_M][cell];
    return inside_m > 0 && inside_m < (float)block->sheet.cell_m;
}

void block_set_outline(Job *job, const Drift *drift, Block *block, const float *tendency) {
    const Grid *sheet = &block->sheet;
    ScratchMark mark = scratch_mark(job);
    int32_t crust = 0, on_rim = 0, cells = job_ok(job) ? grid_cells(sheet) : 0;
    for (int32_t i = 0; i < cells; i++) {
        crust += tendency[i] > 0;
    }
    block->radius_m = (float)sheet->cell_m * sqrtf((float)max_i(crust, 1) / PI_F);
    field_copy(job, sheet, distance_inland(job, sheet, block->radius_m, tendency, 0), block->fields[SHEET_INSIDE_M]);
    field_copy(job, sheet, block->fields[SHEET_INSIDE_M], block->fields[SHEET_SMOOTH_M]);
    field_blur(job, sheet, block->fields[SHEET_SMOOTH_M], min_f(CAPE_M, 0.12f * block->radius_m));
    scratch_release(job, mark);
    for (int32_t i = 0; job_ok(job) && i < cells; i++) {
        on_rim += is_on_rim(block, i);
    }
    for (int32_t i = 0, met = 0; job_ok(job) && i < cells; i++) {
        if (is_on_rim(block, i) && met++ * MOST_RIM_POINTS >= block->rim_points * on_rim) {
            block->rim[block->rim_points++] = block_own_place(drift, block, i);
        }
    }
}

float sheet_value(const Block *block, int32_t field, Vec3 place) {
    SheetSpot spot = spot_on_sheet(&block->sheet, place);
    const float *north = block->fields[field] + spot.cell, *south = north + block->sheet.width;
    return lerp_f(lerp_f(north[0], north[1], spot.across), lerp_f(south[0], south[1], spot.across), spot.down) -
           (field <= SHEET_BEHIND_M ? spot.beyond_m : 0);
}

void block_pack(Job *job, Block *block) {
    int32_t cells = grid_cells(&block->sheet);
    block->packed = SCRATCH(job, float, (int64_t)cells *SHEET_FIELDS);
    for (int32_t field = 0; job_ok(job) && field < SHEET_FIELDS; field++) {
        for (int32_t i = 0; i < cells; i++) {
            block->packed[i * SHEET_FIELDS + field] = block->fields[field][i];
        }
    }
}
