/* A PNG's pixels through libpng. `generate` then reads a sketch without waiting for GDAL, and `import` escapes GDAL
 * 3.6, which swaps the bytes of an interlaced picture of 16 bits. */
#ifndef CUESTA_CLI_RASTERS_READ_PNG_H
#define CUESTA_CLI_RASTERS_READ_PNG_H

#include "read/height_file.h"

/* Sets the raster's size, type, channels and bits. Returns its samples, to be freed, or NULL after an error. */
void *read_png(const uint8_t *bytes, size_t count, const ReadOptions *options, Raster *raster, cuesta_error *error);

#endif
