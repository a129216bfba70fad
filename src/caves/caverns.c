/* Caverns on the caller's tiles, by cellular automaton (Johnson, Yannakakis and Togelius 2010). */
#include "cuesta/caves.h"

#include "base/grid.h"
#include "base/hash.h"
#include "base/patches.h"
#include "flow/paths_queue.h"

enum { MOST_CAVERN_PASSES = 100, ROCK_TO_STAY = 5 };
enum { TILE_ROCK, TILE_FLOOR, TILE_COUNTED, TILE_JOINED };

typedef struct Caverns {
    Job *job;
    cuesta_cavern_options options;
    Grid grid;
    uint8_t *tiles;
    int32_t *found; /* the tiles of one cavern */
} Caverns;

/* 1 if it must be floor, -1 if it must be rock, and 0 if it is free. */
static int32_t cavern_rule(const Caverns *caverns, int32_t col, int32_t row) {
    const Grid *grid = &caverns->grid;
    int32_t fixed = caverns->options.fixed ? caverns->options.fixed[row * grid->width + col] + 0 : 0;
    bool is_border = min_i(col, row) == 0 || col == grid->width - 1 || row == grid->height - 1;
    return fixed > 0 ? 1 : fixed < 0 || is_border ? -1 : 0;
}

/* A tile becomes rock if five of the nine round it, itself among them, are. */
static void grow_caverns(Caverns *caverns, uint8_t *before) {
    int32_t width = caverns->grid.width;
    for (int32_t pass = 0; pass <= caverns->options.passes; pass++) {
        for (int32_t row = 0, i = 0; row < caverns->grid.height; row++) {
            for (int32_t col = 0; col < width; col++, i++) {
                int32_t rule = cavern_rule(caverns, col, row), rocks = 0;
                for (int32_t down = -width; pass > 0 && rule == 0 && down <= width; down += width) {
                    rocks += 3 - before[i + down - 1] - before[i + down] - before[i + down + 1];
                }
                bool is_floor = pass > 0 ? rocks < ROCK_TO_STAY
                                         : random_unit(mix64(caverns->options.seed), (int64_t)row << 32 | col) >=
                                               caverns->options.rock_share;
                caverns->tiles[i] = rule ? rule > 0 : is_floor;
            }
        }
        memcpy(before, caverns->tiles, (size_t)grid_cells(&caverns->grid));
    }
}

/* Marks the cavern that holds a tile, lists it in `found`, and gives its size. */
static int32_t flood_cavern(Caverns *caverns, int32_t start, uint8_t mark) {
    return flood_sides(&caverns->grid, caverns->tiles, caverns->found, start, mark);
}

/* Gives a tile of the largest cavern, or else the one in the middle. */
static int32_t fill_small_caverns(Caverns *caverns) {
    int32_t cells = grid_cells(&caverns->grid), most = 0;
    int32_t largest = caverns->grid.height / 2 * caverns->grid.width + caverns->grid.width / 2;
    for (int32_t i = 0; i < cells; i++) {
        int32_t size = caverns->tiles[i] == TILE_FLOOR ? flood_cavern(caverns, i, TILE_COUNTED) : 0;
        largest = size > most ? i : largest;
        most = max_i(size, most);
    }
    for (int32_t i = 0; i < cells; i++) {
        int32_t size = caverns->tiles[i] == TILE_COUNTED ? flood_cavern(caverns, i, TILE_FLOOR) : 0;
        bool stays = size >= caverns->options.smallest_tiles || i == largest;
        for (int32_t tile = 0; caverns->options.fixed && tile < size; tile++) {
            stays |= caverns->options.fixed[caverns->found[tile]] > 0;
        }
        for (int32_t tile = 0; !stays && tile < size; tile++) {
            caverns->tiles[caverns->found[tile]] = TILE_ROCK;
        }
    }
    for (int32_t i = 0; most == 0 && i < cells &&
                        cavern_rule(caverns, largest % caverns->grid.width, largest / caverns->grid.width) < 0;
         i++) {
        largest = cavern_rule(caverns, i % caverns->grid.width, i / caverns->grid.width) == 0 ? i : largest;
    }
    caverns->tiles[largest] = TILE_FLOOR;
    return largest;
}

