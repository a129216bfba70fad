/* From decoded samples, or from the bytes of a format that needs no library, to a map. */
#include "read/reader.h"

static bool take_raster(Reader *reader, const Raster *raster) {
    HeightFile *file = reader->file;
    file->format = raster->format;
    bool has_levels = raster->type.kind == 'u' && (raster->type.bytes == 1 || raster->type.bytes == 2);
    if (!sample_type_is_known(raster->type) || raster->channels < 1 || raster->channels > 4 ||
        (raster->is_picture && !has_levels)) {
        return read_fail(reader, "its samples are of a type that holds no heights. Save it as float32.");
    }
    if (!read_set_size(reader, raster->width, raster->height) || !read_allocate(reader)) {
        return false;
    }
    /* GIS programs also keep a survey's numbers in grey pictures, and say so beside them. */
    bool holds_numbers = raster->channels <= 2 && (raster_states_heights(raster) || reader->options.unit_m > 0 ||
                                                   (raster_is_placed(raster) && raster->type.bytes == 2));
    if (raster->is_picture && !holds_numbers) {
        picture_to_heights(reader, raster);
    } else {
        samples_decode(raster->type, raster->samples, (size_t)raster->type.bytes * (size_t)raster->channels,
                       file_cells(file), file->values);
        for (size_t i = 0, cells = file_cells(file); (raster->mask || raster->channels == 2) && i < cells; i++) {
            int32_t rgba[4] = {0, 0, 0, !raster->mask || raster->mask[i]};
            if (raster->is_picture) {
                picture_pixel(raster, i, rgba);
            }
            file->values[i] = rgba[3] ? file->values[i] : NAN;
        }
        if (raster->has_nodata) {
            samples_mark_missing(file, sample_from_double(raster->nodata));
        }
        numbers_to_heights(reader, raster);
    }
    return raster_is_placed(raster) ? place_raster(reader, raster) : read_turn(reader, exif_turn(raster->orientation));
}

static bool begins_with(const Reader *reader, const char *start) {
    return reader->count >= strlen(start) && memcmp(reader->bytes, start, strlen(start)) == 0;
}

static bool refuse(Reader *reader) {
    static const char UNPACK[] = "this is a compressed archive. Unpack it, and import the heightmap inside.";
    static const char PAGE[] = "this is a web page, not a heightmap. Download the file itself.";
    static const char *const MISTAKES[][2] = {
        {"PK\3\4", UNPACK},
        {"\x1f\x8b\x08", UNPACK},
        {"8BPS", "this is a Photoshop document, which Cuesta does not read. Export it as PNG or TIFF."},
        {"<!DOCTYPE", PAGE},
        {"<!doctype", PAGE},
        {"<VRTDataset", "this VRT only points to other files, which might lie anywhere. Make one GeoTIFF of it with "
                        "`gdal_translate FILE map.tif`."},
        {"version https://git-lfs", "this is a Git LFS pointer. Fetch the real file with `git lfs pull`."}};
    for (size_t i = 0; i < sizeof MISTAKES / sizeof MISTAKES[0]; i++) {
        if (begins_with(reader, MISTAKES[i][0])) {
            return read_fail(reader, "%s", MISTAKES[i][1]);
        }
    }
    if (name_ends(reader->name, ".hgt")) {
        return read_fail(reader, "this SRTM tile is truncated, or renamed. Its name must begin with its corner, as "
                                 "N57E011.hgt does, and it must hold 1201 x 1201, 1801 x 3601 or 3601 x 3601 samples.");
    }
    return read_fail(reader,
                     "this is no heightmap of a known format, or it is truncated. Convert it to GeoTIFF or PNG; "
                     "or, if it holds bare samples, give its size with --size WxH.");
}

static bool take_bytes(Reader *reader) {
    return reader->count == 0                 ? read_fail(reader, "the file is empty. " COPY_AGAIN)
           : begins_with(reader, "\x93NUMPY") ? read_npy(reader)
           : height_file_may_be_raw(reader->name, &reader->options) ? read_raw(reader)
                                                                    : refuse(reader);
}

static bool finish(Reader *reader, bool is_read) {
    float least = 0, most = 0;
    if (is_read) {
        samples_range(reader->file, &least, &most);
    }
    if (least > most) {
        is_read = read_fail(reader, "every sample is marked as having no data. Check the area and the nodata value "
                                    "that it was exported with.");
    }
    if (!is_read) {
        height_file_free(reader->file);
    }
    return is_read && read_turn(reader, (Turn){.mirrors_rows = reader->options.flip});
}

bool height_file_from_raster(const Raster *raster, const char *name, const ReadOptions *options, HeightFile *file,
                             cuesta_error *error) {
    *file = (HeightFile){0};
    *error = (cuesta_error){0};
    Reader reader = {NULL, 0, name, *options, file, error};
    return finish(&reader, take_raster(&reader, raster));
}

bool height_file_from_bytes(const uint8_t *bytes, size_t count, const char *name, const ReadOptions *options,
                            HeightFile *file, cuesta_error *error) {
    *file = (HeightFile){0};
    *error = (cuesta_error){0};
    Reader reader = {bytes, count, name, *options, file, error};
    return finish(&reader, take_bytes(&reader));
}

void height_file_free(HeightFile *file) {
    free(file->values);
    *file = (HeightFile){0};
}

void height_file_set_range(HeightFile *file, double low_m, double high_m, double sea_level) {
    float least = 0, most = (float)file->white;
    if (file->white == 0) {
        samples_range(file, &least, &most);
    }
    double span = most > least ? (double)most - least : 1;
    double from = isnan(sea_level) ? least : (float)sea_level, from_m = isnan(sea_level) ? low_m : 0;
    for (size_t i = 0, cells = file_cells(file); i < cells; i++) {
        file->values[i] = sample_from_double(from_m + ((double)file->values[i] - from) / span * (high_m - low_m));
    }
    file->step *= fabs(high_m - low_m) / span;
    file->white = 0;
}
