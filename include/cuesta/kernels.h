/* Flow and erosion on the caller's own arrays. Every array holds width x height values, row by row from the north.
 * Water moves to one of eight neighbours. It leaves at a flat raster's edge, and wherever `outlet`, which may be NULL,
 * is non-zero. `host` may be NULL. A call that fails for a bad argument changes nothing. */
#ifndef CUESTA_KERNELS_H
#define CUESTA_KERNELS_H

#include "cuesta/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cuesta_raster {
    uint32_t struct_size;
    int32_t width, height;
    int32_t is_globe;     /* equirectangular from pole to pole, and wrapping east-west */
    double cell_m, row_m; /* spacing east-west (on a globe, at the equator) and north-south */
} cuesta_raster;

CUESTA_API void cuesta_flat_raster_into(cuesta_raster *raster, size_t size, int32_t width, int32_t height,
                                        double cell_m);

static inline cuesta_raster cuesta_flat_raster(int32_t width, int32_t height, double cell_m) {
    cuesta_raster raster;
    cuesta_flat_raster_into(&raster, sizeof raster, width, height, cell_m);
    return raster;
}

/* Raises every depression exactly to its brim. `filled_m` may be `elevation_m`. */
CUESTA_API cuesta_status cuesta_fill(const cuesta_raster *raster, const float *elevation_m, const uint8_t *outlet,
                                     float *filled_m, const cuesta_host *host, cuesta_error *error);

/* Steepest descent, with each depression drained over its lowest pass. `receiver` gets the index of the cell that each
 * drains to, or its own at an outlet. `order` lists every cell, each before its receiver. */
CUESTA_API cuesta_status cuesta_route(const cuesta_raster *raster, const float *elevation_m, const uint8_t *outlet,
                                      int32_t *receiver, int32_t *order, const cuesta_host *host, cuesta_error *error);

/* Sums area times `weight` over each cell and all upstream of it. Without a weight, that is drainage area in m2. */
CUESTA_API cuesta_status cuesta_accumulate(const cuesta_raster *raster, const int32_t *receiver, const int32_t *order,
                                           const float *weight, float *total, const cuesta_host *host,
                                           cuesta_error *error);

/* Gives each cell the index of the outlet that it drains to. */
CUESTA_API cuesta_status cuesta_label_watersheds(const cuesta_raster *raster, const int32_t *receiver,
                                                 const int32_t *order, int32_t *label, const cuesta_host *host,
                                                 cuesta_error *error);

/* dz/dt = uplift - erodibility x area^area_exponent x slope */
typedef struct cuesta_stream_power {
    uint32_t struct_size;
    double years;
    double uplift_m_per_yr;
    double erodibility; /* in m^(1 - 2 x area_exponent) a year */
    double area_exponent;
    /* Each may be NULL, or give a factor for every cell. */
    const float *uplift_factor, *erodibility_factor, *rain_factor;
} cuesta_stream_power;

/* The values of Cordonnier et al. (2016): 2.5e5 years, 5e-4 m a year, 5.61e-7 and 0.5. */
CUESTA_API void cuesta_default_stream_power_into(cuesta_stream_power *law, size_t size);

static inline cuesta_stream_power cuesta_default_stream_power(void) {
    cuesta_stream_power law;
    cuesta_default_stream_power_into(&law, sizeof law);
    return law;
}

/* One implicit step, which is stable however long. Outlets stay put, and lake beds rise with the rock but are not cut.
 */
CUESTA_API cuesta_status cuesta_stream_power_step(const cuesta_raster *raster, const cuesta_stream_power *law,
                                                  const uint8_t *outlet, float *elevation_m, const cuesta_host *host,
                                                  cuesta_error *error);

/* Slides ground down every slope steeper than the angle. Volume is kept. Each round moves it one cell at most. */
CUESTA_API cuesta_status cuesta_talus(const cuesta_raster *raster, double angle_deg, int32_t rounds, float *elevation_m,
                                      const cuesta_host *host, cuesta_error *error);

typedef struct cuesta_rainstorm {
    uint32_t struct_size;
    uint64_t seed;
    double drops_per_cell;
    double capacity_m;  /* the depth of soil over one cell that a drop can carry down a slope of 45 degrees */
    double sea_level_m; /* drops fall above it and end at it */
} cuesta_rainstorm;

/* Seed 1, 0.25 drops a cell, a capacity of 1 m, and the sea at 0. */
CUESTA_API void cuesta_default_rainstorm_into(cuesta_rainstorm *storm, size_t size);

static inline cuesta_rainstorm cuesta_default_rainstorm(void) {
    cuesta_rainstorm storm;
    cuesta_default_rainstorm_into(&storm, sizeof storm);
    return storm;
}

/* Cuts gullies and builds fans. On a flat raster volume is kept. */
CUESTA_API cuesta_status cuesta_droplets(const cuesta_raster *raster, const cuesta_rainstorm *storm, float *elevation_m,
                                         const cuesta_host *host, cuesta_error *error);

#ifdef __cplusplus
}
#endif
#endif
