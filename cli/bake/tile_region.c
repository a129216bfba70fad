/* The region under a tile. */
#include "bake/bake.h"

void bake_check(Batch *batch, const char *subject, cuesta_status status, const cuesta_error *error) {
    batch->has_failed |= status == CUESTA_CANCELLED; /* whoever stopped the bake says why */
    batch_check(batch, subject, status, error);
}

cuesta_world *bake_region(const Bake *bake, const cuesta_host *host, cuesta_region_options options, Batch *batch) {
    cuesta_world *region = NULL;
    cuesta_error error;
    bake_check(batch, NULL, cuesta_region(bake->world, &options, host, &region, &error), &error);
    for (int32_t i = 0; cuesta_world_warning_at(region, i); i++) {
        warn_once(NULL, cuesta_world_warning_at(region, i));
    }
    return region;
}
