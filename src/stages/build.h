/* A world under construction. Stages share nothing but the world: the masks and views here mirror what it holds. */
#ifndef CUESTA_STAGES_BUILD_H
#define CUESTA_STAGES_BUILD_H

#include "climate/climate.h"
#include "stages/stage.h"
#include "water/water.h"

#define IMPORT_STAGE "import" /* to which the warnings of preparing given ground are put down */

struct Build {
    Job *job;
    cuesta_world *world;
    const cuesta_recipe *recipe;
    const Grid *grid;
    bool is_changed[SETTING_COUNT];
    bool is_screening;    /* a quick, coarse look at a candidate, which stops once the required figures are known */
    bool ground_is_given; /* with its sea, before the stages run */

    uint8_t *sea;     /* comes with the layer `elevation` */
    uint8_t *outside; /* the layer `void`, or NULL */
    Geology geology;  /* comes with KEPT_RAISED_ROCK */
    Flow flow;        /* comes with the layer `receiver` */
};

/* Its masks are in scratch memory. */
Build build_begin(Job *job, cuesta_world *world, const cuesta_recipe *recipe);

/* Runs the stages from `first` on, and times them from `started_ms` if the host has a clock. */
void build_run_stages(Build *build, int32_t first, double started_ms);

/* Copies what another world of the same grid has of these products, with the masks and views that come with them. */
void build_take(Build *build, const cuesta_world *from, const Product *products);

/* For a stage that will give these products again. */
void build_forget_names(Build *build, const Product *products);

/* The settings that describe given ground follow from it, and so do those that are worked out from them. */
void build_measure_settings(Build *build, double sea_share);

INLINE float build_setting(const Build *build, SettingId id) { return world_setting(build->world, id); }

/* Whether the recipe gives the setting another value than its preset, or the default, would. */
INLINE bool build_changes(const Build *build, SettingId id) { return build->is_changed[id]; }
INLINE bool build_limits_slopes(const Build *build) {
    return build_changes(build, SET_TALUS) || build_changes(build, SET_CHANNEL_HEAD);
}

/* After the last stage. The second is a part of the first, and marks what this kind of world does not use. */
void warn_of_limits(Build *build);
void warn_of_idle_settings(Build *build, bool is_idle[SETTING_COUNT]);

/* The rain that erosion works with, on the geology's grid, as a multiple of a temperate climate's. In scratch memory.
 */
const float *rough_rain(Build *build);

/* The rivers' and the ice's work on a drifted surface whose sea is at 0. */
void grade_continents(Build *build, float *elevation_m, uint8_t *landform);

/* Fills `cells`, and returns the height of the land in scratch memory. With no `sea`, it is all that lies below 0. */
const float *solve_climate(Build *build, const Grid *grid, const float *elevation_m, const uint8_t *sea,
                           ClimateCell *cells);

void build_keep_geology(Build *build, const Geology *geology);

/* A view of what the world keeps. False if that is not whole. */
bool world_geology(const cuesta_world *world, Geology *geology);

/* The true area of the land that has each code of a stored layer of bytes. */
enum { CLASS_CODES = 256 };
void land_area_by_class(const Build *build, LayerId layer, double area_m2[CLASS_CODES]);

/* Adds the figure "LAYER.CLASS" for each class of a stored layer: its share of the land's true area. */
void figure_class_shares(Build *build, LayerId layer);
void figure_the_ground(Build *build);

#endif
