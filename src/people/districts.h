/* A lattice that gives places their lasting keys. It depends on the map's shape and extent alone: not on its size in
 * samples, its seed or its land. A district is a little smaller than a settlement's usual share of the land. */
#ifndef CUESTA_PEOPLE_DISTRICTS_H
#define CUESTA_PEOPLE_DISTRICTS_H

#include "base/grid.h"

typedef struct Districts {
    Grid map;
    int32_t rows, most_cols;
    double margin_across, margin_down; /* as shares of the map */
} Districts;

typedef struct District {
    int32_t col, row;
    double across, down; /* where a place lies within it, from 0 to under 1 */
    /* Settlements keep off a strip along each edge, so that one which shifts by a sample or two of the usual size of
     * map is still in its district. */
    bool is_margin;
} District;

Districts districts_of(const Grid *map);

/* At a fractional column and row of the map. On a globe the column may lie in any lap. */
District district_at(const Districts *districts, double col, double row);

INLINE District district_of_cell(const Districts *districts, int32_t cell) {
    int32_t row = cell / districts->map.width;
    return district_at(districts, cell % districts->map.width, row);
}

/* From 0 to under rows * most_cols. */
INLINE int32_t district_number(const Districts *districts, District district) {
    return district.row * districts->most_cols + district.col;
}

#endif
