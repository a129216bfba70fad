/* Today's land where it lay in the past. Each block of crust is turned back along its wandering, and the floor between
 * them, most of which has since sunk into the mantle, is left level. */
#include "draw/canvas.h"

#include "base/noise.h"

#define ABYSS_SHARE 0.8f     /* of sea_depth_m, at which that floor lies */
#define FLOOR_KNOWN_MY 20.0f /* today's floor fades into it, with its islands */
#define OROGENY_MY 50.0f     /* that a range takes to rise */
#define RISEN_SHARE 0.9f     /* of its height; the rest is the upland that was there before */

enum { RUN_PIXELS = 16, OCEAN = 0 };

/* The ocean's floor, or a block. */
typedef struct Raft {
    Rotation to_today;
    Vec3 centre;     /* in the past */
    float reach;     /* the chord of the unit sphere within which it all lies; below 0 if it is not there */
    float certainty; /* the share of its height above the abyss that shows */
} Raft;

typedef struct Past {
    const Canvas *canvas;
    Grid coarse;
    const uint8_t *raft;    /* of each coarse cell */
    const uint64_t *around; /* a bit for each raft of the 3 x 3 cells there */
    Raft rafts[MOST_BLOCKS + 1];
    int32_t block_count;
    Places places;
    const float *unturned_m; /* the heights of that time, where they lie today */
    float radius_m, abyss_m;
    float *elevation_m;
} Past;

static bool has_wandered(const cuesta_world *world) {
    const Kept *paths = &world->kept[KEPT_WANDERING];
    Grid coarse, crust, raised;
    return kept_grid(world, KEPT_BLOCKS, &coarse) && kept_grid(world, KEPT_CRUST, &crust) &&
           kept_grid(world, KEPT_RAISED_ROCK, &raised) && grid_same_size(&coarse, &crust) &&
           grid_same_size(&coarse, &raised) && paths->width >= 2 && paths->height <= MOST_BLOCKS &&
           ((const Wandering *)paths->records)->sphere_radius_m >= 1;
}

bool canvas_check_past(const Canvas *canvas) {
    const cuesta_draw_options *options = &canvas->options;
    double drift_my = canvas->world->settings[SET_DRIFT];
    if (options->layer || (options->style && !text_equal(options->style, "relief"))) {
        return job_fail(canvas->job, CUESTA_BAD_ARGUMENT,
                        "the past is drawn only in the style relief, not as %s; leave out the style and the layer",
                        options->layer ? options->layer : options->style);
    }
    if (!has_wandered(canvas->world)) {
        return job_fail(
            canvas->job, CUESTA_BAD_ARGUMENT, "%s",
            world_parent(canvas->world)
                ? "a region has no past to draw; draw that of its world"
                : "this world has no past to draw; generate a planet or a continent, with drift_my above 0");
    }
    return (options->ago_my > 0 && options->ago_my <= drift_my) ||
           job_fail(canvas->job, CUESTA_BAD_ARGUMENT,
                    "a map cannot be of %g million years ago: give 0 to %g, which is this world's drift_my",
                    options->ago_my, drift_my);
}

/* `share` runs from the start of the drift to today. */
static Rotation turn_from_today(const Wandering *path, int32_t count, float share) {
    float along = share * (float)(count - 1);
    int32_t step = min_i((int32_t)along, count - 2);
    Rotation from = path[step].from_today, to = path[step + 1].from_today;
    float sign = vec_dot(from.axis, to.axis) + from.cosine * to.cosine < 0 ? -1 : 1; /* the shorter way round */
    return rotation_unit((Rotation){vec_between(from.axis, vec_scale(to.axis, sign), along - (float)step),
                                    lerp_f(from.cosine, sign * to.cosine, along - (float)step)});
}

INLINE Vec3 on_sphere(Places places, bool is_globe, float radius_m, int32_t i) {
    Vec3 place = {places.x[i], places.y[i], is_globe ? places.z[i] : 0};
    return is_globe ? vec_scale(place, 1 / radius_m) : plane_to_sphere(place, radius_m);
}

