/* A progress bar on standard error. */
#include "call/command.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, SHOW_AFTER_MS = 400, REDRAW_MS = 80, FIRST_LINE_MS = 2000, LONGEST_SILENCE_MS = 60000 };

static struct {
    double started_ms, drawn_ms;
    bool is_showing;
} bar;

static double steady_ms(void *unused) {
    (void)unused;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int draw_bar(void *unused, const char *stage, float done) {
    double now_ms = steady_ms(unused);
    if (now_ms - bar.started_ms >= SHOW_AFTER_MS && now_ms - bar.drawn_ms >= REDRAW_MS) {
        int filled = (int)(done * BAR_WIDTH);
        fprintf(stderr, "\r[%.*s%*s] %3.0f%% %s\033[K", filled, "##############################", BAR_WIDTH - filled,
                "", 100 * done, stage);
        bar.drawn_ms = now_ms;
        bar.is_showing = true;
    }
    return 0;
}

const char *duration_text(double seconds, char text[32]) {
    static const struct {
        const char *name;
        double seconds;
    } UNITS[] = {{"s", 1}, {"min", 60}, {"hours", 3600}, {"days", 86400}};
    int unit = 3;
    while (unit > 0 && seconds < 1.5 * UNITS[unit].seconds) {
        unit--;
    }
    double count = fmax(seconds / UNITS[unit].seconds, 1);
    snprintf(text, 32, "%.*f %s", unit >= 2 && count < 10, count, UNITS[unit].name);
    return text;
}

void progress_of_tiles(const Call *call, int64_t done, int64_t count) {
    double now_ms = steady_ms(NULL);
    if (done == 0) {
        bar.started_ms = bar.drawn_ms = now_ms;
    }
    if (done == 0 || done == count || call->quiet) {
        return;
    }
    char text[128], left[32];
    double elapsed_ms = now_ms - bar.started_ms, share = (double)done / (double)count;
    snprintf(text, sizeof text, "%" PRId64 " of %" PRId64 " tiles, %s left", done, count,
             duration_text(elapsed_ms / 1e3 * (1 - share) / share, left));
    flockfile(stderr);
    if (call->host.progress) {
        draw_bar(NULL, text, (float)share);
    } else if (now_ms - bar.drawn_ms >= fmin(fmax(elapsed_ms / 3, FIRST_LINE_MS), LONGEST_SILENCE_MS)) {
        fprintf(stderr, "cuesta: %s\n", text);
        bar.drawn_ms = now_ms;
    }
    funlockfile(stderr);
}

void progress_attach(Call *call) {
    bar.started_ms = steady_ms(NULL);
    call->host.clock_ms = steady_ms;
    call->host.progress = !call->quiet && isatty(STDERR_FILENO) ? draw_bar : NULL;
}

void progress_clear(void) {
    if (bar.is_showing) {
        fputs("\r\033[K", stderr);
        bar.is_showing = false;
    }
}
