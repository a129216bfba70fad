/* The library's hooks, passed on to JavaScript. src/engine.ts supplies these imports. */
#include <cuesta/cuesta.h>

#include <stdlib.h>

#define IMPORTED(name) __attribute__((import_module("hooks"), import_name(name)))
#define EXPORTED(name) __attribute__((export_name(name)))

IMPORTED("progress") int js_progress(void *user, const char *stage, float done);
IMPORTED("warn") void js_warn(void *user, const char *message);
IMPORTED("clock") double js_clock_ms(void *user);
IMPORTED("write") int js_write(void *user, const void *bytes, size_t count);
IMPORTED("beginFile") int js_begin_file(void *user, const char *name);

/* The PNG file, in memory from malloc(), or NULL. */
IMPORTED("encodePng") void *js_encode_png(const cuesta_image *image, size_t *count);

static int encode_png(void *user, const cuesta_image *image, cuesta_write write, void *destination) {
    (void)user;
    size_t count = 0;
    void *bytes = js_encode_png(image, &count);
    int refused = !bytes || write(destination, bytes, count);
    free(bytes);
    return refused;
}

EXPORTED("web_host") const cuesta_host *web_host(void) {
    static const cuesta_host HOST = {
        .struct_size = sizeof HOST, .threads = 1, .progress = js_progress, .clock_ms = js_clock_ms, .warn = js_warn};
    return &HOST;
}

EXPORTED("web_sink") const cuesta_sink *web_sink(void) {
    static const cuesta_sink SINK = {
        .struct_size = sizeof SINK, .begin_file = js_begin_file, .write = js_write, .encode_png = encode_png};
    return &SINK;
}

EXPORTED("web_write") cuesta_write web_write(void) { return js_write; }
