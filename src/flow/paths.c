#include "flow/paths.h"

#include "base/field.h"

#define DOWNHILL_FACTOR 0.8394f /* the least that Tobler's law can cost, on a 5% descent */
#define OVER_GRADE_FACTOR 150.0f

bool queue_grow(Job *job, Queue *queue) {
    int64_t capacity = 4 * queue->capacity + 1024;
    uint64_t *entries = SCRATCH(job, uint64_t, capacity);
    if (entries) {
        if (queue->count) {
            memcpy(entries, queue->entries, sizeof *entries * (size_t)queue->count);
        }
        *queue = (Queue){entries, queue->count, capacity};
    }
    return entries != NULL;
}

static Move make_move(int32_t east, int32_t south) {
    int32_t across = max_i(east, -east), down = max_i(south, -south);
    float length = hypot_f((float)east, (float)south);
    Move move = {east, south, max_i(across, down), (float)east / length, (float)south / length, 0, {{{0}, {0}, 0}}};
    int32_t to_east = east < 0 ? -1 : 1, to_south = south < 0 ? -1 : 1;
    for (int32_t part = 1; part < move.parts; part++) {
        int32_t col = across * part / move.parts, row = down * part / move.parts;
        move.between[part - 1] =
            (struct MovePart){{to_east * col, to_east * (col + (across < down))},
                              {to_south * row, to_south * (row + (down < across))},
                              (float)(min_i(across, down) * part % move.parts) / (float)move.parts};
    }
    move.between[move.parts - 1] = (struct MovePart){{east, east}, {south, south}, 0};
    return move;
}

static bool are_coprime(int32_t a, int32_t b) {
    for (int32_t factor = 2; factor <= MOST_REACH; factor++) {
        if (a % factor == 0 && b % factor == 0) {
            return false;
        }
    }
    return true;
}

/* The shorter moves come first. */
static void list_moves(PathSearch *search) {
    for (int32_t ring = 1; ring <= search->reach; ring++) {
        for (int32_t south = 0; south <= ring; south++) {
            for (int32_t east = south ? -ring : 1; east <= ring; east++) {
                if (are_coprime(east, south) && (south == ring || east == ring || east == -ring)) {
                    search->moves[search->move_count++] = make_move(east, south);
                    search->moves[search->move_count++] = make_move(-east, -south);
                }
            }
        }
    }
}

static void list_onward_moves(PathSearch *search) {
    for (Move *move = search->moves; move < search->moves + search->move_count; move++) {
        for (int32_t m = 0; m < min_i(search->move_count, 32); m++) {
            float along = move->unit_east * search->moves[m].unit_east + move->unit_south * search->moves[m].unit_south;
            move->onward |= (uint32_t)(along > (m < HEADINGS ? -0.1f : 0.5f)) << m;
        }
    }
}

static void measure_grid(PathSearch *search) {
    const Grid *grid = &search->grid;
    for (int32_t i = 0; i < (grid->globe ? grid->height : 1) * search->move_count; i++) {
        const Move *move = &search->moves[i % search->move_count];
        int32_t row = i / search->move_count;
        float east_m = (grid_east_m(grid, row) + grid_east_m(grid, grid_row(grid, row + move->south))) / 2;
        search->length_m[i] = hypot_f((float)move->east * east_m, (float)move->south * (float)grid->row_m);
    }
    for (int32_t col = 0; col < grid->width; col++) {
        search->col_place[col] = grid_place(grid, (float)col, 0.5f * (float)(grid->height - 1));
    }
    for (int32_t row = 0; row < grid->height; row++) {
        Vec3 place = grid_place(grid, 0, (float)row);
        search->row_place[row] =
            (Vec3){grid_east_m(grid, row) / (float)grid->cell_m, 0, grid->globe ? place.z : place.y};
    }
}

PathSearch path_search_new(Job *job, const Grid *grid, int32_t reach, bool with_origins) {
    PathSearch search = {.job = job, .grid = *grid, .reach = reach};
    int32_t lengths = MOST_MOVES * (grid->globe ? grid->height : 1);
    search.moves = SCRATCH(job, Move, MOST_MOVES);
    search.length_m = SCRATCH(job, float, lengths);
    search.col_place = SCRATCH(job, Vec3, grid->width);
    search.row_place = SCRATCH(job, Vec3, grid->height);
    search.cost = FIELD(job, grid);
    search.came_by = SCRATCH(job, uint8_t, grid_cells(grid));
    search.origin = with_origins ? SCRATCH_ZEROED(job, int32_t, grid_cells(grid)) : NULL;
    if (job_ok(job)) {
        list_moves(&search);
        list_onward_moves(&search);
        measure_grid(&search);
    }
    path_reset(&search, PATH_UNREACHED);
    return search;
}

