/* The tectonic setting, shared by the files of this folder. Plates, landmasses, ranges and volcanoes are laid out as
 * simple shapes, and then read through warped places, which bends them all together. */
#ifndef CUESTA_GEOLOGY_SETTING_H
#define CUESTA_GEOLOGY_SETTING_H

#include "geology/geology.h"

enum { LOBES_EACH = 9, CHAIN_LENGTH = 4, VOLCANOES_PER_HOTSPOT = 12 };

typedef struct Plate {
    Vec3 centre;
    Vec3 motion;   /* flat: its velocity; globe: its axis of rotation */
    float density; /* at a convergent border the denser plate dives */
} Plate;

/* A round piece of continental crust. A landmass is a straggling cluster of them. */
typedef struct Lobe {
    Vec3 centre;
    float radius_m;
} Lobe;

typedef struct Setting {
    const GeologyParams *params;
    Grid grid;
    Places places;
    float span_m, landmass_radius_m;
    Plate plates[MOST_PLATES];
    Lobe lobes[MOST_LANDMASSES][LOBES_EACH];
    Lobe ridge; /* the circle that an archipelago follows */
    float ridge_half_width_m;

    /* Fields of about 0 to 1. */
    float *crust;  /* continental where above 0 */
    float *strait; /* where two landmasses pull alike */
    float *belt;   /* active ranges and plateaus */
    float *arc;    /* volcanic arcs */
    float *trench, *rift, *spreading;
    float *fault;     /* shatter belts */
    float *old_range; /* worn ranges and massifs inside plates */
    float *backbone;  /* the greatest of them alone */
    float *edifice;   /* volcanoes' height over relief_m */
    float *lava;      /* ground that they have covered */
    float *fresh;     /* and how recently */
} Setting;

/* The border nearest a place. */
typedef struct Border {
    int32_t plate, other;
    Vec3 toward; /* the unit step toward it */
    float distance_m;
    float closing; /* head-on speed, about -1 to 1 */
    float sliding;
} Border;

/* A place drawn evenly from the map, or from its middle `share` along each axis. */
Vec3 setting_random_place(const Setting *setting, uint64_t seed, int32_t index, float share);

/* A unit step along the ground at a place, in a random direction. */
Vec3 setting_random_heading(const Setting *setting, Vec3 at, uint64_t seed, int32_t index);
INLINE Vec3 setting_up(const Setting *setting, Vec3 at) { return setting->grid.globe ? vec_unit(at) : (Vec3){0, 0, 1}; }
Vec3 setting_step(const Setting *setting, Vec3 from, Vec3 heading, float distance_m);
Noise setting_noise(const Setting *setting, const char *stream, float wavelength_m, int32_t octaves, float gain);

/* Takes the memory of the fields that every geology has. */
void geology_begin(Job *job, const Grid *map, int32_t side, Geology *geology);

void landmasses_place(Setting *setting);
float landmasses_nearness(const Setting *setting, Vec3 at);
void landmasses_lay_crust(Job *job, Setting *setting);

void plates_place(Setting *setting);
Border plates_nearest_border(const Setting *setting, Vec3 at);
Vec3 plates_velocity(const Setting *setting, int32_t plate, Vec3 at);
void plates_shape_borders(Job *job, Setting *setting, Geology *geology);

void faults_crush(Job *job, Setting *setting);
void old_ranges_raise(Job *job, Setting *setting);
void volcanoes_raise(Job *job, Setting *setting, Geology *geology);
Volcano volcano_cone(const GeologyParams *params, uint64_t seed); /* all but its place */

/* How firmly land is kept off a flat map's edge, and how far from it a sample is; both from 0 to 1. */
float frame_firmness(const GeologyParams *params, const Grid *grid);
INLINE float frame_room(const Grid *grid, int32_t col, int32_t row) {
    float x = 2 * (float)col / (float)(grid->width - 1) - 1, y = 2 * (float)row / (float)(grid->height - 1) - 1;
    return (1 - x * x) * (1 - y * y);
}

/* Metres inland, negative at sea. `sketched` is the user's land on the setting's grid, or NULL. */
const float *shoreline_place(Job *job, const Setting *setting, const float *sketched);

/* The same, from where `tendency` passes `shore`. In scratch memory, as is the next. */
float *distance_inland(Job *job, const Grid *grid, float landmass_radius_m, const float *tendency, float shore);

/* The uplift picture, from 0 to about 1. */
const float *painted_uplift(Job *job, const GeologyParams *params, const Grid *grid);

void uplift_land(Job *job, const Setting *setting, const float *inland_m, Geology *geology);
void sea_floor_lay(Job *job, const Setting *setting, const float *inland_m, Geology *geology);
void through_river_cut(Job *job, const Setting *setting, Geology *geology);
void strata_lay(Job *job, const Setting *setting, Geology *geology);

INLINE float bell(float widths) { return exp_f(-min_f(widths * widths, 40)); }

#endif
