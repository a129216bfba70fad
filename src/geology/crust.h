/* What drift has left in the crust under a coarse cell: the causes of landforms too fine for a world's map. */
#ifndef CUESTA_GEOLOGY_CRUST_H
#define CUESTA_GEOLOGY_CRUST_H

#include "base/rotation.h"

typedef struct Crust {
    float age_my;
    float relief_m;   /* from ridge to valley floor within about 10 km */
    float orogeny_my; /* since it was last folded */
    /* The strike of its folds, with the angle doubled so that it can be averaged: (1, 0) runs east-west, (-1, 0)
     * north-south, and (0, 1) south-east. Its length, up to 1, is how strong they are. */
    float fold_east, fold_south;
    float sediment_m;
    float past_ice; /* 1 where an ice sheet or ice cap lay in the last ice age */
} Crust;

enum { MOST_BLOCKS = 48, DRIFT_STEPS = 24 };

/* Where a block of continental crust lay, at even steps from drift_my ago to today. */
typedef struct Wandering {
    float sphere_radius_m; /* in the map's metres; a flat map is sphere_to_plane() of that sphere */
    Rotation from_today;
} Wandering;

#endif