void path_reset(PathSearch *search, float cost) {
    field_fill(search->job, &search->grid, search->cost, cost);
    search->queue.count = 0;
}

void path_start(PathSearch *search, int32_t cell, int32_t origin) {
    if (job_ok(search->job)) {
        search->cost[cell] = 0;
        search->came_by[cell] = NO_MOVE;
        if (search->origin) {
            search->origin[cell] = origin;
        }
        queue_push(search->job, &search->queue, 0, cell);
    }
}

INLINE float grade_factor(const PathMap *map, PathLaw law, float grade) {
    if (law == PATH_LEVEL || law == PATH_WALKING) {
        return law == PATH_LEVEL ? 1 : walking_factor(grade);
    }
    float share = min_f(abs_f(grade) * (1 / map->max_grade), 1e4f);
    float beyond = law == PATH_CAPPED ? (share > 1 ? PATH_BLOCKED : 0) : OVER_GRADE_FACTOR * max_f(share - 1, 0);
    return 1 + 4 * share * share + beyond;
}

INLINE float barred_product(float toll, float factor) {
    return max_f(toll, factor) < PATH_BLOCKED / 4 ? toll * factor : PATH_BLOCKED;
}

/* The cells round one, by their offsets: an index is a row's start plus a column. Both are -1 off the map. */
typedef struct Around {
    const int32_t *row_start, *col;
} Around;

/* The mean factor on a move's length, from the ground under each of its parts; at least PATH_BLOCKED / 16 if it is
 * barred. `per_m` turns a rise into the grade of the whole move. */
INLINE float move_factor(const PathMap *map, PathLaw law, Around around, const Move *move, int32_t from, int32_t to,
                         float per_m) {
    const float *toll = map->toll, *surface_m = map->surface_m;
    float toll_before = toll[from], before_m = surface_m[from], parts = (float)move->parts, sum = 0;
    if (move->parts == 1) {
        float mean = (toll_before + toll[to]) / 2;
        if (move->east && move->south && !map->passes_corners) { /* walls and rivers run diagonally too */
            mean = max_f(mean, min_f(toll[around.row_start[0] + around.col[move->east]],
                                     toll[around.row_start[move->south] + around.col[0]]));
        }
        return barred_product(mean, grade_factor(map, law, (surface_m[to] - before_m) * per_m));
    }
    for (const struct MovePart *between = move->between; between < move->between + move->parts; between++) {
        int32_t first = around.row_start[between->south[0]] + around.col[between->east[0]];
        int32_t second = around.row_start[between->south[1]] + around.col[between->east[1]];
        float toll_here = max_f(toll[first], toll[second]),
              here_m = lerp_f(surface_m[first], surface_m[second], between->share);
        sum +=
            barred_product((toll_before + toll_here) / 2, grade_factor(map, law, (here_m - before_m) * per_m * parts));
        toll_before = toll_here;
        before_m = here_m;
    }
    return sum / parts;
}

typedef struct Goal {
    int32_t cell; /* or -1 */
    Vec3 place;
    float least_factor, hoped_factor, limit;
    const float *guide_m;
} Goal;

INLINE Vec3 searched_place(const PathSearch *search, int32_t col, int32_t row) {
    Vec3 across = search->col_place[col], down = search->row_place[row];
    return (Vec3){across.x * down.x, across.y * down.x, down.z};
}

INLINE float cost_to_go(const PathSearch *search, const Goal *goal, int32_t col, int32_t row) {
    if (goal->cell < 0) {
        return 0;
    }
    float straight_m = vec_length(vec_sub(searched_place(search, col, row), goal->place));
    return goal->hoped_factor * max_f(straight_m, goal->guide_m ? goal->guide_m[row * search->grid.width + col] : 0);
}

/* The first bit that is set, at or above `from`; 32 or more if none is. A float's exponent counts the zeroes. */
INLINE int32_t next_bit(uint32_t bits, int32_t from) {
    uint64_t rest = (bits | 1ull << 32) >> from;
    return from + (float_bits((float)(int64_t)(rest & (~rest + 1))) >> 23) - 127;
}

