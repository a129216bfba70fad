/* Where the land ends. Its share of the map is met by quantile, so that stays a direct control whatever the plates do.
 */
#include "geology/setting.h"

#include "base/field.h"
#include "flow/flow.h"

/* Wholly, for as long as there is room. */
float frame_firmness(const GeologyParams *params, const Grid *grid) {
    float roomy = params->drift_my > 0 ? 0.42f : 0.6f; /* a continent that filled the frame would take its shape */
    return grid->globe || params->land.values ? 0 : smoothstep(roomy + 0.25f, roomy, params->land_fraction);
}

/* 0 on the edge and 1 in the middle. Its contours are rounded, so that no coast runs along the frame. */
static float frame_penalty(const Setting *setting, int32_t col, int32_t row) {
    float near = max_f(1 - frame_room(&setting->grid, col, row) / 0.55f, 0),
          very_near = square_f(square_f(near * near));
    return max_f(setting->params->coast_roughness, 1) * frame_firmness(setting->params, &setting->grid) *
           (near * near * (0.5f + 2 * near * near) + 3 * very_near);
}

/* Thick crust floats high: ranges, arcs and volcanoes push the coast out, and rifts let the sea in. */
static float *land_tendency(Job *job, const Setting *setting) {
    const Grid *grid = &setting->grid;
    float *tendency = FIELD(job, grid);
    /* A volcano as large as the landmass is the landmass, and gives it its outline. */
    float volcanic_share = smoothstep(
        0.5f, 0.9f, setting->params->volcano_size * setting->params->range_width_m / setting->landmass_radius_m);
    const float *beads =
        noise_field(job, grid, setting_noise(setting, "beads", 0.6f * setting->params->range_width_m, 2, 0.6f));
    for (int32_t row = 0, i = 0; job_ok(job) && row < grid->height; row++) {
        for (int32_t col = 0; col < grid->width; col++, i++) {
            float arc = setting->arc[i] * max_f(0.5f + 0.5f * beads[i], 0) * (0.15f - min_f(setting->crust[i], 0));
            float volcano =
                sqrtf(setting->edifice[i]) * (0.5f + 4 * volcanic_share - 1.3f * min_f(setting->crust[i], 0));
            tendency[i] = setting->crust[i] + 0.3f * max_f(setting->belt[i], setting->old_range[i]) + arc + volcano -
                          0.27f * setting->fault[i] - 0.2f * setting->rift[i] - 0.3f * setting->trench[i] -
                          1.4f * setting->strait[i] - frame_penalty(setting, col, row);
        }
    }
    return tendency;
}

/* A sea that land has closed off silts up, and becomes lowland. */
static void silt_up_closed_seas(Job *job, const Setting *setting, float *tendency) {
    const Grid *grid = &setting->grid;
    ScratchMark mark = scratch_mark(job);
    Flow flow = flow_new(job, grid);
    uint8_t *ocean = SCRATCH(job, uint8_t, grid_cells(grid));
    float *filled = FIELD(job, grid),
          open = field_quantile(job, grid, tendency, 0.4f * (1 - setting->params->land_fraction));
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        ocean[i] = grid->globe && tendency[i] <= open;
    }
    flow_descend(job, &flow, &(Descent){tendency, ocean, true, 0, 0});
    flow_sort(job, &flow);
    flow_resolve_depressions(job, &flow, tendency, false, filled);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        tendency[i] = filled[i] + 0.3f * (filled[i] - tendency[i]);
    }
    scratch_release(job, mark);
}

/* Metres inland, negative at sea. Near the shore it comes from the tendency's own slope, which places the shore between
 * samples; farther off, from counting cells. */
float *distance_inland(Job *job, const Grid *grid, float landmass_radius_m, const float *tendency, float shore) {
    float *inland_m = FIELD(job, grid), span_m = grid_span_m(grid);
    ScratchMark mark = scratch_mark(job);
    float *east = FIELD(job, grid), *south = FIELD(job, grid), cell_m = (float)grid->row_m;
    uint8_t *on_shore = SCRATCH(job, uint8_t, grid_cells(grid));
    field_gradient(job, grid, tendency, east, south);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        east[i] = abs_f(tendency[i] - shore) / max_f(hypot_f(east[i], south[i]), 0.05f / span_m);
        on_shore[i] = east[i] < cell_m;
    }
    field_distance(job, grid, on_shore, inland_m);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        inland_m[i] = on_shore[i] ? east[i] : min_f(inland_m[i] + 0.7f * cell_m, span_m);
        inland_m[i] *= tendency[i] > shore ? 1.0f : -1.0f;
        south[i] = inland_m[i];
    }
    field_blur(job, grid, south, 0.06f * landmass_radius_m); /* distance has creases, and land must not */
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        bool agrees = south[i] * inland_m[i] > 0;
        float far = smoothstep(0, 0.15f * landmass_radius_m, abs_f(inland_m[i]));
        inland_m[i] = lerp_f(inland_m[i], agrees ? south[i] : 0, 0.9f * far);
    }
    scratch_release(job, mark);
    return inland_m;
}

const float *shoreline_place(Job *job, const Setting *setting, const float *sketched) {
    if (sketched) {
        return distance_inland(job, &setting->grid, setting->landmass_radius_m, sketched, 0.5f);
    }
    float *tendency = land_tendency(job, setting), land = setting->params->land_fraction;
    silt_up_closed_seas(job, setting, tendency);
    float shore = field_quantile(job, &setting->grid, tendency, 1 - land);
    return distance_inland(job, &setting->grid, setting->landmass_radius_m, tendency,
                           land >= 1   ? shore - 10
                           : land <= 0 ? shore + 0.01f
                                       : shore);
}
