/* An upstream-first order (Kahn 1962), and sums along it. */
#include "flow/flow.h"

/* Counts that never fall to zero: one marks where the order starts, the other keeps ends out of it. */
enum { WAITS_FOR_NONE = 0x80, WAITS_FOR_EVER = 0x40, STRIP_CELLS = 16384, BATCH_CELLS = 256 };

/* Thinner bands would leave most rivers to the one thread that takes the rest. */
enum { LEAST_BAND_ROWS = 128, MOST_UNBANDED_CELLS = 1 << 19 };

typedef struct Donors {
    Flow *flow;
    uint8_t *waiting;
} Donors;

INLINE uint8_t waiting_code(uint8_t step, uint8_t donors) {
    return step & STEP_OUTLET ? WAITS_FOR_EVER : donors ? donors : WAITS_FOR_NONE;
}

static uint8_t waiting_at_edge(const Flow *flow, int32_t col, int32_t row) {
    uint8_t step = flow->step[row * flow->grid.width + col];
    int32_t donors = 0;
    for (int32_t heading = 0; !(step & STEP_OUTLET) && heading < HEADINGS; heading++) {
        int32_t neighbour = grid_neighbour(&flow->grid, col, row, heading);
        donors += neighbour >= 0 && (flow->step[neighbour] & ~STEP_WRAPS) == (heading ^ 4);
    }
    return waiting_code(step, (uint8_t)donors);
}

INLINE uint8_t waiting_inside(const uint8_t *here, int32_t width) {
    const uint8_t *north = here - width, *south = here + width;
    int32_t donors = (here[-1] == EAST) + (north[-1] == SOUTH_EAST) + (north[0] == SOUTH) + (north[1] == SOUTH_WEST) +
                     (here[1] == WEST) + (south[1] == NORTH_WEST) + (south[0] == NORTH) + (south[-1] == NORTH_EAST);
    return waiting_code(here[0], (uint8_t)donors);
}

INLINE void count_donors_row(const Donors *donors, int32_t row) {
    const Flow *flow = donors->flow;
    int32_t width = flow->grid.width;
    bool is_edge = row == 0 || row == flow->grid.height - 1;
    uint8_t *waiting = donors->waiting + row * width;
    const uint8_t *step = flow->step + row * width;
    for (int32_t col = 0; col < width; col += is_edge || width - 2 < FLOW_BLOCK ? 1 : width - 1) {
        waiting[col] = waiting_at_edge(flow, col, row);
    }
    if (is_edge) {
        return;
    }
    EACH_INNER_BLOCK (start, width) {
        INDEPENDENT
        for (int32_t i = 0; i < FLOW_BLOCK; i++) {
            waiting[start + i] = waiting_inside(step + start + i, width);
        }
    }
}
VECTORISE(count_donors_row)

static int32_t queue_sources(const uint8_t *waiting, int32_t first, int32_t end, int32_t *order, int32_t queued) {
    for (int32_t start = first; start < end; start += FLOW_BLOCK) {
        int32_t count = min_i(FLOW_BLOCK, end - start);
        if (count == FLOW_BLOCK && block_is_all(waiting + start, WAITS_FOR_EVER)) {
            continue;
        }
        for (int32_t i = 0; i < count; i++) {
            order[queued] = start + i;
            queued += waiting[start + i] >> 7;
        }
    }
    return queued;
}

/* Three short loops rather than one: none has an unpredictable branch, or a load that must wait to learn where the
 * store before it goes. */
static int32_t queue_receivers(const Flow *flow, uint8_t *waiting, int32_t next, int32_t count, int32_t queued) {
    int32_t *order = flow->order, *receivers = flow->order_to + next;
    uint8_t is_ready[BATCH_CELLS];
    for (int32_t i = 0; i < count; i++) {
        receivers[i] = flow_receiver(flow, order[next + i]);
    }
    for (int32_t i = 0; i < count; i++) {
        is_ready[i] = --waiting[receivers[i]] == 0;
    }
    for (int32_t i = 0; i < count; i++) {
        order[queued] = receivers[i];
        queued += is_ready[i];
    }
    return queued;
}

static int32_t drain_queue(const Flow *flow, uint8_t *waiting, int32_t next, int32_t queued) {
    for (int32_t count; next < queued; next += count) {
        count = min_i(queued - next, BATCH_CELLS);
        queued = queue_receivers(flow, waiting, next, count, queued);
    }
    return queued;
}

static Portion band_cells(const Flow *flow, int32_t band) {
    int32_t width = flow->grid.width, height = flow->grid.height;
    return (Portion){height * band / flow->bands * width, height * (band + 1) / flow->bands * width, band};
}

/* The `i`th cell of a band's first and last rows if its water leaves the band, or else -1. */
static int32_t band_leaver(const Flow *flow, Portion band, int32_t i) {
    int32_t cell = i < flow->grid.width ? band.from + i : band.to - 2 * flow->grid.width + i;
    int32_t receiver = flow_receiver(flow, cell);
    return receiver < band.from || receiver >= band.to ? cell : -1;
}

/* Lists its cells from its own first index on. Working strip by strip keeps the queue, and every pass that follows its
 * order, in the cache. */
