#include "world/features.h"

#include "world/legends.h"
#include "world/world.h"

#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wmissing-field-initializers" /* only a class field has a legend */
#endif

static const FeatureKind KINDS[FEATURE_COUNT] = {
#define FEATURE(id, name, shape, ...) {name, SHAPE_##shape, {__VA_ARGS__}},
#include "world/tables/all.def"
};

const FeatureKind *feature_kind(FeatureId kind) { return &KINDS[kind]; }
Names feature_names(void) { return NAMES_OF(KINDS, FEATURE_COUNT); }

int32_t feature_field_count(FeatureId kind) {
    int32_t count = 0;
    while (KINDS[kind].fields[count].name) {
        count++;
    }
    return count;
}

int32_t feature_field(FeatureId kind, const char *name) {
    return names_find(NAMES_OF(KINDS[kind].fields, feature_field_count(kind)), name);
}

int32_t feature_count(const cuesta_world *world, FeatureId kind) {
    return BUFFER_COUNT(world->features[kind].ids, double);
}

double feature_id(const cuesta_world *world, FeatureId kind, int32_t index) {
    return ((const double *)world->features[kind].ids.bytes)[index];
}

const cuesta_point *feature_points(const cuesta_world *world, FeatureId kind, int32_t index, int32_t *count) {
    const int32_t *ends = world->features[kind].point_ends.bytes;
    int32_t first = index > 0 ? ends[index - 1] : 0;
    *count = ends[index] - first;
    return *count > 0 ? (const cuesta_point *)world->features[kind].points.bytes + first : NULL;
}

double feature_number(const cuesta_world *world, FeatureId kind, int32_t index, const char *field) {
    int32_t column = feature_field(kind, field);
    return column < 0 ? 0 : ((const double *)world->features[kind].fields[column].bytes)[index];
}

const char *feature_text(const cuesta_world *world, FeatureId kind, int32_t index, const char *field) {
    int32_t column = feature_field(kind, field);
    if (column < 0 || KINDS[kind].fields[column].type == CUESTA_FIELD_NUMBER) {
        return NULL;
    }
    int32_t value = (int32_t)feature_number(world, kind, index, field);
    if (KINDS[kind].fields[column].type == CUESTA_FIELD_CLASS) {
        return KINDS[kind].fields[column].legend[value].name;
    }
    return value ? (const char *)world->features[kind].text.bytes + value : "";
}

int32_t feature_add(Job *job, cuesta_world *world, FeatureId kind, double id) {
    FeatureSet *set = &world->features[kind];
    int32_t end = BUFFER_COUNT(set->points, cuesta_point);
    buffer_append(job, &set->point_ends, &end, sizeof end);
    for (int32_t column = 0; KINDS[kind].fields[column].name; column++) {
        buffer_append(job, &set->fields[column], NULL, sizeof(double));
    }
    buffer_append(job, &set->ids, &id, sizeof id);
    return feature_count(world, kind) - 1;
}

void feature_add_point(Job *job, cuesta_world *world, FeatureId kind, cuesta_point point) {
    FeatureSet *set = &world->features[kind];
    if (buffer_append(job, &set->points, &point, sizeof point)) {
        ((int32_t *)set->point_ends.bytes)[feature_count(world, kind) - 1]++;
    }
}

void feature_set_number(Job *job, cuesta_world *world, FeatureId kind, int32_t index, const char *field, double value) {
    int32_t column = names_require(job, NAMES_OF(KINDS[kind].fields, feature_field_count(kind)), "field", field);
    if (job_ok(job)) {
        ((double *)world->features[kind].fields[column].bytes)[index] = value;
    }
}

void feature_set_text(Job *job, cuesta_world *world, FeatureId kind, int32_t index, const char *field,
                      const char *text) {
    Buffer *pool = &world->features[kind].text;
    buffer_append(job, pool, NULL, pool->size == 0);
    size_t offset = pool->size;
    buffer_append(job, pool, text, strlen(text) + 1);
    feature_set_number(job, world, kind, index, field, (double)offset);
}

/* -1 unless the world has that feature. */
static int32_t kind_holding(const cuesta_world *world, const char *kind, int32_t index) {
    int32_t id = world ? names_find(feature_names(), kind) : -1;
    return id >= 0 && index >= 0 && index < feature_count(world, (FeatureId)id) ? id : -1;
}

const char *cuesta_feature_kind_at(int32_t index) {
    return index >= 0 && index < FEATURE_COUNT ? KINDS[index].name : NULL;
}

const cuesta_field_info *cuesta_feature_field_at(const char *kind, int32_t index) {
    int32_t id = names_find(feature_names(), kind);
    return id >= 0 && index >= 0 && index < feature_field_count((FeatureId)id) ? &KINDS[id].fields[index] : NULL;
}

int32_t cuesta_feature_count(const cuesta_world *world, const char *kind) {
    int32_t id = kind_holding(world, kind, 0);
    return id < 0 ? 0 : feature_count(world, (FeatureId)id);
}

const cuesta_point *cuesta_feature_points(const cuesta_world *world, const char *kind, int32_t index, int32_t *count) {
    int32_t id = kind_holding(world, kind, index), found = 0;
    const cuesta_point *points = id < 0 ? NULL : feature_points(world, (FeatureId)id, index, &found);
    if (count) {
        *count = found;
    }
    return points;
}

double cuesta_feature_number(const cuesta_world *world, const char *kind, int32_t index, const char *field) {
    int32_t id = field ? kind_holding(world, kind, index) : -1;
    if (id < 0) {
        return 0;
    }
    return text_equal(field, "id") ? feature_id(world, (FeatureId)id, index)
                                   : feature_number(world, (FeatureId)id, index, field);
}

const char *cuesta_feature_text(const cuesta_world *world, const char *kind, int32_t index, const char *field) {
    int32_t id = kind_holding(world, kind, index);
    return id < 0 ? NULL : feature_text(world, (FeatureId)id, index, field);
}
