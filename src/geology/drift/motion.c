/* How the blocks move. A landmass rides with a neighbour until it rifts; then it slides off the swell under the
 * supercontinent, and the new floor between them wedges the two apart. A terrane is drawn toward a landmass by the slab
 * that dives there, and is slowed to a stop as their crusts overlap. */
#include "geology/drift/drift.h"

#include "base/field.h"

enum { BERTH_CANDIDATES = 12, AXIS_CANDIDATES = 5 };

#define PLATE_SPEED_M_PER_MY (28 * KM) /* of a continent */
#define RIFTING_M_PER_MY (22 * KM)     /* the least at which two part */
#define FASTEST_M_PER_MY (150 * KM)    /* India's */
#define COLLISION_MY 50.0f
#define FLAT_MAP_FREEDOM 0.1f /* of a globe's, since the land must stay on the map */

typedef struct Contact {
    float overlap_m; /* below 0, the gap */
    Vec3 at;
} Contact;

/* Where the rim of one block comes nearest to, or farthest into, another. */
static Contact deepest_contact(const Drift *drift, const Block *block, const Block *other, int32_t step) {
    Contact deepest = {-2 * drift->sphere_m, block_centre(block, step)};
    Rotation to_other = rotation_then(block->path[step], rotation_inverse(other->path[step]));
    for (const Vec3 *point = block->rim; point < block->rim + block->rim_points; point++) {
        float inside_m =
            sheet_value(other, SHEET_SMOOTH_M, sphere_to_plane(rotated(to_other, *point), drift->sphere_m));
        deepest = inside_m > deepest.overlap_m ? (Contact){inside_m, rotated(block->path[step], *point)} : deepest;
    }
    return deepest;
}

/* The heading away from a block, at a place near it. */
static Vec3 away_from(const Drift *drift, const Block *block, int32_t step, Vec3 at) {
    Vec3 place = block_sheet_place(drift, block, step, at), fall = {0, 0, 0};
    float probe_m = 0.25f * block->radius_m;
    for (int32_t heading = EAST; heading < HEADINGS; heading += 2) {
        Vec3 offset = {probe_m * (float)HEADING_COL[heading], probe_m * (float)HEADING_ROW[heading], 0};
        fall = vec_sub(fall, vec_scale(offset, sheet_value(block, SHEET_SMOOTH_M, vec_add(place, offset))));
    }
    Vec3 beyond = plane_to_sphere(vec_add(place, vec_scale(vec_unit(fall), probe_m)), drift->sphere_m);
    return heading_toward(at, rotated(block->path[step], beyond));
}

static float my_ago(const Drift *drift, int32_t step) {
    return drift->params->drift_my * (1 - (float)step / DRIFT_STEPS);
}

/* The landmass whose motion a block shares. */
static int32_t carrier_of(const Drift *drift, int32_t block, int32_t step) {
    while (drift->blocks[block].host != block && drift->blocks[block].parted_my <= my_ago(drift, step)) {
        block = drift->blocks[block].host;
    }
    return block;
}

static void move_carrier(Drift *drift, int32_t carrier, int32_t step, Rotation by) {
    for (int32_t i = 0; i < drift->block_count; i++) {
        if (carrier_of(drift, i, step) == carrier) {
            drift->blocks[i].path[step] = rotation_then(drift->blocks[i].path[step], by);
        }
    }
}

static void plan_landmass(Drift *drift, int32_t index) {
    Block *block = &drift->blocks[index];
    Vec3 centre = block_centre(block, 0);
    float nearest_m = FAR_M;
    for (int32_t i = 0; i < index; i++) {
        float away_m = drift_apart_m(drift, centre, block_centre(&drift->blocks[i], 0)) - drift->blocks[i].radius_m;
        block->host = away_m < nearest_m ? i : block->host;
        nearest_m = min_f(away_m, nearest_m);
    }
    block->parted_my = drift->params->drift_my * (index < 2 ? 0.85f : random_between(block->seed, 10, 0.12f, 0.85f));
    Vec3 heading = vec_add(vec_scale(heading_toward(centre, ZENITH), drift->landmasses > 1 ? -1 : 0),
                           vec_scale(random_heading(centre, block->seed, 6), 0.7f));
    float speed = PLATE_SPEED_M_PER_MY * random_between(block->seed, 14, 0.5f, 1.3f) / EARTH_RADIUS_M;
    Vec3 own_turn = vec_scale(centre, random_between(block->seed, 15, -0.6f, 0.6f));
    block->spin = vec_scale(vec_add(vec_cross(centre, vec_unit(heading)), own_turn), speed);
}

