/* Depressions, resolved on the graph of basins rather than cell by cell (Cordonnier, Bovy and Braun 2019): the minimum
 * spanning tree of the passes between basins is the way that water takes out of each. */
#include "flow/flow.h"

#include "base/hash.h"
#include "base/sort.h"

enum { DRAINED = 0, RECENT_PASSES = 4096, SCAN_COLS = 8 }; /* basin 0 is everything that reaches an outlet */

typedef struct Pass {
    int32_t basins[2];
    int32_t cell; /* in basins[0] */
    int32_t heading;
    float height_m;
} Pass;

/* The passes in some rows. A thread cannot take memory, so it stops at a row that might not fit. */
typedef struct PassBand {
    int32_t next_row, end_row;
    Pass *passes;
    int32_t count, capacity;
    int32_t recent[RECENT_PASSES]; /* by a hash of the two basins; a miss only costs a second entry for the pair */
} PassBand;

typedef struct BasinGraph {
    Flow *flow;
    const float *surface_m;
    int32_t *basin_of;
    int32_t basins;
    Pass *passes;
    int32_t pass_count;
    PassBand *bands;
    uint8_t *has_divide; /* for each row's blocks of SCAN_COLS, from column 1 on */
    float *brim_m, *filled_m;
} BasinGraph;

static void ensure_an_outlet(Flow *flow, const float *surface_m) {
    int32_t cells = grid_cells(&flow->grid), lowest = -1;
    if (flow->moving + flow->pits < cells) {
        return;
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        lowest = flow->step[cell] == STEP_PIT && (lowest < 0 || surface_m[cell] < surface_m[lowest]) ? cell : lowest;
    }
    flow->step[max_i(lowest, 0)] = STEP_OUTLET;
    flow->pits--;
}

static void inherit_basins(const void *arguments, Portion portion) {
    const BasinGraph *graph = arguments;
    const int32_t *order = graph->flow->order, *order_to = graph->flow->order_to;
    int32_t *basin_of = graph->basin_of;
    for (int32_t i = portion.to - 1; i >= portion.from; i--) {
        basin_of[order[i]] = basin_of[order_to[i]];
    }
}

static void label_basins(Job *job, BasinGraph *graph) {
    const Flow *flow = graph->flow;
    const uint8_t *end = flow->step + grid_cells(&flow->grid), *pit = flow->step;
    int32_t *basin_of = graph->basin_of;
    for (; (pit = memchr(pit, STEP_PIT, (size_t)(end - pit))); pit++) {
        basin_of[pit - flow->step] = graph->basins++;
    }
    flow_upstream(job, flow, inherit_basins, graph);
}

INLINE void offer_pass(const BasinGraph *graph, PassBand *band, int32_t cell, int32_t neighbour, int32_t heading) {
    int32_t here = graph->basin_of[cell], there = graph->basin_of[neighbour];
    if (here == there) {
        return;
    }
    Pass pass = {{here, there}, cell, heading, max_f(graph->surface_m[cell], graph->surface_m[neighbour])};
    int32_t *slot =
        &band->recent[((uint32_t)(here + there) * 0x9e3779b1u + (uint32_t)(here ^ there) * 0x85ebca77u) >> 20];
    Pass *known = &band->passes[*slot];
    if (known->basins[0] + known->basins[1] == here + there && (known->basins[0] == here || known->basins[1] == here)) {
        if (pass.height_m < known->height_m) {
            *known = pass;
        }
    } else {
        *slot = band->count++;
        band->passes[*slot] = pass;
    }
}

INLINE bool one_basin_throughout(const int32_t *basin_of, int32_t width) {
    int32_t differences = 0;
    for (int32_t i = 0; i < SCAN_COLS; i++) {
        differences |= (basin_of[i] ^ basin_of[i + 1]) | (basin_of[i] ^ basin_of[width + i - 1]) |
                       (basin_of[i] ^ basin_of[width + i]) | (basin_of[i] ^ basin_of[width + i + 1]);
    }
    return differences == 0;
}

INLINE int32_t scan_blocks(const Grid *grid) { return (grid->width - 2) / SCAN_COLS; }

INLINE void mark_divides_row(const BasinGraph *graph, int32_t row) {
    int32_t width = graph->flow->grid.width, blocks = scan_blocks(&graph->flow->grid);
    const int32_t *basin_of = graph->basin_of + row * width + 1;
    uint8_t *has_divide = graph->has_divide + row * blocks;
    for (int32_t block = 0; block < blocks; block++) {
        has_divide[block] = !one_basin_throughout(basin_of + block * SCAN_COLS, width);
    }
}
VECTORISE(mark_divides_row)

