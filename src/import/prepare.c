#include "import/import.h"

/* Far beyond any planet's relief, and well within what the later stages' floats can square. */
static const float FARTHEST_HEIGHT_M = 1e5f;

/* Sets the missing samples to 0 for now. Returns whether any ground reaches sea level. */
static bool find_missing(Job *job, const Grid *grid, float *elevation_m, uint8_t *missing) {
    int32_t cells = job_ok(job) ? grid_cells(grid) : 0, known = 0;
    bool reaches_zero = false;
    for (int32_t cell = 0; cell < cells; cell++) {
        missing[cell] = !is_finite_f(elevation_m[cell]);
        elevation_m[cell] = missing[cell] || elevation_m[cell] == 0 ? 0 : elevation_m[cell]; /* nor is there a -0 */
        known += !missing[cell];
        reaches_zero |= !missing[cell] && elevation_m[cell] >= 0;
        if (abs_f(elevation_m[cell]) > FARTHEST_HEIGHT_M) {
            return job_fail(job, CUESTA_BAD_ARGUMENT,
                            "the height at row %d, column %d is %g m, which no ground has. Mark it as having no "
                            "data, or scale the heights to metres.",
                            cell / grid->width, cell % grid->width, (double)elevation_m[cell]);
        }
    }
    return known > 0 ? reaches_zero : job_fail(job, CUESTA_BAD_ARGUMENT, "no sample has a height. Give at least one.");
}

/* Outside the map the ground carries on smoothly, which would dam each valley where it leaves. This opens a way. */
static void open_void_outlets(const Grid *grid, const uint8_t *is_void, float *elevation_m) {
    for (int32_t cell = 0, cells = grid_cells(grid); cell < cells; cell++) {
        int32_t neighbours[HEADINGS];
        import_neighbours(grid, cell, neighbours);
        bool is_lowest = !is_void[cell];
        for (int32_t heading = 0; heading < HEADINGS; heading++) {
            is_lowest &= is_void[neighbours[heading]] || elevation_m[neighbours[heading]] >= elevation_m[cell];
        }
        for (int32_t heading = 0; is_lowest && heading < HEADINGS; heading++) {
            int32_t outside = neighbours[heading];
            if (is_void[outside]) {
                elevation_m[outside] = min_f(elevation_m[outside], elevation_m[cell] - 0.01f);
            }
        }
    }
}

static void replace_missing(Job *job, const Grid *grid, uint8_t *missing, const uint8_t *is_sea, float *elevation_m) {
    int32_t cells = job_ok(job) ? grid_cells(grid) : 0;
    for (int32_t cell = 0; cell < cells; cell++) {
        missing[cell] = missing[cell] && !is_sea[cell];
    }
    import_fill(job, grid, missing, elevation_m);
}

Prepared import_prepare(Job *job, const Grid *grid, SeaChoice sea, float step_m, float *elevation_m, uint8_t *is_sea,
                        uint8_t *is_void) {
    Prepared prepared = {0};
    SeaRule rule = sea.count > 0 ? SEA_RULE_OCEAN : sea.rule;
    ScratchMark mark = scratch_mark(job);
    int32_t cells = grid_cells(grid);
    uint8_t *missing = SCRATCH(job, uint8_t, cells);
    bool reaches_zero = find_missing(job, grid, elevation_m, missing);
    /* Ground that is all under 0 has another datum, as the Moon's has. */
    bool has_sea = rule == SEA_RULE_ALL || (rule == SEA_RULE_OCEAN && (reaches_zero || sea.count > 0));
    import_sort_gaps(job, grid, elevation_m, missing, has_sea, is_sea, is_void, &prepared);
    replace_missing(job, grid, missing, is_sea, elevation_m);
    if (has_sea && rule == SEA_RULE_OCEAN) {
        import_find_sea(job, grid, sea, elevation_m, is_void, is_sea, &prepared);
    }
    if (!job_ok(job)) {
        return prepared;
    }
    uint8_t *fixed = missing;
    for (int32_t row = 0, cell = 0; row < grid->height; row++) {
        int32_t sea_cells = 0;
        for (int32_t end = cell + grid->width; cell < end; cell++) {
            bool is_low = elevation_m[cell] <= 0 && !is_void[cell];
            is_sea[cell] |= is_low && rule == SEA_RULE_ALL;
            fixed[cell] = missing[cell] || (is_sea[cell] && elevation_m[cell] == 0);
            sea_cells += is_sea[cell];
            prepared.sunken_cells += is_low && !is_sea[cell];
        }
        prepared.sea_share += (double)grid_cell_area_m2(grid, row) * sea_cells / import_map_area_m2(grid);
    }
    if (step_m > 0) {
        import_smooth_steps(job, grid, step_m, fixed, elevation_m);
    }
    if (prepared.void_cells > 0) {
        open_void_outlets(grid, is_void, elevation_m);
    }
    scratch_release(job, mark);
    return prepared;
}
