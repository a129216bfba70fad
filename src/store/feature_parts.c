/* feature.KIND.ids, .ends, .points and .text, and feature.KIND.field.NAME: the columns of one kind of feature. */
#include "store/part.h"

enum { FEATURE_COLUMNS = 4 };
static const char *const FEATURE_COLUMN_NAMES[FEATURE_COLUMNS] = {"ids", "ends", "points", "text"};

static const Buffer *feature_column(const FeatureSet *set, int32_t column) {
    const Buffer *columns[FEATURE_COLUMNS] = {&set->ids, &set->point_ends, &set->points, &set->text};
    return columns[column];
}

void write_feature_parts(Saving *saving, const cuesta_world *world) {
    for (FeatureId id = 0; id < FEATURE_COUNT; id++) {
        const FeatureSet *set = &world->features[id];
        const FeatureKind *kind = feature_kind(id);
        for (int32_t i = 0; set->ids.size && i < FEATURE_COLUMNS; i++) {
            const Buffer *data = feature_column(set, i);
            part_write(
                saving,
                part_head(1, SCALAR_U8, (int32_t)data->size, "feature.%s.%s", kind->name, FEATURE_COLUMN_NAMES[i]),
                data->bytes);
        }
        for (int32_t i = 0; set->ids.size && kind->fields[i].name; i++) {
            part_write(saving,
                       part_head(1, SCALAR_U8, (int32_t)set->fields[i].size, "feature.%s.field.%s", kind->name,
                                 kind->fields[i].name),
                       set->fields[i].bytes);
        }
    }
}

bool read_feature_part(Job *job, cuesta_world *world, const Part *part) {
    char name[NAME_BYTES], column_name[NAME_BYTES];
    const char *field =
        split_part_name(split_part_name(part->name, name, sizeof name), column_name, sizeof column_name);
    int32_t kind = names_find(feature_names(), name);
    bool is_field = text_equal(column_name, "field");
    int32_t column = kind < 0   ? -1
                     : is_field ? feature_field((FeatureId)kind, field)
                                : names_find(NAME_LIST(FEATURE_COLUMN_NAMES, FEATURE_COLUMNS), column_name);
    if (column < 0) {
        return fail_unknown(job, part->name);
    }
    FeatureSet *set = &world->features[kind];
    return part_is(job, part, 1, SCALAR_U8, -1) &&
           buffer_append(job, is_field ? &set->fields[column] : (Buffer *)feature_column(set, column), part->values,
                         (size_t)part_bytes(&part->head)) != NULL;
}

static bool is_ordinary(double value) { return abs_d(value) <= 1e18; }

static bool points_are_sound(const FeatureSet *set, size_t count) {
    const int32_t *ends = set->point_ends.bytes;
    const cuesta_point *points = set->points.bytes;
    bool sound = set->point_ends.size == count * sizeof *ends;
    for (size_t i = 0; sound && i < count; i++) {
        sound = ends[i] >= (i ? ends[i - 1] : 0) && is_ordinary(((const double *)set->ids.bytes)[i]);
    }
    sound = sound && set->points.size == (count ? (uint64_t)ends[count - 1] : 0) * sizeof *points;
    for (int32_t i = 0; sound && i < BUFFER_COUNT(set->points, cuesta_point); i++) {
        sound = is_ordinary(points[i].x_m) && is_ordinary(points[i].y_m) && is_ordinary(points[i].z_m) &&
                is_ordinary(points[i].width_m);
    }
    return sound;
}

static bool check_features(Job *job, cuesta_world *world, FeatureId id) {
    FeatureSet *set = &world->features[id];
    const FeatureKind *kind = feature_kind(id);
    size_t count = set->ids.size / sizeof(double);
    bool sound = set->ids.size % sizeof(double) == 0 && points_are_sound(set, count) &&
                 (set->text.size == 0 || ((const char *)set->text.bytes)[set->text.size - 1] == 0);
    for (int32_t column = 0; sound && kind->fields[column].name; column++) {
        const cuesta_field_info *field = &kind->fields[column];
        if (set->fields[column].size == 0) { /* a field that came after the file was saved */
            buffer_append(job, &set->fields[column], NULL, set->ids.size);
        }
        const double *values = set->fields[column].bytes;
        double limit =
            field->type == CUESTA_FIELD_CLASS ? field->class_count : clamp_d((double)set->text.size, 1, INT32_MAX);
        sound = set->fields[column].size == set->ids.size;
        for (size_t i = 0; sound && i < count; i++) {
            sound = field->type == CUESTA_FIELD_NUMBER ? is_ordinary(values[i]) : values[i] >= 0 && values[i] < limit;
        }
    }
    return sound || fail_impossible(job, kind->name);
}

bool check_feature_parts(Job *job, cuesta_world *world) {
    for (FeatureId id = 0; job_ok(job) && id < FEATURE_COUNT; id++) {
        check_features(job, world, id);
    }
    return job_ok(job);
}
