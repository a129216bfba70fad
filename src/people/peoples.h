/* Peoples: what each likes, where it began, how far it spread, and what it speaks. */
#ifndef CUESTA_PEOPLE_PEOPLES_H
#define CUESTA_PEOPLE_PEOPLES_H

#include "people/homeland.h"
#include "people/language.h"

typedef struct People {
    Folk folk;
    Language language;
    Vec3 middle;    /* of its heartland */
    int32_t hearth; /* the tract of land nearest that */
    int32_t parent; /* the people whose dialect it speaks, or its own index */
} People;

typedef struct Peoples {
    People *all;
    LanguageOrigin origins[CUESTA_MAX_PEOPLES];
    int32_t count;
    uint8_t *owner; /* of each tract, sea too: an index into `all` */
    float *liking;  /* of each tract's owner for it, from 0 to about 2 */
    float *food;    /* what each tract yields its owner, as a share of the best farmland's yield */
} Peoples;

/* In scratch memory. After the `own_count` that are given come human ones, up to `count` in all, or fewer where the
 * land has no room. */
Peoples peoples_spread(Job *job, const Homeland *land, const Folk *own, int32_t own_count, int32_t count);

/* Moves the borders to the rivers and ranges near them. Each people keeps its hearth and the tracts in `held`. */
void peoples_contest_borders(Job *job, const Homeland *land, Peoples *peoples, const int32_t *held, int32_t held_count);

#endif