/* A block takes the ocean's cells beside it, which hold its slope and the capes that are too fine for them. */
static void assign_cells(Job *job, Past *past, const uint8_t *blocks) {
    const Grid *grid = &past->coarse;
    uint8_t *raft = SCRATCH(job, uint8_t, grid_cells(grid));
    uint64_t *around = SCRATCH(job, uint64_t, grid_cells(grid));
    for (int32_t row = 0; job_ok(job) && row < grid->height; row++) {
        const uint8_t *north = blocks + grid_index(grid, 0, row - 1), *here = blocks + row * grid->width,
                      *south = blocks + grid_index(grid, 0, row + 1);
        for (int32_t col = 0; col < grid->width; col++) {
            int32_t beside = max_i(here[grid_col(grid, col - 1)], here[grid_col(grid, col + 1)]);
            int32_t block = here[col] ? here[col] : max_i(beside, max_i(north[col], south[col]));
            raft[row * grid->width + col] = (uint8_t)(block <= past->block_count ? block : OCEAN);
        }
    }
    for (int32_t row = 0; job_ok(job) && row < grid->height; row++) {
        const uint8_t *north = raft + grid_index(grid, 0, row - 1), *here = raft + row * grid->width,
                      *south = raft + grid_index(grid, 0, row + 1);
        uint64_t west = 0, middle = 0;
        for (int32_t next = -1; next <= grid->width; next++) {
            int32_t col = grid_col(grid, next);
            uint64_t east = 1ull << north[col] | 1ull << here[col] | 1ull << south[col];
            around[row * grid->width + max_i(next - 1, 0)] = west | middle | east;
            west = middle;
            middle = east;
        }
    }
    past->raft = raft;
    past->around = around;
}

static void launch_rafts(Job *job, Past *past, const Kept *paths, float ago_my, float drift_my) {
    Places places = places_of(job, &past->coarse);
    int32_t cells = job_ok(job) ? grid_cells(&past->coarse) : 0;
    for (int32_t i = 0; i < cells; i++) {
        Raft *raft = &past->rafts[past->raft[i]];
        if (past->raft[i] != OCEAN) {
            raft->centre = vec_add(raft->centre, on_sphere(places, past->coarse.globe, past->radius_m, i));
        }
    }
    for (Raft *raft = past->rafts; raft <= past->rafts + MOST_BLOCKS; raft++) {
        *raft = (Raft){NO_ROTATION, vec_unit(raft->centre), -FLT_MAX, 1};
    }
    float margin = 3 * (float)max_d(past->coarse.cell_m, past->coarse.row_m) / past->radius_m;
    for (int32_t i = 0; i < cells; i++) {
        Raft *raft = &past->rafts[past->raft[i]];
        if (past->raft[i] != OCEAN) {
            Vec3 at = on_sphere(places, past->coarse.globe, past->radius_m, i);
            raft->reach = max_f(raft->reach, vec_length(vec_sub(at, raft->centre)) + margin);
        }
    }
    for (int32_t block = 0; block < paths->height; block++) {
        Rotation back = turn_from_today((const Wandering *)paths->records + block * paths->width, paths->width,
                                        clamp_f(1 - ago_my / drift_my, 0, 1));
        past->rafts[block + 1].to_today = rotation_inverse(back);
        past->rafts[block + 1].centre = rotated(back, past->rafts[block + 1].centre);
    }
    past->rafts[OCEAN].certainty = smoothstep(min_f(FLOOR_KNOWN_MY, drift_my), 0, ago_my);
    past->rafts[OCEAN].reach = past->rafts[OCEAN].certainty > 0 ? 2 : -FLT_MAX;
}

/* A quadratic B-spline over the 3 x 3 cells, so that their steps do not show. */
static float share_of_raft(const Past *past, int32_t raft, float at_col, float at_row) {
    int32_t col = (int32_t)(at_col + 0.5f), row = (int32_t)(at_row + 0.5f);
    float east = at_col - (float)col, south = at_row - (float)row;
    const float across[3] = {square_f(0.5f - east) / 2, 0.75f - east * east, square_f(0.5f + east) / 2},
                down[3] = {square_f(0.5f - south) / 2, 0.75f - south * south, square_f(0.5f + south) / 2};
    float share = 0;
    for (int32_t i = 0; i < 9; i++) {
        bool is_own = past->raft[grid_index(&past->coarse, col + i % 3 - 1, row + i / 3 - 1)] == raft;
        share += is_own ? across[i % 3] * down[i / 3] : 0;
    }
    return share;
}

/* Neighbouring pixels of a row, of which a map has at least as many. */
typedef struct PixelRun {
    float x[RUN_PIXELS], y[RUN_PIXELS], z[RUN_PIXELS];
    float elevation_m[RUN_PIXELS];
} PixelRun;

