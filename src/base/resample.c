/* Separable resampling between two grids of the same ground. */
#include "base/field.h"
#include "base/parallel.h"
#include "base/taps.h"

enum { STRIP_INPUTS = 256 };

typedef struct ResamplePass {
    Taps taps;
    const float *from;
    float *to;
    int32_t from_width, to_width;
} ResamplePass;

float field_sample_cubic(const Grid *grid, const float *field, float col, float row) {
    int32_t left = floor_i(col), top = floor_i(row);
    float across[4], down[4], sum = 0;
    cubic_weights(col - (float)left, across);
    cubic_weights(row - (float)top, down);
    for (int32_t j = 0; j < 4; j++) {
        for (int32_t i = 0; i < 4; i++) {
            sum += across[i] * down[j] * field[grid_index(grid, left + i - 1, top + j - 1)];
        }
    }
    return sum;
}

static Taps taps_of_size(Job *job, int32_t each, int32_t outputs) {
    int32_t *source = SCRATCH(job, int32_t, (int64_t)each * outputs);
    return (Taps){each, outputs, source, SCRATCH(job, float, (int64_t)each *outputs)};
}

Taps taps_new(Job *job, int32_t outputs) { return taps_of_size(job, 4, outputs); }

void taps_set_cubic(const Taps *taps, int32_t output, int32_t before, float share) {
    float cubic[4];
    cubic_weights(share, cubic);
    for (int32_t tap = 0; tap < 4; tap++) {
        taps->source[tap * taps->outputs + output] = before - 1 + tap;
        taps->weight[tap * taps->outputs + output] = cubic[tap];
    }
}

/* Keeps the very bits, even of a negative zero. */
static void taps_set_copy(const Taps *taps, int32_t output, int32_t input) {
    for (int32_t tap = 0; tap < 4; tap++) {
        taps->source[tap * taps->outputs + output] = input;
        taps->weight[tap * taps->outputs + output] = tap == 0 ? 1.0f : 0;
    }
}

/* For `count` of the outputs, from `start`. */
static Taps plan_taps(Job *job, int32_t inputs, int32_t outputs, int32_t start, int32_t count, bool centred,
                      bool wraps) {
    double ratio = centred ? (double)inputs / outputs : (double)(inputs - 1) / (outputs - 1), half = centred ? 0.5 : 0;
    bool shrinks = ratio > 1.001;
    Taps taps = taps_of_size(job, shrinks ? (floor_d(ratio) + 5) / 4 * 4 : 4, count);
    for (int32_t out = 0; job_ok(job) && out < count; out++) {
        double centre = (start + out + half) * ratio - half, from = centre - ratio / 2, to = centre + ratio / 2;
        int32_t first = shrinks ? round_d(from) : floor_d(centre) - 1;
        float cubic[4];
        cubic_weights((float)(centre - floor_d(centre)), cubic);
        for (int32_t tap = 0; tap < taps.each; tap++) {
            int32_t in = first + tap;
            double covered = max_d(min_d(in + 0.5, to) - max_d(in - 0.5, from), 0) / ratio;
            taps.source[tap * count + out] = wraps ? wrap_i(in, inputs) : clamp_i(in, 0, inputs - 1);
            taps.weight[tap * count + out] = shrinks ? (float)covered : cubic[tap];
        }
    }
    return taps;
}

static bool is_multiple_across(const Grid *from, const Grid *to) {
    return resamples_across_first(from, to) && !to->globe && to->width > from->width &&
           (to->width - 1) % (from->width - 1) == 0;
}

/* Every input's outputs take the weights of the first's, as in multiply_across(). */
static Taps plan_multiple(Job *job, int32_t inputs, int32_t outputs, int32_t start, int32_t count) {
    Taps taps = taps_new(job, count);
    int32_t times = (outputs - 1) / (inputs - 1);
    for (int32_t out = start; job_ok(job) && out < start + count; out++) {
        if (out == outputs - 1 || times == 1) {
            taps_set_copy(&taps, out - start, out / times);
        } else {
            taps_set_cubic(&taps, out - start, out / times,
                           (float)(out % times * ((double)(inputs - 1) / (outputs - 1))));
        }
    }
    return taps;
}

void resample_taps(Job *job, const Grid *from, const Grid *to, Window window, Taps *across, Taps *down) {
    int32_t width = window_width(window), height = window_height(window);
    bool is_same = grid_same_size(from, to);
    *across = is_same || is_multiple_across(from, to)
                  ? plan_multiple(job, from->width, to->width, window.west, width)
                  : plan_taps(job, from->width, to->width, window.west, width, to->globe, to->globe);
    *down = is_same ? plan_multiple(job, from->height, to->height, window.north, height)
                    : plan_taps(job, from->height, to->height, window.north, height, to->globe, false);
}

