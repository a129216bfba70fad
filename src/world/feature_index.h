/* Finding features without looking at them all. A world is indexed before it is handed over and never after, so threads
 * may search it at once. While it is being made, features that came after the last index are searched one by one. */
#ifndef CUESTA_WORLD_FEATURE_INDEX_H
#define CUESTA_WORLD_FEATURE_INDEX_H

#include "base/box.h"
#include "world/features.h"

enum { BOX_TREE_FAN = 16, MOST_BOX_LEVELS = 9 };

/* A few points of one feature; the pieces of a line share their ends. */
typedef struct FeaturePiece {
    int32_t feature, first, count;
} FeaturePiece;

/* A packed R-tree (Kamel and Faloutsos 1993) of pieces in Morton's order. */
typedef struct BoxTree {
    FeaturePiece *pieces;
    Box *boxes; /* level by level: each of the first holds BOX_TREE_FAN pieces, and the last is alone */
    int32_t piece_count, levels, level_starts[MOST_BOX_LEVELS + 1];
} BoxTree;

/* How many boxes, or pieces, the boxes of a level hold between them. */
INLINE int32_t box_tree_count_below(const BoxTree *tree, int32_t level) {
    return level ? tree->level_starts[level] - tree->level_starts[level - 1] : tree->piece_count;
}

/* An open hash table of indices plus one. Of features with the same value, it holds the first. */
typedef struct FeatureSlots {
    int32_t *slots;
    uint32_t mask;
} FeatureSlots;

typedef struct FeatureIndex {
    int32_t count;         /* of the features that it covers */
    double longest_step_m; /* east plus south, between two points of a line */
    double widest_m;
    BoxTree tree;
    FeatureSlots by_id, by_name, by_key;
} FeatureIndex;

/* Indexes anew each kind that has grown. The names and keys of what it covers must not change after. */
void features_index(Job *job, cuesta_world *world);
void feature_index_free(const cuesta_host *host, FeatureIndex *index);

/* Each gives the first such feature, or -1. */
int32_t feature_by_id(const cuesta_world *world, FeatureId kind, double id);
int32_t feature_by_name(const cuesta_world *world, FeatureId kind, const char *name);
int32_t feature_by_key(const cuesta_world *world, FeatureId kind, const char *key);

/* Calls `visit` for each feature that meets a box, as cuesta_features_within() says, in no order and perhaps more than
 * once. Returns true as soon as `visit` does. It takes no memory, so any thread may call it. */
typedef bool (*FeatureVisit)(void *user, int32_t index);
bool features_visit(const cuesta_world *world, FeatureId kind, Box box, FeatureVisit visit, void *user);

typedef struct FeatureList {
    const int32_t *indices;
    int32_t count;
} FeatureList;

/* The same features in scratch memory, each once, from the lowest index. Empty once the job has failed. */
FeatureList features_within(Job *job, const cuesta_world *world, FeatureId kind, Box box);

/* A box that holds all within so many metres on the ground of a place in the world. */
Box world_box_around(const cuesta_world *world, double x_m, double y_m, double within_m);

#endif
