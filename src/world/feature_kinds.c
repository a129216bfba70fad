/* The kinds of feature and their fields, from the rows in world/tables/. */
#include "world/features.h"

#include "world/legends.h"

#define FEATURE(id, name, ...) static const char NAME_OF_##id[] = name;
#include "world/tables/all.def"

#define AS_NUMBER .value_type = CUESTA_VALUE_NUMBER
#define AS_INTEGER .value_type = CUESTA_VALUE_INTEGER
#define AS_BOOLEAN .value_type = CUESTA_VALUE_BOOLEAN
#define AS_YEAR .value_type = CUESTA_VALUE_YEAR
#define AS_TEXT .type = CUESTA_FIELD_TEXT, .value_type = CUESTA_VALUE_TEXT
#define AS_CLASS(symbol) .type = CUESTA_FIELD_CLASS, .legend = LEGEND_OF(symbol), .value_type = CUESTA_VALUE_CLASS
#define AS_REFERENCE(kind) .value_type = CUESTA_VALUE_REFERENCE, .refers_to = NAME_OF_##kind
#define AS_LIST .is_list = 1
#define AS_OPTIONAL .is_optional = 1

static const cuesta_field_info FIELDS[] = {
#define FEATURE(id, ...) {.name = "id", AS_REFERENCE(id)},
#define COLUMN(kind, id, text, ...) {.name = text, __VA_ARGS__},
#include "world/tables/all.def"
};

enum {
#define FEATURE(id, ...) FIELD_OF_##id,
#define COLUMN(kind, id, ...) FIELD_OF_##kind##_##id,
#include "world/tables/all.def"
    ALL_FIELDS
};

#define COLUMN(kind, id, ...) _Static_assert(kind##_##id >> COLUMN_BITS == FEATURE_##kind, "it follows another kind");
#include "world/tables/all.def"

static const int32_t FIRST_FIELDS[FEATURE_COUNT + 1] = {
#define FEATURE(id, ...) FIELD_OF_##id,
#include "world/tables/all.def"
    ALL_FIELDS};

static const FeatureKind KINDS[FEATURE_COUNT] = {
#define FEATURE(id, name, shape) {NAME_OF_##id, SHAPE_##shape},
#include "world/tables/all.def"
};

const FeatureKind *feature_kind(FeatureId kind) { return &KINDS[kind]; }
Names feature_names(void) { return NAMES_OF(KINDS, FEATURE_COUNT); }

FeatureFields feature_fields(FeatureId kind) {
    return (FeatureFields){FIELDS + FIRST_FIELDS[kind], FIRST_FIELDS[kind + 1] - FIRST_FIELDS[kind]};
}
