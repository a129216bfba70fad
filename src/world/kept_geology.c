/* What a world keeps of its geology, and the layers that are derived from that. */
#include "world/build.h"

#include "base/field.h"

static void keep_image(Build *build, int32_t role) {
    Sketch image = build->recipe->images[role];
    uint8_t *kept = world_keep(build->job, build->world, kept_image(role), image.width, image.height, NULL);
    for (int32_t i = 0; kept && i < image.width * image.height; i++) {
        kept[i] = (uint8_t)round_i(255 * image.values[i]);
    }
}

const uint8_t *cuesta_world_image(const cuesta_world *world, const char *role, int32_t *width, int32_t *height) {
    for (int32_t i = 0; world && role && i < IMAGE_ROLES; i++) {
        const Kept *image = &world->kept[kept_image(i)];
        if (image->records && text_equal(role, names_at(image_role_names(), i))) {
            if (width && height) {
                *width = image->width;
                *height = image->height;
            }
            return image->records;
        }
    }
    return NULL;
}

void world_keep_geology(Build *build) {
    Job *job = build->job;
    cuesta_world *world = build->world;
    const Geology *geology = &build->geology;
    int32_t width = geology->grid.width, height = geology->grid.height;
    Bedding bedding = {(uint32_t)world_stream(world, "beds"), build_setting(build, SET_BED)};
    world_keep(job, world, KEPT_BEDDING, 1, 1, &bedding);
    world_keep(job, world, KEPT_STRATA, width, height, geology->strata);
    world_keep(job, world, KEPT_UPLAND, width, height, geology->upland);
    world_keep(job, world, KEPT_CONVERGENCE, width, height, geology->convergence);
    world_keep(job, world, KEPT_PLATES, width, height, geology->plate);
    for (int32_t role = 0; role < IMAGE_ROLES; role++) {
        if (build->recipe->images[role].values) {
            keep_image(build, role);
        }
    }
}

bool world_strata(const cuesta_world *world, Strata *strata) {
    const Bedding *bedding = world->kept[KEPT_BEDDING].records;
    if (!bedding || bedding->bed_m < 1 || !kept_grid(world, KEPT_STRATA, &strata->grid)) {
        return false;
    }
    *strata = (Strata){strata->grid, world->kept[KEPT_STRATA].records, bedding->seed, bedding->bed_m};
    return true;
}

bool has_tectonics(const cuesta_world *world) {
    Grid grid;
    return kept_grid(world, KEPT_UPLAND, &grid) && kept_grid(world, KEPT_CONVERGENCE, &grid) &&
           kept_grid(world, KEPT_PLATES, &grid);
}

static void spread_kept_field(Job *job, const cuesta_world *world, KeptId id, float least, float *values) {
    Grid coarse;
    if (kept_grid(world, id, &coarse)) {
        field_resample(job, &coarse, world->kept[id].records, &world->grid, values);
        for (int32_t i = 0; job_ok(job) && i < grid_cells(&world->grid); i++) {
            values[i] = clamp_f(values[i], least, 2);
        }
    }
}

void derive_uplift(Job *job, const cuesta_world *world, void *values) {
    spread_kept_field(job, world, KEPT_UPLAND, 0, values);
}

void derive_convergence(Job *job, const cuesta_world *world, void *values) {
    spread_kept_field(job, world, KEPT_CONVERGENCE, -2, values);
}

/* Each cell goes to the plate with the largest smoothed share, so that the coarse grid's steps do not show. */
void derive_plate(Job *job, const cuesta_world *world, void *values) {
    Grid grid;
    if (!kept_grid(world, KEPT_PLATES, &grid)) {
        return;
    }
    int32_t cells = grid_cells(&grid);
    const uint8_t *coarse = world->kept[KEPT_PLATES].records;
    float *share = FIELD(job, &grid), *spread = FIELD(job, &world->grid), *best = FIELD_ZEROED(job, &world->grid);
    uint8_t *plate = memset(values, 0, (size_t)grid_cells(&world->grid));
    for (uint8_t number = 0; job_ok(job) && number < MOST_PLATES; number++) {
        if (!memchr(coarse, number, (size_t)cells)) {
            continue;
        }
        for (int32_t i = 0; i < cells; i++) {
            share[i] = (float)(coarse[i] == number);
        }
        field_blur(job, &grid, share, (float)grid.row_m);
        field_resample(job, &grid, share, &world->grid, spread);
        for (int32_t i = 0, end = job_ok(job) ? grid_cells(&world->grid) : 0; i < end; i++) {
            plate[i] = spread[i] > best[i] ? number : plate[i];
            best[i] = max_f(spread[i], best[i]);
        }
    }
}
