/* feature.KIND.point_ends, .point.MEMBER and .text; and for each field feature.KIND.field.NAME, with .lists.NAME and
 * .is_present.NAME where it has them. */
#include "store/part.h"

enum { VERSION = 1 };

static const Member POINT_MEMBERS[] = {MEMBER(cuesta_point, x_m, F64), MEMBER(cuesta_point, y_m, F64),
                                       MEMBER(cuesta_point, z_m, F32), MEMBER(cuesta_point, width_m, F32)};
static const RecordType POINT = RECORD_TYPE(cuesta_point, POINT_MEMBERS);

typedef struct Array {
    const char *name;
    Scalar type;
    Buffer *buffer;
} Array;

enum { TABLE_ARRAYS = 2, COLUMN_ARRAYS = 3 };

static void table_arrays(FeatureTable *table, Array arrays[TABLE_ARRAYS]) {
    arrays[0] = (Array){"point_ends", SCALAR_I32, &table->point_ends};
    arrays[1] = (Array){"text", SCALAR_U8, &table->text};
}

static void column_arrays(const FeatureTable *table, int32_t place, Array arrays[COLUMN_ARRAYS]) {
    FeatureColumn *column = &table->columns[place];
    arrays[0] = (Array){"field", value_scalar(table->fields.all[place].value_type), &column->values};
    arrays[1] = (Array){"lists", SCALAR_I32, &column->lists};
    arrays[2] = (Array){"is_present", SCALAR_U8, &column->is_present};
}

static void write_arrays(Saving *saving, FeatureId kind, const Array *arrays, int32_t count, const char *field) {
    for (const Array *array = arrays; array < arrays + count; array++) {
        PartHead head = part_head(VERSION, array->type, (int32_t)(array->buffer->size / scalar_bytes(array->type)),
                                  "feature.%s.%s%s%s", feature_kind(kind)->name, array->name, *field ? "." : "", field);
        if (head.width > 0) {
            part_write(saving, head, array->buffer->bytes);
        }
    }
}

void write_feature_parts(Saving *saving, const cuesta_world *world) {
    for (FeatureId kind = 0; kind < FEATURE_COUNT; kind++) {
        FeatureTable table = world->features[kind];
        Array arrays[COLUMN_ARRAYS];
        table_arrays(&table, arrays);
        write_arrays(saving, kind, arrays, table.count > 0 ? TABLE_ARRAYS : 0, "");
        if (table.points.size > 0) {
            part_write_records(saving,
                               part_head(VERSION, SCALAR_U8, BUFFER_COUNT(table.points, cuesta_point),
                                         "feature.%s.point", feature_kind(kind)->name),
                               &POINT, table.points.bytes);
        }
        for (int32_t place = 0; table.count > 0 && place < table.fields.count; place++) {
            column_arrays(&table, place, arrays);
            write_arrays(saving, kind, arrays, COLUMN_ARRAYS, table.fields.all[place].name);
        }
    }
}

static bool read_point_member(Job *job, FeatureTable *table, const Part *part, const char *member) {
    size_t count = (size_t)(part_bytes(&part->head) / scalar_bytes((Scalar)part->head.type));
    if (table->points.size == 0 && count <= INT32_MAX / sizeof(cuesta_point)) {
        buffer_append(job, &table->points, NULL, count * sizeof(cuesta_point));
    }
    return part_is(job, part, VERSION, (Scalar)part->head.type, -1) && job_ok(job) &&
           part_read_member(job, part, member, &POINT, table->points.bytes, table->points.size / sizeof(cuesta_point),
                            1);
}

