/* A map's cell on the ground, its latitude, and whether it is a whole globe. Projections are the caller's: this only
 * asks where a few points lie. */
#include "read/reader.h"

static const double EARTH_FLATTENING = 1 / 298.257223563;

/* A survey grid's metres count as the ground's. Those of the polar grids are the furthest off, by 4%. */
static const double MOST_SURVEY_ERROR = 0.05;

typedef struct Middle {
    const RasterSystem *system;
    double x, y, unit, radius_m;
    double col[2], row[2]; /* a step along each axis, in x and y */
} Middle;

static bool degrees_at(const Middle *middle, double by_x, double by_y, double degrees[2]) {
    degrees[0] = middle->x + by_x;
    degrees[1] = middle->y + by_y;
    return middle->system->to_degrees && middle->system->to_degrees(middle->system->user, degrees) &&
           isfinite(degrees[0]) && fabs(degrees[1]) <= 90;
}

/* A file's cell size is often rounded, so its shape says more of gridlines than its extent does. */
static void find_globe(HeightFile *file, double radius_m, double col_deg, double row_deg) {
    const double rounding = 1e-3;
    double across = col_deg * file->width - 360, down = row_deg * file->height - 180;
    if (across < -360 * rounding || across > col_deg + 360 * rounding || down < -180 * rounding ||
        down > row_deg + 180 * rounding) {
        return;
    }
    int32_t excess = file->width - 2 * file->height;
    bool is_square = fabs(col_deg / row_deg - 1) < rounding;
    file->circumference_m = 360 / RADIAN_DEG * radius_m;
    file->repeats_seam = is_square ? excess == 1 || excess == -1 : across > col_deg / 2;
    file->has_pole_rows = is_square ? excess == -1 || excess == -2 : down > row_deg / 2;
}

static void measure_degrees(HeightFile *file, const Middle *middle) {
    double flattening = middle->system->radius_m > 0 ? middle->system->flattening : EARTH_FLATTENING;
    double latitude_deg = middle->y * middle->unit, sine = sin(latitude_deg / RADIAN_DEG);
    double eccentricity_2 = flattening * (2 - flattening), squash = 1 - eccentricity_2 * sine * sine;
    double arc_m = middle->unit / RADIAN_DEG * middle->radius_m / sqrt(squash);
    double east_m = arc_m * sqrt(1 - sine * sine), north_m = arc_m * (1 - eccentricity_2) / squash;
    file->latitude_deg = latitude_deg;
    file->cell_m = hypot(middle->col[0] * east_m, middle->col[1] * north_m);
    file->row_m = hypot(middle->row[0] * east_m, middle->row[1] * north_m);
    file->span_deg = fabs(middle->row[1]) * middle->unit * file->height;
    find_globe(file, middle->radius_m, middle->col[0] * middle->unit, -middle->row[1] * middle->unit);
}

/* Whether longitude goes by x alone and latitude by y alone, as on Mercator's map. */
static bool is_cylindrical(const Middle *middle, const double centre[2]) {
    const double slack_deg = 1e-8, far = middle->radius_m / middle->unit / 100, inward = centre[1] > 0 ? -far : far;
    double east[2], corner[2];
    return degrees_at(middle, far, 0, east) && degrees_at(middle, far, inward, corner) &&
           fabs(east[1] - centre[1]) < slack_deg && fabs(corner[0] - east[0]) < slack_deg;
}

/* Metres on a sphere for each of the map's, along `way`, by the haversine formula. NaN off the projection. */
static double ground_per_metre(const Middle *middle, const double way[2]) {
    const double reach_rad = 1e-5;
    double half = reach_rad * middle->radius_m / middle->unit / hypot(way[0], way[1]), from[2], to[2];
    if (!degrees_at(middle, -half * way[0], -half * way[1], from) ||
        !degrees_at(middle, half * way[0], half * way[1], to)) {
        return NAN;
    }
    double east = sin((to[0] - from[0]) / RADIAN_DEG / 2), north = sin((to[1] - from[1]) / RADIAN_DEG / 2);
    return sqrt(north * north + cos(from[1] / RADIAN_DEG) * cos(to[1] / RADIAN_DEG) * east * east) / reach_rad;
}

