/* A raster's coordinate system, through PROJ. */
#include "rasters/decode_text.h"
#include "rasters/rasters.h"

#include <cpl_string.h>
#include <xtiffio.h>

enum { MOST_PRJ_BYTES = 1 << 16 };

static OGRSpatialReferenceH parse_prj(const char *text) {
    OGRSpatialReferenceH system = OSRNewSpatialReference(NULL);
    text += strspn(text, "\xef\xbb\xbf \t\r\n");
    char **lines = CSLTokenizeString2(text, "\r\n", 0), *well_known = (char *)text;
    if (!lines || !*lines ||
        (OSRImportFromWkt(system, &well_known) != OGRERR_NONE && OSRImportFromESRI(system, lines) != OGRERR_NONE)) {
        OSRDestroySpatialReference(system);
        system = NULL;
    }
    CSLDestroy(lines);
    return system;
}

/* GDAL looks for one beside only some formats. Returns whether there is one. */
static bool read_prj(const RasterSource *source, OGRSpatialReferenceH *system) {
    VSIStatBufL about;
    const char *path = CPLResetExtension(source->path, "prj");
    path = VSIStatL(path, &about) == 0 ? path : CPLResetExtension(source->path, "PRJ");
    GByte *bytes = NULL;
    vsi_l_offset length = 0;
    if (VSIStatL(path, &about) != 0 || !VSIIngestFile(NULL, path, &bytes, &length, MOST_PRJ_BYTES)) {
        return false;
    }
    source->on_file(path);
    Decoded decoded = decode_text(bytes, (size_t)length);
    char *text = strndup(decoded.text, decoded.count);
    *system = text ? parse_prj(text) : NULL;
    free(text);
    free(decoded.copy);
    VSIFree(bytes);
    return true;
}

static tmsize_t take_bytes(thandle_t file, void *to, tmsize_t count) {
    return (tmsize_t)VSIFReadL(to, 1, (size_t)count, file);
}

static toff_t seek_to(thandle_t file, toff_t offset, int whence) {
    VSIFSeekL(file, offset, whence);
    return VSIFTellL(file);
}

static toff_t size_of(thandle_t file) {
    toff_t at = VSIFTellL(file), size = seek_to(file, 0, SEEK_END);
    seek_to(file, at, SEEK_SET);
    return size;
}

static int leave_open(thandle_t file) {
    (void)file;
    return 0;
}

static void copy_tags(TIFF *tiff, GeoTags *tags) {
    uint16_t key_count = 0, number_count = 0, *keys = NULL;
    double *numbers = NULL;
    const char *text = "";
    TIFFGetField(tiff, TIFFTAG_GEOKEYDIRECTORY, &key_count, &keys);
    TIFFGetField(tiff, TIFFTAG_GEODOUBLEPARAMS, &number_count, &numbers);
    TIFFGetField(tiff, TIFFTAG_GEOASCIIPARAMS, &text);
    if (keys && key_count <= MAX_GEO_KEYS && number_count <= MAX_GEO_NUMBERS && strlen(text) < GEO_TEXT_BYTES) {
        tags->key_count = key_count;
        tags->number_count = numbers ? number_count : 0;
        memcpy(tags->keys, keys, key_count * sizeof *keys);
        for (int32_t i = 0; i < tags->number_count; i++) {
            tags->numbers[i] = numbers[i];
        }
        snprintf(tags->text, sizeof tags->text, "%s", text);
    }
}

/* GDAL spells a system as GeoTIFF's keys only in a file, so it writes one of a single pixel. */
static void find_tags(OGRSpatialReferenceH system, bool came_as_keys, GeoTags *tags) {
    const char *path = IN_MEMORY "system.tif";
    /* Keys cannot spell every projection that has no code, so its well-known text goes among them. */
    char *with_text[] = {"GEOTIFF_KEYS_FLAVOR=ESRI_PE", NULL};
    bool needs_text = !came_as_keys && OSRIsProjected(system) && !OSRGetAuthorityCode(system, NULL);
    GDALDatasetH pixel =
        GDALCreate(GDALGetDriverByName("GTiff"), path, 1, 1, 1, GDT_Byte, needs_text ? with_text : NULL);
    if (!pixel) {
        return;
    }
    GDALSetSpatialRef(pixel, system);
    GDALClose(pixel);
    VSILFILE *file = VSIFOpenL(path, "rb");
    TIFF *tiff =
        file ? XTIFFClientOpen(path, "rm", file, take_bytes, take_bytes, seek_to, leave_open, size_of, NULL, NULL)
             : NULL;
    if (tiff) {
        copy_tags(tiff, tags);
        XTIFFClose(tiff);
    }
    if (file) {
        VSIFCloseL(file);
    }
}

