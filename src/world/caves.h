/* What the world's caves share with its regions and its readers. */
#ifndef CUESTA_WORLD_CAVES_H
#define CUESTA_WORLD_CAVES_H

#include "caves/cave.h"
#include "world/world.h"

#define CAVES_APART_M (2 * CAVE_RADIUS_M + 40)
#define CAVE_FROM_HOMES_M 320.0f

/* The strata under a fractional column and row of the world. */
RockColumn world_rock_column(const cuesta_world *world, const Strata *strata, float col, float row);

/* karst_vigour() of a whole cave there: 0 if any part of it would be too dry. */
float world_karst_vigour(const cuesta_world *world, float col, float row, float temperature_c);

/* Whether the first point of any feature of a kind lies within so many metres on the ground. */
bool world_has_feature_near(const cuesta_world *world, FeatureId kind, double x_m, double y_m, float within_m);

/* Why a region has no caves. Files hold these codes: add only at the end. */
typedef enum NoCaves {
    NO_CAVES_ASKED,
    NO_CAVES_UNDER_WATER,
    NO_CAVES_WRONG_ROCK,
    NO_CAVES_TOO_DRY,
    NO_CAVES_TOO_COLD,
    NO_CAVES_JUST_HERE,
    NO_CAVES_TOO_COARSE,
    NO_CAVES_REASONS
} NoCaves;

/* One past the last of a cave's passages, which begin at `first`: they are listed cave by cave. */
int32_t cave_passages_end(const cuesta_world *world, int32_t cave, int32_t first);

#endif
