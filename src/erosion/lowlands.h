/* What rivers do to a continent, seen in cells so wide that each holds the mean of its ridges and valleys. */
#ifndef CUESTA_EROSION_LOWLANDS_H
#define CUESTA_EROSION_LOWLANDS_H

#include "flow/flow.h"

typedef struct Grading {
    uint64_t seed;
    Grid source;              /* the grid of the four fields below */
    const float *relief_m;    /* from ridge to valley floor */
    const float *rain;        /* 1 for average rain */
    const float *hollow_m;    /* how deep a basin stays, because it sinks or has no river to fill it */
    const float *scour_m;     /* how deep an ice sheet has dug into weak rock */
    float lowstand_m;         /* how far below today's the sea lay while the rivers worked */
    float scale;              /* Earth's metres to one of the map */
    float vertical;           /* the map's heights over Earth's */
    float amount, deposition; /* usually 1 */
} Grading;

/* Cuts through sills and fills basins, until great rivers fall evenly to the sea at 0. Leaves in `flow` and `area_m2`
 * the rain-weighted network that did it. */
void grade_lowlands(Job *job, const Grading *grading, Flow *flow, float *elevation_m, float *area_m2,
                    uint8_t *landform);

/* Builds land out from each great river's mouth, by the size of its catchment. */
void build_deltas(Job *job, const Grading *grading, const Flow *flow, const float *area_m2, float *elevation_m,
                  uint8_t *landform);

#endif
