/* Stream power, dz/dt = U - K sqrt(A) S (Whipple and Tucker 1999), taken over the landscape's whole age in one implicit
 * step (Braun and Willett 2013):
 *
 *     raised - z = reach(A) * S,    reach(A) = K sqrt(A) * age.
 *
 * A short reach leaves the raised surface, notched by gorges; a long one gives the steady state. */
#include "erosion/level.h"

#include "base/field.h"
#include "base/parallel.h"

/* Fitted so that the default island measures like real ones. */
#define PLAIN_AGE 0.3f     /* over that of the ranges */
#define FROST_WEAR 3.2f    /* the extra wear at the summits */
#define GRADED_SLOPE 0.15f /* of a river that drains a quarter of a range's width squared, over relief / width */
#define GRADED_OVER_STEEPEST 0.51f /* for the largest rivers */

/* Small differences of slope add up along a stream, and would leave a step at every divide that has no time to move. */
#define ANCHORING 0.035f

typedef struct RowLaw {
    float east_m, diagonal_m, south_m;
    float boost, hillslope_m2, per_steepest, per_foothill_m, per_relief_m;
    float graded; /* over the fourth root of the area: the slope at which a river just carries its load */
    float trunk_m2, maturity, deposition;
} RowLaw;

/* Leaves the step as z = own_m + pull * (the receiver's z). */
INLINE void law_cell(const Level *level, RowLaw law, Rows rows, int32_t first, int32_t col, int32_t west,
                     int32_t east) {
    int32_t i = first + col;
    float area_m2 = level->area_m2[i], here_m = rows.here[col];
    /* Ranges have been rising for the whole age. Plains are young, and little cut. */
    float worn = lerp_f(PLAIN_AGE, 1, min_f(level->range_m[i] * law.per_foothill_m, 1));
    /* Frost works faster with height, which blunts the summits to a common level. */
    worn *= 1 + FROST_WEAR * smoothstep(0.5f, 0.9f, here_m * law.per_relief_m);
    /* Toward the divide creep takes over from running water, so the slope stops steepening. */
    float root_m = sqrtf(area_m2 + law.hillslope_m2), per_root = 1 / root_m;
    float reach_m = worn * level->reach[i] * root_m;
    float target_m = level->raised_m[i] + law.boost * level->range_m[i];
    /* Creep quickens without limit near the steepest slope that will stand (Roering, Kirchner and Dietrich 1999). */
    float per_steepest = law.per_steepest, graded = law.graded * sqrtf(per_root);
    /* Nor can a large river stay much steeper than it needs to be to carry its load, given time to cut. */
    float timely = min_f(level->reach[i] * 1.35f, 1);
    per_steepest += law.maturity * timely * timely * timely * area_m2 / (graded * (area_m2 + law.trunk_m2));
    reach_m = hypot_f(reach_m, max_f(target_m - here_m, 0) * per_steepest);
    float run_m = flow_step_length_m(level->flow->step[i], law.east_m, law.diagonal_m, law.south_m);
    float pull = reach_m / (reach_m + run_m), on_hillslope = law.hillslope_m2 * per_root * per_root;
    level->pull[i] = pull;
    level->own_m[i] = target_m * (1 - pull);
    /* Where it is gentler than that it drops the load, and builds a plain. */
    level->least_rise_m[i] = run_m * law.deposition * graded + 1e-3f;
    float around_m = rows_mean_around(rows, col, west, east);
    level->crept_m[i] = lerp_f(here_m, around_m, on_hillslope);
}

