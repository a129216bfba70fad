/* Any layer of a world or a region, whole or by window. A window costs what it covers, and has the same bits as that
 * part of the whole.
 *
 * What this folder works out is part of the world format: a saved world must give the same values for ever. */
#ifndef CUESTA_DERIVE_LAYERS_H
#define CUESTA_DERIVE_LAYERS_H

#include "base/window.h"
#include "world/world.h"

bool world_has_layer(const cuesta_world *world, LayerId id);

/* On maps and in places a region also shows its world's drainage, although that is no layer of its own. */
bool world_shows_layer(const cuesta_world *world, LayerId id);

/* -1, with the job failed, if the name is unknown or the world lacks that layer. */
int32_t world_require_layer(Job *job, const cuesta_world *world, const char *name);

/* A window's planes in scratch memory; it may run past a globe's seam. NULL unless the world shows the layer. */
const void *world_layer_window(Job *job, const cuesta_world *world, LayerId id, Window window);

/* The same of the whole grid, but a stored layer is not copied. */
const void *world_layer_values(Job *job, const cuesta_world *world, LayerId id);

/* The heading in which each sample drains, or HEADINGS where the water ends. NULL unless it shows `receiver`. */
const uint8_t *flow_headings(Job *job, const cuesta_world *world, Window window);

/* Such as "south-east", or "ends here". */
const char *flow_heading_name(int32_t heading);

#endif
