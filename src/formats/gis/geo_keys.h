/* Looking things up in GeoTIFF's keys, and in the well-known text that may lie among them. */
#ifndef CUESTA_FORMATS_GIS_GEO_KEYS_H
#define CUESTA_FORMATS_GIS_GEO_KEYS_H

#include "base/job.h"
#include "cuesta/import.h"

typedef struct GeoKeys {
    const cuesta_georeference *place;
    const char *well_known, *text; /* as it stands, and in lower case; "" if there is none */
} GeoKeys;

/* The texts are in scratch memory. */
GeoKeys geo_keys_of(Job *job, const cuesta_georeference *place);

/* A number too large to reckon with counts as absent. */
double geo_key(const GeoKeys *keys, int32_t key, double otherwise);
double geo_key_item(const GeoKeys *keys, int32_t key, int32_t index, double otherwise);

/* The number that follows the last `start` and so many commas. */
double geo_text_number(const GeoKeys *keys, const char *start, int32_t commas, double otherwise);

const char *last_mention(const char *text, const char *part);

typedef enum MapParameter {
    PARALLEL_1,
    PARALLEL_2,
    ORIGIN_X,
    ORIGIN_Y,
    FALSE_X,
    FALSE_Y,
    MAP_SCALE,
    MAP_AZIMUTH
} MapParameter;

/* From whichever key or text gives it. */
double map_parameter(const GeoKeys *keys, MapParameter parameter, double value);

#endif
