/* The outline of the largest landmass, if that is an island. */
#include "measure/measure.h"

#include "base/patches.h"

enum { BOX_SIZES = 7, BOX_SHIFTS = 3 };

/* Sets `island` to 1 on the largest landmass and all that it encloses. False if it touches the map's edge. */
static bool outline_largest(const Survey *survey, const Grid *flat, uint8_t *island, int32_t *queue) {
    enum { OTHER, UNSEEN, SEEN, LARGEST, OUTSIDE };
    int32_t cells = grid_cells(flat), largest = 0, largest_cells = 0;
    for (int32_t i = 0; i < cells; i++) {
        island[i] = survey->elevation_m[i] > 0 ? UNSEEN : OTHER;
    }
    for (int32_t i = 0; i < cells; i++) {
        int32_t size = island[i] == UNSEEN ? flood_sides(flat, island, queue, i, SEEN) : 0;
        largest = size > largest_cells ? i : largest;
        largest_cells = max_i(size, largest_cells);
    }
    flood_sides(flat, island, queue, largest, LARGEST);
    for (int32_t i = 0; i < cells; i++) {
        int32_t col = i % flat->width, row = i / flat->width;
        if (island[i] == LARGEST && (col == 0 || row == 0 || col == flat->width - 1 || row == flat->height - 1)) {
            return false;
        }
        island[i] = island[i] == LARGEST ? LARGEST : OTHER;
    }
    flood_sides(flat, island, queue, 0, OUTSIDE);
    for (int32_t i = 0; i < cells; i++) {
        island[i] = island[i] != OUTSIDE;
    }
    return true;
}

static int32_t count_boxes(const Survey *survey, const int32_t *shore, int32_t count, double size, double shift) {
    ScratchMark mark = scratch_mark(survey->job);
    double side = max_d(size, 1); /* smaller boxes hold one cell each, as these do */
    int32_t width = survey->grid->width, across = (int32_t)(width / side) + 2, boxes = 0;
    uint8_t *touched =
        SCRATCH_ZEROED(survey->job, uint8_t, (int64_t)across * ((int32_t)(survey->grid->height / side) + 2));
    for (int32_t i = 0; job_ok(survey->job) && i < count; i++) {
        int32_t col = shore[i] % width, row = shore[i] / width,
                box = (int32_t)(row / side + shift) * across + (int32_t)(col / side + shift);
        boxes += !touched[box];
        touched[box] = 1;
    }
    scratch_release(survey->job, mark);
    return boxes;
}

void measure_coast(const Survey *survey) {
    static const double PARTS[BOX_SIZES] = {64, 45, 32, 23, 16, 11, 8};
    Grid flat = grid_flat(survey->grid->width, survey->grid->height, 1);
    uint8_t *island = SCRATCH(survey->job, uint8_t, grid_cells(&flat));
    int32_t *shore = SCRATCH(survey->job, int32_t, grid_cells(&flat)), shore_cells = 0, area = 0;
    if (!job_ok(survey->job) || !outline_largest(survey, &flat, island, shore)) {
        return;
    }
    double crossings = 0; /* Crofton's formula, over four directions, has no staircase bias */
    for (int32_t i = 0; i < grid_cells(&flat); i++) {
        bool is_shore = false;
        for (int32_t heading = 0; island[i] && heading < HEADINGS; heading++) {
            bool crosses = !island[i + HEADING_ROW[heading] * flat.width + HEADING_COL[heading]];
            crossings += crosses * (heading & 1 ? sqrt(0.5) : 1);
            is_shore |= crosses;
        }
        area += island[i];
        shore[shore_cells] = i;
        shore_cells += is_shore;
    }
    double perimeter = crossings * PI / 8, log_sizes[BOX_SIZES], log_boxes[BOX_SIZES];
    for (int32_t i = 0; i < BOX_SIZES; i++) {
        double size = sqrt(area) / PARTS[i], boxes = 0;
        for (int32_t shift = 0; shift < BOX_SHIFTS; shift++) {
            boxes += count_boxes(survey, shore, shore_cells, size, 0.3 * shift);
        }
        log_sizes[i] = log_d(size);
        log_boxes[i] = log_d(boxes);
    }
    survey_record(survey, MEASURE_ROUNDNESS, 4 * PI * area / (perimeter * perimeter));
    survey_record(survey, MEASURE_COAST_DIMENSION, -fitted_slope(log_sizes, log_boxes, BOX_SIZES));
}
