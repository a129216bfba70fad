/* The world's features near a box of the plane, through the world's index. */
#ifndef CUESTA_REGION_PLANE_NEARBY_H
#define CUESTA_REGION_PLANE_NEARBY_H

#include "region/plane/frame.h"

/* In scratch memory: all within so many metres on the ground, and perhaps a few more. */
INLINE FeatureList frame_features_near(const Frame *frame, FeatureId kind, Box box, double within_m) {
    const cuesta_world *world = frame->world;
    within_m += 1; /* places on the plane are snapped */
    Box north = world_box_around(world, 0, frame_row(frame, box.north) * world->grid.row_m, within_m),
        south = world_box_around(world, 0, frame_row(frame, box.south) * world->grid.row_m, within_m);
    Box reach = boxes_joined(north, south);
    return features_within(frame->job, world, kind,
                           (Box){box.west + reach.west, reach.north, box.east + reach.east, reach.south});
}

#endif
