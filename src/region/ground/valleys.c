/* Valleys for one level of the pyramid. Streams cut toward their receivers (Whipple and Tucker 1999), a step that can
 * make no pit, and hillsides are graded to them. The constants are fitted so that real land, shrunk eight times and
 * made close up again, regains its slopes. */
#include "region/ground/network.h"

#include "base/parallel.h"
#include "life/ground.h"

#define DEEPENING 0.3f    /* of a level's relief, in each of two passes, by the streams that it inherits */
#define GULLYING 0.1f     /* and in one more, by all */
#define MOST_OF_DROP 0.6f /* that a stream may take in a pass */
#define STEEPENING 0.77f  /* how much of it a hillside gains in a step */
#define GRADING_EASE 0.7f
#define PLAIN_SLOPE 0.014f /* what level ground counts as, over 100 m */

/* Three of those under a coarse world: see frame_coarseness(). */
#define COARSE_MOST_OF_DROP 0.35f
#define COARSE_STEEPENING 1.15f
#define COARSE_PLAIN_SLOPE 0.003f

#define MOST_DEPARTURE 2.0f /* of the ground from that of the level above, in its relief */
#define SWELL_M 7.0f
#define USUAL_RUGGEDNESS 0.7f
#define FORGETTING 0.22f /* how much less each level owes to the ruggedness of the world */

typedef struct Carving {
    DetailLevel *level;
    Growth growth;
    float per_talus;
    float *departure_m; /* of each bed from the ground of the level above */
    float *rise_m;      /* of a hillside, in a step */
    float *ease, *base_m;
    float cutting; /* the share of the relief that this pass may take */
    float coarseness;
} Carving;

/* How strongly relief grows at this step: little within a hillside, and most between valleys (Perron et al. 2008). */
static float relief_gain(float step_m) {
    float doublings = log2_f(step_m);
    return smoothstep(3, 5.7f, doublings) + 0.15f * smoothstep(5.5f, 8, doublings) +
           0.5f * smoothstep(8.5f, 10.5f, doublings) - 1.1f * smoothstep(11.5f, 14.3f, doublings);
}

INLINE float plain_slope(float step_m, float coarseness) {
    return lerp_f(PLAIN_SLOPE, COARSE_PLAIN_SLOPE, coarseness) * min_f(sqrtf(100 / step_m), 1) *
           min_f(3000 / step_m, 1);
}

/* Ground at its angle of rest can steepen no more, sand buries valleys, and under water little cuts. */
INLINE void measure_relief_row(const Carving *shared, int32_t row) {
    const Carving carving = *shared;
    const DetailLevel level = *carving.level;
    float step_m = (float)level.lattice.step_m * level.lattice.scale[row], gain = relief_gain(step_m);
    float least = plain_slope(step_m, carving.coarseness),
          steepening = lerp_f(STEEPENING, COARSE_STEEPENING, carving.coarseness);
    INDEPENDENT
    for (int32_t i = row * level.lattice.width; i < (row + 1) * level.lattice.width; i++) {
        float steepness = level.trait[TRAIT_STEEPNESS][i], flooded = level.trait[TRAIT_FLOODED][i];
        float rugged = level.trait[TRAIT_RUGGEDNESS][i] =
            lerp_f(level.trait[TRAIT_RUGGEDNESS][i], USUAL_RUGGEDNESS, FORGETTING);
        float bare = 1 + 0.2f * smoothstep(500, 150, level.trait[TRAIT_RAIN_MM][i]) - 0.8f * level.trait[TRAIT_SAND][i];
        float vigour = gain * rugged * bare * max_f(1 + 0.2f * level.trait[TRAIT_VARIATION][i], 0.2f) *
                       max_f(1 - 0.25f * steepness * carving.per_talus, 0.12f) *
                       (1 - 0.85f * level.trait[TRAIT_CALM][i]) * (1 - 0.7f * smoothstep(0.5f, 0.9f, flooded));
        carving.growth.relief_m[i] = step_m * (steepness + least) * vigour;
        carving.rise_m[i] = 0.67f * step_m * steepness + steepening * carving.growth.relief_m[i];
        carving.ease[i] = GRADING_EASE * smoothstep(0, 0.35f, vigour) * smoothstep(0.6f, 0.2f, flooded);
    }
}
VECTORISE(measure_relief_row)

