/* The JSON parser, and the numbers that it reads. */
#include "support/testing.h"

#include "base/json_read.h"

#include <stdio.h>
#include <stdlib.h>

static cuesta_error refusal_of(const char *text, size_t count) {
    Job job;
    cuesta_error error;
    job_begin(&job, NULL);
    bool is_parsed = json_parse(&job, text, count) != NULL;
    assert_true(is_parsed == (job_end(&job, &error) == CUESTA_OK));
    return error;
}

static void a_tree_holds_values_and_their_places(void **state) {
    (void)state;
    const char *text =
        "\xef\xbb\xbf{\"é\": [1.5e2, true, null],\r\n\t\"b\": {\"c\": \"\\u00e9\\ud83c\\udf32\\n\\/\"},\r\"d\": []}";
    Job job;
    double number;
    job_begin(&job, NULL);
    const JsonValue *root = json_parse(&job, text, strlen(text)), *list = json_member(root, "é");
    assert_true(root->count == 3 && list->count == 3 && list->first->next->type == JSON_TRUE);
    assert_true(json_to_number(&job, list->first, &number) && number == 150);
    assert_true(list->first->line == 1 && list->first->column == 8 && json_member(root, "d")->line == 3);
    const JsonValue *inner = json_member(json_member(root, "b"), "c");
    assert_string_equal(inner->text, "é\xf0\x9f\x8c\xb2\n/");
    assert_false(json_to_number(&job, inner, &number));
    assert_mentions(job.error.message, "line 2, column 8, b.c: must be a number without quotes");
    job_end(&job, NULL);
}

static void mistakes_are_named_with_their_place(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {" \n", "line 2, column 1: it is empty"},
        {"{\"a\": 1,\n \"b\" 3}", "line 2, column 6, b: JSON needs a colon"},
        {"{\"a\": [1, 2,]}", "column 13, a: JSON has no trailing commas"},
        {"{\"a\": 1 \"b\": 2}", "a comma or }"},
        {"{\"a\": [{\"b\": 1, \"b\": 2}]}", "a[0].b: this key is given twice"},
        {"{\"a\": 1} // done", "no comments"},
        {"{'a': 1}", "straight double quotes"},
        {"{\xe2\x80\x9c"
         "a\": 1}",
         "straight double quotes"},
        {"{a: 1}", "a key in double quotes"},
        {"[NaN]", "[0]: JSON needs a value here"},
        {"[007]", "a JSON number looks like"},
        {"[1.]", "a JSON number looks like"},
        {"[.5]", "a JSON number looks like"},
        {"[+1]", "a JSON number looks like"},
        {"[1e]", "a JSON number looks like"},
        {"[\"C:\\maps\"]", "a backslash is written"},
        {"[\"a\\u0000\"]", "NUL"},
        {"[\"\\ud83c\"]", "half of a surrogate pair"},
        {"[\"\\udf32\\ud83c\"]", "half of a surrogate pair"},
        {"[\"a\nb\"]", "close on its line"},
        {"[\"caf\xe9\"]", "column 6: this is not UTF-8"},
        {"[] []", "the JSON has ended"},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        cuesta_error error = refusal_of(CASES[i][0], strlen(CASES[i][0]));
        assert_mentions(error.message, CASES[i][1]);
    }
    cuesta_error wide = refusal_of("{\0}\0", 4);
    assert_mentions(wide.message, "save the JSON as UTF-8");
}

static void every_beginning_of_a_document_is_refused(void **state) {
    (void)state;
    const char *text = "{\"a\": [-1.5e-3, {\"é\\\"\": \"\\ud83c\\udf32\"}, [], false], \"b\": null}";
    for (size_t count = 0; count <= strlen(text); count++) {
        assert_int_equal(refusal_of(text, count).status, count < strlen(text) ? CUESTA_BAD_DATA : CUESTA_OK);
    }
}

static void limits_are_reached_and_not_passed(void **state) {
    (void)state;
    char *text = malloc(MOST_JSON_BYTES + 1);
    for (int32_t beyond = 0; beyond <= 1; beyond++) {
        cuesta_status expected = beyond ? CUESTA_BAD_DATA : CUESTA_OK;
        memset(text, ' ', MOST_JSON_BYTES + 1);
        text[0] = '1';
        assert_int_equal(refusal_of(text, MOST_JSON_BYTES + (size_t)beyond).status, expected);

        size_t depth = MOST_JSON_DEPTH + (size_t)beyond, length = 0;
        memset(text, '[', depth);
        memset(text + depth + 1, ']', depth);
        text[depth] = '1';
        assert_int_equal(refusal_of(text, 2 * depth + 1).status, expected);

        for (int32_t i = 1; i < MOST_JSON_VALUES + beyond; i++, length += 2) {
            text[length] = i == 1 ? '[' : ',';
            text[length + 1] = '0';
        }
        text[length] = ']';
        assert_int_equal(refusal_of(text, length + 1).status, expected);

        length = 0;
        for (int32_t i = 0; i < MOST_JSON_KEYS + beyond; i++) {
            length += (size_t)sprintf(text + length, "%c\"%d\":0", i ? ',' : '{', i);
        }
        text[length] = '}';
        assert_int_equal(refusal_of(text, length + 1).status, expected);
    }
    free(text);
}

static void assert_read_as_strtod_does(const char *text) {
    double number = 0, expected = strtod(text, NULL);
    if (text_to_number(text, &number) != (expected <= DBL_MAX) || number != expected) {
        fail_msg("%s was read as %.17g", text, number);
    }
}

static void numbers_are_rounded_correctly(void **state) {
    (void)state;
    static const char *const EDGES[] = {"9007199254740993",
                                        "9007199254740995",
                                        "9007199254740993.0000000001",
                                        "1.7976931348623158e308",
                                        "1.7976931348623159e308",
                                        "2.2250738585072011e-308",
                                        "2.4703282292062327e-324",
                                        "2.4703282292062328e-324",
                                        "1e23",
                                        "0e999",
                                        "1e-999",
                                        "1e999"};
    for (int32_t i = 0; i < COUNT_OF(EDGES); i++) {
        assert_read_as_strtod_does(EDGES[i]);
    }
    for (int32_t i = 0; i < 4000; i++) {
        char text[80];
        int32_t digits = 1 + (int32_t)(hash_index(1, i) % 40), reach = i % 2 ? 30 : 370;
        for (int32_t k = 0; k < digits; k++) {
            text[k] = (char)('0' + hash_index((uint64_t)i, k) % 10);
        }
        sprintf(text + digits, "e%d", (int32_t)(hash_index(2, i) % (uint64_t)(2 * reach)) - reach);
        assert_read_as_strtod_does(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_holds_values_and_their_places),
        cmocka_unit_test(mistakes_are_named_with_their_place),
        cmocka_unit_test(every_beginning_of_a_document_is_refused),
        cmocka_unit_test(limits_are_reached_and_not_passed),
        cmocka_unit_test(numbers_are_rounded_correctly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
