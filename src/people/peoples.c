#include "people/peoples.h"

#include "base/hash.h"
#include "life/site.h"

#define CLIMATE_TOLERANCE_C 16.0f
#define RAIN_TOLERANCE 2.4f /* in doublings */

static float liking_for(const Folk *folk, const Tract *tract) {
    float warmth = (tract->temperature_c - (float)folk->temperature_c) / CLIMATE_TOLERANCE_C;
    float rain = log2_f((tract->precipitation_mm + 150) / ((float)folk->precipitation_mm + 150)) / RAIN_TOLERANCE;
    float ground = 0;
    for (int32_t trait = 0; trait < TRAITS; trait++) { /* those who love a thing also miss it */
        float liking = (float)folk->liking[trait];
        ground += liking * (liking > 0 ? 2.5f * tract->trait[trait] - 1.9f : 2.5f * tract->trait[trait]);
    }
    return exp_f(min_f(ground, 0.7f) - warmth * warmth - rain * rain);
}

/* Herds and fish feed a few where crops fail, and a people lives off the ground that it loves. */
static float food_for(const Folk *folk, const Tract *tract) {
    float alive = tract->is_ice ? 0 : smoothstep(-14, 2, tract->temperature_c);
    float food = tract->fertility + alive * (0.05f * smoothstep(100, 500, tract->precipitation_mm) +
                                             0.08f * tract->trait[TRAIT_COAST] + 0.2f * tract->river);
    for (int32_t trait = 0; folk && trait < TRAITS; trait++) {
        food = max_f(food, 0.7f * ((float)folk->liking[trait] - 0.3f) * tract->trait[trait]);
    }
    return tract->land * food;
}

/* Humans suit themselves to where they began. */
static Folk folk_of_hearth(const Tract *hearth, uint64_t seed) {
    Folk folk = {.temperature_c = round_i(hearth->temperature_c),
                 .precipitation_mm = 10 * round_i(hearth->precipitation_mm / 10),
                 .vigour = round_i(random_between(seed, TRAITS, 8.5f, 12)) / 10.0};
    for (int32_t trait = 0; trait < TRAITS; trait++) {
        float liking = 0.25f * hearth->trait[trait] + random_between(seed, trait, -0.15f, 0.1f);
        folk.liking[trait] = round_i(10 * liking) / 10.0;
    }
    return folk;
}

/* A place that a people might begin in. */
typedef struct Hearth {
    int32_t tract;
    Vec3 place;
    float promise, apart_m; /* from the nearest that is taken */
} Hearth;

/* The one that promises most, well away from those taken; NULL if none is left. */
static const Hearth *choose_hearth(const Homeland *land, const Folk *folk, const Hearth *hearths, int32_t count,
                                   float spacing_m) {
    const Hearth *best = NULL;
    float most = 0, per_m = 1 / ((folk ? 0.5f : 1.2f) * spacing_m);
    for (const Hearth *hearth = hearths; hearth < hearths + count; hearth++) {
        float worth =
            square_f(min_f(hearth->apart_m * per_m, 1)) *
            (folk ? liking_for(folk, &land->tracts[hearth->tract]) * sqrtf(sqrtf(hearth->promise)) : hearth->promise);
        best = worth > most ? hearth : best;
        most = max_f(most, worth);
    }
    return best;
}

/* The first hearths, which lie far apart, found families; later ones speak a dialect of the nearest. */
static void give_language(const Homeland *land, Peoples *peoples, int32_t index, int32_t families) {
    People *people = &peoples->all[index];
    uint64_t seed = hash_index(hash_text(land->seed, "language"), index);
    int32_t voice = names_find(voice_names(), people->folk.voice);
    float nearest_m = FAR_M;
    people->parent = index;
    for (int32_t other = 0; voice < 0 && index >= families && other < index; other++) {
        const People *elder = &peoples->all[other];
        float apart_m =
            vec_length(vec_sub(place_of_cell(&land->grid, people->hearth), place_of_cell(&land->grid, elder->hearth)));
        if (elder->parent == other && !elder->folk.voice[0] && apart_m < nearest_m) {
            nearest_m = apart_m;
            people->parent = other;
        }
    }
    /* A stride of 5 visits every voice before any comes twice. */
    int32_t next_voice = ((int32_t)(hash_text(land->seed, "voice") >> 48) + 5 * index) % voice_names().count;
    people->language = people->parent == index ? language_new(seed, voice < 0 ? next_voice : voice)
                                               : language_dialect(&peoples->all[people->parent].language, seed);
}