static void offer_edge_passes(const BasinGraph *graph, PassBand *band, int32_t row, int32_t from_col, int32_t to_col) {
    const Grid *grid = &graph->flow->grid;
    for (int32_t col = from_col, cell = row * grid->width + col; col < to_col; col++, cell++) {
        for (int32_t heading = EAST; heading <= SOUTH_WEST; heading++) {
            int32_t neighbour = grid_neighbour(grid, col, row, heading);
            offer_pass(graph, band, cell, neighbour < 0 ? cell : neighbour, heading);
        }
    }
}

static void search_band(const void *arguments, int32_t index) {
    const BasinGraph own = *(const BasinGraph *)arguments, *graph = &own;
    const Grid *grid = &graph->flow->grid;
    PassBand *band = &graph->bands[index];
    int32_t width = grid->width;
    for (; band->next_row < band->end_row && band->capacity - band->count >= 4 * width; band->next_row++) {
        int32_t row = band->next_row, blocks = row < grid->height - 1 ? scan_blocks(grid) : 0;
        offer_edge_passes(graph, band, row, 0, 1);
        const uint8_t *has_divide = graph->has_divide + row * blocks;
        for (int32_t block = 0; block < blocks; block++) {
            int32_t cell = row * width + 1 + block * SCAN_COLS;
            for (int32_t end = has_divide[block] ? cell + SCAN_COLS : cell; cell < end; cell++) {
                offer_pass(graph, band, cell, cell + 1, EAST);
                offer_pass(graph, band, cell, cell + width + 1, SOUTH_EAST);
                offer_pass(graph, band, cell, cell + width, SOUTH);
                offer_pass(graph, band, cell, cell + width - 1, SOUTH_WEST);
            }
        }
        offer_edge_passes(graph, band, row, 1 + blocks * SCAN_COLS, width);
    }
}

/* Gives more room to each band that has rows left, and returns whether there is one. */
static bool make_room(Job *job, BasinGraph *graph, int32_t bands) {
    bool has_rows_left = false;
    for (PassBand *band = graph->bands; job_ok(job) && band < graph->bands + bands; band++) {
        if (band->next_row < band->end_row) {
            double wanted = max_d(2.0 * band->capacity, 4.0 * graph->flow->pits / bands + 8 * graph->flow->grid.width);
            band->capacity = (int32_t)min_d(wanted, INT32_MAX);
            Pass *grown = SCRATCH(job, Pass, band->capacity);
            if (grown && band->count == 0) {
                grown[band->count++] = (Pass){{DRAINED, DRAINED}, 0, 0, 0}; /* what an unused slot points at */
            } else if (grown) {
                memcpy(grown, band->passes, sizeof(Pass) * (size_t)band->count);
            }
            band->passes = grown;
            has_rows_left = true;
        }
    }
    return has_rows_left && job_ok(job);
}

static void find_passes(Job *job, BasinGraph *graph) {
    const Grid *grid = &graph->flow->grid;
    int32_t bands = graph->flow->bands;
    parallel_each(job, grid->height - 1, grid->width, VECTORISED(job, mark_divides_row), graph);
    graph->bands = SCRATCH_ZEROED(job, PassBand, bands);
    for (int32_t i = 0; job_ok(job) && i < bands; i++) {
        graph->bands[i].next_row = grid->height * i / bands;
        graph->bands[i].end_row = grid->height * (i + 1) / bands;
    }
    while (make_room(job, graph, bands)) {
        parallel_each(job, bands, grid_cells(grid) / bands, search_band, graph);
    }
    int64_t total = 0;
    for (int32_t i = 0; job_ok(job) && i < bands; i++) {
        total += graph->bands[i].count;
    }
    graph->passes = SCRATCH(job, Pass, total);
    for (int32_t i = 0; job_ok(job) && i < bands; i++) {
        memcpy(graph->passes + graph->pass_count, graph->bands[i].passes, sizeof(Pass) * (size_t)graph->bands[i].count);
        graph->pass_count += graph->bands[i].count;
    }
}

static int32_t find_group(int32_t *group, int32_t basin) {
    while (group[basin] != basin) {
        basin = group[basin] = group[group[basin]];
    }
    return basin;
}

/* Kruskal's tree, held as each basin's count of passes and the exclusive-or of their indices. Peeling leaves off it
 * then leaves each basin its way out in `way_out`, and lists the basins upstream first. */
