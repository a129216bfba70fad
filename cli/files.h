/* Reading files whole, and writing a set of them so that either all appear complete or none is touched. */
#ifndef CUESTA_CLI_FILES_H
#define CUESTA_CLI_FILES_H

#include "command.h"

#include <stdio.h>

/* A file's bytes. Unless it is empty they are mapped, not copied. */
typedef struct Contents {
    void *bytes;
    size_t count;
    bool is_mapped;
} Contents;

/* Each of these complains before it returns anything but DONE. */
Exit contents_read(const char *path, Contents *contents);
void contents_free(Contents *contents);

/* `path` is a world file, or a folder with a world.cuesta in it. */
Exit world_read(const Call *call, const char *path, cuesta_world **world);

/* Files are written under temporary names and renamed together at the end. */
typedef struct Batch {
    const char *folder;

    /* Unless NULL, it stands for all that decides the bytes, and names the temporary files. A later run then takes over
     * what a killed one left, and runs at the same time write the same bytes to the same place. Signals are left to the
     * caller, so threads may each have such a batch. */
    const char *fingerprint;
    bool only_counts; /* the bytes, and writes nothing */

    char **paths;
    int64_t *sizes;
    int count;
    FILE *file;
    bool has_failed; /* and has complained */
    Exit failure;    /* where that was not simply FAILED */
} Batch;

/* These three suit a cuesta_sink, and take the Batch first. They return non-zero once the batch has failed. */
int batch_begin_file(void *user, const char *name);
int batch_write(void *user, const void *bytes, size_t count);
int batch_encode_png(void *batch, const cuesta_image *image, cuesta_write write, void *user);

cuesta_sink batch_sink(Batch *batch);

/* Marks the batch as failed, and complains about the current file unless it already has. */
int batch_fail(Batch *batch, const char *cause);

/* Takes the status of a library call that wrote into the batch; `subject` names what a complaint is about. */
void batch_check(Batch *batch, const char *subject, cuesta_status status, const cuesta_error *error);

/* Puts the files in place in their order, or removes them if the batch has failed. Unless `call` is NULL it says so,
 * and prints their paths as JSON if `list_as_json`. */
Exit batch_finish(Batch *batch, const Call *call, bool list_as_json);

enum { PATH_BYTES = 4096 };

/* A path that does not fit comes out empty. Both return their last argument. */
char *path_inside(const char *folder, const char *name, char path[PATH_BYTES]);
char *batch_temporary_path(const Batch *batch, const char *path, char temporary[PATH_BYTES]);

/* For the signals that ask a program to stop, unless they are ignored. */
void handle_stop_signals(void (*handler)(int));

/* A map with its shapes painted, as pixels whose low bytes are 0xRRGGBB, to be freed. NULL if memory ran out. */
uint32_t *drawing_paint(const cuesta_drawing *drawing);

typedef struct Destination {
    cuesta_write write;
    void *user;
} Destination;

/* Paints a map as a file whose `name` ends in .png, .svg or .pdf. The batch hears only of a failure. */
void batch_encode_map(Batch *batch, const char *name, const cuesta_drawing *drawing, Destination to);

/* Writes world.cuesta and map.png into --out, with recipe.json if `with_recipe`, and reports on the new world. */
Exit world_publish(const Call *call, const cuesta_world *world, bool with_recipe);

#endif
