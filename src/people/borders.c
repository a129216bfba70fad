/* From who holds each tract to who holds each cell. A small valley goes whole to whoever holds most of it, which moves
 * borders onto the ridges. A great river parts the valleys on its two banks, so a border may also run along it. */
#include "people/settlements.h"

#include "life/site.h"

#define VALLEY_SHARE 0.025f /* of a people's mean area: what drains more is a great river */
#define ENCLAVE_SHARE 0.03f
#define FROZEN_C (-15.0f)

static bool ends_valley(const Homeland *land, int32_t below, float valley_m2) {
    return !is_dry(land, below) || land->catchment_m2[below] > valley_m2;
}

typedef struct Vote {
    const Homeland *land;
    float valley_m2;
    uint8_t *people;
    int32_t *lead; /* 0 is one vote */
} Vote;

static void carry_votes_down(const void *arguments, Portion portion) {
    const Vote vote = *(const Vote *)arguments;
    for (int32_t i = portion.from; i < portion.to; i++) {
        int32_t cell = vote.land->flow->order[i], below = vote.land->flow->order_to[i];
        if (!ends_valley(vote.land, below, vote.valley_m2)) {
            int32_t sum =
                vote.lead[below] + 1 + (vote.people[cell] == vote.people[below] ? 1 : -1) * (vote.lead[cell] + 1);
            vote.people[below] = sum < 0 ? vote.people[cell] : vote.people[below];
            vote.lead[below] = max_i(sum, -sum) - 1;
        }
    }
}

static void hand_winners_up(const void *arguments, Portion portion) {
    const Vote vote = *(const Vote *)arguments;
    for (int32_t i = portion.to - 1; i >= portion.from; i--) {
        int32_t cell = vote.land->flow->order[i], below = vote.land->flow->order_to[i];
        vote.people[cell] = vote.people[ends_valley(vote.land, below, vote.valley_m2) ? cell : below];
    }
}

/* The majority vote of Boyer and Moore (1991). */
static void vote_by_valley(Job *job, const Homeland *land, const Settlements *settlements, float valley_m2,
                           uint8_t *people) {
    Vote vote = {land, valley_m2, people, SCRATCH_ZEROED(job, int32_t, grid_cells(&land->map))};
    int32_t votes_each = (INT32_MAX - grid_cells(&land->map)) / max_i(settlements->count, 1) - 1;
    for (int32_t i = 0; job_ok(job) && i < settlements->count; i++) { /* a settlement outvotes its valley */
        people[settlements->all[i].cell] = (uint8_t)(1 + settlements->all[i].people);
        vote.lead[settlements->all[i].cell] = votes_each;
    }
    flow_downstream(job, land->flow, carry_votes_down, &vote);
    flow_upstream(job, land->flow, hand_winners_up, &vote);
}

enum { UNSEEN, GATHERED, STAYS, SKIPPED_CELLS = 16 };

typedef struct Enclaves {
    const Grid *map;
    uint8_t *people, *state;
    int32_t *piece;
    float most_cells;
} Enclaves;

/* Gives the piece of one people's land that holds `start` to whoever holds most of the land along its edge. The search
 * ends as soon as the piece proves large, or joined to land that stays. */
static void absorb_if_small(const Enclaves *enclaves, int32_t start) {
    const Grid *map = enclaves->map;
    uint8_t *people = enclaves->people, *state = enclaves->state, own = people[start], neighbour = 0;
    if (state[start] != UNSEEN) {
        return;
    }
    int32_t *piece = enclaves->piece, count = 0, edge[CUESTA_MAX_PEOPLES + 1] = {0};
    bool stays = false;
    state[piece[count++] = start] = GATHERED;
    for (int32_t i = 0; i < count && !stays; i++) {
        int32_t cell = piece[i], width = map->width, col = cell % width, lap = map->globe ? width - 1 : 0;
        const int32_t sides[] = {col > 0 ? cell - 1 : cell + lap, col < width - 1 ? cell + 1 : cell - lap,
                                 cell >= width ? cell - width : cell,
                                 cell + width < grid_cells(map) ? cell + width : cell};
        for (int32_t side = 0; side < COUNT_OF(sides); side++) {
            int32_t beside = sides[side];
            if (people[beside] == own && state[beside] == UNSEEN) {
                state[piece[count++] = beside] = GATHERED;
            } else if (people[beside] == own) {
                stays |= state[beside] == STAYS;
            } else if (people[beside] && ++edge[people[beside]] > edge[neighbour]) {
                neighbour = people[beside];
            }
        }
        stays |= (float)count >= enclaves->most_cells;
    }
    for (int32_t i = 0; i < count; i++) {
        state[piece[i]] = stays ? STAYS : GATHERED;
        people[piece[i]] = stays || !neighbour ? own : neighbour;
    }
}

