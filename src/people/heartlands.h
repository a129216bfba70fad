/* Sharing the land out among peoples so that a small change of the land moves each share only a little. Taking the best
 * place in turn would not do: where two are nearly as good, all that follow depend on which won. */
#ifndef CUESTA_PEOPLE_HEARTLANDS_H
#define CUESTA_PEOPLE_HEARTLANDS_H

#include "base/grid.h"

/* A piece of land, with its worth. */
typedef struct Holding {
    Vec3 place;
    float worth;
    int32_t tract, heartland;
} Holding;

typedef struct Heartland {
    Vec3 middle;
    int32_t eldest; /* the first of the two or three neighbours that it is kin to */
} Heartland;

/* Fills `count` heartlands of about equal worth, and gives each holding its nearest. The holdings are reordered. */
void find_heartlands(Job *job, uint64_t seed, bool is_globe, Holding *holdings, int32_t holding_count,
                     Heartland *heartlands, int32_t count);

#endif
