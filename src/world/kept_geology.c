/* What a world keeps of its geology. */
#include "world/build.h"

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
