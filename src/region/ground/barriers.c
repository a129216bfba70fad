/* On a low, shallow coast that faces the wind, the waves heap sand into long islands off the shore, with lagoons
 * behind. */
#include "region/ground/swath.h"

#define SMOOTH_STEP_M 2500.0 /* the least, of the level whose shore they follow */
#define BARRIER_FLOODED 0.7f
#define HALF_WIDTH_M 260.0f
#define CREST_M 3.5f
#define DEEPEST_M 45.0f /* of the water that they can rise from */

/* TRAIT_FLOODED by a cubic B-spline, which has no kinks, and its rise in a step. */
static float smooth_flooded(const DetailLevel *level, Between across, Between down, Vec3 *seaward) {
    float weights[2][4], slopes[2][4], value = 0, east = 0, south = 0;
    for (int32_t axis = 0; axis < 2; axis++) {
        float t = axis ? down.share : across.share, u = 1 - t;
        const float own[4] = {u * u * u / 6, (4 - t * t * (6 - 3 * t)) / 6, (4 - u * u * (6 - 3 * u)) / 6,
                              t * t * t / 6};
        const float rises[4] = {-u * u / 2, t * (1.5f * t - 2), u * (2 - 1.5f * u), t * t / 2};
        memcpy(weights[axis], own, sizeof own);
        memcpy(slopes[axis], rises, sizeof rises);
    }
    for (int32_t tap = 0; tap < 16; tap++) {
        float flooded =
            level->trait[TRAIT_FLOODED][(down.index - 1 + tap / 4) * level->lattice.width + across.index - 1 + tap % 4];
        value += flooded * weights[0][tap % 4] * weights[1][tap / 4];
        east += flooded * slopes[0][tap % 4] * weights[1][tap / 4];
        south += flooded * weights[0][tap % 4] * slopes[1][tap / 4];
    }
    *seaward = (Vec3){east, south, 0};
    return value;
}

/* From 0 where there is none to 1. A fairway or a river keeps an inlet open. */
static float barrier_share(const Swath *swath, const DetailLevel *smooth, Between across, Between down, int32_t col,
                           int32_t row) {
    int32_t i = row * swath->lattice.width + col;
    return smoothstep(HILLS_RELIEF_M, 0.6f * HILLS_RELIEF_M,
                      level_value(smooth, (Trait)(TRAIT_CAUSES + CAUSE_RELIEF_M), across, down)) *
           smoothstep(0.4f, 0.1f, level_value(smooth, (Trait)(TRAIT_CAUSES + CAUSE_ICE), across, down)) *
           smoothstep(-DEEPEST_M, -0.6f * DEEPEST_M, level_value(smooth, TRAIT_MEAN_M, across, down)) *
           smoothstep(0.95f, 0.85f, swath_trait(swath, TRAIT_FLOODED, col, row)) * smoothstep(0, 10, swath->river_m[i]);
}

void swath_raise_barriers(Swath *swath) {
    const Frame *frame = swath->frame;
    const Lattice *lattice = &swath->lattice;
    int32_t depth = swath->pyramid.levels[0].lattice.step_m >= 4 * SMOOTH_STEP_M ? 2 : 1;
    const DetailLevel *smooth = &swath->pyramid.levels[depth], *fine = smooth + 2;
    float waves = min_f(world_setting(frame->world, SET_WAVES), 1.3f);
    if (swath->pyramid.count <= depth + 2 || !smooth->is_tier || smooth->lattice.step_m < 0.5 * SMOOTH_STEP_M) {
        return;
    }
    for (int32_t row = 0; row < lattice->height; row++) {
        Between down = level_down(smooth, lattice->y_m[row]);
        float step_m = (float)smooth->lattice.step_m * lattice->scale[row],
              half_width_m = waves * min_f(HALF_WIDTH_M, 0.06f * step_m);
        for (int32_t col = 0, i = row * lattice->width; col < lattice->width; col++, i++) {
            if (swath->water[i] != WATER_SEA || swath_trait(swath, TRAIT_FLOODED, col, row) > 0.95f) {
                continue;
            }
            Between across = level_across(frame, smooth, lattice->x_m[col]);
            Vec3 seaward;
            float off = smooth_flooded(smooth, across, down, &seaward) - BARRIER_FLOODED,
                  per_step = vec_length(seaward);
            /* What the two finer levels add to the variation breaks it into islands. */
            float sand = level_value(fine, TRAIT_VARIATION, level_across(frame, fine, lattice->x_m[col]),
                                     level_down(fine, lattice->y_m[row])) -
                         level_value(smooth, TRAIT_VARIATION, across, down);
            float out =
                abs_f(off) * step_m / (half_width_m * per_step + 1e-6f) / (1 + max_f(off < 0 ? 3 * sand : 0, 0)) +
                3 * smoothstep(0.05f, -0.35f, sand);
            float share = out < 3 ? barrier_share(swath, smooth, across, down, col, row) : 0;
            Vec3 wind = {swath_trait(swath, TRAIT_WIND_EAST, col, row), swath_trait(swath, TRAIT_WIND_SOUTH, col, row),
                         0};
            float onshore = -vec_dot(vec_unit(wind), vec_unit(seaward));
            float shoal = share * smoothstep(-0.1f, 0.35f, onshore) * smoothstep(3, 0.9f, out);
            float top_m =
                CREST_M *
                (smoothstep(1.3f, 0.2f, out) * (0.8f + 0.1f * swath_trait(swath, TRAIT_PATCHINESS, col, row)) - 0.2f);
            swath->height_m[i] =
                max_f(swath->height_m[i], lerp_f(swath->height_m[i], top_m, smoothstep(0, 0.8f, shoal)));
            swath->level_m[i] = max_f(swath->height_m[i], 0);
            swath->water[i] = (uint8_t)(swath->height_m[i] > 0 ? WATER_LAND : WATER_SEA);
            swath->dune[i] = swath->height_m[i] > 0;
        }
    }
}
