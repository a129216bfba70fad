/* Caves. A world lists their entrances as the features "caves", and a region with cells of 4 m or less adds their
 * "passages". This header has what those do not say, and a kernel for caverns on a grid of tiles. */
#ifndef CUESTA_CAVES_H
#define CUESTA_CAVES_H

#include "cuesta/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Why a region has no caves, in a few words. NULL if it has some, or is not a region. */
CUESTA_API const char *cuesta_world_why_no_caves(const cuesta_world *region);

typedef struct cuesta_cavern_options {
    uint32_t struct_size;
    int32_t width, height; /* in tiles, each at least 3 */
    int32_t passes;        /* of smoothing, 0 to 100 */
    uint64_t seed;
    double rock_share; /* of the tiles before smoothing, 0 to 1 */
    int32_t
        smallest_tiles; /* a smaller cavern is filled in, unless it is the largest; the rest are joined by tunnels */

    /* NULL, or a value for each tile: over 0 keeps it open, and under 0 keeps it rock unless a tunnel has no other way.
     */
    const int8_t *fixed;
} cuesta_cavern_options;

/* 64 x 48 tiles, 4 passes, seed 1, half rock, and caverns of 12 tiles or more. */
CUESTA_API void cuesta_default_cavern_options_into(cuesta_cavern_options *options, size_t size);

static inline cuesta_cavern_options cuesta_default_cavern_options(void) {
    cuesta_cavern_options options;
    cuesta_default_cavern_options_into(&options, sizeof options);
    return options;
}

/* Caverns by cellular automaton (Johnson, Yannakakis and Togelius 2010). Fills `open`, of width * height tiles row by
 * row, with 1 for floor and 0 for rock. There is always some floor, and all of it is joined by steps north, south, east
 * and west. The border is rock, except where `fixed` opens it. */
CUESTA_API cuesta_status cuesta_carve_caverns(const cuesta_cavern_options *options, uint8_t *open,
                                              const cuesta_host *host, cuesta_error *error);

#ifdef __cplusplus
}
#endif
#endif
