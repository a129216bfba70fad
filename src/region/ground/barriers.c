/* On a low, shallow coast that faces the wind, the waves heap sand into long islands off the shore, with lagoons
 * behind. */
#include "region/ground/swath.h"

#include "base/parallel.h"

#define SMOOTH_STEP_M 2500.0 /* the least, of the level whose shore they follow */
#define BARRIER_FLOODED 0.7f
#define HALF_WIDTH_M 260.0f
#define CREST_M 3.5f
#define DEEPEST_M 45.0f   /* of the water that they can rise from */
#define FARTHEST_OUT 3.0f /* half widths from the crest, where their shoals end */

typedef struct Spline {
    float weight[4], rise[4];
} Spline;

INLINE Spline spline_at(float t) {
    float u = 1 - t;
    return (Spline){{u * u * u / 6, (4 - t * t * (6 - 3 * t)) / 6, (4 - u * u * (6 - 3 * u)) / 6, t * t * t / 6},
                    {-u * u / 2, t * (1.5f * t - 2), u * (2 - 1.5f * u), t * t / 2}};
}

/* TRAIT_FLOODED by a cubic B-spline, which has no kinks, and its rise in a step. */
INLINE float smooth_flooded(const DetailLevel *level, Between across, Between down, Vec3 *seaward) {
    const Spline eastward = spline_at(across.share), southward = spline_at(down.share);
    float value = 0, east = 0, south = 0;
    const float *at = level->trait[TRAIT_FLOODED] + (down.index - 1) * level->lattice.width + across.index - 1;
    UNROLLED
    for (int32_t row = 0; row < 4; row++, at += level->lattice.width) {
        UNROLLED
        for (int32_t col = 0; col < 4; col++) {
            value += at[col] * eastward.weight[col] * southward.weight[row];
            east += at[col] * eastward.rise[col] * southward.weight[row];
            south += at[col] * eastward.weight[col] * southward.rise[row];
        }
    }
    *seaward = (Vec3){east, south, 0};
    return value;
}

/* From 0 where there is none to 1. A fairway or a river keeps an inlet open. */
INLINE float barrier_share(const Swath *swath, const DetailLevel *smooth, Between across, Between down, int32_t col,
                           int32_t row) {
    int32_t i = row * swath->lattice.width + col;
    return smoothstep(HILLS_RELIEF_M, 0.6f * HILLS_RELIEF_M,
                      level_value(smooth, (Trait)(TRAIT_CAUSES + CAUSE_RELIEF_M), across, down)) *
           smoothstep(0.4f, 0.1f, level_value(smooth, (Trait)(TRAIT_CAUSES + CAUSE_ICE), across, down)) *
           smoothstep(-DEEPEST_M, -0.6f * DEEPEST_M, level_value(smooth, TRAIT_MEAN_M, across, down)) *
           smoothstep(0.95f, 0.85f, swath_trait(swath, TRAIT_FLOODED, col, row)) * smoothstep(0, 10, swath->river_m[i]);
}

typedef struct Offshore {
    Swath *swath;
    const DetailLevel *smooth;            /* the level whose shore they follow */
    Between *smooth_across, *fine_across; /* of each column, on that and the second below it */
} Offshore;

/* Samples of a row that lie between the same nodes, and how many half widths each is from a crest. */
enum { OFFSHORE_RUN = 64 };
typedef struct OffshoreRun {
    int32_t first, end;
    float out[OFFSHORE_RUN], seaward_east[OFFSHORE_RUN], seaward_south[OFFSHORE_RUN];
} OffshoreRun;