static void absorb_enclaves(Job *job, const Homeland *land, const Peoples *peoples, const Settlements *settlements,
                            uint8_t *people) {
    int32_t cells = grid_cells(&land->map), width = land->map.width, held = 0;
    Enclaves enclaves = {&land->map, people, SCRATCH_ZEROED(job, uint8_t, cells), NULL, 0};
    for (int32_t cell = 0; cell < cells; cell++) {
        held += people[cell] != 0;
    }
    enclaves.most_cells = ENCLAVE_SHARE * (float)held / (float)peoples->count;
    enclaves.piece = SCRATCH(job, int32_t, (int32_t)enclaves.most_cells + HEADINGS);
    for (int32_t i = 0; job_ok(job) && i < peoples->count; i++) {
        enclaves.state[land->tracts[peoples->all[i].hearth].anchor] = STAYS;
    }
    for (int32_t i = 0; job_ok(job) && i < settlements->count; i++) {
        enclaves.state[settlements->all[i].cell] = STAYS;
    }
    /* An enclave lies on a border, so only those are searched. */
    for (int32_t cell = 0; job_ok(job) && cell < cells - 1; cell++) {
        const uint8_t *here = people + cell;
        if (cell % SKIPPED_CELLS == 0 && cell + width + SKIPPED_CELLS <= cells &&
            memcmp(here, here + 1, SKIPPED_CELLS) == 0 && memcmp(here, here + width, SKIPPED_CELLS) == 0) {
            cell += SKIPPED_CELLS - 1;
            continue;
        }
        const int32_t onward[] = {cell + 1, min_i(cell + width, cells - 1)};
        for (int32_t i = 0; i < COUNT_OF(onward); i++) {
            if (*here && people[onward[i]] && people[onward[i]] != *here) {
                absorb_if_small(&enclaves, cell);
                absorb_if_small(&enclaves, onward[i]);
            }
        }
    }
}

typedef struct Owning {
    const Homeland *land;
    const Peoples *peoples;
    uint8_t *people;
} Owning;

static void hold_row(const void *arguments, int32_t row) {
    const Owning owning = *(const Owning *)arguments;
    const Homeland land = *owning.land;
    const uint8_t *owner = owning.peoples->owner + tract_of_cell(owning.land, row * land.map.width);
    bool has_peoples = owning.peoples->count > 0;
    for (int32_t col = 0, cell = row * land.map.width; col < land.map.width; col++, cell++) {
        bool is_held = has_peoples && land.water[cell] != WATER_SEA && !(land.outside && land.outside[cell]);
        owning.people[cell] = is_held ? (uint8_t)(1 + owner[land.tract_cols[col]]) : 0;
    }
}

static void contest_borders(Job *job, const Homeland *land, Peoples *peoples, const Settlements *settlements) {
    ScratchMark mark = scratch_mark(job);
    int32_t *held = SCRATCH(job, int32_t, settlements->count);
    for (int32_t i = 0; job_ok(job) && i < settlements->count; i++) {
        held[i] = settlements->all[i].tract;
    }
    peoples_contest_borders(job, land, peoples, held, settlements->count);
    scratch_release(job, mark);
}

void draw_borders(Job *job, const Homeland *land, Peoples *peoples, const Settlements *settlements, uint8_t *people) {
    const Grid *map = &land->map;
    if (peoples->count > 1) {
        contest_borders(job, land, peoples, settlements);
    }
    parallel_each(job, map->height, map->width, hold_row, &(Owning){land, peoples, people});
    if (job_ok(job) && peoples->count > 1) {
        ScratchMark mark = scratch_mark(job);
        vote_by_valley(job, land, settlements, VALLEY_SHARE * land->land_m2 / (float)peoples->count, people);
        scratch_release(job, mark);
        absorb_enclaves(job, land, peoples, settlements, people);
        scratch_release(job, mark);
    }
    for (int32_t cell = 0, cells = job_ok(job) && map->globe ? grid_cells(map) : 0; cell < cells; cell++) {
        bool is_waste = land->temperature_c[cell] < FROZEN_C && biome_is_land_ice(&land->biomes[land->biome[cell]]);
        people[cell] = is_waste ? 0 : people[cell];
    }
}
