/* What GeoTIFF's keys, or the well-known text among them, say of a map's coordinates. */
#ifndef CUESTA_FORMATS_GIS_COORDINATE_SYSTEM_H
#define CUESTA_FORMATS_GIS_COORDINATE_SYSTEM_H

#include "base/job.h"
#include "cuesta/import.h"
#include "formats/gis/projection.h"

typedef struct CoordinateSystem {
    Projection projection; /* MAP_UNKNOWN leaves the map's coordinates as they are */
    Datum datum;
    double unit_m;
    const char *name; /* unless NULL, the results are not degrees on WGS 84, and this is what GDAL calls them */
} CoordinateSystem;

/* The name is in scratch memory. */
CoordinateSystem coordinate_system_of(Job *job, const cuesta_georeference *place);

MapPoint coordinate_system_apply(const CoordinateSystem *system, MapPoint at);

#endif
