/* The world file. docs/formats.md describes it; a released layout never changes. */
#ifndef CUESTA_WORLD_FILE_H
#define CUESTA_WORLD_FILE_H

#include "world/world.h"

#define FILE_MAGIC \
    "\x89"         \
    "CUESTA\n"
enum { FILE_MAGIC_BYTES = 8, FILE_FORMAT = 1 };

typedef enum ChunkKind {
    CHUNK_HEADER = 'H',
    CHUNK_TEXT = 'T',    /* "seed", "preset", "warnings", or "imported", which is empty */
    CHUNK_SETTING = 'S', /* a double, then 1.0 if the user set it */
    CHUNK_FIGURE = 'N',
    CHUNK_LAYER = 'L',
    CHUNK_BLOB = 'B',
    CHUNK_FEATURES = 'F', /* "KIND.ids", ".ends", ".points" or ".text" */
    CHUNK_FIELD = 'V',    /* "KIND.FIELD" */
    CHUNK_END = 'E',
} ChunkKind;

/* The data follows, and then a checksum of both that is chained to the one before. */
typedef struct ChunkHead {
    uint64_t bytes;
    char kind;
    char name[55];
} ChunkHead;

typedef struct FileHeader {
    int32_t generator, width, height, is_globe;
    double cell_m, row_m, origin_m[2];
    uint64_t parent_hash;
    double ground_cell_m;
} FileHeader;

enum { FEATURE_PARTS = 4 };
static const char *const FEATURE_PART_NAMES[FEATURE_PARTS] = {"ids", "ends", "points", "text"};

INLINE const Buffer *feature_part(const FeatureSet *set, int32_t part) {
    const Buffer *parts[FEATURE_PARTS] = {&set->ids, &set->point_ends, &set->points, &set->text};
    return parts[part];
}

INLINE uint64_t chunk_checksum(uint64_t before, const ChunkHead *head, const void *data) {
    return hash_bytes(hash_bytes(before, head, sizeof *head), data, (size_t)head->bytes);
}

#endif
