/* cli/read/ for the browser, where JavaScript's libraries decode the file. An instance serves one call and is thrown
 * away, so nothing is freed. */
#include "read/reader.h"
#include "read/text_grid.h"

enum { USUAL_FLAT_TOP_M = 1000, USUAL_GLOBE_TOP_M = 6000 };

/* readers.ts supplies these. A key is a path, such as "raster.width"; an absent one gives NaN or NULL. */
double given_number(const char *key);
const void *given_data(const char *key);
bool given_to_degrees(void *user, double xy[2]);
void result_number(const char *key, double value);
void result_text(const char *key, const char *value);
void result_array(const char *key, const void *values, size_t count, size_t bytes_each);

static double number(const char *key) {
    double value = given_number(key);
    return isnan(value) ? 0 : value;
}

static int32_t whole(const char *key) { return (int32_t)number(key); }

/* Copies an array that fits, and returns its length; otherwise 0. */
static int32_t copy(const char *key, void *to, size_t capacity_bytes, size_t bytes_each) {
    char length_key[64];
    snprintf(length_key, sizeof length_key, "%s.length", key);
    size_t count = (size_t)number(length_key);
    if (count == 0 || count > capacity_bytes / bytes_each) {
        return 0;
    }
    memcpy(to, given_data(key), count * bytes_each);
    return (int32_t)count;
}

static void take_system(RasterSystem *system) {
    GeoTags *tags = &system->tags;
    system->kind = !whole("raster.system")               ? SYSTEM_NONE
                   : whole("raster.system.isGeographic") ? SYSTEM_GEOGRAPHIC
                                                         : SYSTEM_PLANE;
    system->unit = number("raster.system.unit");
    system->radius_m = number("raster.system.radius_m");
    system->flattening = number("raster.system.flattening");
    system->to_degrees = whole("raster.system.toDegrees") ? given_to_degrees : NULL;
    tags->key_count = copy("raster.system.tags.keys", tags->keys, sizeof tags->keys, sizeof *tags->keys);
    tags->number_count = copy("raster.system.tags.numbers", tags->numbers, sizeof tags->numbers, sizeof *tags->numbers);
    copy("raster.system.tags.text", tags->text, sizeof tags->text - 1, 1);
}

static Raster given_raster(void) {
    Raster raster = {.format = given_data("raster.format"),
                     .width = whole("raster.width"),
                     .height = whole("raster.height"),
                     .type = {(char)whole("sampleKind"), whole("raster.samples.BYTES_PER_ELEMENT"), false},
                     .channels = whole("channels"),
                     .samples = given_data("raster.samples"),
                     .mask = given_data("raster.mask"),
                     .is_picture = whole("raster.is_picture"),
                     .is_lossy = whole("raster.is_lossy"),
                     .bits = whole("raster.bits"),
                     .has_nodata = !isnan(given_number("raster.nodata")),
                     .nodata = number("raster.nodata"),
                     .scale = number("raster.scale"),
                     .offset = number("raster.offset"),
                     .unit = given_data("raster.unit"),
                     .vertical_unit_m = number("raster.vertical_unit_m"),
                     .is_depth = whole("raster.is_depth"),
                     .own_ground = given_data("raster.own_ground")};
    copy("raster.transform", raster.transform, sizeof raster.transform, sizeof *raster.transform);
    take_system(&raster.system);
    return raster;
}

static void report_place(const FilePlace *place) {
    const GeoTags *tags = &place->tags;
    result_number("georeference.in_degrees", place->in_degrees);
    result_number("georeference.west", place->west);
    result_number("georeference.north", place->north);
    result_number("georeference.step_x", place->step_x);
    result_number("georeference.step_y", place->step_y);
    result_array("georeference.geo_keys", tags->keys, (size_t)tags->key_count, sizeof *tags->keys);
    result_array("georeference.geo_numbers", tags->numbers, (size_t)tags->number_count, sizeof *tags->numbers);
    result_text("georeference.geo_text", tags->text);
}

