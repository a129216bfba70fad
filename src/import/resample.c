#include "import/import.h"

static const float *share_resampled(Job *job, const Grid *from, const uint8_t *mask, const Grid *to) {
    float *share = FIELD(job, from);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(from); i++) {
        share[i] = mask[i];
    }
    return field_resampled(job, from, share, to);
}

/* Between a sample of sea and one of land, the heights place the shore. */
void import_resample(Job *job, const Ground *from, const Ground *to) {
    ScratchMark mark = scratch_mark(job);
    field_resample(job, &from->grid, from->elevation_m, &to->grid, to->elevation_m);
    const float *sea = share_resampled(job, &from->grid, from->is_sea, &to->grid);
    const float *outside = share_resampled(job, &from->grid, from->is_void, &to->grid);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(&to->grid); i++) {
        to->is_void[i] = outside[i] > 0.5f;
        to->is_sea[i] = !to->is_void[i] && sea[i] > (to->elevation_m[i] > 0 ? 0.9f : 0.02f);
        to->elevation_m[i] = to->is_sea[i] ? min_f(to->elevation_m[i], 0) : to->elevation_m[i];
    }
    scratch_release(job, mark);
}
