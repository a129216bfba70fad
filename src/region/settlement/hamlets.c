/* On a map too coarse to list them, the hamlets between its towns, and their tracks. Each square of a lattice may hold
 * one, and two are joined unless a third is nearer to both (Toussaint 1980). */
#include "region/build/region.h"

#define HAMLET_SPACING_M 2000.0 /* on the plane */
#define HAMLET_WORLD_CELL_M 400.0
#define HAMLET_WORLD_M 150e3
#define HAMLET_RADIUS_M 220.0f
#define CONE_FOOT_M 120.0f
#define HAMLET_LAND_M 1050.0f
enum { HAMLET_ROWS = 1 << 18, TRACK_LOOKS = 8, TRACK_WAYS = 4, HAMLET_REACH = 2 };

bool region_has_hamlets(const Region *region) {
    const cuesta_world *world = region->frame.world;
    return min_d(world->grid.cell_m, world->grid.row_m) >= HAMLET_WORLD_CELL_M &&
           grid_width_m(&world->grid) >= HAMLET_WORLD_M && feature_count(world, FEATURE_SETTLEMENTS) > 0 &&
           region->options.cell_m <= FARMED_CELL_M;
}

double hamlets_reach_m(void) { return (HAMLET_REACH + 1.3) * HAMLET_SPACING_M; }

/* From 0 to 1, by slope, warmth and rain; 0 near a great river or still water, whose shore this level does not know. */
static float land_worth(const Region *region, cuesta_point at) {
    const DetailLevel *level = swath_level(&region->swath, 2 * FAR_STEP_M);
    Between across = level_across(&region->frame, level, at.x_m), down = level_down(level, at.y_m);
    float height_m = level_value(level, TRAIT_HEIGHT, across, down);
    float warmth_c = level_value(level, TRAIT_SEA_LEVEL_C, across, down) - AIR_LAPSE_C_PER_M * height_m;
    int32_t pool = level->pool[down.index * level->lattice.width + across.index];
    bool is_fit = pool < 0 || level_value(level, TRAIT_FLOODED, across, down) < 0.1f ||
                  height_m > pool_level_m(&region->frame, pool) + 10;
    is_fit &= level_value(level, TRAIT_CALM, across, down) < 0.8f;
    if (level->is_tier) { /* its slopes leave out the cones, and the towers that finer levels will add */
        float strength =
            level_value(level, TRAIT_STRENGTH, across, down) + level_value(level, TRAIT_DISSECTION, across, down);
        is_fit &= height_m < level_value(level, TRAIT_GRADED_M, across, down) + CONE_FOOT_M &&
                  (strength < -0.2f || level_value(level, (Trait)(TRAIT_CAUSES + CAUSE_KARST), across, down) < 0.3f);
    }
    float favour = 0.1f + 0.9f * smoothstep(-1.3f, 0.6f, level_value(level, TRAIT_VARIATION, across, down));
    return (float)is_fit * favour * smoothstep(0.2f, 0.04f, level_value(level, TRAIT_STEEPNESS, across, down)) *
           smoothstep(-1, 7, warmth_c) * smoothstep(200, 550, level_value(level, TRAIT_RAIN_MM, across, down));
}

/* The squares round a region. One without a hamlet has no homes. */
typedef struct Hamlets {
    Region *region;
    Village *all;
    int32_t west, north, width, height, period;
    double spacing_m;
} Hamlets;

static cuesta_point hamlet_place(const Village *hamlet) {
    return (cuesta_point){hamlet->home.x_m + hamlet->shift_m, hamlet->home.y_m, 0, 2.5f};
}

static Village hamlet_in(const Hamlets *hamlets, int32_t col, int32_t row) {
    const Frame *frame = &hamlets->region->frame;
    int32_t wrapped = hamlets->period ? wrap_i(col, hamlets->period) : col;
    int32_t laps = hamlets->period ? (col - wrapped) / hamlets->period : 0;
    double id = FIRST_HAMLET_ID + (double)wrapped * HAMLET_ROWS + wrap_i(row, HAMLET_ROWS);
    uint64_t seed = hash_index(~frame->seed, (int64_t)id);
    Village hamlet = {.id = id,
                      .seed = hash_index(frame->seed, (int64_t)id),
                      .is_hamlet = true,
                      .wants_harbour = true,
                      .shift_m = laps * frame->lap_m,
                      .home = {snap_m((wrapped + (double)random_between(seed, 0, 0.13f, 0.87f)) * hamlets->spacing_m),
                               snap_m((row + (double)random_between(seed, 1, 0.13f, 0.87f)) * hamlets->spacing_m), 0,
                               0}};
    hamlet.scale = frame_scale(frame, hamlet.home.y_m);
    cuesta_point here = hamlet_place(&hamlet);
    float worth = land_worth(hamlets->region, here);
    const uint8_t *outside = frame->world->layers[LAYER_VOID];
    double room_m = 2 * WIDEST_VILLAGE_M / hamlet.scale;
    if (wrapped >= 0 && random_unit(seed, 2) < 0.8f * worth * hamlet.scale &&
        !(outside && outside[frame_cell(frame, here.x_m, here.y_m)]) &&
        nearest_settlement_m(frame, hamlet.home, -1, room_m) >= room_m) {
        hamlet.is_poor = worth < 0.5f;
        size_village(&hamlet, 25 + 170 * worth * square_f(random_unit(seed, 3)),
                     min_f(HAMLET_RADIUS_M, 250 * hamlet.scale));
        hamlet.farmland_m = min_f((1 + 1.6f * worth) * hamlet.farmland_m, HAMLET_LAND_M * hamlet.scale);
    }
    return hamlet;
}

