/* Decides which of the basins at or under 0 are sea. */
#include "import/import.h"

#include "base/patches.h"

/* Fewer samples than this, at a map's edge, are only the low end of its land. */
static const int32_t LEAST_SEA_CELLS = 8;
static const float LEAST_EDGE_SEA_SHARE = 1e-4f, LEAST_FLAT_SEA_SHARE = 1e-3f, LEAST_OCEAN_SHARE = 0.03f;
static const float LEAST_LISTED_SHARE = 0.005f;

/* A strait that the grid has closed shows as a short, low neck of land before a deep basin. Polders and salt pans are
 * too shallow to pass, or lie behind a sill of over half their depth. */
static const float LEAST_BASIN_DEPTH_M = 20, HIGHEST_SILL_M = 400, STRAIT_PER_BASIN_WIDTH = 0.15f;
enum { LEAST_STRAIT_CELLS = 3, MOST_STRAITS_IN_A_ROW = 6 };

typedef struct LowBasin {
    int32_t cells, level_cells; /* the second are at exactly 0 */
    int32_t deepest_cell;
    float depth_m;
    bool meets_void, is_sea;
} LowBasin;

typedef struct SeaSearch {
    const Grid *grid;
    const float *elevation_m;
    const uint8_t *is_void;
    Patches patches;
    LowBasin *basins; /* by label; the first stands for all higher ground */
    uint8_t *seen;
    int32_t *queue;
} SeaSearch;

static void survey_basins(const SeaSearch *search, const uint8_t *is_sea) {
    for (int32_t cell = 0, cells = grid_cells(search->grid); cell < cells; cell++) {
        LowBasin *basin = &search->basins[search->patches.label[cell]];
        basin->cells++;
        basin->level_cells += search->elevation_m[cell] == 0;
        basin->deepest_cell = -search->elevation_m[cell] > basin->depth_m ? cell : basin->deepest_cell;
        basin->depth_m = max_f(basin->depth_m, -search->elevation_m[cell]);
        basin->is_sea |= is_sea[cell];
        if (search->is_void[cell]) {
            int32_t neighbours[HEADINGS];
            import_neighbours(search->grid, cell, neighbours);
            for (int32_t heading = 0; heading < HEADINGS; heading++) {
                search->basins[search->patches.label[neighbours[heading]]].meets_void = true;
            }
        }
    }
}

static bool is_open(const SeaSearch *search, int32_t label) {
    return search->patches.patch[label].at_edge || search->basins[label].meets_void;
}

static bool is_level_at_zero(const LowBasin *basin) { return basin->level_cells >= basin->cells - basin->cells / 10; }

static bool is_plainly_sea(const SeaSearch *search, int32_t label) {
    const LowBasin *basin = &search->basins[label];
    double share = search->patches.patch[label].area_m2 / import_map_area_m2(search->grid);
    return (search->grid->globe && share >= LEAST_OCEAN_SHARE) ||
           (basin->cells >= LEAST_SEA_CELLS && is_open(search, label) && share >= LEAST_EDGE_SEA_SHARE) ||
           (basin->cells >= 2 * LEAST_SEA_CELLS && is_level_at_zero(basin) && share >= LEAST_FLAT_SEA_SHARE);
}

/* Queues the cell's neighbours that are no higher than `sill_m`. Returns whether any neighbour is sea. */
static bool spread_from(const SeaSearch *search, int32_t from, float sill_m, int32_t *queued) {
    int32_t neighbours[HEADINGS];
    import_neighbours(search->grid, from, neighbours);
    bool found = false;
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        int32_t cell = neighbours[heading];
        found |= search->basins[search->patches.label[cell]].is_sea;
        if (!search->seen[cell] && !search->is_void[cell] && search->elevation_m[cell] <= sill_m) {
            search->seen[cell] = 1;
            search->queue[(*queued)++] = cell;
        }
    }
    return found;
}

