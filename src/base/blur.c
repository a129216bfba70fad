/* Gaussian blur by repeated exponential smoothing, forward and back (Alvarez and Mazorra 1994). */
#include "base/field.h"
#include "base/parallel.h"
#include "base/transpose.h"

enum { BLUR_PASSES = 3, BLUR_LANES = 16, BLUR_STRIP_COLS = 128 };

/* gcc would unroll so short a loop first, and then fail to vectorise it. */
#if defined(__GNUC__) && !defined(__clang__)
#define LANES_ABREAST INDEPENDENT _Pragma("GCC unroll 1")
#else
#define LANES_ABREAST INDEPENDENT
#endif

typedef struct Blur {
    const Grid *grid;
    float *field, *lanes;
    float sigma_m;
    bool only_crowded; /* rows whose samples are closer than the equator's, and by as much as that */
} Blur;

/* How much of the running value carries on to the next sample. */
INLINE float blur_carry(float sigma_cells) {
    float spread = square_f(sigma_cells) / (2 * BLUR_PASSES);
    return 2 * spread / (1 + 2 * spread + sqrtf(1 + 4 * spread));
}

/* A trace is added so that nothing decays into denormals, which are slow, and is dropped from the result. */
INLINE float blur_step(float value, float running, float carry) {
    return (value * (1 - carry) + 1e-28f) + running * carry;
}
INLINE float without_trace(float value) { return select_f(abs_f(value) < 1e-20f, 0, value); }

INLINE void blur_lanes_one_way(float *start, int32_t stride, int32_t width, const float *carry, bool wraps) {
    float running[BLUR_LANES];
    memcpy(running, start, sizeof running);
    if (wraps) { /* begin with the value that a full turn would bring back to itself */
        float left[BLUR_LANES];
        for (int32_t lane = 0; lane < BLUR_LANES; lane++) {
            running[lane] = 0;
            left[lane] = pow_f(carry[lane], (float)width);
        }
        for (int32_t col = 0; col < width; col++) {
            LANES_ABREAST
            for (int32_t lane = 0; lane < BLUR_LANES; lane++) {
                running[lane] = blur_step(start[col * stride + lane], running[lane], carry[lane]);
            }
        }
        for (int32_t lane = 0; lane < BLUR_LANES; lane++) {
            running[lane] /= 1 - left[lane];
        }
    }
    for (int32_t col = 0; col < width; col++) {
        LANES_ABREAST
        for (int32_t lane = 0; lane < BLUR_LANES; lane++) {
            start[col * stride + lane] = running[lane] =
                blur_step(start[col * stride + lane], running[lane], carry[lane]);
        }
    }
}

/* Each sample waits for the one before, so several rows are interleaved and run abreast. */
INLINE void blur_across(const Blur *blur, int32_t band) {
    const Grid *grid = blur->grid;
    int32_t width = grid->width, first = band * BLUR_LANES, rows = min_i(BLUR_LANES, grid->height - first);
    float carry[BLUR_LANES], *lanes = blur->lanes + first * width;
    for (int32_t lane = 0; lane < BLUR_LANES; lane++) {
        int32_t row = grid_row(grid, first + lane);
        float east_m = grid_east_m(grid, row),
              crowding = blur->only_crowded ? smoothstep(0.6f, 0, east_m / (float)grid->cell_m) : 1;
        carry[lane] = blur_carry(min_f(crowding * blur->sigma_m / east_m, (float)width));
    }
    if (rows < BLUR_LANES) {
        memset(lanes, 0, sizeof *lanes * BLUR_LANES * (size_t)width);
    }
    transpose(blur->field + first * width, width, lanes, BLUR_LANES, width, rows);
    for (int32_t pass = 0; pass < BLUR_PASSES; pass++) {
        blur_lanes_one_way(lanes, BLUR_LANES, width, carry, grid->globe);
        blur_lanes_one_way(lanes + (width - 1) * BLUR_LANES, -BLUR_LANES, width, carry, grid->globe);
    }
    transpose(lanes, BLUR_LANES, blur->field + first * width, width, rows, width);
}
VECTORISE(blur_across)

INLINE void blur_down(const Blur *blur, int32_t strip) {
    int32_t width = blur->grid->width, height = blur->grid->height;
    int32_t cols = min_i(BLUR_STRIP_COLS, width - strip * BLUR_STRIP_COLS);
    float carry = blur_carry(blur->sigma_m / (float)blur->grid->row_m);
    for (int32_t sweep = 0; sweep < 2 * BLUR_PASSES; sweep++) {
        int32_t stride = sweep & 1 ? -width : width;
        float *before = blur->field + strip * BLUR_STRIP_COLS + (sweep & 1 ? (height - 1) * width : 0);
        for (int32_t row = 1; row < height; row++, before += stride) {
            float *here = before + stride;
            INDEPENDENT
            for (int32_t col = 0; col < cols; col++) {
                here[col] = without_trace(blur_step(here[col], before[col], carry));
            }
        }
    }
}
VECTORISE(blur_down)

static void blur_field(Job *job, const Grid *grid, float *field, float sigma_m, bool only_crowded) {
    ScratchMark mark = scratch_mark(job);
    int32_t bands = (grid->height + BLUR_LANES - 1) / BLUR_LANES;
    Blur blur = {grid, field, SCRATCH(job, float, (int64_t)bands *BLUR_LANES * grid->width), sigma_m, only_crowded};
    parallel_each(job, bands, BLUR_LANES * grid->width, VECTORISED(job, blur_across), &blur);
    parallel_each(job, only_crowded ? 0 : (grid->width + BLUR_STRIP_COLS - 1) / BLUR_STRIP_COLS,
                  BLUR_STRIP_COLS * grid->height, VECTORISED(job, blur_down), &blur);
    scratch_release(job, mark);
}

void field_blur(Job *job, const Grid *grid, float *field, float sigma_m) {
    blur_field(job, grid, field, sigma_m, false);
}

void field_calm_poles(Job *job, const Grid *grid, float *field) {
    if (grid->globe) {
        blur_field(job, grid, field, 0.35f * (float)grid->row_m, true);
    }
}