static void measure_plane(HeightFile *file, const Middle *middle) {
    double centre[2], halfway_up[2];
    file->cell_m = hypot(middle->col[0], middle->col[1]) * middle->unit;
    file->row_m = hypot(middle->row[0], middle->row[1]) * middle->unit;
    file->latitude_deg = degrees_at(middle, 0, 0, centre) ? centre[1] : NAN;
    double along = ground_per_metre(middle, middle->col), down = ground_per_metre(middle, middle->row);
    if (!isfinite(file->latitude_deg + along + down)) {
        return;
    }
    bool cylindrical = is_cylindrical(middle, centre);
    if (cylindrical) {
        double metre_deg = RADIAN_DEG / middle->radius_m, row_deg = file->row_m * down * metre_deg;
        file->span_deg = fmin(row_deg * file->height, 180);
        if (degrees_at(middle, 0, -middle->row[1] * file->height / 4, halfway_up) &&
            fabs(halfway_up[1] - row_deg * file->height / 4) < 0.5) { /* its rows are evenly spaced in latitude */
            find_globe(file, middle->radius_m, file->cell_m * along * metre_deg, row_deg);
        }
    }
    if (cylindrical || fmax(fabs(along - 1), fabs(down - 1)) > MOST_SURVEY_ERROR) {
        file->cell_m *= along;
        file->row_m *= fabs(down / along - 1) < 0.01 ? along : down; /* the sphere's error must not unsquare a cell */
    }
}

/* NaN if `text`, which is like "cell_m=30 rows=64", has no such key. */
static double own_number(const char *text, const char *key_and_sign) {
    const char *at = text ? strstr(text, key_and_sign) : NULL;
    return at ? strtod(at + strlen(key_and_sign), NULL) : NAN;
}

/* What our own GeoTIFF records still holds after other programs have cut or resampled it, but only in part. */
static void take_own_ground(HeightFile *file, const char *text) {
    const FilePlace *place = &file->place;
    double cell_m = own_number(text, "cell_m="), row_m = own_number(text, "row_m=");
    double step = own_number(text, "step="), latitude_deg = own_number(text, "latitude_deg=");
    bool same_cells = fabs(place->step_x / step - 1) < 1e-9, is_nowhere = own_number(text, "placed=") == 0;
    if (!(cell_m > 0 && cell_m < 1e9 && row_m > 0 && row_m < 1e9 && step > 1e-12 && fabs(latitude_deg) <= 90)) {
        return;
    }
    if (is_nowhere || (same_cells && own_number(text, "rows=") == file->height)) {
        file->has_latitude = true;
        file->latitude_deg = latitude_deg;
        file->span_deg = file->circumference_m = 0;
    }
    if (same_cells && (is_nowhere || own_number(text, "rows=") == file->height)) {
        file->cell_m = cell_m;
        file->row_m = row_m;
    } else if (is_nowhere && !place->in_degrees) {
        file->cell_m = place->step_x * cell_m / step;
        file->row_m = place->step_y * cell_m / step;
    }
}

/* Positions keep their full precision, but libm's last bits must not reach the world. */
static double to_printed(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.9g", value);
    return strtod(text, NULL);
}

void ground_measure(HeightFile *file, const double transform[6], const RasterSystem *system, const char *own_ground) {
    const double *t = transform;
    Middle middle = {system,
                     t[0] + t[1] * file->width / 2 + t[2] * file->height / 2,
                     t[3] + t[4] * file->width / 2 + t[5] * file->height / 2,
                     system->unit > 0 ? system->unit : 1,
                     system->radius_m > 1 && system->radius_m < 1e9 ? system->radius_m : EARTH_RADIUS_M,
                     {t[1], t[4]},
                     {t[2], t[5]}};
    (system->kind == SYSTEM_GEOGRAPHIC ? measure_degrees : measure_plane)(file, &middle);

    /* Our globes of any size are written as if they were the Earth's. */
    double equator_m = own_number(own_ground, "equator_m=");
    if (equator_m > 1 && equator_m < 1e10) {
        double share = equator_m / (360 / RADIAN_DEG * middle.radius_m);
        file->cell_m *= share;
        file->row_m *= share;
        file->circumference_m = file->circumference_m > 0 ? equator_m : 0;
    }
    file->has_latitude = fabs(file->latitude_deg) <= 90;
    file->latitude_deg = file->has_latitude ? to_printed(file->latitude_deg) : 0;
    bool sane = file->cell_m > 1e-6 && file->cell_m < 1e9 && file->row_m > 1e-6 && file->row_m < 1e9;
    file->cell_m = sane ? to_printed(file->cell_m) : 0;
    file->row_m = sane ? to_printed(file->row_m) : 0;
    take_own_ground(file, own_ground);
}
