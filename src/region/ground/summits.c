/* A named peak stands on a cell whose height is only a mean. Each level leads the ground nearer to its summit. */
#include "region/ground/tier.h"

#include "region/plane/nearby.h"

#define MASSIF_M 10e3f /* over which the land falls from a summit to its mean */
#define STEEPEST_FACE 0.9f
#define GENTLEST_CREST 0.25f /* of that fall */
#define CREST_ROOM 0.8f      /* of a step, which coarse levels leave for the crests that finer ones add */
#define SUMMIT_STEPS 3.0f

INLINE float summit_fall_m(float rise_m, float away_m) {
    float fall_m = rise_m * sqrtf(away_m / MASSIF_M) + 1e-3f;
    return fall_m / hypot_f(1, fall_m / (STEEPEST_FACE * away_m + 1e-3f));
}

static void bound_summit(DetailLevel *level, cuesta_point top, float rise_m, float *least_m, float *most_m) {
    const Lattice *lattice = &level->lattice;
    double reach_m = min_d(MASSIF_M, (least_m ? 12 : 40) * lattice->step_m) + SUMMIT_STEPS * lattice->step_m;
    Window window = lattice_window(lattice, box_grown(box_between(top, top), reach_m));
    for (int32_t row = window.north; row <= window.south; row++) {
        float scale = lattice->scale[row], step_m = (float)lattice->step_m * scale, depth = stream_depth(step_m);
        for (int32_t col = window.west, i = row * lattice->width + col; col <= window.east; col++, i++) {
            float away_m = scale * hypot_f((float)(lattice->x_m[col] - top.x_m), (float)(lattice->y_m[row] - top.y_m));
            float fall_m = summit_fall_m(rise_m, max_f(away_m, 0.4f * step_m));
            float within = smoothstep(1, 0.5f, away_m / (scale * (float)reach_m));
            float near = smoothstep(SUMMIT_STEPS, 0.4f * SUMMIT_STEPS, away_m / step_m);
            float low_m = top.z_m - fall_m, high_m = top.z_m - GENTLEST_CREST * fall_m;
            if (least_m) {
                float room_m = depth * cause_of(level, CAUSE_RELIEF_M)[i];
                float spare_m = min_f(CREST_ROOM * step_m, 0.3f * rise_m) * smoothstep(100, 400, step_m);
                room_m += spare_m;
                least_m[i] = near > 0 ? max_f(least_m[i], low_m - room_m - (1 - near) * fall_m) : least_m[i];
                most_m[i] = within > 0 ? min_f(most_m[i], high_m - room_m + (1 - within) * rise_m) : most_m[i];
            } else {
                float *height_m = &level->trait[TRAIT_HEIGHT][i];
                float change_m = near * max_f(low_m - *height_m, 0) + within * min_f(high_m - *height_m, 0);
                *height_m += change_m;
                if (level->network.count) {
                    level->network.bed_m[i] += change_m;
                }
            }
        }
    }
}

void level_lead_to_summits(const Frame *frame, DetailLevel *level, float *least_m, float *most_m) {
    const cuesta_world *world = frame->world;
    Box box = lattice_box(&level->lattice);
    double reach_m = MASSIF_M + SUMMIT_STEPS * level->lattice.step_m;
    FeatureList near = frame_features_near(frame, FEATURE_PEAKS, box, reach_m);
    for (int32_t i = 0, count; job_ok(frame->job) && i < near.count; i++) {
        cuesta_point top = *feature_points(world, FEATURE_PEAKS, near.indices[i], &count);
        float mean_m = ((const float *)world->layers[LAYER_WATER_LEVEL])[world_cell(world, top.x_m, top.y_m)];
        top = frame_point(frame, top);
        top.z_m = (float)clamp_d(column_number(world, PEAKS_HEIGHT_M, near.indices[i]), -1e6, 1e6);
        Laps laps = frame_laps_over(frame, box_grown(box_between(top, top), reach_m), box);
        for (int32_t lap = laps.first; top.z_m > mean_m + 1 && lap <= laps.last; lap++) { /* old worlds list the mean */
            bound_summit(level, (cuesta_point){top.x_m + lap * frame->lap_m, top.y_m, top.z_m, 0}, top.z_m - mean_m,
                         least_m, most_m);
        }
    }
}
