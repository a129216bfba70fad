/* The measures of slope and shape. */
#include "measure/measure.h"

#include "base/field.h"
#include "base/parallel.h"
#include "base/sort.h"

enum { SUMMIT_RINGS = 24, WIDEST_REACH = 72, STRIP_COLS = 1024 };

const char *measure_name(MeasureId id) {
#define AS_MEASURE_NAME(id, name) name,
    static const char *const NAMES[] = {EACH_MEASURE(AS_MEASURE_NAME)};
    return NAMES[id];
}

static bool is_inland(const Survey *survey, int32_t col, int32_t row) {
    bool inland = survey->elevation_m[row * survey->grid->width + col] > 0;
    for (int32_t heading = 0; inland && heading < HEADINGS; heading++) {
        int32_t neighbour = grid_neighbour(survey->grid, col, row, heading);
        inland = neighbour >= 0 && survey->elevation_m[neighbour] > 0;
    }
    return inland;
}

static void measure_slopes(const Survey *survey, const int32_t *inland, int32_t count) {
    Job *job = survey->job;
    float *east = FIELD(job, survey->grid), *south = FIELD(job, survey->grid);
    Ranked *degrees = SCRATCH(job, Ranked, count);
    field_gradient(job, survey->grid, survey->elevation_m, east, south);
    int32_t gentle = 0, cliffs = 0;
    for (int32_t i = 0; job_ok(job) && i < count; i++) {
        degrees[i] = (Ranked){atan2_f(hypot_f(east[inland[i]], south[inland[i]]), 1) / RADIANS_PER_DEGREE, i};
        gentle += degrees[i].key < 10;
        cliffs += degrees[i].key > 45;
    }
    sort_ranked(job, degrees, count);
    if (job_ok(job)) {
        survey_record(survey, MEASURE_MEDIAN_SLOPE, degrees[count / 2].key);
        survey_record(survey, MEASURE_STEEP_SLOPE, degrees[round_d(0.9 * (count - 1))].key);
        survey_record(survey, MEASURE_GENTLE_SHARE, (double)gentle / count);
        survey_record(survey, MEASURE_CLIFF_SHARE, (double)cliffs / count);
    }
}

static int32_t mirrored(int32_t index, int32_t length) {
    int32_t folded = index >= 0 && index < length ? index : wrap_i(index, 2 * length);
    return folded < length ? folded : 2 * length - 1 - folded;
}

typedef struct Smoothing {
    const Grid *grid;
    const float *from;
    float *to;
    bool along_rows;
    int32_t reach;
    float taps[2 * WIDEST_REACH + 1];
} Smoothing;

INLINE void smooth_row(const Smoothing *smoothing, int32_t row) {
    int32_t width = smoothing->grid->width, reach = smoothing->reach;
    for (int32_t first = 0; first < width; first += STRIP_COLS) {
        int32_t cols = min_i(STRIP_COLS, width - first);
        float padded[STRIP_COLS + 2 * WIDEST_REACH] = {0}, *sum = smoothing->to + row * width + first;
        for (int32_t i = 0; smoothing->along_rows && i < cols + 2 * reach; i++) {
            padded[i] = smoothing->from[row * width + mirrored(first + i - reach, width)];
        }
        for (int32_t tap = 0; tap <= 2 * reach; tap++) {
            const float *above = smoothing->from + mirrored(row + tap - reach, smoothing->grid->height) * width + first;
            const float *source = smoothing->along_rows ? padded + tap : above, weight = smoothing->taps[tap];
            INDEPENDENT
            for (int32_t col = 0; col < cols; col++) {
                sum[col] += weight * source[col];
            }
        }
    }
}
VECTORISE(smooth_row)

/* Adds `weight` times a Gaussian of `sigma` cells, or its derivative, run along the rows or down the columns. */
static void add_gaussian(const Survey *survey, const float *from, float sigma, bool derivative, bool along_rows,
                         float weight, float *to) {
    Smoothing smoothing = {survey->grid, from, to, along_rows, round_i(4 * sigma), {0}};
    float total = 0;
    for (int32_t tap = -smoothing.reach; tap <= smoothing.reach; tap++) {
        total += smoothing.taps[smoothing.reach + tap] = exp_f(-0.5f * square_f((float)tap / sigma));
    }
    for (int32_t tap = -smoothing.reach; tap <= smoothing.reach; tap++) {
        smoothing.taps[smoothing.reach + tap] *= weight / total * (derivative ? (float)tap / square_f(sigma) : 1);
    }
    EACH_ROW(survey->job, survey->grid, smooth_row, &smoothing);
}

