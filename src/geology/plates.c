/* Plates, and what their borders build. A border's cross-section follows from how its plates move and from the crust
 * on either side: collision range and plateau, trench and arc, rift, spreading ridge, or a low transform ridge. */
#include "geology/setting.h"

#include "base/field.h"
#include "base/parallel.h"

enum { PLATE_CANDIDATES = 3, BORDER_BATCH = 64 };

#define LEAST_CLOSING 0.05f

static Vec3 roomy_plate_centre(const Setting *setting, uint64_t seed, int32_t placed) {
    Vec3 best = {0, 0, 0};
    float best_room_m = -1;
    for (int32_t candidate = 0; candidate < PLATE_CANDIDATES; candidate++) {
        Vec3 at = setting_random_place(setting, seed, candidate, 1.1f);
        float room_m = FAR_M;
        for (int32_t other = 0; other < placed; other++) {
            room_m = min_f(room_m, vec_length(vec_sub(at, setting->plates[other].centre)));
        }
        best = room_m > best_room_m ? at : best;
        best_room_m = max_f(room_m, best_room_m);
    }
    return best;
}

void plates_place(Setting *setting) {
    for (int32_t i = 0; i < setting->params->plates; i++) {
        uint64_t seed = hash_index(hash_text(setting->params->seed, "plates"), i);
        Plate *plate = &setting->plates[i];
        plate->centre = roomy_plate_centre(setting, seed, i);
        plate->density = random_between(seed, 100, 0, 0.2f) - landmasses_nearness(setting, plate->centre);
        Vec3 drift = setting_random_heading(setting, plate->centre, seed, 60);
        if (setting->grid.globe) {
            Vec3 up = vec_unit(plate->centre);
            plate->motion = vec_add(vec_cross(up, drift), vec_scale(up, random_between(seed, 101, -0.6f, 0.6f)));
        } else { /* a window is worth looking through where there is land, and land stands where plates close */
            plate->motion = vec_sub(vec_scale(drift, 0.75f), vec_scale(vec_unit(plate->centre), 0.45f));
        }
        plate->motion = vec_scale(plate->motion, random_between(seed, 102, 0.55f, 0.9f));
    }
}

Vec3 plates_velocity(const Setting *setting, int32_t plate, Vec3 at) {
    Vec3 motion = setting->plates[plate].motion;
    return setting->grid.globe ? vec_cross(motion, vec_scale(at, 1 / (float)grid_radius_m(&setting->grid))) : motion;
}

INLINE int32_t plate_under(const Setting *setting, Vec3 at, float *squares_m2) {
    int32_t nearest = 0;
    for (int32_t i = 0; i < setting->params->plates; i++) {
        Vec3 away = vec_sub(at, setting->plates[i].centre);
        squares_m2[i] = vec_dot(away, away);
        nearest = squares_m2[i] < squares_m2[nearest] ? i : nearest;
    }
    return nearest;
}

INLINE Border border_between(const Setting *setting, Vec3 at, int32_t plate, int32_t other, float distance_m) {
    Vec3 across = vec_sub(setting->plates[other].centre, setting->plates[plate].centre), up = setting_up(setting, at);
    Vec3 toward = vec_unit(vec_sub(across, vec_scale(up, vec_dot(across, up))));
    Vec3 relative = vec_sub(plates_velocity(setting, plate, at), plates_velocity(setting, other, at));
    float sliding = abs_f(vec_dot(relative, vec_cross(up, toward)));
    return (Border){plate, other, toward, distance_m, vec_dot(relative, toward), sliding};
}

/* Metres to the line halfway to each other plate, and the nearest of them. */
INLINE int32_t measure_borders(const Setting *setting, int32_t plate, float *squares_then_metres) {
    int32_t nearest = plate;
    float own_m2 = squares_then_metres[plate];
    squares_then_metres[plate] = FAR_M;
    for (int32_t i = 0; i < setting->params->plates; i++) {
        if (i != plate) {
            float apart_m = vec_length(vec_sub(setting->plates[i].centre, setting->plates[plate].centre));
            squares_then_metres[i] = (squares_then_metres[i] - own_m2) / (2 * apart_m + 1e-6f);
            nearest = squares_then_metres[i] < squares_then_metres[nearest] ? i : nearest;
        }
    }
    return nearest;
}

Border plates_nearest_border(const Setting *setting, Vec3 at) {
    float distances[MOST_PLATES] = {0};
    int32_t plate = plate_under(setting, at, distances), other = measure_borders(setting, plate, distances);
    return border_between(setting, at, plate, other, distances[other]);
}

typedef struct BorderRows {
    Setting *setting;
    Geology *geology;
    const float *width_noise;
} BorderRows;

/* Whether the plate beyond a border carries a continent there. */
INLINE float continental_beyond(const Setting *setting, int32_t col, int32_t row, const Border *border) {
    float to_col, to_row, reach_m = border->distance_m + 0.9f * setting->params->range_width_m;
    Vec3 from = grid_place(&setting->grid, (float)col, (float)row);
    grid_locate(&setting->grid, setting_step(setting, from, border->toward, reach_m), &to_col, &to_row);
    return smoothstep(-0.08f, 0.08f, field_sample(&setting->grid, setting->crust, to_col, to_row));
}

/* Cells beside a border, gathered so that its profile can be worked out for all of them abreast. */
typedef struct BorderBatch {
    int32_t count, cell[BORDER_BATCH];
    float riding_m[BORDER_BATCH]; /* across the border, positive on the plate that rides over the other */
    float weight[BORDER_BATCH], closing[BORDER_BATCH], sliding[BORDER_BATCH];
    float width_noise[BORDER_BATCH], crust[BORDER_BATCH], continental_beyond[BORDER_BATCH];
} BorderBatch;

