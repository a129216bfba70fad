/* Buildings take the best plots along the lanes, with their doors on them. */
#include "region/settlement/village.h"

#include "base/sort.h"

#define STEEPEST_PLOT 0.33f
enum { PLOTS_EACH_STEP = 6 }; /* three places along it, on either side */

typedef struct Design {
    float front_m, depth_m;
    uint8_t storeys;
} Design;

static const Design DESIGNS[] = {
    [USE_HOUSE] = {9, 6, 1},  [USE_FARM] = {14, 7, 1},     [USE_BARN] = {11, 6, 1}, [USE_TEMPLE] = {9, 19, 3},
    [USE_INN] = {14, 9, 2},   [USE_SMITHY] = {7, 6, 1},    [USE_MILL] = {8, 8, 2},  [USE_SHOP] = {7, 10, 2},
    [USE_HALL] = {20, 11, 3}, [USE_WAREHOUSE] = {9, 14, 2}};

/* Where a plot meets the middle of its lane, and the way from there into it. */
typedef struct Frontage {
    Xy at, inward;
    int32_t step;
} Frontage;

static Frontage frontage_of(const Plan *plan, int32_t plot) {
    int32_t index = plot / PLOTS_EACH_STEP, third = plot % PLOTS_EACH_STEP / 2;
    Xy to = plan->steps[index].at, from = plan->steps[plan->steps[index].before].at, along = xy_from_to(from, to);
    float side = plot & 1 ? 1.0f : -1.0f;
    return (Frontage){xy_toward(from, along, xy_apart(from, to) * ((float)third + 0.5f) / 3),
                      {-side * along.y, side * along.x},
                      index};
}

/* Lower is better. */
static float plot_cost(const Plan *plan, int32_t plot) {
    Frontage frontage = frontage_of(plan, plot);
    Xy middle = xy_toward(frontage.at, frontage.inward, 7);
    Terrain terrain = plan_ground(plan, middle);
    float away_m = xy_apart(middle, plan->heart), chance = random_unit(plan->seed, 50000 + frontage.step);
    float cost = away_m *
                 (plan->steps[frontage.step].lane < 0              ? 0.65f
                  : plan->steps[frontage.step].kind == LANE_STREET ? 0.8f
                                                                   : 1) *
                 (0.85f + 0.3f * chance);
    if (terrain.shore_m <= 0 || away_m < 0.9f * plan->village->open_m) {
        return FAR_M;
    }
    switch (plan->village->form) {
    case FORM_HARBOUR:
        return 0.6f * cost + 0.8f * terrain.shore_m;
    case FORM_HILLTOP:
        return cost + 3 * (plan_ground(plan, plan->heart).height_m - terrain.height_m);
    case FORM_DISPERSED:
        return 0.2f * cost + 150 * chance;
    default:
        return cost;
    }
}

static Xy lot_corner(Lot lot, int32_t corner) {
    Xy inward = {-lot.along.y, lot.along.x};
    Xy side = xy_toward(lot.middle, lot.along, corner == 0 || corner == 3 ? -lot.half_along_m : lot.half_along_m);
    return xy_toward(side, inward, corner < 2 ? -lot.half_across_m : lot.half_across_m);
}

/* Dry, with a margin for what finer cells add to a shore, and level enough to build on. */
static bool is_buildable(const Plan *plan, Lot lot) {
    if (!plan_lot_is_free(plan, lot)) {
        return false;
    }
    Terrain middle = plan_ground(plan, lot.middle);
    float reach_m = hypot_f(lot.half_along_m, lot.half_across_m);
    bool is_fit = middle.river_m > reach_m + 0.4f * plan->site_step_m;
    for (int32_t corner = 0; is_fit && corner < 4; corner++) {
        Terrain there = plan_ground(plan, lot_corner(lot, corner));
        is_fit = there.shore_m > 1.4f * plan->site_step_m && there.river_m > 0.5f * plan->site_step_m &&
                 abs_f(there.height_m - middle.height_m) < STEEPEST_PLOT * reach_m;
    }
    return is_fit;
}

static bool try_building(Plan *plan, Frontage frontage, BuildingUse use, uint64_t seed) {
    Village *village = plan->village;
    float crowding =
        plan_is_town(plan) || village->form == FORM_HILLTOP
            ? smoothstep(0.9f * village->radius_m, 0.3f * village->radius_m, xy_apart(frontage.at, plan->heart))
            : 0;
    Design design = use == USE_HOUSE && crowding > 0.5f ? DESIGNS[USE_SHOP] : DESIGNS[use];
    float half_front_m = design.front_m * random_between(seed, 0, 0.42f, 0.6f),
          half_depth_m = design.depth_m * random_between(seed, 1, 0.45f, 0.58f);
    float setback_m = plan->steps[frontage.step].width_m / 2 + 1.9f + (1 - crowding) * random_unit(seed, 2);
    Lot lot = {xy_toward(frontage.at, frontage.inward, setback_m + half_depth_m),
               {frontage.inward.y, -frontage.inward.x},
               half_front_m,
               half_depth_m};
    if (!is_buildable(plan, lot)) {
        return false;
    }
    Building building = {.id = village->id * IDS_EACH_VILLAGE + village->buildings++,
                         .village = village->id,
                         .use = use,
                         .storeys = design.storeys + (use != USE_BARN && random_unit(seed, 3) < 0.3f),
                         .scale = village->scale,
                         .garden_m = lerp_f(random_between(seed, 6, 12, 26), 14, crowding),
                         .side_m = village->form == FORM_DISPERSED ? 12 : 6};
    for (int32_t corner = 0; corner < 4; corner++) {
        building.corners[corner] = plan_point(plan, lot_corner(lot, corner));
        building.corners[corner].x_m += village->shift_m;
        building.corners[corner].z_m =
            plan_ground(plan, xy_toward(lot.middle, frontage.inward, -half_depth_m / 2)).height_m;
    }
    building.lane_side = plan_point(plan, frontage.at);
    building.lane_side.x_m += village->shift_m;
    buffer_append(plan->job, &plan->region->buildings, &building, sizeof building);
    float gap_m = village->form == FORM_DISPERSED ? 0 : (1 - crowding) * random_between(seed, 4, 0.5f, 5);
    plan_mark_lot(plan,
                  (Lot){xy_toward(lot.middle, frontage.inward, -1), lot.along, half_front_m + gap_m, half_depth_m + 1},
                  LOT_TAKEN);
    plan->steps[frontage.step].is_used = true;
    return true;
}

