/* A village's site and form, and its finished lanes. */
#include "region/settlement/village.h"

#define ROAD_STEP_M 14.0

static bool survey_village_site(Plan *plan) {
    const Village *village = plan->village;
    plan->site_step_m = plan_is_town(plan) ? 16 : 10;
    double step_m = (double)plan->site_step_m / village->scale;
    int32_t half = (int32_t)(village->radius_m / plan->site_step_m) + 3, side = 2 * half + 1;
    Lattice lattice = lattice_at(&plan->region->frame, round_d(village->home.x_m / step_m) - half,
                                 round_d(village->home.y_m / step_m) - half, side, side, step_m);
    swath_make(&plan->region->frame, lattice, (Margins){.known = &plan->region->swath.pyramid}, &plan->site);
    uint8_t *is_still = SCRATCH(plan->job, uint8_t, side * side);
    plan->shore_m = SCRATCH(plan->job, float, side *side);
    plan->steps = SCRATCH(plan->job, Step, MOST_STEPS);
    plan->lots_side = 2 * (int32_t)village->radius_m + 2;
    plan->lots = SCRATCH_ZEROED(plan->job, uint8_t, plan->lots_side * plan->lots_side);
    for (int32_t i = 0; job_ok(plan->job) && i < side * side; i++) {
        is_still[i] = plan->site.water[i] == WATER_SEA || plan->site.water[i] == WATER_LAKE;
        plan->site.river_m[i] = min_f(plan->site.river_m[i], 25);
    }
    Grid grid = grid_flat(side, side, plan->site_step_m);
    distance_or(plan->job, &grid, is_still, 1e4f, plan->shore_m);
    return job_ok(plan->job);
}

/* The nearest place to the middle with dry room round it. */
static bool find_heart(Plan *plan) {
    for (int32_t tried = 0; tried < 600; tried++) {
        plan->heart = xy_toward((Xy){0, 0}, xy_heading(2.39996f * (float)(tried % 233)), 7 * sqrtf((float)tried));
        Terrain terrain = plan_ground(plan, plan->heart);
        if (terrain.shore_m > 20 && terrain.river_m > 9) {
            return true;
        }
    }
    return false;
}

static VillageForm choose_form(const Plan *plan) {
    enum { LOOKS = 12 };
    const Village *village = plan->village;
    Terrain heart = plan_ground(plan, plan->heart);
    float reach_m = min_f(0.7f * village->radius_m, 110), rise_m = 0;
    int32_t lower = 0;
    float river_m = FAR_M;
    for (int32_t i = 0; i < lattice_nodes(&plan->site.lattice); i++) {
        river_m = min_f(river_m, plan->site.river_m[i]);
    }
    for (int32_t look = 0; look < LOOKS; look++) {
        Terrain there = plan_ground(plan, xy_toward(plan->heart, xy_heading(2 * PI_F * (float)look / LOOKS), reach_m));
        lower += there.shore_m > 0 && there.height_m < heart.height_m - 0.03f * reach_m;
        rise_m += there.shore_m > 0 ? abs_f(there.height_m - heart.height_m) / LOOKS : 0;
    }
    float slope = rise_m / reach_m, chance = random_unit(plan->seed, 1);
    if (heart.shore_m < min_f(0.6f * village->radius_m, 130) && village->wants_harbour) {
        return FORM_HARBOUR;
    }
    bool has_bridge = village->wants_bridge && river_m < 15;
    if (has_bridge || lower >= 8) {
        return has_bridge ? FORM_BRIDGE_POINT : FORM_HILLTOP;
    }
    if (village->homes < 16 && (village->is_poor || slope > 0.09f || chance < 0.25f)) {
        return FORM_DISPERSED;
    }
    if (village->homes < 110 && (slope > 0.05f + 0.05f * chance || (heart.river_m < 25 && chance > 0.5f))) {
        return FORM_LINEAR;
    }
    return slope < 0.07f && chance < 0.6f && !plan_is_town(plan) ? FORM_GREEN : FORM_NUCLEATED;
}

static void add_roads_as_steps(Plan *plan, Spans roads) {
    Box box = lattice_box(&plan->site.lattice);
    roads = spans_refine(plan->job, roads, box, ROAD_STEP_M / plan->village->scale);
    for (int32_t i = 0, last = -1; i < roads.count; i++) {
        const Span *span = &roads.all[i];
        Step step = {.at = plan_xy(plan, span->from.at),
                     .before = -1,
                     .lane = -1,
                     .width_m = span->from.at.width_m,
                     .is_used = true};
        if (span->is_afloat || hypot_f(step.at.x, step.at.y) > plan->village->radius_m + 30) {
            continue;
        }
        step.before = last >= 0 && xy_apart(plan->steps[last].at, step.at) < 0.01f ? last : plan_add_step(plan, step);
        step.at = plan_xy(plan, span->to.at);
        last = plan_add_step(plan, step);
    }
}

/* A lane that would close a loop is kept if most of it is in use. */
static void drop_unused_lanes(Plan *plan) {
    for (int32_t i = plan->step_count - 1; i >= 0; i--) {
        Step *step = &plan->steps[i];
        for (int32_t back = 1; step->closes_loop && back <= min_i(3, i); back++) {
            step->is_used |= step[-back].is_used && step[-back].lane == step->lane;
        }
        if (step->is_used && step->before >= 0) {
            plan->steps[step->before].is_used = true;
        }
    }
}

static void keep_lanes(Plan *plan) {
    cuesta_point *points = SCRATCH(plan->job, cuesta_point, MOST_STEPS + 1);
    for (int32_t i = 0; points && i < plan->step_count;) {
        const Step *first = &plan->steps[i];
        if (first->lane < 0 || first->before < 0 || !first->is_used) {
            i++;
            continue;
        }
        int32_t count = 1;
        points[0] = plan_point(plan, plan->steps[first->before].at);
        points[0].width_m = first->width_m;
        for (; i < plan->step_count && plan->steps[i].lane == first->lane && plan->steps[i].is_used; i++, count++) {
            points[count] = plan_point(plan, plan->steps[i].at);
            points[count].width_m = first->width_m;
        }
        Lane lane = {plan->village->id * IDS_EACH_VILLAGE + first->lane, plan->village->id, (LaneKind)first->kind,
                     hash_index(hash_text(plan->seed, "lanes"), first->lane)};
        region_add_lane(plan->region, lane, points, count);
    }
}

void village_plan(Region *region, Village *village) {
    Job *job = region->job;
    ScratchMark mark = scratch_mark(job);
    Plan plan = {.job = job, .region = region, .village = village, .seed = village->seed};
    if (survey_village_site(&plan) && find_heart(&plan)) {
        village->form = choose_form(&plan);
        add_roads_as_steps(&plan, pyramid_finest(&plan.site.pyramid)->roads);
        add_roads_as_steps(&plan, region_tracks_of(region, village));
        plan_grow_lanes(&plan);
        plan_place_buildings(&plan);
        drop_unused_lanes(&plan);
        plan_wear_paths(&plan);
        keep_lanes(&plan);
        village->heart = plan_point(&plan, plan.heart);
        village->heart.x_m += village->shift_m;
    }
    scratch_release(job, mark);
}
