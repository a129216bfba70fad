/* The header of a little-endian TIFF file whose uncompressed samples follow it, plane by plane and row by row. */
#ifndef CUESTA_FORMATS_GIS_TIFF_CONTAINER_H
#define CUESTA_FORMATS_GIS_TIFF_CONTAINER_H

#include "base/stream.h"

typedef enum TiffType { TIFF_TEXT = 2, TIFF_U16 = 3, TIFF_U32 = 4, TIFF_F64 = 12, TIFF_U64 = 16 } TiffType;

/* One with a count of 0 is left out. */
typedef struct TiffTag {
    uint16_t code;
    TiffType type;
    int32_t count;
    const void *values;
} TiffTag;

typedef enum TiffSampleFormat { TIFF_UNSIGNED = 1, TIFF_SIGNED = 2, TIFF_FLOATING = 3 } TiffSampleFormat;

typedef struct TiffRaster {
    int32_t width, height, planes, sample_bytes;
    TiffSampleFormat format;
    const uint16_t *palette; /* unless NULL, 256 reds, then the greens, then the blues */
} TiffRaster;

enum { MOST_TIFF_PLANES = 12, MOST_MORE_TIFF_TAGS = 8 };

/* `more` are in order of their codes, which are all above 339. Past 4 GB the file is a BigTIFF. */
void tiff_write_header(Stream *stream, TiffRaster raster, const TiffTag *more, int32_t more_count);

#endif
