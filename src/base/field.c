/* A field's range, quantiles and gradient. */
#include "base/field.h"

#include "base/sort.h"

enum { QUANTILE_BINS = 2048 };

typedef struct Amount {
    float *field, amount;
} Amount;

static void add_to_portion(const void *arguments, Portion portion) {
    const Amount each = *(const Amount *)arguments;
    for (int32_t i = portion.from; i < portion.to; i++) {
        each.field[i] += each.amount;
    }
}

void field_add(Job *job, const Grid *grid, float *field, float amount) {
    parallel_portions(job, grid_cells(grid), 1, add_to_portion, &(Amount){field, amount});
}

static void fill_portion(const void *arguments, Portion portion) {
    const Amount each = *(const Amount *)arguments;
    for (int32_t i = portion.from; i < portion.to; i++) {
        each.field[i] = each.amount;
    }
}

void field_fill(Job *job, const Grid *grid, float *field, float amount) {
    parallel_portions(job, grid_cells(grid), 1, fill_portion, &(Amount){field, amount});
}

typedef struct RankRanges {
    const float *field;
    int32_t *low, *high;
} RankRanges;

static void range_of_portion(const void *arguments, Portion portion) {
    const RankRanges *ranges = arguments;
    int32_t low = INT32_MAX, high = INT32_MIN;
    for (int32_t i = portion.from; i < portion.to; i++) {
        low = min_i(low, float_rank(ranges->field[i]));
        high = max_i(high, float_rank(ranges->field[i]));
    }
    ranges->low[portion.part] = low;
    ranges->high[portion.part] = high;
}

void field_range(Job *job, const Grid *grid, const float *field, float *least, float *most) {
    int32_t low[MOST_PARTS] = {0}, high[MOST_PARTS] = {0};
    int32_t parts = parallel_portions(job, grid_cells(grid), 1, range_of_portion, &(RankRanges){field, low, high});
    for (int32_t part = 1; part < parts; part++) {
        low[0] = min_i(low[0], low[part]);
        high[0] = max_i(high[0], high[part]);
    }
    *least = rank_float(low[0]);
    *most = rank_float(high[0]);
}

bool field_check(Job *job, const Grid *grid, const char *name, const float *field) {
    if (!field) {
        return job_fail(job, CUESTA_BAD_ARGUMENT, "%s is NULL; give %dx%d values", name, grid->width, grid->height);
    }
    int32_t largest = 0, limit = float_bits(1e18f), cells = grid_cells(grid), bad = 0;
    for (int32_t i = 0; i < cells; i++) {
        largest = max_i(largest, float_bits(abs_f(field[i])));
    }
    if (largest <= limit) {
        return true;
    }
    while (float_bits(abs_f(field[bad])) <= limit) {
        bad++;
    }
    return job_fail(job, CUESTA_BAD_ARGUMENT, "%s holds %.3g at column %d, row %d; replace gaps with ordinary numbers",
                    name, field[bad], bad % grid->width, bad / grid->width);
}

typedef struct RankHistogram {
    const Grid *grid;
    const float *field;
    uint32_t low, spread;
    int32_t shift;
    int64_t *area; /* QUANTILE_BINS for each part */
} RankHistogram;

static void bin_rows(const void *arguments, Portion rows) {
    const RankHistogram bins = *(const RankHistogram *)arguments;
    int64_t *area = memset(bins.area + rows.part * QUANTILE_BINS, 0, QUANTILE_BINS * sizeof *area);
    for (int32_t row = rows.from, width = bins.grid->width; row < rows.to; row++) {
        int64_t weight = round_i(65536 * grid_east_m(bins.grid, row) / (float)bins.grid->cell_m);
        const float *values = bins.field + row * width;
        for (int32_t col = 0; col < width; col++) {
            uint32_t above = (uint32_t)float_rank(values[col]) - bins.low;
            if (above <= bins.spread) {
                area[above >> bins.shift] += weight;
            }
        }
    }
}

/* Narrows a range of ranks by histogram until one value is left. Areas are whole numbers, so their sums are exact. */
float field_quantile(Job *job, const Grid *grid, const float *field, double share) {
    float least, most;
    field_range(job, grid, field, &least, &most);
    ScratchMark mark = scratch_mark(job);
    RankHistogram bins = {grid, field, (uint32_t)float_rank(least), 0, 0, NULL};
    bins.spread = (uint32_t)float_rank(most) - bins.low;
    int64_t *area = bins.area =
        SCRATCH(job, int64_t, parallel_portion_count(grid->height, grid->width) * QUANTILE_BINS);
    for (int64_t wanted = -1; bins.spread > 0;) {
        for (bins.shift = 0; bins.spread >> bins.shift >= QUANTILE_BINS; bins.shift++) {
        }
        int32_t parts = parallel_portions(job, grid->height, grid->width, bin_rows, &bins);
        if (!job_ok(job)) {
            break;
        }
        int64_t total = 0;
        for (int32_t i = parts * QUANTILE_BINS - 1; i >= 0; i--) {
            *(i < QUANTILE_BINS ? &total : &area[i % QUANTILE_BINS]) += area[i];
        }
        wanted = wanted < 0 ? (int64_t)clamp_d(share * (double)total, 1, (double)total) : wanted;
        uint32_t bin = 0;
        for (; area[bin] < wanted; bin++) {
            wanted -= area[bin];
        }
        bins.low += bin << bins.shift;
        bins.spread = (1u << bins.shift) - 1;
    }
    scratch_release(job, mark);
    return rank_float((int32_t)bins.low);
}

typedef struct Gradient {
    const Grid *grid;
    Window window;
    const float *field;
    float *east, *south;
} Gradient;

INLINE void gradient_row(const Gradient *gradient, int32_t down) {
    const Grid *grid = gradient->grid;
    Window window = gradient->window;
    int32_t width = window_width(window), row = window.north + down, last = grid->width - 1;
    Rows rows = grid_rows(grid, gradient->field, row);
    float *east = gradient->east + down * width, *south = gradient->south + down * width;
    float per_east = 0.5f / grid_east_m(grid, row);
    float per_south = (row == 0 || row == grid->height - 1 ? 1 : 0.5f) / (float)grid->row_m;
    int32_t inner_end = min_i(window.east + 1, last);
    INDEPENDENT
    for (int32_t col = max_i(window.west, 1); col < inner_end; col++) {
        east[col - window.west] = (rows.here[col + 1] - rows.here[col - 1]) * per_east;
    }
    INDEPENDENT
    for (int32_t across = 0; across < width; across++) {
        south[across] = (rows.south[window.west + across] - rows.north[window.west + across]) * per_south;
    }
    for (int32_t col = 0; col <= last; col += last) {
        if (col >= window.west && col <= window.east) {
            float rise = (rows.here[grid_col(grid, col + 1)] - rows.here[grid_col(grid, col - 1)]) * per_east;
            east[col - window.west] = grid->globe ? rise : 2 * rise; /* one-sided at a flat edge */
        }
    }
}
VECTORISE(gradient_row)

void window_gradient(Job *job, const Grid *grid, Window window, const float *field, float *east, float *south) {
    parallel_each(job, window_height(window), window_width(window), VECTORISED(job, gradient_row),
                  &(Gradient){grid, window, field, east, south});
}

void field_gradient(Job *job, const Grid *grid, const float *field, float *east, float *south) {
    window_gradient(job, grid, grid_window(grid), field, east, south);
}
