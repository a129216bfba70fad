/* A large world spends a fifth of its time being handed fresh 4 KB pages, which threads cannot share out. Huge pages
 * take most of that away where the system has them. */
#include "call/command.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20, PAGE_BYTES = 4096 };

static void *allocate_in_huge_pages(void *user, size_t bytes) {
    (void)user;
    char *memory = malloc(bytes);
#ifdef MADV_HUGEPAGE
    if (memory && bytes >= 2 * (size_t)HUGE_PAGE_BYTES) {
        size_t before = (uintptr_t)memory % PAGE_BYTES;
        madvise(memory - before, bytes + before, MADV_HUGEPAGE);
    }
#endif
    return memory;
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

cuesta_host command_line_host(void) {
    cuesta_host host = cuesta_default_host();
    host.allocate = allocate_in_huge_pages;
    host.release = release;
    return host;
}
