/* Keys are those of OGC GeoTIFF 1.1, and the codes and their numbers those of the EPSG dataset. */
#include "formats/gis/coordinate_system.h"

#include "formats/gis/geo_keys.h"

enum {
    GEOKEY_GEOGRAPHIC_CODE = 2048,
    GEOKEY_PRIME_MERIDIAN = 2051,
    GEOKEY_ANGULAR_UNIT = 2054,
    GEOKEY_RADIUS = 2057,
    GEOKEY_POLAR_RADIUS = 2058,
    GEOKEY_INVERSE_FLATTENING = 2059,
    GEOKEY_PRIME_LONGITUDE = 2061,
    GEOKEY_TO_WGS84 = 2062,
    GEOKEY_PROJECTED_CODE = 3072,
    GEOKEY_PROJECTION_CODE = 3074,
    GEOKEY_METHOD = 3075,
    GEOKEY_LINEAR_UNIT = 3076,
    GEOKEY_LINEAR_UNIT_M = 3077,
    EPSG_OSGB36 = 4277,
    EPSG_DEGREE = 9102,
    EPSG_USER_DEFINED = 32767
};

static const Datum WGS84_DATUM = {6378137, 1 / 298.257223563, {0}}, WEB_MERCATOR_DATUM = {6378137, 0, {0}};
static const Datum OSGB36_DATUM = {
    6377563.396, 1 / 299.3249646, {446.448, -125.157, 542.06, 0.15, 0.247, 0.842, -20.489}};

/* Datums within about two metres of WGS 84, by code and by a part of their name in well-known text. */
static const uint16_t NEAR_WGS84_CODES[] = {4326, 4979, 4269, 6318, 4617, 4258, 4171, 4619,
                                            4283, 7844, 4167, 4674, 4612, 6668, 4490};
static const char *const NEAR_WGS84_NAMES[] = {"wgs_1984",  "north_american_1983",   "north_american_datum_1983",
                                               "etrs_1989", "reference_system_1989", "gda_1994"};

static const struct {
    uint16_t first_code, last_code, first_zone, is_south;
} UTM_CODES[] = {
    {32601, 32660, 1, 0},  {32701, 32760, 1, 1},  /* WGS 84 */
    {26901, 26923, 1, 0},  {6330, 6348, 1, 0},    /* NAD83 */
    {25828, 25837, 28, 0}, {3067, 3067, 35, 0},   /* ETRS89, and Finland */
    {3006, 3006, 33, 0},                          /* Sweden */
    {28348, 28358, 48, 1}, {7846, 7859, 46, 1},   /* Australia */
    {31965, 31976, 11, 0}, {31977, 31985, 17, 1}, /* SIRGAS 2000 */
};

static const struct {
    uint16_t code;
    const Datum *datum;
    Projection projection;
} NAMED_GRIDS[] = {
    {3857, &WEB_MERCATOR_DATUM, {MAP_MERCATOR, {0, 0}, 1, {0, 0}, {0, 0}}},
    {3395, &WGS84_DATUM, {MAP_MERCATOR, {0, 0}, 1, {0, 0}, {0, 0}}},
    {27700, &OSGB36_DATUM, {MAP_TRANSVERSE_MERCATOR, {-2, 49}, 0.9996012717, {4e5, -1e5}, {0, 0}}},
    {2157, &WGS84_DATUM, {MAP_TRANSVERSE_MERCATOR, {-8, 53.5}, 0.99982, {6e5, 7.5e5}, {0, 0}}}, /* Ireland */
    {2180, &WGS84_DATUM, {MAP_TRANSVERSE_MERCATOR, {19, 0}, 0.9993, {5e5, -5.3e6}, {0, 0}}},    /* Poland */
    {2193, &WGS84_DATUM, {MAP_TRANSVERSE_MERCATOR, {173, 0}, 0.9996, {1.6e6, 1e7}, {0, 0}}},    /* New Zealand */
    {2154, &WGS84_DATUM, {MAP_CONFORMAL_CONIC, {3, 46.5}, 1, {7e5, 6.6e6}, {49, 44}}},          /* France */
    {3035, &WGS84_DATUM, {MAP_EQUAL_AREA_AZIMUTHAL, {10, 52}, 1, {4.321e6, 3.21e6}, {0, 0}}},   /* Europe */
    {5070, &WGS84_DATUM, {MAP_EQUAL_AREA_CONIC, {-96, 23}, 1, {0, 0}, {29.5, 45.5}}},           /* United States */
    {3413, &WGS84_DATUM, {MAP_POLAR_STEREOGRAPHIC, {-45, 90}, 1, {0, 0}, {70, 70}}},            /* Arctic */
    {3031, &WGS84_DATUM, {MAP_POLAR_STEREOGRAPHIC, {0, -90}, 1, {0, 0}, {-71, -71}}},           /* Antarctic */
};

