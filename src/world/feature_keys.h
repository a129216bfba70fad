/* Lasting keys, such as "settlement-12-7": a noun, and the column and row of the district that holds the thing. */
#ifndef CUESTA_WORLD_FEATURE_KEYS_H
#define CUESTA_WORLD_FEATURE_KEYS_H

#include "world/world.h"

enum { KEY_BYTES = 64 };

/* Keys every feature of a kind in a whole world. Where a district holds several, the first listed has its key, and each
 * other adds which of 4 x 4 parts of it it lies in, and so on down. */
void features_key_by_place(Job *job, cuesta_world *world, FeatureId kind);

/* For a feature that no list of the whole world holds, and whose `mark` is its own within its kind. */
void feature_key_by_mark(Job *job, cuesta_world *world, FeatureId kind, int32_t index, uint64_t mark);

/* The seed of whatever should last as long as a feature's key. */
INLINE uint64_t feature_stream(const cuesta_world *world, FeatureId kind, int32_t index, const char *name) {
    return hash_text(world_stream(world, name), feature_key(world, kind, index));
}

#endif
