/* Figures of the ground, for the manifest and for a recipe's conditions. */
#include "stages/build.h"

#include "base/field.h"
#include "base/patches.h"

#define LANDMASS_LEAST_SHARE 0.01 /* of all the land */

typedef struct Tally {
    const Build *build;
    const uint8_t *codes;
    double *area_m2; /* CLASS_CODES for each part */
} Tally;

static void tally_rows(const void *arguments, Portion rows) {
    const Tally *tally = arguments;
    const Grid *grid = tally->build->grid;
    const uint8_t *codes = tally->codes, *sea = tally->build->sea, *outside = tally->build->outside;
    for (int32_t row = rows.from; row < rows.to; row++) {
        int32_t counts[CLASS_CODES] = {0};
        for (int32_t i = row * grid->width, end = i + grid->width; i < end; i++) {
            if (!sea[i] && !(outside && outside[i])) {
                counts[codes[i]]++;
            }
        }
        double cell_m2 = grid_cell_area_m2(grid, row), *area_m2 = tally->area_m2 + rows.part * CLASS_CODES;
        for (int32_t code = 0; code < CLASS_CODES; code++) {
            area_m2[code] += cell_m2 * counts[code];
        }
    }
}

void land_area_by_class(const Build *build, LayerId layer, double area_m2[CLASS_CODES]) {
    Job *job = build->job;
    ScratchMark mark = scratch_mark(job);
    Tally tally = {build, build->world->layers[layer], SCRATCH_ZEROED(job, double, (int64_t)MOST_PARTS *CLASS_CODES)};
    int32_t parts = parallel_portions(job, build->grid->height, build->grid->width, tally_rows, &tally);
    memset(area_m2, 0, CLASS_CODES * sizeof *area_m2);
    for (int32_t i = 0; i < parts * CLASS_CODES; i++) {
        area_m2[i % CLASS_CODES] += tally.area_m2[i];
    }
    scratch_release(job, mark);
}

void figure_class_shares(Build *build, LayerId layer) {
    const cuesta_layer_info *info = world_layer_info(build->world, layer);
    double area_m2[CLASS_CODES], land_m2 = 0;
    land_area_by_class(build, layer, area_m2);
    for (int32_t code = 0; code < info->class_count; code++) {
        land_m2 += area_m2[code];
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
