/* layer.NAME: a stored layer. */
#include "store/part.h"

#include "base/field.h"

Scalar layer_scalar(LayerId id) {
    static const Scalar SCALAR_OF[] = {
        [CUESTA_FLOAT32] = SCALAR_F32, [CUESTA_INT32] = SCALAR_I32, [CUESTA_UINT8] = SCALAR_U8};
    return SCALAR_OF[layer_info(id)->type];
}

void write_layer_parts(Saving *saving, const cuesta_world *world) {
    for (LayerId id = 0; id < LAYER_COUNT; id++) {
        PartHead head = part_head(1, layer_scalar(id), world->grid.width, "layer.%s", layer_info(id)->name);
        head.height = world->grid.height;
        head.planes = layer_info(id)->planes;
        if (world->layers[id]) {
            part_write(saving, head, world->layers[id]);
        }
    }
}

bool read_layer_part(Job *job, cuesta_world *world, const Part *part) {
    int32_t found = names_find(layer_names(), part->name);
    if (found < 0) {
        return fail_unknown(job, part->name);
    }
    LayerId id = (LayerId)found;
    if (part_is(job, part, 1, layer_scalar(id), (int64_t)layer_info(id)->planes * grid_cells(&world->grid)) &&
        world_add_layer(job, world, id)) {
        memcpy(world->layers[id], part->values, layer_bytes(world, id));
    }
    return job_ok(job);
}

static bool layer_is_sound(const cuesta_world *world, LayerId id) {
    const cuesta_layer_info *info = world_layer_info(world, id);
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

bool check_layer_parts(Job *job, cuesta_world *world) {
    for (LayerId id = 0; id < LAYER_COUNT; id++) {
        if (world->layers[id] && !layer_is_sound(world, id)) {
            return fail_impossible(job, layer_info(id)->name);
        }
    }
    return (world->layers[LAYER_ELEVATION] && world->layers[LAYER_WATER] && world->layers[LAYER_WATER_LEVEL]) ||
           fail_damaged(job, "it lacks its ground or water", "");
}