INLINE void measure_offshore_run(const Offshore *offshore, int32_t col, int32_t row, Between down, Between fine_down,
                                 OffshoreRun *run) {
    const Lattice *lattice = &offshore->swath->lattice;
    const DetailLevel *smooth = offshore->smooth;
    const Between *smooth_across = offshore->smooth_across + col, *fine_across = offshore->fine_across + col;
    int32_t count = 1, most = min_i(OFFSHORE_RUN, lattice->width - col), index = smooth_across->index,
            fine_index = fine_across->index;
    while (count < most && smooth_across[count].index == index && fine_across[count].index == fine_index) {
        count++;
    }
    float step_m = (float)smooth->lattice.step_m * lattice->scale[row];
    float waves = min_f(world_setting(offshore->swath->frame->world, SET_WAVES), 1.3f),
          half_width_m = waves * min_f(HALF_WIDTH_M, 0.06f * step_m);
    INDEPENDENT
    for (int32_t k = 0; k < count; k++) {
        Between across = {index, smooth_across[k].share};
        Vec3 seaward;
        float off = smooth_flooded(smooth, across, down, &seaward) - BARRIER_FLOODED, per_step = vec_length(seaward);
        /* What the two finer levels add to the variation breaks it into islands. */
        float sand = level_value(smooth + 2, TRAIT_VARIATION, (Between){fine_index, fine_across[k].share}, fine_down) -
                     level_value(smooth, TRAIT_VARIATION, across, down);
        run->out[k] =
            abs_f(off) * step_m / (half_width_m * per_step + 1e-6f) / (1 + max_f(select_f(off < 0, 3 * sand, 0), 0)) +
            FARTHEST_OUT * smoothstep(0.05f, -0.35f, sand);
        run->seaward_east[k] = seaward.x;
        run->seaward_south[k] = seaward.y;
    }
    run->first = col;
    run->end = col + count;
}

INLINE void raise_barriers_row(const Offshore *offshore, int32_t row) {
    Swath *swath = offshore->swath;
    const Lattice *lattice = &swath->lattice;
    Between down = level_down(offshore->smooth, lattice->y_m[row]),
            fine_down = level_down(offshore->smooth + 2, lattice->y_m[row]);
    OffshoreRun run = {0};
    for (int32_t col = 0, i = row * lattice->width; col < lattice->width; col++, i++) {
        if (swath->water[i] != WATER_SEA || swath_trait(swath, TRAIT_FLOODED, col, row) > 0.95f) {
            continue;
        }
        if (col >= run.end) {
            measure_offshore_run(offshore, col, row, down, fine_down, &run);
        }
        int32_t k = col - run.first;
        float out = run.out[k], height_m = swath->height_m[i];
        if (out < FARTHEST_OUT) {
            Vec3 wind = {swath_trait(swath, TRAIT_WIND_EAST, col, row), swath_trait(swath, TRAIT_WIND_SOUTH, col, row),
                         0};
            float onshore = -vec_dot(vec_unit(wind), vec_unit((Vec3){run.seaward_east[k], run.seaward_south[k], 0}));
            float shoal = barrier_share(swath, offshore->smooth, offshore->smooth_across[col], down, col, row) *
                          smoothstep(-0.1f, 0.35f, onshore) * smoothstep(FARTHEST_OUT, 0.9f, out);
            float top_m =
                CREST_M *
                (smoothstep(1.3f, 0.2f, out) * (0.8f + 0.1f * swath_trait(swath, TRAIT_PATCHINESS, col, row)) - 0.2f);
            height_m = swath->height_m[i] = max_f(height_m, lerp_f(height_m, top_m, smoothstep(0, 0.8f, shoal)));
        }
        swath->level_m[i] = max_f(height_m, 0);
        swath->water[i] = (uint8_t)(height_m > 0 ? WATER_LAND : WATER_SEA);
        swath->dune[i] = height_m > 0;
    }
}
VECTORISE(raise_barriers_row)

void swath_raise_barriers(Swath *swath) {
    const Frame *frame = swath->frame;
    const Lattice *lattice = &swath->lattice;
    int32_t depth = swath->pyramid.levels[0].lattice.step_m >= 4 * SMOOTH_STEP_M ? 2 : 1;
    const DetailLevel *smooth = &swath->pyramid.levels[depth], *fine = smooth + 2;
    if (swath->pyramid.count <= depth + 2 || !smooth->is_tier || smooth->lattice.step_m < 0.5 * SMOOTH_STEP_M) {
        return;
    }
    Job *job = frame->job;
    Offshore offshore = {swath, smooth, SCRATCH(job, Between, lattice->width), SCRATCH(job, Between, lattice->width)};
    for (int32_t col = 0; job_ok(job) && col < lattice->width; col++) {
        offshore.smooth_across[col] = level_across(frame, smooth, lattice->x_m[col]);
        offshore.fine_across[col] = level_across(frame, fine, lattice->x_m[col]);
    }
    parallel_each(job, lattice->height, lattice->width, VECTORISED(job, raise_barriers_row), &offshore);
}
