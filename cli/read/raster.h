/* A raster as a format's library decodes it, with all that the file says of it and nothing guessed. GDAL, OpenEXR and
 * libpng fill this in on the command line, and JavaScript libraries do in the explorer. Zero what the file leaves open.
 */
#ifndef CUESTA_CLI_READ_RASTER_H
#define CUESTA_CLI_READ_RASTER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct SampleType {
    char kind; /* 'u', 'i' or 'f' */
    int32_t bytes;
    bool big_endian;
} SampleType;

enum { MAX_GEO_KEYS = 512, MAX_GEO_NUMBERS = 64, GEO_TEXT_BYTES = 4096 };

/* A coordinate system as GeoTIFF's tags 34735, 34736 and 34737. It is only kept, for export. */
typedef struct GeoTags {
    int32_t key_count, number_count;
    uint16_t keys[MAX_GEO_KEYS];
    double numbers[MAX_GEO_NUMBERS];
    char text[GEO_TEXT_BYTES];
} GeoTags;

typedef enum SystemKind { SYSTEM_NONE, SYSTEM_GEOGRAPHIC, SYSTEM_PLANE } SystemKind;

typedef struct RasterSystem {
    SystemKind kind;
    double unit;                 /* of the coordinates: in degrees if they are geographic, otherwise in metres */
    double radius_m, flattening; /* of the body; 0 for WGS 84 */

    /* Turns a plane's x and y into longitude and latitude, or returns false. NULL for a local grid. */
    bool (*to_degrees)(void *user, double xy[2]);
    void *user;
    GeoTags tags;
} RasterSystem;

typedef struct Raster {
    const char *format; /* for messages; it must outlast the result */
    int32_t width, height;
    SampleType type;
    int32_t channels;    /* interleaved: 1, or in a picture 2 (grey, alpha), 3 (RGB) or 4 (RGBA) */
    const void *samples; /* row by row, as the file has them */
    const uint8_t *mask; /* a byte a sample, 0 where there are no data; may be NULL */

    bool is_picture;     /* colours, or greys in a format for pictures; the type is then uint8 or uint16 */
    bool is_lossy;       /* JPEG */
    int32_t bits;        /* of a picture's greys, if they fill only the low end of their type */
    int32_t orientation; /* Exif's, from 1 to 8 */

    bool has_nodata;
    double nodata;
    double scale, offset;   /* a height is its sample x scale + offset; a scale of 0 stands for 1 */
    const char *unit;       /* the band's, such as "ft"; it overrules vertical_unit_m */
    double vertical_unit_m; /* that of a vertical coordinate system */
    bool is_depth;          /* the numbers grow downward */

    /* As GDAL's, from the first sample's outer corner: x = [0] + col [1] + row [2], y = [3] + col [4] + row [5]. */
    double transform[6];
    RasterSystem system;
    const char *own_ground; /* the metadata item CUESTA_GROUND of a GeoTIFF that Cuesta wrote */
} Raster;

#endif
