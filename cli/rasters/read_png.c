#include "rasters/read_png.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

typedef struct PngSource {
    const uint8_t *bytes;
    size_t count, at;
    uint8_t *samples;
    cuesta_error *error;
} PngSource;

static void on_error(png_structp png, png_const_charp message) {
    cuesta_error *error = ((PngSource *)png_get_error_ptr(png))->error;
    snprintf(error->message, sizeof error->message,
             "the PNG is damaged or truncated (%s). Download or export it again.", message);
    error->status = CUESTA_BAD_DATA;
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void take_bytes(png_structp png, png_bytep to, size_t count) {
    PngSource *source = png_get_io_ptr(png);
    if (count > source->count - source->at) {
        png_error(png, "it ends early");
    }
    memcpy(to, source->bytes + source->at, count);
    source->at += count;
}

/* Gamma is ignored: the stored levels are the heights. */
static bool read_pixels(png_structp png, png_infop info, PngSource *source, const ReadOptions *options,
                        Raster *raster) {
    png_set_read_fn(png, source, take_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all but the pixels and their palette */
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!height_file_check_size(width, height, options, source->error)) {
        return false;
    }
    bool is_bare_grey =
        png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY && !png_get_valid(png, info, PNG_INFO_tRNS);
    raster->bits = is_bare_grey ? png_get_bit_depth(png, info) : 0;
    (is_bare_grey ? png_set_packing : png_set_expand)(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t row_bytes = png_get_rowbytes(png, info);
    source->samples = calloc(height, row_bytes);
    if (!source->samples) {
        png_error(png, "it needs more memory than there is");
    }
    for (size_t row = 0; row < (size_t)passes * height; row++) {
        png_read_row(png, source->samples + row % height * row_bytes, NULL);
    }
    png_read_end(png, NULL);
    raster->width = (int32_t)width;
    raster->height = (int32_t)height;
    raster->type = (SampleType){'u', png_get_bit_depth(png, info) / 8, true};
    raster->channels = png_get_channels(png, info);
    raster->samples = source->samples;
    return true;
}

static bool read_or_jump(png_structp png, png_infop info, PngSource *source, const ReadOptions *options,
                         Raster *raster) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_pixels(png, info, source, options, raster);
}

void *read_png(const uint8_t *bytes, size_t count, const ReadOptions *options, Raster *raster, cuesta_error *error) {
    PngSource source = {bytes, count, 0, NULL, error};
    *error = (cuesta_error){.status = CUESTA_OUT_OF_MEMORY, .message = "there is not enough memory to open it."};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info || !read_or_jump(png, info, &source, options, raster)) {
        free(source.samples);
        source.samples = NULL;
    }
    png_destroy_read_struct(&png, &info, NULL);
    return source.samples;
}
