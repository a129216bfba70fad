/* Where a cave meets the day: sinkholes, mouths in a hillside, and open shafts. */
#include "caves/digging.h"

#define SINK_M 2.5f      /* the depth of a sinkhole */
#define DEEPEST_SINK_M 7 /* through other rock to the host */
#define MOUTHS_APART_M 35.0f
#define ADIT_STEP_M 4.0f
enum { ADIT_STEPS = 12, CUTTING_STEPS = 10, ADIT_HEADINGS = 10, LEAST_REACH = 40 };

static bool may_open(const Digging *dig, Vec3 at) {
    bool is_free = dig->mouth_count < MOST_MOUTHS && !dig->site->is_taken[dig_sample_near(dig, at)] &&
                   level_distance_m(at, (Vec3){0, 0, 0}) < dig->site->radius_m - 8;
    for (int32_t i = 0; i < dig->mouth_count; i++) {
        is_free &= level_distance_m(at, dig->mouths[i].floor) > MOUTHS_APART_M;
    }
    return is_free;
}

void dig_add_mouth(Digging *dig, CaveMouth mouth) {
    dig->mouths[dig->mouth_count++] = mouth;
    const CaveSite *site = dig->site;
    for (int32_t i = 0; !mouth.is_in_sea && i < 27; i++) { /* its hollow and its cutting take some of the roof */
        int32_t east = i % 3 - 1, south = i / 3 % 3 - 1, along = i / 9;
        Vec3 aside = {(float)east * site->step_m, (float)south * site->step_m, 0};
        float *cover_m = &dig->cover_m[dig_sample_near(
            dig, vec_add(vec_between(mouth.floor, mouth.outside, 0.35f * (float)along), aside))];
        *cover_m = min_f(*cover_m, mouth.floor.z - 0.8f + (float)(east * east + south * south));
    }
}

/* The floor of a sinkhole, if that would lie in the host and above the water. */
static bool sink_floor(const Digging *dig, Vec3 *at) {
    Storey rock = dig_rock(dig, *at);
    float ground_m = dig_ground_m(dig, *at);
    at->z = max_f(min_f(ground_m - SINK_M, rock.top_m - 1.5f), dig->water_table_m + 0.3f);
    return at->z >= max_f(rock.base_m, ground_m - DEEPEST_SINK_M) && at->z < min_f(ground_m, rock.top_m);
}

static bool ramp_is_buried(const Digging *dig, Vec3 from, Vec3 to) {
    bool is_buried = true;
    for (int32_t part = 1; part < 4; part++) {
        Vec3 at = vec_between(from, to, 0.25f * (float)part);
        Storey rock = dig_rock(dig, at);
        is_buried &= at.z >= rock.base_m && at.z <= rock.top_m - 1.5f && at.z < dig_ground_m(dig, at) - (float)part;
    }
    return is_buried;
}

/* The node that the easiest ramp from a sinkhole reaches, or -1. */
static int32_t ramp_foot(const Digging *dig, Vec3 door, Vec3 *foot) {
    int32_t best = -1;
    float least_effort = FAR_M;
    for (int32_t node = 0; node < MESH_NODES; node++) {
        Vec3 at = dig->nodes[node];
        float length_m = level_distance_m(at, door);
        if (length_m < 11 || length_m > 45 || !has_headroom(dig->room[node])) {
            continue;
        }
        at.z = floor_within(dig->room[node], door.z - 0.15f * length_m);
        float grade = (door.z - at.z) / length_m, effort = abs_f(grade - 0.15f) + 0.012f * length_m;
        if (grade > -0.1f && grade < 0.7f && effort < least_effort && ramp_is_buried(dig, door, at)) {
            least_effort = effort;
            best = node;
            *foot = at;
        }
    }
    return best;
}

/* Whether enough nodes with room can be reached from one to make a cave. */
static bool leads_somewhere(const Digging *dig, int32_t start) {
    int32_t found[LEAST_REACH + 4] = {start}, count = 1;
    for (int32_t done = 0; done < count && count < LEAST_REACH; done++) {
        for (int32_t heading = 0; heading < HEADINGS; heading += 2) {
            int32_t next = found[done] + HEADING_ROW[heading] * MESH_SIDE + HEADING_COL[heading];
            bool is_new = has_headroom(dig->room[next]);
            for (int32_t i = 0; i < count; i++) {
                is_new &= found[i] != next;
            }
            found[count] = next;
            count += is_new;
        }
    }
    return count >= LEAST_REACH;
}

static bool host_near_surface(Digging *dig, Vec3 at, Rock rock) {
    RockColumn column = dig_column(dig, at);
    float ground_m = dig_ground_m(dig, at);
    CaveHost host;
    bool is_found = (cave_host_at(dig->site->strata, column, ground_m - SINK_M, &host) && host.rock == rock) ||
                    (cave_host_at(dig->site->strata, column, ground_m - DEEPEST_SINK_M, &host) && host.rock == rock);
    if (is_found && (dig->host.rock != rock || (rock == LIMESTONE && dig->host.pair != host.pair))) {
        dig_choose_host(dig, host);
    }
    return is_found;
}

