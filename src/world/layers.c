#include "world/layers.h"

#include "world/world.h"

// NOLINTBEGIN(readability-redundant-declaration): layers may share one `exists`
#define DERIVED(id, exists, derive) bool exists(const cuesta_world *world);
#include "world/tables/all.def"
// NOLINTEND(readability-redundant-declaration)

#include "world/legends.h"

static const cuesta_layer_info LAYERS[LAYER_COUNT] = {
#define LAYER(id, name, type, planes, unit, ramp, help) {name, unit, help, CUESTA_##type, planes, NULL, 0},
#define CLASS_LAYER(id, name, legend, help) {name, "", help, CUESTA_UINT8, 1, LEGEND_OF(legend)},
#include "world/tables/all.def"
};

static const struct {
    bool (*exists)(const cuesta_world *);
    void (*derive)(Job *, const cuesta_world *, void *);
} DERIVATIONS[LAYER_COUNT] = {
#define DERIVED(id, exists, derive) [LAYER_##id] = {exists, derive},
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

bool world_has_layer(const cuesta_world *world, LayerId id) {
    return world->layers[id] || (DERIVATIONS[id].exists && DERIVATIONS[id].exists(world));
}

int32_t world_require_layer(Job *job, const cuesta_world *world, const char *name) {
    int32_t id = names_require(job, layer_names(), "layer", name);
    if (id >= 0 && !world_has_layer(world, (LayerId)id)) {
        job_fail(job, CUESTA_BAD_ARGUMENT, "this world has no layer '%s'; its manifest lists those that it has", name);
        return -1;
    }
    return id;
}

const void *world_layer_values(Job *job, const cuesta_world *world, LayerId id) {
    if (world->layers[id] || !world_has_layer(world, id)) {
        return world->layers[id];
    }
    void *values =
        scratch_take(job, (int64_t)LAYERS[id].planes * grid_cells(&world->grid), layer_item_bytes(id), false);
    ScratchMark mark = scratch_mark(job);
    if (job_ok(job)) {
        DERIVATIONS[id].derive(job, world, values);
    }
    scratch_release(job, mark);
    return values;
}

const cuesta_layer_info *cuesta_world_layer_at(const cuesta_world *world, int32_t index) {
    for (int32_t id = 0; id < LAYER_COUNT; id++) {
        if ((!world || world_has_layer(world, (LayerId)id)) && index-- == 0) {
            return world_layer_info(world, (LayerId)id);
        }
    }
    return NULL;
}

const void *cuesta_world_stored_layer(const cuesta_world *world, const char *name) {
    int32_t id = names_find(layer_names(), name);
    return world && id >= 0 ? world->layers[id] : NULL;
}

cuesta_status cuesta_world_read_layer(const cuesta_world *world, const char *name, const cuesta_host *host,
                                      void *values, size_t capacity_bytes, cuesta_error *error) {
    Job job;
    int32_t id = world_job_begin(&job, host, world) ? world_require_layer(&job, world, name) : -1;
    size_t bytes = id >= 0 ? layer_bytes(world, (LayerId)id) : 0;
    if (id < 0 || !values || capacity_bytes < bytes) {
        job_fail(&job, CUESTA_BAD_ARGUMENT, "layer '%s' needs room for %llu bytes", name, (unsigned long long)bytes);
    } else if (world->layers[id]) {
        memcpy(values, world->layers[id], bytes);
    } else {
        DERIVATIONS[id].derive(&job, world, values);
    }
    return job_end(&job, error);
}
