/* Geometry that reads the same on a plane and on a sphere. */
#include "geology/setting.h"

#include "base/field.h"

Vec3 setting_random_place(const Setting *setting, uint64_t seed, int32_t index, float share) {
    const Grid *grid = &setting->grid;
    if (grid->globe) {
        return vec_scale(random_direction(seed, index), (float)grid_radius_m(grid));
    }
    return (Vec3){share * (float)grid_width_m(grid) * (random_unit(seed, 2 * (int64_t)index) - 0.5f),
                  share * (float)grid_height_m(grid) * (random_unit(seed, 2 * (int64_t)index + 1) - 0.5f), 0};
}

Vec3 setting_random_heading(const Setting *setting, Vec3 at, uint64_t seed, int32_t index) {
    return vec_unit(vec_cross(setting_up(setting, at), random_direction(seed, index)));
}

Vec3 setting_step(const Setting *setting, Vec3 from, Vec3 heading, float distance_m) {
    Vec3 to = vec_add(from, vec_scale(heading, distance_m));
    return setting->grid.globe ? vec_scale(vec_unit(to), (float)grid_radius_m(&setting->grid)) : to;
}

Noise setting_noise(const Setting *setting, const char *stream, float wavelength_m, int32_t octaves, float gain) {
    return (Noise){hash_text(setting->params->seed, stream), wavelength_m, octaves, gain};
}

float *sketch_on_grid(Job *job, Sketch sketch, const Grid *grid) {
    Grid own = {sketch.width, sketch.height, grid->globe, 1, 1};
    return field_resampled(job, &own, sketch.values, grid);
}