/* The stretch of old coast, open to the ocean, that lies farthest from the terranes before it. In the host's frame. */
static Vec3 choose_berth(Drift *drift, int32_t index, const Vec3 *berths) {
    Block *terrane = &drift->blocks[index];
    Vec3 berth = ZENITH;
    float best = -FLT_MAX, offing_m = terrane->radius_m + 0.2f * drift->crust_radius_m;
    for (int32_t candidate = 0; candidate < BERTH_CANDIDATES; candidate++) {
        uint64_t own = hash_index(terrane->seed, 100 + candidate);
        int32_t host = index == drift->landmasses ? 0 : (int32_t)(hash_index(own, 0) % (uint64_t)drift->landmasses);
        const Block *land = &drift->blocks[host];
        Vec3 point = land->rim_points ? land->rim[hash_index(own, 1) % (uint64_t)land->rim_points] : ZENITH;
        Vec3 at = rotated(land->path[0], point), out = away_from(drift, land, 0, at);
        Vec3 offing = rotated(drift_step(drift, at, out, offing_m), at);
        float room_m = offing_m;
        for (int32_t i = 0; i < index; i++) {
            const Block *other = &drift->blocks[i];
            room_m =
                min_f(room_m, i < drift->landmasses
                                  ? -sheet_value(other, SHEET_SMOOTH_M, block_sheet_place(drift, other, 0, offing))
                                  : drift_apart_m(drift, at, rotated(drift->blocks[other->host].path[0], berths[i])) -
                                        1.3f * other->radius_m);
        }
        float score = room_m / offing_m + 0.3f * random_unit(own, 2);
        if (score > best) {
            best = score;
            berth = point;
            terrane->host = host;
            float start_m = 1.5f * offing_m + drift->crust_radius_m * random_between(own, 3, 0, 0.2f);
            Vec3 start = rotated(drift_step(drift, at, out, start_m), at);
            Rotation placed = rotation_between(ZENITH, start);
            Vec3 bow = rotated(placed, (Vec3){0, 1, 0}), course = heading_toward(start, at);
            float bearing = atan2_f(vec_dot(vec_cross(bow, course), start), vec_dot(bow, course));
            terrane->path[0] = rotation_then(placed, rotation_about(vec_scale(start, bearing)));
        }
    }
    return berth;
}

static void plan_collision(const Drift *drift, Block *terrane, int32_t rank) {
    bool is_great = rank == 0 && (drift->map->globe || drift->tectonics == COLLISION);
    bool stays_offshore = rank > 1 && rank % 2 == 0;
    float flat = drift->map->globe ? 1 : 0.75f;
    float depth =
        is_great ? random_between(terrane->seed, 20, 0.4f, 0.6f) : random_between(terrane->seed, 20, 0.15f, 0.3f);
    depth *= flat * clamp_f(drift->params->mountains / EARTH_UPLAND, 0.3f, 1.5f);
    terrane->shortening_m =
        terrane->radius_m * (stays_offshore ? -random_between(terrane->seed, 21, 0.4f, 1.2f) : depth);
    float longest_ago_my = (rank == 0 ? 0.05f : 0.5f) * drift->params->drift_my;
    terrane->docked_my = is_great ? 0 : longest_ago_my * square_f(random_unit(terrane->seed, 22));
}

static void draw_terrane_in(Drift *drift, Block *terrane, Vec3 berth, int32_t step) {
    float step_my = drift->params->drift_my / DRIFT_STEPS, left_my = my_ago(drift, step - 1) - terrane->docked_my;
    if (left_my <= 0) {
        return;
    }
    const Block *host = &drift->blocks[terrane->host];
    float overlap_m = deepest_contact(drift, terrane, host, step).overlap_m;
    float collision_my = min_f(COLLISION_MY, 0.3f * drift->params->drift_my);
    bool is_crossing = terrane->shortening_m > 0 && left_my > collision_my + step_my;
    float closing_m = is_crossing ? -overlap_m * step_my / (left_my - collision_my)
                                  : (terrane->shortening_m - overlap_m) * min_f(step_my / left_my, 1);
    Vec3 centre = block_centre(terrane, step), bow = rotated(terrane->path[step], (Vec3){0, 1, 0});
    Vec3 course = heading_toward(centre, rotated(host->path[step], berth));
    course = vec_dot(course, bow) > 0.5f ? course : bow; /* it may be pushed past its berth */
    float most_m = max_f(FASTEST_M_PER_MY * step_my, 0.1f * drift->crust_radius_m);
    terrane->path[step] =
        rotation_then(terrane->path[step], drift_step(drift, centre, course, clamp_f(closing_m, 0, most_m)));
}

