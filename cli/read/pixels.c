/* A picture's samples of any depth as red, green, blue and alpha. */
#include "read/reader.h"

static int32_t stored_level(const Raster *raster, size_t at) {
    const uint8_t *bytes = (const uint8_t *)raster->samples + at * (size_t)raster->type.bytes;
    return raster->type.bytes == 1 ? *bytes : bytes[!raster->type.big_endian] << 8 | bytes[raster->type.big_endian];
}

int32_t stored_white(const Raster *raster) {
    int32_t bits = 8 * raster->type.bytes;
    return (1 << (raster->bits > 0 && raster->bits < bits ? raster->bits : bits)) - 1;
}

/* From 0 to the type's highest value. Alpha is only 0 or not. */
void picture_pixel(const Raster *raster, size_t index, int32_t rgba[4]) {
    size_t channels = (size_t)raster->channels, first = index * channels;
    int64_t white = stored_white(raster), full = (1 << 8 * raster->type.bytes) - 1;
    bool is_nodata = raster->has_nodata;
    for (size_t c = 0; c < 3; c++) {
        int64_t level = stored_level(raster, first + (channels >= 3 ? c : 0));
        is_nodata &= (double)level == raster->nodata;
        rgba[c] = (int32_t)(level >= white ? full : white == full ? level : level * full / white);
    }
    rgba[3] = !is_nodata && (!raster->mask || raster->mask[index]) &&
              (channels % 2 == 1 || stored_level(raster, first + channels - 1) > 0);
}
