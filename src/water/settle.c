/* Lakes and rivers. Every depression fills until it overflows, unless its lake would evaporate more than flows in; then
 * the lake shrinks until the two balance, its basin becomes an end of the drainage, and the land is routed again. */
#include "water/water.h"

#include "base/field.h"
#include "base/patches.h"
#include "base/sort.h"

enum { MOST_ROUTINGS = 3 };

#define M3_S_PER_MM_M2 (1e-3f / SECONDS_PER_YEAR)
#define TEMPERATE_RUNOFF_MM 400.0f
#define PLAYA_SPREAD 2.0          /* a closed lake's floods cover this many times its usual area */
#define PLAYA_LEAST_SHARE 0.06    /* of its basin's floor */
#define LAKE_BED_LEAST_SHARE 0.25 /* of a hollow */

typedef struct Hollow {
    float depth_m;
    double inflow_m3_s, loss_m3_s, flooded_m2, wet_m2, bed_m2, ice_m2;
    float lake_m, playa_m;
    bool is_lake, is_closed;
} Hollow;

typedef struct Settling {
    Flow *flow;
    const WaterInputs *in;
    WaterOutputs *out;
    float *surface_m; /* the ground, or the water over it where the drainage ends */
    uint8_t *is_end, *flooded;
    int32_t inflow_cell;
} Settling;

INLINE bool is_iced(const Settling *settling, int32_t cell) { return settling->in->ice && settling->in->ice[cell]; }

INLINE float evaporated_m3_s(const Settling *settling, int32_t cell) {
    const Grid *grid = &settling->flow->grid;
    return max_f(settling->in->evaporation_mm[cell], 0) * grid_cell_area_m2(grid, cell / grid->width) * M3_S_PER_MM_M2;
}

typedef struct Discharging {
    const Settling *settling;
    double *part_m3_s;
} Discharging;

static void gather_runoff(const void *arguments, Portion rows) {
    const Discharging *discharging = arguments;
    float *discharge = discharging->settling->out->discharge_m3_s;
    const uint8_t *sea = discharging->settling->in->sea;
    for (int32_t row = rows.from, width = discharging->settling->flow->grid.width; row < rows.to; row++) {
        float row_m3_s = 0;
        for (int32_t i = row * width, end = i + width; i < end; i++) {
            row_m3_s += discharge[i] = select_f(sea[i], 0, discharge[i] * M3_S_PER_MM_M2);
        }
        discharging->part_m3_s[rows.part] += row_m3_s;
    }
}

/* Within a lake the single path may run dry and borrow; its outlet may not. */
static void carry_discharge(const void *arguments, Portion portion) {
    const Discharging *discharging = arguments;
    const Settling *settling = discharging->settling;
    const WaterOutputs out = *settling->out;
    const int32_t *order = settling->flow->order, *order_to = settling->flow->order_to;
    for (int32_t i = portion.from; i < portion.to; i++) {
        int32_t cell = order[i], receiver = order_to[i];
        if (out.water[cell] == WATER_LAKE) {
            float lost = evaporated_m3_s(settling, cell);
            bool stays = out.water[receiver] == WATER_LAKE && out.level_m[receiver] == out.level_m[cell];
            lost = stays ? lost : min_f(lost, out.discharge_m3_s[cell]);
            out.discharge_m3_s[cell] -= lost;
            discharging->part_m3_s[portion.part] += lost;
        }
        out.discharge_m3_s[receiver] += out.discharge_m3_s[cell];
    }
}

/* Runoff, less what open lakes evaporate. */
static void sum_discharge(Job *job, const Settling *settling) {
    const Flow *flow = settling->flow;
    WaterOutputs *out = settling->out;
    double runoff_m3_s[MOST_PARTS] = {0}, lost_m3_s[MOST_PARTS] = {0};
    flow_cell_areas(job, &flow->grid, settling->in->runoff_mm, out->discharge_m3_s);
    parallel_portions(job, flow->grid.height, flow->grid.width, gather_runoff, &(Discharging){settling, runoff_m3_s});
    float inflow_m3_s = settling->in->inflow_cell >= 0 ? settling->in->inflow_m3_s : 0;
    if (job_ok(job)) {
        out->discharge_m3_s[settling->inflow_cell] += inflow_m3_s;
    }
    flow_downstream(job, flow, carry_discharge, &(Discharging){settling, lost_m3_s});
    out->runoff_m3_s = inflow_m3_s;
    out->evaporated_m3_s = 0;
    for (int32_t part = 0; part < MOST_PARTS; part++) {
        out->runoff_m3_s += runoff_m3_s[part];
        out->evaporated_m3_s += lost_m3_s[part];
    }
}

