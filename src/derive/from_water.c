/* The layers that follow from a world's water. Each looks beyond its window only as far as the answer lies. */
#include "derive/request.h"

#include "base/field.h"

enum { UNKNOWN_MOUTH = -1, FIRST_REACH_ROWS = 4, CHAMFER_CELLS = 2 };
#define ROUNDING_SLACK 1.01f /* of a long sum of steps */

/* NULL outside the window. */
static int32_t *mouth_of(const Request *request, int32_t cell) {
    Window window = request->window;
    int32_t width = request->world->grid.width, col = cell % width, row = cell / width;
    bool is_inside = col >= window.west && col <= window.east && row >= window.north && row <= window.south;
    return is_inside ? (int32_t *)request->values + (row - window.north) * window_width(window) + col - window.west
                     : NULL;
}

/* Follows the water to its mouth, or to a cell of the window that knows it. Brent's landmark ends a damaged file's
 * loop. */
static int32_t find_mouth(const Request *request, int32_t cell, int32_t *steps) {
    const int32_t *receiver = request->world->layers[LAYER_RECEIVER];
    const uint8_t *water = request->world->layers[LAYER_WATER];
    for (int32_t landmark = cell;; cell = receiver[cell], ++*steps) {
        const int32_t *known = mouth_of(request, cell);
        if (known && *known != UNKNOWN_MOUTH) {
            return *known;
        }
        if (receiver[cell] == cell || receiver[cell] == landmark || water[receiver[cell]] == WATER_SEA) {
            return cell;
        }
        landmark = *steps & (*steps - 1) ? landmark : cell;
    }
}

void derive_watershed(const Request *request) {
    const int32_t *receiver = request->world->layers[LAYER_RECEIVER];
    int32_t *mouths = request->values, width = window_width(request->window), cells = window_cells(request->window);
    for (int32_t i = 0; i < cells; i++) {
        mouths[i] = UNKNOWN_MOUTH;
    }
    for (int32_t i = 0; i < cells; i++) {
        if (mouths[i] != UNKNOWN_MOUTH) {
            continue;
        }
        int32_t cell = request_cell(request, i % width, i / width), steps = 0;
        int32_t mouth = mouths[i] = find_mouth(request, cell, &steps);
        for (; steps > 0; steps--) {
            cell = receiver[cell];
            int32_t *passed = mouth_of(request, cell);
            if (passed) {
                *passed = mouth;
            }
        }
    }
}

/* All that lies within so many metres of a window, and the cells that a last step from there could touch. */
static Window window_within(const Grid *grid, Window window, float reach_m) {
    int32_t rows = (int32_t)min_f(reach_m / (float)grid->row_m, (float)grid->height) + 1 + CHAMFER_CELLS;
    float east_m = min_f(grid_east_m(grid, grid_row(grid, window.north - rows)),
                         grid_east_m(grid, grid_row(grid, window.south + rows)));
    int32_t cols = (int32_t)min_f(reach_m / east_m, (float)grid->width) + 1 + CHAMFER_CELLS;
    return window_on_grid(grid,
                          (Window){window.west - cols, window.north - rows, window.east + cols, window.south + rows});
}

/* Fills the values from the water in `around` alone, and returns the greatest. */
static float measure_water_within(const Request *request, Window around) {
    Job *job = request->job;
    const Grid *grid = &request->world->grid;
    Window window = request->window;
    ScratchMark mark = scratch_mark(job);
    uint8_t *source = SCRATCH(job, uint8_t, window_cells(around));
    float *distance_m = SCRATCH(job, float, window_cells(around)), *value = request->values, farthest_m = 0;
    if (!job_ok(job)) {
        return 0;
    }
    window_copy(grid, around, 1, request->world->layers[LAYER_WATER], source);
    for (int32_t i = 0, cells = window_cells(around); i < cells; i++) {
        source[i] = (source[i] == WATER_SEA) | (source[i] == WATER_LAKE) | (source[i] == WATER_RIVER);
    }
    window_distance(job, grid, around, source, distance_m);
    for (int32_t row = window.north; job_ok(job) && row <= window.south; row++) {
        const float *line =
            distance_m + (row - around.north) * window_width(around) + wrap_i(window.west - around.west, grid->width);
        for (int32_t across = 0; across < window_width(window); across++) {
            farthest_m = max_f(farthest_m, line[across]);
            *value++ = select_f(line[across] < FAR_M, line[across], -1);
        }
    }
    scratch_release(job, mark);
    return farthest_m;
}

/* A distance is the least sum of steps over all ways, so once no way from farther off could be shorter, it is final. */
void derive_water_distance(const Request *request) {
    const Grid *grid = &request->world->grid;
    for (float reach_m = FIRST_REACH_ROWS * (float)grid->row_m;;) {
        Window around = window_within(grid, request->window, reach_m);
        float farthest_m = measure_water_within(request, around);
        if (farthest_m * ROUNDING_SLACK <= reach_m || window_cells(around) == grid_cells(grid)) {
            return;
        }
        reach_m = farthest_m < FAR_M ? farthest_m * ROUNDING_SLACK : 3 * reach_m;
    }
}

void derive_headings(const Request *request) {
    const Grid *grid = &request->world->grid;
    const int32_t *receiver = request->world->layers[LAYER_RECEIVER];
    uint8_t *value = request->values;
    for (int32_t row = request->window.north; row <= request->window.south; row++) {
        for (int32_t col = request->window.west; col <= request->window.east; col++) {
            int32_t cell = row * grid->width + col;
            uint8_t heading = receiver[cell] == cell ? HEADINGS : 0;
            while (heading < HEADINGS && grid_neighbour(grid, col, row, heading) != receiver[cell]) {
                heading++;
            }
            *value++ = heading;
        }
    }
}