static const struct {
    MapMethod method;
    uint16_t key_value;
    const char *text;
} MAP_METHODS[] = {
    {MAP_TRANSVERSE_MERCATOR, 1, "projection[\"transverse_mercator\""},
    {MAP_MERCATOR, 7, "projection[\"mercator\""},
    {MAP_CONFORMAL_CONIC, 8, "projection[\"lambert_conformal_conic\""},
    {MAP_CONFORMAL_CONIC, 9, "projection[\"lambert_conformal_conic_1sp\""},
    {MAP_CONFORMAL_CONIC, 8, "projection[\"lambert_conformal_conic_2sp\""},
    {MAP_EQUAL_AREA_AZIMUTHAL, 10, "projection[\"lambert_azimuthal_equal_area\""},
    {MAP_EQUAL_AREA_CONIC, 11, "projection[\"albers"},
    {MAP_POLAR_STEREOGRAPHIC, 15, "projection[\"polar_stereographic\""},
};

static Projection utm_projection(double zone, bool is_south) {
    return (Projection){MAP_TRANSVERSE_MERCATOR, {6 * zone - 183, 0}, 0.9996, {5e5, is_south ? 1e7 : 0}, {0, 0}};
}

static Projection spelt_out_projection(const GeoKeys *keys, double unit_m) {
    int32_t zone = (int32_t)geo_key(keys, GEOKEY_PROJECTION_CODE, 0) - 16000; /* from 101 in the south */
    if (zone > 0 && zone < 200 && zone % 100 <= 60) {
        return utm_projection(zone % 100, zone > 100);
    }
    MapMethod method = MAP_UNKNOWN;
    for (int32_t i = 0; i < COUNT_OF(MAP_METHODS); i++) {
        if (geo_key(keys, GEOKEY_METHOD, 0) == MAP_METHODS[i].key_value ||
            last_mention(keys->text, MAP_METHODS[i].text)) {
            method = MAP_METHODS[i].method;
        }
    }
    double latitude_deg = map_parameter(keys, ORIGIN_Y, 0),
           parallel_deg = map_parameter(keys, PARALLEL_1, latitude_deg);
    return (Projection){method,
                        {map_parameter(keys, ORIGIN_X, 0), latitude_deg},
                        map_parameter(keys, MAP_SCALE, 1),
                        {map_parameter(keys, FALSE_X, 0) * unit_m, map_parameter(keys, FALSE_Y, 0) * unit_m},
                        {parallel_deg, map_parameter(keys, PARALLEL_2, parallel_deg)}};
}

static bool find_named_grid(double code, CoordinateSystem *system) {
    for (int32_t i = 0; i < COUNT_OF(UTM_CODES); i++) {
        if (code >= UTM_CODES[i].first_code && code <= UTM_CODES[i].last_code) {
            system->projection =
                utm_projection(code - UTM_CODES[i].first_code + UTM_CODES[i].first_zone, UTM_CODES[i].is_south);
        }
    }
    for (int32_t i = 0; i < COUNT_OF(NAMED_GRIDS); i++) {
        if (code == NAMED_GRIDS[i].code) {
            system->projection = NAMED_GRIDS[i].projection;
            system->datum = *NAMED_GRIDS[i].datum;
        }
    }
    return system->projection.method != MAP_UNKNOWN;
}

