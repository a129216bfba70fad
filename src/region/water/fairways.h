/* Lines of open water that join the world's cells of sea or lake along their shores, and lead up to each port. Where a
 * cell is kilometres wide, added relief would otherwise close every strait. */
#ifndef CUESTA_REGION_WATER_FAIRWAYS_H
#define CUESTA_REGION_WATER_FAIRWAYS_H

#include "region/water/course.h"

#define FAIRWAY_M 80.0f /* the least, from its middle to its shore */

/* Whether a place has the same still water as a cell. */
INLINE bool shares_water(const cuesta_world *world, int32_t cell, int32_t col, int32_t row) {
    const uint8_t *water = world->layers[LAYER_WATER];
    const float *level_m = world->layers[LAYER_WATER_LEVEL];
    int32_t other = grid_index(&world->grid, col, row);
    return water[other] == water[cell] && level_m[other] == level_m[cell];
}

/* Where they meet in a cell of sea or lake: on the plane, in the lap of `near_m`. */
cuesta_point fairway_buoy(const Frame *frame, int32_t cell, double near_m);

/* Adds a river's last span, from `cell` to the buoy of `offshore`, as an estuary or as the arms of a delta. */
void spans_add_mouth(const Frame *frame, Buffer *spans, Span like, const cuesta_point points[4], int32_t cell,
                     int32_t offshore, Waterfronts waterfronts, Box box);

/* In scratch memory. Each span's height is that of its water. */
Spans spans_of_fairways(const Frame *frame, Box box, Waterfronts waterfronts);

#endif
