/* Chamfer distance over sixteen headings (Borgefors 1986), with each row's true spacing. */
#include "base/field.h"

enum { WIDEST_SHIFT = 2 };

/* A row is reached from the two before it in the sweep, by a king's and a knight's moves. */
typedef struct Moves {
    const float *before, *two_before;
    float straight_m, diagonal_m, wide_m, long_m;
} Moves;

/* `at` has the five columns round the cell's. */
INLINE float reached_m(Moves moves, const int32_t at[2 * WIDEST_SHIFT + 1]) {
    const float *before = moves.before, *two_before = moves.two_before;
    return min_f(min_f(before[at[2]] + moves.straight_m, min_f(before[at[1]], before[at[3]]) + moves.diagonal_m),
                 min_f(min_f(before[at[0]], before[at[4]]) + moves.wide_m,
                       min_f(two_before[at[1]], two_before[at[3]]) + moves.long_m));
}

INLINE void reach_from_rows(const Grid *grid, float *here, Moves moves) {
    int32_t width = grid->width;
    INDEPENDENT
    for (int32_t col = WIDEST_SHIFT; col < width - WIDEST_SHIFT; col++) {
        here[col] = min_f(here[col], reached_m(moves, (int32_t[]){col - 2, col - 1, col, col + 1, col + 2}));
    }
    for (int32_t edge = 0; edge < 2 * min_i(WIDEST_SHIFT, width); edge++) {
        int32_t col = edge & 1 ? width - 1 - edge / 2 : edge / 2, at[2 * WIDEST_SHIFT + 1];
        for (int32_t shift = -WIDEST_SHIFT; shift <= WIDEST_SHIFT; shift++) {
            at[WIDEST_SHIFT + shift] = grid_col(grid, col + shift);
        }
        here[col] = min_f(here[col], reached_m(moves, at));
    }
}

/* Carries distances along a row from the cell before `first`. The cells are `stride` apart. */
INLINE void carry_along(float *first, int32_t count, int32_t stride, float step_m) {
    float nearest_m = first[-stride];
    UNROLLED
    for (int32_t i = 0; i < count; i++) {
        first[i * stride] = nearest_m = min_f(nearest_m + step_m, first[i * stride]);
    }
}

/* Each step waits for the last, so a block in which none would change anything is skipped. */
INLINE void reach_along(float *here, int32_t count, int32_t stride, float step_m) {
    enum { BLOCK = 32 }; /* too long for gcc to write out, which would stop it using vectors */
    int32_t start = 1;
    for (; start + BLOCK <= count; start += BLOCK) {
        const float *block = here + (stride > 0 ? start : 1 - BLOCK - start);
        int32_t is_needed = 0;
        INDEPENDENT
        for (int32_t i = 0; i < BLOCK; i++) {
            is_needed |= -(block[i] > block[i - stride] + step_m);
        }
        if (is_needed) {
            carry_along(here + start * stride, BLOCK, stride, step_m);
        }
    }
    carry_along(here + start * stride, count - start, stride, step_m);
}

/* Each cell is final once the cell before it is, so a second lap of a globe ends where it first changes nothing. */
INLINE void reach_across_seam(float *here, int32_t count, int32_t stride, float step_m) {
    float nearest_m = here[(count - 1) * stride] + step_m;
    for (int32_t i = 0; i < count && nearest_m < here[i * stride]; i++, nearest_m += step_m) {
        here[i * stride] = nearest_m;
    }
}

INLINE void reach_along_row(const Grid *grid, float *here, float step_m) {
    float *last = here + grid->width - 1;
    reach_along(here, grid->width, 1, step_m);
    reach_along(last, grid->width, -1, step_m);
    if (grid->globe) {
        reach_across_seam(here, grid->width, 1, step_m);
        reach_across_seam(last, grid->width, -1, step_m);
    }
}

typedef struct Sweeps {
    const Grid *whole;
    Grid grid;
    int32_t north; /* the whole's row that is the grid's first */
    float *distance_m;
} Sweeps;

/* Even sweeps go south. The second row has only one before it, which stands for both. */
INLINE void sweep_rows(const Sweeps *sweeps, int32_t sweep) {
    const Grid grid = sweeps->grid;
    int32_t back = sweep & 1 ? grid.width : -grid.width;
    for (int32_t done = 0; done < grid.height; done++) {
        int32_t row = sweep & 1 ? grid.height - 1 - done : done;
        float *here = sweeps->distance_m + row * grid.width;
        float east_m = grid_east_m(sweeps->whole, sweeps->north + row), row_m = (float)grid.row_m;
        if (done > 0) {
            reach_from_rows(&grid, here,
                            (Moves){here + back, here + min_i(done, 2) * back, hypot_f(0, row_m),
                                    hypot_f(east_m, row_m), hypot_f(2 * east_m, row_m), hypot_f(east_m, 2 * row_m)});
        }
        reach_along_row(&grid, here, east_m);
    }
}
VECTORISE(sweep_rows)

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
    Grid grid = {window_width(window), window_height(window), goes_round, whole->cell_m, whole->row_m};
    if (!job_ok(job)) {
        return;
    }
    parallel_portions(job, grid_cells(&grid), 1, start_at_sources, &(Sources){source, distance_m});
    /* A globe's shortest ways bow toward either pole, which takes a third sweep. */
    for (int32_t sweep = 0; sweep < 2 + whole->globe; sweep++) {
        VECTORISED(job, sweep_rows)(&(Sweeps){whole, grid, window.north, distance_m}, sweep);
    }
}

void field_distance(Job *job, const Grid *grid, const uint8_t *source, float *distance_m) {
    window_distance(job, grid, grid_window(grid), source, distance_m);
}
