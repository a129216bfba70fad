/* Where water goes: each cell sends all of it to one of its eight neighbours (O'Callaghan and Mark 1984). */
#ifndef CUESTA_FLOW_FLOW_H
#define CUESTA_FLOW_FLOW_H

#include "base/grid.h"
#include "base/parallel.h"

/* A cell's step is a heading, with STEP_WRAPS added where it crosses a globe's seam, or one of the two ends. */
enum { STEP_OUTLET = 8, STEP_PIT = 9, STEP_WRAPS = 16, STEP_CODES = 24 };

typedef struct Flow {
    Grid grid;
    uint8_t *step;
    int32_t *order;    /* the cells that send water on, each before its receiver */
    int32_t *order_to; /* the receiver of each of those */
    int32_t moving;    /* how many those are */
    int32_t pits;
    /* A large grid is sorted in bands of rows. The order lists each band's cells that take water from and give it to
     * that band alone, from band_start[band] on, and then all the rest. Threads can thus share out the bands. */
    int32_t bands, band_start[MOST_PARTS];
    int32_t offset[STEP_CODES];
} Flow;

/* Multiplying each slope by a hashed factor, of up to about 1.2 or 1.9, frees streams from the grid's headings. */
typedef enum Jitter { NO_JITTER = 0, SLIGHT_JITTER = 0x180000, FULL_JITTER = 0x780000 } Jitter;

typedef struct Descent {
    const float *surface_m;
    const uint8_t *outlet; /* non-zero where water leaves; may be NULL */
    bool edge_is_outlet;   /* otherwise water leaves a flat map only where its edge has no way down */
    Jitter jitter;
    uint32_t seed;
} Descent;

INLINE bool flow_moves(const Flow *flow, int32_t cell) { return !(flow->step[cell] & STEP_OUTLET); }
INLINE int32_t flow_heading(const Flow *flow, int32_t cell) { return flow->step[cell] & (HEADINGS - 1); }
INLINE int32_t flow_receiver(const Flow *flow, int32_t cell) { return cell + flow->offset[flow->step[cell]]; }

/* The code for a step from a column, which knows whether it wraps. */
INLINE uint8_t flow_step_code(const Grid *grid, int32_t col, int32_t heading) {
    return (uint8_t)(heading + ((uint32_t)(col + HEADING_COL[heading]) >= (uint32_t)grid->width ? STEP_WRAPS : 0));
}

/* One of a row's three step lengths, chosen without a table lookup so that it vectorises. */
INLINE float flow_step_length_m(uint8_t step, float east_m, float diagonal_m, float south_m) {
    return select_f(step & 1, diagonal_m, select_f(step & 2, south_m, east_m));
}

/* Rows are worked in blocks of this many cells, so that the sea can be skipped and no loop has a slow tail. */
enum { FLOW_BLOCK = 32 };

INLINE bool block_is_all(const uint8_t *bytes, uint8_t value) {
    uint64_t words[FLOW_BLOCK / 8], pattern = value * 0x0101010101010101u;
    memcpy(words, bytes, sizeof words);
    return ((words[0] ^ pattern) | (words[1] ^ pattern) | (words[2] ^ pattern) | (words[3] ^ pattern)) == 0;
}

/* Sets `start` to the first column of each block between a row's two end cells. The last block overlaps the one before,
 * and a row too short for a block gets none. */
#define EACH_INNER_BLOCK(start, width)                                               \
    for (int32_t next = 1, (start) = 1; (width)-2 >= FLOW_BLOCK && next < (width)-1; \
         next += FLOW_BLOCK, (start) = min_i(next, (width)-1 - FLOW_BLOCK))

/* The columns that those blocks leave. */
#define EACH_UNBLOCKED_COL(col, width) \
    for (int32_t(col) = 0; (col) < (width); (col) += (width)-2 >= FLOW_BLOCK ? (width)-1 : 1)

/* In scratch memory. */
Flow flow_new(Job *job, const Grid *grid);

/* Steepest descent. A cell with no lower neighbour becomes a pit. */
void flow_descend(Job *job, Flow *flow, const Descent *descent);

/* Leads each flat toward the nearest place where it has a way down. */
void flow_cross_flats(Job *job, Flow *flow, const float *surface_m);

void flow_sort(Job *job, Flow *flow);

/* On a sorted flow: leads each pit out over its lowest pass, and sorts again if `reroute`. `filled_m`, which may be
 * NULL, gets the surface with every depression filled to the brim. With no outlet at all, the lowest pit is one. */
void flow_resolve_depressions(Job *job, Flow *flow, const float *surface_m, bool reroute, float *filled_m);

/* Descend, sort and resolve. */
void flow_route(Job *job, Flow *flow, const Descent *descent, float *filled_m);

/* The same for ground that may have flats, which would otherwise be a pit in every cell. */
void flow_route_real_ground(Job *job, Flow *flow, const Descent *descent, float *filled_m);

/* These call `work` on portions of the order that together cover it, some at once. It may read and write each cell and
 * its receiver, and must go through its portion forward to follow the water down, or backward to go up. */
void flow_downstream(Job *job, const Flow *flow, PortionWork work, const void *arguments);
void flow_upstream(Job *job, const Flow *flow, PortionWork work, const void *arguments);

/* In place: adds to each cell's value the values of all cells upstream. */
void flow_accumulate(Job *job, const Flow *flow, float *values);

/* Each cell's own true area times `weight`, which may be NULL. */
void flow_cell_areas(Job *job, const Grid *grid, const float *weight, float *area_m2);

#endif
