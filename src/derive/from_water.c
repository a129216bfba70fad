/* The layers that follow from a world's water. Each looks beyond its window only as far as the answer lies. */
#include "derive/request.h"

#include "base/field.h"

enum { UNKNOWN_MOUTH = -1, LEAST_REACH_ROWS = 4, SIDES_EACH_REACH = 6, CHAMFER_CELLS = 2 };
#define ROUNDING_SLACK 1.01f /* of a long sum of steps */

typedef struct Drop {
    int32_t cell, col, row;
} Drop;

/* Moves on to a receiver, which in a sound file is a neighbour and so needs no division. */
INLINE Drop drop_moved(Drop drop, int32_t to, int32_t width) {
    int32_t col = to - (drop.cell - drop.col), down = (col >= width) - (col < 0);
    col -= down * width;
    return (uint32_t)col < (uint32_t)width ? (Drop){to, col, drop.row + down} : (Drop){to, to % width, to / width};
}

typedef struct Watersheds {
    const int32_t *receiver;
    const uint8_t *water;
    int32_t width;
    Window window;
    int32_t *mouths;
} Watersheds;

/* NULL outside the window. */
INLINE int32_t *mouth_of(const Watersheds *sheds, Drop drop) {
    Window window = sheds->window;
    int32_t across = drop.col - window.west, down = drop.row - window.north;
    bool is_inside =
        (uint32_t)across < (uint32_t)window_width(window) && (uint32_t)down < (uint32_t)window_height(window);
    return is_inside ? sheds->mouths + down * window_width(window) + across : NULL;
}

/* Follows the water to its mouth, or to a cell of the window that knows it. Brent's landmark ends a damaged file's
 * loop. */
INLINE int32_t find_mouth(const Watersheds *sheds, Drop drop, int32_t *steps) {
    for (int32_t landmark = drop.cell;; ++*steps) {
        int32_t next = sheds->receiver[drop.cell];
        if (next == drop.cell || next == landmark || sheds->water[next] == WATER_SEA) {
            return drop.cell;
        }
        landmark = *steps & (*steps - 1) ? landmark : drop.cell;
        drop = drop_moved(drop, next, sheds->width);
        const int32_t *known = mouth_of(sheds, drop);
        if (known && *known != UNKNOWN_MOUTH) {
            return *known;
        }
    }
}

INLINE void trace_watershed(const Watersheds *sheds, Drop drop, int32_t *mouth) {
    int32_t steps = 0;
    *mouth = find_mouth(sheds, drop, &steps);
    for (; steps > 0; steps--) {
        drop = drop_moved(drop, sheds->receiver[drop.cell], sheds->width);
        int32_t *passed = mouth_of(sheds, drop);
        if (passed) {
            *passed = *mouth;
        }
    }
}

void derive_watershed(const Request *request) {
    const cuesta_world *world = request->world;
    const Window window = request->window;
    const Watersheds sheds = {world->layers[LAYER_RECEIVER], world->layers[LAYER_WATER], world->grid.width, window,
                              request->values};
    int32_t *mouth = sheds.mouths;
    for (int32_t i = 0; i < window_cells(window); i++) {
        mouth[i] = UNKNOWN_MOUTH;
    }
    for (int32_t row = window.north; row <= window.south; row++) {
        for (int32_t col = window.west; col <= window.east; col++, mouth++) {
            if (*mouth == UNKNOWN_MOUTH) {
                trace_watershed(&sheds, (Drop){row * sheds.width + col, col, row}, mouth);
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
    float *distance_m = SCRATCH(job, float, window_cells(around)), *values = request->values, farthest_m = 0;
    if (!job_ok(job)) {
        return 0;
    }
    window_copy(grid, around, 1, request->world->layers[LAYER_WATER], source);
    for (int32_t i = 0, cells = window_cells(around); i < cells; i++) {
        source[i] = (source[i] == WATER_SEA) | (source[i] == WATER_LAKE) | (source[i] == WATER_RIVER);
    }
    window_distance(job, grid, around, source, distance_m);
    if (job_ok(job)) {
        int32_t west = wrap_i(window.west - around.west, grid->width);
        Window within = {west, window.north - around.north, west + window_width(window) - 1,
                         window.south - around.north};
        window_copy(&(Grid){.width = window_width(around)}, within, sizeof *values, distance_m, values);
    }
    for (int32_t i = 0, cells = job_ok(job) ? window_cells(window) : 0; i < cells; i++) {
        farthest_m = max_f(farthest_m, values[i]);
    }
    scratch_release(job, mark);
    return farthest_m;
}

/* A distance is the least sum of steps over all ways, so once no way from farther off could be shorter, it is final. */
void derive_water_distance(const Request *request) {
    const Grid *grid = &request->world->grid;
    int32_t side = min_i(window_width(request->window), window_height(request->window));
    for (float reach_m = (LEAST_REACH_ROWS + (float)side / SIDES_EACH_REACH) * (float)grid->row_m;;) {
        Window around = window_within(grid, request->window, reach_m);
        around =
            window_cells(around) > grid_cells(grid) / 2 ? grid_window(grid) : around; /* which needs no second try */
        float farthest_m = measure_water_within(request, around);
        if (farthest_m * ROUNDING_SLACK <= reach_m || window_cells(around) == grid_cells(grid)) {
            for (int32_t i = 0; farthest_m >= FAR_M && i < window_cells(request->window); i++) {
                ((float *)request->values)[i] = -1; /* one source would reach every cell */
            }
            return;
        }
        reach_m = farthest_m < FAR_M ? farthest_m * ROUNDING_SLACK : 3 * reach_m;
    }
}

void derive_headings(const Request *request) {
    static const uint8_t HEADING_OF[3][3] = {
        {NORTH_WEST, NORTH, NORTH_EAST}, {WEST, HEADINGS, EAST}, {SOUTH_WEST, SOUTH, SOUTH_EAST}};
    const Window window = request->window;
    const int32_t *receiver = request->world->layers[LAYER_RECEIVER], width = request->world->grid.width;
    uint8_t *value = request->values;
    for (int32_t row = window.north; row <= window.south; row++) {
        for (int32_t col = window.west, cell = row * width + col; col <= window.east; col++, cell++) {
            Drop to = drop_moved((Drop){cell, col, row}, receiver[cell], width);
            int32_t east = to.col - col;
            east = east > 1 ? -1 : east < -1 ? 1 : east; /* across a globe's seam */
            *value++ = HEADING_OF[clamp_i(to.row - row, -1, 1) + 1][east + 1];
        }
    }
}
