/* What every command that makes a world does with it. */
#include "files.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

/* The pictures that the recipe names go beside it. */
static void add_recipe(Batch *batch, const Call *call, const cuesta_world *world) {
    static const char *const ROLES[] = {"land", "uplift"};
    cuesta_error error;
    batch_begin_file(batch, "recipe.json");
    batch_check(batch, "recipe.json", cuesta_world_json(world, "recipe", &call->host, batch_write, batch, &error),
                &error);
    for (int i = 0; i < 2; i++) {
        cuesta_image image = {.channels = 1, .bits = 8};
        image.samples = cuesta_world_image(world, ROLES[i], &image.width, &image.height);
        char name[32];
        snprintf(name, sizeof name, "recipe.%s.png", ROLES[i]);
        if (image.samples && batch_begin_file(batch, name) == 0) {
            batch_encode_png(batch, &image, batch_write, batch);
        }
    }
}

/* A map.png in memory, so that one thread can compress it while another waits for the disk. */
typedef struct Picture {
    const cuesta_drawing *drawing;
    Batch failures;
    char *bytes;
    size_t count;
} Picture;

static int write_to_stream(void *stream, const void *bytes, size_t count) {
    return fwrite(bytes, 1, count, stream) != count;
}

static void *encode_picture(void *user) {
    Picture *picture = user;
    FILE *stream = open_memstream(&picture->bytes, &picture->count);
    if (stream) {
        batch_encode_map(&picture->failures, "map.png", picture->drawing, (Destination){write_to_stream, stream});
    }
    if (!stream || fclose(stream) != 0) {
        batch_fail(&picture->failures, "out of memory");
    }
    return NULL;
}

static Exit write_files(const Call *call, const cuesta_world *world, const cuesta_drawing *drawing, bool with_recipe) {
    Picture picture = {drawing, {.folder = "map.png"}, NULL, 0};
    pthread_t painter;
    bool has_painter = call->host.threads > 1 && pthread_create(&painter, NULL, encode_picture, &picture) == 0;
    Batch batch = {.folder = option_text(call, "out", "out")};
    cuesta_error error;
    batch_begin_file(&batch, "world.cuesta");
    batch_check(&batch, "world.cuesta", cuesta_world_save(world, batch_write, &batch, &error), &error);
    if (with_recipe) {
        add_recipe(&batch, call, world);
    }
    batch_begin_file(&batch, "map.png");
    if (has_painter) {
        pthread_join(painter, NULL);
    } else if (!batch.has_failed) {
        encode_picture(&picture);
    }
    batch.has_failed |= picture.failures.has_failed;
    batch_write(&batch, picture.bytes, picture.count);
    free(picture.bytes);
    return batch_finish(&batch, call, false);
}

Exit world_publish(const Call *call, const cuesta_world *world, bool with_recipe) {
    for (int32_t i = 0; cuesta_world_warning_at(world, i); i++) {
        complain(DONE, "warning: %s", cuesta_world_warning_at(world, i));
    }
    cuesta_error error;
    cuesta_drawing *drawing;
    if (cuesta_draw(world, NULL, &call->host, &drawing, &error) != CUESTA_OK) {
        return complain_of("map.png", &error);
    }
    Exit status = write_files(call, world, drawing, with_recipe);
    cuesta_drawing_free(drawing);
    if (status == DONE && call->json &&
        cuesta_world_json(world, "manifest", &call->host, write_stdout, NULL, &error) != CUESTA_OK) {
        return complain_of("standard output", &error);
    }
    const cuesta_world_info *about = cuesta_world_about(world);
    if (status == DONE) {
        remark(call, "seed %s, %dx%d, hash %016" PRIx64, about->seed, about->width, about->height, about->hash);
    }
    return status;
}
