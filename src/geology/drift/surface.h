/* Today's mean surface, read off the blocks for a short run of cells at a time. Each landform is a profile across the
 * margin, suture or rift that causes it, with Earth's widths and heights. Noise only varies it along its length. */
#ifndef CUESTA_GEOLOGY_DRIFT_SURFACE_H
#define CUESTA_GEOLOGY_DRIFT_SURFACE_H

#include "base/parallel.h"
#include "geology/drift/drift.h"

enum { RUN_CELLS = 16, MOST_NEAR = 8 };
typedef float Lanes[RUN_CELLS];

#define EACH_LANE(i) INDEPENDENT for (int32_t(i) = 0; (i) < RUN_CELLS; (i)++)

#define NEVER_FOLDED_MY 3000.0f
#define MARGIN_REACH_M (750 * KM) /* how far beyond its trench or edge a block shapes the floor */

/* Unit noise, from broad to fine. */
enum { GRAIN_SWELL, GRAIN_GIRTH, GRAIN_VIGOUR, GRAIN_MASSIF, GRAIN_COAST, GRAIN_ROUGH, GRAINS };
typedef struct Grain {
    Lanes swell;         /* of the mantle */
    Lanes girth, vigour; /* a belt's width and height */
    Lanes massif, coast, rough;
} Grain;

/* What is the same along a row. */
typedef struct Zone {
    float cell_m, snow_line_m;
    float cape_m;          /* how far the crust's edge strays */
    float coastal_plain_m; /* how far inland it usually takes to reach its full thickness */
    float massif_foot;
    float lowland, upland, breadth; /* the plains' and ranges' heights, and the belts' width, over Earth's */
} Zone;

/* A block's sheet under the run. */
typedef struct Under {
    const Block *block;
    bool is_terrane;
    Lanes x_m, y_m, of[SHEET_FIELDS];
} Under;

typedef struct Columns {
    Lanes inside_m;                        /* from the edge of the continental crust */
    Lanes base_m, apron_m, range_m, sag_m; /* the parts of the height */
    Lanes floor_age_my, orogeny_my, relief_m, sediment_m;
    Lanes belt, old_range, arc, rift, convergence; /* as in Setting and Geology */
} Columns;

typedef struct Run {
    const Job *job;
    Zone zone;
    Grain grain;
    Under near[MOST_NEAR]; /* the blocks within reach, in order */
    int32_t near_count;
    Under nearest;   /* each lane's, with its place and none of its own block */
    Lanes parted_my; /* of that block */
    Lanes terrane_m; /* inside the nearest terrane */
    Columns *columns;
} Run;

/* In this order. */
void run_lay_platform(const Run *run);
void run_raise_belts(const Run *run);

/* How far a terrane strains the land that it strikes. */
INLINE float collision_reach_m(const Block *terrane) {
    return terrane->shortening_m > 0 ? min_f(1.2f * terrane->radius_m, 2400 * KM) : 0;
}

/* Hills gather on swells, and leave the basins to vast plains. */
INLINE float massif_tendency(float massif, float swell) { return 0.7f * massif + 0.75f * swell; }

/* Most margins are narrow. A few were stretched far, and lie under wide, shallow seas. */
INLINE float coastal_plain_m(const Run *run, int32_t i) {
    return run->zone.coastal_plain_m * exp_f(0.8f * run->grain.girth[i] - 0.4f * run->grain.swell[i]);
}

INLINE bool any_lane_above(const Lanes values, float least) {
    int32_t count = 0;
    for (int32_t i = 0; i < RUN_CELLS; i++) {
        count += values[i] > least;
    }
    return count > 0;
}

/* A bell that a coarse cell does not miss, since it is spread over the cell. */
INLINE float band(const Run *run, float across_m, float half_width_m) {
    return bell(across_m / hypot_f(half_width_m, 0.45f * run->zone.cell_m));
}

/* Ranges and valleys that run along a belt: noise that changes quickly across it, and slowly along. */
void run_fold(const Run *run, const Under *under, const Lanes across_m, float size, Lanes folds);

/* The highest range at a place is the one that shows. */
INLINE void add_range(const Run *run, int32_t i, float height_m, float relief_m, float age_my) {
    Columns *columns = run->columns;
    float own_m = run->zone.upland * max_f(height_m, 0), before_m = columns->range_m[i];
    columns->orogeny_my[i] = select_f(own_m > max_f(before_m, 100), age_my, columns->orogeny_my[i]);
    columns->range_m[i] = max_f(before_m, own_m) + 0.15f * min_f(before_m, own_m);
    columns->relief_m[i] = max_f(columns->relief_m[i], run->zone.upland * relief_m);
}

#endif
