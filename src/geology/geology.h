/* What the solid earth hands to the rivers: how high the rock has been raised, and what it is made of.
 * All of it is smooth, and lives on a coarse grid that does not depend on the world's resolution. */
#ifndef CUESTA_GEOLOGY_GEOLOGY_H
#define CUESTA_GEOLOGY_GEOLOGY_H

#include "base/noise.h"
#include "geology/crust.h"

enum { MOST_PLATES = 40, MOST_LANDMASSES = 40, MOST_VOLCANOES = 120, MOST_COURSE_STEPS = 2000 };

/* A picture laid over the whole map, with values from 0 to 1. */
typedef struct Sketch {
    int32_t width, height;
    const float *values; /* NULL if there is none */
} Sketch;

#define EARTH_BELT_M 3e5f      /* the range_width_m that gives drift Earth's own lengths */
#define EARTH_RELIEF_M 5400.0f /* and the relief_m that gives its heights */

/* What a flat map's continent is undergoing. */
typedef enum Tectonics { ANY_TECTONICS, ACTIVE_MARGIN, COLLISION, RIFT } Tectonics;

typedef struct GeologyParams {
    uint64_t seed;
    float land_fraction;
    int32_t plates, landmasses, volcanoes;
    float coast_roughness;
    float mountains; /* share of the land */
    float range_width_m;
    float relief_m;
    float lowland;      /* height of the plains, over relief_m */
    float volcano_size; /* the largest one's radius, over range_width_m */
    float sea_depth_m;
    float folding;  /* 0 for level beds */
    float basement; /* how readily crystalline rock crops out, 0 to 1 */
    bool has_through_river;
    Sketch land, uplift;

    /* Only drift reads these. */
    float drift_my, latitude_deg, ice_age_c;
    Tectonics tectonics;
} GeologyParams;

typedef enum VolcanoKind { SHIELD, CONE, CALDERA } VolcanoKind;

typedef struct Volcano {
    Vec3 at;
    VolcanoKind kind;
    float radius_m, height; /* height is over relief_m */
    float youth;            /* 1 while it erupts, toward 0 as rivers take it apart */
    uint64_t seed;
} Volcano;

/* Four fields, one after another in memory, that fix the rock at any depth. */
enum { STRATA_DATUM, STRATA_BASEMENT_TOP, STRATA_LAVA_BASE, STRATA_GRADE, STRATA_FIELDS };

typedef struct Geology {
    Grid grid;
    float *raised_m;      /* the rock's surface had nothing eroded it; below 0, the sea floor */
    float *range_m;       /* the part of that which is range or volcano */
    float *upland;        /* 0 on plains, 1 on the highest ranges */
    float *erodibility;   /* 1 for average rock */
    float *young_sag_m;   /* sinking too recent for rivers to have filled: rift floors */
    float *river_level_m; /* of the through river, along its gorge; elsewhere 0 */
    float *convergence;   /* 1 on a border where plates meet head-on, -1 where they part, 0 far from borders */
    float *strata;
    uint8_t *plate;
    Volcano volcanoes[MOST_VOLCANOES];
    int32_t volcano_count;
    Vec3 *course; /* of the through river, if there is one; z is the height of its bed */
    int32_t course_steps;

    /* NULL unless the plates have drifted. */
    Crust *crust;
    uint8_t *block;       /* one more than the number of the block under a cell, or 0 for the ocean's floor */
    Wandering *wandering; /* DRIFT_STEPS + 1 for each block */
    int32_t block_count;
    float *surface_m; /* raised_m, on the map's own grid */
} Geology;

/* Fills `geology`, in scratch memory, on a grid of about `side` x `side` cells over the ground of `map`. */
void geology_build(Job *job, const Grid *map, int32_t side, const GeologyParams *params, Geology *geology);

/* The same at Earth's own scale, from plates that drift. */
void geology_drift(Job *job, const Grid *map, int32_t side, const GeologyParams *params, Geology *geology);

/* The height above which snow outlasted the summer in an age so much colder. */
INLINE float snow_line_m(float latitude_rad, float cooling_c) {
    const float lapse_c_per_m = 0.0065f, snow_line_summer_c = 3;
    float poleward = square_f(sin_f(latitude_rad));
    float summer_c = 27.5f - poleward * (8 + 18 * poleward), cooled_c = cooling_c * (0.45f + 0.8f * poleward);
    return (summer_c - cooled_c - snow_line_summer_c) / lapse_c_per_m;
}

/* Craters, calderas and cinder cones are too young to be eroded, so they go on finished ground. */
void volcano_add_summits(Job *job, const Grid *grid, const Geology *geology, float relief_m, float *elevation_m);

/* A great river clears whatever falls into it, so on finished ground its bed is even. */
void through_river_grade(Job *job, const Grid *grid, const Geology *geology, float *elevation_m);

/* Metres inland of a sketch's coast, never 0, in scratch memory. `roughness` is usually 1, and 0 adds no coves. */
float *drawn_coast_inland_m(Job *job, const Grid *grid, Sketch sketch, uint64_t seed, float roughness);

/* Leaves the ground above 0 inland of that coast, and below it elsewhere. */
void ground_meet_coast(Job *job, const Grid *grid, const float *inland_m, float relief_m, float *elevation_m);

/* The sketch, stretched over a grid, in scratch memory. */
float *sketch_on_grid(Job *job, Sketch sketch, const Grid *grid);

#endif
