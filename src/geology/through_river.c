/* A great river from beyond the map, older than the land that it crosses. It has cut down as fast as the rock rose, so
 * its meanders are sunk in a gorge. Its course is a sine-generated curve (Langbein and Leopold 1966). */
#include "geology/setting.h"

#include "base/field.h"

enum { ENTRY_ATTEMPTS = 16, LEAST_COURSE_STEPS = 60 };

#define STEPS_PER_SPAN 250
#define MEANDER_STEPS 70.0f
#define FALL_SHARE 0.12f /* of the relief, from where it enters to where it leaves */

static int32_t plot_course(const Setting *setting, int32_t attempt, Vec3 *course) {
    uint64_t seed = hash_text(setting->params->seed, "through river");
    float half_east_m = (float)grid_width_m(&setting->grid) / 2,
          half_south_m = (float)grid_height_m(&setting->grid) / 2;
    Vec3 way = setting_random_heading(setting, (Vec3){0, 0, 0}, seed, attempt);
    float to_edge_m = min_f(half_east_m / max_f(abs_f(way.x), 1e-6f), half_south_m / max_f(abs_f(way.y), 1e-6f));
    float step_m = 2 * to_edge_m / STEPS_PER_SPAN, phase = 0;
    Vec3 at = vec_scale(way, -to_edge_m);
    int32_t step = 0;
    for (; step < MOST_COURSE_STEPS; step++) {
        float along = (float)step / MEANDER_STEPS,
              height = 0.02f + FALL_SHARE * exp_f(-(float)step / (1.2f * STEPS_PER_SPAN));
        if (vec_dot(at, way) > 0 &&
            (abs_f(at.x) > half_east_m + 3 * step_m || abs_f(at.y) > half_south_m + 3 * step_m)) {
            break;
        }
        course[step] = (Vec3){at.x, at.y, height * setting->params->relief_m};
        phase += 2 * PI_F / MEANDER_STEPS * exp_f(0.35f * noise_2d((uint32_t)seed, 1.7f * along, 0.5f));
        float swing = min_f(1.35f + 0.4f * noise_2d((uint32_t)seed, 1.3f * along, 7.5f), 1.7f);
        float turn = 0.3f * noise_2d((uint32_t)seed, 0.6f * along, 3.5f);
        /* At Earth's scale meanders are far smaller than a step, and only the valley bends. */
        turn += setting->params->drift_my > 0 ? turn + 0.6f * noise_2d((uint32_t)seed, 9 * along, 9.5f)
                                              : swing * sin_f(phase);
        Vec3 aim = vec_sub(vec_scale(way, vec_dot(at, way) + 0.8f * to_edge_m), at);
        float room_m =
            min_f(half_east_m - abs_f(at.x), half_south_m - abs_f(at.y)); /* it must not leave and come back */
        float heading = atan2_f(aim.y, aim.x) +
                        turn * lerp_f(0.15f, 1, smoothstep(0, 0.3f * min_f(half_east_m, half_south_m), room_m));
        at = vec_add(at, (Vec3){step_m * cos_f(heading), step_m * sin_f(heading), 0});
    }
    return step;
}

/* Ends a course where it first meets the sea, and lowers its bed to the sea's level there. Returns its steps. */
static int32_t end_at_the_sea(const Geology *geology, int32_t steps) {
    Vec3 *course = geology->course;
    for (int32_t step = 0; step < steps; step++) {
        float col, row;
        grid_locate(&geology->grid, course[step], &col, &row);
        if (field_sample(&geology->grid, geology->raised_m, col, row) < 0) {
            for (int32_t before = 0; before <= step; before++) {
                course[before].z -= course[step].z;
            }
            return step + 1;
        }
    }
    return steps;
}

/* A continent's plains lie lower than the bed would, and the river must not cross them on a bank. */
static void sink_under_plains(const Geology *geology) {
    Vec3 *course = geology->course;
    float share = 1;
    for (int32_t step = 0; step < geology->course_steps; step++) {
        float col, row;
        grid_locate(&geology->grid, course[step], &col, &row);
        float ground_m = field_sample(&geology->grid, geology->raised_m, col, row);
        share = clamp_f(0.4f * ground_m / max_f(course[step].z, 1e-3f), 0.02f, share);
        course[step].z *= share;
    }
}

/* The steps of the first course that enters over land, or 0. */
static int32_t choose_course(const Setting *setting, const Geology *geology) {
    for (int32_t attempt = 0; attempt < ENTRY_ATTEMPTS; attempt++) {
        int32_t steps = end_at_the_sea(geology, plot_course(setting, attempt, geology->course));
        if (steps >= LEAST_COURSE_STEPS) {
            return steps;
        }
    }
    return 0;
}