/* A barn stands next to its farm, on the same lane. */
static void add_barn(Plan *plan, int32_t plot) {
    for (int32_t next = plot + 2; next < min_i(plot + 4 * PLOTS_EACH_STEP, plan->step_count * PLOTS_EACH_STEP);
         next++) {
        const Step *step = &plan->steps[next / PLOTS_EACH_STEP];
        if (step->before < 0 || step->lane != plan->steps[plot / PLOTS_EACH_STEP].lane ||
            try_building(plan, frontage_of(plan, next), USE_BARN, hash_index(plan->seed, -next))) {
            return;
        }
    }
}

/* The public buildings come first, and so stand nearest the heart. */
static BuildingUse choose_use(const Plan *plan, Frontage frontage, int32_t homes, const int32_t *built, float chance) {
    int32_t all = plan->village->homes;
    Terrain terrain = plan_ground(plan, xy_toward(frontage.at, frontage.inward, 7));
    if (all >= 16 && built[USE_TEMPLE] <= homes / 250 && chance < 0.6f) {
        return USE_TEMPLE;
    }
    if (plan_is_town(plan) && !built[USE_HALL] && chance < 0.8f) {
        return USE_HALL;
    }
    if (all >= 16 && (built[USE_INN] <= homes / 90 || built[USE_SMITHY] < (homes + 110) / 120)) {
        return built[USE_INN] <= homes / 90 && chance < 0.7f ? USE_INN
               : built[USE_SMITHY] < (homes + 110) / 120     ? USE_SMITHY
                                                             : USE_HOUSE;
    }
    if (terrain.river_m < 20 && built[USE_MILL] <= all / 300) {
        return USE_MILL;
    }
    if (plan->village->form == FORM_HARBOUR && terrain.shore_m < 30 && built[USE_WAREHOUSE] <= all / 50) {
        return USE_WAREHOUSE;
    }
    if (plan_is_town(plan) && homes < all / 6 && chance < 0.6f) {
        return USE_SHOP;
    }
    float farming =
        plan->village->form == FORM_DISPERSED ? 1 : (plan_is_town(plan) ? 0.06f : 0.4f) * (float)homes / (float)all;
    return chance < farming ? USE_FARM : USE_HOUSE;
}

static bool has_neighbour_within(const Plan *plan, Xy at, float metres) {
    const Building *end =
        (const Building *)plan->region->buildings.bytes + BUFFER_COUNT(plan->region->buildings, Building);
    cuesta_point here = plan_point(plan, at);
    for (int32_t back = 1; job_ok(plan->job) && back <= plan->village->buildings; back++) {
        cuesta_point there = end[-back].lane_side;
        if (hypot_f((float)(there.x_m - plan->village->shift_m - here.x_m), (float)(there.y_m - here.y_m)) *
                plan->village->scale <
            metres) {
            return true;
        }
    }
    return false;
}

void plan_place_buildings(Plan *plan) {
    Ranked *plots = SCRATCH(plan->job, Ranked, plan->step_count * PLOTS_EACH_STEP);
    int32_t count = 0, homes = 0, built[COUNT_OF(DESIGNS)] = {0};
    for (int32_t plot = 0; plots && plot < plan->step_count * PLOTS_EACH_STEP; plot++) {
        const Step *step = &plan->steps[plot / PLOTS_EACH_STEP];
        if (step->before >= 0 && step->kind != LANE_PIER && step->kind != LANE_PATH) {
            plots[count] = (Ranked){plot_cost(plan, plot), plot};
            count += plots[count].key < FAR_M;
        }
    }
    sort_ranked(plan->job, plots, count);
    for (int32_t i = 0;
         job_ok(plan->job) && i < count && homes < plan->village->homes && plan->village->buildings < MOST_BUILDINGS;
         i++) {
        Frontage frontage = frontage_of(plan, plots[i].item);
        uint64_t seed = hash_index(plan->seed, 100000 + plots[i].item);
        BuildingUse use = choose_use(plan, frontage, homes, built, random_unit(seed, 5));
        bool is_too_near = plan->village->form == FORM_DISPERSED && has_neighbour_within(plan, frontage.at, 70);
        if (!is_too_near && try_building(plan, frontage, use, seed)) {
            built[use]++;
            homes++;
            if (use == USE_FARM) {
                add_barn(plan, plots[i].item);
            }
        }
    }
}
