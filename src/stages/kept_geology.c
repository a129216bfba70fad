/* What a world keeps of its geology, and how later stages read that. */
#include "stages/build.h"

static void keep_image(Build *build, int32_t role) {
    Sketch image = build->recipe->images[role];
    uint8_t *kept = world_keep(build->job, build->world, kept_image(role), image.width, image.height, NULL);
    for (int32_t i = 0; kept && i < image.width * image.height; i++) {
        kept[i] = (uint8_t)round_i(255 * image.values[i]);
    }
}

void build_keep_geology(Build *build, const Geology *geology) {
    Job *job = build->job;
    cuesta_world *world = build->world;
    int32_t width = geology->grid.width, height = geology->grid.height;
    Bedding bedding = {(uint32_t)world_stream(world, "beds"), build_setting(build, SET_BED)};
    world_keep(job, world, KEPT_BEDDING, 1, 1, &bedding);
    world_keep(job, world, KEPT_STRATA, width, height, geology->strata);
    world_keep(job, world, KEPT_UPLAND, width, height, geology->upland);
    world_keep(job, world, KEPT_CONVERGENCE, width, height, geology->convergence);
    world_keep(job, world, KEPT_PLATES, width, height, geology->plate);
    world_keep(job, world, KEPT_VOLCANOES, geology->volcano_count, 1, geology->volcanoes);
    world_keep(job, world, KEPT_THROUGH_RIVER, geology->course_steps, 1, geology->course);
    const float *fields[RAISED_FIELDS] = {geology->raised_m, geology->range_m, geology->erodibility,
                                          geology->young_sag_m, geology->river_level_m};
    float *raised = world_keep(job, world, KEPT_RAISED_ROCK, width, height, NULL);
    for (int32_t plane = 0; raised && plane < RAISED_FIELDS; plane++) {
        memcpy(raised + plane * width * height, fields[plane], sizeof *raised * (size_t)(width * height));
    }
    if (geology->crust) {
        world_keep(job, world, KEPT_CRUST, width, height, geology->crust);
        world_keep(job, world, KEPT_BLOCKS, width, height, geology->block);
        world_keep(job, world, KEPT_WANDERING, DRIFT_STEPS + 1, geology->block_count, geology->wandering);
        world_keep(job, world, KEPT_RAISED_SURFACE, build->grid->width, build->grid->height, geology->surface_m);
    }
    for (int32_t role = 0; role < IMAGE_ROLES; role++) {
        if (build->recipe->images[role].values) {
            keep_image(build, role);
        }
    }
}

bool world_geology(const cuesta_world *world, Geology *geology) {
    const Kept *kept = world->kept, *raised = &kept[KEPT_RAISED_ROCK];
    bool is_whole = kept_grid(world, KEPT_RAISED_ROCK, &geology->grid) &&
                    kept[KEPT_VOLCANOES].width <= MOST_VOLCANOES && kept[KEPT_THROUGH_RIVER].width <= MOST_COURSE_STEPS;
    for (KeptId id = KEPT_STRATA; id <= KEPT_PLATES; id++) {
        is_whole = is_whole && kept[id].width == raised->width && kept[id].height == raised->height;
    }
    const Kept *crust = &kept[KEPT_CRUST], *surface = &kept[KEPT_RAISED_SURFACE];
    is_whole = is_whole && (!crust->records || (crust->width == raised->width && crust->height == raised->height)) &&
               (!surface->records ||
                (crust->records && surface->width == world->grid.width && surface->height == world->grid.height));
    if (!is_whole) {
        return false;
    }
    float *fields = raised->records;
    int32_t cells = grid_cells(&geology->grid);
    *geology = (Geology){.grid = geology->grid,
                         .raised_m = fields + RAISED_HEIGHT * cells,
                         .range_m = fields + RAISED_RANGE * cells,
                         .upland = kept[KEPT_UPLAND].records,
                         .erodibility = fields + RAISED_ERODIBILITY * cells,
                         .young_sag_m = fields + RAISED_YOUNG_SAG * cells,
                         .river_level_m = fields + RAISED_RIVER_LEVEL * cells,
                         .convergence = kept[KEPT_CONVERGENCE].records,
                         .strata = kept[KEPT_STRATA].records,
                         .plate = kept[KEPT_PLATES].records,
                         .volcano_count = kept[KEPT_VOLCANOES].width,
                         .course = kept[KEPT_THROUGH_RIVER].records,
                         .course_steps = kept[KEPT_THROUGH_RIVER].width,
                         .crust = crust->records,
                         .surface_m = surface->records};
    for (int32_t i = 0; i < geology->volcano_count; i++) {
        geology->volcanoes[i] = ((const Volcano *)kept[KEPT_VOLCANOES].records)[i];
    }
    return true;
}
