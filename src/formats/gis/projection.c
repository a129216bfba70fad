/* The formulas are those of Snyder 1987, "Map projections: a working manual", and Krüger's series of 1912. */
#include "formats/gis/projection.h"

#define DEGREE_RAD (PI / 180)

enum { LATITUDE_ROUNDS = 5 }; /* each gains two digits */

/* In units of the equator's radius; `e2` is the square of the eccentricity. */
typedef struct Unprojecting {
    double e2, flattening;
    MapPoint at;
    double origin_sine, sines[2]; /* of the origin's latitude, and of the standard parallels */
} Unprojecting;

static double sinh_d(double value) { return (exp_d(value) - exp_d(-value)) / 2; }
static double atanh_d(double value) { return (log_d(1 + value) - log_d(1 - value)) / 2; }
static double root_or_zero(double value) { return sqrt(max_d(value, 0)); }
static double off_zero(double value) { return abs_d(value) < 1e-12 ? 1e-12 : value; }

/* atanh(e sine) / e, as a series that holds on a sphere too. */
static double eccentric_sine(double e2, double sine) {
    double sum = 0;
    for (int32_t n = 13; n >= 1; n -= 2) {
        sum = 1.0 / n + sum * e2 * sine * sine;
    }
    return sine * sum;
}

static double parallel_radius(double e2, double sine) {
    return root_or_zero((1 - sine * sine) / (1 - e2 * sine * sine));
}

/* The northing that Mercator's projection gives a latitude. */
static double isometric_latitude(double e2, double sine) { return atanh_d(sine) - e2 * eccentric_sine(e2, sine); }

static double latitude_from_isometric(double e2, double isometric) {
    double tangent = 0, sine = 0;
    for (int32_t round = 0; round < (e2 > 0 ? LATITUDE_ROUNDS : 1); round++) {
        tangent = sinh_d(clamp_d(isometric, -40, 40) + e2 * eccentric_sine(e2, sine));
        sine = tangent / sqrt(1 + tangent * tangent);
    }
    return atan2_d(tangent, 1);
}

/* Between the equator and a latitude, over pi. */
static double zone_area(double e2, double sine) {
    return (1 - e2) * (sine / (1 - e2 * sine * sine) + eccentric_sine(e2, sine));
}

static double latitude_from_area(double e2, double area) {
    double sine = 0;
    for (int32_t round = 0; round < LATITUDE_ROUNDS; round++) {
        double squeeze = 1 - e2 * sine * sine;
        sine = clamp_d(sine + (area - zone_area(e2, sine)) * squeeze * squeeze / (2 * (1 - e2)), -1, 1);
    }
    return atan2_d(sine, root_or_zero(1 - sine * sine));
}

static MapPoint from_mercator(const Unprojecting *map) {
    double radius = off_zero(parallel_radius(map->e2, map->sines[0]));
    return (MapPoint){map->at.x / radius, latitude_from_isometric(map->e2, map->at.y / radius)};
}

static MapPoint from_transverse_mercator(const Unprojecting *map) {
    double n = map->flattening / (2 - map->flattening), n2 = n * n, n3 = n2 * n;
    const double forth[3] = {n / 2 - 2 * n2 / 3 + 5 * n3 / 16, 13 * n2 / 48 - 3 * n3 / 5, 61 * n3 / 240};
    const double back[3] = {n / 2 - 2 * n2 / 3 + 37 * n3 / 96, n2 / 48 + n3 / 15, 17 * n3 / 480};
    double meridian_radius = (1 + n2 / 4 + n2 * n2 / 64) / (1 + n);
    double origin = latitude_from_isometric(0, isometric_latitude(map->e2, map->origin_sine));
    double east = clamp_d(map->at.x / meridian_radius, -2, 2), north = map->at.y / meridian_radius + origin;
    for (int32_t term = 0; term < 3; term++) {
        north += forth[term] * sin_d(2 * (term + 1) * origin);
    }
    MapPoint sphere = {east, north};
    for (int32_t term = 0; term < 3; term++) {
        double times = 2 * (term + 1), growth = sinh_d(times * east);
        sphere.x -= back[term] * cos_d(times * north) * growth;
        sphere.y -= back[term] * sin_d(times * north) * sqrt(1 + growth * growth);
    }
    double across = sinh_d(clamp_d(sphere.x, -10, 10));
    return (MapPoint){atan2_d(across, cos_d(sphere.y)),
                      latitude_from_isometric(map->e2, atanh_d(sin_d(sphere.y) / sqrt(1 + across * across)))};
}

/* The longitude, and the distance from the apex of a cone that lies `apex` from the origin. */
static MapPoint about_apex(MapPoint at, double cone, double apex) {
    double side = cone < 0 ? -1 : 1, down = apex - side * at.y;
    return (MapPoint){atan2_d(side * at.x, down) / cone, sqrt(at.x * at.x + down * down)};
}

static MapPoint from_conformal_conic(const Unprojecting *map) {
    double e2 = map->e2, first = isometric_latitude(e2, map->sines[0]), radius = parallel_radius(e2, map->sines[0]);
    double between = isometric_latitude(e2, map->sines[1]) - first;
    double cone = off_zero(
        abs_d(between) < 1e-9 ? map->sines[0] : (log_d(radius) - log_d(parallel_radius(e2, map->sines[1]))) / between);
    double reach = off_zero(radius / abs_d(cone)); /* from the apex to the first parallel */
    double below = clamp_d(cone * (first - isometric_latitude(e2, map->origin_sine)), -100, 100);
    MapPoint polar = about_apex(map->at, cone, reach * exp_d(below));
    return (MapPoint){polar.x, latitude_from_isometric(e2, first - log_d(polar.y / reach) / cone)};
}

