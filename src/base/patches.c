/* Union-find over the runs of each row. */
#include "base/patches.h"

#include "base/parallel.h"

typedef struct Run {
    int32_t from, to; /* columns; `to` is one past the end */
    int32_t root;
} Run;

static int32_t root_run(Run *runs, int32_t run) {
    while (runs[run].root != run) {
        run = runs[run].root = runs[runs[run].root].root;
    }
    return run;
}

static void join_runs(Run *runs, int32_t a, int32_t b) {
    int32_t first = root_run(runs, a), second = root_run(runs, b);
    runs[max_i(first, second)].root = min_i(first, second);
}

typedef struct Labelling {
    int32_t width;
    const uint8_t *mask;
    int32_t *first_run; /* of each row, and one past the last */
    Run *runs;
    int32_t *label_of_run, *label;
} Labelling;

INLINE void count_runs_row(const Labelling *labelling, int32_t row) {
    const uint8_t *mask = labelling->mask + row * labelling->width;
    int32_t count = mask[0] != 0;
    for (int32_t col = 1, width = labelling->width; col < width; col++) {
        count += (mask[col] != 0) & (mask[col - 1] == 0);
    }
    labelling->first_run[row + 1] = count;
}
VECTORISE(count_runs_row)

static void list_runs(const void *arguments, int32_t row) {
    const Labelling *labelling = arguments;
    int32_t width = labelling->width, col = 0;
    const uint8_t *mask = labelling->mask + row * width;
    for (int32_t run = labelling->first_run[row]; run < labelling->first_run[row + 1]; run++) {
        int32_t from = skip_zeroes(mask, col, width);
        const uint8_t *gap = memchr(mask + from, 0, (size_t)(width - from));
        col = gap ? (int32_t)(gap - mask) : width;
        labelling->runs[run] = (Run){from, col, run};
    }
}

INLINE void label_runs_row(const Labelling *labelling, int32_t row) {
    int32_t *label = memset(labelling->label + row * labelling->width, 0, sizeof *label * (size_t)labelling->width);
    for (int32_t i = labelling->first_run[row]; i < labelling->first_run[row + 1]; i++) {
        Run run = labelling->runs[i];
        for (int32_t col = run.from, own = labelling->label_of_run[i]; col < run.to; col++) {
            label[col] = own;
        }
    }
}
VECTORISE(label_runs_row)

static void join_rows(const Grid *grid, Run *runs, int32_t above, int32_t here, int32_t end) {
    for (int32_t a = above, b = here; a < here && b < end;) {
        if (runs[a].from <= runs[b].to && runs[b].from <= runs[a].to) {
            join_runs(runs, a, b);
        }
        *(runs[a].to < runs[b].to ? &a : &b) += 1;
    }
    const int32_t seams[3][2] = {{here, end - 1}, {above, end - 1}, {here, here - 1}};
    for (int32_t i = 0; grid->globe && end > here && i < (here > above ? 3 : 1); i++) {
        if (runs[seams[i][0]].from == 0 && runs[seams[i][1]].to == grid->width) {
            join_runs(runs, seams[i][0], seams[i][1]);
        }
    }
}

Patches find_patches(Job *job, const Grid *grid, const uint8_t *mask) {
    Patches patches = {NULL, NULL, 0};
    Labelling labelling = {.width = grid->width, .mask = mask};
    patches.label = labelling.label = SCRATCH(job, int32_t, grid_cells(grid));
    int32_t *first_run = labelling.first_run = SCRATCH_ZEROED(job, int32_t, grid->height + 1), count = 0;
    EACH_ROW(job, grid, count_runs_row, &labelling);
    for (int32_t row = 1; job_ok(job) && row <= grid->height; row++) {
        first_run[row] = count += first_run[row];
    }
    patches.patch = SCRATCH_ZEROED(job, Patch, count + 1);
    ScratchMark mark = scratch_mark(job);
    Run *runs = labelling.runs = SCRATCH(job, Run, count);
    int32_t *label_of_run = labelling.label_of_run = SCRATCH(job, int32_t, count);
    parallel_each(job, grid->height, grid->width, list_runs, &labelling);
    for (int32_t row = 0; job_ok(job) && row < grid->height; row++) {
        join_rows(grid, runs, first_run[max_i(row - 1, 0)], first_run[row], first_run[row + 1]);
    }
    for (int32_t row = 0; job_ok(job) && row < grid->height; row++) {
        double cell_m2 = grid_cell_area_m2(grid, row);
        for (int32_t i = first_run[row]; i < first_run[row + 1]; i++) {
            int32_t root = root_run(runs, i),
                    label = label_of_run[i] = root == i ? ++patches.count : label_of_run[root];
            Run run = runs[i];
            Patch *patch = &patches.patch[label];
            patch->first_cell = root == i ? row * grid->width + run.from : patch->first_cell;
            patch->area_m2 += cell_m2 * (run.to - run.from);
            patch->at_edge |=
                !grid->globe && (row == 0 || row == grid->height - 1 || run.from == 0 || run.to == grid->width);
        }
    }
    EACH_ROW(job, grid, label_runs_row, &labelling);
    scratch_release(job, mark);
    return patches;
}

int32_t flood_sides(const Grid *grid, uint8_t *cells, int32_t *queue, int32_t start, uint8_t mark) {
    uint8_t value = cells[start];
    int32_t count = 0;
    cells[queue[count++] = start] = mark;
    for (int32_t next = 0; next < count; next++) {
        for (int32_t heading = 0; heading < HEADINGS; heading += 2) {
            int32_t neighbour = grid_neighbour(grid, queue[next] % grid->width, queue[next] / grid->width, heading);
            if (neighbour >= 0 && cells[neighbour] == value) {
                cells[queue[count++] = neighbour] = mark;
            }
        }
    }
    return count;
}
