/* What the tests of caves share. */
#ifndef CUESTA_TESTS_CAVES_H
#define CUESTA_TESTS_CAVES_H

#include "region/plane/frame.h"
#include "region/regions.h"
#include "world/caves.h"

static inline bool same_place(cuesta_point a, cuesta_point b) {
    return a.x_m == b.x_m && a.y_m == b.y_m && a.z_m == b.z_m;
}

static inline bool is_within_region(const cuesta_world *region, cuesta_point at) {
    float col = world_col(region, at.x_m), row = world_row(region, at.y_m);
    return col >= 0 && row >= 0 && col <= (float)(region->grid.width - 1) && row <= (float)(region->grid.height - 1);
}

/* A region's point as a position in its world, or with `to_plane` the other way. */
static inline cuesta_point converted(const cuesta_world *world, cuesta_point at, bool to_plane) {
    Frame frame = {.world = world, .lap_m = world->grid.globe ? snap_m(grid_width_m(&world->grid)) : 0};
    at.y_m = to_plane ? frame_point(&frame, at).y_m : frame_row(&frame, at.y_m) * world->grid.row_m;
    return at;
}

#endif