static void report(const HeightFile *file) {
    result_text("format", file->format);
    result_number("width", file->width);
    result_number("height", file->height);
    result_array("values", file->values, file_cells(file), sizeof *file->values);
    result_number("step", file->step);
    result_number("coloured", file->coloured);
    result_number("cell_m", file->cell_m);
    result_number("row_m", file->row_m);
    result_number("span_deg", file->span_deg);
    result_number("circumference_m", file->circumference_m);
    if (file->has_latitude) {
        result_number("latitude_deg", file->latitude_deg);
    }
    for (int32_t i = 0; i < file->note_count; i++) {
        result_text("notes", file->notes[i]);
    }
    if (file->place.known) {
        report_place(&file->place);
    }
}

static ReadOptions given_options(void) {
    return (ReadOptions){.raw_width = whole("size.0"),
                         .raw_height = whole("size.1"),
                         .raw_type = {(char)whole("rawKind"), whole("rawBytes"), false},
                         .globe = whole("globe"),
                         .flip = whole("flip"),
                         .has_range = whole("range_m") || whole("role"),
                         .colours = (Colours)whole("colourCode"),
                         .unit_m = number("unit_m"),
                         .max_cells = whole("mostSamples")};
}

/* The visitor's "range_m" counts first; for levels, then a height.json's "levels_m". */
static void bring_to_metres(HeightFile *file, bool is_globe) {
    float least, most;
    samples_range(file, &least, &most);
    double low_m = least, high_m = most, sea_level = given_number("sea_level");
    if (whole("range_m")) {
        low_m = number("range_m.0");
        high_m = number("range_m.1");
    } else if (file->white > 0) {
        low_m = number("levels_m.0");
        high_m = whole("levels_m") ? number("levels_m.1") : is_globe ? USUAL_GLOBE_TOP_M : USUAL_FLAT_TOP_M;
    }
    if (whole("range_m") || file->white > 0) {
        height_file_set_range(file, low_m, high_m, sea_level);
    } else {
        for (size_t i = 0; !isnan(sea_level) && i < file_cells(file); i++) {
            file->values[i] -= (float)sea_level;
        }
    }
    result_array("range_m", (double[]){low_m, high_m}, 2, sizeof low_m);
}

/* Reads "raster", or else "bytes". */
void read_file(void) {
    ReadOptions options = given_options();
    Raster raster = given_raster();
    const char *name = given_data("name");
    HeightFile file;
    cuesta_error error;
    if (!(raster.samples ? height_file_from_raster(&raster, name, &options, &file, &error)
                         : height_file_from_bytes(given_data("bytes"), (size_t)number("bytes.length"), name, &options,
                                                  &file, &error))) {
        result_text("refusal", error.message);
        return;
    }
    result_number("white", file.white);
    result_number("file_width", file.width);
    result_number("file_height", file.height);
    if (whole("role")) {
        height_file_to_shares(&file, strcmp(given_data("role"), "land") == 0, whole("inverted"));
    } else {
        bool is_globe = isnan(given_number("globe")) ? file.circumference_m > 0 : options.globe;
        result_number("is_globe", is_globe);
        bring_to_metres(&file, is_globe);
        if (is_globe && !height_file_fit_globe(&file)) {
            result_text("refusal", "there is not enough memory to read it");
            return;
        }
    }
    report(&file);
}

/* Gives "text" if "bytes" are an ESRI grid, and nothing if they are not. */
void tidy_grid(void) {
    const uint8_t *bytes = given_data("bytes");
    size_t count = (size_t)number("bytes.length");
    TextGrid grid;
    cuesta_error error;
    if (text_grid_kind(bytes, count) != TEXT_ESRI_GRID) {
        return;
    }
    if (text_grid_tidy(bytes, count, &grid, &error)) {
        result_array("text", grid.text, grid.length, 1);
    } else {
        result_text("refusal", error.message);
    }
}
