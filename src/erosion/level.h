/* The land at one resolution, while its valleys are being cut. */
#ifndef CUESTA_EROSION_LEVEL_H
#define CUESTA_EROSION_LEVEL_H

#include "erosion/rivers.h"

typedef struct Level {
    const Carving *carving;
    Flow *flow;
    const Grid *grid;
    float boost; /* times range_m: the further uplift that erosion has taken off again */
    float *raised_m, *base_m, *range_m, *rain_m2;
    float *reach; /* K times the landscape's age */
    uint8_t *sea;
    float *elevation_m, *area_m2;
    const float *anchor_m; /* the coarser level's ground, where this one may only add detail to it; or NULL */
    float *own_m, *pull, *crept_m, *least_rise_m; /* working memory of a step */
} Level;

/* Routes the water, and moves the heights toward those that suit that drainage. `keep` is the share left as it was. */
void level_step(Job *job, const Level *level, uint32_t seed, float keep);

#endif
