/* The weights of a resampling along one axis, for those who want only a part of it. */
#ifndef CUESTA_BASE_TAPS_H
#define CUESTA_BASE_TAPS_H

#include "base/window.h"

/* For each output sample, which inputs it mixes and by how much; laid out tap by tap. `each` is a multiple of 4. */
typedef struct Taps {
    int32_t each, outputs;
    int32_t *source;
    float *weight;
} Taps;

/* These are in scratch memory. The first has four taps each, which are not set. */
Taps taps_new(Job *job, int32_t outputs);
void resample_taps(Job *job, const Grid *from, const Grid *to, Window window, Taps *across, Taps *down);

/* Makes one output the cubic at `share` of the way from input `before` to the next. Sources may lie off the grid. */
void taps_set_cubic(const Taps *taps, int32_t output, int32_t before, float share);

/* Whether field_resample() mixes along rows before it mixes down columns, which decides the last bits. */
INLINE bool resamples_across_first(const Grid *from, const Grid *to) { return from->height <= to->height; }

/* One output, from inputs that lie `stride` floats apart. */
INLINE float taps_mix(const Taps *taps, int32_t output, const float *from, int32_t stride) {
    const int32_t *source = taps->source + output, b = taps->outputs, c = 2 * b, d = 3 * b;
    const float *weight = taps->weight + output;
    float sum = 0;
    for (int32_t tap = 0; tap < taps->each; tap += 4, source += 4 * b, weight += 4 * b) {
        float four = (weight[0] * from[source[0] * stride] + weight[b] * from[source[b] * stride]) +
                     (weight[c] * from[source[c] * stride] + weight[d] * from[source[d] * stride]);
        sum = tap ? sum + four : four;
    }
    return sum;
}

#endif
