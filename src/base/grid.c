#include "base/grid.h"

#include "base/text.h"

Grid grid_flat(int32_t width, int32_t height, double cell_m) { return (Grid){width, height, false, cell_m, cell_m}; }

Grid grid_globe(int32_t width, double circumference_m) {
    return (Grid){width, width / 2, true, circumference_m / width, circumference_m / width};
}

Grid grid_with_side(const Grid *grid, int32_t side) {
    double width_m = grid_width_m(grid), height_m = grid_height_m(grid);
    if (grid->globe) {
        return grid_globe(2 * side, width_m);
    }
    double stretch = sqrt(width_m / height_m);
    int32_t across = max_i(round_d(side * stretch), 4), down = max_i(round_d(side / stretch), 4);
    return (Grid){across + 1, down + 1, false, width_m / across, height_m / down};
}

Grid grid_at_most(const Grid *grid, int32_t side) {
    Grid coarse = grid_with_side(grid, side);
    return grid_cells(&coarse) < grid_cells(grid) ? coarse : *grid;
}

bool grid_size_fits(int64_t width, int64_t height, int32_t least_side) {
    return width >= least_side && height >= least_side && width <= CUESTA_MAX_SIDE && height <= CUESTA_MAX_SIDE &&
           width * height <= CUESTA_MAX_CELLS;
}

bool grid_check_size(Job *job, int64_t width, int64_t height, int32_t least_side) {
    if (!grid_size_fits(width, height, least_side)) {
        return job_fail(job, CUESTA_BAD_ARGUMENT,
                        "size %lldx%lld is out of range: use %d to %d samples a side, and at most 16385x16385 in all",
                        (long long)width, (long long)height, least_side, CUESTA_MAX_SIDE);
    }
    return true;
}

bool grid_from_caller(Job *job, int32_t width, int32_t height, double cell_m, double row_m, bool globe, Grid *grid) {
    *grid = (Grid){width, height, globe, cell_m, row_m};
    if (!(cell_m >= 1e-4 && cell_m <= 1e8 && row_m >= 1e-4 && row_m <= 1e8)) {
        return job_fail(job, CUESTA_BAD_ARGUMENT, "cells cannot be %g by %g m: give 0.0001 to 100000000 m", cell_m,
                        row_m);
    }
    return grid_check_size(job, width, height, 2) && job_ok(job);
}

float grid_span_m(const Grid *grid) {
    return (float)sqrt(grid_width_m(grid) * grid_height_m(grid) * (grid->globe ? 2 / PI : 1));
}

void grid_steps_m(const Grid *grid, int32_t row, float steps_m[HEADINGS]) {
    float east_m = grid_east_m(grid, row), south_m = (float)grid->row_m, diagonal_m = hypot_f(east_m, south_m);
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        steps_m[heading] = heading & 1 ? diagonal_m : heading & 2 ? south_m : east_m;
    }
}

Vec3 grid_place(const Grid *grid, float col, float row) {
    if (!grid->globe) {
        return (Vec3){(col - 0.5f * (float)(grid->width - 1)) * (float)grid->cell_m,
                      (row - 0.5f * (float)(grid->height - 1)) * (float)grid->row_m, 0};
    }
    return globe_place(grid, col, row);
}

void grid_locate(const Grid *grid, Vec3 place, float *col, float *row) {
    if (grid->globe) {
        *col = (atan2_f(place.y, place.x) + PI_F) * (float)grid->width / (2 * PI_F) - 0.5f;
        *row = (0.5f - atan2_f(place.z, hypot_f(place.x, place.y)) / PI_F) * (float)grid->height - 0.5f;
    } else {
        *col = place.x / (float)grid->cell_m + 0.5f * (float)(grid->width - 1);
        *row = place.y / (float)grid->row_m + 0.5f * (float)(grid->height - 1);
    }
}
