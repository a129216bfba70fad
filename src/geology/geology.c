/* From the tectonic setting to the surface that erosion starts from. */
#include "geology/setting.h"

#include "base/field.h"

static void warp_setting(Job *job, Setting *setting) {
    const Grid *grid = &setting->grid;
    float scale_m = setting->landmass_radius_m;
    setting->places = places_of(job, grid);
    places_warp(job, grid, setting->places, setting_noise(setting, "warp", 1.1f * scale_m, 4, 0.6f), 0.135f * scale_m);
    for (int32_t i = 0; job_ok(job) && setting->places.z && i < grid_cells(grid); i++) {
        Vec3 at = setting_step(setting, places_at(setting->places, i), (Vec3){0, 0, 0}, 0);
        setting->places.x[i] = at.x;
        setting->places.y[i] = at.y;
        setting->places.z[i] = at.z;
    }
}

void geology_begin(Job *job, const Grid *map, int32_t side, Geology *geology) {
    *geology = (Geology){.grid = grid_with_side(map, side)};
    const Grid *grid = &geology->grid;
    geology->raised_m = FIELD(job, grid);
    geology->range_m = FIELD(job, grid);
    geology->upland = FIELD(job, grid);
    geology->erodibility = FIELD(job, grid);
    geology->young_sag_m = FIELD(job, grid);
    geology->river_level_m = FIELD_ZEROED(job, grid);
    geology->convergence = FIELD_ZEROED(job, grid);
    geology->strata = SCRATCH(job, float, (int64_t)STRATA_FIELDS *grid_cells(grid));
    geology->course = SCRATCH(job, Vec3, MOST_COURSE_STEPS);
    geology->plate = SCRATCH(job, uint8_t, grid_cells(grid));
}

void geology_build(Job *job, const Grid *map, int32_t side, const GeologyParams *params, Geology *geology) {
    geology_begin(job, map, side, geology);
    const Grid *grid = &geology->grid;
    ScratchMark mark = scratch_mark(job);
    Setting *setting = SCRATCH(job, Setting, 1);
    if (!job_ok(job)) {
        return;
    }
    *setting = (Setting){.params = params, .grid = *grid, .span_m = grid_span_m(grid)};
    landmasses_place(setting);
    plates_place(setting);
    warp_setting(job, setting);
    landmasses_lay_crust(job, setting);
    float *sketched = params->land.values ? sketch_on_grid(job, params->land, grid) : NULL;
    if (sketched) {
        field_copy(job, grid, sketched, setting->crust);
        field_blur(job, grid, setting->crust, 0.3f * params->range_width_m);
        for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
            setting->crust[i] -= 0.5f;
        }
    }
    plates_shape_borders(job, setting, geology);
    old_ranges_raise(job, setting);
    faults_crush(job, setting);
    volcanoes_raise(job, setting, geology);

    const float *inland_m = shoreline_place(job, setting, sketched);
    uplift_land(job, setting, inland_m, geology);
    sea_floor_lay(job, setting, inland_m, geology);
    strata_lay(job, setting, geology);
    if (params->has_through_river) {
        through_river_cut(job, setting, geology);
    }
    scratch_release(job, mark);
}
