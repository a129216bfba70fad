/* One of GDAL's datasets as a Raster. */
#include "rasters/rasters.h"
#include "rasters/read_png.h"

#include <cpl_string.h>

static const char *const PICTURE_DRIVERS[] = {"PNG", "JPEG", "WEBP", "GIF", "BMP", "TGA", "PNM", "SGI", NULL};
static const char *const HEIGHT_NAMES[] = {"elevation", "height",  "z",     "dem", "topo",
                                           "altitude",  "surface", "Band1", NULL};

typedef struct Bands {
    GDALDatasetH dataset;
    int numbers[3], count; /* of the heights, or of red, green and blue */
    GDALRasterBandH first, alpha;
    GDALColorTableH palette;
    int others; /* that might have been the heights */
} Bands;

static const char *driver_of(GDALDatasetH dataset) { return GDALGetDriverShortName(GDALGetDatasetDriver(dataset)); }

static const char *item_or(GDALMajorObjectH object, const char *name, const char *domain, const char *otherwise) {
    const char *value = GDALGetMetadataItem(object, name, domain);
    return value ? value : otherwise;
}

static void tell_of_files(const RasterSource *source, GDALDatasetH dataset) {
    char **paths = GDALGetFileList(dataset);
    for (char **path = paths; path && *path; path++) {
        source->on_file(*path);
    }
    CSLDestroy(paths);
}

static bool choose_bands(Reader *reader, const char *wanted, Bands *bands) {
    int count = GDALGetRasterCount(bands->dataset), colours[3] = {0}, chosen = 0;
    for (int number = count; number >= 1; number--) {
        GDALRasterBandH band = GDALGetRasterBand(bands->dataset, number);
        GDALColorInterp role = GDALGetRasterColorInterpretation(band);
        if (role >= GCI_RedBand && role <= GCI_BlueBand) {
            colours[role - GCI_RedBand] = number;
        }
        bool is_alpha = role == GCI_AlphaBand && number > 1;
        bands->alpha = is_alpha ? band : bands->alpha;
        bands->others += !is_alpha && number > 1;
        bool is_wanted =
            wanted ? strtol(wanted, NULL, 10) == number || EQUAL(wanted, GDALGetDescription(band)) : number == 1;
        chosen = is_wanted ? number : chosen;
    }
    if (!chosen) {
        return read_fail(reader, "it has no band \"%.60s\". Give --band a number from 1 to %d.", wanted ? wanted : "1",
                         count);
    }
    bands->first = GDALGetRasterBand(bands->dataset, chosen);
    GDALDataType type = GDALGetRasterDataType(bands->first);
    bool is_rgb = !wanted && colours[0] && colours[1] && colours[2] && (type == GDT_Byte || type == GDT_UInt16);
    bands->count = is_rgb ? 3 : 1;
    memcpy(bands->numbers, is_rgb ? colours : (int[]){chosen, 0, 0}, sizeof bands->numbers);
    bands->others = is_rgb || wanted ? 0 : bands->others;
    return !GDALDataTypeIsComplex(type) ||
           read_fail(reader, "it holds complex numbers, not heights. Save it as float32.");
}

static void describe_place(GDALDatasetH dataset, Raster *raster) {
    if (GDALGetGeoTransform(dataset, raster->transform) != CE_None &&
        !GDALGCPsToGeoTransform(GDALGetGCPCount(dataset), GDALGetGCPs(dataset), raster->transform, true)) {
        memset(raster->transform, 0, sizeof raster->transform);
    }
    /* Some drivers answer with the pixels' own numbers, which would turn the map over. */
    const double *t = raster->transform;
    if (t[0] == 0 && t[1] == 1 && t[2] == 0 && t[3] == 0 && t[4] == 0 && t[5] == 1) {
        memset(raster->transform, 0, sizeof raster->transform);
    }
    if (EQUAL(driver_of(dataset), "Terragen") || EQUAL(driver_of(dataset), "Leveller")) { /* their y runs south */
        raster->transform[5] = -fabs(raster->transform[5]);
    }
    raster->orientation = (int32_t)strtol(item_or(dataset, "EXIF_Orientation", NULL, "1"), NULL, 10);
    raster->own_ground = GDALGetMetadataItem(dataset, "CUESTA_GROUND", NULL);
}

