/* Reading a world file. A checksum catches accidents, but anyone can forge one, so all that later code relies on
 * (sizes, indices, class codes, finite numbers) is checked as well. */
#include "world/file.h"

#include "base/field.h"
#include "world/climate.h"

typedef struct Chunk {
    ChunkHead head;
    const uint8_t *data;
    size_t bytes;
} Chunk;

static bool fail_damaged(Job *job, const char *what, const char *name) {
    return job_fail(job, CUESTA_BAD_DATA,
                    "the world file is damaged (%s%s); restore it, or generate it again from its recipe", what, name);
}

static bool fail_newer(Job *job, const Chunk *chunk) {
    return job_fail(job, CUESTA_BAD_DATA, "the world file holds '%s', which this release does not know; upgrade Cuesta",
                    chunk->head.name);
}

/* Its checksum is right, so the likeliest cause is a class that a later release added. */
static bool fail_impossible(Job *job, const char *name) {
    return job_fail(job, CUESTA_BAD_DATA,
                    "the world file's '%s' holds impossible values, so it is damaged or from a newer release; "
                    "upgrade Cuesta, or generate it again from its recipe",
                    name);
}

static bool is_ordinary(double value) { return abs_d(value) <= 1e18; }

/* Settings that the file lacks came after it was saved, and take their defaults. */
static cuesta_world *read_header(Job *job, const Chunk *chunk) {
    FileHeader header;
    Grid grid;
    if (chunk->head.kind != CHUNK_HEADER || chunk->bytes != sizeof header) {
        fail_damaged(job, "it has no header", "");
        return NULL;
    }
    memcpy(&header, chunk->data, sizeof header);
    Job checking = {0};
    if (!grid_from_caller(&checking, header.width, header.height, header.cell_m, header.row_m, header.is_globe != 0,
                          &grid) ||
        !is_ordinary(header.origin_m[0]) || !is_ordinary(header.origin_m[1]) ||
        !(header.ground_cell_m >= 0 && header.ground_cell_m <= header.cell_m)) {
        fail_damaged(job, "its grid is impossible", "");
        return NULL;
    }
    cuesta_world *world = world_new(job, &(cuesta_recipe){.seed = "1"}, &grid);
    if (world) {
        world->about.generator = header.generator;
        world->about.parent_hash = header.parent_hash;
        world->about.ground_cell_m = header.ground_cell_m;
        memcpy(world->about.origin_m, header.origin_m, sizeof header.origin_m);
    }
    return world;
}

static bool read_text(Job *job, cuesta_world *world, const Chunk *chunk) {
    if (chunk->bytes == 0 || chunk->data[chunk->bytes - 1] != 0) {
        return fail_damaged(job, "unfinished text in ", chunk->head.name);
    }
    if (text_equal(chunk->head.name, "seed")) {
        text_format(world->seed, sizeof world->seed, "%s", (const char *)chunk->data);
    } else if (text_equal(chunk->head.name, "preset")) {
        text_format(world->preset, sizeof world->preset, "%s", (const char *)chunk->data);
    } else if (text_equal(chunk->head.name, "imported")) {
        world->about.is_imported = 1;
    } else if (text_equal(chunk->head.name, "warnings")) {
        buffer_append(job, &world->warnings, chunk->data, chunk->bytes);
    } else {
        fail_newer(job, chunk);
    }
    return job_ok(job);
}

static bool read_number(Job *job, cuesta_world *world, const Chunk *chunk) {
    double values[2] = {0, 0};
    bool is_setting = chunk->head.kind == CHUNK_SETTING;
    if (chunk->bytes != (is_setting ? 2 : 1) * sizeof(double)) {
        return fail_damaged(job, "wrong size of ", chunk->head.name);
    }
    memcpy(values, chunk->data, chunk->bytes);
    int32_t id = names_find(setting_names(), chunk->head.name);
    Job checking = {0};
    if (!is_setting) {
        world_set_figure(job, world, chunk->head.name, values[0]);
    } else if (id < 0) {
        fail_newer(job, chunk);
    } else if (setting_check(&checking, (SettingId)id, values[0])) {
        world->settings[id] = values[0];
        world->was_set[id] = values[1] != 0;
    } else {
        fail_damaged(job, "", checking.error.message);
    }
    return job_ok(job);
}

static bool layer_is_sound(const cuesta_world *world, LayerId id) {
    const cuesta_layer_info *info = layer_info(id);
    int32_t cells = grid_cells(&world->grid), strays = 0;
    Job checking = {0};
    for (int32_t plane = 0; info->type == CUESTA_FLOAT32 && plane < info->planes; plane++) {
        strays |=
            !field_check(&checking, &world->grid, "", (const float *)world->layers[id] + (size_t)plane * (size_t)cells);
    }
    for (int32_t i = 0; info->legend && i < cells; i++) {
        strays |= ((const uint8_t *)world->layers[id])[i] >= info->class_count;
    }
    for (int32_t i = 0; id == LAYER_RECEIVER && i < cells; i++) {
        strays |= ((const uint32_t *)world->layers[id])[i] >= (uint32_t)cells;
    }
    return !strays;
}

