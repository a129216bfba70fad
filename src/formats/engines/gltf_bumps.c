/* The normal map of the ground and the water. */
#include "formats/engines/gltf.h"

#include "base/noise.h"

/* Noise on a lattice that wraps every `period` squares. */
static float wrapped_noise(uint32_t seed, int32_t period, float x, float y) {
    int32_t col = floor_i(x), row = floor_i(y);
    float edges[2];
    for (int32_t down = 0; down < 2; down++) {
        edges[down] =
            lerp_f(unit_of(hash_cell(seed, col % period, (row + down) % period)),
                   unit_of(hash_cell(seed, (col + 1) % period, (row + down) % period)), noise_fade(x - (float)col));
    }
    return lerp_f(edges[0], edges[1], noise_fade(y - (float)row));
}

void gltf_bumps(Export *export, Buffer *png) {
    enum { SIDE = 128 };
    float *height = SCRATCH_ZEROED(export->job, float, SIDE *SIDE);
    uint8_t *pixels = SCRATCH(export->job, uint8_t, 3 * SIDE * SIDE);
    if (!job_ok(export->job)) {
        return;
    }
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        for (int32_t period = 11, row = i / SIDE; period < SIDE; period = 2 * period + 1) {
            float step = (float)period / SIDE;
            height[i] += wrapped_noise((uint32_t)period, period, step * (float)(i % SIDE), step * (float)row) / step;
        }
    }
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        float rise_east = height[i - i % SIDE + (i + 1) % SIDE] - height[i],
              rise_south = height[(i + SIDE) % (SIDE * SIDE)] - height[i];
        Vec3 normal = vec_unit((Vec3){-rise_east, rise_south, 3});
        pixels[3 * i] = (uint8_t)(128 + 127 * normal.x);
        pixels[3 * i + 1] = (uint8_t)(128 + 127 * normal.y);
        pixels[3 * i + 2] = (uint8_t)(128 + 127 * normal.z);
    }
    export_png_into(export, png, (cuesta_image){SIDE, SIDE, 3, 8, pixels});
}