/* Floods each closed hollow from its lowest cell up, until the water evaporates as fast as it comes. */
static void shrink_closed_lakes(Job *job, const Settling *settling, const Patches *hollows, Hollow *hollow) {
    const Grid *grid = &settling->flow->grid;
    int32_t cells = grid_cells(grid), count = 0;
    for (int32_t i = 0; i < cells; i++) {
        count += hollow[hollows->label[i]].is_closed && !is_iced(settling, i);
    }
    Ranked *floor = SCRATCH(job, Ranked, count);
    for (int32_t i = 0, listed = 0; job_ok(job) && i < cells; i++) {
        if (hollow[hollows->label[i]].is_closed && !is_iced(settling, i)) {
            floor[listed++] = (Ranked){settling->surface_m[i], i};
            hollow[hollows->label[i]].loss_m3_s = 0;
        }
    }
    sort_ranked(job, floor, count);
    for (int32_t i = 0; job_ok(job) && i < count; i++) {
        int32_t cell = floor[i].item, label = hollows->label[cell];
        Hollow *own = &hollow[label];
        double cell_m2 = grid_cell_area_m2(grid, cell / grid->width);
        own->loss_m3_s += evaporated_m3_s(settling, cell);
        bool is_wet = own->loss_m3_s <= own->inflow_m3_s;
        own->wet_m2 += is_wet ? cell_m2 : 0;
        own->lake_m = is_wet ? floor[i].key : own->flooded_m2 > 0 ? own->lake_m : -FLT_MAX;
        double playa_m2 = max_d(PLAYA_SPREAD * own->wet_m2, PLAYA_LEAST_SHARE * hollows->patch[label].area_m2);
        own->playa_m = own->flooded_m2 < playa_m2 ? floor[i].key : own->playa_m;
        own->flooded_m2 += cell_m2;
    }
    for (int32_t i = 0; job_ok(job) && i < count; i++) {
        int32_t cell = floor[i].item;
        const Hollow *own = &hollow[hollows->label[cell]];
        bool has_lake = own->wet_m2 >= settling->in->least_lake_m2, in_lake = has_lake && floor[i].key <= own->lake_m;
        settling->is_end[cell] = in_lake || (!has_lake && floor[i].key <= own->playa_m);
        settling->surface_m[cell] = in_lake ? own->lake_m : floor[i].key;
        settling->out->water[cell] = in_lake ? WATER_LAKE : floor[i].key <= own->playa_m ? WATER_PLAYA : WATER_LAND;
    }
}

/* Weighs each lake's inflow against its evaporation. One that lies below a closed lake gets nothing from it. */
static bool close_dry_lakes(Job *job, const Settling *settling, const Patches *hollows, Hollow *hollow) {
    const Flow *flow = settling->flow;
    for (int32_t i = 0; i < flow->moving; i++) {
        int32_t cell = flow->order[i], receiver = flow->order_to[i];
        if (!(settling->flooded[cell] | settling->flooded[receiver])) {
            continue;
        }
        int32_t label = hollows->label[cell], below = hollows->label[receiver];
        if (label != below) {
            hollow[below].inflow_m3_s += max_f(settling->out->discharge_m3_s[cell], 0);
        }
        if (hollow[label].is_lake) {
            float cell_m2 = grid_cell_area_m2(&flow->grid, cell / flow->grid.width);
            hollow[label].inflow_m3_s += settling->in->runoff_mm[cell] * cell_m2 * M3_S_PER_MM_M2;
            hollow[label].loss_m3_s += evaporated_m3_s(settling, cell);
        }
    }
    bool any = false;
    for (int32_t label = 1; label <= hollows->count; label++) {
        any |= hollow[label].is_closed = hollow[label].is_lake && hollow[label].loss_m3_s > hollow[label].inflow_m3_s;
    }
    if (any) {
        shrink_closed_lakes(job, settling, hollows, hollow);
    }
    return any;
}

