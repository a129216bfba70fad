/* A region's samples of the layers that only its world has. Tiles are drawn from these, and places described. */
#ifndef CUESTA_REGION_PARENT_LAYERS_H
#define CUESTA_REGION_PARENT_LAYERS_H

#include "region/frame.h"

/* frame_open() for a parent. Fails the job unless the region was made from it. */
bool frame_open_parent(Job *job, const cuesta_world *parent, const cuesta_world *region, Frame *frame);

/* As world_layer_values(), with its parent's layers too. A frame of zeros stands for no parent. */
const void *layer_values_with_parent(Job *job, const cuesta_world *world, const Frame *parent, LayerId id);

/* The heading in which each sample drains, or HEADINGS where the water ends. NULL if neither has receivers. */
const uint8_t *flow_headings(Job *job, const cuesta_world *world, const Frame *parent);

/* Such as "south-east", or "ends here". */
const char *flow_heading_name(int32_t heading);

#endif