static void describe_samples(Bands *bands, Raster *raster) {
    GDALRasterBandH band = bands->first;
    GDALDataType type = GDALGetRasterDataType(band);
    const uint16_t one = 1;
    bool is_signed =
        GDALDataTypeIsSigned(type) || EQUAL(item_or(band, "PIXELTYPE", "IMAGE_STRUCTURE", ""), "SIGNEDBYTE");
    raster->type = (SampleType){(char)(GDALDataTypeIsFloating(type) ? 'f'
                                       : is_signed                  ? 'i'
                                                                    : 'u'),
                                GDALGetDataTypeSizeBytes(type), !*(const uint8_t *)&one};
    raster->format = GDALGetDriverLongName(GDALGetDatasetDriver(bands->dataset));
    raster->channels = bands->count;
    int has_nodata = false;
    raster->nodata = GDALGetRasterNoDataValue(band, &has_nodata);
    raster->has_nodata = has_nodata;
    raster->scale = GDALGetRasterScale(band, NULL);
    raster->offset = GDALGetRasterOffset(band, NULL);
    raster->unit = GDALGetRasterUnitType(band);
    raster->is_depth = EQUAL(item_or(band, "positive", NULL, ""), "down");
    raster->bits = (int32_t)strtol(item_or(band, "NBITS", "IMAGE_STRUCTURE", "0"), NULL, 10);
    raster->is_lossy = EQUAL(driver_of(bands->dataset), "JPEG");

    /* In a survey, a colour table only says how to show the heights. */
    bool is_picture_format = CSLFindString((char **)PICTURE_DRIVERS, driver_of(bands->dataset)) >= 0;
    bool is_plain_bytes = type == GDT_Byte && !is_signed && !raster_is_placed(raster);
    bands->palette = type == GDT_Byte && (is_picture_format || is_plain_bytes) ? GDALGetRasterColorTable(band) : NULL;
    raster->is_picture = bands->count == 3 || is_plain_bytes || (is_picture_format && raster->type.kind == 'u');
}

static bool read_mask(GDALRasterBandH band, const Raster *raster, uint8_t *mask) {
    return GDALRasterIO(band, GF_Read, 0, 0, raster->width, raster->height, mask, raster->width, raster->height,
                        GDT_Byte, 0, 0) == CE_None;
}

/* From the end, as each index grows into four bytes in place. */
static void expand_palette(GDALColorTableH palette, Raster *raster, uint8_t *samples) {
    for (size_t i = (size_t)raster->width * (size_t)raster->height; i-- > 0;) {
        GDALColorEntry colour = {0};
        GDALGetColorEntryAsRGB(palette, samples[i], &colour);
        bool is_nodata = raster->has_nodata && samples[i] == raster->nodata;
        memcpy(samples + 4 * i,
               (uint8_t[]){(uint8_t)colour.c1, (uint8_t)colour.c2, (uint8_t)colour.c3,
                           (uint8_t)(is_nodata ? 0 : colour.c4)},
               4);
    }
    raster->channels = 4;
    raster->has_nodata = false;
    raster->bits = 0;
}

/* GDAL takes a short ENVI file for a sparse one, and fills it up with 0. */
static bool is_cut_short(const RasterSource *source, const Bands *bands, const Raster *raster) {
    double bytes = (double)raster->width * raster->height * raster->type.bytes * GDALGetRasterCount(bands->dataset);
    return EQUAL(driver_of(bands->dataset), "ENVI") && bytes > (double)source->count;
}

/* Each of these two leaves the samples and the mask in `blocks`, to be freed. */
static bool decode_png(Reader *reader, const RasterSource *source, const Bands *bands, Raster *raster,
                       uint8_t *blocks[2]) {
    blocks[0] = read_png(source->bytes, source->count, &source->options, raster, reader->error);
    raster->has_nodata &= !bands->palette;
    if (blocks[0] && source->band && GDALGetRasterCount(bands->dataset) > 1) {
        size_t each = (size_t)raster->type.bytes;
        for (size_t i = 0, cells = file_cells(reader->file); i < cells; i++) {
            memmove(blocks[0] + i * each,
                    blocks[0] + (i * (size_t)raster->channels + (size_t)bands->numbers[0] - 1) * each, each);
        }
        raster->channels = 1;
    }
    return blocks[0] != NULL;
}