/* The slope, along one axis, of the landforms between `sigma` and three times that many cells in size. */
static const float *band_slope(const Survey *survey, float sigma, bool eastward) {
    float *slope = FIELD_ZEROED(survey->job, survey->grid);
    for (int32_t wide = 0; wide < 2; wide++) {
        ScratchMark mark = scratch_mark(survey->job);
        float *half_done = FIELD_ZEROED(survey->job, survey->grid), size = wide ? 3 * sigma : sigma;
        if (job_ok(survey->job)) {
            add_gaussian(survey, survey->elevation_m, size, eastward, true, 1, half_done);
            add_gaussian(survey, half_done, size, !eastward, false, wide ? -1.0f : 1.0f, slope);
        }
        scratch_release(survey->job, mark);
    }
    return slope;
}

static void measure_grid_bias(const Survey *survey, const int32_t *inland, int32_t count) {
    static const float SIGMAS[] = {1.5f, 3, 6};
    double worst = 0;
    for (int32_t band = 0; band < COUNT_OF(SIGMAS); band++) {
        ScratchMark mark = scratch_mark(survey->job);
        const float *east = band_slope(survey, SIGMAS[band], true), *south = band_slope(survey, SIGMAS[band], false);
        double fourfold = 0, eightfold = 0, total = 1e-30;
        for (int32_t i = 0; job_ok(survey->job) && i < count; i++) {
            float angle = atan2_f(south[inland[i]], east[inland[i]]),
                  steepness = hypot_f(south[inland[i]], east[inland[i]]);
            fourfold += steepness * cos_f(4 * angle);
            eightfold += steepness * cos_f(8 * angle);
            total += steepness;
        }
        worst = max_d(worst, max_d(abs_d(fourfold), abs_d(eightfold)) / total);
        scratch_release(survey->job, mark);
    }
    survey_record(survey, MEASURE_GRID_BIAS, worst);
}

/* The share of the variance round the summit that lies between rings rather than within them. */
static void measure_peak_symmetry(const Survey *survey, int32_t summit) {
    const Grid *grid = survey->grid;
    double sums[SUMMIT_RINGS] = {0}, counts[SUMMIT_RINGS] = {0}, sum = 0, squares = 0, count = 0, between = 0;
    double radius = 0.5 * sqrt(survey->land_cells / PI);
    for (int32_t i = 0; i < grid_cells(grid); i++) {
        int32_t east = i % grid->width - summit % grid->width, south = i / grid->width - summit / grid->width;
        double out = sqrt((double)east * east + (double)south * south) / radius, height_m = survey->elevation_m[i];
        if (out < 1 && height_m > 0) {
            sums[(int32_t)(out * SUMMIT_RINGS)] += height_m;
            counts[(int32_t)(out * SUMMIT_RINGS)]++;
            sum += height_m;
            squares += height_m * height_m;
            count++;
        }
    }
    for (int32_t ring = 0; ring < SUMMIT_RINGS; ring++) {
        between += sums[ring] * sums[ring] / max_d(counts[ring], 1);
    }
    if (squares - sum * sum / count > 1e-9) {
        survey_record(survey, MEASURE_PEAK_SYMMETRY, (between - sum * sum / count) / (squares - sum * sum / count));
    }
}

Measures measure_land(Job *job, const Grid *grid, const float *elevation_m) {
    Measures measures = {{0}, {0}};
    Survey survey = {job, grid, elevation_m, 0, &measures};
    ScratchMark mark = scratch_mark(job);
    int32_t *inland = SCRATCH(job, int32_t, grid_cells(grid)), inland_cells = 0, summit = 0;
    float lowest_m = FLT_MAX;
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        survey.land_cells += elevation_m[i] > 0;
        summit = elevation_m[i] > elevation_m[summit] ? i : summit;
        lowest_m = elevation_m[i] > 0 ? min_f(lowest_m, elevation_m[i]) : lowest_m;
        inland[inland_cells] = i;
        inland_cells += is_inland(&survey, i % grid->width, i / grid->width);
    }
    survey_record(&survey, MEASURE_CELL, grid->cell_m);
    if (inland_cells > 0) {
        ScratchMark listed = scratch_mark(job);
        survey_record(&survey, MEASURE_RELIEF, elevation_m[summit] - lowest_m);
        measure_peak_symmetry(&survey, summit);
        measure_grid_bias(&survey, inland, inland_cells);
        measure_slopes(&survey, inland, inland_cells);
        scratch_release(job, listed);
        measure_coast(&survey);
        scratch_release(job, listed);
        measure_drainage(&survey);
    }
    scratch_release(job, mark);
    return measures;
}
