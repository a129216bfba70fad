/* A kept field on a window: as field_resample() gives it on a world, and by the same cubics on a region. */
#include "derive/request.h"

#include "base/taps.h"

typedef struct MixPass {
    const Taps *taps;
    const float *from;
    int32_t col_stride, row_stride; /* in floats */
    float *to;
    int32_t width;
} MixPass;

static void mix_across(const void *arguments, int32_t row) {
    const MixPass pass = *(const MixPass *)arguments;
    for (int32_t col = 0; col < pass.width; col++) {
        pass.to[row * pass.width + col] = taps_mix(pass.taps, col, pass.from + row * pass.row_stride, pass.col_stride);
    }
}

static void mix_down(const void *arguments, int32_t row) {
    const MixPass pass = *(const MixPass *)arguments;
    const Taps taps = *pass.taps;
    for (int32_t col = 0; col < pass.width; col++) {
        pass.to[row * pass.width + col] = taps_mix(&taps, row, pass.from + col * pass.col_stride, pass.row_stride);
    }
}

static Taps cubics_at(Job *job, const KeptField *field, double (*on_field)(const KeptField *, double),
                      const double *places, int32_t count) {
    Taps taps = taps_new(job, count);
    for (int32_t i = 0; job_ok(job) && i < count; i++) {
        double at = on_field(field, places[i]);
        taps_set_cubic(&taps, i, floor_d(at), (float)(at - floor_d(at)));
    }
    return taps;
}

/* Points the taps at records, counted from the first that any uses. Returns that one, and sets how many they span. */
static int32_t aim_at_records(const Taps *taps, const KeptField *field, int32_t (*record)(const KeptField *, int32_t),
                              int32_t *span) {
    int32_t first = INT32_MAX, last = 0, count = taps->each * taps->outputs;
    for (int32_t i = 0; i < count; i++) {
        taps->source[i] = record(field, taps->source[i]);
        first = min_i(first, taps->source[i]);
        last = max_i(last, taps->source[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        taps->source[i] -= first;
    }
    *span = last - first + 1;
    return first;
}

void spread_kept_field(const Request *request, KeptId id, size_t member) {
    Job *job = request->job;
    bool is_region = world_parent(request->world);
    int32_t width = window_width(request->window), height = window_height(request->window), cols, rows;
    KeptField field;
    Taps across, down;
    kept_field(request->world, id, &field);
    if (is_region) {
        across = cubics_at(job, &field, field_col_at, request->map_col, width);
        down = cubics_at(job, &field, field_row_at, request->map_row, height);
    } else {
        resample_taps(job, &field.whole, &field.map, request->window, &across, &down);
    }
    if (!job_ok(job)) {
        return;
    }
    int32_t record = (int32_t)(kept_info(id)->type.bytes / sizeof(float)), line = record * field.kept.width;
    const float *from = (const float *)field.kept.records + member / sizeof(float) +
                        record * aim_at_records(&across, &field, record_col, &cols) +
                        line * aim_at_records(&down, &field, record_row, &rows);
    if (is_region || resamples_across_first(&field.whole, &field.map)) {
        float *between = SCRATCH(job, float, (int64_t)rows *width);
        parallel_each(job, rows, width, mix_across, &(MixPass){&across, from, record, line, between, width});
        request_rows(request, 1, mix_down, &(MixPass){&down, between, 1, width, request->values, width});
    } else {
        float *between = SCRATCH(job, float, (int64_t)height *cols);
        parallel_each(job, height, cols * down.each, mix_down, &(MixPass){&down, from, record, line, between, cols});
        request_rows(request, 1, mix_across, &(MixPass){&across, between, 1, cols, request->values, width});
    }
}
