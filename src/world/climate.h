/* A world's climate, as its stages, its derived layers and its regions read it. */
#ifndef CUESTA_WORLD_CLIMATE_H
#define CUESTA_WORLD_CLIMATE_H

#include "life/survey.h"
#include "world/world.h"

ClimateSettings world_climate_settings(const cuesta_world *world);

/* False if the world has no climate. */
bool world_climate(const cuesta_world *world, Climate *climate);

/* False unless it also has its drainage. */
bool world_country(const cuesta_world *world, Country *country);

bool has_climate(const cuesta_world *world);
bool has_oceans(const cuesta_world *world);
bool has_country(const cuesta_world *world);
bool has_ground(const cuesta_world *world);

#endif
