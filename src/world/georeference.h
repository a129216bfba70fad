/* A map's place on Earth: its own if it was imported, and otherwise one that GIS programs can work with. */
#ifndef CUESTA_WORLD_GEOREFERENCE_H
#define CUESTA_WORLD_GEOREFERENCE_H

#include "cuesta/import.h"
#include "world/world.h"

/* `given` is that of `grid`, which may be coarser or finer than the world's. */
void world_keep_georeference(Job *job, cuesta_world *world, const cuesta_georeference *given, const Grid *grid);

/* Always whole, with keys and text. A globe is in degrees, and a flat world's own metres are taken for Web Mercator's.
 */
cuesta_georeference world_map_place(const cuesta_world *world);

/* Whether world_map_place() is where the map lies, and not only where it is put. */
bool world_has_true_place(const cuesta_world *world);

/* For an export of a map that came with coordinates, but without their system. */
void world_warn_of_presumed_place(Job *job, const cuesta_world *world);

/* Gives a region, whose grid and origin are set, its part of its world's place. */
void world_inherit_georeference(Job *job, const cuesta_world *world, cuesta_world *region);

#endif
