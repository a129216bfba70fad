#include "world/memo.h"

#include <stdlib.h>

/* It is held for a few hundred instructions, so waiting threads spin. */
#if defined(_MSC_VER)
#include <intrin.h>
#define SWAP_LOCK(memo, value) _InterlockedExchange(&(memo)->lock, value)
#else
#define SWAP_LOCK(memo, value) __atomic_exchange_n(&(memo)->lock, value, __ATOMIC_ACQ_REL)
#endif

static void lock_memo(Memo *memo) {
    while (SWAP_LOCK(memo, 1)) {
    }
}

static void unlock_memo(Memo *memo) { (void)SWAP_LOCK(memo, 0); }

const void *memo_find(MemoReader *reader, bool (*suits)(const void *block, const void *wanted), const void *wanted) {
    Memo *memo = reader->memo;
    const void *found = NULL;
    lock_memo(memo);
    for (int32_t i = 0; i < MEMO_NOTES && !found; i++) {
        struct Note *note = &memo->notes[i];
        if (note->block && suits(note->block, wanted)) {
            found = note->block;
            note->used_at = ++memo->clock;
            note->readers += !(reader->held >> i & 1);
            reader->held |= (uint64_t)1 << i;
        }
    }
    unlock_memo(memo);
    return found;
}

void memo_let_go(MemoReader *reader) {
    if (reader->held) {
        lock_memo(reader->memo);
        for (int32_t i = 0; i < MEMO_NOTES; i++) {
            reader->memo->notes[i].readers -= (int32_t)(reader->held >> i & 1);
        }
        unlock_memo(reader->memo);
    }
    reader->held = 0;
}

void memo_keep(MemoReader *reader, void *block, size_t bytes) {
    Memo *memo = reader->memo;
    while (block) {
        struct Note *empty = NULL, *oldest = NULL;
        size_t total = bytes;
        void *dropped = NULL;
        lock_memo(memo);
        for (struct Note *note = memo->notes; note < memo->notes + MEMO_NOTES; note++) {
            total += note->bytes;
            empty = note->block ? empty : note;
            oldest = note->block && !note->readers && (!oldest || note->used_at < oldest->used_at) ? note : oldest;
        }
        if (empty && total <= MEMO_BYTES) {
            *empty = (struct Note){block, bytes, ++memo->clock, 0};
            block = NULL;
        } else if (oldest) {
            dropped = oldest->block;
            *oldest = (struct Note){0};
        } else {
            dropped = block;
            block = NULL;
        }
        unlock_memo(memo);
        free(dropped);
    }
}

void memo_free(Memo *memo) {
    for (int32_t i = 0; i < MEMO_NOTES; i++) {
        free(memo->notes[i].block);
    }
}