INLINE void try_moves(PathSearch *search, const PathMap *map, PathLaw law, const Goal *goal, int32_t col, int32_t row) {
    const Grid *grid = &search->grid;
    int32_t row_starts[2 * MOST_REACH + 1] = {0}, cols[2 * MOST_REACH + 1] = {0}, cell = row * grid->width + col;
    for (int32_t step = -search->reach; step <= search->reach; step++) {
        bool is_on_map = grid->globe || (uint32_t)(col + step) < (uint32_t)grid->width;
        row_starts[MOST_REACH + step] =
            (uint32_t)(row + step) < (uint32_t)grid->height ? (row + step) * grid->width : -1;
        cols[MOST_REACH + step] = is_on_map ? grid_col(grid, col + step) : -1;
    }
    Around around = {row_starts + MOST_REACH, cols + MOST_REACH};
    const float *length_m = search->length_m + (grid->globe ? row * search->move_count : 0);
    const Move *last =
        map->turn_m > 0 && search->came_by[cell] != NO_MOVE ? &search->moves[search->came_by[cell]] : NULL;
    uint32_t built = map->built ? map->built[cell] : 0;
    float *costs = search->cost, here = costs[cell], here_m = map->surface_m[cell];
    bool is_easy = map->toll[cell] < map->easy_toll;
    /* Only a hillside calls for many headings, or for a hairpin. */
    uint32_t wanted = built | (is_easy                   ? 0xffff & (last ? last->onward : ~0u)
                               : last && (col ^ row) & 1 ? last->onward
                                                         : ~0u);
    costs[cell] = map->haste > 0 ? PATH_SHUT : here;
    for (int32_t m = 0; m < search->move_count; m++) {
        if (map->easy_toll > 0 && (m = next_bit(wanted, m)) >= search->move_count) {
            break;
        }
        const Move *move = &search->moves[m];
        int32_t start = around.row_start[move->south], to_col = around.col[move->east], to = start + to_col;
        if ((start | to_col) < 0 || costs[to] <= here + goal->least_factor * length_m[m]) {
            continue;
        }
        float per_m = map->steepening / length_m[m], cost = here + length_m[m] * map->built_toll;
        if (!(built >> (m & 31) & 1)) {
            if (law == PATH_GRADED && m >= HEADINGS &&
                abs_f(map->surface_m[to] - here_m) * per_m > 1.5f * map->max_grade) {
                continue; /* the short moves keep such ground passable */
            }
            float factor = move_factor(map, law, around, move, cell, to, per_m);
            float bend = last ? 1.000001f - last->unit_east * move->unit_east - last->unit_south * move->unit_south : 0;
            cost = factor < PATH_BLOCKED / 16 ? here + length_m[m] * factor + map->turn_m * bend : PATH_UNREACHED;
        }
        if (cost < costs[to] && cost <= goal->limit) {
            costs[to] = cost;
            search->came_by[to] = (uint8_t)m;
            if (search->origin) {
                search->origin[to] = search->origin[cell];
            }
            queue_push(search->job, &search->queue, cost + cost_to_go(search, goal, to_col, row + move->south), to);
        }
    }
}

INLINE bool search_by_law(PathSearch *search, const PathMap *shared, PathLaw law, int32_t to, float limit) {
    const PathMap map = *shared;
    int32_t width = search->grid.width;
    Goal goal = {to,
                 searched_place(search, max_i(to, 0) % width, max_i(to, 0) / width),
                 map.least_toll * (law == PATH_WALKING ? DOWNHILL_FACTOR : 1),
                 0,
                 limit,
                 map.guide_m};
    float nearest_m = FAR_M;
    goal.least_factor = map.built ? min_f(goal.least_factor, map.built_toll) : goal.least_factor;
    goal.hoped_factor = (0.99f + map.haste) * goal.least_factor;
    while (search->queue.count > 0 && job_ok(search->job)) {
        uint64_t entry = queue_pop(&search->queue);
        int32_t cell = queued_item(entry), col = cell % width, row = cell / width;
        if (cell == to) {
            search->queue.count = 0;
            return true;
        }
        float cost = search->cost[cell], to_go_m = map.guide_m ? map.guide_m[cell] : 0;
        nearest_m = min_f(nearest_m, to_go_m);
        if (cost >= 0 && to_go_m <= nearest_m + map.beam_m &&
            queued_cost(entry) <= cost + cost_to_go(search, &goal, col, row)) { /* else it is stale */
            try_moves(search, &map, law, &goal, col, row);
        }
    }
    return false;
}

/* Compiles the search once for each law. */
static bool run_search(PathSearch *search, const PathMap *map, int32_t to, float limit) {
    switch (job_ok(search->job) ? (int32_t)map->law : -1) {
    case PATH_LEVEL:
        return search_by_law(search, map, PATH_LEVEL, to, limit);
    case PATH_WALKING:
        return search_by_law(search, map, PATH_WALKING, to, limit);
    case PATH_CAPPED:
        return search_by_law(search, map, PATH_CAPPED, to, limit);
    case PATH_GRADED:
        return search_by_law(search, map, PATH_GRADED, to, limit);
    default:
        return false;
    }
}

void path_flood(PathSearch *search, const PathMap *map, float limit) { run_search(search, map, -1, limit); }

bool path_find(PathSearch *search, const PathMap *map, int32_t from, int32_t to) {
    path_start(search, from, 0);
    return run_search(search, map, to, PATH_UNREACHED);
}