/* Returns whether the way to WGS 84 is known. */
static bool find_datum(const GeoKeys *keys, Datum *datum) {
    double code = geo_key(keys, GEOKEY_GEOGRAPHIC_CODE, EPSG_USER_DEFINED);
    bool is_british = code == EPSG_OSGB36 || last_mention(keys->text, "osgb_1936"), is_known = is_british;
    for (int32_t i = 0; i < COUNT_OF(NEAR_WGS84_CODES); i++) {
        is_known |= code == NEAR_WGS84_CODES[i];
    }
    for (int32_t i = 0; i < COUNT_OF(NEAR_WGS84_NAMES); i++) {
        is_known |= last_mention(keys->text, NEAR_WGS84_NAMES[i]) != NULL;
    }
    bool is_sphere = geo_text_number(keys, "spheroid[", 2, 1) == 0; /* Esri's Web Mercator names WGS 84 too */
    *datum = is_british ? OSGB36_DATUM : is_sphere ? WEB_MERCATOR_DATUM : WGS84_DATUM;
    if (is_known) {
        return true;
    }
    double inverse = geo_key(keys, GEOKEY_INVERSE_FLATTENING, 0);
    datum->radius_m = max_d(geo_key(keys, GEOKEY_RADIUS, 0), 1);
    datum->flattening = clamp_d(
        inverse > 1 ? 1 / inverse : 1 - geo_key(keys, GEOKEY_POLAR_RADIUS, datum->radius_m) / datum->radius_m, 0, 0.1);
    for (int32_t i = 0; i < COUNT_OF(datum->to_wgs84); i++) {
        datum->to_wgs84[i] = geo_key_item(keys, GEOKEY_TO_WGS84, i, 0);
    }
    return geo_key_item(keys, GEOKEY_TO_WGS84, 2, 1e9) < 1e9 && datum->radius_m > 1;
}

static bool counts_degrees_from_greenwich(const GeoKeys *keys) {
    return geo_key(keys, GEOKEY_ANGULAR_UNIT, EPSG_DEGREE) == EPSG_DEGREE &&
           geo_key(keys, GEOKEY_PRIME_LONGITUDE, 0) == 0 && geo_key(keys, GEOKEY_PRIME_MERIDIAN, 8901) == 8901;
}

static double linear_unit_m(const GeoKeys *keys) {
    double code = geo_key(keys, GEOKEY_LINEAR_UNIT, 0);
    double named_m = code == 9002 ? 0.3048 : code == 9003 ? 1200.0 / 3937 : geo_text_number(keys, "unit[", 1, 1);
    return geo_key(keys, GEOKEY_LINEAR_UNIT_M, named_m);
}

/* PROJ's names for the methods that only the reader can undo, by GeoTIFF's code. */
static const char *foreign_method(const GeoKeys *keys) {
    static const char NAMES[][8] = {
        [12] = "aeqd", [13] = "eqdc",  [14] = "stere", [16] = "sterea", [17] = "eqc",  [18] = "cass", [19] = "gnom",
        [20] = "mill", [21] = "ortho", [22] = "poly",  [23] = "robin",  [24] = "sinu", [28] = "cea"};
    double code = geo_key(keys, GEOKEY_METHOD, 0);
    return code >= 0 && code < COUNT_OF(NAMES) && *NAMES[(int32_t)code] ? NAMES[(int32_t)code] : NULL;
}

