/* Features as JSON. */
#include "formats/common/export.h"

static void write_column_value(Json *json, const char *key, const cuesta_world *world, ColumnId id, int32_t at) {
    double value = column_number_at(world, id, at);
    if (column_field(world, id)->type != CUESTA_FIELD_NUMBER) {
        json_text(json, key, column_text_at(world, id, at));
    } else if (column_place(id) == 0 || abs_d(value) >= 1e9 || value != (float)value) { /* an id, or a position */
        json_precise(json, key, value);
    } else {
        json_number(json, key, value);
    }
}

void write_feature_fields(Json *json, const cuesta_world *world, FeatureId kind, int32_t index) {
    for (int32_t place = 0; place < world->features[kind].fields.count; place++) {
        ColumnId id = column_at(kind, place);
        const cuesta_field_info *field = column_field(world, id);
        cuesta_span span = column_span(world, id, index);
        if (field->is_list && column_has(world, id, index)) {
            json_open(json, field->name, '[');
            for (int32_t at = span.first; at < span.first + span.count; at++) {
                write_column_value(json, NULL, world, id, at);
            }
            json_close(json, ']');
        } else if (!field->is_list && span.count > 0) {
            write_column_value(json, field->name, world, id, span.first);
        }
    }
}

static void write_point(Json *json, const char *key, const cuesta_point *point, bool with_height) {
    json_open(json, key, '[');
    json_metres(json, NULL, point->x_m);
    json_metres(json, NULL, point->y_m);
    if (with_height) {
        json_metres(json, NULL, point->z_m);
    }
    json_close(json, ']');
}

static void write_geometry(Json *json, FeatureShape shape, const cuesta_point *points, int32_t count) {
    if (shape == SHAPE_SPOT) {
        write_point(json, "at", count ? points : &(cuesta_point){0, 0, 0, 0}, false);
        return;
    }
    json_open(json, shape == SHAPE_OUTLINE ? "footprint" : shape == SHAPE_ENTRANCES ? "entrances" : "points", '[');
    for (int32_t i = 0; i < count; i++) {
        write_point(json, NULL, &points[i], shape != SHAPE_OUTLINE);
    }
    json_close(json, ']');
    if (shape == SHAPE_RIBBON) {
        json_open(json, "width_m", '[');
        for (int32_t i = 0; i < count; i++) {
            json_metres(json, NULL, points[i].width_m);
        }
        json_close(json, ']');
    }
}

/* Leaves its object open. */
static void open_feature(Json *json, const cuesta_world *world, FeatureId kind, int32_t index) {
    int32_t count;
    const cuesta_point *points = feature_points(world, kind, index, &count);
    json_open(json, NULL, '{');
    write_feature_fields(json, world, kind, index);
    write_geometry(json, feature_kind(kind)->shape, points, count);
}

static void write_passages(Json *json, const cuesta_world *world, int32_t cave) {
    json_open(json, "passages", '[');
    for (int32_t index = 0; index < feature_count(world, FEATURE_PASSAGES); index++) {
        if (column_number(world, PASSAGES_CAVE, index) == feature_id(world, FEATURE_CAVES, cave)) {
            open_feature(json, world, FEATURE_PASSAGES, index);
            json_close(json, '}');
        }
    }
    json_close(json, ']');
}

/* Without indices, the first so many. */
static void write_list(Json *json, const char *key, const cuesta_world *world, FeatureId kind, FeatureList list) {
    json_open(json, key, '[');
    for (int32_t i = 0; i < list.count && job_ok(json->stream->job); i++) {
        int32_t index = list.indices ? list.indices[i] : i;
        open_feature(json, world, kind, index);
        if (kind == FEATURE_CAVES) {
            write_passages(json, world, index);
        }
        json_close(json, '}');
    }
    json_close(json, ']');
}

void write_features(Stream *stream, const cuesta_world *world) {
    Json json = json_on(stream, 2);
    json_open(&json, NULL, '{');
    for (FeatureId kind = 0; kind < FEATURE_COUNT; kind++) {
        if (kind != FEATURE_PASSAGES) {
            write_list(&json, feature_kind(kind)->name, world, kind, (FeatureList){NULL, feature_count(world, kind)});
        }
    }
    json_close(&json, '}');
}

cuesta_status cuesta_features_json(const cuesta_world *world, const char *kind, const int32_t *indices, int32_t count,
                                   cuesta_write write, void *user, cuesta_error *error) {
    Job job;
    Stream stream;
    int32_t id = feature_job_begin(&job, NULL, world, kind, true),
            held = id < 0 ? 0 : feature_count(world, (FeatureId)id);
    stream_open(&stream, &job, write, user);
    for (int32_t i = 0; indices && job_ok(&job) && i < count; i++) {
        if (indices[i] < 0 || indices[i] >= held) {
            job_fail(&job, CUESTA_BAD_ARGUMENT, "there is no index %d among the world's %d %s", indices[i], held, kind);
        }
    }
    if (job_ok(&job)) {
        Json json = json_on(&stream, 1);
        write_list(&json, NULL, world, (FeatureId)id, (FeatureList){indices, indices ? count : held});
    }
    return job_end(&job, error);
}
