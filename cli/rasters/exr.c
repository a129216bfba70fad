/* Which of an OpenEXR picture's channels holds the heights. */
#include "rasters/exr_file.h"
#include "rasters/rasters.h"

#include <strings.h>

/* The likeliest first. Z is a render's distance from the camera, unless nothing else varies. */
static const char *const LIKELY_NAMES[] = {"height", "heights", "heightmap", "elevation", "displacement", "h", "y",
                                           "r",      "g",       "b",         "z"};
enum { LIKELY_COUNT = sizeof LIKELY_NAMES / sizeof LIKELY_NAMES[0], ALPHA_RANK = 2 * LIKELY_COUNT + 1 };

static const char *last_part(const char *name) { return strrchr(name, '.') ? strrchr(name, '.') + 1 : name; }

/* The layer's name counts first, as in "Height.R", and then the channel's. */
static int32_t rank_of(const char *name) {
    const char *own = last_part(name);
    if (strcasecmp(own, "a") == 0) {
        return ALPHA_RANK;
    }
    for (int32_t i = 0; i < LIKELY_COUNT; i++) {
        size_t length = strlen(LIKELY_NAMES[i]);
        bool names_layer = length > 1 && strncasecmp(name, LIKELY_NAMES[i], length) == 0 && name[length] == '.';
        if (names_layer || strcasecmp(own, LIKELY_NAMES[i]) == 0) {
            return i + (own > name && !names_layer && length == 1 ? LIKELY_COUNT : 0);
        }
    }
    return 2 * LIKELY_COUNT;
}

static bool varies(const float *samples, size_t cells) {
    size_t same = 1;
    while (same < cells && samples[same] == samples[0]) {
        same++;
    }
    return same < cells;
}

static bool fail_damaged(Reader *reader) {
    return read_fail(reader, "the EXR is damaged, truncated or too large (%.300s). " COPY_AGAIN, exr_complaint());
}

/* Leaves the likeliest channel that is not blank in `samples`, and returns its index; or -1 after a failure. */
static int32_t read_heights(Reader *reader, ExrFile *exr, const char *wanted, float *samples, const char *names) {
    int32_t last = -1;
    for (int32_t rank = 0; rank <= ALPHA_RANK; rank++) {
        const char *name;
        for (int32_t i = 0; (name = exr_channel_name(exr, i)) != NULL; i++) {
            bool is_wanted = !wanted || strcasecmp(name, wanted) == 0 || strtol(wanted, NULL, 10) == i + 1;
            if (rank_of(name) != rank || !is_wanted) {
                continue;
            }
            if (!exr_read_channel(exr, i, samples)) {
                fail_damaged(reader);
                return -1;
            }
            if (varies(samples, file_cells(reader->file))) {
                return i;
            }
            last = last < 0 ? i : last;
        }
    }
    if (last < 0) {
        read_fail(reader, "it has no such channel. Give --band one of: %s.", names);
    }
    return last < 0 || exr_read_channel(exr, last, samples) || fail_damaged(reader) ? last : -1;
}

/* Where the alpha of the heights' own layer is 0, there are no data; but an alpha that is 0 throughout is unused. */
static bool apply_alpha(Reader *reader, ExrFile *exr, const char *heights_name, float *samples, float *alpha) {
    size_t cells = file_cells(reader->file), layer = (size_t)(last_part(heights_name) - heights_name);
    const char *name;
    for (int32_t i = 0; (name = exr_channel_name(exr, i)) != NULL; i++) {
        if (name == heights_name || strncmp(name, heights_name, layer) != 0 || strcasecmp(name + layer, "a") != 0) {
            continue;
        }
        if (!exr_read_channel(exr, i, alpha)) {
            return fail_damaged(reader);
        }
        for (size_t cell = 0, end = varies(alpha, cells) ? cells : 0; cell < end; cell++) {
            samples[cell] = alpha[cell] > 0 ? samples[cell] : NAN;
        }
    }
    return true;
}

static bool read_channels(Reader *reader, const RasterSource *source, ExrFile *exr, Raster *raster, float *samples) {
    char names[160] = "";
    int32_t count = 0;
    for (const char *name; (name = exr_channel_name(exr, count)) != NULL; count++) {
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", count ? ", " : "", name);
    }
    int32_t chosen = read_heights(reader, exr, source->band, samples, names);
    raster->samples = samples;
    if (chosen < 0 ||
        !apply_alpha(reader, exr, exr_channel_name(exr, chosen), samples, samples + file_cells(reader->file)) ||
        !height_file_from_raster(raster, source->path, &source->options, reader->file, reader->error)) {
        return false;
    }
    if (count > 1 && !source->band) {
        read_note(reader, "Read the channel %.40s of %s; --band chooses another.", exr_channel_name(exr, chosen),
                  names);
    }
    return true;
}

bool read_exr(Reader *reader, const RasterSource *source) {
    const uint16_t one = 1;
    Raster raster = {.format = "OpenEXR picture", .type = {'f', sizeof(float), !*(const uint8_t *)&one}, .channels = 1};
    ExrFile *exr = exr_open(source->bytes, source->count, CUESTA_MAX_SIDE, &raster.width, &raster.height);
    bool is_read = exr ? read_set_size(reader, raster.width, raster.height) : fail_damaged(reader);
    float *samples = is_read ? calloc(file_cells(reader->file), 2 * sizeof *samples) : NULL; /* and room for alpha */
    is_read = is_read && (samples ? read_channels(reader, source, exr, &raster, samples)
                                  : read_fail(reader, "there is not enough memory for it. Crop or shrink the map."));
    free(samples);
    exr_close(exr);
    return is_read;
}
