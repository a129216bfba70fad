/* What the readers' tests share. Each function frees the buffer that it is given. */
#ifndef CUESTA_TESTS_READ_READING_H
#define CUESTA_TESTS_READ_READING_H

#include "rasters/module.h"
#include "writers.h"

#include <setjmp.h>

#include <cmocka.h>

static const ReadOptions PLAIN = {0};

static inline void ignore_file(const char *path) { (void)path; }

/* As from a pipe. */
static inline bool read_buffer(Buffer buffer, const char *name, ReadOptions options, HeightFile *file,
                               cuesta_error *error) {
    RasterSource source = {name, buffer.bytes, buffer.count, false, NULL, options, ignore_file};
    return cuesta_raster_module.read(&source, file, error);
}

static inline HeightFile parsed(Buffer buffer, const char *name, ReadOptions options) {
    HeightFile file;
    cuesta_error error;
    bool ok = read_buffer(buffer, name, options, &file, &error);
    free(buffer.bytes);
    if (!ok) {
        fail_msg("%s", error.message);
        abort();
    }
    return file;
}

static inline void assert_refused(Buffer buffer, const char *name, ReadOptions options, const char *cause) {
    HeightFile file;
    cuesta_error error;
    bool ok = read_buffer(buffer, name, options, &file, &error);
    free(buffer.bytes);
    assert_false(ok);
    assert_null(file.values);
    if (!strstr(error.message, cause)) {
        fail_msg("expected \"%s\" in: %s", cause, error.message);
    }
}

static inline void assert_near(double value, double wanted, double tolerance) {
    if (!(fabs(value - wanted) <= tolerance)) {
        fail_msg("%.12g is not within %g of %.12g", value, tolerance, wanted);
    }
}

/* Also frees the file. */
static inline void assert_ground(HeightFile file, double offset_m) {
    for (int32_t i = 0; i < file.width * file.height; i++) {
        assert_near(file.values[i], ground_m(i % file.width, i / file.width) + offset_m, 0);
    }
    assert_true(file.width >= ROWS && file.height >= ROWS);
    height_file_free(&file);
}

static inline Buffer text_buffer(const char *text) {
    Buffer buffer = {0};
    put_format(&buffer, "%s", text);
    return buffer;
}

#endif
