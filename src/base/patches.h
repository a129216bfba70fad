/* Connected patches of a mask. */
#ifndef CUESTA_BASE_PATCHES_H
#define CUESTA_BASE_PATCHES_H

#include "base/grid.h"

typedef struct Patch {
    double area_m2;
    int32_t first_cell;
    bool at_edge; /* of a flat map */
} Patch;

typedef struct Patches {
    int32_t *label; /* for each cell, an index into `patch`; 0 outside the mask */
    Patch *patch;   /* patch[0] is unused */
    int32_t count;  /* the highest label */
} Patches;

/* The first index from `from` on whose byte is not 0, or `end`. */
INLINE int32_t skip_zeroes(const uint8_t *bytes, int32_t from, int32_t end) {
    for (uint64_t word = 0; from + 8 <= end; from += 8) {
        memcpy(&word, bytes + from, sizeof word);
        if (word) {
            break;
        }
    }
    while (from < end && !bytes[from]) {
        from++;
    }
    return from;
}

/* In scratch memory. Cells that share a corner are connected, and so is a globe across its seam. */
Patches find_patches(Job *job, const Grid *grid, const uint8_t *mask);

/* Gives `mark` to every cell of the same value that can be reached from `start` without cutting a corner. Lists them in
 * `queue`, and returns their number. */
int32_t flood_sides(const Grid *grid, uint8_t *cells, int32_t *queue, int32_t start, uint8_t mark);

#endif
