/* Writes a few small worlds for the world file's fuzzer to start from: make_worlds FOLDER. */
#include "cuesta/cuesta.h"
#include "cuesta/import.h"
#include "world/world.h"

#include <math.h>
#include <stdio.h>

enum { SIDE = 18 };

static int write_to(void *stream, const void *bytes, size_t count) { return fwrite(bytes, 1, count, stream) != count; }

static cuesta_world *small_world(int32_t kind, cuesta_recipe *recipe) {
    float values[SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        values[i] = kind == 2 && i % SIDE < 3 ? NAN : (float)(i * 7 % 10) * (kind == 2 ? 30 : 0.1f);
    }
    cuesta_world *world = NULL;
    if (kind == 2) {
        cuesta_georeference place = {sizeof place,  1,         7, 45, 0.1, 0.1, (uint16_t[]){1, 1, 0, 0},
                                     (double[]){1}, "WGS 84|", 4, 1};
        cuesta_import(recipe, &(cuesta_heights){sizeof(cuesta_heights), SIDE, SIDE, values, 30, 40, 0, &place}, NULL,
                      &world, NULL);
        return world;
    }
    cuesta_recipe_set_preset(recipe, kind ? "planet" : "volcanic-isle", NULL);
    cuesta_recipe_set_size(recipe, SIDE * (1 + kind), SIDE, NULL);
    cuesta_recipe_set_image(recipe, "uplift", kind ? NULL : values, SIDE, SIDE, NULL);
    cuesta_generate(recipe, NULL, &world, NULL);
    return world;
}

/* A region about a cave, which has kinds of features and records that a world lacks. */
static cuesta_world *small_region(cuesta_recipe *recipe) {
    cuesta_world *world = NULL, *region = NULL;
    cuesta_recipe_set_size(recipe, 65, 0, NULL);
    cuesta_generate(recipe, NULL, &world, NULL);
    const cuesta_point *at = cuesta_feature_points(world, "caves", 0, NULL);
    if (at) {
        cuesta_region_options options = {sizeof options, SIDE, SIDE, at->x_m, at->y_m, 8, 1, NULL, 0};
        cuesta_region(world, &options, NULL, &region, NULL);
    }
    cuesta_world_free(world);
    return region;
}

/* Coarse fields do not shrink with the world, and would make every run slow. */
static void cut_kept_fields_short(cuesta_world *world) {
    for (KeptId id = 0; world && id < KEPT_COUNT; id++) {
        Kept *kept = &world->kept[id];
        if (kept->height > SIDE) {
            *kept = (Kept){8, 4, kept->records};
        }
    }
}

int main(int count, char **arguments) {
    int failures = count != 2;
    for (int32_t kind = 0; kind < 4 && !failures; kind++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/seed%d", arguments[1], kind);
        cuesta_recipe *recipe = NULL;
        cuesta_recipe_new(NULL, &recipe, NULL);
        cuesta_world *world = kind < 3 ? small_world(kind, recipe) : small_region(recipe);
        cut_kept_fields_short(world);
        FILE *stream = fopen(path, "wb");
        failures += !stream || cuesta_world_save(world, write_to, stream, NULL) != CUESTA_OK;
        failures += stream && fclose(stream) != 0;
        cuesta_world_free(world);
        cuesta_recipe_free(recipe);
    }
    return failures;
}