Vec3 dig_spiral(const Digging *dig, int32_t tried) {
    float out_m = 5 + 0.85f * dig->site->radius_m * (float)tried / DOOR_TRIES;
    return vec_scale(dig_heading(2.39996f * (float)(tried % 89)), tried ? out_m : 0);
}

int32_t dig_door(Digging *dig, Rock rock) {
    for (int32_t tried = 0, ramps = 0; tried < DOOR_TRIES && ramps < 40; tried++) {
        Vec3 door = dig_spiral(dig, tried), foot;
        if (!may_open(dig, door) || !host_near_surface(dig, door, rock) || !sink_floor(dig, &door)) {
            continue;
        }
        ramps++;
        int32_t node = ramp_foot(dig, door, &foot);
        if (node >= 0 && leads_somewhere(dig, node)) {
            float width_m = rock == BASALT ? 7 : dig_between(dig, 3.5f, 5.5f);
            int32_t ramp[2] = {dig_add_station(dig, door, -1), -1};
            ramp[1] = dig_add_station(dig, foot, node);
            dig_add_gallery(dig, ramp, 2, (Bore){PASSAGE_ENTRANCE, width_m, 0.7f * width_m, 2.8f, 0, 0, 1});
            dig_add_mouth(dig, (CaveMouth){door, door, width_m, false});
            return ramp[1];
        }
    }
    return -1;
}

/* The steps along one heading to where the roof gives out, or 0 if the way leaves the host or never comes out. From
 * there a cutting runs on to the hillside, as the little valley below a spring does. */
static int32_t steps_to_daylight(const Digging *dig, Vec3 from, Vec3 heading, int32_t most, CaveMouth *mouth) {
    int32_t roofed = 0;
    for (int32_t step = 1; step <= (roofed ? roofed + CUTTING_STEPS : most); step++) {
        Vec3 at = vec_add(from, vec_scale(heading, ADIT_STEP_M * (float)step));
        at.z = roofed ? mouth->floor.z : at.z - 0.05f * (float)step;
        float depth_m = dig_ground_m(dig, at) - at.z;
        if (roofed && (depth_m < 0.5f || dig->site->is_taken[dig_sample_near(dig, at)])) {
            mouth->outside = at;
            return depth_m < 1.5f && hypot_f(at.x, at.y) < dig->site->radius_m + 10 ? roofed : 0;
        }
        Storey rock = dig_rock(dig, at);
        if (!roofed && (at.z < rock.base_m || at.z > rock.top_m - 1.5f)) {
            return 0;
        }
        if (!roofed && depth_m < 3.5f) {
            if (step == 1 || at.z <= dig->water_table_m - 1 || !may_open(dig, at)) {
                return 0;
            }
            mouth->floor = at;
            roofed = step;
        }
    }
    return 0;
}

bool dig_adit(Digging *dig, Vec3 from, int32_t station, Bore bore) {
    CaveMouth mouth = {.width_m = bore.first_width_m}, found = mouth;
    int32_t fewest = ADIT_STEPS + 1;
    for (int32_t turn = 0; turn < ADIT_HEADINGS; turn++) {
        int32_t steps =
            steps_to_daylight(dig, from, dig_heading(2 * PI_F * (float)turn / ADIT_HEADINGS), fewest - 1, &found);
        fewest = steps > 0 ? steps : fewest;
        mouth = steps > 0 ? found : mouth;
    }
    if (fewest > ADIT_STEPS || !dig_has_space(dig, 1)) {
        return false;
    }
    if (station >= 0) {
        int32_t adit[2] = {dig_add_station(dig, mouth.floor, -1), station};
        bore.kind = PASSAGE_ENTRANCE;
        bore.meander_m = 0.1f * level_distance_m(from, mouth.floor);
        bore.height_m = min_f(bore.height_m, 2.8f);
        dig_add_gallery(dig, adit, 2, bore);
        dig_add_mouth(dig, mouth);
    }
    return true;
}

bool dig_skylight(Digging *dig, int32_t station, float width_m) {
    Vec3 below = dig->stations[station].at, top = below;
    if (!may_open(dig, top) || !sink_floor(dig, &top) || top.z < below.z + 3 || top.z > below.z + 70 ||
        !dig_has_space(dig, 1)) {
        return false;
    }
    int32_t shaft[2] = {dig_add_station(dig, top, -1), station};
    dig_add_gallery(dig, shaft, 2, (Bore){PASSAGE_SHAFT, width_m, 1.2f * width_m, 2.5f, 0, 0, 0});
    dig_add_mouth(dig, (CaveMouth){top, top, width_m, false});
    return true;
}
