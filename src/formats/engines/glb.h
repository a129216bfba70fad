/* Writing a binary glTF file: its data first, then the JSON that describes it. */
#ifndef CUESTA_FORMATS_ENGINES_GLB_H
#define CUESTA_FORMATS_ENGINES_GLB_H

#include "formats/common/export.h"

enum { GLB_UINT16 = 5123, GLB_UINT32 = 5125, GLB_FLOAT = 5126 };
typedef enum GlbUse { GLB_OTHER, GLB_VERTICES = 34962, GLB_INDICES = 34963 } GlbUse;

/* A buffer view, and the accessor that reads it. Pictures have only the view, so they are added last. */
typedef struct GlbArray {
    const void *bytes;
    size_t size;
    GlbUse use;
    int32_t type, components, count;
    bool is_position; /* which must state its bounds */
} GlbArray;

typedef struct Glb {
    Export *export;
    Buffer arrays; /* GlbArray, whose bytes must last until the file is written */
    Buffer text;
    Stream stream;
    Json json;
} Glb;

/* Returns the index of the view and accessor. */
int32_t glb_refer(Glb *glb, GlbArray array);

/* The same for `count` items of so many components; -1 if `values` is NULL. */
int32_t glb_array(Glb *glb, const void *values, GlbUse use, int32_t type, int32_t components, int32_t count);

/* Opens the JSON's object, for the caller to add all but the buffers and accessors. */
Json *glb_begin_json(Glb *glb);

/* Writes the file, and frees what the Glb holds even if the job has failed. */
void glb_finish(Glb *glb, const char *name);

void glb_numbers(Json *json, const char *key, const float *values, int32_t count);

/* Adds members that are written as JSON already. */
void glb_members(Json *json, const char *text);

#endif
