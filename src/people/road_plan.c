/* Which settlements to join. Neighbours by travel cost are joined unless the network already offers a way that is
 * nearly as good (the greedy spanner of Althofer et al. 1993), and a road ranks by the largest place that needs it. */
#include "people/roads.h"

#include "base/sort.h"

#define ROAD_DETOUR 1.4f /* how much dearer a way round must be to be worth a new road */
#define LANE_DETOUR 2.0f
#define SAILING_TOLL 0.6f

enum { NO_LINK = -1 };

/* A road that might be built. Its course runs from each settlement to where their lands meet. */
typedef struct Link {
    int32_t ends[2], meeting[2]; /* the second are tracts, or -1 */
    int32_t next[2];             /* the next link of each end, in whichever list holds it */
    float cost;
    bool by_sea;
    RoadKind kind;
} Link;

typedef struct Planning {
    Job *job;
    const Homeland *land;
    const Settlements *settlements;
    Buffer links;
    int32_t *first_link, *group, *came_by; /* for each settlement */
    float *cost;
    Queue queue;
    int32_t built;
} Planning;

static Link *link_at(const Planning *planning, int32_t index) { return (Link *)planning->links.bytes + index; }

static void clear_lists(Planning *planning) {
    for (int32_t i = 0; i < planning->settlements->count; i++) {
        planning->first_link[i] = NO_LINK;
    }
}

/* Keeps the cheapest meeting of each pair, listed under its first end. */
static void offer_link(Planning *planning, Link offer) {
    int32_t index = planning->first_link[offer.ends[0]];
    while (index != NO_LINK && link_at(planning, index)->ends[1] != offer.ends[1]) {
        index = link_at(planning, index)->next[0];
    }
    if (index == NO_LINK) {
        offer.next[0] = planning->first_link[offer.ends[0]];
        if (buffer_append(planning->job, &planning->links, &offer, sizeof offer)) {
            planning->first_link[offer.ends[0]] = BUFFER_COUNT(planning->links, Link) - 1;
        }
    } else if (offer.cost < link_at(planning, index)->cost) {
        offer.next[0] = link_at(planning, index)->next[0];
        *link_at(planning, index) = offer;
    }
}

static bool can_join(const Settlement *a, const Settlement *b, bool by_sea) {
    return by_sea ? a->sea && a->sea == b->sea : a->landmass == b->landmass;
}

static PathSearch flood_from_settlements(Planning *planning, bool by_sea) {
    const Homeland *land = planning->land;
    PathSearch search = path_search_new(planning->job, &land->grid, 1, true);
    float *toll = FIELD(planning->job, &land->grid);
    for (int32_t i = 0; toll && i < grid_cells(&land->grid); i++) {
        const Tract *tract = &land->tracts[i];
        float share = by_sea ? tract->open_sea : tract->land;
        float travel_cost =
            by_sea ? SAILING_TOLL * tract->sailing_toll : 1 + 3 * min_f(tract->slope, 4) + tract->trait[TRAIT_MARSH];
        toll[i] = share > 0 ? travel_cost * (1 + 3 * square_f(1 - share)) : PATH_BLOCKED;
    }
    for (int32_t i = 0; toll && i < planning->settlements->count; i++) {
        const Settlement *settlement = &planning->settlements->all[i];
        if (!by_sea || settlement->sea) {
            int32_t tract = by_sea ? tract_of_cell(land, settlement->quay) : settlement->tract;
            toll[tract] = 1;
            path_start(&search, tract, i);
        }
    }
    PathMap map = homeland_on_foot(land, toll, SAILING_TOLL);
    map.law = by_sea ? PATH_LEVEL : PATH_WALKING;
    map.steepening *= 2; /* carts mind a hill more than walkers do */
    path_flood(&search, &map, PATH_UNREACHED);
    return search;
}