/* The level of the river, lake or sea beside each node, below which no stream cuts. */
static void find_base_levels(const Frame *frame, const DetailLevel *parent, const Carving *carving) {
    const DetailLevel *level = carving->level;
    for (int32_t row = 0, i = 0; job_ok(frame->job) && row < level->lattice.height; row++) {
        const int32_t *river = parent->network.river + parent_node(parent, level, 0, row);
        for (int32_t col = 0; col < level->lattice.width; col++, i++) {
            carving->base_m[i] = river[col / 2] >= 0   ? parent->rivers.all[river[col / 2]].from.at.z_m + 0.5f
                                 : level->pool[i] >= 0 ? pool_level_m(frame, level->pool[i])
                                                       : -FAR_M;
        }
    }
}

/* Leaves how far each stream may cut in `departure_m`. */
INLINE void measure_cuts_row(const Carving *shared, int32_t row) {
    const Carving carving = *shared;
    const Network net = carving.level->network;
    float most = lerp_f(MOST_OF_DROP, COARSE_MOST_OF_DROP, carving.coarseness);
    NodeRun inner = inner_stretch(&carving.level->lattice, row, 0);
    INDEPENDENT
    for (int32_t i = inner.first; i < inner.end; i++) {
        int32_t below = net.receiver[i] == UNROUTED ? i : net.receiver[i];
        float drop_m = net.bed_m[i] - max_f(net.bed_m[below], carving.base_m[below]);
        carving.departure_m[i] =
            clamp_f(most * drop_m, 0, carving.cutting * carving.growth.relief_m[i] * min_f((net.count[i] - 1) / 8, 1));
    }
}
VECTORISE(measure_cuts_row)

static void cut_streams(Job *job, Carving *carving, float share) {
    float *bed_m = carving->level->network.bed_m;
    const float *cut_m = carving->departure_m;
    carving->cutting = share;
    EACH_ROW(job, &carving->level->lattice, measure_cuts_row, carving);
    for (int32_t i = 0, nodes = job_ok(job) ? lattice_nodes(&carving->level->lattice) : 0; i < nodes; i++) {
        bed_m[i] -= cut_m[i];
    }
}

typedef struct Grading {
    const Carving *carving;
    const float *before_m;
    float *after_m;
} Grading;

INLINE void grade_row(const Grading *grading, int32_t row) {
    const Carving carving = *grading->carving;
    const Network net = carving.level->network;
    int32_t width = carving.level->lattice.width, first = row * width;
    NodeRun inner = inner_stretch(&carving.level->lattice, row, GRADED_INSET);
    const float *at = grading->before_m;
    float *after_m = grading->after_m;
    memcpy(after_m + first, at + first, sizeof(float) * (size_t)width);
    INDEPENDENT
    for (int32_t i = inner.first; i < inner.end; i++) {
        float graded_m = FAR_M;
        UNROLLED
        for (int32_t heading = 0; heading < HEADINGS; heading++) {
            int32_t other = i + HEADING_ROW[heading] * width + HEADING_COL[heading];
            float east = abs_f((float)HEADING_COL[heading] + net.east[other] - net.east[i]),
                  south = abs_f((float)HEADING_ROW[heading] + net.south[other] - net.south[i]);
            float steps = 0.96f * max_f(east, south) + 0.4f * min_f(east, south); /* the distance, to 4% */
            graded_m = min_f(graded_m, at[other] + steps * carving.rise_m[i]);
        }
        after_m[i] = lerp_f(at[i], graded_m, select_f(net.receiver[i] == UNROUTED, carving.ease[i], 0));
    }
}
VECTORISE(grade_row)

static void measure_departures(Job *job, const Carving *carving) {
    const float *bed_m = carving->level->network.bed_m, *ground_m = carving->growth.ground_m;
    for (int32_t i = 0, nodes = job_ok(job) ? lattice_nodes(&carving->level->lattice) : 0; i < nodes; i++) {
        carving->departure_m[i] = bed_m[i] - ground_m[i];
    }
}

/* The slope gives way where the ground has risen, and steepens where it has sunk, which keeps the mean. On a plain no
 * stream can cut, so levels of a kilometre or two may raise it a little into rolling country. */
INLINE void restore_mean_row(const Carving *shared, int32_t row) {
    const Carving carving = *shared;
    int32_t width = carving.level->lattice.width;
    NodeRun inner = inner_stretch(&carving.level->lattice, row, GRADED_INSET);
    float step_m = (float)carving.level->lattice.step_m * carving.level->lattice.scale[row];
    float swell_m = SWELL_M * smoothstep(300, 1200, step_m) * smoothstep(6000, 2000, step_m);
    const float *flooded = carving.level->trait[TRAIT_FLOODED];
    INDEPENDENT for (int32_t i = inner.first; i < inner.end; i++) {
        float risen_m = mean_of_nine(carving.departure_m + i, width) - swell_m * max_f(1 - 4 * flooded[i], 0);
        carving.rise_m[i] = max_f(carving.rise_m[i] - 1.25f * risen_m, 0.25f * carving.rise_m[i]);
    }
}
VECTORISE(restore_mean_row)