/* Each gives way by the other's share of their area. */
static void wedge_apart(Drift *drift, int32_t first, int32_t second, int32_t step) {
    const Block *a = &drift->blocks[first], *b = &drift->blocks[second];
    int32_t carriers[2] = {carrier_of(drift, first, step), carrier_of(drift, second, step)};
    float half_widths_m = (float)(grid_width_m(&a->sheet) + grid_width_m(&b->sheet)) / 2;
    float ago_my = my_ago(drift, step);
    if (carriers[0] == carriers[1] ||
        drift_apart_m(drift, block_centre(a, step), block_centre(b, step)) > half_widths_m ||
        (second >= drift->landmasses && ago_my > b->docked_my + COLLISION_MY)) {
        return;
    }
    const Block *own = &drift->blocks[carriers[0]], *other = &drift->blocks[carriers[1]];
    float open_my = min_f(own->parted_my, other->parted_my) - ago_my;
    float widest_m = drift->crust_radius_m * random_between(a->seed ^ b->seed, 0, 0.06f, 0.26f);
    Contact contact = deepest_contact(drift, b, a, step);
    float push_m =
        min_f(contact.overlap_m + min_f(RIFTING_M_PER_MY * open_my, widest_m), 0.05f * drift->crust_radius_m);
    if (push_m > 0) {
        Vec3 apart = heading_toward(contact.at, vec_sub(block_centre(other, step), block_centre(own, step)));
        Vec3 out = vec_unit(vec_add(away_from(drift, a, step, contact.at), apart));
        float share = square_f(own->radius_m) / (square_f(own->radius_m) + square_f(other->radius_m));
        move_carrier(drift, carriers[1], step, drift_step(drift, contact.at, out, push_m * share));
        move_carrier(drift, carriers[0], step, drift_step(drift, contact.at, out, push_m * (share - 1)));
    }
}

static void take_step(Drift *drift, const Vec3 *berths, int32_t step) {
    float step_my = drift->params->drift_my / DRIFT_STEPS;
    float freedom = drift->map->globe ? 1 : FLAT_MAP_FREEDOM * drift->crust_radius_m / drift->sphere_m;
    for (int32_t i = 0; i < drift->block_count; i++) {
        Block *block = &drift->blocks[i];
        Vec3 spin = drift->blocks[carrier_of(drift, i, step)].spin;
        block->path[step] = rotation_then(block->path[step - 1], rotation_about(vec_scale(spin, freedom * step_my)));
    }
    for (int32_t i = drift->landmasses; i < drift->block_count; i++) {
        draw_terrane_in(drift, &drift->blocks[i], berths[i], step);
    }
    for (int32_t second = 1; second < drift->block_count; second++) {
        for (int32_t first = 0; first < min_i(second, drift->landmasses); first++) {
            wedge_apart(drift, first, second, step);
        }
    }
}

/* How badly the crust would lie after a turn: near a globe's poles, or far from a flat map's middle. */
static float misfit(const Drift *drift, Rotation turn, Vec3 *middle) {
    Vec3 least = {FAR_M, FAR_M, 0}, most = {-FAR_M, -FAR_M, 0};
    float polar = 0;
    for (const Block *block = drift->blocks; block < drift->blocks + drift->block_count; block++) {
        Rotation whole = rotation_then(block_today(block), turn);
        for (const Vec3 *point = block->rim; point < block->rim + block->rim_points; point++) {
            Vec3 at = rotated(whole, vec_unit(vec_between(*point, ZENITH, drift->map->globe ? 0.3f : 0)));
            Vec3 place = sphere_to_plane(at, drift->sphere_m);
            polar += square_f(block->radius_m * at.z * at.z) / (float)block->rim_points;
            least = (Vec3){min_f(least.x, place.x), min_f(least.y, place.y), 0};
            most = (Vec3){max_f(most.x, place.x), max_f(most.y, place.y), 0};
        }
    }
    *middle = drift->map->globe ? ZENITH : plane_to_sphere(vec_between(least, most, 0.5f), drift->sphere_m);
    return drift->map->globe ? polar
                             : max_f((most.x - least.x) / (float)grid_width_m(drift->map),
                                     (most.y - least.y) / (float)grid_height_m(drift->map));
}