/* Uneven, so that tunnels wind. Rock that should stay is dearer than any way round it, and the border dearer still. */
static float tunnelling_cost(const Caverns *caverns, int32_t tile) {
    int32_t col = tile % caverns->grid.width, row = tile / caverns->grid.width;
    bool is_border = min_i(col, row) == 0 || col == caverns->grid.width - 1 || row == caverns->grid.height - 1;
    return caverns->tiles[tile] != TILE_ROCK    ? 1
           : is_border                          ? 1e12f
           : cavern_rule(caverns, col, row) < 0 ? 1e6f
                                                : random_between(~caverns->options.seed, tile, 1, 4);
}

/* Spreads from all that is joined, and digs back from each cavern as it is met (Prim's rule, on the cheapest ways). */
static void join_caverns(Caverns *caverns, int32_t start, float *cost, int32_t *toward) {
    Job *job = caverns->job;
    int32_t width = caverns->grid.width;
    Queue queue = {0};
    for (int32_t i = 0; i < grid_cells(&caverns->grid); i++) {
        cost[i] = 1e30f;
    }
    cost[start] = 0;
    toward[start] = -1;
    queue_push(job, &queue, 0, start);
    while (queue.count > 0 && job_ok(job)) {
        uint64_t entry = queue_pop(&queue);
        int32_t tile = queued_item(entry);
        if (caverns->tiles[tile] == TILE_FLOOR) {
            int32_t count = flood_cavern(caverns, tile, TILE_JOINED);
            for (int32_t at = toward[tile]; at >= 0 && caverns->tiles[at] == TILE_ROCK; at = toward[at]) {
                caverns->tiles[at] = TILE_JOINED;
                caverns->found[count++] = at;
            }
            for (int32_t i = 0; i < count; i++) {
                cost[caverns->found[i]] = 0;
                queue_push(job, &queue, 0, caverns->found[i]);
            }
            continue;
        }
        for (int32_t heading = 0; queued_cost(entry) == cost[tile] && heading < HEADINGS; heading += 2) {
            int32_t next = grid_neighbour(&caverns->grid, tile % width, tile / width, heading);
            float total = next < 0 ? 0 : cost[tile] + tunnelling_cost(caverns, next);
            if (next >= 0 && total < cost[next]) {
                cost[next] = total;
                toward[next] = tile;
                queue_push(job, &queue, total, next);
            }
        }
    }
}

static bool check_cavern_options(Job *job, const cuesta_cavern_options *options) {
    if (options->passes < 0 || options->passes > MOST_CAVERN_PASSES) {
        return job_fail(job, CUESTA_BAD_ARGUMENT, "passes cannot be %d: give 0 to %d", options->passes,
                        MOST_CAVERN_PASSES);
    }
    if (!(options->rock_share >= 0 && options->rock_share <= 1)) {
        return job_fail(job, CUESTA_BAD_ARGUMENT, "rock_share cannot be %g: give 0 to 1", options->rock_share);
    }
    return grid_check_size(job, options->width, options->height, 3);
}

cuesta_status cuesta_carve_caverns(const cuesta_cavern_options *options, uint8_t *open, const cuesta_host *host,
                                   cuesta_error *error) {
    Job job;
    Caverns caverns = {.job = &job, .options = cuesta_default_cavern_options()};
    job_begin(&job, host);
    if (!options || !open) {
        job_fail(&job, CUESTA_BAD_ARGUMENT, "cuesta_carve_caverns needs its options, and an array to fill");
    } else if (job_read_struct(&job, "cuesta_cavern_options", &caverns.options, sizeof caverns.options, options) &&
               check_cavern_options(&job, &caverns.options)) {
        caverns.grid = grid_flat(caverns.options.width, caverns.options.height, 1);
        int32_t cells = grid_cells(&caverns.grid), *toward = SCRATCH(&job, int32_t, cells);
        uint8_t *before = SCRATCH(&job, uint8_t, cells);
        float *cost = SCRATCH(&job, float, cells);
        caverns.tiles = SCRATCH(&job, uint8_t, cells);
        caverns.found = SCRATCH(&job, int32_t, cells);
        if (job_ok(&job)) {
            grow_caverns(&caverns, before);
            join_caverns(&caverns, fill_small_caverns(&caverns), cost, toward);
        }
        for (int32_t i = 0; job_ok(&job) && i < cells; i++) {
            open[i] = caverns.tiles[i] != TILE_ROCK;
        }
    }
    return job_end(&job, error);
}
