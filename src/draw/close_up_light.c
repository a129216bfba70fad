#include "draw/close_up.h"

/* Gentle slopes are shown steeper than they are, and the more so the coarser the cell. It reads only the layers of
 * slope and aspect, so neighbouring regions are lit alike. */
float close_up_light(const cuesta_world *world, int32_t i) {
    const float *slope_deg = world->layers[LAYER_SLOPE], *aspect_deg = world->layers[LAYER_ASPECT];
    float rise = tan_f(clamp_f(slope_deg[i], 0, 85) * RADIANS_PER_DEGREE);
    float facing = clamp_f(aspect_deg[i], 0, 360) * RADIANS_PER_DEGREE;
    rise *= sqrtf(sqrtf(1 + (float)min_d(world->grid.cell_m, 1e5) / 40)) * 0.95f / sqrtf(sqrtf(rise + 0.004f));
    float sun = max_f(0.62f + 0.78f * rise * cos_f(facing - 315 * RADIANS_PER_DEGREE), 0) / 0.62f;
    float side = max_f(0.75f + 0.66f * rise * cos_f(facing - 255 * RADIANS_PER_DEGREE), 0) / 0.75f;
    return (0.45f * sun + 0.17f * side) / sqrtf(1 + rise * rise) + 0.38f;
}
