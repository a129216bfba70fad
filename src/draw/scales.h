/* Which amounts a ramp's colours stand for. */
#ifndef CUESTA_DRAW_SCALES_H
#define CUESTA_DRAW_SCALES_H

#include "draw/ramps.h"
#include "world/world.h"

enum { SCALE_MARKS = 5 };

/* Round amounts, in the layer's unit, at equal steps along a ramp. Between them it is linear, or for RAMP_FLOW
 * logarithmic. */
typedef struct Scale {
    RampId ramp;
    double marks[SCALE_MARKS];
    const char *unit; /* as printed */
    double per_unit;  /* printed units to one of the layer's */
} Scale;

/* Equal steps that span the range. */
Scale scale_spanning(RampId ramp, double least, double most, const char *unit);

/* It spans the values of every month that lie on no water of the kinds in `hidden`, a bit for each. `tile` may be the
 * world itself; all tiles of one cell get one scale. `values` is the tile's own. */
Scale layer_scale(Job *job, const cuesta_world *whole, const cuesta_world *tile, LayerId id, const void *values,
                  uint32_t hidden);

RampId layer_ramp(LayerId id);
float layer_value(LayerId id, const void *values, size_t index);

/* The amount so many marks along, and how far along the ramp an amount lies, from 0 to 1. */
double scale_value(const Scale *scale, double marks);
float scale_share(const Scale *scale, float value);

/* The largest of 1, 2 or 5 times a power of ten that is no more than `most`. */
double round_length(double most);

#endif
