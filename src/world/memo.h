/* What calls on a world have worked out, and later calls on any thread may use again. It changes only their time. */
#ifndef CUESTA_WORLD_MEMO_H
#define CUESTA_WORLD_MEMO_H

#include "base/platform.h"

enum { MEMO_NOTES = 64, MEMO_BYTES = 40 << 20 };

typedef struct Memo {
    volatile long lock;
    uint64_t clock;
    struct Note {
        void *block; /* from malloc(), and never changed */
        size_t bytes;
        uint64_t used_at;
        int32_t readers;
    } notes[MEMO_NOTES];
} Memo;

/* One call's hold on the notes that it has found. */
typedef struct MemoReader {
    Memo *memo;
    uint64_t held; /* a bit for each note */
} MemoReader;

/* A block that `suits`, or NULL. It lasts until memo_let_go(). */
const void *memo_find(MemoReader *reader, bool (*suits)(const void *block, const void *wanted), const void *wanted);
void memo_let_go(MemoReader *reader);

/* Takes over a block, in place of those that have lain unused the longest. */
void memo_keep(MemoReader *reader, void *block, size_t bytes);

void memo_free(Memo *memo);

#endif
