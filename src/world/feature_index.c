/* Building a table's index, and finding a feature by its id, name or key. */
#include "world/feature_index.h"

#include "base/sort.h"
#include "world/world.h"

enum { PIECE_STEPS = 8, MORTON_BITS = 12 };

static int32_t list_pieces(const cuesta_world *world, FeatureId kind, FeaturePiece *pieces) {
    FeatureShape shape = feature_kind(kind)->shape;
    const int32_t *ends = world->features[kind].point_ends.bytes;
    int32_t count = 0, steps = shape == SHAPE_LINE || shape == SHAPE_RIBBON ? PIECE_STEPS : INT32_MAX;
    for (int32_t index = 0, first = 0; index < feature_count(world, kind); first = ends[index++]) {
        for (int32_t left = ends[index] - first; left > 0; count++) {
            if (pieces) {
                pieces[count] = (FeaturePiece){index, ends[index] - left, min_i(left - 1, steps) + 1};
            }
            left = left - 1 > steps ? left - steps : 0;
        }
    }
    return count;
}

static Box box_of_piece(const cuesta_point *points, FeaturePiece piece) {
    const cuesta_point *first = points + piece.first;
    Box box = box_between(*first, *first);
    float widest_m = 0;
    for (const cuesta_point *at = first; at < first + piece.count; at++) {
        box = boxes_joined(box, box_between(*at, *at));
        widest_m = max_f(widest_m, at->width_m);
    }
    return box_grown(box, widest_m / 2);
}

/* Puts a 0 before each bit. */
INLINE uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ffu;
    bits = (bits | bits << 4) & 0x0f0f0f0fu;
    bits = (bits | bits << 2) & 0x33333333u;
    return (bits | bits << 1) & 0x55555555u;
}

/* By their first points. A code of 24 bits is exact as a float. */
static void sort_pieces(Job *job, const cuesta_point *points, const FeaturePiece *pieces, BoxTree *tree) {
    Ranked *order = SCRATCH(job, Ranked, tree->piece_count);
    Box all = box_between(points[0], points[0]);
    for (int32_t i = 0; i < tree->piece_count; i++) {
        all = boxes_joined(all, box_between(points[pieces[i].first], points[pieces[i].first]));
    }
    double per_m = ((1 << MORTON_BITS) - 1) / max_d(max_d(all.east - all.west, all.south - all.north), 1e-3);
    for (int32_t i = 0; order && i < tree->piece_count; i++) {
        const cuesta_point *at = &points[pieces[i].first];
        uint32_t col = (uint32_t)((at->x_m - all.west) * per_m), row = (uint32_t)((at->y_m - all.north) * per_m);
        order[i] = (Ranked){(float)(spread_bits(col) | spread_bits(row) << 1), i};
    }
    sort_ranked(job, order, tree->piece_count);
    for (int32_t i = 0; job_ok(job) && i < tree->piece_count; i++) {
        tree->pieces[i] = pieces[order[i].item];
    }
}

static void bound_pieces(Job *job, const cuesta_point *points, BoxTree *tree) {
    int32_t count = tree->piece_count;
    do {
        count = (count - 1) / BOX_TREE_FAN + 1;
        tree->level_starts[tree->levels + 1] = tree->level_starts[tree->levels] + count;
        tree->levels++;
    } while (count > 1);
    tree->boxes = job_allocate(job, tree->level_starts[tree->levels], sizeof(Box));
    for (int32_t level = 0; tree->boxes && level < tree->levels; level++) {
        Box *boxes = tree->boxes + tree->level_starts[level];
        for (int32_t i = 0, below = box_tree_count_below(tree, level); i < below; i++) {
            Box box = level ? boxes[i - below] : box_of_piece(points, tree->pieces[i]);
            boxes[i / BOX_TREE_FAN] = i % BOX_TREE_FAN ? boxes_joined(boxes[i / BOX_TREE_FAN], box) : box;
        }
    }
}

static void index_places(Job *job, const cuesta_world *world, FeatureId kind, FeatureIndex *index) {
    const cuesta_point *points = world->features[kind].points.bytes;
    BoxTree *tree = &index->tree;
    if ((tree->piece_count = list_pieces(world, kind, NULL)) == 0) {
        return;
    }
    ScratchMark mark = scratch_mark(job);
    FeaturePiece *pieces = SCRATCH(job, FeaturePiece, tree->piece_count);
    tree->pieces = job_allocate(job, tree->piece_count, sizeof *pieces);
    if (job_ok(job)) {
        list_pieces(world, kind, pieces);
        sort_pieces(job, points, pieces, tree);
        bound_pieces(job, points, tree);
    }
    for (int32_t i = 0; job_ok(job) && i < tree->piece_count; i++) {
        const cuesta_point *first = points + pieces[i].first;
        for (const cuesta_point *at = first + 1; at < first + pieces[i].count; at++) {
            double step_m = abs_d(at->x_m - at[-1].x_m) + abs_d(at->y_m - at[-1].y_m);
            index->longest_step_m = max_d(index->longest_step_m, step_m);
            index->widest_m = max_d(index->widest_m, max_f(at->width_m, at[-1].width_m));
        }
    }
    scratch_release(job, mark);
}