bool read_feature_part(Job *job, cuesta_world *world, const Part *part) {
    char kind_name[NAME_BYTES], array_name[NAME_BYTES];
    const char *field = split_part_name(split_part_name(part->name, kind_name, NAME_BYTES), array_name, NAME_BYTES);
    int32_t kind = names_find(feature_names(), kind_name);
    if (kind < 0) {
        return fail_unknown(job, part->head.name);
    }
    FeatureTable *table = &world->features[kind];
    if (!feature_table_open(job, table) || text_equal(array_name, "point")) {
        return job_ok(job) && read_point_member(job, table, part, field);
    }
    Array arrays[COLUMN_ARRAYS];
    ColumnId id = column_named(world, (FeatureId)kind, field);
    if (id == NO_COLUMN) {
        table_arrays(table, arrays);
    } else {
        column_arrays(table, column_place(id), arrays);
    }
    int32_t found = names_find(NAMES_OF(arrays, id != NO_COLUMN ? COLUMN_ARRAYS
                                                : *field        ? 0
                                                                : TABLE_ARRAYS),
                               array_name);
    if (found < 0) {
        return fail_unknown(job, part->head.name);
    }
    return part_is(job, part, VERSION, arrays[found].type, -1) &&
           buffer_append(job, arrays[found].buffer, part->values, (size_t)part_bytes(&part->head)) != NULL;
}

static bool points_are_sound(const FeatureTable *table) {
    const int32_t *ends = table->point_ends.bytes;
    bool sound = table->point_ends.size == (size_t)table->count * sizeof *ends;
    for (int32_t i = 0; sound && i < table->count; i++) {
        sound = ends[i] >= (i ? ends[i - 1] : 0);
    }
    size_t count = sound && table->count ? (size_t)ends[table->count - 1] : 0;
    return sound && table->points.size == (uint64_t)count * sizeof(cuesta_point) &&
           (count == 0 || records_are_within(&POINT, table->points.bytes, count, LARGEST_FEATURE_NUMBER));
}

/* Lists may not hold more between them than there are values, so that a small file cannot make a vast export. */
static bool column_is_sound(const cuesta_world *world, ColumnId id) {
    const FeatureTable *table = &world->features[column_kind(id)];
    const FeatureColumn *column = &table->columns[column_place(id)];
    const cuesta_field_info *field = column_field(world, id);
    size_t count = (size_t)table->count, values = column->values.size / scalar_bytes(value_scalar(field->value_type));
    bool sound = values <= INT32_MAX && (field->is_list || values == count) &&
                 column->lists.size == (field->is_list ? count * sizeof(cuesta_span) : 0) &&
                 column->is_present.size == (field->is_optional ? count : 0);
    int64_t listed = 0;
    for (int32_t index = 0; sound && (field->is_list || field->is_optional) && index < table->count; index++) {
        cuesta_span span = column_span(world, id, index);
        listed += span.count;
        sound = span.first >= 0 && span.count >= 0 && (int64_t)span.first + span.count <= (int64_t)values &&
                listed <= (int64_t)values;
    }
    for (int32_t at = 0; sound && at < (int32_t)values; at++) {
        sound = column_can_hold(table, column_place(id), column_number_at(world, id, at));
    }
    return sound;
}

static bool check_table(Job *job, cuesta_world *world, FeatureId kind) {
    FeatureTable *table = &world->features[kind];
    table->count = BUFFER_COUNT(table->columns[0].values, double);
    bool sound = table->count >= 0 && points_are_sound(table) &&
                 (table->text.size == 0 || ((const char *)table->text.bytes)[table->text.size - 1] == 0);
    for (int32_t place = 0; sound && job_ok(job) && place < table->fields.count; place++) {
        const FeatureColumn *column = &table->columns[place];
        if (column->values.size + column->lists.size + column->is_present.size == 0) {
            feature_table_pad(job, table, place); /* a field that came after the file was saved */
        }
        sound = column_is_sound(world, column_at(kind, place));
    }
    return sound || fail_impossible(job, feature_kind(kind)->name);
}

bool check_feature_parts(Job *job, cuesta_world *world) {
    for (FeatureId kind = 0; job_ok(job) && kind < FEATURE_COUNT; kind++) {
        if (world->features[kind].columns) {
            check_table(job, world, kind);
        }
    }
    return job_ok(job);
}
