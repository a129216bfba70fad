/* A world under construction, as its stages see it. Scratch that a stage leaves taken lasts until the last stage ends.
 */
#ifndef CUESTA_WORLD_BUILD_H
#define CUESTA_WORLD_BUILD_H

#include "geology/rock.h"
#include "people/language.h"
#include "water/water.h"
#include "world/world.h"

typedef struct Build {
    Job *job;
    cuesta_world *world;
    const cuesta_recipe *recipe;
    const Grid *grid;
    bool is_changed[SETTING_COUNT];
    bool is_screening; /* a quick, coarse look at a candidate, which stops once the required figures are known */

    /* To bring one's own ground, fill the layer `elevation` and these masks before running the stages. */
    bool ground_is_given;
    uint8_t *sea;      /* otherwise from the erosion stage on */
    uint8_t *outside;  /* NULL, or non-zero where the map has no data */
    uint8_t *lake_bed; /* NULL, or non-zero where the data show standing water */

    Geology geology;
    float stretch; /* by which the erosion stage multiplied the land's heights to meet relief_m, or 0 */
    Flow flow;     /* from the water stage on, the drainage in the world's layers */

    Language *languages; /* from the people stage on, one for each people */
    int32_t language_count;
} Build;

#define STAGE(rank, name, function, cost) void function(Build *build);
#include "world/tables/all.def"

/* Runs the stages in order, and times them from `started_ms` if the host has a clock. */
void build_run_stages(Build *build, double started_ms);

INLINE double job_clock_ms(const Job *job) { return job->host.clock_ms ? job->host.clock_ms(job->host.user) : 0; }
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

/* For each cell of the world, in mm a year: what runs off it, and what it would lose net of rain if a lake covered it.
 */
void water_budget(Build *build, float *runoff_mm, float *evaporation_mm);

void world_keep_geology(Build *build);

/* The true area of the land that has each code of a stored layer of bytes. */
enum { CLASS_CODES = 256 };
void land_area_by_class(const Build *build, LayerId layer, double area_m2[CLASS_CODES]);

/* Adds the figure "LAYER.CLASS" for each class of a stored layer: its share of the land's true area. */
void figure_class_shares(Build *build, LayerId layer);
void figure_the_ground(Build *build);

#endif
