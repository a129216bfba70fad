/* A whole world on heights that the caller brings. */
#ifndef CUESTA_IMPORT_H
#define CUESTA_IMPORT_H

#include "cuesta/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where a map lies on Earth. The library only keeps it with the world, for export. */
typedef struct cuesta_georeference {
    uint32_t struct_size;
    int32_t in_degrees;    /* longitude and latitude; otherwise the units of a projection */
    double west, north;    /* the outer corner of the first cell */
    double step_x, step_y; /* a cell's size, eastward and southward */

    /* The coordinate system, as GeoTIFF's tags 34735, 34736 and 34737. Any may be NULL, with a count of 0. */
    const uint16_t *geo_keys;
    const double *geo_numbers;
    const char *geo_text;
    int32_t geo_key_count, geo_number_count;
} cuesta_georeference;

/* Zero all but what you set, and set struct_size to sizeof(cuesta_heights). */
typedef struct cuesta_heights { // NOLINT(clang-analyzer-optin.performance.Padding): it grows only at its end
    uint32_t struct_size;
    int32_t width, height;    /* at least 17 each; a globe is twice as wide as high */
    const float *elevation_m; /* row by row from the north; NaN where there are no data */

    /* Spacing east-west (on a globe, at the equator) and north-south. With a cell_m of 0 the map is as wide as the
     * setting extent_m; with a row_m of 0 its cells are square. */
    double cell_m, row_m;

    double step_m; /* if the heights came from few levels, the step between them, whose terraces are then smoothed */
    const cuesta_georeference *georeference; /* may be NULL */

    /* Places in the sea, as pairs of x and y in metres. If there are any, other ground under 0 m stays dry. */
    const double *sea_at_m;
    int32_t sea_count;
} cuesta_heights;

/* Copies the heights, finds their sea, and adds all that cuesta_generate() would: rock, water, climate and the rest.
 * The ground stays as it is, unless the setting import_erosion asks otherwise. The recipe's size, images and conditions
 * are not used. cuesta_world_warning_at() tells what had to be filled in or smoothed. */
CUESTA_API cuesta_status cuesta_import(const cuesta_recipe *recipe, const cuesta_heights *heights,
                                       const cuesta_host *host, cuesta_world **world, cuesta_error *error);

/* Set struct_size first. Returns 0 if the world has none. The pointers last as long as the world. */
CUESTA_API int cuesta_world_georeference(const cuesta_world *world, cuesta_georeference *georeference);

#ifdef __cplusplus
}
#endif
#endif
