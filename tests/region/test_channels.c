/* The pattern that a river's channel takes follows from its slope and width. */
#include "support/testing.h"

#include "region/water/course.h"

#define LENGTH_M 2e5
#define WIDTH_M 200.0f

typedef struct Pattern {
    double sinuosity, side_channels, oxbows; /* the last two by length, over the valley's */
} Pattern;

static Pattern pattern_at(float slope) {
    Job job;
    job_begin(&job, NULL);
    Span straight = {.from = {{0, 0, slope * (float)LENGTH_M, WIDTH_M}, 1, 0},
                     .to = {{LENGTH_M, 0, 0, WIDTH_M}, 1, 0},
                     .seed = 9,
                     .scale = 1,
                     .middle_fall = 0.5f,
                     .is_river = true,
                     .forks = 3,
                     .is_on_plain = true};
    Spans spans = spans_refine(&job, (Spans){&straight, 1}, (Box){-1e6, -1e6, 1e6, 1e6}, 50);
    Pattern pattern = {0, 0, 0};
    cuesta_point last = straight.from.at;
    for (const Span *span = spans.all; span < spans.all + spans.count; span++) {
        *(span->is_oxbow          ? &pattern.oxbows
          : span->is_side_channel ? &pattern.side_channels
                                  : &pattern.sinuosity) += span_length_m(span) / LENGTH_M;
        assert_true(span->is_oxbow ? span->from.at.z_m == span->to.at.z_m : span->from.at.z_m >= span->to.at.z_m);
        if (!span->is_side_channel) {
            assert_true(span->from.at.x_m == last.x_m && span->from.at.y_m == last.y_m);
            last = span->to.at;
        }
    }
    assert_true(last.x_m == LENGTH_M);
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
    return pattern;
}

static void a_gentle_river_meanders_and_leaves_oxbows(void **state) {
    (void)state;
    Pattern pattern = pattern_at(1e-4f);
    assert_between(pattern.sinuosity, 1.4, 2.5);
    assert_between(pattern.oxbows, 0.1, 1);
    assert_true(pattern.side_channels == 0);
}

static void a_steeper_one_braids(void **state) {
    (void)state;
    Pattern pattern = pattern_at(3e-3f);
    assert_between(pattern.sinuosity, 1, 1.4);
    assert_between(pattern.side_channels, 1, 9);
}

static void a_torrent_does_neither(void **state) {
    (void)state;
    Pattern pattern = pattern_at(0.06f);
    assert_between(pattern.sinuosity, 1, 1.3);
    assert_true(pattern.side_channels + pattern.oxbows == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_gentle_river_meanders_and_leaves_oxbows),
                                       cmocka_unit_test(a_steeper_one_braids),
                                       cmocka_unit_test(a_torrent_does_neither)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