static void offer_neighbours(Planning *planning, const PathSearch *search, bool by_sea) {
    const Grid *grid = &planning->land->grid;
    const Settlement *all = planning->settlements->all;
    float loading_m = by_sea ? 0.8f * sqrtf(planning->land->land_m2 / (float)planning->settlements->count) : 0;
    clear_lists(planning);
    for (int32_t here = 0; job_ok(planning->job) && here < grid_cells(grid); here++) {
        for (int32_t heading = EAST; heading <= SOUTH && search->cost[here] < PATH_UNREACHED; heading += SOUTH) {
            int32_t there = grid_neighbour(grid, here % grid->width, here / grid->width, heading);
            if (there < 0 || search->cost[there] >= PATH_UNREACHED || search->origin[there] == search->origin[here]) {
                continue;
            }
            int32_t low = search->origin[here] < search->origin[there] ? here : there, high = here + there - low;
            if (can_join(&all[search->origin[low]], &all[search->origin[high]], by_sea)) {
                float cost = search->cost[here] + search->cost[there] + cell_side_m(grid) + loading_m;
                offer_link(
                    planning,
                    (Link){{search->origin[low], search->origin[high]}, {low, high}, {0, 0}, cost, by_sea, TRAIL});
            }
        }
    }
}

/* Searches the built links until `wanted` settlements numbered `low` to `high` have been reached, or the cost passes
 * `limit`. Returns the last of them, or -1. */
static int32_t search_network(Planning *planning, int32_t from, int32_t low, int32_t high, int32_t wanted,
                              float limit) {
    int32_t found = -1;
    for (int32_t i = 0; i < planning->settlements->count; i++) {
        planning->cost[i] = limit;
    }
    planning->queue.count = 0;
    planning->cost[from] = 0;
    queue_push(planning->job, &planning->queue, 0, from);
    while (planning->queue.count > 0 && wanted > 0) {
        uint64_t entry = queue_pop(&planning->queue);
        int32_t here = queued_item(entry);
        if (queued_cost(entry) > planning->cost[here]) {
            continue;
        }
        found = here >= low && here <= high ? here : found;
        wanted -= found == here;
        for (int32_t index = planning->first_link[here]; index != NO_LINK;) {
            const Link *link = link_at(planning, index);
            int32_t side = link->ends[1] == here, there = link->ends[!side];
            if (planning->cost[here] + link->cost < planning->cost[there]) {
                planning->cost[there] = planning->cost[here] + link->cost;
                planning->came_by[there] = index;
                queue_push(planning->job, &planning->queue, planning->cost[there], there);
            }
            index = link->next[side];
        }
    }
    return found;
}

static void build_link(Planning *planning, int32_t index) {
    Link *link = link_at(planning, index);
    int32_t joined = planning->group[link->ends[1]], kept = planning->group[link->ends[0]];
    for (int32_t side = 0; side < 2; side++) {
        link->next[side] = planning->first_link[link->ends[side]];
        planning->first_link[link->ends[side]] = index;
    }
    for (int32_t i = 0; i < planning->settlements->count; i++) {
        planning->group[i] = planning->group[i] == joined ? kept : planning->group[i];
    }
    planning->built++;
}

static void build_spanner(Planning *planning) {
    int32_t count = BUFFER_COUNT(planning->links, Link);
    Ranked *by_cost = SCRATCH(planning->job, Ranked, count);
    for (int32_t i = 0; by_cost && i < count; i++) {
        by_cost[i] = (Ranked){link_at(planning, i)->cost, i};
    }
    sort_ranked(planning->job, by_cost, count);
    clear_lists(planning);
    for (int32_t i = 0; job_ok(planning->job) && i < count; i++) {
        const Link *link = link_at(planning, by_cost[i].item);
        float limit = link->cost * (link->by_sea ? LANE_DETOUR : ROAD_DETOUR);
        if (search_network(planning, link->ends[0], link->ends[1], link->ends[1], 1, limit) < 0) {
            build_link(planning, by_cost[i].item);
        }
    }
}