static bool decode(Reader *reader, const RasterSource *source, Bands *bands, Raster *raster, uint8_t *blocks[2]) {
    size_t cells = file_cells(reader->file);
    int each = raster->type.bytes, pixel = each * bands->count;
    /* A nodata value goes with the raster, and an alpha band is read itself, as GDAL makes no mask of one of floats. */
    int mask_kind = GDALGetMaskFlags(bands->first);
    bool has_mask = !(mask_kind & (GMF_ALL_VALID | GMF_ALPHA)) && mask_kind != GMF_NODATA;
    GDALRasterBandH mask_band = has_mask ? GDALGetMaskBand(bands->first) : bands->alpha;
    raster->samples = blocks[0] = pixel > 0 ? calloc(cells, bands->palette ? 4 : (size_t)pixel) : NULL;
    raster->mask = blocks[1] = mask_band ? malloc(cells) : NULL;
    if (!blocks[0] || (mask_band && !blocks[1])) {
        return read_fail(reader, "there is not enough memory for its %d x %d samples. Crop or shrink the map.",
                         raster->width, raster->height);
    }
    if (is_cut_short(source, bands, raster) ||
        GDALDatasetRasterIO(bands->dataset, GF_Read, 0, 0, raster->width, raster->height, blocks[0], raster->width,
                            raster->height, GDALGetRasterDataType(bands->first), bands->count, bands->numbers, pixel,
                            pixel * raster->width, each) != CE_None ||
        (mask_band && !read_mask(mask_band, raster, blocks[1])) || strstr(gdal_complaint(), "libjpeg")) {
        return read_fail(reader, "the file is damaged or truncated (%s). " COPY_AGAIN,
                         *gdal_complaint() ? gdal_complaint() : "it ends early");
    }
    if (bands->palette) {
        expand_palette(bands->palette, raster, blocks[0]);
    }
    return true;
}

static bool read_samples(Reader *reader, const RasterSource *source, Bands *bands, Raster *raster) {
    uint8_t *blocks[2] = {NULL, NULL};
    bool is_read = EQUAL(driver_of(bands->dataset), "PNG") ? decode_png(reader, source, bands, raster, blocks)
                                                           : decode(reader, source, bands, raster, blocks);
    bool is_prj_sound = !is_read || !raster_is_placed(raster) || system_open(source, bands->dataset, raster);
    is_read = is_read && height_file_from_raster(raster, source->path, &source->options, reader->file, reader->error);
    system_close(raster);
    if (is_read && !is_prj_sound) {
        read_note(reader, "Warning: the .prj beside it names no coordinate system that PROJ knows, and is ignored.");
    }
    free(blocks[0]);
    free(blocks[1]);
    return is_read;
}

static bool read_bands(Reader *reader, const RasterSource *source, GDALDatasetH dataset, const char *band) {
    Raster raster = {.width = GDALGetRasterXSize(dataset), .height = GDALGetRasterYSize(dataset)};
    Bands bands = {.dataset = dataset};
    if (!read_set_size(reader, raster.width, raster.height) || !choose_bands(reader, band, &bands)) {
        return false;
    }
    describe_place(dataset, &raster);
    describe_samples(&bands, &raster);
    if (!read_samples(reader, source, &bands, &raster)) {
        return false;
    }
    if (bands.others > 0) {
        read_note(reader, "Read the first of the file's %d bands; --band chooses another.", bands.others + 1);
    }
    tell_of_files(source, dataset);
    return true;
}

/* A part's own name ends the name that GDAL opens it by. */
static const char *part_name(const char *whole) {
    const char *name = whole + strlen(whole);
    while (name > whole && name[-1] != ':' && name[-1] != '/') {
        name--;
    }
    return name;
}

/* netCDF, HDF5 and GeoPackage files can hold several rasters. */
static bool read_part(Reader *reader, const RasterSource *source, GDALDatasetH dataset) {
    char **parts = GDALGetMetadata(dataset, "SUBDATASETS"), names[200] = "";
    const char *chosen = NULL, *whole;
    int count = 0;
    for (; (whole = CSLFetchNameValue(parts, CPLSPrintf("SUBDATASET_%d_NAME", count + 1))) != NULL; count++) {
        const char *name = part_name(whole);
        bool fits = source->band ? EQUAL(name, source->band) : CSLFindString((char **)HEIGHT_NAMES, name) >= 0;
        chosen = fits && !chosen ? whole : chosen;
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", count ? ", " : "", name);
    }
    if (!chosen) {
        return count ? read_fail(reader, "it holds several rasters. Name the heights with --band: %s.", names)
                     : read_fail(reader, "it holds no raster. Export the heights as GeoTIFF.");
    }
    GDALDatasetH part = gdal_open(chosen, NULL);
    if (!part) {
        return read_fail(reader, "the file is damaged or truncated (%s). " COPY_AGAIN, gdal_complaint());
    }
    bool is_read = read_bands(reader, source, part, NULL);
    if (is_read && !source->band) {
        read_note(reader, "Read \"%.40s\" of the file's rasters (%.140s); --band chooses another.", part_name(chosen),
                  names);
    }
    GDALClose(part);
    return is_read;
}

bool read_dataset(Reader *reader, const RasterSource *source, GDALDatasetH dataset) {
    return GDALGetRasterCount(dataset) > 0 ? read_bands(reader, source, dataset, source->band)
                                           : read_part(reader, source, dataset);
}
