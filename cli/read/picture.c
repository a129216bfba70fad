/* Pixels as heights: by brightness, or by one of the codes that map tiles use. On the way, an 8-bit pixel is held as
 * 0xRRGGBB, which a float holds exactly, and a wholly transparent one as NaN. */
#include "read/reader.h"

/* Channels further apart than this, out of 255, are a colour rather than a tinted or compressed grey. */
enum { GREY_TOLERANCE = 12 };

/* The most that JPEG's ripples lift black. */
enum { RINGING_LEVELS = 3 };

static int32_t channel(float pixel, int32_t index) { return (int32_t)pixel >> (16 - 8 * index) & 255; }

/* Tiles are filled with black or white where they have no data: no ground has either code. */
static bool is_tile_filler(float pixel) { return isnan(pixel) || pixel == 0 || pixel == 0xffffff; }

/* The weights of ITU-R BT.601, as whole numbers so that a grey keeps its exact level. */
static float brightness(int32_t red, int32_t green, int32_t blue) {
    return (float)((299 * red + 587 * green + 114 * blue) / 1000.0);
}

static bool is_colour(int32_t red, int32_t green, int32_t blue, int32_t tolerance) {
    return abs(red - green) > tolerance || abs(green - blue) > tolerance;
}

static void take_pixels(const Raster *raster, HeightFile *file) {
    size_t cells = file_cells(file), coloured = 0;
    bool is_deep = raster->type.bytes == 2, any_shows = false;
    int32_t rgba[4];
    for (size_t i = 0; i < cells && !any_shows; i++) { /* some programs leave an unused alpha channel at 0 */
        picture_pixel(raster, i, rgba);
        any_shows = rgba[3] || raster->has_nodata;
    }
    for (size_t i = 0; i < cells; i++) {
        picture_pixel(raster, i, rgba);
        bool shows = rgba[3] || !any_shows;
        coloured += shows && is_colour(rgba[0], rgba[1], rgba[2], (is_deep ? 257 : 1) * GREY_TOLERANCE);
        file->values[i] = !shows    ? NAN
                          : is_deep ? brightness(rgba[0], rgba[1], rgba[2])
                                    : (float)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    }
    file->coloured = coloured > cells / 100;
}

/* In a coded tile, red keeps within what Earth's heights allow, and each channel changes far less than the next. */
static Colours guess_colours(const HeightFile *file) {
    int32_t least_red = 255, most_red = 0;
    int64_t change[3] = {0};
    bool grey = true;
    const float *before = NULL;
    for (const float *pixel = file->values, *end = pixel + file_cells(file); pixel < end; pixel++) {
        if (is_tile_filler(*pixel)) {
            continue;
        }
        int32_t red = channel(*pixel, 0);
        least_red = red < least_red ? red : least_red;
        most_red = red > most_red ? red : most_red;
        grey &= !is_colour(red, channel(*pixel, 1), channel(*pixel, 2), GREY_TOLERANCE);
        for (int32_t c = 0; before && c < 3; c++) {
            change[c] += abs(channel(*pixel, c) - channel(*before, c));
        }
        before = pixel;
    }
    if (!grey && least_red >= 84 && most_red <= 163 && 16 * change[0] <= change[1]) {
        return COLOURS_TERRARIUM;
    }
    bool is_terrain_rgb = !grey && most_red >= 1 && most_red <= 2 && 2 * change[1] <= change[2];
    return is_terrain_rgb ? COLOURS_TERRAIN_RGB : COLOURS_BRIGHTNESS;
}

static void decode_tile(Reader *reader, Colours colours) {
    HeightFile *file = reader->file;
    bool terrarium = colours == COLOURS_TERRARIUM;
    for (size_t i = 0, cells = file_cells(file); i < cells; i++) {
        double code = file->values[i];
        file->values[i] =
            is_tile_filler(file->values[i]) ? NAN : (float)(terrarium ? code / 256 - 32768 : (code - 100000) / 10);
    }
    file->format = terrarium ? "Terrarium tile" : "Terrain-RGB tile";
    file->coloured = false;
    if (reader->options.colours == COLOURS_AUTO) {
        read_note(reader, "Read the colours as the heights of a %s; --colours brightness reads a plain picture.",
                  file->format);
    }
}

/* A picture widened from 8 bits has the same terraces. */
static bool holds_only_8_bits(const HeightFile *file) {
    bool repeated = true, shifted = true;
    for (size_t i = 0, cells = file_cells(file); i < cells && (repeated || shifted); i++) {
        int32_t level = isnan(file->values[i]) ? 0 : (int32_t)file->values[i];
        repeated &= level % 257 == 0;
        shifted &= level % 256 == 0;
    }
    return repeated || shifted;
}

/* Compression leaves faint ripples in a black sea, each of which would be an islet. */
static void calm_black(HeightFile *file) {
    size_t cells = file_cells(file), black = 0;
    for (size_t i = 0; i < cells; i++) {
        black += file->values[i] == 0;
    }
    for (size_t i = 0; black > cells / 50 && i < cells; i++) {
        file->values[i] = file->values[i] <= RINGING_LEVELS ? 0 : file->values[i];
    }
}

void picture_to_heights(Reader *reader, const Raster *raster) {
    HeightFile *file = reader->file;
    take_pixels(raster, file);
    if (raster->type.bytes == 2) {
        file->white = 65535;
        file->step = holds_only_8_bits(file) ? 257 : 0;
    } else {
        Colours colours = reader->options.colours == COLOURS_AUTO ? guess_colours(file) : reader->options.colours;
        if (colours == COLOURS_TERRARIUM || colours == COLOURS_TERRAIN_RGB) {
            decode_tile(reader, colours);
            if (!raster_is_placed(raster)) {
                place_from_tile_name(reader);
            }
            return;
        }
        for (float *pixel = file->values, *end = pixel + file_cells(file); pixel < end; pixel++) {
            *pixel = isnan(*pixel) ? NAN : brightness(channel(*pixel, 0), channel(*pixel, 1), channel(*pixel, 2));
        }
        file->white = 255;
        file->step = 255.0 / stored_white(raster);
    }
    if (file->coloured && reader->options.colours == COLOURS_SKETCH && sketch_by_blueness(raster, file)) {
        file->coloured = false;
    } else if (raster->is_lossy) {
        calm_black(file);
    }
}