/* Of the cells just inside the edge near its entry, the one that sends the river farthest; the lowest of equals. */
static int32_t choose_inflow_cell(const Settling *settling) {
    const Flow *flow = settling->flow;
    const Grid *grid = &flow->grid;
    int32_t entry = settling->in->inflow_cell, reach = max_i(grid->width, grid->height) / 50 + 2, best = entry;
    float best_score = -FLT_MAX;
    for (int32_t i = 0; i < (2 * reach + 1) * (2 * reach + 1); i++) {
        int32_t col = entry % grid->width + i % (2 * reach + 1) - reach,
                row = entry / grid->width + i / (2 * reach + 1) - reach;
        int32_t inside = min_i(min_i(col, grid->width - 1 - col), min_i(row, grid->height - 1 - row)), steps = 0;
        if (inside < 1 || inside > reach / 2 + 1) {
            continue;
        }
        int32_t cell = row * grid->width + col;
        for (int32_t at = cell; flow_moves(flow, at) && steps < 12 * reach; at = flow_receiver(flow, at)) {
            steps++;
        }
        float score = 1e5f * (float)steps / (float)(12 * reach) - settling->surface_m[cell] -
                      0.02f * (float)(inside * grid->row_m);
        best = score > best_score ? cell : best;
        best_score = max_f(score, best_score);
    }
    return best;
}

static void mark_flooded(const void *arguments, Portion portion) {
    const Settling settling = *(const Settling *)arguments;
    const float *level_m = settling.out->level_m;
    INDEPENDENT
    for (int32_t i = portion.from; i < portion.to; i++) {
        settling.flooded[i] = level_m[i] > settling.surface_m[i];
    }
}

typedef struct LakeMarking {
    const Settling *settling;
    const int32_t *label;
    const Hollow *hollow;
} LakeMarking;

static void mark_open_lakes(const void *arguments, Portion portion) {
    const LakeMarking marking = *(const LakeMarking *)arguments;
    const uint8_t *is_end = marking.settling->is_end, *flooded = marking.settling->flooded;
    uint8_t *water = marking.settling->out->water;
    for (int32_t i = portion.from; i < portion.to; i++) {
        if ((flooded[i] || water[i] == WATER_LAKE) && !is_end[i]) {
            water[i] =
                marking.hollow[marking.label[i]].is_lake && !is_iced(marking.settling, i) ? WATER_LAKE : WATER_LAND;
        }
    }
}

/* Routes the land, marks its open lakes, and returns whether it closed any, which calls for routing again. */
static bool route_and_fill(Job *job, Settling *settling, bool may_close) {
    Flow *flow = settling->flow;
    WaterOutputs *out = settling->out;
    int32_t cells = grid_cells(&flow->grid);
    /* Slight jitter keeps streams on smooth plains from running ruler-straight. */
    flow_route_real_ground(job, flow, &(Descent){settling->surface_m, settling->is_end, true, SLIGHT_JITTER, 1},
                           out->level_m);
    parallel_portions(job, cells, 1, mark_flooded, settling);
    ScratchMark mark = scratch_mark(job);
    Patches hollows = find_patches(job, &flow->grid, settling->flooded);
    Hollow *hollow = SCRATCH_ZEROED(job, Hollow, hollows.count + 1);
    if (!job_ok(job)) {
        return false;
    }
    const uint8_t *flooded = settling->flooded;
    for (int32_t i = skip_zeroes(flooded, 0, cells); i < cells; i = skip_zeroes(flooded, i + 1, cells)) {
        Hollow *own = &hollow[hollows.label[i]];
        if (is_iced(settling, i)) {
            own->ice_m2 += grid_cell_area_m2(&flow->grid, i / flow->grid.width);
            continue;
        }
        own->depth_m = max_f(own->depth_m, out->level_m[i] - settling->surface_m[i]);
        if (settling->in->lake_bed && settling->in->lake_bed[i]) {
            own->bed_m2 += grid_cell_area_m2(&flow->grid, i / flow->grid.width);
        }
    }
    for (int32_t label = 1; label <= hollows.count; label++) {
        Hollow *own = &hollow[label];
        double area_m2 = hollows.patch[label].area_m2 - own->ice_m2;
        own->is_lake =
            own->depth_m > 0 && area_m2 >= settling->in->least_lake_m2 &&
            (own->depth_m >= settling->in->least_lake_depth_m || own->bed_m2 >= LAKE_BED_LEAST_SHARE * area_m2);
    }
    parallel_portions(job, cells, 1, mark_open_lakes, &(LakeMarking){settling, hollows.label, hollow});
    settling->inflow_cell = settling->in->inflow_cell < 0 ? 0 : choose_inflow_cell(settling);
    sum_discharge(job, settling);
    bool closed = may_close && job_ok(job) && close_dry_lakes(job, settling, &hollows, hollow);
    scratch_release(job, mark);
    return closed;
}

