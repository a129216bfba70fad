#include "region/water/fairways.h"

enum { REACH_CELLS = 4 }; /* of a span and its bends */
#define OFFING 0.55f      /* how far a buoy moves toward open water, in cells */
#define SCATTER 0.3f

/* A bit for each heading in which it goes on. */
static uint32_t open_headings(const cuesta_world *world, int32_t cell) {
    uint32_t open = 0;
    for (int32_t heading = 0, width = world->grid.width; heading < HEADINGS; heading++) {
        open |= (uint32_t)shares_water(world, cell, cell % width + HEADING_COL[heading],
                                       cell / width + HEADING_ROW[heading])
                << heading;
    }
    return open;
}

cuesta_point fairway_buoy(const Frame *frame, int32_t cell, double near_m) {
    const cuesta_world *world = frame->world;
    int32_t col = cell % world->grid.width, row = cell / world->grid.width;
    uint32_t open = open_headings(world, cell), bits = hash_cell((uint32_t)frame->seed, col, row);
    float east = SCATTER * (unit_of(bits) - 0.5f), south = SCATTER * (unit_of(bits << 12) - 0.5f);
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        east += OFFING / 3 * (float)((open >> heading & 1) ? HEADING_COL[heading] : 0);
        south += OFFING / 3 * (float)((open >> heading & 1) ? HEADING_ROW[heading] : 0);
    }
    cuesta_point at = world_point(world, col, row, ((const float *)world->layers[LAYER_WATER_LEVEL])[cell]);
    at.x_m += snap_m(clamp_f(east, -0.45f, 0.45f) * world->grid.cell_m);
    at.y_m += snap_m(clamp_f(south, -0.45f, 0.45f) * world->grid.row_m);
    at = frame_point(frame, at);
    at.x_m += frame_laps(frame, near_m - at.x_m + frame->lap_m / 2) * frame->lap_m;
    return at;
}

static void add_fairway(const Frame *frame, Buffer *spans, cuesta_point from, int32_t to_cell, uint32_t seed, Box box) {
    cuesta_point to = fairway_buoy(frame, to_cell, from.x_m);
    from.z_m = to.z_m;
    from.width_m = to.width_m = 0;
    Span like = {.seed = hash_cell(seed, to_cell, 0), .line = -1, .middle_fall = 0.5f, .is_river = true};
    spans_add(frame, spans, like, (const cuesta_point[]){from, from, to, to}, box);
}

/* Each pair is joined once. Across a corner there is no need, if the water goes round it. */
static void join_neighbours(const Frame *frame, Buffer *spans, int32_t col, int32_t row, Box box) {
    const cuesta_world *world = frame->world;
    const uint32_t all = (1u << HEADINGS) - 1;
    int32_t cell = grid_index(&world->grid, col, row);
    uint32_t open = open_headings(world, cell);
    for (int32_t heading = 0; open != all && heading < HEADINGS; heading++) {
        int32_t other = grid_index(&world->grid, col + HEADING_COL[heading], row + HEADING_ROW[heading]);
        uint32_t sides = heading & 1 ? 1u << (heading - 1) | 1u << (heading + 1) % HEADINGS : 0;
        if ((open >> heading & 1) && !(open & sides) && other != cell &&
            (other > cell || open_headings(world, other) == all)) {
            add_fairway(frame, spans, fairway_buoy(frame, cell, (cell % world->grid.width) * world->grid.cell_m), other,
                        (uint32_t)frame->seed + (uint32_t)cell, box);
        }
    }
}

Spans spans_of_fairways(const Frame *frame, Box box, Waterfronts waterfronts) {
    const Grid *grid = &frame->world->grid;
    const uint8_t *water = frame->world->layers[LAYER_WATER];
    Buffer spans = {0};
    int32_t west = floor_d(box.west / grid->cell_m) - REACH_CELLS,
            east = floor_d(box.east / grid->cell_m) + REACH_CELLS;
    int32_t south = min_i(floor_d(frame_row(frame, box.south)) + REACH_CELLS, grid->height - 1);
    west = grid->globe ? west : max_i(west, 0);
    east = min_i(east, grid->globe ? west + grid->width - 1 : grid->width - 1);
    for (int32_t row = max_i(floor_d(frame_row(frame, box.north)) - REACH_CELLS, 0); row <= south; row++) {
        for (int32_t col = west; col <= east; col++) {
            uint8_t kind = water[grid_index(grid, col, row)];
            if (kind == WATER_SEA || kind == WATER_LAKE) {
                join_neighbours(frame, &spans, col, row, box);
            }
        }
    }
    for (const Waterfront *port = waterfronts.all; port < waterfronts.all + waterfronts.count; port++) {
        cuesta_point roads = port->at;
        roads.x_m += snap_m(port->east * (QUAY_M + 2 * FAIRWAY_M) / port->scale);
        roads.y_m += snap_m(port->south * (QUAY_M + 2 * FAIRWAY_M) / port->scale);
        if (port->pool >= 0) {
            add_fairway(frame, &spans, roads, port->pool, (uint32_t)frame->seed - (uint32_t)port->cell, box);
        }
    }
    return spans_keep(frame->job, &spans);
}
