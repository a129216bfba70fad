/* Chamfer distance over sixteen headings (Borgefors 1986), with each row's true spacing. */
#include "base/field.h"

/* Lets `here` be reached from the row `from`, `shift` columns to either side. */
static void reach_from_row(const Grid *grid, float *here, const float *from, int32_t shift, float step_m) {
    int32_t width = grid->width;
    INDEPENDENT
    for (int32_t col = shift; col < width - shift; col++) {
        here[col] = min_f(here[col], min_f(from[col - shift], from[col + shift]) + step_m);
    }
    for (int32_t edge = 0; edge < min_i(shift, width); edge++) {
        for (int32_t side = 0; side < 2; side++) {
            int32_t col = side ? width - 1 - edge : edge;
            float nearer_m = min_f(from[grid_col(grid, col - shift)], from[grid_col(grid, col + shift)]);
            here[col] = min_f(here[col], nearer_m + step_m);
        }
    }
}

/* Carries distances along a row, whose cells are `stride` apart. Each step waits for the last, so a block in which none
 * would change anything is skipped. */
INLINE void reach_along(float *here, int32_t count, int32_t stride, float step_m) {
    enum { BLOCK = 16 };
    for (int32_t start = 1; start < count; start += BLOCK) {
        int32_t end = min_i(start + BLOCK, count), is_needed = end - start < BLOCK;
        const float *block = here + (stride > 0 ? start : 1 - end);
        for (int32_t i = 0, checked = is_needed ? 0 : BLOCK; i < checked; i++) {
            is_needed |= block[i] > block[i - stride] + step_m;
        }
        float nearest_m = here[(start - 1) * stride];
        for (int32_t i = start; is_needed && i < end; i++) {
            here[i * stride] = nearest_m = min_f(here[i * stride], nearest_m + step_m);
        }
    }
}

static void reach_along_row(const Grid *grid, float *here, float step_m) {
    float *last = here + grid->width - 1;
    for (int32_t lap = 0; lap <= grid->globe; lap++) {
        *here = lap ? min_f(*here, *last + step_m) : *here;
        reach_along(here, grid->width, 1, step_m);
        *last = lap ? min_f(*last, *here + step_m) : *last;
        reach_along(last, grid->width, -1, step_m);
    }
}

typedef struct Sources {
    const uint8_t *source;
    float *distance_m;
} Sources;

static void start_at_sources(const void *arguments, Portion portion) {
    const Sources sources = *(const Sources *)arguments;
    INDEPENDENT
    for (int32_t i = portion.from; i < portion.to; i++) {
        sources.distance_m[i] = sources.source[i] ? 0 : FAR_M;
    }
}

void window_distance(Job *job, const Grid *whole, Window window, const uint8_t *source, float *distance_m) {
    bool goes_round = whole->globe && window_width(window) == whole->width;
    const Grid *grid = &(Grid){window_width(window), window_height(window), goes_round, whole->cell_m, whole->row_m};
    if (!job_ok(job)) {
        return;
    }
    parallel_portions(job, grid_cells(grid), 1, start_at_sources, &(Sources){source, distance_m});
    /* A globe's shortest ways bow toward either pole, which takes a third sweep. */
    for (int32_t sweep = 0; sweep < 2 + whole->globe; sweep++) {
        int32_t back = sweep & 1 ? grid->width : -grid->width;
        for (int32_t done = 0; done < grid->height; done++) {
            int32_t row = sweep & 1 ? grid->height - 1 - done : done;
            float *here = distance_m + row * grid->width, east_m = grid_east_m(whole, window.north + row),
                  row_m = (float)grid->row_m;
            for (int32_t shift = 0; done >= 1 && shift <= 2; shift++) {
                reach_from_row(grid, here, here + back, shift, hypot_f((float)shift * east_m, row_m));
            }
            if (done >= 2) {
                reach_from_row(grid, here, here + 2 * back, 1, hypot_f(east_m, 2 * row_m));
            }
            reach_along_row(grid, here, east_m);
        }
    }
}

void field_distance(Job *job, const Grid *grid, const uint8_t *source, float *distance_m) {
    window_distance(job, grid, grid_window(grid), source, distance_m);
}
