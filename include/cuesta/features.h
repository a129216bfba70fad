/* A world's features as tables: whole columns, and look-ups by id, key, name and rectangle.
 *
 * A feature's index is its row in this world, and its id is the same in a world and its regions. A named feature also
 * has a key, which stays the same while the thing stays in its place, even in a world made with other settings. An
 * unknown kind or field is CUESTA_BAD_ARGUMENT, and the message has the nearest name. */
#ifndef CUESTA_FEATURES_H
#define CUESTA_FEATURES_H

#include "cuesta/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cuesta_span {
    int32_t first, count;
} cuesta_span;

/* One field of every feature of a kind. What it points to lasts as long as the world; it is NULL if there is nothing.
 */
typedef struct cuesta_column {
    const cuesta_field_info *field;
    int32_t count;             /* of features */
    int32_t value_count;       /* the same, unless the field is a list */
    const void *values;        /* of the type that cuesta_value_type gives; 0 where a value is absent */
    const cuesta_span *lists;  /* of a list: where each feature's values lie in `values` */
    const uint8_t *is_present; /* of an optional field: 1 for each feature that has a value */
    const void *text;          /* of a text field: its values are offsets into this, of C strings in UTF-8 */
    int32_t text_bytes;
} cuesta_column;

/* `field` may be "id". */
CUESTA_API cuesta_status cuesta_feature_column(const cuesta_world *world, const char *kind, const char *field,
                                               cuesta_column *column, cuesta_error *error);

/* The points of every feature of a kind, one feature after another, for as long as the world lives. */
typedef struct cuesta_geometry {
    int32_t count, point_count;
    const int32_t *point_ends; /* one past each feature's last point */
    const cuesta_point *points;
} cuesta_geometry;

CUESTA_API cuesta_status cuesta_feature_geometry(const cuesta_world *world, const char *kind, cuesta_geometry *geometry,
                                                 cuesta_error *error);

/* Sets `*index` to the feature with this id, or to -1. A region lists a line once for each time that it enters; this
 * gives the first. */
CUESTA_API cuesta_status cuesta_feature_by_id(const cuesta_world *world, const char *kind, double id, int32_t *index,
                                              cuesta_error *error);

/* Returns the kind of the feature that has this key or name, and sets `*index`. NULL and -1 if there is none. */
CUESTA_API const char *cuesta_feature_by_key(const cuesta_world *world, const char *key, int32_t *index);
CUESTA_API const char *cuesta_feature_by_name(const cuesta_world *world, const char *name, int32_t *index);

/* In the metres of the features' points, edges included. On a globe x is taken round the world, so a rectangle may run
 * past the seam, or have its east below its west. */
typedef struct cuesta_rectangle {
    double west_m, north_m, east_m, south_m;
} cuesta_rectangle;

/* The features that meet a rectangle: a spot or entrance in it, a line within half its width of it, or an outline that
 * overlaps it. Sets `*count` to how many there are, and fills `indices` with the first `capacity`, from the lowest. */
CUESTA_API cuesta_status cuesta_features_within(const cuesta_world *world, const char *kind,
                                                const cuesta_rectangle *rectangle, const cuesta_host *host,
                                                int32_t *indices, int32_t capacity, int32_t *count,
                                                cuesta_error *error);

/* A JSON list of the features at `count` indices, each as in features.json; with NULL, of all that the kind has. */
CUESTA_API cuesta_status cuesta_features_json(const cuesta_world *world, const char *kind, const int32_t *indices,
                                              int32_t count, cuesta_write write, void *user, cuesta_error *error);

#ifdef __cplusplus
}
#endif
#endif