static float hamlets_apart_m(const Village *a, const Village *b) {
    return hypot_f((float)(hamlet_place(a).x_m - hamlet_place(b).x_m), (float)(a->home.y_m - b->home.y_m));
}

/* Only those in the squares next to both can come between two hamlets. */
static bool has_track(const Hamlets *hamlets, const Village *from, int32_t heading) {
    int32_t east = HEADING_COL[heading], south = HEADING_ROW[heading];
    const Village *to = from + south * hamlets->width + east;
    if (!from->homes || !to->homes) {
        return false;
    }
    for (int32_t row = south - 1; row <= 1; row++) {
        for (int32_t col = max_i(east - 1, -1); col <= min_i(east + 1, 1); col++) {
            const Village *third = from + row * hamlets->width + col;
            if (third->homes &&
                max_f(hamlets_apart_m(from, third), hamlets_apart_m(third, to)) < hamlets_apart_m(from, to)) {
                return false;
            }
        }
    }
    cuesta_point start = hamlet_place(from), end = hamlet_place(to);
    for (int32_t look = 1; look < TRACK_LOOKS; look++) {
        cuesta_point at = {start.x_m + (end.x_m - start.x_m) * look / TRACK_LOOKS,
                           start.y_m + (end.y_m - start.y_m) * look / TRACK_LOOKS, 0, 0};
        if (land_worth(hamlets->region, at) <= 0) {
            return false;
        }
    }
    return true;
}

/* Every track that ends in a square by the region is kept, as the plan of its hamlet needs it whole. */
static void add_tracks(const Hamlets *hamlets, int32_t col, int32_t row) {
    const Village *from = &hamlets->all[row * hamlets->width + col];
    for (int32_t heading = EAST; heading < TRACK_WAYS; heading++) {
        if (has_track(hamlets, from, heading)) {
            Track track = {{(from->id + 1) * IDS_EACH_VILLAGE - 1 - heading, from->id, LANE_TRACK,
                            hash_index(from->seed, -1 - heading)},
                           {hamlet_place(from),
                            hamlet_place(from + HEADING_ROW[heading] * hamlets->width + HEADING_COL[heading])}};
            track.ends[0].x_m -= from->shift_m;
            track.ends[1].x_m -= from->shift_m;
            buffer_append(hamlets->region->job, &hamlets->region->tracks, &track, sizeof track);
            region_add_lane(hamlets->region, track.lane, track.ends, 2);
        }
    }
}

void region_find_hamlets(Region *region) {
    const Frame *frame = &region->frame;
    ScratchMark mark = scratch_mark(region->job);
    Hamlets hamlets = {.region = region, .period = round_d(frame->lap_m / HAMLET_SPACING_M)};
    hamlets.spacing_m = hamlets.period ? frame->lap_m / hamlets.period : HAMLET_SPACING_M;
    Box box = box_grown(region->box, 0.2 * hamlets.spacing_m); /* a track may swing out of its squares */
    hamlets.west = floor_d(box.west / hamlets.spacing_m) - HAMLET_REACH;
    hamlets.north = floor_d(box.north / hamlets.spacing_m) - HAMLET_REACH;
    hamlets.width = floor_d(box.east / hamlets.spacing_m) + HAMLET_REACH + 1 - hamlets.west;
    hamlets.height = floor_d(box.south / hamlets.spacing_m) + HAMLET_REACH + 1 - hamlets.north;
    hamlets.all = SCRATCH(region->job, Village, (int64_t)hamlets.width * hamlets.height);
    for (int32_t i = 0; hamlets.all && i < hamlets.width * hamlets.height; i++) {
        hamlets.all[i] = hamlet_in(&hamlets, hamlets.west + i % hamlets.width, hamlets.north + i / hamlets.width);
    }
    for (int32_t row = 1; hamlets.all && row < hamlets.height - 1; row++) {
        for (int32_t col = 1; col < hamlets.width - 1; col++) {
            if (hamlets.all[row * hamlets.width + col].homes) {
                region_add_village(region, hamlets.all[row * hamlets.width + col]);
                add_tracks(&hamlets, col, row);
            }
        }
    }
    scratch_release(region->job, mark);
}
