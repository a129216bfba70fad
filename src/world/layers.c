#include "world/layers.h"

#include "world/world.h"

#include "world/legends.h"

static const cuesta_layer_info LAYERS[LAYER_COUNT] = {
#define LAYER(id, name, type, planes, unit, ramp, help) {name, unit, help, CUESTA_##type, planes, NULL, 0},
#define CLASS_LAYER(id, name, legend, help) {name, "", help, CUESTA_UINT8, 1, LEGEND_OF(legend)},
#include "world/tables/all.def"
};

const cuesta_layer_info *layer_info(LayerId id) { return &LAYERS[id]; }
Names layer_names(void) { return NAMES_OF(LAYERS, LAYER_COUNT); }
size_t layer_item_bytes(LayerId id) { return LAYERS[id].type == CUESTA_UINT8 ? 1 : 4; }

const cuesta_layer_info *world_layer_info(const cuesta_world *world, LayerId id) {
    return world && id == LAYER_BIOME ? &world->biome_layer : &LAYERS[id];
}

size_t layer_bytes(const cuesta_world *world, LayerId id) {
    return layer_item_bytes(id) * (size_t)LAYERS[id].planes * (size_t)grid_cells(&world->grid);
}

const void *cuesta_world_stored_layer(const cuesta_world *world, const char *name) {
    int32_t id = names_find(layer_names(), name);
    return world && id >= 0 ? world->layers[id] : NULL;
}