/* For each cell within `reach_m` of the course, its distance and the height of the bed there; elsewhere FAR_M and 0. */
static void find_nearest_bed(Job *job, const Grid *grid, const Geology *geology, float reach_m, float *away_m,
                             float *bed_m) {
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        away_m[i] = FAR_M;
        bed_m[i] = 0;
    }
    for (int32_t step = 1; job_ok(job) && step < geology->course_steps; step++) {
        Vec3 from = geology->course[step - 1], to = geology->course[step], run = {to.x - from.x, to.y - from.y, 0};
        float centre_col, centre_row;
        grid_locate(grid, from, &centre_col, &centre_row);
        int32_t reach =
            round_i(min_f((reach_m + vec_length(run)) / (float)min_d(grid->cell_m, grid->row_m), CUESTA_MAX_SIDE)) + 1;
        for (int32_t row = max_i(round_i(centre_row) - reach, 0);
             row <= min_i(round_i(centre_row) + reach, grid->height - 1); row++) {
            for (int32_t col = max_i(round_i(centre_col) - reach, 0);
                 col <= min_i(round_i(centre_col) + reach, grid->width - 1); col++) {
                Vec3 off = {((float)col - centre_col) * (float)grid->cell_m,
                            ((float)row - centre_row) * (float)grid->row_m, 0};
                float along = clamp_f(vec_dot(off, run) / vec_dot(run, run), 0, 1),
                      distance_m = vec_length(vec_sub(off, vec_scale(run, along)));
                int32_t cell = row * grid->width + col;
                if (distance_m < min_f(away_m[cell], reach_m)) {
                    away_m[cell] = distance_m;
                    bed_m[cell] = lerp_f(from.z, to.z, along);
                }
            }
        }
    }
}

static float gorge_half_width_m(const Grid *grid) {
    return max_f(0.008f * grid_span_m(grid), (float)max_d(grid->cell_m, grid->row_m));
}

void through_river_cut(Job *job, const Setting *setting, Geology *geology) {
    const Grid *grid = &setting->grid;
    float half_width_m = gorge_half_width_m(grid), wall_m = 0.12f * setting->params->relief_m;
    float *away_m = FIELD(job, grid), *basin = FIELD(job, grid);
    if (job_ok(job)) {
        geology->course_steps = choose_course(setting, geology);
    }
    if (job_ok(job) && setting->params->drift_my > 0) {
        sink_under_plains(geology);
    }
    find_nearest_bed(job, grid, geology, 4 * half_width_m, away_m, geology->river_level_m);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        basin[i] = (float)(away_m[i] < FAR_M);
    }
    field_blur(job, grid, basin, 0.2f * setting->span_m); /* the land has long drained toward it */
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        float out = min_f(away_m[i] / half_width_m, 100),
              land_m = geology->raised_m[i] * (1 - min_f(1.3f * basin[i], 0.4f));
        float gorge_m = geology->river_level_m[i] + wall_m * (out * out - 0.2f);
        geology->raised_m[i] = min_f(land_m, gorge_m);
        geology->range_m[i] = min_f(geology->range_m[i], wall_m * max_f(out * out - 1, 0));
        geology->river_level_m[i] = gorge_m < land_m ? geology->river_level_m[i] : 0;
        geology->young_sag_m[i] *= smoothstep(2, 6, out);
    }
}

void through_river_grade(Job *job, const Grid *grid, const Geology *geology, float *elevation_m) {
    if (geology->course_steps == 0) {
        return;
    }
    ScratchMark mark = scratch_mark(job);
    float cell_m = (float)max_d(grid->cell_m, grid->row_m),
          half_width_m = max_f(0.3f * gorge_half_width_m(&geology->grid), 0.75f * cell_m);
    float *away_m = FIELD(job, grid), *bed_m = FIELD(job, grid), bank_m = 0.01f * geology->course[0].z;
    find_nearest_bed(job, grid, geology, 4 * half_width_m, away_m, bed_m);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        if (away_m[i] < FAR_M && elevation_m[i] > -geology->course[0].z) {
            float out = away_m[i] / half_width_m, floor_m = bed_m[i] + bank_m * square_f(max_f(out - 0.5f, 0));
            elevation_m[i] = lerp_f(floor_m, max_f(elevation_m[i], floor_m), smoothstep(1, 3, out));
        }
    }
    scratch_release(job, mark);
}
