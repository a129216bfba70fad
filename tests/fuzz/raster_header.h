#ifndef CUESTA_TESTS_FUZZ_RASTER_HEADER_H
#define CUESTA_TESTS_FUZZ_RASTER_HEADER_H

#include <stdint.h>

/* A raster's input is this, and then its samples. */
typedef struct Header {
    uint8_t width, height, type, channels, bits, orientation, flags, system;
    double nodata, scale, offset, transform[6], unit, radius_m;
} Header;

#endif
