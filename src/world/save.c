#include "world/file.h"

#include "base/stream.h"

typedef struct Saving {
    Stream stream;
    uint64_t checksum;
} Saving;

static void write_chunk(Saving *saving, ChunkKind kind, const char *name, const char *part, const void *data,
                        size_t bytes) {
    ChunkHead head = {bytes, (char)kind, ""};
    text_format(head.name, sizeof head.name, "%s%s%s", name, *part ? "." : "", part);
    saving->checksum = chunk_checksum(saving->checksum, &head, data);
    stream_bytes(&saving->stream, &head, sizeof head);
    stream_bytes(&saving->stream, data, bytes);
    stream_bytes(&saving->stream, &saving->checksum, sizeof saving->checksum);
}

static void write_description(Saving *saving, const cuesta_world *world) {
    const cuesta_world_info *about = &world->about;
    FileHeader header = {about->generator,
                         about->width,
                         about->height,
                         about->is_globe,
                         about->cell_m,
                         about->row_m,
                         {about->origin_m[0], about->origin_m[1]},
                         about->parent_hash,
                         about->ground_cell_m};
    write_chunk(saving, CHUNK_HEADER, "world", "", &header, sizeof header);
    write_chunk(saving, CHUNK_TEXT, "seed", "", world->seed, strlen(world->seed) + 1);
    write_chunk(saving, CHUNK_TEXT, "preset", "", world->preset, strlen(world->preset) + 1);
    if (about->is_imported) {
        write_chunk(saving, CHUNK_TEXT, "imported", "", "", 1);
    }
    if (world->warnings.size) {
        write_chunk(saving, CHUNK_TEXT, "warnings", "", world->warnings.bytes, world->warnings.size);
    }
    for (int32_t id = 0; id < SETTING_COUNT; id++) {
        double setting[2] = {world->settings[id], world->was_set[id]};
        write_chunk(saving, CHUNK_SETTING, cuesta_setting_at(id)->name, "", setting, sizeof setting);
    }
    for (int32_t i = 0; i < BUFFER_COUNT(world->figures, NamedNumber); i++) {
        const NamedNumber *figure = (const NamedNumber *)world->figures.bytes + i;
        write_chunk(saving, CHUNK_FIGURE, figure->name, "", &figure->value, sizeof figure->value);
    }
}

static void write_contents(Saving *saving, const cuesta_world *world) {
    for (LayerId id = 0; id < LAYER_COUNT; id++) {
        if (world->layers[id]) {
            write_chunk(saving, CHUNK_LAYER, layer_info(id)->name, "", world->layers[id], layer_bytes(world, id));
        }
    }
    for (int32_t i = 0; i < BUFFER_COUNT(world->blobs, Blob); i++) {
        const Blob *blob = (const Blob *)world->blobs.bytes + i;
        write_chunk(saving, CHUNK_BLOB, blob->name, "", blob->data.bytes, blob->data.size);
    }
    for (FeatureId id = 0; id < FEATURE_COUNT; id++) {
        const FeatureSet *set = &world->features[id];
        const FeatureKind *kind = feature_kind(id);
        for (int32_t part = 0; set->ids.size && part < FEATURE_PARTS; part++) {
            const Buffer *data = feature_part(set, part);
            write_chunk(saving, CHUNK_FEATURES, kind->name, FEATURE_PART_NAMES[part], data->bytes, data->size);
        }
        for (int32_t i = 0; set->ids.size && kind->fields[i].name; i++) {
            write_chunk(saving, CHUNK_FIELD, kind->name, kind->fields[i].name, set->fields[i].bytes,
                        set->fields[i].size);
        }
    }
}

cuesta_status cuesta_world_save(const cuesta_world *world, cuesta_write write, void *user, cuesta_error *error) {
    Job job;
    if (world_job_begin(&job, NULL, world)) {
        Saving saving = {.checksum = FILE_FORMAT};
        stream_open(&saving.stream, &job, write, user);
        stream_bytes(&saving.stream, FILE_MAGIC, FILE_MAGIC_BYTES);
        stream_bytes(&saving.stream, &saving.checksum,
                     sizeof saving.checksum); /* the format is the chain's first link */
        write_description(&saving, world);
        write_contents(&saving, world);
        write_chunk(&saving, CHUNK_END, "end", "", NULL, 0);
        stream_flush(&saving.stream);
    }
    return job_end(&job, error);
}
