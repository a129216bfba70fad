/* What the files of the people stage share, and what readers of a world need from them. */
#ifndef CUESTA_WORLD_PEOPLE_H
#define CUESTA_WORLD_PEOPLE_H

#include "people/roads.h"
#include "world/world.h"

/* What to call a map of the world: after its main landmass, or else its largest settlement. */
void world_title(const cuesta_world *world, char *title, size_t capacity);

INLINE bool is_sea_lane(const cuesta_world *world, FeatureId kind, int32_t index) {
    return kind == FEATURE_ROADS && column_integer(world, ROADS_KIND, index) == SEA_LANE;
}

/* The column of a people's liking for a trait. */
INLINE ColumnId liking_column(int32_t trait) {
    static const ColumnId COLUMNS[TRAITS] = {PEOPLES_COAST, PEOPLES_MARSH, PEOPLES_MOUNTAINS, PEOPLES_FOREST};
    return COLUMNS[trait];
}

typedef struct Naming {
    Job *job;
    cuesta_world *world;
    const Homeland *land;
    const Peoples *peoples;
    const Settlements *settlements;
    Register names;
} Naming;

/* The index of the people who hold a cell of the map, or the sea there. */
int32_t people_at_cell(const Naming *naming, int32_t cell);

/* Adds the peaks and areas. */
void list_landmarks(const Naming *naming);

/* Names the peoples, and all else that has a key, in the language of its place. A name is drawn from the key. Only
 * where two would be the same does one give way, and then by key and not by size. */
void name_everything(Naming *naming);

#endif
