/* From a map's coordinates to longitude and latitude. */
#ifndef CUESTA_FORMATS_GIS_PROJECTION_H
#define CUESTA_FORMATS_GIS_PROJECTION_H

#include "base/maths.h"

typedef enum MapMethod {
    MAP_UNKNOWN,
    MAP_DEGREES,
    MAP_MERCATOR,
    MAP_TRANSVERSE_MERCATOR,
    MAP_CONFORMAL_CONIC,
    MAP_POLAR_STEREOGRAPHIC,
    MAP_EQUAL_AREA_CONIC,
    MAP_EQUAL_AREA_AZIMUTHAL
} MapMethod;

typedef struct Projection {
    MapMethod method;
    double origin_deg[2]; /* longitude and latitude */
    double scale;
    double false_m[2];       /* the origin's easting and northing */
    double parallels_deg[2]; /* where the scale holds */
} Projection;

typedef struct Datum {
    double radius_m, flattening;
    double to_wgs84[7]; /* metres, arc seconds and parts per million, as in well-known text's TOWGS84 */
} Datum;

typedef struct MapPoint {
    double x, y;
} MapPoint;

/* Degrees on the projection's own datum. The longitude may lie past 180. */
MapPoint projection_inverse(const Projection *projection, const Datum *datum, MapPoint at);

INLINE bool datum_is_shifted(const Datum *datum) {
    return datum->to_wgs84[0] != 0 || datum->to_wgs84[1] != 0 || datum->to_wgs84[2] != 0;
}

MapPoint datum_to_wgs84(const Datum *datum, MapPoint degrees);

#endif
