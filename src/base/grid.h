/* A raster that knows its metric. x runs east, y south, and row 0 is north.
 * A flat grid has samples on its edges. A globe is equirectangular, has samples at cell centres, and wraps east-west.
 */
#ifndef CUESTA_BASE_GRID_H
#define CUESTA_BASE_GRID_H

#include "base/job.h"
#include "base/maths.h"

typedef struct Grid {
    int32_t width, height;
    bool globe;
    double cell_m, row_m; /* spacing east-west (on a globe, at the equator) and north-south */
} Grid;

/* A place in space: on the plane z = 0 about a flat grid's centre, or on the sphere with z to the north pole. */
typedef struct Vec3 {
    float x, y, z;
} Vec3;

/* Headings run clockwise from east; odd ones are diagonal. */
enum { EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST, NORTH, NORTH_EAST, HEADINGS };
static const int32_t HEADING_COL[HEADINGS] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int32_t HEADING_ROW[HEADINGS] = {0, 1, 1, 1, 0, -1, -1, -1};

Grid grid_flat(int32_t width, int32_t height, double cell_m);
Grid grid_globe(int32_t width, double circumference_m);

/* The same ground with about `side` x `side` cells. It depends on the ground alone, not on `grid`'s resolution. */
Grid grid_with_side(const Grid *grid, int32_t side);

/* The same, but never finer than `grid` itself. */
Grid grid_at_most(const Grid *grid, int32_t side);

/* Whether a grid of this size is within the library's limits. The second fails the job if not. */
bool grid_size_fits(int64_t width, int64_t height, int32_t least_side);
bool grid_check_size(Job *job, int64_t width, int64_t height, int32_t least_side);

/* A grid from a caller's numbers, which are checked. */
bool grid_from_caller(Job *job, int32_t width, int32_t height, double cell_m, double row_m, bool globe, Grid *grid);

INLINE int32_t grid_cells(const Grid *grid) {
    ASSUME(grid->width > 0 && grid->height > 0);
    return grid->width * grid->height;
}
INLINE bool grid_same_size(const Grid *a, const Grid *b) { return a->width == b->width && a->height == b->height; }
INLINE double grid_width_m(const Grid *grid) { return grid->cell_m * (grid->width - !grid->globe); }
INLINE double grid_height_m(const Grid *grid) { return grid->row_m * (grid->height - !grid->globe); }
INLINE double grid_radius_m(const Grid *grid) { return grid_width_m(grid) / (2 * PI); }

/* The side of a square with the map's true area. */
float grid_span_m(const Grid *grid);

/* Of a globe's row, north positive. */
INLINE float grid_latitude_rad(const Grid *grid, float row) {
    return PI_F * (0.5f * (float)(grid->height - 1) - row) / (float)grid->height;
}

/* The true east-west spacing along a row. */
INLINE float grid_east_m(const Grid *grid, int32_t row) {
    return (float)grid->cell_m * (grid->globe ? cos_f(abs_f(grid_latitude_rad(grid, (float)row))) : 1);
}

INLINE float grid_cell_area_m2(const Grid *grid, int32_t row) { return grid_east_m(grid, row) * (float)grid->row_m; }

/* The length of a step in each heading from a row. */
void grid_steps_m(const Grid *grid, int32_t row, float steps_m[HEADINGS]);

/* Any column or row brought onto the grid: wrapped round a globe, otherwise held at the edge. */
INLINE int32_t grid_col(const Grid *grid, int32_t col) {
    ASSUME(grid->width > 0);
    if ((uint32_t)col < (uint32_t)grid->width) {
        return col;
    }
    return grid->globe ? wrap_i(col, grid->width) : clamp_i(col, 0, grid->width - 1);
}
INLINE int32_t grid_row(const Grid *grid, int32_t row) { return clamp_i(row, 0, grid->height - 1); }
INLINE int32_t grid_index(const Grid *grid, int32_t col, int32_t row) {
    return grid_row(grid, row) * grid->width + grid_col(grid, col);
}

