/* Where a world's cells are means, its rivers and the lesser ways of its water run in valleys below them. */
#ifndef CUESTA_REGION_WATER_TRUNKS_H
#define CUESTA_REGION_WATER_TRUNKS_H

#include "derive/causes.h"
#include "region/plane/frame.h"

/* How far streams that lie `spacing_m` apart run below the mean of the land, as a share of its relief. */
float stream_depth(float spacing_m);

/* The height at which water leaves one of the world's cells. It falls wherever the world's own water level does. */
float trunk_level_m(const Frame *frame, int32_t cell);

INLINE bool is_pool(uint8_t water) { return water == WATER_SEA || water == WATER_LAKE || water == WATER_PLAYA; }

/* The world's water crosses shallow hollows without a lake. Close up they would be pits, so they are silted up. */
float world_silt_m(const cuesta_world *world, int32_t cell);

#endif
