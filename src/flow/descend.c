/* Steepest descent. A slope's lowest three bits give way to its heading, so one integer maximum finds both. */
#include "flow/flow.h"

#include "base/hash.h"
#include "base/parallel.h"

typedef struct DescentRows {
    Flow *flow;
    Descent descent;
    int32_t *pits_in_row;
} DescentRows;

Flow flow_new(Job *job, const Grid *grid) {
    Flow flow = {.grid = *grid};
    flow.step = SCRATCH(job, uint8_t, grid_cells(grid));
    flow.order = SCRATCH(job, int32_t, grid_cells(grid) + 1); /* sorting writes one past what it keeps */
    flow.order_to = SCRATCH(job, int32_t, grid_cells(grid));
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        flow.offset[heading] = HEADING_ROW[heading] * grid->width + HEADING_COL[heading];
        flow.offset[heading + STEP_WRAPS] = flow.offset[heading] - HEADING_COL[heading] * grid->width;
    }
    return flow;
}

typedef struct SlopeScales {
    float per_east, per_diagonal, per_south, north_open, south_open;
    uint32_t jitter, row_seed;
} SlopeScales;

/* Adding to a float's bits multiplies it, roughly. A zero becomes no more than a denormal, and so stays a pit. */
INLINE int32_t slope_key(float drop_m, float per_m, uint32_t jitter, uint32_t bits, int32_t heading) {
    uint32_t turned = heading < 5 ? bits << (4 * heading + 3) : bits >> (4 * heading - 19);
    return (int32_t)(((uint32_t)float_bits(drop_m * per_m) & ~7u) + (turned & jitter) + (uint32_t)heading);
}

/* At a flat map's edge the missing neighbours are the cell's own row or column. Straight steps to them drop nothing,
 * and diagonal ones are shut by `..._open`. */
INLINE int32_t steepest_step(Rows rows, SlopeScales by, int32_t col, int32_t west, int32_t east, float west_open,
                             float east_open) {
    uint32_t bits = mix32(by.row_seed + (uint32_t)col);
    float here = rows.here[col], north = by.per_diagonal * by.north_open, south = by.per_diagonal * by.south_open;
    int32_t best = slope_key(here - rows.here[east], by.per_east, by.jitter, bits, EAST);
    best = max_i(best, slope_key(here - rows.south[east], south * east_open, by.jitter, bits, SOUTH_EAST));
    best = max_i(best, slope_key(here - rows.south[col], by.per_south, by.jitter, bits, SOUTH));
    best = max_i(best, slope_key(here - rows.south[west], south * west_open, by.jitter, bits, SOUTH_WEST));
    best = max_i(best, slope_key(here - rows.here[west], by.per_east, by.jitter, bits, WEST));
    best = max_i(best, slope_key(here - rows.north[west], north * west_open, by.jitter, bits, NORTH_WEST));
    best = max_i(best, slope_key(here - rows.north[col], by.per_south, by.jitter, bits, NORTH));
    best = max_i(best, slope_key(here - rows.north[east], north * east_open, by.jitter, bits, NORTH_EAST));
    return best < float_bits(FLT_MIN) ? STEP_PIT : best & 7;
}

INLINE void open_edges(const DescentRows *job_rows, int32_t row, uint8_t *step) {
    const Grid *grid = &job_rows->flow->grid;
    int32_t stride = row == 0 || row == grid->height - 1 ? 1 : grid->width - 1;
    for (int32_t col = 0; col < grid->width; col += stride) {
        step[col] = job_rows->descent.edge_is_outlet || step[col] == STEP_PIT ? STEP_OUTLET : step[col];
    }
}

INLINE void descend_row(const DescentRows *shared, int32_t row) {
    const Grid *grid = &shared->flow->grid;
    int32_t width = grid->width, last = width - 1;
    float steps_m[HEADINGS], open = grid->globe;
    grid_steps_m(grid, row, steps_m);
    SlopeScales by = {1 / steps_m[EAST],
                      1 / steps_m[SOUTH_EAST],
                      1 / steps_m[SOUTH],
                      (float)(row > 0),
                      (float)(row < grid->height - 1),
                      (uint32_t)shared->descent.jitter,
                      mix32(shared->descent.seed + (uint32_t)row)};
    Rows rows = grid_rows(grid, shared->descent.surface_m, row);
    uint8_t *step = shared->flow->step + row * width;
    const uint8_t *outlet = shared->descent.outlet ? shared->descent.outlet + row * width : NULL;
    EACH_INNER_BLOCK (start, width) {
        if (outlet && block_is_all(outlet + start, 1)) {
            memset(step + start, STEP_OUTLET, FLOW_BLOCK);
            continue;
        }
        int32_t steps[FLOW_BLOCK];
        INDEPENDENT
        for (int32_t i = 0; i < FLOW_BLOCK; i++) {
            steps[i] = steepest_step(rows, by, start + i, start + i - 1, start + i + 1, 1, 1);
        }
        for (int32_t i = 0; i < FLOW_BLOCK; i++) {
            step[start + i] = (uint8_t)steps[i];
        }
    }
    EACH_UNBLOCKED_COL (col, width) {
        step[col] = (uint8_t)steepest_step(rows, by, col, grid_col(grid, col - 1), grid_col(grid, col + 1),
                                           col > 0 ? 1 : open, col < last ? 1 : open);
    }
    for (int32_t col = 0; grid->globe && col < width; col += last) {
        step[col] = step[col] == STEP_PIT ? STEP_PIT : flow_step_code(grid, col, step[col]);
    }
    if (!grid->globe) {
        open_edges(shared, row, step);
    }
    if (outlet) {
        INDEPENDENT
        for (int32_t col = 0; col < width; col++) {
            uint8_t downhill = step[col];
            step[col] = outlet[col] ? STEP_OUTLET : downhill;
        }
    }
    int32_t pits = 0;
    for (int32_t col = 0; col < width; col++) {
        pits += step[col] == STEP_PIT;
    }
    shared->pits_in_row[row] = pits;
}
VECTORISE(descend_row)

void flow_descend(Job *job, Flow *flow, const Descent *descent) {
    ScratchMark mark = scratch_mark(job);
    DescentRows rows = {flow, *descent, SCRATCH(job, int32_t, flow->grid.height)};
    EACH_ROW(job, &flow->grid, descend_row, &rows);
    flow->pits = 0;
    for (int32_t row = 0; job_ok(job) && row < flow->grid.height; row++) {
        flow->pits += rows.pits_in_row[row];
    }
    scratch_release(job, mark);
}

void flow_route(Job *job, Flow *flow, const Descent *descent, float *filled_m) {
    flow_descend(job, flow, descent);
    flow_sort(job, flow);
    flow_resolve_depressions(job, flow, descent->surface_m, true, filled_m);
}

void flow_route_real_ground(Job *job, Flow *flow, const Descent *descent, float *filled_m) {
    flow_descend(job, flow, descent);
    flow_cross_flats(job, flow, descent->surface_m);
    flow_sort(job, flow);
    flow_resolve_depressions(job, flow, descent->surface_m, true, filled_m);
}