/* Text, or else an id. */
typedef struct Sought {
    const char *text;
    double id;
} Sought;

INLINE Sought sought_in(const cuesta_world *world, ColumnId id, int32_t index) {
    return column_place(id) ? (Sought){column_text(world, id, index), 0}
                            : (Sought){NULL, feature_id(world, column_kind(id), index)};
}

INLINE bool is_sought(const cuesta_world *world, ColumnId id, int32_t index, Sought sought) {
    return sought.text ? text_equal(column_text(world, id, index), sought.text)
                       : feature_id(world, column_kind(id), index) == sought.id;
}

/* The slot that holds it, or the empty one that would. */
INLINE int32_t *feature_slot(const cuesta_world *world, ColumnId id, FeatureSlots table, Sought sought) {
    uint64_t bits;
    sought.id += 0.0; /* -0 is 0 */
    memcpy(&bits, &sought.id, sizeof bits);
    uint32_t slot = (uint32_t)(sought.text ? hash_text(0, sought.text) : mix64(bits)) & table.mask;
    while (table.slots[slot] && !is_sought(world, id, table.slots[slot] - 1, sought)) {
        slot = (slot + 1) & table.mask;
    }
    return &table.slots[slot];
}

static FeatureSlots index_column(Job *job, const cuesta_world *world, ColumnId id) {
    FeatureSlots table = {NULL, 1};
    int32_t count = id == NO_COLUMN ? 0 : feature_count(world, column_kind(id));
    while (table.mask / 2 < (uint32_t)count) {
        table.mask = 2 * table.mask + 1;
    }
    if (count > 0 && (table.slots = job_allocate(job, (int64_t)table.mask + 1, sizeof(int32_t))) != NULL) {
        memset(table.slots, 0, ((size_t)table.mask + 1) * sizeof(int32_t));
        for (int32_t index = 0; index < count; index++) {
            int32_t *slot = feature_slot(world, id, table, sought_in(world, id, index));
            *slot = *slot ? *slot : index + 1;
        }
    }
    return table;
}

void features_index(Job *job, cuesta_world *world) {
    for (FeatureId kind = 0; kind < FEATURE_COUNT && job_ok(job); kind++) {
        const FeatureTable *table = &world->features[kind];
        FeatureIndex *index = &world->indices[kind];
        if (index->count != table->count) {
            feature_index_free(&job->host, index);
            index_places(job, world, kind, index);
            index->by_id = index_column(job, world, column_at(kind, 0));
            index->by_name = index_column(job, world, table->name);
            index->by_key = index_column(job, world, table->key);
            index->count = table->count;
        }
        if (!job_ok(job)) {
            feature_index_free(&job->host, index);
        }
    }
}

void feature_index_free(const cuesta_host *host, FeatureIndex *index) {
    void *const parts[] = {index->tree.pieces, index->tree.boxes, index->by_id.slots, index->by_name.slots,
                           index->by_key.slots};
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        host_release(host, parts[i]);
    }
    *index = (FeatureIndex){0};
}

static int32_t find_sought(const cuesta_world *world, ColumnId id, FeatureSlots table, Sought sought) {
    int32_t found = table.slots ? *feature_slot(world, id, table, sought) - 1 : -1;
    for (int32_t index = world->indices[column_kind(id)].count;
         found < 0 && index < feature_count(world, column_kind(id)); index++) {
        found = is_sought(world, id, index, sought) ? index : -1;
    }
    return found;
}

int32_t feature_by_id(const cuesta_world *world, FeatureId kind, double id) {
    return find_sought(world, column_at(kind, 0), world->indices[kind].by_id, (Sought){NULL, id});
}

int32_t feature_by_name(const cuesta_world *world, FeatureId kind, const char *name) {
    ColumnId id = world->features[kind].name;
    return id == NO_COLUMN || !*name ? -1 : find_sought(world, id, world->indices[kind].by_name, (Sought){name, 0});
}

int32_t feature_by_key(const cuesta_world *world, FeatureId kind, const char *key) {
    ColumnId id = world->features[kind].key;
    return id == NO_COLUMN || !*key ? -1 : find_sought(world, id, world->indices[kind].by_key, (Sought){key, 0});
}
