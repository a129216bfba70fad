/* A rectangle of a grid's samples. An array of a window holds only those, row by row. */
#ifndef CUESTA_BASE_WINDOW_H
#define CUESTA_BASE_WINDOW_H

#include "base/grid.h"

/* Columns and rows, ends included. */
typedef struct Window {
    int32_t west, north, east, south;
} Window;

INLINE Window grid_window(const Grid *grid) { return (Window){0, 0, grid->width - 1, grid->height - 1}; }
INLINE int32_t window_width(Window window) { return window.east - window.west + 1; }
INLINE int32_t window_height(Window window) { return window.south - window.north + 1; }
INLINE int32_t window_cells(Window window) { return window_width(window) * window_height(window); }

INLINE Window windows_shared(Window a, Window b) {
    return (Window){max_i(a.west, b.west), max_i(a.north, b.north), min_i(a.east, b.east), min_i(a.south, b.south)};
}

/* Any columns and rows brought onto a grid, as grid_col() and grid_row() bring one. On a globe the east may then lie
 * past the seam, unless the window goes all round. */
INLINE Window window_on_grid(const Grid *grid, Window window) {
    bool goes_round = grid->globe && window_width(window) >= grid->width;
    int32_t west = goes_round ? 0 : grid_col(grid, window.west);
    int32_t east = grid->globe ? west + min_i(window_width(window), grid->width) - 1 : grid_col(grid, window.east);
    return (Window){west, grid_row(grid, window.north), east, grid_row(grid, window.south)};
}

/* Copies a window of an array of records on the grid. It may run past a globe's seam. */
INLINE void window_copy(const Grid *grid, Window window, size_t record_bytes, const void *whole, void *part) {
    size_t before_seam = record_bytes * (size_t)(min_i(window.east, grid->width - 1) - window.west + 1);
    size_t line_bytes = record_bytes * (size_t)window_width(window);
    for (int32_t row = window.north; row <= window.south; row++) {
        const char *from = (const char *)whole + record_bytes * (size_t)(row * grid->width);
        char *to = (char *)part + line_bytes * (size_t)(row - window.north);
        memcpy(to, from + record_bytes * (size_t)window.west, before_seam);
        memcpy(to + before_seam, from, line_bytes - before_seam);
    }
}

#endif
