/* Where a raster lies, and which way round. */
#include "read/reader.h"

#include <ctype.h>

enum { KEY_RASTER_TYPE = 1025, RASTER_IS_AREA = 1 };

static double determinant(const double transform[6]) {
    return transform[1] * transform[5] - transform[2] * transform[4];
}

bool raster_is_placed(const Raster *raster) {
    const double *transform = raster->transform;
    bool is_sound = fabs(determinant(transform)) > 1e-24;
    for (int32_t i = 0; i < 6; i++) {
        is_sound &= fabs(transform[i]) < (i % 3 == 0 ? 1e12 : 1e9);
    }
    return is_sound;
}

/* Our corner is always the outer one, so the keys that are kept must say so too. */
static void keep_tags(FilePlace *place, const GeoTags *tags) {
    place->tags = *tags;
    for (int32_t at = 4; at + 4 <= tags->key_count; at += 4) {
        if (tags->keys[at] == KEY_RASTER_TYPE) {
            place->tags.keys[at + 3] = RASTER_IS_AREA;
        }
    }
}

/* Without a system, only the numbers can tell. No survey has cells of a few centimetres so near its grid's origin. */
static bool looks_like_degrees(const HeightFile *file) {
    const FilePlace *place = &file->place;
    double across = place->step_x * file->width, south = place->north - place->step_y * file->height;
    double slack = fmax(1, place->step_x);
    bool fits = place->west >= -180 - slack && place->west + across <= 360 + slack && south >= -90 - slack &&
                place->north <= 90 + slack;
    bool at_origin = fabs(place->west) <= place->step_x && fabs(south) <= place->step_y;
    return fits && (place->step_x < 0.01 || across >= 359 || (place->step_x < 0.5 && !at_origin));
}

/* Finds the turn that puts east to the right and north on top, or that at least unmirrors a rotated grid, and changes
 * the transform to suit. */
static Turn turn_upright(double transform[6], int32_t width, int32_t height) {
    const double slack = 1e-9;
    double *t = transform, size = sqrt(fabs(determinant(t)));
    Turn turn = {.swaps_axes = fabs(t[1]) + fabs(t[5]) < slack * size};
    if (turn.swaps_axes) {
        memcpy(t, (double[]){t[0], t[2], t[1], t[3], t[5], t[4]}, 6 * sizeof *t);
    }
    if (fabs(t[2]) + fabs(t[4]) < slack * size) {
        t[2] = t[4] = 0;
        turn.mirrors_cols = t[1] < 0;
    }
    turn.mirrors_rows = (determinant(t) > 0) != turn.mirrors_cols;
    for (int32_t at = 0; at < 6; at += 3) {
        if (turn.mirrors_cols) {
            t[at] += t[at + 1] * (turn.swaps_axes ? height : width);
            t[at + 1] = -t[at + 1];
        }
        if (turn.mirrors_rows) {
            t[at] += t[at + 2] * (turn.swaps_axes ? width : height);
            t[at + 2] = -t[at + 2];
        }
    }
    return turn;
}

static void place_map(Reader *reader, const double transform[6], RasterSystem system, const char *own_ground) {
    HeightFile *file = reader->file;
    FilePlace *place = &file->place;
    const double *t = transform;
    *place = (FilePlace){true, false, t[0], t[3], hypot(t[1], t[4]), hypot(t[2], t[5]), {0}};
    if (system.kind == SYSTEM_NONE && looks_like_degrees(file)) {
        system = (RasterSystem){.kind = SYSTEM_GEOGRAPHIC, .unit = 1};
        read_note(reader, "Took the cell size of %g to be in degrees; --cell gives it in metres.", place->step_x);
    }
    place->in_degrees = system.kind == SYSTEM_GEOGRAPHIC;
    if (t[2] == 0 && t[4] == 0) {
        keep_tags(place, &system.tags);
    } else {
        read_note(reader,
                  "The grid is rotated by %.3g degrees. Its top is taken as north, and its coordinate system is not "
                  "kept; gdalwarp makes it north-up.",
                  atan2(t[4], t[1]) * RADIAN_DEG);
    }
    ground_measure(file, transform, &system, own_ground);
}

bool place_raster(Reader *reader, const Raster *raster) {
    double transform[6];
    memcpy(transform, raster->transform, sizeof transform);
    if (!read_turn(reader, turn_upright(transform, raster->width, raster->height))) {
        return false;
    }
    place_map(reader, transform, raster->system, raster->own_ground);
    return true;
}

static bool tile_to_degrees(void *unused, double xy[2]) {
    (void)unused;
    xy[0] = xy[0] / EARTH_RADIUS_M * RADIAN_DEG;
    xy[1] = atan(sinh(xy[1] / EARTH_RADIUS_M)) * RADIAN_DEG;
    return true;
}

/* The keys are a header, a projected model, pixels as areas, and EPSG:3857. */
static const RasterSystem TILE_SYSTEM = {
    .kind = SYSTEM_PLANE,
    .unit = 1,
    .to_degrees = tile_to_degrees,
    .tags = {.key_count = 16, .keys = {1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, 3857}}};

/* Map tiles are named .../ZOOM/X/Y.png, or the same with dashes or underscores. */
void place_from_tile_name(Reader *reader) {
    const char *name = reader->name, *at = strrchr(name, '.');
    if (at && at - name > 3 && at[-3] == '@' && at[-1] == 'x') { /* such as @2x, for twice the pixels */
        at -= 3;
    }
    double numbers[3];
    for (int32_t i = 2; i >= 0; i--) {
        const char *end = at;
        while (at && at > name && isdigit((unsigned char)at[-1])) {
            at--;
        }
        if (at == end || (i > 0 && (at == name || !strchr("/\\-_", at[-1])))) {
            return;
        }
        numbers[i] = (double)strtol(at, NULL, 10);
        at -= i > 0;
    }
    HeightFile *file = reader->file;
    double tiles = exp2(fmin(numbers[0], 30)), around_m = 360 / RADIAN_DEG * EARTH_RADIUS_M, tile_m = around_m / tiles;
    if (numbers[0] <= 24 && numbers[1] < tiles && numbers[2] < tiles && file->width == file->height) {
        double west_m = numbers[1] * tile_m - around_m / 2, north_m = around_m / 2 - numbers[2] * tile_m;
        place_map(reader, (double[]){west_m, tile_m / file->width, 0, north_m, 0, -tile_m / file->height}, TILE_SYSTEM,
                  NULL);
    }
}