static MapPoint from_polar_stereographic(const Unprojecting *map) {
    double e2 = map->e2, sine = abs_d(map->sines[0]), side = map->sines[0] < 0 ? -1 : 1;
    double equator = (1 + sine) / sqrt(1 - e2 * sine * sine) * exp_d(-e2 * eccentric_sine(e2, sine));
    MapPoint polar = about_apex(map->at, side, 0);
    return (MapPoint){polar.x, latitude_from_isometric(e2, -side * log_d(polar.y / equator))};
}

static MapPoint from_equal_area_conic(const Unprojecting *map) {
    double e2 = map->e2, first = parallel_radius(e2, map->sines[0]), second = parallel_radius(e2, map->sines[1]);
    double between = zone_area(e2, map->sines[1]) - zone_area(e2, map->sines[0]);
    double cone = off_zero(abs_d(between) < 1e-9 ? map->sines[0] : (first * first - second * second) / between);
    double whole = first * first + cone * zone_area(e2, map->sines[0]);
    MapPoint polar =
        about_apex(map->at, cone, root_or_zero(whole - cone * zone_area(e2, map->origin_sine)) / abs_d(cone));
    return (MapPoint){polar.x, latitude_from_area(e2, whole / cone - polar.y * polar.y * cone)};
}

static MapPoint from_equal_area_azimuthal(const Unprojecting *map) {
    double hemisphere = zone_area(map->e2, 1), radius = sqrt(hemisphere / 2);
    double sine = zone_area(map->e2, map->origin_sine) / hemisphere, cosine = root_or_zero(1 - sine * sine);
    double stretch = cosine > 1e-6 ? off_zero(parallel_radius(map->e2, map->origin_sine) / (radius * cosine)) : 1;
    double east = map->at.x / (stretch * radius), north = map->at.y * stretch / radius;
    double chord2 = min_d(east * east + north * north, 4), along = 1 - chord2 / 2, out = sqrt(1 - chord2 / 4);
    return (MapPoint){atan2_d(east * out, cosine * along - sine * north * out),
                      latitude_from_area(map->e2, hemisphere * (sine * along + cosine * north * out))};
}

MapPoint projection_inverse(const Projection *projection, const Datum *datum, MapPoint at) {
    static MapPoint (*const INVERSES[])(const Unprojecting *) = {
        [MAP_MERCATOR] = from_mercator,
        [MAP_TRANSVERSE_MERCATOR] = from_transverse_mercator,
        [MAP_CONFORMAL_CONIC] = from_conformal_conic,
        [MAP_POLAR_STEREOGRAPHIC] = from_polar_stereographic,
        [MAP_EQUAL_AREA_CONIC] = from_equal_area_conic,
        [MAP_EQUAL_AREA_AZIMUTHAL] = from_equal_area_azimuthal,
    };
    if (!INVERSES[projection->method]) {
        return at;
    }
    double radius_m = off_zero(datum->radius_m * projection->scale);
    Unprojecting map = {
        datum->flattening * (2 - datum->flattening),
        datum->flattening,
        {clamp_d((at.x - projection->false_m[0]) / radius_m, -1e3, 1e3),
         clamp_d((at.y - projection->false_m[1]) / radius_m, -1e3, 1e3)},
        sin_d(projection->origin_deg[1] * DEGREE_RAD),
        {sin_d(projection->parallels_deg[0] * DEGREE_RAD), sin_d(projection->parallels_deg[1] * DEGREE_RAD)}};
    MapPoint radians = INVERSES[projection->method](&map);
    return (MapPoint){projection->origin_deg[0] + clamp_d(radians.x, -1e3, 1e3) / DEGREE_RAD, radians.y / DEGREE_RAD};
}

/* Helmert's seven parameters, applied about the Earth's centre. */
MapPoint datum_to_wgs84(const Datum *datum, MapPoint degrees) {
    const double *by = datum->to_wgs84, wgs84_radius_m = 6378137, wgs84_e2 = 0.00669437999014;
    if (!datum_is_shifted(datum)) {
        return degrees;
    }
    double e2 = datum->flattening * (2 - datum->flattening), sine = sin_d(degrees.y * DEGREE_RAD);
    double normal_m = datum->radius_m / sqrt(1 - e2 * sine * sine), out_m = normal_m * cos_d(degrees.y * DEGREE_RAD);
    const double from[3] = {out_m * cos_d(degrees.x * DEGREE_RAD), out_m * sin_d(degrees.x * DEGREE_RAD),
                            normal_m * (1 - e2) * sine};
    double to[3];
    for (int32_t axis = 0; axis < 3; axis++) {
        int32_t next = (axis + 1) % 3, last = (axis + 2) % 3;
        double turned_m = (by[3 + next] * from[last] - by[3 + last] * from[next]) * DEGREE_RAD / 3600;
        to[axis] = by[axis] + (1 + by[6] * 1e-6) * (from[axis] + turned_m);
    }
    double latitude = degrees.y * DEGREE_RAD;
    for (int32_t round = 0; round < 3; round++) {
        sine = sin_d(latitude);
        latitude = atan2_d(to[2] + wgs84_e2 * wgs84_radius_m * sine / sqrt(1 - wgs84_e2 * sine * sine),
                           sqrt(to[0] * to[0] + to[1] * to[1]));
    }
    return (MapPoint){atan2_d(to[1], to[0]) / DEGREE_RAD, latitude / DEGREE_RAD};
}