/* Gathers the basin, then spreads over low ground, ring by ring, until it meets the sea or has gone too far. */
static bool has_strait(const SeaSearch *search, int32_t label) {
    const LowBasin *basin = &search->basins[label];
    int32_t longest = max_i(LEAST_STRAIT_CELLS, floor_i(STRAIT_PER_BASIN_WIDTH * sqrtf((float)basin->cells)));
    int32_t queued = 1;
    search->queue[0] = search->patches.patch[label].first_cell;
    search->seen[search->queue[0]] = 1;
    for (int32_t next = 0; next < queued; next++) {
        spread_from(search, search->queue[next], 0, &queued);
    }
    bool found = false;
    for (int32_t ring = 0, next = 0; ring <= longest && !found; ring++) {
        for (int32_t ring_end = queued; next < ring_end; next++) {
            found |= spread_from(search, search->queue[next], min_f(basin->depth_m / 2, HIGHEST_SILL_M), &queued);
        }
    }
    for (int32_t i = 0; i < queued; i++) {
        search->seen[search->queue[i]] = 0;
    }
    return found;
}

static int32_t open_straits(const SeaSearch *search) {
    int32_t opened = 0, before = -1;
    for (int32_t round = 0; round < MOST_STRAITS_IN_A_ROW && opened > before; round++) {
        before = opened;
        for (int32_t label = 1; label <= search->patches.count; label++) {
            LowBasin *basin = &search->basins[label];
            if (!basin->is_sea && basin->depth_m >= LEAST_BASIN_DEPTH_M && has_strait(search, label)) {
                basin->is_sea = true;
                opened++;
            }
        }
    }
    return opened;
}

/* Ground under 0 that reaches a flat map's edge might as well be a polder. */
static void list_presumed_seas(const SeaSearch *search, FoundSea largest[LISTED_SEAS]) {
    for (int32_t label = 1; !search->grid->globe && label <= search->patches.count; label++) {
        const LowBasin *basin = &search->basins[label];
        FoundSea sea = {basin->deepest_cell, search->patches.patch[label].area_m2 / import_map_area_m2(search->grid)};
        bool is_listed = basin->is_sea && !is_level_at_zero(basin) && sea.share >= LEAST_LISTED_SHARE;
        for (int32_t i = 0; is_listed && i < LISTED_SEAS; i++) {
            if (sea.share > largest[i].share) {
                FoundSea smaller = largest[i];
                largest[i] = sea;
                sea = smaller;
            }
        }
    }
}

static void presume_seas(const SeaSearch *search, Prepared *prepared) {
    bool any_sea = false;
    for (int32_t label = 1; label <= search->patches.count; label++) {
        any_sea |= search->basins[label].is_sea |= is_plainly_sea(search, label);
    }
    for (int32_t label = 1; any_sea && label <= search->patches.count; label++) {
        search->basins[label].is_sea |= is_open(search, label); /* corners of the sea that the edge cuts off */
    }
    list_presumed_seas(search, prepared->presumed);
    prepared->straits = any_sea ? open_straits(search) : 0;
}

static void take_named_seas(Job *job, const SeaSearch *search, SeaChoice choice) {
    const Grid *grid = search->grid;
    for (int32_t i = 0; i < choice.count; i++) {
        int32_t cell = choice.cells[i], label = search->patches.label[cell], row = cell / grid->width;
        if (label > 0) {
            search->basins[label].is_sea = true;
        } else {
            job_fail(job, CUESTA_BAD_ARGUMENT,
                     "the sea cannot be at %g,%g, which is %s: name a place at or under 0 m, or set the sea's level",
                     cell % grid->width * grid->cell_m, row * grid->row_m,
                     search->is_void[cell] ? "outside the data" : "above 0 m");
        }
    }
}

void import_find_sea(Job *job, const Grid *grid, SeaChoice choice, const float *elevation_m, const uint8_t *is_void,
                     uint8_t *is_sea, Prepared *prepared) {
    ScratchMark mark = scratch_mark(job);
    int32_t cells = grid_cells(grid);
    uint8_t *low = SCRATCH(job, uint8_t, cells);
    for (int32_t cell = 0, end = job_ok(job) ? cells : 0; cell < end; cell++) {
        low[cell] = elevation_m[cell] <= 0 && !is_void[cell];
    }
    SeaSearch search = {grid, elevation_m, is_void, find_patches(job, grid, low), NULL, low, NULL};
    search.basins = SCRATCH_ZEROED(job, LowBasin, search.patches.count + 1);
    search.queue = SCRATCH(job, int32_t, cells);
    if (!job_ok(job)) {
        return;
    }
    memset(search.seen, 0, (size_t)cells);
    survey_basins(&search, is_sea);
    if (choice.count > 0) {
        take_named_seas(job, &search, choice);
    } else {
        presume_seas(&search, prepared);
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        is_sea[cell] = search.basins[search.patches.label[cell]].is_sea;
    }
    scratch_release(job, mark);
}
