#include "formats/gis/tiff_container.h"

#include "base/maths.h"

enum { TIFF_STRIP_BYTES = 1 << 16, TIFF_OWN_TAGS = 13 };

static size_t tiff_tag_bytes(const TiffTag *tag) {
    return (size_t)tag->count * (tag->type == TIFF_TEXT  ? 1
                                 : tag->type == TIFF_U16 ? 2
                                 : tag->type == TIFF_U32 ? 4
                                                         : 8);
}

static void put_tiff_number(Stream *stream, uint64_t value, size_t bytes) { stream_bytes(stream, &value, bytes); }

/* An offset or a count takes a `word` of 4 or 8 bytes. Values longer than that follow the directory, each padded to 8.
 */
static size_t tiff_spilt_bytes(const TiffTag *tag, size_t word) {
    return tiff_tag_bytes(tag) > word ? (tiff_tag_bytes(tag) + 7) / 8 * 8 : 0;
}

static size_t tiff_directory_end(int32_t tags, size_t word) {
    return (word == 4 ? 10 : 24) + (size_t)tags * (4 + 2 * word) + word;
}

static size_t tiff_values_start(int32_t tags, size_t word) { return (tiff_directory_end(tags, word) + 7) / 8 * 8; }

static void put_tiff_directory(Stream *stream, const TiffTag *tags, int32_t count, size_t word) {
    stream_bytes(stream, word == 4 ? "II*\0" : "II+\0\10\0\0\0", word);
    put_tiff_number(stream, 2 * word, word);
    put_tiff_number(stream, (uint64_t)count, word == 4 ? 2 : 8);
    size_t offset = tiff_values_start(count, word);
    for (const TiffTag *tag = tags; tag < tags + count; tag++) {
        uint64_t value = tiff_spilt_bytes(tag, word) ? offset : 0;
        if (value == 0) {
            memcpy(&value, tag->values, tiff_tag_bytes(tag));
        }
        put_tiff_number(stream, tag->code, 2);
        put_tiff_number(stream, tag->type, 2);
        put_tiff_number(stream, (uint64_t)tag->count, word);
        put_tiff_number(stream, value, word);
        offset += tiff_spilt_bytes(tag, word);
    }
    put_tiff_number(stream, 0, word); /* no next directory */
    put_tiff_number(stream, 0, tiff_values_start(count, word) - tiff_directory_end(count, word));
    for (const TiffTag *tag = tags; tag < tags + count; tag++) {
        if (tiff_spilt_bytes(tag, word)) {
            stream_bytes(stream, tag->values, tiff_tag_bytes(tag));
            put_tiff_number(stream, 0, tiff_spilt_bytes(tag, word) - tiff_tag_bytes(tag));
        }
    }
}

void tiff_write_header(Stream *stream, TiffRaster raster, const TiffTag *more, int32_t more_count) {
    int32_t row_bytes = raster.width * raster.sample_bytes;
    int32_t strip_rows = clamp_i(TIFF_STRIP_BYTES / row_bytes, 1, raster.height);
    int32_t plane_strips = (raster.height + strip_rows - 1) / strip_rows, strips = plane_strips * raster.planes;
    size_t word = (double)row_bytes * raster.height * raster.planes < 4e9 ? 4 : 8;
    uint8_t *offsets = scratch_take(stream->job, strips, word, false);
    uint32_t *sizes = SCRATCH(stream->job, uint32_t, strips);
    if (!job_ok(stream->job)) {
        return;
    }
    uint16_t bits[MOST_TIFF_PLANES], formats[MOST_TIFF_PLANES], unspecified[MOST_TIFF_PLANES] = {0};
    for (int32_t plane = 0; plane < MOST_TIFF_PLANES; plane++) {
        bits[plane] = (uint16_t)(8 * raster.sample_bytes);
        formats[plane] = (uint16_t)raster.format;
    }
    const TiffTag own[TIFF_OWN_TAGS] = {
        {256, TIFF_U32, 1, &raster.width},
        {257, TIFF_U32, 1, &raster.height},
        {258, TIFF_U16, raster.planes, bits},
        {259, TIFF_U16, 1, &(uint16_t){1}},                      /* not compressed */
        {262, TIFF_U16, 1, &(uint16_t){raster.palette ? 3 : 1}}, /* by palette, or grey */
        {273, word == 4 ? TIFF_U32 : TIFF_U64, strips, offsets},
        {277, TIFF_U16, 1, &(uint16_t){(uint16_t)raster.planes}},
        {278, TIFF_U32, 1, &strip_rows},
        {279, TIFF_U32, strips, sizes},
        {284, TIFF_U16, 1, &(uint16_t){raster.planes > 1 ? 2 : 1}}, /* planes apart */
        {320, TIFF_U16, raster.palette ? 3 * 256 : 0, raster.palette},
        {338, TIFF_U16, raster.planes - 1, unspecified}, /* what the planes after the first mean */
        {339, TIFF_U16, raster.planes, formats},
    };
    TiffTag tags[TIFF_OWN_TAGS + MOST_MORE_TIFF_TAGS];
    int32_t count = 0;
    uint64_t offset = 0;
    for (int32_t i = 0; i < TIFF_OWN_TAGS + more_count; i++) {
        tags[count] = i < TIFF_OWN_TAGS ? own[i] : more[i - TIFF_OWN_TAGS];
        offset += tiff_spilt_bytes(&tags[count], word);
        count += tags[count].count > 0;
    }
    offset += tiff_values_start(count, word);
    for (int32_t strip = 0; strip < strips; offset += sizes[strip++]) {
        sizes[strip] = (uint32_t)(row_bytes * min_i(strip_rows, raster.height - strip % plane_strips * strip_rows));
        memcpy(offsets + (size_t)strip * word, &offset, word);
    }
    put_tiff_directory(stream, tags, count, word);
}