INLINE void law_row(const Level *shared, int32_t row) {
    Level level = *shared;
    Flow flow = *level.flow;
    level.flow = &flow;
    const Carving *carving = level.carving;
    float steps_m[HEADINGS];
    grid_steps_m(level.grid, row, steps_m);
    float width_m = carving->range_width_m;
    RowLaw law = {
        .east_m = steps_m[EAST],
        .diagonal_m = steps_m[SOUTH_EAST],
        .south_m = steps_m[SOUTH],
        .boost = level.boost,
        .hillslope_m2 = square_f(carving->hillslope_m),
        .per_steepest = 1 / carving->steepest,
        .per_foothill_m = 1 / (0.3f * carving->relief_m),
        .per_relief_m = 1 / carving->relief_m,
        .graded = GRADED_SLOPE * carving->relief_m / width_m * sqrtf(0.25f * width_m),
        .trunk_m2 = 0.25f * square_f(width_m),
        .maturity = GRADED_OVER_STEEPEST * min_f(carving->amount, 2),
        .deposition = carving->deposition,
    };
    Rows rows = grid_rows(level.grid, level.elevation_m, row);
    int32_t width = level.grid->width, first = row * width;
    EACH_INNER_BLOCK (start, width) {
        if (!block_is_all(level.sea + first + start, 1)) {
            INDEPENDENT
            for (int32_t i = 0; i < FLOW_BLOCK; i++) {
                law_cell(&level, law, rows, first, start + i, start + i - 1, start + i + 1);
            }
        }
    }
    EACH_UNBLOCKED_COL (col, width) {
        law_cell(&level, law, rows, first, col, grid_col(level.grid, col - 1), grid_col(level.grid, col + 1));
    }
    for (int32_t i = first; level.anchor_m && i < first + width; i++) {
        level.own_m[i] = lerp_f(level.own_m[i], level.anchor_m[i], ANCHORING);
        level.pull[i] *= 1 - ANCHORING;
    }
    INDEPENDENT
    for (int32_t i = first; i < first + width; i++) {
        level.own_m[i] = select_f(level.sea[i], level.elevation_m[i], level.own_m[i]);
    }
}
VECTORISE(law_row)

/* Where a river leaves the map, it is taken to reach sea level some way beyond. */
static void settle_outlet(const Level *level, int32_t cell, float keep) {
    if (!flow_moves(level->flow, cell) && !level->sea[cell]) {
        float beyond = (1 - level->pull[cell]) * 0.3f * grid_span_m(level->grid) / (float)level->grid->row_m;
        float target_m = level->own_m[cell] / max_f(1 - level->pull[cell], 1e-6f);
        level->own_m[cell] = target_m * beyond / (beyond + level->pull[cell]);
        level->elevation_m[cell] = lerp_f(level->own_m[cell], level->elevation_m[cell], keep);
    }
}

typedef struct Solving {
    const Level *level;
    float keep;
} Solving;

/* Every cell ends above its receiver, so the next routing meets no pit. */
static void solve_portion(const void *arguments, Portion portion) {
    const Level *level = ((const Solving *)arguments)->level;
    float *graded_m = level->own_m, *elevation_m = level->elevation_m, keep = ((const Solving *)arguments)->keep;
    const int32_t *order = level->flow->order, *order_to = level->flow->order_to;
    const float *pull = level->pull, *least_rise_m = level->least_rise_m, *crept_m = level->crept_m;
    for (int32_t i = portion.to - 1; i >= portion.from; i--) {
        int32_t cell = order[i], receiver = order_to[i];
        float graded = max_f(graded_m[cell] + pull[cell] * graded_m[receiver], graded_m[receiver] + least_rise_m[cell]);
        graded_m[cell] = graded;
        elevation_m[cell] =
            max_f(lerp_f(graded, crept_m[cell], keep), elevation_m[receiver] + 0.1f * least_rise_m[cell] + 1e-3f);
    }
}

static void solve_upstream(Job *job, const Level *level, float keep) {
    const Grid *grid = level->grid;
    for (int32_t row = 0; job_ok(job) && row < grid->height; row++) {
        bool is_edge = row == 0 || row == grid->height - 1;
        for (int32_t col = 0; !grid->globe && col < grid->width; col += is_edge ? 1 : grid->width - 1) {
            settle_outlet(level, row * grid->width + col, keep);
        }
    }
    flow_upstream(job, level->flow, solve_portion, &(Solving){level, keep});
}

void level_step(Job *job, const Level *level, uint32_t seed, float keep) {
    flow_route(job, level->flow, &(Descent){level->elevation_m, level->sea, false, FULL_JITTER, seed}, NULL);
    field_copy(job, level->grid, level->rain_m2, level->area_m2);
    flow_accumulate(job, level->flow, level->area_m2);
    EACH_ROW(job, level->grid, law_row, level);
    solve_upstream(job, level, keep);
}