/* A dry land has fewer rivers than a wet one, but its smaller streams count for more. */
static float least_river_m3_s(const Settling *settling) {
    const Grid *grid = &settling->flow->grid;
    double land_m2 = 1e-9,
           own_m3_s = settling->out->runoff_m3_s - (settling->in->inflow_cell >= 0 ? settling->in->inflow_m3_s : 0);
    for (int32_t row = 0; row < grid->height; row++) {
        int32_t land = 0;
        for (int32_t i = row * grid->width, end = i + grid->width; i < end; i++) {
            land += !settling->in->sea[i];
        }
        land_m2 += (double)grid_cell_area_m2(grid, row) * land;
    }
    float mean_mm = max_f((float)(own_m3_s / land_m2) / M3_S_PER_MM_M2, 1);
    return settling->in->least_river_m2 * mean_mm * pow_f(TEMPERATE_RUNOFF_MM / mean_mm, 0.3f) * M3_S_PER_MM_M2;
}

typedef struct RiverMarking {
    const Settling *settling;
    float least_m3_s;
    double *dried_m3_s, *left_m3_s; /* for each part */
} RiverMarking;

static void run_rivers_down(const void *arguments, Portion portion) {
    const RiverMarking marking = *(const RiverMarking *)arguments;
    const WaterOutputs out = *marking.settling->out;
    const int32_t *order = marking.settling->flow->order, *order_to = marking.settling->flow->order_to;
    for (int32_t i = portion.from; i < portion.to; i++) {
        int32_t cell = order[i], receiver = order_to[i];
        out.area_m2[receiver] += out.area_m2[cell];
        bool spills = out.water[cell] == WATER_LAKE && out.discharge_m3_s[cell] > 0;
        bool runs = out.water[cell] == WATER_RIVER || out.discharge_m3_s[cell] >= marking.least_m3_s;
        if (runs && out.water[cell] == WATER_LAND && !is_iced(marking.settling, cell)) {
            out.water[cell] = WATER_RIVER;
        }
        if ((runs || spills) && out.water[receiver] == WATER_LAND && !is_iced(marking.settling, receiver)) {
            out.water[receiver] = WATER_RIVER;
        }
    }
}

static bool is_beside_lake(const Settling *settling, int32_t cell) {
    const Grid *grid = &settling->flow->grid;
    bool found = false;
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        int32_t next =
            grid_index(grid, cell % grid->width + HEADING_COL[heading], cell / grid->width + HEADING_ROW[heading]);
        found |= settling->out->water[next] == WATER_LAKE;
    }
    return found;
}

/* A river that runs against ice ponds there, and drains under it. The pond keeps clear of lakes of other levels. */
static void pond_rivers_at_ice(const Settling *settling) {
    const Flow *flow = settling->flow;
    uint8_t *water = settling->out->water;
    for (int32_t i = flow->moving - 1; i >= 0; i--) {
        int32_t cell = flow->order[i];
        if (water[cell] == WATER_RIVER && water[flow->order_to[i]] == WATER_LAND) {
            water[cell] = is_beside_lake(settling, cell) ? WATER_LAND : WATER_LAKE;
        }
    }
}

