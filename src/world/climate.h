/* A world's climate, as its stages, maps and regions read it. */
#ifndef CUESTA_WORLD_CLIMATE_H
#define CUESTA_WORLD_CLIMATE_H

#include "life/survey.h"
#include "world/world.h"

ClimateSettings world_climate_settings(const cuesta_world *world);

/* False if the world has no climate. */
bool world_climate(const cuesta_world *world, Climate *climate);

/* False unless it also has its drainage. */
bool world_country(const cuesta_world *world, Country *country);

#endif