/* A spinning planet turns its heavy continents toward the equator (Gold 1955). A flat map is turned to hold its land.
 */
static void frame_the_map(Drift *drift) {
    uint64_t seed = hash_text(drift->seed, "axis");
    Rotation best = NO_ROTATION;
    float least = FLT_MAX;
    for (int32_t candidate = 0; candidate < AXIS_CANDIDATES; candidate++) {
        Rotation turn = rotation_about(vec_scale(ZENITH, random_between(seed, -1 - candidate, -PI_F, PI_F)));
        turn =
            drift->map->globe ? rotation_then(turn, rotation_between(ZENITH, random_direction(seed, candidate))) : turn;
        Vec3 middle;
        float badness = misfit(drift, turn, &middle);
        best = badness < least ? rotation_then(turn, rotation_between(middle, ZENITH)) : best;
        least = min_f(badness, least);
    }
    for (Block *block = drift->blocks; block < drift->blocks + drift->block_count; block++) {
        for (int32_t step = 0; step <= DRIFT_STEPS; step++) {
            block->path[step] = rotation_then(block->path[step], best);
        }
        block->spin = rotated(best, block->spin);
    }
}

/* Drawn landmasses are known only as they are today, so their paths are run backward, toward each other. */
static void retrace_sketch(Drift *drift) {
    Vec3 middle = {0, 0, 1e-3f};
    for (const Block *block = drift->blocks; block < drift->blocks + drift->block_count; block++) {
        middle = vec_add(middle, vec_scale(block_centre(block, 0), block->radius_m / drift->crust_radius_m));
    }
    for (Block *block = drift->blocks; block < drift->blocks + drift->block_count; block++) {
        Vec3 centre = block_centre(block, 0);
        Vec3 heading = vec_sub(vec_scale(random_heading(centre, block->seed, 6), 0.5f),
                               vec_scale(heading_toward(centre, vec_unit(middle)), (float)(drift->landmasses > 1)));
        block->spin = vec_scale(vec_cross(centre, vec_unit(heading)), PLATE_SPEED_M_PER_MY / EARTH_RADIUS_M);
        block->parted_my = drift->params->drift_my;
    }
    for (int32_t step = DRIFT_STEPS - 1; step >= 0; step--) {
        for (Block *block = drift->blocks; block < drift->blocks + drift->block_count; block++) {
            float back_m = drift->landmasses > 1 ? 0.5f * drift->crust_radius_m / DRIFT_STEPS : 0;
            for (const Block *other = drift->blocks; other < drift->blocks + drift->block_count; other++) {
                float gap_m = other == block ? FAR_M : -deepest_contact(drift, block, other, step + 1).overlap_m;
                back_m = clamp_f(gap_m / 2, 0, back_m);
            }
            Rotation back = rotation_about(vec_scale(vec_unit(block->spin), -back_m / drift->sphere_m));
            block->path[step] = rotation_then(block->path[step + 1], back);
        }
    }
}

static void run_forward(Drift *drift) {
    Vec3 berths[MOST_BLOCKS] = {{0, 0, 0}};
    for (int32_t i = 0; i < drift->landmasses; i++) {
        plan_landmass(drift, i);
    }
    for (int32_t i = drift->landmasses; i < drift->block_count; i++) {
        berths[i] = choose_berth(drift, i, berths);
        plan_collision(drift, &drift->blocks[i], i - drift->landmasses);
        drift->blocks[i].spin = drift->blocks[drift->blocks[i].host].spin;
    }
    for (int32_t step = 1; step <= DRIFT_STEPS; step++) {
        take_step(drift, berths, step);
    }
    frame_the_map(drift);
}

void blocks_drift(Drift *drift) {
    (drift->params->land.values ? retrace_sketch : run_forward)(drift);
    for (Block *block = drift->blocks; block < drift->blocks + drift->block_count; block++) {
        block->centre = block_centre(block, DRIFT_STEPS);
    }
}