static void sort_band(const void *arguments, int32_t index) {
    const Donors *donors = arguments;
    Flow *flow = donors->flow;
    uint8_t *waiting = donors->waiting;
    Portion band = band_cells(flow, index);
    for (int32_t i = 0; flow->bands > 1 && i < 2 * flow->grid.width; i++) {
        int32_t cell = band_leaver(flow, band, i);
        if (cell >= 0) { /* waits for the other bands too */
            waiting[cell] = (uint8_t)((waiting[cell] & ~WAITS_FOR_NONE) + 1);
        }
    }
    int32_t strip_cells = max_i(STRIP_CELLS, 16 * flow->grid.width), queued = band.from;
    for (int32_t first = band.from; first < band.to; first += strip_cells) {
        int32_t end = min_i(first + strip_cells, band.to);
        queued = drain_queue(flow, waiting, queued, queue_sources(waiting, first, end, flow->order, queued));
    }
    flow->band_start[index + 1] = queued - band.from;
}

/* Turns the bands' counts into their starts. */
static void close_up_bands(Flow *flow) {
    for (int32_t band = 1; band < flow->bands; band++) {
        int32_t from = band_cells(flow, band).from, to = flow->band_start[band], count = flow->band_start[band + 1];
        memmove(flow->order + to, flow->order + from, sizeof *flow->order * (size_t)count);
        memmove(flow->order_to + to, flow->order_to + from, sizeof *flow->order * (size_t)count);
        flow->band_start[band + 1] = to + count;
    }
}

static int32_t sort_rest(Flow *flow, uint8_t *waiting) {
    int32_t queued = flow->band_start[flow->bands];
    for (int32_t index = 0; flow->bands > 1 && index < flow->bands; index++) {
        Portion band = band_cells(flow, index);
        for (int32_t i = 0; i < 2 * flow->grid.width; i++) {
            int32_t cell = band_leaver(flow, band, i);
            if (cell >= 0 && --waiting[cell] == 0) {
                flow->order[queued] = cell;
                queued = drain_queue(flow, waiting, queued, queued + 1);
            }
        }
    }
    return queued;
}

void flow_sort(Job *job, Flow *flow) {
    ScratchMark mark = scratch_mark(job);
    int32_t cells = grid_cells(&flow->grid);
    Donors donors = {flow, SCRATCH(job, uint8_t, cells)};
    flow->bands = cells > MOST_UNBANDED_CELLS ? clamp_i(flow->grid.height / LEAST_BAND_ROWS, 1, MOST_PARTS - 1) : 1;
    flow->moving = 0;
    EACH_ROW(job, &flow->grid, count_donors_row, &donors);
    parallel_each(job, flow->bands, cells / flow->bands, sort_band, &donors);
    if (job_ok(job)) {
        close_up_bands(flow);
        flow->moving = sort_rest(flow, donors.waiting);
    }
    scratch_release(job, mark);
}

typedef struct Following {
    const Flow *flow;
    PortionWork work;
    const void *arguments;
} Following;

/* The band after the last is the rest. */
static void follow_band(const void *arguments, int32_t band) {
    const Following *following = arguments;
    const Flow *flow = following->flow;
    Portion portion = {flow->band_start[band], band < flow->bands ? flow->band_start[band + 1] : flow->moving, band};
    following->work(following->arguments, portion);
}

void flow_downstream(Job *job, const Flow *flow, PortionWork work, const void *arguments) {
    Following following = {flow, work, arguments};
    parallel_each(job, flow->bands, flow->moving, follow_band, &following);
    if (job_ok(job)) {
        follow_band(&following, flow->bands);
    }
}

void flow_upstream(Job *job, const Flow *flow, PortionWork work, const void *arguments) {
    Following following = {flow, work, arguments};
    if (job_ok(job)) {
        follow_band(&following, flow->bands);
    }
    parallel_each(job, flow->bands, flow->moving, follow_band, &following);
}

typedef struct Accumulating {
    const int32_t *order, *order_to;
    float *values;
} Accumulating;

static void accumulate_portion(const void *arguments, Portion portion) {
    const Accumulating sum = *(const Accumulating *)arguments;
    for (int32_t i = portion.from; i < portion.to; i++) {
        sum.values[sum.order_to[i]] += sum.values[sum.order[i]];
    }
}

void flow_accumulate(Job *job, const Flow *flow, float *values) {
    flow_downstream(job, flow, accumulate_portion, &(Accumulating){flow->order, flow->order_to, values});
}

typedef struct CellAreas {
    const Grid *grid;
    const float *weight;
    float *area_m2;
} CellAreas;

INLINE void cell_areas_row(const CellAreas *areas, int32_t row) {
    int32_t width = areas->grid->width;
    float cell_m2 = grid_cell_area_m2(areas->grid, row), *area_m2 = areas->area_m2 + row * width;
    const float *weight = areas->weight ? areas->weight + row * width : NULL;
    for (int32_t col = 0; col < width; col++) {
        area_m2[col] = weight ? cell_m2 * weight[col] : cell_m2;
    }
}
VECTORISE(cell_areas_row)

void flow_cell_areas(Job *job, const Grid *grid, const float *weight, float *area_m2) {
    EACH_ROW(job, grid, cell_areas_row, (&(CellAreas){grid, weight, area_m2}));
}