/* Both passes add their taps four at a time. */
INLINE void resample_across(const ResamplePass *pass, int32_t row) {
    int32_t width = pass->to_width;
    const float *from = pass->from + row * pass->from_width;
    float *to = pass->to + row * width;
    for (int32_t tap = 0; tap < pass->taps.each; tap += 4) {
        const int32_t *source = pass->taps.source + tap * width;
        const float *weight = pass->taps.weight + tap * width;
        INDEPENDENT
        for (int32_t a = 0; a < width; a++) {
            int32_t b = a + width, c = b + width, d = c + width;
            float sum = (weight[a] * from[source[a]] + weight[b] * from[source[b]]) +
                        (weight[c] * from[source[c]] + weight[d] * from[source[d]]);
            to[a] = tap ? to[a] + sum : sum;
        }
    }
}
VECTORISE(resample_across)

/* The usual case, where each input makes a whole number of outputs, needs no table and no gathering. */
INLINE void multiply_across(const ResamplePass *pass, int32_t row) {
    int32_t inputs = pass->from_width, outputs = pass->to_width, times = (outputs - 1) / (inputs - 1);
    const float *from = pass->from + row * inputs;
    float *to = pass->to + row * outputs, mixed[STRIP_INPUTS], padded[STRIP_INPUTS + 3];
    for (int32_t first = 0; first < inputs - 1; first += STRIP_INPUTS) {
        int32_t count = min_i(STRIP_INPUTS, inputs - 1 - first);
        padded[0] = from[max_i(first - 1, 0)];
        memcpy(padded + 1, from + first, sizeof(float) * (size_t)(count + 1));
        padded[count + 2] = from[min_i(first + count + 1, inputs - 1)];
        for (int32_t phase = 0; phase < times; phase++) {
            const float *weight = pass->taps.weight + phase, a = weight[0], b = weight[outputs],
                        c = weight[2 * outputs], d = weight[3 * outputs];
            INDEPENDENT
            for (int32_t i = 0; i < count; i++) {
                mixed[i] = (a * padded[i] + b * padded[i + 1]) + (c * padded[i + 2] + d * padded[i + 3]);
            }
            for (int32_t i = 0; i < count; i++) {
                to[(first + i) * times + phase] = mixed[i];
            }
        }
    }
    to[outputs - 1] = from[inputs - 1];
}
VECTORISE(multiply_across)

INLINE void resample_down(const ResamplePass *pass, int32_t row) {
    int32_t width = pass->to_width;
    float *to = pass->to + row * width;
    for (int32_t tap = 0; tap < pass->taps.each; tap += 4) {
        const float *from[4];
        float weight[4];
        for (int32_t i = 0; i < 4; i++) {
            from[i] = pass->from + pass->taps.source[(tap + i) * pass->taps.outputs + row] * width;
            weight[i] = pass->taps.weight[(tap + i) * pass->taps.outputs + row];
        }
        const float *so_far = tap ? to : from[0]; /* read either way, so that the loop has no branch */
        INDEPENDENT
        for (int32_t col = 0; col < width; col++) {
            float sum = (weight[0] * from[0][col] + weight[1] * from[1][col]) +
                        (weight[2] * from[2][col] + weight[3] * from[3][col]);
            to[col] = select_f(tap > 0, so_far[col] + sum, sum);
        }
    }
}
VECTORISE(resample_down)

void field_resample(Job *job, const Grid *from_grid, const float *from, const Grid *to_grid, float *to) {
    if (grid_same_size(from_grid, to_grid)) {
        field_copy(job, to_grid, from, to);
        return;
    }
    ScratchMark mark = scratch_mark(job);
    int32_t from_width = from_grid->width, to_width = to_grid->width;
    Taps across = plan_taps(job, from_width, to_width, 0, to_width, to_grid->globe, to_grid->globe);
    Taps down = plan_taps(job, from_grid->height, to_grid->height, 0, to_grid->height, to_grid->globe, false);
    /* The pass along rows is the dear one, so it runs on whichever grid has fewer. */
    if (resamples_across_first(from_grid, to_grid)) {
        float *between = SCRATCH(job, float, (int64_t)to_width * from_grid->height);
        bool is_multiple = is_multiple_across(from_grid, to_grid);
        parallel_each(job, from_grid->height, to_width,
                      is_multiple ? VECTORISED(job, multiply_across) : VECTORISED(job, resample_across),
                      &(ResamplePass){across, from, between, from_width, to_width});
        EACH_ROW(job, to_grid, resample_down, (&(ResamplePass){down, between, to, to_width, to_width}));
    } else {
        float *between = SCRATCH(job, float, (int64_t)from_width * to_grid->height);
        parallel_each(job, to_grid->height, from_width * down.each, VECTORISED(job, resample_down),
                      &(ResamplePass){down, from, between, from_width, from_width});
        EACH_ROW(job, to_grid, resample_across, (&(ResamplePass){across, between, to, from_width, to_width}));
    }
    scratch_release(job, mark);
}

float *field_resampled(Job *job, const Grid *from_grid, const float *from, const Grid *to_grid) {
    float *to = FIELD(job, to_grid);
    field_resample(job, from_grid, from, to_grid, to);
    return to;
}
