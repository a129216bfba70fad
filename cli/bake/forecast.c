/* What a bake will take, from a few tiles that are made and only counted. They also try the options before anything is
 * written. */
#include "bake/bake.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/statvfs.h>
#include <time.h>

enum { PROBES = 1024, MOST_TRIALS = 8, LARGEST_TRIAL = 1025, TILES_EACH_TRIAL = 32, INDEX_LINE_BYTES = 90 };

typedef struct Cost {
    double bytes, files, cpu_s;
} Cost;

static bool is_on_land(const Bake *bake, Tile tile, int32_t side) {
    const cuesta_world_info *about = cuesta_world_about(bake->world);
    const uint8_t *water = cuesta_world_stored_layer(bake->world, "water");
    double cell_m = bake->grids[tile.zoom].cell_m;
    double col = rint((bake_first_sample(bake, tile, 0) + side / 2.0) * cell_m / about->cell_m);
    double row = rint(bake_world_row(bake, (bake_first_sample(bake, tile, 1) + side / 2.0) * cell_m));
    col = about->is_globe ? col - about->width * floor(col / about->width) : col;
    size_t cell = (size_t)fmin(fmax(row, 0), about->height - 1) * (size_t)about->width +
                  (size_t)fmin(fmax(col, 0), about->width - 1);
    return !water || water[cell] != 1; /* the sea's code */
}

static Exit try_tile(const Bake *bake, Tile tile, int32_t side, Cost *sum) {
    double scale = (double)bake->side * bake->side / ((double)side * side);
    cuesta_host host = cuesta_default_host();
    Batch batch = {.folder = bake->folder, .is_trial = true};
    clock_t started = clock();
    bake_add_tile(bake, &host, tile, side, &batch);
    sum->cpu_s += scale * (double)(clock() - started) / CLOCKS_PER_SEC;
    sum->files += batch.count + 1; /* with its folder */
    for (int i = 0; i < batch.count; i++) {
        sum->bytes += scale * (double)batch.files[i].size;
    }
    return batch_end(&batch);
}

/* Land, with its plants and buildings, can take many times what the sea does, so each has its own trials. */
static Exit estimate(const Bake *bake, int64_t missing, Cost *cost) {
    int32_t side = bake->is_pyramid || bake->side < LARGEST_TRIAL ? bake->side : LARGEST_TRIAL;
    double probes = fmin((double)bake_shard_tiles(bake), PROBES);
    double trials = fmin(ceil((double)missing / TILES_EACH_TRIAL), MOST_TRIALS), met[2] = {0, 0};
    Cost sums[2] = {{0, 0, 0}, {0, 0, 0}};
    Exit status = DONE;
    for (int64_t number = 0; missing > 0 && (double)number < probes && status == DONE; number++) {
        Tile tile = bake_shard_tile(bake, number);
        bool on_land = is_on_land(bake, tile, side);
        status = ++met[on_land] <= trials ? try_tile(bake, tile, side, &sums[on_land]) : DONE;
    }
    *cost = (Cost){INDEX_LINE_BYTES * (double)bake->tiles, 0, 0};
    for (int kind = 0; kind < 2; kind++) {
        double times = met[kind] > 0 ? (double)missing * met[kind] / probes / fmin(met[kind], trials) : 0;
        cost->bytes += times * sums[kind].bytes;
        cost->files += times * sums[kind].files;
        cost->cpu_s += times * sums[kind].cpu_s;
    }
    return status;
}

static const char *size_text(double bytes, char text[32]) {
    static const char *const UNITS[] = {"kB", "MB", "GB", "TB", "PB"};
    int unit = 0;
    for (bytes /= 1000; bytes >= 999.5 && unit < 4; unit++) {
        bytes /= 1000;
    }
    snprintf(text, 32, "%.*f %s", bytes < 9.95, bytes, UNITS[unit]);
    return text;
}

/* Of the folder, or of the nearest one above it that exists. */
static bool find_disk(const char *folder, struct statvfs *disk) {
    char path[PATH_BYTES];
    path_inside(folder, "", path);
    for (char *slash; (slash = strrchr(path, '/')) != NULL; *slash = 0) {
        slash[1] = 0;
        if (statvfs(path, disk) == 0) {
            return true;
        }
    }
    return statvfs(".", disk) == 0;
}

static Exit check_room(const Bake *bake, Cost cost) {
    static const char FIX[] =
        "make room, or give another --out, a larger --cell, or a rectangle with --at and --extent";
    struct statvfs disk;
    if (!find_disk(bake->folder, &disk) || disk.f_blocks == 0) {
        return DONE;
    }
    char needed[32], room[32];
    double bytes = cost.bytes + cost.files * fmin((double)disk.f_frsize, 4096) / 2; /* files end in part of a block */
    double free_bytes = (double)disk.f_bavail * (double)disk.f_frsize;
    if (bytes > free_bytes) {
        return complain(FAILED, "the tiles need about %s, and the disk of %s has %s free: %s", size_text(bytes, needed),
                        bake->folder, size_text(free_bytes, room), FIX);
    }
    if (disk.f_files > 0 && cost.files > (double)disk.f_favail) {
        return complain(
            FAILED,
            "the tiles make about %.0f files, and the disk of %s can take %.0f more: give a larger --tile, or %s",
            cost.files, bake->folder, (double)disk.f_favail, FIX);
    }
    return DONE;
}

Exit bake_forecast(const Bake *bake, int64_t missing, bool is_dry_run) {
    const Call *call = bake->call;
    Cost cost;
    Exit status = estimate(bake, missing, &cost);
    if (status != DONE) {
        return status;
    }
    char size[32], time[32];
    int32_t threads = (int32_t)fmin(call->cores, fmax((double)missing, 1));
    if (missing > 0) {
        remark(call, "%" PRId64 " of %" PRId64 " tiles to bake: about %s, in about %s on %d %s", missing, bake->tiles,
               size_text(cost.bytes, size), duration_text(cost.cpu_s / threads, time), threads,
               threads == 1 ? "core" : "cores");
    } else {
        remark(call, "nothing to bake: %s has all %" PRId64 " tiles%s", bake->folder, bake_shard_tiles(bake),
               bake->shards > 1 ? " of this shard" : "");
    }
    if (is_dry_run && call->json) {
        printf("{\"tiles\": %" PRId64 ", \"to_bake\": %" PRId64 ", \"bytes\": %.0f, \"cpu_s\": %.1f}\n", bake->tiles,
               missing, cost.bytes, cost.cpu_s);
    }
    if (missing > 0 && is_dry_run) {
        check_room(bake, cost); /* it warns, since the real run may be elsewhere */
    }
    return missing > 0 && !is_dry_run ? check_room(bake, cost) : DONE;
}