/* The tracts can miss a neck of land or a strait. What they leave apart is joined where it comes nearest. */
static void join_strays(Planning *planning) {
    const Settlement *all = planning->settlements->all;
    const Grid *map = &planning->land->map;
    for (bool is_apart = true; is_apart && job_ok(planning->job);) {
        Link best = {{0, 0}, {-1, -1}, {0, 0}, PATH_UNREACHED, false, TRAIL};
        for (int32_t b = 0; b < planning->settlements->count; b++) {
            for (int32_t a = 0; planning->group[b] != planning->group[0] && a < planning->settlements->count; a++) {
                bool by_sea = !can_join(&all[a], &all[b], false);
                if (planning->group[a] == planning->group[0] && can_join(&all[a], &all[b], by_sea)) {
                    float cost =
                        2 * vec_length(vec_sub(place_of_cell(map, all[a].cell), place_of_cell(map, all[b].cell)));
                    best = cost < best.cost ? (Link){{a, b}, {-1, -1}, {0, 0}, cost, by_sea, TRAIL} : best;
                }
            }
        }
        is_apart = best.cost < PATH_UNREACHED;
        if (is_apart && buffer_append(planning->job, &planning->links, &best, sizeof best)) {
            build_link(planning, BUFFER_COUNT(planning->links, Link) - 1);
        }
    }
}

/* Each place trades with the nearest larger one, and the greater places with the nearest two or three. */
static void rank_links(Planning *planning) {
    int32_t count = planning->settlements->count, top = planning->settlements->all[0].kind >= TOWN ? HIGHWAY : ROAD;
    for (int32_t from = 1; from < count; from++) {
        int32_t tier = from <= 1 + count / 12 ? 0 : from <= 2 + count / 3 ? 1 : 2;
        for (int32_t partner = 1; partner <= (tier < 2 ? 2 : 1); partner++) {
            int32_t at = search_network(planning, from, 0, from - 1, partner, PATH_UNREACHED);
            while (at >= 0 && at != from) {
                Link *link = link_at(planning, planning->came_by[at]);
                link->kind = (RoadKind)min_i((int32_t)link->kind, top + tier);
                at = link->ends[link->ends[0] == at];
            }
        }
    }
}

static Road road_of_link(Job *job, const Link *link, const PathSearch *search) {
    Road road = {
        .from = link->ends[0], .to = link->ends[1], .kind = link->by_sea ? SEA_LANE : link->kind, .cost = link->cost};
    for (int32_t pass = 0; pass < 2 && job_ok(job); pass++) { /* to count, and then to fill */
        road.course_count = 0;
        for (int32_t side = 0; side < 2; side++) {
            for (int32_t tract = link->meeting[side]; tract >= 0; tract = path_before(search, tract)) {
                if (road.course) {
                    road.course[road.course_count] = tract;
                }
                road.course_count++;
            }
            for (int32_t i = 0, last = road.course_count - 1; road.course && side == 0 && i < last - i; i++) {
                int32_t swapped = road.course[i];
                road.course[i] = road.course[last - i];
                road.course[last - i] = swapped;
            }
        }
        road.course = pass ? road.course : SCRATCH(job, int32_t, road.course_count);
    }
    return road;
}

Roads plan_roads(Job *job, const Homeland *land, const Settlements *settlements) {
    int32_t count = settlements->count;
    Planning planning = {.job = job, .land = land, .settlements = settlements};
    planning.first_link = SCRATCH(job, int32_t, count);
    planning.group = SCRATCH(job, int32_t, count);
    planning.came_by = SCRATCH(job, int32_t, count);
    planning.cost = SCRATCH(job, float, count);
    Roads roads = {NULL, 0};
    if (!job_ok(job) || count < 2) {
        return roads;
    }
    PathSearch searches[2];
    for (int32_t by_sea = 0; by_sea < 2; by_sea++) {
        searches[by_sea] = flood_from_settlements(&planning, by_sea);
        offer_neighbours(&planning, &searches[by_sea], by_sea);
    }
    for (int32_t i = 0; i < count; i++) {
        planning.group[i] = i;
    }
    build_spanner(&planning);
    join_strays(&planning);
    rank_links(&planning);
    roads.all = SCRATCH(job, Road, planning.built);
    for (int32_t i = 0; job_ok(job) && i < (SEA_LANE + 1) * count; i++) {
        for (int32_t here = i % count, index = planning.first_link[here]; index != NO_LINK;) {
            const Link *link = link_at(&planning, index);
            if (link->ends[0] == here && (int32_t)(link->by_sea ? SEA_LANE : link->kind) == i / count) {
                roads.all[roads.count++] = road_of_link(job, link, &searches[link->by_sea]);
            }
            index = link->next[link->ends[1] == here];
        }
    }
    buffer_free(&job->host, &planning.links);
    return roads;
}