static void count_river_ends(const void *arguments, Portion portion) {
    const RiverMarking marking = *(const RiverMarking *)arguments;
    const WaterOutputs out = *marking.settling->out;
    const float *elevation_m = marking.settling->in->elevation_m;
    for (int32_t i = portion.from; i < portion.to; i++) {
        if (!flow_moves(marking.settling->flow, i) && out.discharge_m3_s[i] != 0) {
            bool dries = out.water[i] == WATER_LAKE || out.water[i] == WATER_PLAYA;
            (dries ? marking.dried_m3_s : marking.left_m3_s)[portion.part] += out.discharge_m3_s[i];
        }
        out.discharge_m3_s[i] = max_f(out.discharge_m3_s[i], 0);
        out.level_m[i] = out.water[i] == WATER_LAND ? elevation_m[i] : out.level_m[i];
    }
}

static void mark_rivers(Job *job, const Settling *settling) {
    double dried_m3_s[MOST_PARTS] = {0}, left_m3_s[MOST_PARTS] = {0};
    RiverMarking marking = {settling, least_river_m3_s(settling), dried_m3_s, left_m3_s};
    flow_downstream(job, settling->flow, run_rivers_down, &marking);
    if (job_ok(job) && settling->in->ice && memchr(settling->in->ice, 1, (size_t)grid_cells(&settling->flow->grid))) {
        pond_rivers_at_ice(settling);
    }
    parallel_portions(job, grid_cells(&settling->flow->grid), 1, count_river_ends, &marking);
    settling->out->outflow_m3_s = 0;
    for (int32_t part = 0; part < MOST_PARTS; part++) {
        settling->out->evaporated_m3_s += dried_m3_s[part];
        settling->out->outflow_m3_s += left_m3_s[part];
    }
}

static void start_with_the_sea(const void *arguments, Portion portion) {
    const Settling settling = *(const Settling *)arguments;
    const WaterInputs in = *settling.in;
    uint8_t *water = settling.out->water;
    INDEPENDENT
    for (int32_t i = portion.from; i < portion.to; i++) {
        settling.surface_m[i] = select_f(in.sea[i], 0, in.elevation_m[i]);
        settling.is_end[i] = in.sea[i] != 0;
        water[i] = in.sea[i] ? WATER_SEA : WATER_LAND;
    }
    for (int32_t i = portion.from; in.outside && i < portion.to; i++) {
        settling.is_end[i] |= in.outside[i] != 0;
    }
}

/* On a globe with no sea, the water must end somewhere. */
static void dry_out_lowest(const Settling *settling) {
    int32_t lowest = 0;
    for (int32_t i = 0; i < grid_cells(&settling->flow->grid); i++) {
        lowest = settling->surface_m[i] < settling->surface_m[lowest] ? i : lowest;
    }
    settling->is_end[lowest] = 1;
    settling->out->water[lowest] = WATER_PLAYA;
}

void water_settle(Job *job, Flow *flow, const WaterInputs *inputs, WaterOutputs *outputs) {
    ScratchMark mark = scratch_mark(job);
    int32_t cells = grid_cells(&flow->grid);
    Settling settling = {flow, inputs, outputs, NULL, NULL, NULL, 0};
    settling.surface_m = FIELD(job, &flow->grid);
    settling.is_end = SCRATCH(job, uint8_t, cells);
    settling.flooded = SCRATCH(job, uint8_t, cells);
    if (!job_ok(job)) {
        return;
    }
    parallel_portions(job, cells, 1, start_with_the_sea, &settling);
    if (job_ok(job) && flow->grid.globe && !memchr(settling.is_end, 1, (size_t)cells)) {
        dry_out_lowest(&settling);
    }
    for (int32_t routing = 1; route_and_fill(job, &settling, routing < MOST_ROUTINGS); routing++) {
    }
    flow_cell_areas(job, &flow->grid, NULL, outputs->area_m2);
    if (job_ok(job)) {
        outputs->area_m2[settling.inflow_cell] += inputs->inflow_cell >= 0 ? inputs->inflow_m2 : 0;
        mark_rivers(job, &settling);
    }
    scratch_release(job, mark);
}
