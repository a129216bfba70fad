/* Valleys, cut by stream power from coarse to fine. */
#ifndef CUESTA_EROSION_RIVERS_H
#define CUESTA_EROSION_RIVERS_H

#include "flow/flow.h"

typedef struct Carving {
    uint64_t seed;
    Grid source, result;   /* the grids of the fields below, and of the ground to be made */
    const float *raised_m; /* the rock's surface had nothing eroded it */
    /* What rivers are graded to, wherever raised_m lies below both this and 0, or below this alone if it is positive: a
     * sea that was lower than today's, or a great river. Nothing erodes there. */
    const float *base_m;
    const float *range_m;     /* the part of that which is mountain range */
    const float *erodibility; /* 1 for average rock */
    const float *rain;        /* 1 for average rain */
    const float *inland_m;    /* of a coast that must be kept, on the result's grid; or NULL */
    float amount;             /* 1 leaves ranges mature */
    float relief_m;           /* about the height to bring the summits to */
    float range_width_m, hillslope_m;
    float steepest;   /* rise over run at the head of a valley */
    float deposition; /* how readily rivers drop their load; usually 1 */
} Carving;

/* Fills `elevation_m`, and leaves in `flow` and `area_m2` the rain-weighted network that cut it. */
void carve_valleys(Job *job, const Carving *carving, Flow *flow, float *elevation_m, float *area_m2);

#endif
