#include "formats/engines/glb.h"

int32_t glb_refer(Glb *glb, GlbArray array) {
    buffer_append(glb->export->job, &glb->arrays, &array, sizeof array);
    return BUFFER_COUNT(glb->arrays, GlbArray) - 1;
}

int32_t glb_array(Glb *glb, const void *values, GlbUse use, int32_t type, int32_t components, int32_t count) {
    size_t size = (size_t)count * (size_t)components * (type == GLB_UINT16 ? 2 : 4);
    return values ? glb_refer(glb, (GlbArray){values, size, use, type, components, count, false}) : -1;
}

static int keep_glb_text(void *user, const void *bytes, size_t count) {
    Glb *glb = user;
    return buffer_append(glb->export->job, &glb->text, bytes, count) == NULL;
}

Json *glb_begin_json(Glb *glb) {
    stream_open(&glb->stream, glb->export->job, keep_glb_text, glb);
    glb->json = json_on(&glb->stream, 0);
    json_open(&glb->json, NULL, '{');
    return &glb->json;
}

void glb_numbers(Json *json, const char *key, const float *values, int32_t count) {
    json_open(json, key, '[');
    for (int32_t i = 0; i < count; i++) {
        json_precise(json, NULL, values[i]);
    }
    json_close(json, ']');
}

void glb_members(Json *json, const char *text) {
    stream_text(json->stream, json->is_first ? "" : ",");
    stream_text(json->stream, text);
    json->is_first = false;
}

static void write_accessor(Json *json, const GlbArray *array, int32_t view) {
    static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    json_open(json, NULL, '{');
    json_number(json, "bufferView", view);
    json_number(json, "componentType", array->type);
    json_number(json, "count", array->count);
    json_text(json, "type", TYPES[array->components - 1]);
    if (array->type == GLB_UINT16) {
        json_flag(json, "normalized", true);
    }
    if (array->is_position) {
        const float *values = array->bytes;
        float least[3] = {FLT_MAX, FLT_MAX, FLT_MAX}, most[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
        for (int32_t i = 0; i < 3 * array->count; i++) {
            least[i % 3] = min_f(least[i % 3], values[i]);
            most[i % 3] = max_f(most[i % 3], values[i]);
        }
        glb_numbers(json, "min", least, 3);
        glb_numbers(json, "max", most, 3);
    }
    json_close(json, '}');
}

static uint64_t padded_to_four(uint64_t size) { return (size + 3) / 4 * 4; }

/* Returns the size of the data. */
static uint64_t describe_arrays(Json *json, const GlbArray *arrays, int32_t count) {
    json_open(json, "accessors", '[');
    for (int32_t i = 0; i < count && arrays[i].components > 0; i++) {
        write_accessor(json, &arrays[i], i);
    }
    json_close(json, ']');
    uint64_t offset = 0;
    json_open(json, "bufferViews", '[');
    for (int32_t i = 0; i < count; i++) {
        json_open(json, NULL, '{');
        json_number(json, "buffer", 0);
        json_precise(json, "byteOffset", (double)offset);
        json_precise(json, "byteLength", (double)arrays[i].size);
        if (arrays[i].use != GLB_OTHER) {
            json_number(json, "target", arrays[i].use);
        }
        json_close(json, '}');
        offset += padded_to_four(arrays[i].size);
    }
    json_close(json, ']');
    json_open(json, "buffers", '[');
    json_open(json, NULL, '{');
    json_precise(json, "byteLength", (double)offset);
    json_close(json, '}');
    json_close(json, ']');
    json_close(json, '}');
    return offset;
}

static void write_glb_file(Glb *glb, const char *name) {
    enum { MAGIC = 0x46546c67, JSON_CHUNK = 0x4e4f534a, DATA_CHUNK = 0x004e4942, HEADS_BYTES = 28 };
    const GlbArray *arrays = glb->arrays.bytes;
    int32_t count = BUFFER_COUNT(glb->arrays, GlbArray);
    uint64_t data = describe_arrays(&glb->json, arrays, count), text = padded_to_four(glb->text.size);
    if (HEADS_BYTES + text + data > UINT32_MAX) {
        job_fail(glb->export->job, CUESTA_BAD_ARGUMENT,
                 "%s would be larger than the 4 GB that glTF allows: export a smaller region, or bake it in tiles",
                 name);
    }
    Stream *file = export_file(glb->export, name);
    const uint32_t head[] = {MAGIC, 2, (uint32_t)(HEADS_BYTES + text + data), (uint32_t)text, JSON_CHUNK},
                   data_head[] = {(uint32_t)data, DATA_CHUNK};
    stream_bytes(file, head, sizeof head);
    stream_bytes(file, glb->text.bytes, glb->text.size);
    stream_bytes(file, "   ", (size_t)(text - glb->text.size));
    stream_bytes(file, data_head, sizeof data_head);
    for (int32_t i = 0; i < count; i++) {
        stream_bytes(file, arrays[i].bytes, arrays[i].size);
        stream_bytes(file, "\0\0\0", (size_t)(padded_to_four(arrays[i].size) - arrays[i].size));
    }
}

void glb_finish(Glb *glb, const char *name) {
    Job *job = glb->export->job;
    if (job_ok(job)) {
        write_glb_file(glb, name);
    }
    buffer_free(&job->host, &glb->arrays);
    buffer_free(&job->host, &glb->text);
}
