/* A large river that reaches shallow water over a plain builds a delta. Any other has a drowned mouth, which the tide
 * widens into a funnel. */
#include "region/water/fairways.h"

#include <stdlib.h>

#define LEAST_DELTA_WIDTH_M 90.0f /* of the river */
#define ARM_WIDTHS 160            /* the longest arm that it can build, and an arm is a cell long */
#define DELTA_SLOPE 1.5e-3f       /* the most, of its last reach */
#define DELTA_DEPTH_M 120.0f      /* and of the water that it can fill */
#define FUNNEL 3.0f               /* an estuary's width over its river's */

/* In cells, along the farther axis. */
static int32_t cells_apart(const Grid *grid, int32_t one, int32_t other) {
    int32_t cols = abs(one % grid->width - other % grid->width);
    return max_i(grid->globe ? min_i(cols, grid->width - cols) : cols, abs(one / grid->width - other / grid->width));
}

static bool builds_delta(const Frame *frame, const cuesta_point points[4], int32_t offshore, Waterfronts waterfronts) {
    const cuesta_world *world = frame->world;
    for (int32_t i = 0; i < waterfronts.count; i++) { /* it would silt up a port */
        if (waterfronts.all[i].pool >= 0 && cells_apart(&world->grid, waterfronts.all[i].cell, offshore) <= 1) {
            return false;
        }
    }
    return points[1].width_m * world_setting(world, SET_SEDIMENT) >
               max_d(LEAST_DELTA_WIDTH_M, world->grid.row_m / ARM_WIDTHS) &&
           points[1].z_m - points[2].z_m < DELTA_SLOPE * world->grid.row_m &&
           points[2].z_m - ((const float *)world->layers[LAYER_ELEVATION])[offshore] < DELTA_DEPTH_M;
}

/* An arm runs to each other cell of the same water that lies beside both the last cell and the first. */
static void add_arms(const Frame *frame, Buffer *spans, Span like, const cuesta_point points[4], int32_t cell,
                     int32_t offshore, Box box) {
    const Grid *grid = &frame->world->grid;
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        int32_t col = cell % grid->width + HEADING_COL[heading], row = cell / grid->width + HEADING_ROW[heading];
        int32_t beside = grid_index(grid, col, row);
        if (cells_apart(grid, beside, offshore) == 1 && shares_water(frame->world, offshore, col, row)) {
            cuesta_point fork = points[1], end = fairway_buoy(frame, beside, fork.x_m);
            like.is_side_channel = true;
            like.seed = mix32(like.seed + 7);
            fork.width_m = end.width_m = points[1].width_m * (0.35f + 0.25f * unit_of(like.seed));
            spans_add(frame, spans, like, (const cuesta_point[]){points[0], fork, end, end}, box);
        }
    }
}

void spans_add_mouth(const Frame *frame, Buffer *spans, Span like, const cuesta_point points[4], int32_t cell,
                     int32_t offshore, Waterfronts waterfronts, Box box) {
    cuesta_point trunk[4] = {points[0], points[1], points[2], points[3]};
    like.builds_land = builds_delta(frame, points, offshore, waterfronts);
    like.forks = like.builds_land ? 2 : 0;
    trunk[2].width_m = points[1].width_m * (like.builds_land ? 0.6f : FUNNEL);
    spans_add(frame, spans, like, trunk, box);
    if (like.builds_land) {
        add_arms(frame, spans, like, points, cell, offshore, box);
    }
}