/* Hillsides rise from their streams at an even slope, and meet in sharp crests (Strahler 1950). */
static void grade_hillsides(Job *job, const Carving *carving) {
    const Lattice *lattice = &carving->level->lattice;
    float *bed_m = carving->level->network.bed_m;
    Grading there = {carving, bed_m, carving->departure_m}, back = {carving, carving->departure_m, bed_m};
    EACH_ROW(job, lattice, grade_row, &there);
    EACH_ROW(job, lattice, grade_row, &back);
    measure_departures(job, carving);
    EACH_ROW(job, lattice, restore_mean_row, carving);
    EACH_ROW(job, lattice, grade_row, &there);
    EACH_ROW(job, lattice, grade_row, &back);
}

/* Each cell's middle follows the nodes round it: most the nearest (Shepard 1968), and those of large streams. */
INLINE void follow_nodes_row(const Carving *carving, int32_t row) {
    const DetailLevel level = *carving->level;
    const float *departure_m = carving->departure_m;
    float step_m = (float)level.lattice.step_m * level.lattice.scale[row], weight = step_m > 25 ? 0.6f : 0.3f;
    int32_t width = level.lattice.width;
    NodeRun inner = inner_stretch(&level.lattice, row, VALLEY_REACH);
    INDEPENDENT
    for (int32_t i = inner.first; i < inner.end; i++) {
        float sum_m = 0, weights = 0;
        UNROLLED
        for (int32_t near = 0; near < 9; near++) {
            int32_t east = near % 3 - 1, south = near / 3 - 1, other = i + south * width + east;
            float pull = (1 + min_f(0.03f * level.network.count[other], 6)) /
                         square_f(square_f((float)east + level.network.east[other]) +
                                  square_f((float)south + level.network.south[other]) + 0.15f);
            sum_m += pull * departure_m[other];
            weights += pull;
        }
        level.trait[TRAIT_HEIGHT][i] += sum_m / weights;
        float catchment_m2 = (0.5f + 0.5f * level.network.count[i]) * step_m * step_m;
        level.trait[TRAIT_UPSLOPE][i] =
            lerp_f(level.trait[TRAIT_UPSLOPE][i], hillside_wetness(catchment_m2, step_m, 1), weight);
    }
}
VECTORISE(follow_nodes_row)

void level_follow_nodes(const Frame *frame, DetailLevel *level, float *departure_m) {
    Carving carving = {.level = level};
    carving.departure_m = departure_m;
    EACH_ROW(frame->job, &level->lattice, follow_nodes_row, &carving);
    level_feel_slopes(frame, level, 0.8f);
}

void level_cut_valleys(const Frame *frame, const DetailLevel *parent, DetailLevel *level, const uint32_t *bits) {
    Job *job = frame->job;
    int32_t nodes = lattice_nodes(&level->lattice);
    Carving carving = {level,
                       {bits, SCRATCH(job, float, nodes), SCRATCH(job, float, nodes)},
                       1 / tan_f(world_setting(frame->world, SET_TALUS) * RADIANS_PER_DEGREE),
                       SCRATCH(job, float, nodes),
                       SCRATCH(job, float, nodes),
                       SCRATCH(job, float, nodes),
                       SCRATCH(job, float, nodes),
                       0,
                       frame_coarseness(frame)};
    find_base_levels(frame, parent, &carving);
    EACH_ROW(job, &level->lattice, measure_relief_row, &carving);
    network_inherit(frame, parent, level, &carving.growth);
    cut_streams(job, &carving, DEEPENING);
    cut_streams(job, &carving, DEEPENING);
    grade_hillsides(job, &carving);
    network_route(job, level);
    cut_streams(job, &carving, GULLYING);
    for (int32_t i = 0; job_ok(job) && i < nodes; i++) { /* a node on a cliff's rim must not raise a pinnacle */
        float most_m = MOST_DEPARTURE * carving.growth.relief_m[i];
        carving.departure_m[i] = clamp_f(level->network.bed_m[i] - carving.growth.ground_m[i], -2 * most_m, most_m);
    }
    level_follow_nodes(frame, level, carving.departure_m);
}
