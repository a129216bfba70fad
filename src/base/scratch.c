/* A scratch stack that reuses its blocks: fresh pages cost more than most passes. */
#include "base/parallel.h"

#ifdef CUESTA_SANITIZED
enum { REUSE_BLOCKS = 0 }; /* a reused block would hide overruns and stale pointers from the sanitizer */
#else
enum { REUSE_BLOCKS = 1 };
#endif

struct ScratchBlock {
    ScratchBlock *next;
    size_t capacity_bytes;
};

enum { BLOCK_HEADER_BYTES = 16 };

/* The smallest spare that is large enough and not wastefully so. */
static ScratchBlock *take_spare(Job *job, size_t bytes) {
    ScratchBlock **best = NULL;
    for (ScratchBlock **link = &job->spare; *link; link = &(*link)->next) {
        size_t capacity = (*link)->capacity_bytes;
        if (capacity >= bytes && capacity / 4 <= bytes + 1024 && (!best || capacity < (*best)->capacity_bytes)) {
            best = link;
            if (capacity == bytes) {
                break;
            }
        }
    }
    ScratchBlock *block = best ? *best : NULL;
    if (block) {
        *best = block->next;
    }
    return block;
}

/* Spares that a larger request has outgrown would only add to the peak. */
static void free_spares_under(Job *job, size_t bytes) {
    for (ScratchBlock **link = &job->spare; *link;) {
        ScratchBlock *block = *link;
        if (block->capacity_bytes < bytes) {
            *link = block->next;
            host_release(&job->host, block);
        } else {
            link = &block->next;
        }
    }
}

void *scratch_take(Job *job, int64_t count, size_t item_bytes, bool zeroed) {
    if (!job_can_allocate(job, count, item_bytes)) {
        return NULL;
    }
    size_t bytes = (size_t)count * item_bytes;
    ScratchBlock *block = take_spare(job, bytes);
    if (!block) {
        free_spares_under(job, bytes / 5);
        block = job_allocate(job, (int64_t)bytes + BLOCK_HEADER_BYTES, 1);
        if (!block) {
            return NULL;
        }
        block->capacity_bytes = bytes;
    }
    block->next = job->in_use;
    job->in_use = block;
    void *memory = (char *)block + BLOCK_HEADER_BYTES;
    if (zeroed) {
        parallel_zero(job, memory, bytes);
    } else if (!REUSE_BLOCKS) {
        memset(memory, 0xff, bytes); /* under the sanitizer, an unset float reads as NaN */
    }
    return memory;
}

void scratch_release(Job *job, ScratchMark mark) {
    while (job->in_use != mark) {
        ScratchBlock *block = job->in_use;
        job->in_use = block->next;
        block->next = job->spare;
        job->spare = block;
    }
    if (!REUSE_BLOCKS) {
        scratch_free_spares(job);
    }
}

void scratch_free_spares(Job *job) { free_spares_under(job, SIZE_MAX); }