/* -1 off the map. */
INLINE int32_t grid_neighbour(const Grid *grid, int32_t col, int32_t row, int32_t heading) {
    ASSUME(grid->width > 0);
    int32_t to_col = col + HEADING_COL[heading], to_row = row + HEADING_ROW[heading];
    bool inside =
        (uint32_t)to_row < (uint32_t)grid->height && (grid->globe || (uint32_t)to_col < (uint32_t)grid->width);
    return inside ? to_row * grid->width + grid_col(grid, to_col) : -1;
}

/* grid_place() on a globe, for loops that vectorise. */
INLINE Vec3 globe_place(const Grid *grid, float col, float row) {
    float latitude = grid_latitude_rad(grid, row), longitude = 2 * PI_F * (col + 0.5f) / (float)grid->width - PI_F;
    float radius_m = (float)grid_radius_m(grid), ring_m = radius_m * cos_f(latitude);
    return (Vec3){ring_m * cos_f(longitude), ring_m * sin_f(longitude), radius_m * sin_f(latitude)};
}

/* Columns and rows may be fractional. */
Vec3 grid_place(const Grid *grid, float col, float row);
void grid_locate(const Grid *grid, Vec3 place, float *col, float *row);

/* Where a column or row of one grid lies on another of the same ground. */
INLINE float grid_col_on(const Grid *from, const Grid *to, float col) {
    float half = from->globe ? 0.5f : 0;
    return (col + half) * (float)(from->cell_m / to->cell_m) - half;
}
INLINE float grid_row_on(const Grid *from, const Grid *to, float row) {
    float half = from->globe ? 0.5f : 0;
    return (row + half) * (float)(from->row_m / to->row_m) - half;
}

INLINE Vec3 vec_add(Vec3 a, Vec3 b) { return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
INLINE Vec3 vec_sub(Vec3 a, Vec3 b) { return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
INLINE Vec3 vec_scale(Vec3 a, float by) { return (Vec3){a.x * by, a.y * by, a.z * by}; }
INLINE Vec3 vec_between(Vec3 from, Vec3 to, float share) { return vec_add(from, vec_scale(vec_sub(to, from), share)); }
INLINE float vec_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE float vec_length(Vec3 a) { return sqrtf(vec_dot(a, a)); }
INLINE Vec3 vec_unit(Vec3 a) { return vec_scale(a, 1 / max_f(vec_length(a), 1e-20f)); }
INLINE Vec3 vec_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Calls body(arguments..., col, west, east) along a row, where west and east are the neighbouring columns: wrapped on a
 * globe, held at a flat edge. The ends are peeled off, so that the rest vectorises. */
#define ALONG_ROW(grid, body, ...)                                                                \
    do {                                                                                          \
        int32_t last_col = (grid)->width - 1;                                                     \
        INDEPENDENT                                                                               \
        for (int32_t inner = 1; inner < last_col; inner++) {                                      \
            body(__VA_ARGS__, inner, inner - 1, inner + 1);                                       \
        }                                                                                         \
        for (int32_t end_col = 0; end_col <= last_col; end_col += max_i(last_col, 1)) {           \
            body(__VA_ARGS__, end_col, grid_col(grid, end_col - 1), grid_col(grid, end_col + 1)); \
        }                                                                                         \
    } while (0)

/* A row of a field with those above and below it, held at the north and south edges. */
typedef struct Rows {
    const float *north, *here, *south;
} Rows;

/* Of the eight neighbours, the diagonal ones counting half. */
INLINE float rows_mean_around(Rows rows, int32_t col, int32_t west, int32_t east) {
    float straight = rows.north[col] + rows.south[col] + rows.here[west] + rows.here[east];
    return (2 * straight + rows.north[west] + rows.north[east] + rows.south[west] + rows.south[east]) * (1.0f / 12);
}

INLINE Rows grid_rows(const Grid *grid, const float *field, int32_t row) {
    return (Rows){field + grid_row(grid, row - 1) * grid->width, field + row * grid->width,
                  field + grid_row(grid, row + 1) * grid->width};
}

#endif