INLINE void add_borders(const BorderRows *rows, BorderBatch *batch) {
    Setting *setting = rows->setting;
    float range[BORDER_BATCH], trench[BORDER_BATCH], arc[BORDER_BATCH], shoulder[BORDER_BATCH], rift[BORDER_BATCH];
    float spreading[BORDER_BATCH], convergence[BORDER_BATCH], range_width_m = setting->params->range_width_m;
    INDEPENDENT
    for (int32_t i = 0, whole_vectors = (batch->count + 3) & ~3; i < whole_vectors; i++) {
        float across = batch->riding_m[i] / (range_width_m * exp_f(0.22f * batch->width_noise[i]));
        float continental = smoothstep(-0.15f, 0.05f, batch->crust[i]), oceanic = 1 - continental;
        float closing = batch->weight[i] * smoothstep(LEAST_CLOSING, 0.9f, batch->closing[i]);
        float parting = batch->weight[i] * smoothstep(0.05f, 0.6f, -batch->closing[i]);
        float sliding = batch->weight[i] * smoothstep(0.2f, 1, batch->sliding[i] - abs_f(batch->closing[i]));
        float collides = continental * batch->continental_beyond[i];
        float plateau = 0.62f * collides * closing * smoothstep(0, 0.5f, across) * smoothstep(2.2f, 1.2f, across);
        range[i] = closing * continental * max_f(bell((across - 0.3f) / 0.5f), plateau);
        trench[i] = closing * oceanic * bell((across + 0.15f) / 0.2f);
        arc[i] = closing * (1 - collides) * bell((across - 0.5f) / 0.22f);
        float shoulders = 0.33f * parting * bell((abs_f(across) - 0.42f) / 0.25f);
        shoulder[i] = continental * (shoulders + 0.3f * sliding * bell(across / 0.25f));
        rift[i] = parting * continental * bell(across / 0.2f);
        spreading[i] = oceanic * (parting + 0.25f * sliding) * bell(across / 0.3f);
        convergence[i] = (closing - parting) * bell(across / 0.8f);
    }
    for (int32_t i = 0; i < batch->count; i++) {
        int32_t cell = batch->cell[i];
        setting->belt[cell] = setting->belt[cell] + range[i] + shoulder[i];
        setting->trench[cell] += trench[i];
        setting->arc[cell] += arc[i];
        setting->rift[cell] += rift[i];
        setting->spreading[cell] += spreading[i];
        rows->geology->convergence[cell] += convergence[i];
    }
    batch->count = 0;
}

INLINE void batch_border(const BorderRows *rows, BorderBatch *batch, int32_t col, int32_t row, Border border,
                         float weight) {
    const Setting *setting = rows->setting;
    int32_t i = batch->count++, cell = batch->cell[i] = row * setting->grid.width + col;
    bool rides = setting->plates[border.plate].density < setting->plates[border.other].density;
    batch->riding_m[i] = rides ? border.distance_m : -border.distance_m;
    batch->weight[i] = weight;
    batch->closing[i] = border.closing;
    batch->sliding[i] = border.sliding;
    batch->width_noise[i] = rows->width_noise[cell];
    batch->crust[i] = setting->crust[cell];
    batch->continental_beyond[i] = border.closing > LEAST_CLOSING ? continental_beyond(setting, col, row, &border) : 0;
    if (batch->count == BORDER_BATCH) {
        add_borders(rows, batch);
    }
}

INLINE void shape_borders_row(const BorderRows *rows, int32_t row) {
    const Setting *setting = rows->setting;
    float width_m = setting->params->range_width_m, distances[MOST_PLATES] = {0}, weights[MOST_PLATES] = {0};
    BorderBatch batch = {0};
    for (int32_t col = 0, cell = row * setting->grid.width; col < setting->grid.width; col++, cell++) {
        Vec3 at = places_at(setting->places, cell);
        int32_t plate = plate_under(setting, at, distances), nearest = measure_borders(setting, plate, distances);
        rows->geology->plate[cell] = (uint8_t)plate;
        /* Near a junction the borders share the ground, or the line where the nearest one changes would show. */
        float total = 0;
        for (int32_t other = 0; distances[nearest] < 3 * width_m && other < setting->params->plates; other++) {
            float beyond_m = distances[other] - distances[nearest];
            total += weights[other] = beyond_m < 0.8f * width_m ? smoothstep(0.8f * width_m, 0, beyond_m) : 0;
        }
        for (int32_t other = 0; total > 0 && other < setting->params->plates; other++) {
            if (weights[other] > 0) {
                Border border = border_between(setting, at, plate, other, distances[other]);
                batch_border(rows, &batch, col, row, border, weights[other] / total);
            }
        }
    }
    add_borders(rows, &batch);
}
VECTORISE(shape_borders_row)

void plates_shape_borders(Job *job, Setting *setting, Geology *geology) {
    const Grid *grid = &setting->grid;
    float **fields[] = {&setting->belt, &setting->arc, &setting->trench, &setting->rift, &setting->spreading};
    for (int32_t i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = FIELD_ZEROED(job, grid);
    }
    ScratchMark mark = scratch_mark(job);
    float width_m = setting->params->range_width_m;
    BorderRows rows = {setting, geology, noise_field(job, grid, setting_noise(setting, "belts", 3 * width_m, 2, 0.5f))};
    parallel_each(job, grid->height, 8 * grid->width, VECTORISED(job, shape_borders_row), &rows);
    for (int32_t i = 0; i < COUNT_OF(fields); i++) {
        field_blur(job, grid, *fields[i], (i == 0 ? 0.12f : 0.06f) * width_m);
    }
    scratch_release(job, mark);
}