/* Where the run's crust lies today, as shares of the map's width and height. */
INLINE void follow_to_today(const Past *past, const PixelRun *run, Rotation turn, float *east, float *south) {
    const Grid *grid = &past->canvas->grid;
    float radius_m = past->radius_m, per_width = (float)(1 / grid_width_m(grid)),
          per_height = (float)(1 / grid_height_m(grid));
    if (grid->globe) {
        INDEPENDENT
        for (int32_t i = 0; i < RUN_PIXELS; i++) {
            Vec3 at = rotated(turn, (Vec3){run->x[i], run->y[i], run->z[i]});
            east[i] = 0.5f + atan2_f(at.y, at.x) * (0.5f / PI_F);
            south[i] = 0.5f - asin_f(at.z) * (1 / PI_F);
        }
        return;
    }
    INDEPENDENT
    for (int32_t i = 0; i < RUN_PIXELS; i++) {
        Vec3 place = sphere_to_plane(rotated(turn, (Vec3){run->x[i], run->y[i], run->z[i]}), radius_m);
        east[i] = 0.5f + place.x * per_width;
        south[i] = 0.5f + place.y * per_height;
    }
}

/* Along one axis of a grid: the samples on either side of each place, and how far it is from the first. */
typedef struct Straddles {
    int32_t before[RUN_PIXELS], after[RUN_PIXELS];
    float along[RUN_PIXELS];
} Straddles;

/* `edge` is 0.5 on a globe, whose samples lie at the middles of its cells, and else 0. */
INLINE void straddle(const float *shares, int32_t count, float edge, bool wraps, Straddles *found) {
    float span = (float)(count - 1) + 2 * edge;
    int32_t before_first = wraps ? count - 1 : 0, after_last = wraps ? 0 : count - 1;
    INDEPENDENT
    for (int32_t i = 0; i < RUN_PIXELS; i++) {
        float at = clamp_f(shares[i], 0, 1) * span - edge;
        int32_t after = (int32_t)(at + 1);
        found->along[i] = at + 1 - (float)after;
        found->before[i] = after > 0 ? after - 1 : before_first;
        found->after[i] = after < count ? after : after_last;
    }
}

INLINE void lay_raft(const Past *past, int32_t index, PixelRun *run) {
    const Grid coarse = past->coarse, grid = past->canvas->grid;
    float east[RUN_PIXELS], south[RUN_PIXELS], col[RUN_PIXELS], row[RUN_PIXELS], edge = grid.globe ? 0.5f : 0;
    int32_t cell[RUN_PIXELS];
    follow_to_today(past, run, past->rafts[index].to_today, east, south);
    INDEPENDENT
    for (int32_t i = 0; i < RUN_PIXELS; i++) {
        float cols = (float)(coarse.width - 1), rows = (float)(coarse.height - 1);
        col[i] = clamp_f(east[i] * (cols + 2 * edge) - edge, -edge, cols + 0.49f);
        row[i] = clamp_f(south[i] * (rows + 2 * edge) - edge, -edge, rows + 0.49f);
        bool is_on_map = max_f(abs_f(east[i] - 0.5f), abs_f(south[i] - 0.5f)) < 0.501f;
        cell[i] = ((int32_t)(row[i] + 0.5f) * coarse.width + (int32_t)(col[i] + 0.5f)) | -(int32_t)!is_on_map;
    }
    Straddles across, down;
    straddle(east, grid.width, edge, grid.globe, &across);
    straddle(south, grid.height, edge, false, &down);
    const uint64_t own = 1ull << index, *around = past->around;
    const float *unturned_m = past->unturned_m, abyss_m = past->abyss_m, certainty = past->rafts[index].certainty;
    for (int32_t i = 0; i < RUN_PIXELS; i++) {
        if (cell[i] >= 0 && around[cell[i]] & own) {
            float shown = around[cell[i]] == own ? 1 : smoothstep(0, 0.6f, share_of_raft(past, index, col[i], row[i]));
            const float *above = unturned_m + down.before[i] * grid.width,
                        *below = unturned_m + down.after[i] * grid.width;
            float height_m =
                lerp_f(lerp_f(above[across.before[i]], above[across.after[i]], across.along[i]),
                       lerp_f(below[across.before[i]], below[across.after[i]], across.along[i]), down.along[i]);
            run->elevation_m[i] = max_f(run->elevation_m[i], lerp_f(abyss_m, height_m, certainty * shown));
        }
    }
}

INLINE void begin_run(const Past *past, int32_t first, PixelRun *run) {
    const float *x = past->places.x + first, *y = past->places.y + first, radius_m = past->radius_m;
    if (past->places.z) {
        const float *z = past->places.z + first, per_m = 1 / radius_m;
        INDEPENDENT
        for (int32_t i = 0; i < RUN_PIXELS; i++) {
            run->x[i] = x[i] * per_m;
            run->y[i] = y[i] * per_m;
            run->z[i] = z[i] * per_m;
        }
        return;
    }
    INDEPENDENT
    for (int32_t i = 0; i < RUN_PIXELS; i++) {
        Vec3 at = plane_to_sphere((Vec3){x[i], y[i], 0}, radius_m);
        run->x[i] = at.x;
        run->y[i] = at.y;
        run->z[i] = at.z;
    }
}

