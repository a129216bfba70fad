/* What the ground offers to life, on the caller's own arrays. Every array holds width x height values, row by row from
 * the north. `host` may be NULL. A call that fails for a bad argument changes nothing. */
#ifndef CUESTA_HABITAT_H
#define CUESTA_HABITAT_H

#include "cuesta/kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `aspect_deg` is the way that the ground faces, clockwise from north, or -1 where it is level. Either may be NULL. */
CUESTA_API cuesta_status cuesta_slope(const cuesta_raster *raster, const float *elevation_m, float *slope_deg,
                                      float *aspect_deg, const cuesta_host *host, cuesta_error *error);

/* A year's sunlight on each slope, as a multiple of that on level ground. Other hills cast no shadow. `latitude_deg` is
 * that of a flat raster's centre, north positive; Earth's `axial_tilt_deg` is 23.44. */
CUESTA_API cuesta_status cuesta_sunlight(const cuesta_raster *raster, const float *elevation_m, double latitude_deg,
                                         double axial_tilt_deg, float *sun, const cuesta_host *host,
                                         cuesta_error *error);

/* The topographic wetness index, ln(upslope metres / slope). `drainage_area_m2` is as cuesta_accumulate() gives it. */
CUESTA_API cuesta_status cuesta_wetness(const cuesta_raster *raster, const float *elevation_m,
                                        const float *drainage_area_m2, float *wetness, const cuesta_host *host,
                                        cuesta_error *error);

/* The distance, to within 3%, to the nearest cell whose `source` is non-zero, such as water; -1 if there is none. */
CUESTA_API cuesta_status cuesta_distance(const cuesta_raster *raster, const uint8_t *source, float *distance_m,
                                         const cuesta_host *host, cuesta_error *error);

/* One climate for a whole raster, and optionally its detail. */
typedef struct cuesta_habitat {
    uint32_t struct_size;
    uint64_t seed; /* of the slight noise in the classes' edges */
    double latitude_deg, axial_tilt_deg;
    double temperature_c;    /* the annual mean at height 0; it falls by 6 C a kilometre */
    double seasonal_range_c; /* the warmest month less the coldest */
    double precipitation_mm; /* a year */
    double wind_m_s;
    /* Each may be NULL. */
    const float *cell_temperature_c, *cell_precipitation_mm; /* annual means for every cell, in place of those above */
    const uint8_t *water, *rock;                             /* codes as in a world's layers of those names */
} cuesta_habitat;

/* A mild, damp coast at 45 degrees north: 12 C with a range of 12, 1000 mm, 4 m/s, a tilt of 23.44 and seed 1. */
CUESTA_API void cuesta_default_habitat_into(cuesta_habitat *habitat, size_t size);

static inline cuesta_habitat cuesta_default_habitat(void) {
    cuesta_habitat habitat;
    cuesta_default_habitat_into(&habitat, sizeof habitat);
    return habitat;
}

/* Biome and soil, coded as in a world's layers of those names; the soil's depth; and its fertility, from 0 to 1. Any of
 * the four may be NULL. */
CUESTA_API cuesta_status cuesta_classify_habitat(const cuesta_raster *raster, const cuesta_habitat *habitat,
                                                 const float *elevation_m, const float *drainage_area_m2,
                                                 uint8_t *biome, uint8_t *soil, float *soil_depth_m, float *fertility,
                                                 const cuesta_host *host, cuesta_error *error);

#ifdef __cplusplus
}
#endif
#endif
