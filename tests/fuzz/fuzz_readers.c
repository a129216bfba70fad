/* Feeds one of our own readers, which the environment's FUZZ_FORMAT names: text, npy, raw, or raster for all that
 * follows a library's decoding. An input is the file, then perhaps "@@" and its name, then a byte of options. */
#include "raster_header.h"
#include "read/height_file.h"
#include "read/text_grid.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool plate_carree(void *unused, double xy[2]) {
    (void)unused;
    xy[0] /= 111320;
    xy[1] /= 111320;
    return true;
}

static bool read_raster(const uint8_t *bytes, size_t count, const char *text, const ReadOptions *options,
                        HeightFile *file, cuesta_error *error) {
    Header is = {0};
    memcpy(&is, bytes, count < sizeof is ? count : sizeof is);
    Raster raster = {.format = "fuzz",
                     .width = is.width,
                     .height = is.height,
                     .type = {"uuif"[is.type & 3], 1 << (is.type >> 2 & 3), is.type & 16},
                     .channels = 1 + is.channels % 4,
                     .is_picture = is.flags & 1,
                     .is_lossy = is.flags & 2,
                     .bits = is.bits,
                     .orientation = is.orientation,
                     .has_nodata = is.flags & 4,
                     .nodata = is.nodata,
                     .scale = is.scale,
                     .offset = is.offset,
                     .unit = text,
                     .is_depth = is.flags & 8,
                     .system = {(SystemKind)(is.system % 3), is.unit, is.radius_m, 0, plate_carree},
                     .own_ground = text};
    memcpy(raster.transform, is.transform, sizeof is.transform);
    size_t needed = (size_t)is.width * is.height * (size_t)raster.channels * (size_t)raster.type.bytes;
    raster.width = count >= sizeof is + needed ? raster.width : 0;
    raster.samples = raster.width ? bytes + count - needed : NULL;
    raster.mask = is.flags & 16 ? raster.samples : NULL;
    return height_file_from_raster(&raster, text, options, file, error);
}

static void check_promises(HeightFile *file, uint8_t choice) {
    bool sound = height_file_fit_globe(file);
    if (choice & 128) {
        height_file_to_shares(file, true, false);
    } else {
        height_file_set_range(file, -10, 10, NAN);
    }
    sound &= file->width > 0 && file->height > 0 && isfinite(file->cell_m + file->row_m + file->step) &&
             fabs(file->latitude_deg) <= 90 && isfinite(file->place.north + file->place.west);
    for (int32_t i = 0; i < file->width * file->height; i++) {
        sound &= !isinf(file->values[i]);
    }
    if (!sound) {
        abort();
    }
}

static void check_text(const uint8_t *bytes, size_t count) {
    TextGrid grid;
    cuesta_error error;
    (void)text_grid_kind(bytes, count);
    if (text_grid_tidy(bytes, count, &grid, &error) ? !grid.text || strlen(grid.text) != grid.length
                                                    : !error.message[0]) {
        abort();
    }
    free(grid.text);
}

static void check_heights(const char *format, const uint8_t *bytes, size_t count, const char *text, uint8_t choice) {
    int32_t raw_side = strcmp(format, "raw") == 0 ? choice >> 4 : 0;
    ReadOptions options = {.raw_width = raw_side,
                           .raw_height = raw_side + 1,
                           .globe = choice & 4,
                           .flip = choice & 8,
                           .colours = (Colours)(choice % 5),
                           .max_cells = 1 << 16};
    HeightFile file;
    cuesta_error error;
    if ((strcmp(format, "raster") == 0 ? read_raster : height_file_from_bytes)(bytes, count, text, &options, &file,
                                                                               &error)) {
        check_promises(&file, choice);
        height_file_free(&file);
    } else if (!error.message[0]) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *format = getenv("FUZZ_FORMAT");
    if (size < 2 || !format) {
        return 0;
    }
    char text[256] = "";
    size_t count = size - 1;
    for (size_t length = 0; length + 3 <= size && length < sizeof text; length++) {
        if (memcmp(data + size - 3 - length, "@@", 2) == 0) {
            count = size - 3 - length;
            memcpy(text, data + count + 2, length);
            break;
        }
    }
    uint8_t *bytes = malloc(count ? count : 1); /* so that a read past the end is seen */
    if (!bytes) {
        return 0;
    }
    memcpy(bytes, data, count);
    if (strcmp(format, "text") == 0) {
        check_text(bytes, count);
    } else {
        check_heights(format, bytes, count, text, data[size - 1]);
    }
    free(bytes);
    return 0;
}
