/* What every 16-bit heightmap shares: its range, its codes and height.json. */
#ifndef CUESTA_FORMATS_COMMON_HEIGHTMAP_H
#define CUESTA_FORMATS_COMMON_HEIGHTMAP_H

#include "formats/common/export.h"

enum { TOP_HEIGHT_CODE = 65535 };

/* The heights of 0 and 65535. */
typedef struct HeightRange {
    double min_m, max_m;
} HeightRange;

/* The range in the export's options, or else the ground's own. Fails the job if the ground leaves it. */
HeightRange export_height_range(Export *export);

/* It depends on the height and the range alone, so that tiles which share a sample share its code. */
INLINE uint16_t height_code(HeightRange range, double height_m) {
    double share = (height_m - range.min_m) / (range.max_m - range.min_m);
    return (uint16_t)round_d(TOP_HEIGHT_CODE * clamp_d(share, 0, 1));
}

INLINE double height_of_code(HeightRange range, uint16_t code) {
    return range.min_m + code * (range.max_m - range.min_m) / TOP_HEIGHT_CODE;
}

/* In scratch memory. */
uint16_t *height_codes(Job *job, const Grid *grid, const float *height_m, HeightRange range);

/* Starts height.json for the heightmap `file` on `grid`, and leaves its object open for the format's own members. */
Json begin_height_json(Export *export, const char *file, const Grid *grid, HeightRange range);

#endif
