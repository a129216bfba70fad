#include "world/feature_keys.h"

#include "people/districts.h"
#include "people/language.h"

enum { PARTS_ACROSS = 4, MOST_DEPTH = 5 };

typedef enum KeyPoint { AT_FIRST, AT_LAST, AT_WIDEST } KeyPoint;

static const struct {
    const char *noun;
    KeyPoint point;
    int32_t depth;
} KEYS[FEATURE_COUNT] = {
#define KEYED(kind, noun, point, depth) [FEATURE_##kind] = {noun, point, depth},
#include "world/tables/all.def"
};

static cuesta_point key_point(const cuesta_world *world, FeatureId kind, int32_t index) {
    int32_t count, chosen = 0;
    const cuesta_point *points = feature_points(world, kind, index, &count);
    for (int32_t i = 1; KEYS[kind].point != AT_FIRST && i < count; i++) {
        chosen = KEYS[kind].point == AT_LAST || points[i].width_m > points[chosen].width_m ? i : chosen;
    }
    return points ? points[chosen] : (cuesta_point){0, 0, 0, 0};
}

static void claim_key(Register *taken, FeatureId kind, District district, char key[KEY_BYTES]) {
    size_t length = text_format(key, KEY_BYTES, "%s-%d-%d", KEYS[kind].noun, district.col, district.row);
    for (int32_t depth = 0; depth < MOST_DEPTH; depth++) {
        if (depth >= KEYS[kind].depth && register_claim_hash(taken, hash_text(0, key))) {
            return;
        }
        int32_t col = (int32_t)(district.across *= PARTS_ACROSS), row = (int32_t)(district.down *= PARTS_ACROSS);
        district.across -= col;
        district.down -= row;
        length += text_format(key + length, KEY_BYTES - length, "-%d", row * PARTS_ACROSS + col);
    }
    for (int32_t twin = 2; !register_claim_hash(taken, hash_text(0, key)); twin++) { /* they share one spot */
        text_format(key + length, KEY_BYTES - length, "-%d", twin);
    }
}

void features_key_by_place(Job *job, cuesta_world *world, FeatureId kind) {
    ScratchMark mark = scratch_mark(job);
    Districts districts = districts_of(&world->grid);
    Register taken = register_new(job, feature_count(world, kind));
    for (int32_t index = 0; job_ok(job) && index < feature_count(world, kind); index++) {
        cuesta_point at = key_point(world, kind, index);
        char key[KEY_BYTES];
        claim_key(&taken, kind, district_at(&districts, at.x_m / world->grid.cell_m, at.y_m / world->grid.row_m), key);
        column_put_text(job, world, world->features[kind].key, index, key);
    }
    scratch_release(job, mark);
}

void feature_key_by_mark(Job *job, cuesta_world *world, FeatureId kind, int32_t index, uint64_t mark) {
    char key[KEY_BYTES];
    text_format(key, sizeof key, "%s-%016llx", KEYS[kind].noun, (unsigned long long)mark);
    column_put_text(job, world, world->features[kind].key, index, key);
}
