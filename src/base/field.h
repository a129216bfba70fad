/* Operations on a field: one float for each sample of a grid. All do nothing once the job has failed. */
#ifndef CUESTA_BASE_FIELD_H
#define CUESTA_BASE_FIELD_H

#include "base/parallel.h"
#include "base/window.h"

#define FIELD(job, grid) SCRATCH(job, float, grid_cells(grid))
#define FIELD_ZEROED(job, grid) SCRATCH_ZEROED(job, float, grid_cells(grid))

INLINE void field_copy(Job *job, const Grid *grid, const float *from, float *to) {
    parallel_copy(job, to, from, sizeof(float) * (size_t)grid_cells(grid));
}

void field_fill(Job *job, const Grid *grid, float *field, float amount);
void field_add(Job *job, const Grid *grid, float *field, float amount);

/* Fails the job, naming the place, unless a caller's field is there and holds only numbers within 1e18 of 0. */
bool field_check(Job *job, const Grid *grid, const char *name, const float *field);

/* Bilinear, at a fractional column and row. */
INLINE float field_sample(const Grid *grid, const float *field, float col, float row) {
    int32_t left = floor_i(col), top = floor_i(row);
    int32_t west = grid_col(grid, left), east = grid_col(grid, left + 1);
    const float *north = field + grid_row(grid, top) * grid->width,
                *south = field + grid_row(grid, top + 1) * grid->width;
    float across = col - (float)left;
    return lerp_f(lerp_f(north[west], north[east], across), lerp_f(south[west], south[east], across), row - (float)top);
}

/* Weights of the four samples around a point that lies `t` of the way from the second to the third (Catmull-Rom). */
INLINE void cubic_weights(float t, float weights[4]) {
    weights[0] = t * (t * (1 - 0.5f * t) - 0.5f);
    weights[1] = 1 + t * t * (1.5f * t - 2.5f);
    weights[2] = t * (0.5f + t * (2 - 1.5f * t));
    weights[3] = t * t * (0.5f * t - 0.5f);
}

/* Bicubic, at a fractional column and row. */
float field_sample_cubic(const Grid *grid, const float *field, float col, float row);

/* Onto another grid of the same ground: bicubic where that is finer (so it may overshoot), averaged where coarser. */
void field_resample(Job *job, const Grid *from_grid, const float *from, const Grid *to_grid, float *to);

/* The same into new scratch memory. */
float *field_resampled(Job *job, const Grid *from_grid, const float *from, const Grid *to_grid);

/* Nearly Gaussian, in place, by true distance, at a cost that does not depend on `sigma_m`. */
void field_blur(Job *job, const Grid *grid, float *field, float sigma_m);

/* Toward a globe's poles, removes the detail that is finer east-west than the rows can hold north-south. On the sphere
 * it would show as a pinch. */
void field_calm_poles(Job *job, const Grid *grid, float *field);

/* The value under which lies `share` of the map's true area. */
float field_quantile(Job *job, const Grid *grid, const float *field, double share);

void field_range(Job *job, const Grid *grid, const float *field, float *least, float *most);

/* Metres from each sample to the nearest whose `source` is non-zero, to within 3%; FAR_M where there is none. */
#define FAR_M 1e12f
void field_distance(Job *job, const Grid *grid, const uint8_t *source, float *distance_m);

/* The same within a window, which may run past a globe's seam. Both arrays are the window's. */
void window_distance(Job *job, const Grid *whole, Window window, const uint8_t *source, float *distance_m);

/* Rise over run toward the east and the south, by central differences. */
void field_gradient(Job *job, const Grid *grid, const float *field, float *east, float *south);

/* The same of a whole field, into the arrays of a window within its grid. */
void window_gradient(Job *job, const Grid *grid, Window window, const float *field, float *east, float *south);

#endif
