/* Figures of the ground, for the manifest and for a recipe's conditions. */
#include "world/build.h"

#include "base/field.h"
#include "base/patches.h"

#define LANDMASS_LEAST_SHARE 0.01 /* of all the land */

void figure_class_shares(Build *build, LayerId layer) {
    const Grid *grid = build->grid;
    const cuesta_layer_info *info = layer_info(layer);
    const uint8_t *codes = build->world->layers[layer];
    double area_m2[256] = {0}, land_m2 = 0;
    for (int32_t row = 0; job_ok(build->job) && row < grid->height; row++) {
        int32_t counts[256] = {0};
        for (int32_t i = row * grid->width, end = i + grid->width; i < end; i++) {
            if (!build->sea[i] && !(build->outside && build->outside[i])) {
                counts[codes[i]]++;
            }
        }
        for (int32_t code = 0; code < info->class_count; code++) {
            area_m2[code] += (double)grid_cell_area_m2(grid, row) * counts[code];
            land_m2 += (double)grid_cell_area_m2(grid, row) * counts[code];
        }
    }
    for (int32_t code = 0; code < info->class_count; code++) {
        char name[NAME_BYTES];
        text_format(name, sizeof name, "%s.%s", info->name, info->legend[code].name);
        world_set_figure(build->job, build->world, name, land_m2 > 0 ? area_m2[code] / land_m2 : 0);
    }
}

void figure_the_ground(Build *build) {
    Job *job = build->job;
    const Grid *grid = build->grid;
    const float *elevation_m = build->world->layers[LAYER_ELEVATION];
    ScratchMark mark = scratch_mark(job);
    uint8_t *land = SCRATCH(job, uint8_t, grid_cells(grid));
    double map_m2 = 0, land_m2 = 0;
    for (int32_t row = 0; job_ok(job) && row < grid->height; row++) {
        int32_t inside = grid->width;
        for (int32_t i = row * grid->width, end = i + grid->width; i < end; i++) {
            land[i] = !build->sea[i];
        }
        for (int32_t i = row * grid->width, end = i + grid->width; build->outside && i < end; i++) {
            land[i] = land[i] && !build->outside[i];
            inside -= build->outside[i] != 0;
        }
        map_m2 += (double)grid_cell_area_m2(grid, row) * inside;
    }
    Patches masses = find_patches(job, grid, land);
    int32_t large = 0;
    for (int32_t label = 1; label <= masses.count; label++) {
        land_m2 += masses.patch[label].area_m2;
    }
    for (int32_t label = 1; label <= masses.count; label++) {
        large += masses.patch[label].area_m2 >= LANDMASS_LEAST_SHARE * land_m2;
    }
    float lowest_m, highest_m;
    field_range(job, grid, elevation_m, &lowest_m, &highest_m);
    double land_fraction = map_m2 > 0 ? min_d(land_m2 / map_m2, 1) : 0;
    /* Medians need no more than a sample of the cells. */
    Grid coarse = grid_at_most(grid, 128);
    const float *sample_m = field_resampled(job, grid, elevation_m, &coarse);
    world_set_figure(job, build->world, "land_fraction", land_fraction);
    world_set_figure(job, build->world, "landmasses", large);
    world_set_figure(job, build->world, "peak_m", highest_m);
    world_set_figure(job, build->world, "median_land_m",
                     max_f(field_quantile(job, &coarse, sample_m, 1 - land_fraction / 2), 0));
    world_set_figure(job, build->world, "median_sea_depth_m",
                     max_f(-field_quantile(job, &coarse, sample_m, (1 - land_fraction) / 2), 0));
    scratch_release(job, mark);
}
