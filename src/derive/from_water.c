/* The layers that follow from a world's water. Each looks beyond its window only as far as the answer lies. */
#include "derive/request.h"

#include "base/field.h"

enum { LEAST_REACH_ROWS = 4, SIDES_EACH_REACH = 6, CHAMFER_CELLS = 2 };
#define ROUNDING_SLACK 1.01f /* of a long sum of steps */

/* From a cell to its receiver, which in a sound file is a neighbour. */
typedef struct Step {
    int32_t east, south; /* a step across a globe's seam is the map's width less one */
} Step;

INLINE Step step_to(int32_t receiver, int32_t col, int32_t row, int32_t width) {
    int32_t along = receiver - row * width;
    return (Step){along - col - (along >= width ? width : 0) + (along < 0 ? width : 0), (along >= width) - (along < 0)};
}

/* Brent's landmark ends a damaged file's loop. */
static int32_t follow_to_mouth(const int32_t *receiver, const uint8_t *water, int32_t cell) {
    for (int32_t steps = 0, landmark = cell;; steps++) {
        int32_t next = receiver[cell];
        if (next == cell || next == landmark || water[next] == WATER_SEA) {
            return cell;
        }
        landmark = steps & (steps - 1) ? landmark : cell;
        cell = next;
    }
}

/* Gives a cell its mouth where its water ends or leaves the window, and otherwise ~(its receiver's place in there). */
INLINE void link_downstream_row(const Request *request, int32_t down) {
    const Window window = request->window;
    int32_t width = request->world->grid.width, cols = window_width(window), rows = window_height(window);
    int32_t first = request_cell(request, 0, down), *link = (int32_t *)request->values + down * cols;
    const int32_t *receiver = request->world->layers[LAYER_RECEIVER];
    const uint8_t *water = request->world->layers[LAYER_WATER];
    INDEPENDENT
    for (int32_t across = 0; across < cols; across++) {
        Step step = step_to(receiver[first + across], window.west + across, window.north + down, width);
        bool is_inside =
            ((uint32_t)(across + step.east) < (uint32_t)cols) & ((uint32_t)(down + step.south) < (uint32_t)rows);
        link[across] = is_inside ? ~((down + step.south) * cols + across + step.east) : 0;
    }
    for (int32_t across = 0, cell = first; across < cols; across++, cell++) {
        if (receiver[cell] == cell || water[receiver[cell]] == WATER_SEA) {
            link[across] = cell;
        } else if (link[across] == 0) {
            link[across] = follow_to_mouth(receiver, water, cell);
        }
    }
}
VECTORISE(link_downstream_row)

void derive_watershed(const Request *request) {
    int32_t cells = window_cells(request->window), *mouth = request->values;
    int32_t *passed = SCRATCH(request->job, int32_t, cells);
    request_rows(request, 1, VECTORISED(request->job, link_downstream_row), request);
    if (!job_ok(request->job)) {
        return;
    }
    for (int32_t start = 0; start < cells; start++) {
        int32_t at = start, count = 0;
        for (int32_t link; (link = mouth[at]) < 0; at = ~link) {
            passed[count++] = at;
            mouth[at] = 0; /* which ends a damaged file's loop */
        }
        while (count > 0) {
            mouth[passed[--count]] = mouth[at];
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

INLINE void headings_row(const Request *request, int32_t down) {
    const Window window = request->window;
    int32_t width = request->world->grid.width, cols = window_width(window);
    const int32_t *receiver = (const int32_t *)request->world->layers[LAYER_RECEIVER] + request_cell(request, 0, down);
    uint8_t *heading = (uint8_t *)request->values + down * cols;
    INDEPENDENT
    for (int32_t across = 0; across < cols; across++) {
        Step step = step_to(receiver[across], window.west + across, window.north + down, width);
        int32_t east = step.east > 1 ? -1 : step.east < -1 ? 1 : step.east;
        int32_t level = east > 0 ? EAST : east < 0 ? WEST : HEADINGS;
        heading[across] = (uint8_t)(step.south > 0 ? SOUTH - east : step.south < 0 ? NORTH + east : level);
    }
}
VECTORISE(headings_row)

void derive_headings(const Request *request) {
    request_rows(request, 1, VECTORISED(request->job, headings_row), request);
}