static void span_basins(Job *job, const BasinGraph *graph, int32_t *way_out, int32_t *upstream_first) {
    Ranked *ranked = SCRATCH(job, Ranked, graph->pass_count);
    int32_t *group = SCRATCH(job, int32_t, graph->basins), *links = SCRATCH_ZEROED(job, int32_t, graph->basins);
    for (int32_t i = 0; job_ok(job) && i < graph->pass_count; i++) {
        ranked[i] = (Ranked){graph->passes[i].height_m, i};
    }
    sort_ranked(job, ranked, graph->pass_count);
    if (!job_ok(job)) {
        return;
    }
    for (int32_t basin = 0; basin < graph->basins; basin++) {
        group[basin] = basin;
    }
    for (int32_t i = 0; i < graph->pass_count; i++) {
        const int32_t *ends = graph->passes[ranked[i].item].basins;
        int32_t first = find_group(group, ends[0]), second = find_group(group, ends[1]);
        for (int32_t end = 0; first != second && end < 2; end++) {
            links[ends[end]]++;
            way_out[ends[end]] ^= ranked[i].item;
        }
        group[max_i(first, second)] = min_i(first, second);
    }
    int32_t peeled = 0;
    for (int32_t start = 1; start < graph->basins; start++) {
        for (int32_t basin = start; basin != DRAINED && links[basin] == 1;) {
            const int32_t *ends = graph->passes[way_out[basin]].basins;
            int32_t below = ends[0] + ends[1] - basin;
            upstream_first[peeled++] = basin;
            links[basin] = 0;
            links[below]--;
            way_out[below] ^= way_out[basin];
            basin = below;
        }
    }
}

/* Turns the stream from the pass down to the pit around. */
static void lead_over_pass(Flow *flow, const Pass *pass, int32_t basin) {
    const Grid *grid = &flow->grid;
    int32_t cell = pass->cell;
    uint8_t step = flow_step_code(grid, cell % grid->width, pass->heading);
    if (pass->basins[0] != basin) {
        cell += flow->offset[step];
        step ^= 4;
    }
    for (uint8_t old = flow->step[cell]; true; old = flow->step[cell]) {
        flow->step[cell] = step;
        if (old == STEP_PIT) {
            break;
        }
        cell += flow->offset[old];
        step = old ^ 4;
    }
}

static void fill_to_brims(const void *arguments, Portion portion) {
    const BasinGraph graph = *(const BasinGraph *)arguments;
    for (int32_t cell = portion.from; cell < portion.to; cell++) {
        graph.filled_m[cell] = max_f(graph.surface_m[cell], graph.brim_m[graph.basin_of[cell]]);
    }
}

void flow_resolve_depressions(Job *job, Flow *flow, const float *surface_m, bool reroute, float *filled_m) {
    int32_t cells = grid_cells(&flow->grid);
    if (!job_ok(job)) {
        return;
    }
    ensure_an_outlet(flow, surface_m);
    if (flow->pits == 0) {
        if (filled_m) {
            memmove(filled_m, surface_m, sizeof(float) * (size_t)cells);
        }
        return;
    }
    ScratchMark mark = scratch_mark(job);
    BasinGraph graph = {.flow = flow, .surface_m = surface_m, .basins = 1};
    graph.basin_of = SCRATCH_ZEROED(job, int32_t, cells);
    int32_t *way_out = SCRATCH_ZEROED(job, int32_t, flow->pits + 1),
            *upstream_first = SCRATCH(job, int32_t, flow->pits);
    graph.has_divide = SCRATCH(job, uint8_t, cells / SCAN_COLS);
    graph.filled_m = filled_m;
    float *brim_m = graph.brim_m = SCRATCH(job, float, flow->pits + 1);
    if (job_ok(job)) {
        label_basins(job, &graph);
        find_passes(job, &graph);
        span_basins(job, &graph, way_out, upstream_first);
    }
    if (!job_ok(job)) {
        return;
    }
    brim_m[DRAINED] = -FLT_MAX;
    for (int32_t i = flow->pits - 1; i >= 0; i--) {
        int32_t basin = upstream_first[i];
        const Pass *pass = &graph.passes[way_out[basin]];
        brim_m[basin] = max_f(pass->height_m, brim_m[pass->basins[0] + pass->basins[1] - basin]);
        if (reroute) {
            lead_over_pass(flow, pass, basin);
        }
    }
    if (filled_m) {
        parallel_portions(job, cells, 1, fill_to_brims, &graph);
    }
    scratch_release(job, mark);
    if (reroute) {
        flow->pits = 0;
        flow_sort(job, flow);
    }
}
