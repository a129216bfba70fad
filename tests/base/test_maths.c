#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>

static void elementary_functions_match_libm(void **state) {
    (void)state;
    for (int32_t i = 0; i < 20000; i++) {
        float x = random_between(1, i, -20, 20), y = random_between(2, i, -20, 20), positive = exp_f(x);
        assert_near(exp2_f(x) / exp2((double)x), 1, 5e-7);
        assert_near(log2_f(positive), log2((double)positive), 3e-6);
        assert_near(sin_f(x), sin((double)x), 1e-6);
        assert_near(cos_f(x), cos((double)x), 2e-6);
        assert_near(atan2_f(y, x), atan2((double)y, (double)x), 2e-6);
        assert_near(tanh_f(x), tanh((double)x), 1e-6);
        assert_near(sin_d(x), sin((double)x), 1e-14);
        assert_near(atan2_d(y, x), atan2((double)y, (double)x), 1e-14);
        assert_near(exp_d(x) / exp((double)x), 1, 1e-14);
        assert_near(log_d(positive), log((double)positive), 1e-14);
        assert_int_equal(floor_i(x), (int32_t)floor((double)x));
    }
}

static void extremes_stay_finite(void **state) {
    (void)state;
    const float results[] = {exp_f(1e30f), exp_f(-1e30f), log_f(0),      log_f(-1),
                             pow_f(0, 2),  atan2_f(0, 0), tanh_f(1e30f), asin_f(1.0001f)};
    for (int32_t i = 0; i < COUNT_OF(results); i++) {
        assert_true(is_finite_f(results[i]));
    }
}

static void numbers_survive_text(void **state) {
    (void)state;
    char text[64];
    text_format(text, sizeof text, "%g %g %g %.3g %g %d %016llx", 8000.0, -0.015625, 40075017.0, 1234.5, 1e-9, -7,
                0xabcULL);
    assert_string_equal(text, "8000 -0.015625 40075017 1230 1e-9 -7 0000000000000abc");
    for (int32_t i = 0; i < 5000; i++) {
        double value = round_to_printed(exp_d(random_between(3, i, -25, 25))), back = 0;
        text_format(text, sizeof text, "%g", value);
        assert_true(text_to_number(text, &back) && back == value && strtod(text, NULL) == value);
    }
    static const char *const NOT_NUMBERS[] = {"", "-", "1,5", "1e", "nan", "1e999", "0x10", "1.2.3", "5 m"};
    for (int32_t i = 0; i < COUNT_OF(NOT_NUMBERS); i++) {
        assert_false(text_to_number(NOT_NUMBERS[i], &(double){0}));
    }
    text_format(text, sizeof text, "%.2f%s", 1.5, "unread");
    assert_string_equal(text, "[a conversion that text_format lacks]");
    text_format(text, 5, "%s", "abc\xc3\xa9");
    assert_string_equal(text, "abc");
}

static void assert_reads_back(double value) {
    char text[64], longest[64];
    text_format(text, sizeof text, "%.17g", value);
    assert_true(strtod(text, NULL) == value);
    snprintf(longest, sizeof longest, "%.16e", value);
    assert_true(strlen(text) <= strlen(longest) + 2);
}

static void seventeen_digits_read_back_exactly(void **state) {
    (void)state;
    char text[96];
    text_format(text, sizeof text, "%.17g %.17g %.17g %.17g %.17g", 0.1, 0.1 + 0.2, -15.625, 5e-324, 0.0);
    assert_string_equal(text, "0.1 0.30000000000000004 -15.625 5e-324 0");
    for (int32_t i = 0; i < 3000; i++) {
        uint64_t bits = hash_index(4, i);
        double any;
        memcpy(&any, &bits, sizeof any);
        assert_reads_back(isfinite(any) ? any : DBL_MAX);
        assert_reads_back(exp_d(random_between(5, i, -20, 25)));
    }
    for (int32_t power = -1074; power <= 1023; power += 3) { /* the double below a power of two is nearer */
        assert_reads_back(ldexp(1, power));
        assert_reads_back(nextafter(ldexp(1, power), 0));
    }
    assert_reads_back(DBL_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(elementary_functions_match_libm),
                                       cmocka_unit_test(extremes_stay_finite), cmocka_unit_test(numbers_survive_text),
                                       cmocka_unit_test(seventeen_digits_read_back_exactly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
