/* Features: things with an id, points and fields. One table describes every kind, so that saving, hashing and exporting
 * are written once. */
#ifndef CUESTA_WORLD_FEATURES_H
#define CUESTA_WORLD_FEATURES_H

#include "base/buffer.h"
#include "base/names.h"
#include "cuesta/world.h"

typedef enum FeatureId {
#define FEATURE(id, ...) FEATURE_##id,
#include "world/tables/all.def"
    FEATURE_COUNT
} FeatureId;

/* How features.json gives the points: "at", "points", "points" with "width_m", "footprint" or "entrances". */
typedef enum FeatureShape { SHAPE_SPOT, SHAPE_LINE, SHAPE_RIBBON, SHAPE_OUTLINE, SHAPE_ENTRANCES } FeatureShape;

enum { MOST_FIELDS = 12 };

typedef struct FeatureKind {
    const char *name;
    FeatureShape shape;
    cuesta_field_info fields[MOST_FIELDS + 1]; /* up to the first without a name */
} FeatureKind;

/* One kind's features, as columns. Every field is a double: a number, a class's code, or an offset into `text`. */
typedef struct FeatureSet {
    Buffer ids;        /* double: whole, and below 2^53 so that JSON keeps it */
    Buffer point_ends; /* int32_t: one past each feature's last point */
    Buffer points;     /* cuesta_point */
    Buffer text;       /* strings that each end in 0; offset 0 is the empty one */
    Buffer fields[MOST_FIELDS];
} FeatureSet;

const FeatureKind *feature_kind(FeatureId kind);
Names feature_names(void);
int32_t feature_field_count(FeatureId kind);
int32_t feature_field(FeatureId kind, const char *name); /* -1 if absent */

int32_t feature_count(const cuesta_world *world, FeatureId kind);
double feature_id(const cuesta_world *world, FeatureId kind, int32_t index);
const cuesta_point *feature_points(const cuesta_world *world, FeatureId kind, int32_t index, int32_t *count);
double feature_number(const cuesta_world *world, FeatureId kind, int32_t index, const char *field);
const char *feature_text(const cuesta_world *world, FeatureId kind, int32_t index,
                         const char *field); /* or class name */

/* Starts a feature with empty fields and returns its index. Like the calls below, does nothing once the job has failed.
 */
int32_t feature_add(Job *job, cuesta_world *world, FeatureId kind, double id);
void feature_add_point(Job *job, cuesta_world *world, FeatureId kind, cuesta_point point); /* to the newest feature */
void feature_set_number(Job *job, cuesta_world *world, FeatureId kind, int32_t index, const char *field, double value);
void feature_set_text(Job *job, cuesta_world *world, FeatureId kind, int32_t index, const char *field,
                      const char *text);

#endif
