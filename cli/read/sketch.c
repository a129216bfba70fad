/* Pictures that steer a world: which part of a sketch is land, and where paint raises ranges. */
#include "read/reader.h"

/* Blueness is blue less the mean of red and green, from -255 to 255. The palest blue of an atlas's sea has about 25. */
enum { BIN_WIDTH = 8, BINS = 512 / BIN_WIDTH, LEAST_BLUE = 16, DARK = 64, LIGHT = 192 };

/* A colour on less of the picture than this is an outline, lettering, or the blend at an edge. */
static const double LEAST_COLOUR_SHARE = 0.005;

typedef struct Tones {
    bool is_used[BINS];
    bool has_black_edge; /* more of it than is white */
} Tones;

static double level_of(const Raster *raster, int32_t value) { return raster->type.bytes == 2 ? value / 257.0 : value; }
static double blueness(const Raster *raster, const int32_t rgba[4]) {
    return level_of(raster, 2 * rgba[2] - rgba[0] - rgba[1]) / 2;
}
static int32_t bin_of(double blue) { return (int32_t)(blue + 256) / BIN_WIDTH; }
static double bin_middle(int32_t bin) { return (bin + 0.5) * BIN_WIDTH - 256; }

static Tones count_tones(const Raster *raster, const HeightFile *file) {
    size_t cells = file_cells(file), width = (size_t)file->width, counts[BINS] = {0}, black = 0, white = 0;
    for (size_t i = 0; i < cells; i++) {
        int32_t rgba[4];
        picture_pixel(raster, i, rgba);
        if (!isnan(file->values[i])) {
            counts[bin_of(blueness(raster, rgba))]++;
            bool on_edge = i < width || i >= cells - width || (i + 1) % width <= 1;
            black += on_edge && level_of(raster, rgba[0] | rgba[1] | rgba[2]) < DARK;
            white += on_edge && level_of(raster, rgba[0] & rgba[1] & rgba[2]) >= LIGHT;
        }
    }
    double least = LEAST_COLOUR_SHARE * (double)cells;
    Tones tones = {.has_black_edge = black > white};
    for (int32_t bin = 0; bin < BINS; bin++) {
        tones.is_used[bin] = (double)counts[bin] > least;
    }
    return tones;
}

/* The next bin in use, or one past either end. */
static int32_t next_used(const Tones *tones, int32_t bin, int32_t way) {
    do {
        bin += way;
    } while (bin >= 0 && bin < BINS && !tones->is_used[bin]);
    return bin;
}

/* Where there are blues and other colours, every blue is sea. Otherwise the bluest colour is. Returns false, and
 * leaves the brightness, if blueness does not part the picture. */
bool sketch_by_blueness(const Raster *raster, HeightFile *file) {
    Tones tones = count_tones(raster, file);
    int32_t land = next_used(&tones, bin_of(LEAST_BLUE), -1), sea = next_used(&tones, land, 1);
    bool white_is_land = sea >= BINS && tones.has_black_edge; /* it is no bluer than black */
    if (land < 0 || sea >= BINS) {
        sea = next_used(&tones, BINS, -1);
        for (land = next_used(&tones, sea, -1); land >= 0 && land == sea - 1; land = next_used(&tones, sea, -1)) {
            sea = land;
        }
        if (land < 0) {
            return false;
        }
    }
    for (size_t i = 0, cells = file_cells(file); i < cells; i++) {
        int32_t rgba[4];
        picture_pixel(raster, i, rgba);
        double share = (bin_middle(sea) - blueness(raster, rgba)) / (bin_middle(sea) - bin_middle(land));
        double crisp = fmin(fmax(2 * share - 0.5, 0), 1); /* each colour's own spread is pure land or sea */
        file->values[i] =
            isnan(file->values[i]) ? 0 : (float)fmax(file->white * crisp, white_is_land ? file->values[i] : 0);
    }
    return true;
}

/* Transparent is 0, and dark paint on a transparent sheet counts by its shape alone, as one colour of land does. */
void height_file_to_shares(HeightFile *file, bool is_land, bool inverted) {
    size_t cells = file_cells(file);
    float least, most;
    samples_range(file, &least, &most);
    bool has_gaps = false;
    for (size_t i = 0; i < cells; i++) {
        has_gaps |= isnan(file->values[i]) != 0;
    }
    bool by_shape = has_gaps && (most <= file->white / 2 || (is_land && file->coloured)), in_metres = file->white == 0;
    float full = in_metres ? most : (float)file->white;
    for (size_t i = 0; i < cells; i++) {
        float value = file->values[i];
        float share = by_shape               ? (float)!isnan(value)
                      : !(value > 0)         ? 0
                      : in_metres && is_land ? 1
                                             : fminf(value / full, 1);
        file->values[i] = inverted ? 1 - share : share;
    }
    file->coloured &= !by_shape;
}