INLINE void turn_back_row(const Past *past, int32_t row) {
    const Grid *grid = &past->canvas->grid;
    ASSUME(grid->width >= RUN_PIXELS);
    float slack = RUN_PIXELS * (float)grid->cell_m / past->radius_m;
    for (int32_t col = 0; col < grid->width; col += RUN_PIXELS) {
        int32_t first = row * grid->width + min_i(col, grid->width - RUN_PIXELS); /* the last may overlap */
        PixelRun run;
        begin_run(past, first, &run);
        for (int32_t i = 0; i < RUN_PIXELS; i++) {
            run.elevation_m[i] = past->abyss_m;
        }
        Vec3 middle = {run.x[RUN_PIXELS / 2], run.y[RUN_PIXELS / 2], run.z[RUN_PIXELS / 2]};
        for (int32_t index = 0; index <= past->block_count; index++) {
            const Raft *raft = &past->rafts[index];
            if (vec_length(vec_sub(middle, raft->centre)) <= raft->reach + slack) {
                lay_raft(past, index, &run);
            }
        }
        memcpy(past->elevation_m + first, run.elevation_m, sizeof run.elevation_m);
    }
}
VECTORISE(turn_back_row)

/* Today's heights on the canvas, less the ranges that had not yet risen. In scratch memory. */
static const float *before_young_ranges(const Canvas *canvas, const Grid *coarse) {
    Job *job = canvas->job;
    const Kept *kept = canvas->world->kept;
    const Crust *crust = kept[KEPT_CRUST].records;
    int32_t cells = grid_cells(coarse);
    const float *raised_m = (const float *)kept[KEPT_RAISED_ROCK].records + RAISED_HEIGHT * cells,
                *range_m = (const float *)kept[KEPT_RAISED_ROCK].records + RAISED_RANGE * cells;
    float *unrisen = FIELD(job, coarse), ago_my = (float)canvas->options.ago_my;
    for (int32_t i = 0; unrisen && i < cells; i++) {
        unrisen[i] = RISEN_SHARE * smoothstep(0, OROGENY_MY, ago_my - crust[i].orogeny_my) *
                     clamp_f(range_m[i] / max_f(raised_m[i], 1), 0, 1);
    }
    float *heights_m = field_resampled(job, coarse, unrisen, &canvas->grid);
    const float *today_m = canvas->elevation_m;
    for (int32_t i = 0, pixels = job_ok(job) ? grid_cells(&canvas->grid) : 0; i < pixels; i++) {
        heights_m[i] = today_m[i] - max_f(today_m[i], 0) * clamp_f(heights_m[i], 0, RISEN_SHARE);
    }
    return heights_m;
}

static const float *elevation_in_the_past(const Canvas *canvas) {
    Job *job = canvas->job;
    const cuesta_world *world = canvas->world;
    const Kept *paths = &world->kept[KEPT_WANDERING];
    Past past = {.canvas = canvas,
                 .block_count = paths->height,
                 .radius_m = world->grid.globe ? (float)grid_radius_m(&world->grid)
                                               : ((const Wandering *)paths->records)->sphere_radius_m,
                 .abyss_m = -ABYSS_SHARE * world_setting(world, SET_SEA_DEPTH),
                 .elevation_m = FIELD(job, &canvas->grid)};
    ScratchMark mark = scratch_mark(job);
    kept_grid(world, KEPT_BLOCKS, &past.coarse);
    assign_cells(job, &past, world->kept[KEPT_BLOCKS].records);
    launch_rafts(job, &past, paths, (float)canvas->options.ago_my, max_f(world_setting(world, SET_DRIFT), FLT_MIN));
    past.unturned_m = before_young_ranges(canvas, &past.coarse);
    past.places = places_of(job, &canvas->grid);
    EACH_ROW(job, &canvas->grid, turn_back_row, &past);
    scratch_release(job, mark);
    return past.elevation_m;
}

void canvas_draw_past(Canvas *canvas) {
    canvas->elevation_m = elevation_in_the_past(canvas);
    canvas_tint_heights(canvas);
    canvas_shade(canvas, 1);
    canvas_flood_below_zero(canvas);
    char subject[LEGEND_TEXT_BYTES];
    text_format(subject, sizeof subject, "Height %.3g My ago", canvas->options.ago_my);
    legend_set_subject(canvas->legend, subject);
    canvas_add_scale_bar(canvas);
    canvas->prints_legend = true;
}
