#include "formats/common/heightmap.h"

#include "base/field.h"

#define NARROWEST_RANGE_M 1e-3
#define RANGE_LIMIT_M 1e9

HeightRange export_height_range(Export *export) {
    float least_m = 0, most_m = 0;
    field_range(export->job, &export->world->grid, export->world->layers[LAYER_ELEVATION], &least_m, &most_m);
    HeightRange own = {round_to_printed(least_m), round_to_printed(most_m)};
    own.max_m = own.max_m > own.min_m ? own.max_m : own.min_m + max_d(1, 1e-6 * abs_d(own.min_m));
    HeightRange given = {export->options.min_m, export->options.max_m};
    if (given.min_m == given.max_m) {
        return own;
    }
    if (!(given.max_m - given.min_m >= NARROWEST_RANGE_M && given.min_m > -RANGE_LIMIT_M &&
          given.max_m < RANGE_LIMIT_M)) {
        job_fail(export->job, CUESTA_BAD_ARGUMENT,
                 "a height range cannot run from %g to %g m: give the lower height first, such as %g to %g",
                 given.min_m, given.max_m, own.min_m, own.max_m);
        return own;
    }
    double half_step_m = 0.5 * (given.max_m - given.min_m) / TOP_HEIGHT_CODE;
    if (least_m < given.min_m - half_step_m || most_m > given.max_m + half_step_m) {
        job_fail(export->job, CUESTA_BAD_ARGUMENT,
                 "the ground runs from %g to %g m, outside the height range of %g to %g m: widen the range", own.min_m,
                 own.max_m, given.min_m, given.max_m);
    }
    return given;
}

uint16_t *height_codes(Job *job, const Grid *grid, const float *height_m, HeightRange range) {
    uint16_t *codes = SCRATCH(job, uint16_t, grid_cells(grid));
    for (int32_t i = 0, cells = job_ok(job) ? grid_cells(grid) : 0; i < cells; i++) {
        codes[i] = height_code(range, height_m[i]);
    }
    return codes;
}

Json begin_height_json(Export *export, const char *file, const Grid *grid, HeightRange range) {
    Json json = json_on(export_file(export, "height.json"), 2);
    json_open(&json, NULL, '{');
    json_text(&json, "file", file);
    json_number(&json, "width", grid->width);
    json_number(&json, "height", grid->height);
    json_precise(&json, "min_m", range.min_m);
    json_precise(&json, "max_m", range.max_m);
    json_precise(&json, "cell_m", grid->cell_m);
    json_precise(&json, "row_m", grid->row_m);
    json_open(&json, "origin_m", '[');
    json_precise(&json, NULL, export->world->about.origin_m[0]);
    json_precise(&json, NULL, export->world->about.origin_m[1]);
    json_close(&json, ']');
    return json;
}