static const char *proj_string(Job *job, const char *method, const CoordinateSystem *system) {
    enum { PROJ_STRING_BYTES = 512 };
    const Projection *by = &system->projection;
    const Datum *datum = &system->datum;
    char *text = SCRATCH(job, char, PROJ_STRING_BYTES);
    size_t length =
        text ? text_format(text, PROJ_STRING_BYTES, "+proj=%s +a=%.12g +b=%.12g", method ? method : "longlat",
                           datum->radius_m, datum->radius_m * (1 - datum->flattening))
             : 0;
    if (text && method) {
        text_format(text + length, PROJ_STRING_BYTES - length,
                    " +lon_0=%.12g +lat_0=%.12g +lat_ts=%.12g +lat_1=%.12g +lat_2=%.12g +k=%.12g +x_0=%.12g +y_0=%.12g "
                    "+to_meter=%.12g",
                    by->origin_deg[0], by->origin_deg[1], by->parallels_deg[0], by->parallels_deg[0],
                    by->parallels_deg[1], by->scale, by->false_m[0], by->false_m[1], system->unit_m);
    }
    return text;
}

static const char *epsg_name(Job *job, double code) {
    enum { EPSG_NAME_BYTES = 40 };
    char *text = SCRATCH(job, char, EPSG_NAME_BYTES);
    if (text) {
        text_format(text, EPSG_NAME_BYTES, "urn:ogc:def:crs:EPSG::%d", (int)code);
    }
    return text;
}

CoordinateSystem coordinate_system_of(Job *job, const cuesta_georeference *place) {
    GeoKeys keys = geo_keys_of(job, place);
    CoordinateSystem system = {.datum = WGS84_DATUM, .unit_m = place->in_degrees ? 1 : linear_unit_m(&keys)};
    double grid = place->in_degrees ? EPSG_USER_DEFINED : geo_key(&keys, GEOKEY_PROJECTED_CODE, EPSG_USER_DEFINED);
    if (find_named_grid(grid, &system)) {
        return system;
    }
    system.projection =
        place->in_degrees ? (Projection){.method = MAP_DEGREES} : spelt_out_projection(&keys, system.unit_m);
    bool is_usual = counts_degrees_from_greenwich(&keys), reaches_wgs84 = find_datum(&keys, &system.datum) && is_usual;
    bool has_inverse = system.projection.method != MAP_UNKNOWN, has_shape = is_usual && system.datum.radius_m > 1;
    if (has_inverse && reaches_wgs84) {
        return system;
    }

    /* The rest is left to the reader, under the best name that there is. */
    double datum = geo_key(&keys, GEOKEY_GEOGRAPHIC_CODE, EPSG_USER_DEFINED);
    if (grid == EPSG_USER_DEFINED && !*keys.well_known && has_inverse && (has_shape || place->in_degrees)) {
        system.name = datum != EPSG_USER_DEFINED ? epsg_name(job, datum) : proj_string(job, NULL, &system);
        return system;
    }
    bool needs_no_shift = reaches_wgs84 ? !datum_is_shifted(&system.datum) : datum == EPSG_USER_DEFINED;
    system.name = grid != EPSG_USER_DEFINED ? epsg_name(job, grid)
                  : *keys.well_known        ? keys.well_known
                  : foreign_method(&keys) && has_shape && needs_no_shift
                      ? proj_string(job, foreign_method(&keys), &system)
                      : "LOCAL_CS[\"as the raster\"]";
    system.projection.method = MAP_UNKNOWN;
    return system;
}

MapPoint coordinate_system_apply(const CoordinateSystem *system, MapPoint at) {
    if (system->projection.method == MAP_UNKNOWN) {
        return at;
    }
    MapPoint degrees = projection_inverse(&system->projection, &system->datum,
                                          (MapPoint){at.x * system->unit_m, at.y * system->unit_m});
    degrees = (MapPoint){clamp_d(degrees.x, -1e6, 1e6), clamp_d(degrees.y, -90, 90)};
    return system->name ? degrees : datum_to_wgs84(&system->datum, degrees);
}
