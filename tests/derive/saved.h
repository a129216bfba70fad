/* Worlds that have been through a file, and their layers. */
#ifndef CUESTA_TESTS_SAVED_H
#define CUESTA_TESTS_SAVED_H

#include "derive/layers.h"
#include "region/regions.h"

#include <stdlib.h>

static inline cuesta_status reload(const cuesta_world *world, cuesta_world **loaded) {
    Gathered file = {0};
    assert_int_equal(cuesta_world_save(world, gather, &file, NULL), CUESTA_OK);
    cuesta_status status = cuesta_world_load(file.bytes, file.count, NULL, loaded, NULL);
    free(file.bytes);
    return status;
}

/* Frees the world. */
static inline cuesta_world *through_a_file(cuesta_world *world) {
    cuesta_world *loaded;
    assert_int_equal(reload(world, &loaded), CUESTA_OK);
    cuesta_world_free(world);
    return loaded;
}

/* To be freed. */
static inline void *whole_layer(const cuesta_world *world, LayerId id) {
    void *values = malloc(layer_bytes(world, id));
    assert_int_equal(cuesta_world_read_layer(world, layer_info(id)->name, NULL, values, layer_bytes(world, id), NULL),
                     CUESTA_OK);
    return values;
}

#endif
