/* A rectangle in metres east and south, with its edges. */
#ifndef CUESTA_BASE_BOX_H
#define CUESTA_BASE_BOX_H

#include "base/maths.h"
#include "cuesta/world.h"

typedef struct Box {
    double west, north, east, south;
} Box;

INLINE Box box_grown(Box box, double by_m) {
    return (Box){box.west - by_m, box.north - by_m, box.east + by_m, box.south + by_m};
}
INLINE Box box_between(cuesta_point a, cuesta_point b) {
    return (Box){min_d(a.x_m, b.x_m), min_d(a.y_m, b.y_m), max_d(a.x_m, b.x_m), max_d(a.y_m, b.y_m)};
}
INLINE Box boxes_joined(Box a, Box b) {
    return (Box){min_d(a.west, b.west), min_d(a.north, b.north), max_d(a.east, b.east), max_d(a.south, b.south)};
}
INLINE bool boxes_meet(Box a, Box b) {
    return a.west <= b.east && b.west <= a.east && a.north <= b.south && b.north <= a.south;
}

#endif
