/* Which tiles are this shard's. */
#include "bake/bake.h"

int64_t bake_shard_tiles(const Bake *bake) { return (bake->tiles + bake->shards - bake->shard) / bake->shards; }

static int64_t common_factor(int64_t a, int64_t b) { return b ? common_factor(b, a % b) : a; }

/* Steps of the golden ratio mix sea and land evenly, so the first tiles foretell the time of the rest. */
Tile bake_shard_tile(const Bake *bake, int64_t number) {
    int64_t count = bake_shard_tiles(bake), step = count * 618 / 1000 + 1;
    while (common_factor(step, count) != 1) {
        step++;
    }
    return bake_tile_at(bake, number * step % count * bake->shards + bake->shard - 1);
}
