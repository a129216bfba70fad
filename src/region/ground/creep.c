/* What wears a level smooth before it is doubled into ground too fine for valleys. Soil creeps downhill, which rounds
 * crests and fills dimples (Culling 1960). A cliff keeps its profile, but sheds the spurs and notches along it. */
#include "region/ground/network.h"

#include "base/parallel.h"

/* Of the ground's bend, in a pass. */
#define SOIL_CREEP 0.125f
#define WALL_WEAR 0.3f
#define LEVEL_SLOPE 0.08f       /* gentler ground has no contour to wear along */
#define FULL_CREEP_STEP_M 12.0f /* a world with finer cells has shown its own crests */

typedef struct Creeping {
    const DetailLevel *level;
    Window within;
    const float *before_m;
    float *after_m;
} Creeping;

INLINE void creep_row(const Creeping *shared, int32_t index) {
    const Creeping creeping = *shared;
    const DetailLevel *level = creeping.level;
    int32_t width = level->lattice.width, row = creeping.within.north + index;
    float step_m = (float)level->lattice.step_m * level->lattice.scale[row];
    float share = min_f(square_f(step_m / FULL_CREEP_STEP_M), 1);
    const float *rain_mm = level->trait[TRAIT_RAIN_MM], *calm = level->trait[TRAIT_CALM], *count = level->network.count,
                *steepness = level->trait[TRAIT_STEEPNESS];
    INDEPENDENT
    for (int32_t i = row * width + creeping.within.west; i <= row * width + creeping.within.east; i++) {
        const float *at = creeping.before_m + i, *north = at - width, *south = at + width;
        /* Eight times the rise in a step. */
        float east = north[1] - north[-1] + 2 * (at[1] - at[-1]) + south[1] - south[-1],
              down = south[-1] - north[-1] + 2 * (south[0] - north[0]) + south[1] - north[1];
        float bend_east = at[-1] + at[1] - 2 * at[0], bend_down = north[0] + south[0] - 2 * at[0],
              twist = 0.25f * (north[-1] + south[1] - north[1] - south[-1]);
        float fall2 = east * east + down * down;
        float along_m = (bend_east * down * down + bend_down * east * east - 2 * twist * east * down) /
                        (fall2 + square_f(8 * LEVEL_SLOPE * step_m));
        float soil = soil_cover(rain_mm[i], steepness[i]);
        float across_m = bend_east + bend_down - along_m;
        float moved_m = lerp_f(WALL_WEAR, SOIL_CREEP, soil) * along_m + SOIL_CREEP * soil * across_m;
        float washed = soil * smoothstep(20, 120, count[i]); /* a stream keeps its hollow open */
        creeping.after_m[i] = at[0] + share * (1 - calm[i]) * (moved_m - washed * max_f(moved_m, 0));
    }
}
VECTORISE(creep_row)

const float *level_creep(const Frame *frame, const DetailLevel *level, Window wanted) {
    Job *job = frame->job;
    int32_t nodes = lattice_nodes(&level->lattice);
    float *worn_m[2] = {SCRATCH(job, float, nodes), SCRATCH(job, float, nodes)};
    const float *before_m = level->trait[TRAIT_HEIGHT];
    for (int32_t left = CREEP_REACH - 1; left >= 0; left--) {
        Creeping creeping = {level, window_grown(wanted, left), before_m, worn_m[left & 1]};
        parallel_each(job, creeping.within.south - creeping.within.north + 1, level->lattice.width,
                      VECTORISED(job, creep_row), &creeping);
        before_m = creeping.after_m;
    }
    return before_m;
}
