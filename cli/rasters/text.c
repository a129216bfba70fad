/* ESRI ASCII grids and XYZ lists. GDAL reads them from a copy that has been checked and respelt. */
#include "rasters/decode_text.h"
#include "rasters/rasters.h"
#include "read/text_grid.h"

#include <cpl_string.h>

/* GDAL's notes on a file, such as its scale, must lie beside the copy too. */
static void copy_gdal_notes(const RasterSource *source, const char *copy_path) {
    const char *path = CPLSPrintf("%s.aux.xml", source->path);
    VSIStatBufL about;
    GByte *bytes = NULL;
    vsi_l_offset count = 0;
    if (VSIStatL(path, &about) == 0 && VSIIngestFile(NULL, path, &bytes, &count, -1)) {
        source->on_file(path);
        VSIFCloseL(VSIFileFromMemBuffer(CPLSPrintf("%s.aux.xml", copy_path), bytes, count, true));
    }
}

static bool holds_its_heights(Reader *reader, GDALDatasetH dataset, double held) {
    if (!read_set_size(reader, GDALGetRasterXSize(dataset), GDALGetRasterYSize(dataset))) {
        return false;
    }
    double cells = (double)file_cells(reader->file);
    return held == cells ||
           read_fail(reader, "%s: its header promises %d x %d = %.0f heights, and it holds %.0f. %s",
                     held < cells ? "the file is truncated" : "the grid is too long", reader->file->width,
                     reader->file->height, cells, held,
                     held < cells ? COPY_AGAIN : "Correct ncols and nrows, and use no thousands separators.");
}

static bool read_tidy_grid(Reader *reader, const RasterSource *source, TextKind kind, const TextGrid *grid) {
    const char *path = kind == TEXT_XYZ ? IN_MEMORY "grid.xyz" : IN_MEMORY "grid.asc";
    VSIFCloseL(VSIFileFromMemBuffer(path, (GByte *)grid->text, grid->length, false));
    copy_gdal_notes(source, path);
    GDALDatasetH dataset = gdal_open(path, kind == TEXT_XYZ ? "XYZ" : "AAIGrid");
    const char *cause = *gdal_complaint() ? gdal_complaint() : "GDAL cannot open it";
    if (!dataset && kind == TEXT_XYZ) {
        return read_fail(reader,
                         "its points make no regular grid in row order (%s). Sort them by y and then x, or grid "
                         "scattered points with gdal_grid.",
                         cause);
    }
    if (!dataset) {
        return read_fail(
            reader, "the grid is truncated, or its header gives a size that no map can have (%s). " COPY_AGAIN, cause);
    }
    bool is_read = (kind == TEXT_XYZ || holds_its_heights(reader, dataset, (double)grid->numbers)) &&
                   read_dataset(reader, source, dataset);
    if (is_read && kind == TEXT_XYZ && grid->points < (int64_t)file_cells(reader->file)) {
        read_note(reader, "Warning: the list has only %.0f of its grid's %.0f points; it may be truncated.",
                  (double)grid->points, (double)file_cells(reader->file));
    }
    GDALClose(dataset);
    return is_read;
}

/* False without an error if the file is no such text. */
bool read_text_grid(Reader *reader, const RasterSource *source) {
    Decoded decoded = decode_text(source->bytes, source->count);
    const uint8_t *bytes = (const uint8_t *)decoded.text;
    TextKind kind = text_grid_kind(bytes, decoded.count);
    TextGrid grid = {0};
    bool is_tidy = kind != TEXT_OTHER && text_grid_tidy(bytes, decoded.count, &grid, reader->error);
    free(decoded.copy);
    bool is_read = is_tidy && read_tidy_grid(reader, source, kind, &grid);
    free(grid.text);
    return is_read;
}