static void found_hearths(Job *job, const Homeland *land, Peoples *peoples, const Folk *own, int32_t own_count,
                          int32_t count) {
    const Grid *grid = &land->grid;
    ScratchMark mark = scratch_mark(job);
    float spacing_m = sqrtf(land->land_m2 / (float)count) + 1, *promise = FIELD(job, grid);
    Hearth *hearths = SCRATCH(job, Hearth, grid_cells(grid));
    int32_t anchored = 0, listed = 0;
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        promise[i] = land->tracts[i].land > 0 ? food_for(NULL, &land->tracts[i]) + 0.002f : 0;
        anchored += land->tracts[i].anchor >= 0;
    }
    field_blur(job, grid, promise, 0.15f * spacing_m);
    for (int32_t i = 0; job_ok(job) && i<grid_cells(grid); i += anchored> 2000 ? 3 : 1) {
        if (land->tracts[i].anchor >= 0) {
            hearths[listed++] = (Hearth){i, place_of_cell(grid, i), sqrtf(max_f(promise[i], 1e-9f)), FAR_M};
        }
    }
    for (int32_t index = 0; job_ok(job) && index < count; index++) {
        const Hearth *taken = choose_hearth(land, index < own_count ? &own[index] : NULL, hearths, listed, spacing_m);
        if (!taken) {
            break;
        }
        People *people = &peoples->all[peoples->count++];
        people->folk =
            index < own_count ? own[index] : folk_of_hearth(&land->tracts[taken->tract], hash_index(land->seed, index));
        people->hearth = taken->tract;
        give_language(land, peoples, index, own_count + (2 * (count - own_count) + 4) / 5);
        for (Hearth *hearth = hearths; hearth < hearths + listed; hearth++) {
            hearth->apart_m = min_f(hearth->apart_m, vec_length(vec_sub(hearth->place, taken->place)));
        }
    }
    scratch_release(job, mark);
}

/* A border settles where crossing is dearest. Rivers and shores are thin, so each costs a share of the way between
 * hearths, whatever a tract's size. */
static float toll_for(const Folk *folk, const Tract *tract, float liking, float spacing_tracts) {
    float barrier = 0.5f * smoothstep(0.45f, 0.8f, tract->river) + (tract->open_sea > 0 ? 0.15f : 0);
    float climb = 3 * tract->trait[TRAIT_MOUNTAINS] * (1 - max_f((float)folk->liking[TRAIT_MOUNTAINS], 0));
    float by_sea = 2.2f - 1.2f * (float)folk->liking[TRAIT_COAST];
    return (tract->land > 0 ? 1 / (0.12f + liking) + climb + barrier * spacing_tracts : by_sea) / (float)folk->vigour;
}

/* All spread at once, each at its own tolls, and a tract goes to the first to reach it. */
static void race_from_hearths(Job *job, const Homeland *land, Peoples *peoples) {
    const Grid *grid = &land->grid;
    float *cost = FIELD(job, grid), *steps_m = SCRATCH(job, float, HEADINGS * grid->height);
    float spacing_tracts = sqrtf(land->land_m2 / (float)peoples->count) / cell_side_m(grid);
    Queue queue = {NULL, 0, 0};
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        cost[i] = PATH_UNREACHED;
    }
    for (int32_t row = 0; job_ok(job) && row < grid->height; row++) {
        grid_steps_m(grid, row, steps_m + HEADINGS * row);
    }
    for (int32_t index = 0; job_ok(job) && index < peoples->count; index++) {
        cost[peoples->all[index].hearth] = 0;
        peoples->owner[peoples->all[index].hearth] = (uint8_t)index;
        queue_push(job, &queue, 0, peoples->all[index].hearth);
    }
    while (queue.count > 0 && job_ok(job)) {
        uint64_t entry = queue_pop(&queue);
        int32_t here = queued_item(entry), col = here % grid->width, row = here / grid->width;
        if (queued_cost(entry) > cost[here]) {
            continue;
        }
        const Folk *folk = &peoples->all[peoples->owner[here]].folk;
        const Tract *tract = &land->tracts[here];
        if (tract->land > 0) {
            peoples->liking[here] = liking_for(folk, tract);
            peoples->food[here] = food_for(folk, tract);
        }
        float toll = toll_for(folk, tract, peoples->liking[here], spacing_tracts);
        for (int32_t heading = 0; heading < HEADINGS; heading += 2) { /* a diagonal step could slip through a river */
            int32_t there = grid_neighbour(grid, col, row, heading);
            float arrival = cost[here] + toll * steps_m[HEADINGS * row + heading];
            if (there >= 0 && arrival < cost[there]) {
                cost[there] = arrival;
                peoples->owner[there] = peoples->owner[here];
                queue_push(job, &queue, arrival, there);
            }
        }
    }
}

Peoples peoples_spread(Job *job, const Homeland *land, const Folk *own, int32_t own_count, int32_t count) {
    const Grid *grid = &land->grid;
    Peoples peoples = {.all = SCRATCH(job, People, count)};
    peoples.owner = SCRATCH_ZEROED(job, uint8_t, grid_cells(grid));
    peoples.liking = FIELD_ZEROED(job, grid);
    peoples.food = FIELD_ZEROED(job, grid);
    ScratchMark mark = scratch_mark(job);
    if (count > 0) {
        found_hearths(job, land, &peoples, own, own_count, count);
    }
    if (peoples.count > 0) {
        race_from_hearths(job, land, &peoples);
    }
    scratch_release(job, mark);
    return peoples;
}
