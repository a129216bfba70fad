/* Files through the caller's sink. */
#include "formats/common/export.h"

Stream *export_file(Export *export, const char *name) {
    stream_flush(&export->stream);
    if (job_ok(export->job) && export->sink.begin_file(export->sink.user, name) != 0) {
        job_fail(export->job, CUESTA_WRITE_FAILED, "%s could not be started", name);
    }
    return &export->stream;
}

static void encode_png(Export *export, cuesta_image image, cuesta_write write, void *destination) {
    if (!export->sink.encode_png) {
        job_fail(export->job, CUESTA_BAD_ARGUMENT, "this format holds pictures, so the sink needs encode_png");
    } else if (job_ok(export->job) && export->sink.encode_png(export->sink.user, &image, write, destination) != 0) {
        job_fail(export->job, CUESTA_WRITE_FAILED, "a picture could not be written");
    }
}

void export_png(Export *export, const char *name, cuesta_image image) {
    export_file(export, name);
    encode_png(export, image, export->sink.write, export->sink.user);
}

typedef struct Appending {
    Job *job;
    Buffer *buffer;
} Appending;

static int append_bytes(void *destination, const void *bytes, size_t count) {
    const Appending *appending = destination;
    buffer_append(appending->job, appending->buffer, bytes, count);
    return !job_ok(appending->job);
}

void export_png_into(Export *export, Buffer *buffer, cuesta_image image) {
    encode_png(export, image, append_bytes, &(Appending){export->job, buffer});
}
