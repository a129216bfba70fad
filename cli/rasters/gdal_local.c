/* A raster can name others, and GDAL would fetch them from anywhere. This leaves it no way but the local disk. */
#include "rasters/rasters.h"

#include <cpl_string.h>

/* Formats that hold their own samples. Those that only point elsewhere, such as VRT and WMS, are left out. */
static const char *const DRIVERS[] = {
    "GTiff", "PNG",  "JPEG",   "WEBP",   "GIF",      "BMP",       "TGA",      "PNM",   "SGI",     "JP2OpenJPEG",
    "HFA",   "AIG",  "ENVI",   "EHdr",   "GenBin",   "SRTMHGT",   "DTED",     "SDTS",  "USGSDEM", "JDEM",
    "ACE2",  "BT",   "HF2",    "SIGDEM", "Terragen", "Leveller",  "PCRaster", "SAGA",  "RST",     "GRASSASCIIGrid",
    "GSAG",  "GSBG", "GS7BG",  "ZMap",   "GXF",      "NWT_GRD",   "RRASTER",  "ERS",   "RMF",     "ILWIS",
    "GPKG",  "GRIB", "netCDF", "BAG",    "HDF5",     "HDF5Image", "ISIS2",    "ISIS3", "PDS",     "PDS4",
    "VICAR", "FITS", NULL};

/* These get a text only after it has been checked. */
static const char *const TEXT_DRIVERS[] = {"AAIGrid", "XYZ", NULL};

/* Its library has a network client of its own, so it is there only while a file that we name is opened. */
static GDALDriverH netcdf;

/* GDAL keeps pointers into this list. */
static char **barred_prefixes;

static char complaint[200];

/* libjpeg only warns of missing data, and paints the rest grey. */
static void CPL_STDCALL on_error(CPLErr level, CPLErrorNum number, const char *message) {
    (void)number;
    bool is_loss = strstr(message, "libjpeg") && (strstr(message, "remature end") || strstr(message, "bad Huffman"));
    if (!complaint[0] && (level >= CE_Failure || is_loss)) {
        snprintf(complaint, sizeof complaint, "%s", message);
        for (char *letter = complaint; *letter; letter++) {
            *letter = (char)(*letter < ' ' || *letter > '~' ? ' ' : *letter);
        }
    }
}

const char *gdal_complaint(void) { return complaint; }

static void *open_nothing(void *user, const char *path, const char *access) {
    (void)user, (void)path, (void)access;
    return NULL;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the leak sanitizer's, where there is one
__attribute__((weak, visibility("default"))) void __lsan_disable(void);
__attribute__((weak, visibility("default"))) void __lsan_enable(void);
// NOLINTEND(bugprone-reserved-identifier)

/* Each is replaced by one that can do nothing. GDAL never frees the old ones, which the first call here makes. */
static void bar_virtual_file_systems(void) {
    if (__lsan_disable) {
        __lsan_disable();
    }
    barred_prefixes = CSLAddString(VSIGetFileSystemsPrefixes(), "/vsicurl?");
    if (__lsan_enable) {
        __lsan_enable();
    }
    VSIFilesystemPluginCallbacksStruct *nothing = VSIAllocFilesystemPluginCallbacksStruct();
    nothing->open = open_nothing;
    for (char **prefix = barred_prefixes; *prefix; prefix++) {
        if (strcmp(*prefix, "/vsimem/") != 0) {
            VSIInstallPluginHandler(*prefix, nothing);
        }
    }
    VSIFreeFilesystemPluginCallbacksStruct(nothing);
}

void gdal_start(void) {
    if (barred_prefixes) {
        return;
    }
    bar_virtual_file_systems();
    CPLSetErrorHandler(on_error);
    CPLSetConfigOption("GDAL_DRIVER_PATH", "disable");
    CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
    CPLSetConfigOption("AAIGRID_DATATYPE", "Float64");
    CPLSetConfigOption("GRASSASCIIGRID_DATATYPE", "Float64");
    GDALAllRegister();
    for (int index = GDALGetDriverCount() - 1; index >= 0; index--) {
        GDALDriverH driver = GDALGetDriver(index);
        const char *name = GDALGetDriverShortName(driver);
        if (CSLFindString((char **)DRIVERS, name) < 0 && CSLFindString((char **)TEXT_DRIVERS, name) < 0) {
            GDALDeregisterDriver(driver);
            GDALDestroyDriver(driver);
        }
    }
    netcdf = GDALGetDriverByName("netCDF");
    if (netcdf) {
        GDALDeregisterDriver(netcdf);
    }
    OSRSetPROJEnableNetwork(false);
}

static GDALDatasetH open_as_netcdf(const char *path) {
    const char *const only[] = {"netCDF", NULL};
    GDALRegisterDriver(netcdf);
    GDALDatasetH dataset = GDALOpenEx(path, GDAL_OF_RASTER, only, NULL, NULL);
    GDALDeregisterDriver(netcdf);
    return dataset;
}

GDALDatasetH gdal_open(const char *path, const char *only_driver) {
    const char *const only[] = {only_driver, NULL};
    complaint[0] = 0;
    GDALDatasetH dataset = netcdf && !only_driver ? open_as_netcdf(path) : NULL;
    if (!dataset && !complaint[0]) {
        dataset = GDALOpenEx(path, GDAL_OF_RASTER, only_driver ? only : DRIVERS, NULL, NULL);
    }
    if (dataset) {
        complaint[0] = 0;
    }
    return dataset;
}
