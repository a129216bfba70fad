/* Feeds the world file's reader, and uses whatever it accepts as the commands would. */
#include "cuesta/cuesta.h"
#include "cuesta/import.h"
#include "world/file.h"

#include <stdlib.h>

/* Anyone can forge the checksums, so the reader must be safe behind them. */
static void mend_checksums(uint8_t *bytes, size_t count) {
    uint64_t checksum = FILE_FORMAT;
    ChunkHead head;
    const size_t frame = sizeof head + sizeof checksum;
    for (size_t at = FILE_MAGIC_BYTES + sizeof checksum; at + frame <= count; at += frame + (size_t)head.bytes) {
        memcpy(&head, bytes + at, sizeof head);
        if (head.bytes > count - at - frame) {
            return;
        }
        checksum = chunk_checksum(checksum, &head, bytes + at + sizeof head);
        memcpy(bytes + at + sizeof head + head.bytes, &checksum, sizeof checksum);
    }
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

/* Most of a file is bulk, and a change of length spoils all that follows. So most changes stay within one chunk. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned int seed) {
    const size_t frame = sizeof(ChunkHead) + sizeof(uint64_t), window = 64;
    size_t chosen = 0, chosen_bytes = 0, seen = 0;
    ChunkHead head;
    for (size_t at = FILE_MAGIC_BYTES + sizeof(uint64_t); at + frame <= size; at += frame + (size_t)head.bytes) {
        memcpy(&head, data + at, sizeof head);
        if (head.bytes > size - at - frame) {
            break;
        }
        if (hash_index(seed, (int64_t)at) % ++seen == 0) {
            chosen = at + sizeof head;
            chosen_bytes = (size_t)head.bytes;
        }
    }
    if (seed % 8 == 0 || chosen_bytes == 0) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    size_t skip = seed % 2 ? 0 : (size_t)(hash_index(seed, 0) % chosen_bytes), left = chosen_bytes - skip;
    LLVMFuzzerMutate(data + chosen + skip, left < window ? left : window, left < window ? left : window);
    return size;
}

static int discard(void *user, const void *bytes, size_t count) {
    *(uint64_t *)user = hash_bytes(0, bytes, count);
    return 0;
}

static int discard_name(void *user, const char *name) { return discard(user, name, strlen(name)); }

static int discard_image(void *user, const cuesta_image *image, cuesta_write write, void *destination) {
    (void)user;
    return write(destination, image->samples,
                 (size_t)image->width * (size_t)(image->height * image->channels * image->bits / 8));
}

static void draw(const cuesta_world *world, const char *style, const char *layer) {
    cuesta_draw_options options = cuesta_default_draw_options();
    cuesta_drawing *drawing = NULL;
    options.width = 64;
    options.style = style;
    options.layer = layer;
    if (cuesta_draw(world, &options, NULL, &drawing, NULL) == CUESTA_OK) {
        cuesta_drawing_free(drawing);
    }
}

/* About the first of some kind of feature, since that is where a region has most to do. */
static void look_closer(const cuesta_world *world, int32_t which) {
    static const char *const KINDS[] = {"settlements", "caves", "rivers", "roads", "lakes", "crossings"};
    const cuesta_point *at = cuesta_feature_points(world, KINDS[which % 6], 0, NULL);
    cuesta_region_options options = cuesta_default_region_options();
    cuesta_world *region = NULL;
    options.width = options.height = 24;
    options.cell_m = which & 8 ? 30 : 4;
    options.x_m = at ? at->x_m : 0;
    options.y_m = at ? at->y_m : 0;
    options.is_centred = 1;
    cuesta_region(world, &options, NULL, &region, NULL);
    cuesta_world_free(region);
}

/* One use for each input keeps the runs quick; the world's hash picks it. */
static void use(const cuesta_world *world) {
    static const char *const DOCUMENTS[] = {"manifest", "recipe", "features", "measures"};
    const cuesta_world_info *about = cuesta_world_about(world);
    uint64_t sum = 0;
    int32_t which = (int32_t)(about->hash >> 8 & 63);
    cuesta_sink sink = {sizeof sink, &sum, discard_name, discard, discard_image};
    cuesta_georeference place = {.struct_size = sizeof place};
    if (cuesta_world_georeference(world, &place)) {
        discard_name(&sum, place.geo_text);
        discard(&sum, place.geo_keys, sizeof(uint16_t) * (size_t)place.geo_key_count);
    }
    cuesta_world_json(world, DOCUMENTS[which % 4], NULL, discard, &sum, NULL);
    if (about->hash % 4 == 0) {
        draw(world, cuesta_style_at(which % 16) ? cuesta_style_at(which % 16)->name : NULL, NULL);
    } else if (about->hash % 4 == 1 && cuesta_world_layer_at(world, which / 2)) {
        draw(world, NULL, cuesta_world_layer_at(world, which / 2)->name);
    } else if (about->hash % 4 == 2 && cuesta_format_at(which % 32)) {
        cuesta_export(world, cuesta_format_at(which % 32)->name, NULL, NULL, &sink, NULL);
    } else if (about->hash & 4) {
        look_closer(world, which);
    } else {
        cuesta_world_place_json(world, about->origin_m[0], about->origin_m[1], NULL, discard, &sum, NULL);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = malloc(size ? size : 1);
    cuesta_world *world = NULL;
    if (bytes) {
        mend_checksums(memcpy(bytes, data, size), size);
        cuesta_world_load(bytes, size, NULL, &world, NULL);
    }
    free(bytes);
    if (world) {
        use(world);
    }
    cuesta_world_free(world);
    return 0;
}
