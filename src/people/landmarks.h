/* The parts of the land and sea that earn a name. */
#ifndef CUESTA_PEOPLE_LANDMARKS_H
#define CUESTA_PEOPLE_LANDMARKS_H

#include "base/buffer.h"
#include "people/homeland.h"

/* In the order of its legend in world/tables/people.def. */
typedef enum AreaKind {
    AREA_OCEAN,
    AREA_SEA,
    AREA_BAY,
    AREA_STRAIT,
    AREA_ISLAND,
    AREA_CONTINENT,
    AREA_MOUNTAINS,
    AREA_HILLS,
    AREA_FOREST,
    AREA_JUNGLE,
    AREA_DESERT,
    AREA_PLAIN,
    AREA_MARSH,
    AREA_MOOR,
    AREA_TUNDRA,
    AREA_ICE,
    AREA_KINDS
} AreaKind;

enum { SPINE_REACH = 7, MOST_SPINE_POINTS = 2 * SPINE_REACH + 1 };

typedef struct Area {
    AreaKind kind;
    int32_t heart; /* the tract farthest from its edge */
    float area_m2;
    bool is_nameless; /* it only keeps others from being found in its place */
    int32_t count;
    struct SpinePoint {
        float col, row; /* on the grid of tracts; on a globe, columns run on past the seam */
        float width_m;
    } spine[MOST_SPINE_POINTS]; /* a line along its middle */
} Area;

/* Appends Areas, those of each sort from the broadest. */
void find_areas(Job *job, const Homeland *land, Buffer *areas);

/* Fills `cells` with the summits that stand over all around them, from the highest, and returns how many. */
int32_t find_peaks(Job *job, const Homeland *land, int32_t *cells, int32_t most);

#endif