static bool read_layer(Job *job, cuesta_world *world, const Chunk *chunk) {
    int32_t id = names_find(layer_names(), chunk->head.name);
    if (id < 0) {
        return fail_newer(job, chunk);
    }
    uint64_t values = (uint64_t)layer_info((LayerId)id)->planes * (uint64_t)grid_cells(&world->grid);
    if (chunk->bytes != values * layer_item_bytes((LayerId)id)) {
        return fail_damaged(job, "wrong size of layer ", chunk->head.name);
    }
    if (!world_add_layer(job, world, (LayerId)id)) {
        return false;
    }
    memcpy(world->layers[id], chunk->data, chunk->bytes);
    return layer_is_sound(world, (LayerId)id) || fail_impossible(job, chunk->head.name);
}

static bool read_feature_column(Job *job, cuesta_world *world, const Chunk *chunk) {
    char name[sizeof chunk->head.name];
    char *dot = memchr(memcpy(name, chunk->head.name, sizeof name), '.', strlen(chunk->head.name));
    if (dot) {
        *dot = 0;
    }
    int32_t kind = dot ? names_find(feature_names(), name) : -1;
    bool is_field = chunk->head.kind == CHUNK_FIELD;
    int32_t column = kind < 0   ? -1
                     : is_field ? feature_field((FeatureId)kind, dot + 1)
                                : names_find(NAME_LIST(FEATURE_PART_NAMES, FEATURE_PARTS), dot + 1);
    if (column < 0) {
        return fail_newer(job, chunk);
    }
    FeatureSet *set = &world->features[kind];
    return buffer_append(job, is_field ? &set->fields[column] : (Buffer *)feature_part(set, column), chunk->data,
                         chunk->bytes) != NULL;
}

static bool read_chunk(Job *job, cuesta_world *world, const Chunk *chunk) {
    switch (chunk->head.kind) {
    case CHUNK_TEXT:
        return read_text(job, world, chunk);
    case CHUNK_SETTING:
    case CHUNK_FIGURE:
        return read_number(job, world, chunk);
    case CHUNK_LAYER:
        return read_layer(job, world, chunk);
    case CHUNK_BLOB:
        return world_add_blob(job, world, chunk->head.name, chunk->data, chunk->bytes) &&
               (!text_equal(chunk->head.name, CLIMATE_BLOB) || climate_blob_is_sound(world) ||
                fail_impossible(job, CLIMATE_BLOB));
    case CHUNK_FEATURES:
    case CHUNK_FIELD:
        return read_feature_column(job, world, chunk);
    default:
        return fail_newer(job, chunk);
    }
}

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

/* Moves `*at` past the next chunk, whose checksum has then been found right. */
static bool next_chunk(Job *job, const uint8_t **at, const uint8_t *end, uint64_t *checksum, Chunk *chunk) {
    size_t left = (size_t)(end - *at), frame = sizeof chunk->head + sizeof *checksum;
    if (left < frame) {
        fail_damaged(job, "it is cut short", "");
        return false;
    }
    memcpy(&chunk->head, *at, sizeof chunk->head);
    if (chunk->head.bytes > left - frame) {
        fail_damaged(job, "it is cut short", "");
        return false;
    }
    chunk->data = *at + sizeof chunk->head;
    chunk->bytes = (size_t)chunk->head.bytes;
    *at += frame + chunk->bytes;
    *checksum = chunk_checksum(*checksum, &chunk->head, chunk->data);
    if (memcmp(checksum, *at - sizeof *checksum, sizeof *checksum) != 0 ||
        chunk->head.name[sizeof chunk->head.name - 1]) {
        fail_damaged(job, "a checksum does not match", "");
        return false;
    }
    return true;
}

static cuesta_world *read_world(Job *job, const uint8_t *bytes, size_t count) {
    uint64_t checksum;
    if (!bytes || count < FILE_MAGIC_BYTES + sizeof checksum || memcmp(bytes, FILE_MAGIC, FILE_MAGIC_BYTES) != 0) {
        job_fail(job, CUESTA_BAD_DATA, "this is not a Cuesta world file%s; give a world.cuesta that Cuesta wrote",
                 count ? "" : " (it is empty)");
        return NULL;
    }
    memcpy(&checksum, bytes + FILE_MAGIC_BYTES, sizeof checksum);
    if (checksum != FILE_FORMAT) {
        job_fail(job, CUESTA_BAD_DATA,
                 "the world file says it has format %llu, and this release reads format %d; it is damaged, or Cuesta "
                 "needs an upgrade",
                 (unsigned long long)checksum, FILE_FORMAT);
        return NULL;
    }
    const uint8_t *at = bytes + FILE_MAGIC_BYTES + sizeof checksum, *end = bytes + count;
    Chunk chunk;
    cuesta_world *world = next_chunk(job, &at, end, &checksum, &chunk) ? read_header(job, &chunk) : NULL;
    while (world && next_chunk(job, &at, end, &checksum, &chunk) && chunk.head.kind != CHUNK_END &&
           read_chunk(job, world, &chunk)) {
    }
    for (FeatureId id = 0; world && job_ok(job) && id < FEATURE_COUNT; id++) {
        check_features(job, world, id);
    }
    if (world && (at != end || !world->layers[LAYER_ELEVATION] || !world->layers[LAYER_WATER] ||
                  !world->layers[LAYER_WATER_LEVEL])) {
        fail_damaged(job, at != end ? "it has bytes past its end" : "it lacks its ground or water", "");
    }
    return world;
}

cuesta_status cuesta_world_load(const void *bytes, size_t count, const cuesta_host *host, cuesta_world **world,
                                cuesta_error *error) {
    Job job;
    job_begin(&job, host);
    return world_deliver(&job, job_ok(&job) ? read_world(&job, bytes, count) : NULL, world, error);
}
