/* Planning one village. A plan depends on the world alone, so every region that touches it gets the same one.
 * Lanes are grown generously over the site, houses take the best plots along them, and unused lanes are dropped
 * (after Emilien et al. 2012). Positions here are metres on the ground from the village's middle. */
#ifndef CUESTA_REGION_SETTLEMENT_VILLAGE_H
#define CUESTA_REGION_SETTLEMENT_VILLAGE_H

#include "region/build/region.h"

typedef struct Xy {
    float x, y;
} Xy;

INLINE Xy xy_toward(Xy from, Xy heading, float metres) {
    return (Xy){from.x + heading.x * metres, from.y + heading.y * metres};
}
INLINE Xy xy_heading(float radians) { return (Xy){cos_f(radians), sin_f(radians)}; }
INLINE float xy_apart(Xy a, Xy b) { return hypot_f(a.x - b.x, a.y - b.y); }
INLINE Xy xy_from_to(Xy from, Xy to) {
    float length = max_f(xy_apart(from, to), 1e-6f);
    return (Xy){(to.x - from.x) / length, (to.y - from.y) / length};
}

/* The end of one step of a lane. Every step leads back to the heart, or is part of a world's road. */
typedef struct Step {
    Xy at;
    int32_t before; /* the step that it continues or branches from, or -1 */
    int32_t lane;   /* steps of one lane are consecutive; -1 on the world's roads */
    float width_m;
    uint8_t kind; /* LaneKind */
    bool is_used, closes_loop;
} Step;

enum { MOST_STEPS = 6000, MOST_BUILDINGS = 4000 };
enum { LOT_FREE, LOT_LANE, LOT_TAKEN };

typedef struct Plan {
    Job *job;
    Region *region;
    Village *village;
    uint64_t seed;
    Swath site;
    float site_step_m;
    float *shore_m; /* on the site: the distance to the sea or a lake */
    Xy heart;
    int32_t heart_step;
    Step *steps;
    int32_t step_count, lane_count;
    uint8_t *lots; /* a square metre each */
    int32_t lots_side;
    uint8_t least_obstacle; /* to a growing lane */
} Plan;

/* What the site is like at a place. Beyond the village's radius all counts as wet. */
typedef struct Terrain {
    float height_m, shore_m, river_m;
} Terrain;

Xy plan_xy(const Plan *plan, cuesta_point at);
Terrain plan_ground(const Plan *plan, Xy at);
cuesta_point plan_point(const Plan *plan, Xy at);

INLINE bool plan_is_town(const Plan *plan) { return plan->village->homes >= TOWN_HOMES; }

/* A rectangle: `along` is the unit vector of its first side. */
typedef struct Lot {
    Xy middle, along;
    float half_along_m, half_across_m;
} Lot;

bool plan_lot_is_free(const Plan *plan, Lot lot);
void plan_mark_lot(Plan *plan, Lot lot, uint8_t mark);

/* Returns the new step, or -1 if there is no room for more. */
int32_t plan_add_step(Plan *plan, Step step);

void plan_grow_lanes(Plan *plan);
void plan_place_buildings(Plan *plan);
void plan_wear_paths(Plan *plan);

#endif
