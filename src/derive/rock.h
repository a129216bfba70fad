/* The rock at depth, in a world or a region. */
#ifndef CUESTA_DERIVE_ROCK_H
#define CUESTA_DERIVE_ROCK_H

#include "world/world.h"

/* The strata under a place. False if the world has no geology, or the place is beyond what a region keeps of it. */
bool rock_column_at(const cuesta_world *world, double x_m, double y_m, RockColumn *column);

/* At a height in a column that this world gave. */
Rock rock_at_height(const cuesta_world *world, RockColumn column, float z_m);

/* The ore at a place that lies in this rock, or NULL. */
const char *ore_at(const cuesta_world *world, Rock rock, double x_m, double y_m, double z_m);

#endif
