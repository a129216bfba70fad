/* This shard's tiles, one to a thread. */
#include "bake/bake.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MOST_WORKERS = 1024, WORKER_STACK_BYTES = 8 << 20, BYTES_EACH_SAMPLE = 400 };

typedef struct Oven {
    const Bake *bake;
    cuesta_host host;
    const BakeFolder *folder;
    atomic_int failure; /* the first Exit that was not DONE */
    _Atomic int64_t next;
    pthread_mutex_t lock; /* over the rest */
    int64_t done;
} Oven;

static int should_stop(void *user, const char *stage, float done) {
    (void)stage;
    (void)done;
    return stop_is_asked() || ((Oven *)user)->failure != DONE;
}

static bool take_missing_tile(Oven *oven, Tile *tile) {
    for (int64_t number; !should_stop(oven, NULL, 0) && (number = oven->next++) < bake_shard_tiles(oven->bake);) {
        *tile = bake_shard_tile(oven->bake, number);
        if (!(oven->folder->is_done[number / 8] >> number % 8 & 1)) {
            return true;
        }
        bake_remove_parts(oven->bake, tile);
    }
    return false;
}

static void *work(void *user) {
    Oven *oven = user;
    const Bake *bake = oven->bake;
    for (Tile tile; take_missing_tile(oven, &tile);) {
        Batch batch = {.folder = bake->folder, .token = bake->fingerprint};
        bake_add_tile(bake, &oven->host, tile, bake->side, &batch);
        batch_put_in_place(&batch);
        Exit status = batch_end(&batch);
        pthread_mutex_lock(&oven->lock);
        if (status == DONE) {
            progress_of_tiles(bake->call, ++oven->done, oven->folder->missing);
        } else if (oven->failure == DONE) {
            oven->failure = (int)status;
        }
        pthread_mutex_unlock(&oven->lock);
    }
    return NULL;
}

/* Where tiles are few or large, fewer are made at once, each by several threads. */
static int32_t count_workers(const Bake *bake, int64_t missing) {
    double memory_bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double fitting = memory_bytes / 2 / ((double)BYTES_EACH_SAMPLE * bake->side * bake->side);
    return (int32_t)fmax(fmin(fmin(bake->call->cores, MOST_WORKERS), fmin((double)missing, fitting)), 1);
}

static void run_workers(Oven *oven, int32_t count) {
    pthread_t threads[MOST_WORKERS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    int32_t started = 0;
    while (started < count - 1 && pthread_create(&threads[started], &attributes, work, oven) == 0) {
        started++;
    }
    work(oven);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
    pthread_attr_destroy(&attributes);
}

Exit bake_run(const Bake *bake, const BakeFolder *folder) {
    const Call *call = bake->call;
    int64_t missing = folder->missing;
    int32_t workers = count_workers(bake, missing);
    Oven oven = {.bake = bake, .host = call->host, .folder = folder, .lock = PTHREAD_MUTEX_INITIALIZER};
    oven.host.threads = (int32_t)fmin(ceil((double)call->cores / workers), call->host.threads);
    oven.host.user = &oven;
    oven.host.progress = should_stop;
    oven.host.clock_ms = NULL;
    progress_of_tiles(call, 0, missing);
    run_workers(&oven, workers);
    if (should_stop(&oven, NULL, 0)) {
        complain(FAILED, "stopped after %" PRId64 " of %" PRId64 " tiles, which are kept; the same command resumes",
                 oven.done, missing);
    } else if (missing > 0) {
        remark(call, "wrote %" PRId64 " %s in %s%s", oven.done, oven.done == 1 ? "tile" : "tiles", bake->folder,
               bake->is_pyramid ? "; open index.html there" : "");
    }
    return (Exit)oven.failure;
}
