/* The plane that a world's regions lie on: the world's own metres if it is flat, and Mercator's if it is a globe.
 *
 * All of src/region/ keeps one rule, which is what makes regions fit: a value depends only on the world and on its own
 * place, never on the rectangle that was asked for. Positions are doubles, and only their differences become floats. */
#ifndef CUESTA_REGION_FRAME_H
#define CUESTA_REGION_FRAME_H

#include "geology/rock.h"
#include "water/water.h"
#include "world/climate.h"

typedef struct Frame {
    Job *job;
    const cuesta_world *world;
    double lap_m; /* once round a globe; 0 on a flat world */
    uint64_t seed;
    Climate climate;
    Strata strata;
} Frame;

/* Fails the job unless the world has all that a region is made from. */
bool frame_open(Job *job, const cuesta_world *world, Frame *frame);

/* Between the plane's y and the world's fractional rows. */
double frame_row(const Frame *frame, double y_m);
double frame_y(const Frame *frame, double row);

/* Metres on the ground to one on the plane. */
#define LEAST_FRAME_SCALE 0.02
float frame_scale(const Frame *frame, double y_m);

/* Snapped to a binary fraction of a metre, so that adding a lap or another such number is exact. */
INLINE double snap_m(double metres) {
    const double past_the_fraction = 6597069766656.0; /* 1.5 * 2^42: its last bit is 2^-10 */
    return (metres + past_the_fraction) - past_the_fraction;
}

INLINE int32_t frame_laps(const Frame *frame, double x_m) { return frame->lap_m > 0 ? floor_d(x_m / frame->lap_m) : 0; }
INLINE double frame_col(const Frame *frame, double x_m) {
    return clamp_d((x_m - frame_laps(frame, x_m) * frame->lap_m) / frame->world->grid.cell_m, -1e6, 1e6);
}

/* The world's sample nearest a place. */
INLINE int32_t frame_cell(const Frame *frame, double x_m, double y_m) {
    return grid_index(&frame->world->grid, round_d(frame_col(frame, x_m)), round_d(frame_row(frame, y_m)));
}

/* A point of one of the world's features, on the plane. */
cuesta_point frame_point(const Frame *frame, cuesta_point point);

/* The laps, from first to last, that bring `thing` over `box` from east to west. There may be none. */
typedef struct Laps {
    int32_t first, last;
} Laps;
Laps frame_laps_over(const Frame *frame, Box thing, Box box);

/* Evenly spaced samples of the plane. */
typedef struct Lattice {
    int32_t width, height;
    double step_m;
    double *x_m, *y_m; /* of each column and row */
    float *scale;      /* of each row */
} Lattice;

/* Samples at whole multiples of `step_m`, in scratch memory. */
Lattice lattice_at(const Frame *frame, double first_col, double first_row, int32_t width, int32_t height,
                   double step_m);

INLINE int32_t lattice_nodes(const Lattice *lattice) { return lattice->width * lattice->height; }
INLINE Box lattice_box(const Lattice *lattice) {
    return (Box){lattice->x_m[0], lattice->y_m[0], lattice->x_m[lattice->width - 1], lattice->y_m[lattice->height - 1]};
}

/* The columns and rows, ends included, that cover a box and perhaps one more. */
typedef struct Window {
    int32_t west, north, east, south;
} Window;
Window lattice_window(const Lattice *lattice, Box box);

INLINE Window windows_shared(Window a, Window b) {
    return (Window){max_i(a.west, b.west), max_i(a.north, b.north), min_i(a.east, b.east), min_i(a.south, b.south)};
}

/* The column and row at or before a place, which must lie on the lattice. They are the same on every such lattice. */
void lattice_find(const Lattice *lattice, double x_m, double y_m, int32_t *col, int32_t *row);

/* Moves a buffer's bytes into scratch memory, and frees it. */
void *scratch_from_buffer(Job *job, Buffer *buffer);

#endif
