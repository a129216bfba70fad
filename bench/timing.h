#ifndef CUESTA_BENCH_TIMING_H
#define CUESTA_BENCH_TIMING_H

#include <stdint.h>
#include <stdlib.h>
#include <time.h>

static inline double read_clock_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static inline double cpu_ms(void) { return read_clock_ms(CLOCK_PROCESS_CPUTIME_ID); }

static inline int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* The unit of all our timings: the CPU time that qsort takes over 2^20 floats, the least of some runs. */
static inline double yardstick_ms(int runs) {
    enum { FLOATS = 1 << 20 };
    static float values[FLOATS];
    double least_ms = 1e30;
    for (int run = 0; run < runs; run++) {
        for (uint32_t i = 0, state = 1; i < FLOATS; i++) {
            values[i] = (float)((state = state * 1664525u + 1013904223u) >> 8);
        }
        double started_ms = cpu_ms();
        qsort(values, FLOATS, sizeof *values, compare_floats);
        double taken_ms = cpu_ms() - started_ms;
        least_ms = taken_ms < least_ms ? taken_ms : least_ms;
    }
    return least_ms;
}

#endif