static bool to_degrees(void *transformation, double xy[2]) {
    return OCTTransform(transformation, 1, &xy[0], &xy[1], NULL);
}

/* To degrees on the system's own body and datum, which needs no grid of shifts. */
static OGRCoordinateTransformationH inverse_of(OGRSpatialReferenceH system) {
    OGRSpatialReferenceH degrees =
        OSRIsDerivedGeographic(system) ? OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG) : OSRCloneGeogCS(system);
    if (!degrees) {
        return NULL;
    }
    if (fabs(OSRGetAngularUnits(degrees, NULL) * RADIAN_DEG - 1) > 1e-9) {
        OSRSetAngularUnits(degrees, SRS_UA_DEGREE, 1 / RADIAN_DEG);
    }
    OSRSetAxisMappingStrategy(degrees, OAMS_TRADITIONAL_GIS_ORDER);
    OGRCoordinateTransformationH transformation = OCTNewCoordinateTransformation(system, degrees);
    OSRRelease(degrees);
    return transformation;
}

static void describe(OGRSpatialReferenceH system, RasterSystem *about) {
    bool is_angular = OSRIsGeographic(system), is_on_body = is_angular || OSRIsProjected(system);
    double unit_rad = is_angular ? OSRGetAngularUnits(system, NULL) : 0;
    if (is_on_body) {
        double inverse_flattening = OSRGetInvFlattening(system, NULL);
        about->radius_m = OSRGetSemiMajor(system, NULL);
        about->flattening = inverse_flattening > 1 ? 1 / inverse_flattening : 0;
    }
    if (is_angular && !OSRIsDerivedGeographic(system)) {
        about->kind = SYSTEM_GEOGRAPHIC;
        about->unit = fabs(unit_rad * RADIAN_DEG - 1) < 1e-9 ? 1 : unit_rad * RADIAN_DEG;
    } else { /* degrees about a rotated pole are a plane's coordinates like any others */
        about->kind = SYSTEM_PLANE;
        about->unit = is_angular ? unit_rad * about->radius_m : OSRGetLinearUnits(system, NULL);
        about->user = is_on_body ? inverse_of(system) : NULL;
        about->to_degrees = about->user ? to_degrees : NULL;
    }
}

bool system_open(const RasterSource *source, GDALDatasetH dataset, Raster *raster) {
    OGRSpatialReferenceH own = GDALGetSpatialRef(dataset);
    own = own ? own : GDALGetGCPSpatialRef(dataset);
    OGRSpatialReferenceH system = own ? OSRClone(own) : NULL;
    bool has_prj = !system && read_prj(source, &system);
    if (!system) {
        return !has_prj;
    }
    if (OSRIsVertical(system)) {
        OGRAxisOrientation way = OAO_Up;
        OSRGetAxis(system, "VERT_CS", 0, &way);
        raster->is_depth |= way == OAO_Down;
        raster->vertical_unit_m = OSRGetTargetLinearUnits(system, "VERT_CS", NULL);
    }
    if (OSRGetAxesCount(system) > 2) {
        OSRDemoteTo2D(system, NULL);
    }
    OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
    describe(system, &raster->system);
    find_tags(system, own && GDALGetDatasetDriver(dataset) == GDALGetDriverByName("GTiff"), &raster->system.tags);
    OSRRelease(system);
    return true;
}

void system_close(Raster *raster) {
    if (raster->system.user) {
        OCTDestroyCoordinateTransformation(raster->system.user);
    }
}
