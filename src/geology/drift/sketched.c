/* Landmasses that the user has drawn. They lie where they are today, and only their heading is left to chance. */
#include "geology/drift/drift.h"

#include "base/field.h"
#include "base/patches.h"
#include "base/sort.h"

enum { MOST_SKETCHED = 12 };
#define LEAST_SHARE 0.02 /* of the largest; a smaller one is an island with no plate of its own */

typedef struct Drawn {
    const Grid *grid;
    Patches lands;
} Drawn;

static void add_drawn_landmass(Job *job, Drift *drift, const Drawn *drawn, int32_t label) {
    const Grid *grid = drawn->grid;
    Vec3 sum = {0, 0, 1e-3f};
    float reach_m = drift->sheet_cell_m;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < grid_cells(grid); i++) {
            if (drawn->lands.label[i] == label) {
                Vec3 at = drift_place(drift, grid, i);
                sum =
                    pass ? sum : vec_add(sum, vec_scale(at, grid_east_m(grid, i / grid->width) / (float)grid->cell_m));
                reach_m = pass ? max_f(reach_m, drift_apart_m(drift, at, vec_unit(sum))) : reach_m;
            }
        }
    }
    Block *block = block_add(job, drift, vec_unit(sum), reach_m);
    ScratchMark mark = scratch_mark(job);
    float *tendency = FIELD(job, &block->sheet);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(&block->sheet); i++) {
        float col, row;
        grid_locate(grid, drift_to_map(drift, rotated(block->path[0], block_own_place(drift, block, i))), &col, &row);
        tendency[i] = drawn->lands.label[grid_index(grid, round_i(col), round_i(row))] == label ? 1 : -1;
    }
    field_blur(job, &block->sheet, tendency, (float)block->sheet.cell_m);
    block_set_outline(job, drift, block, tendency);
    scratch_release(job, mark);
    block_lay_cratons(job, drift, block);
}

void landmasses_from_sketch(Job *job, Drift *drift, const Grid *grid, const float *inland_m) {
    uint8_t *is_land = SCRATCH(job, uint8_t, grid_cells(grid));
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        is_land[i] = inland_m[i] > 0;
    }
    Drawn drawn = {grid, find_patches(job, grid, is_land)};
    Ranked *by_size = SCRATCH(job, Ranked, drawn.lands.count);
    for (int32_t i = 0; job_ok(job) && i < drawn.lands.count; i++) {
        by_size[i] = (Ranked){(float)-drawn.lands.patch[i + 1].area_m2, i + 1};
    }
    sort_ranked(job, by_size, drawn.lands.count);
    for (int32_t i = 0; job_ok(job) && i < min_i(drawn.lands.count, MOST_SKETCHED); i++) {
        if (by_size[i].key <= LEAST_SHARE * by_size[0].key) {
            add_drawn_landmass(job, drift, &drawn, by_size[i].item);
        }
    }
    drift->landmasses = drift->block_count;
}
