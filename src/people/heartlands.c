/* Recursive coordinate bisection (Berger and Bokhari 1987) along directions that the seed chooses, rounded off by a few
 * steps of Lloyd's relaxation (1982). */
#include "people/heartlands.h"

#include "base/hash.h"
#include "base/sort.h"
#include "cuesta/people.h"

enum { MOST_KIN = 3, RELAXATIONS = 2 };

/* Holdings `first` up to `end`, for `count` heartlands from `heartland` on. */
typedef struct Share {
    int32_t first, end, heartland, count;
    Vec3 along; /* the direction in which to cut it next */
} Share;

static Vec3 middle_of(const Holding *holdings, int32_t count) {
    double x = 0, y = 0, z = 0, worth = 1e-30;
    for (const Holding *at = holdings; at < holdings + count; at++) {
        x += (double)at->worth * at->place.x;
        y += (double)at->worth * at->place.y;
        z += (double)at->worth * at->place.z;
        worth += at->worth;
    }
    return (Vec3){(float)(x / worth), (float)(y / worth), (float)(z / worth)};
}

/* Sorts a share along its direction, and returns how many holdings make up so much of its worth. */
static int32_t cut_share(Job *job, Holding *holdings, int32_t count, Vec3 along, double fraction) {
    ScratchMark mark = scratch_mark(job);
    Ranked *order = SCRATCH(job, Ranked, count);
    Holding *unsorted = SCRATCH(job, Holding, count);
    double worth = 0, before = 0;
    int32_t cut = 0;
    for (int32_t i = 0; job_ok(job) && i < count; i++) {
        unsorted[i] = holdings[i];
        order[i] = (Ranked){vec_dot(holdings[i].place, along), i};
        worth += holdings[i].worth;
    }
    sort_ranked(job, order, count);
    for (int32_t i = 0; job_ok(job) && i < count; i++) {
        holdings[i] = unsorted[order[i].item];
        cut += before + holdings[i].worth / 2 < fraction * worth;
        before += holdings[i].worth;
    }
    scratch_release(job, mark);
    return cut;
}

static void bisect(Job *job, bool is_globe, Holding *holdings, Share whole, Heartland *heartlands) {
    Share pending[CUESTA_MAX_PEOPLES] = {whole};
    for (int32_t left = 1; left > 0;) {
        Share share = pending[--left];
        for (int32_t i = 0; share.count <= MOST_KIN && i < share.count; i++) {
            Heartland *own = &heartlands[share.heartland + i];
            own->eldest = own->eldest < 0 ? share.heartland : own->eldest;
        }
        if (share.count == 1) {
            for (int32_t i = share.first; i < share.end; i++) {
                holdings[i].heartland = share.heartland;
            }
            continue;
        }
        int32_t lower = share.count / 2, size = share.end - share.first;
        int32_t cut =
            share.first + cut_share(job, holdings + share.first, size, share.along, (double)lower / share.count);
        /* The next cut crosses this one. */
        Vec3 next[2];
        for (int32_t side = 0; side < 2; side++) {
            Vec3 up = is_globe
                          ? middle_of(holdings + (side ? cut : share.first), side ? share.end - cut : cut - share.first)
                          : (Vec3){0, 0, 1};
            next[side] = vec_unit(vec_cross(vec_unit(up), share.along));
        }
        pending[left++] = (Share){share.first, cut, share.heartland, lower, next[0]};
        pending[left++] = (Share){cut, share.end, share.heartland + lower, share.count - lower, next[1]};
    }
}

/* Moves each heartland to the middle of its holdings, and gives each holding to the nearest. */
static void relax(Holding *holdings, int32_t holding_count, Heartland *heartlands, int32_t count) {
    double sums[CUESTA_MAX_PEOPLES][4] = {{0}};
    for (const Holding *at = holdings; at < holdings + holding_count; at++) {
        const float parts[] = {at->place.x, at->place.y, at->place.z, 1};
        for (int32_t i = 0; i < 4; i++) {
            sums[at->heartland][i] += (double)at->worth * parts[i];
        }
    }
    for (int32_t i = 0; i < count; i++) {
        const double *sum = sums[i];
        if (sum[3] > 0) {
            heartlands[i].middle = (Vec3){(float)(sum[0] / sum[3]), (float)(sum[1] / sum[3]), (float)(sum[2] / sum[3])};
        }
    }
    for (Holding *at = holdings; at < holdings + holding_count; at++) {
        float least_m2 = 0;
        for (int32_t i = 0; i < count; i++) {
            Vec3 apart = vec_sub(at->place, heartlands[i].middle);
            float apart_m2 = vec_dot(apart, apart);
            at->heartland = i == 0 || apart_m2 < least_m2 ? i : at->heartland;
            least_m2 = i == 0 ? apart_m2 : min_f(least_m2, apart_m2);
        }
    }
}

void find_heartlands(Job *job, uint64_t seed, bool is_globe, Holding *holdings, int32_t holding_count,
                     Heartland *heartlands, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        heartlands[i] = (Heartland){holdings[i % holding_count].place, -1};
    }
    float heading = 2 * PI_F * random_unit(seed, 0);
    Share whole = {0, holding_count, 0, count, {cos_f(heading), sin_f(heading), 0}};
    bisect(job, is_globe, holdings, whole, heartlands);
    for (int32_t step = 0; step <= RELAXATIONS && job_ok(job); step++) {
        relax(holdings, holding_count, heartlands, count);
    }
}
