/* One cave, dug by the rules of its kind. */
#include "caves/digging.h"

bool cave_plan(Job *job, const CaveSite *site, CaveKind kind, uint64_t seed, Cave *cave) {
    ScratchMark mark = scratch_mark(job);
    Digging *dig = SCRATCH_ZEROED(job, Digging, 1);
    float *cover_m = SCRATCH(job, float, site->side * site->side);
    Storey *rock = SCRATCH_ZEROED(job, Storey, (site->side / 2 + 1) * (site->side / 2 + 1));
    *cave = (Cave){.kind = kind};
    if (!job_ok(job)) {
        return false;
    }
    dig->job = job;
    dig->site = site;
    dig->kind = kind;
    dig->seed = seed;
    dig->cover_m = cover_m;
    dig->rock = rock;
    dig_open_site(dig);
    bool is_dug = kind == CAVE_SEA ? dig_sea_cave(dig) : kind == CAVE_LAVA_TUBE ? dig_lava_tube(dig) : dig_karst(dig);
    if (is_dug) {
        dig_finish(dig, cave);
    }
    scratch_release(job, mark);
    return is_dug && job_ok(job);
}

void cave_free(Job *job, Cave *cave) {
    buffer_free(&job->host, &cave->mouths);
    buffer_free(&job->host, &cave->passages);
    buffer_free(&job->host, &cave->points);
}
