/* Colour scales. */
#ifndef CUESTA_DRAW_RAMPS_H
#define CUESTA_DRAW_RAMPS_H

#include "base/maths.h"

/* SIGNED is centred on 0, and FLOW is logarithmic. AGE gives half its colours to the sea floor. PATCHES and HEADINGS
 * colour whole numbers. */
typedef enum RampId {
    RAMP_HEIGHT,
    RAMP_DEPTH,
    RAMP_WARM,
    RAMP_WET,
    RAMP_HEAT,
    RAMP_ICE,
    RAMP_SIGNED,
    RAMP_FLOW,
    RAMP_AGE,
    RAMP_PATCHES,
    RAMP_HEADINGS
} RampId;

enum { RAMP_SHADES = 1024 };

/* 0xRRGGBB at a share of the way along. */
uint32_t ramp_colour(RampId ramp, float share);

/* `share` of the way from one 0xRRGGBB to another. */
uint32_t colour_between(uint32_t from, uint32_t to, float share);
uint32_t colour_lit(uint32_t colour, float light);

void ramp_table(RampId ramp, uint32_t shades[RAMP_SHADES]);

INLINE int32_t ramp_index(float share) { return (int32_t)(clamp_f(share, 0, 1) * (RAMP_SHADES - 1)); }
INLINE float colour_channel(uint32_t colour, int32_t channel) {
    return (float)(int32_t)((colour >> (16 - 8 * channel)) & 255);
}

#endif
