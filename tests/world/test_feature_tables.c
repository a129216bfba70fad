/* Every type of column, alone, in a list and absent, through the calls, the exports and the world file. No kind has
 * them all, so brooks, which have no fields of their own, are given them here. */
#include "support/testing.h"

#include <stdlib.h>

#include "store/part.h"

static const cuesta_class MOODS[] = {{"calm", 0}, {"wroth", 0}};

#define FORMS(text, ...)                                                                   \
    {.name = text, __VA_ARGS__}, {.name = text "_maybe", .is_optional = 1, __VA_ARGS__}, { \
        .name = text "_list", .is_list = 1, .is_optional = 1, __VA_ARGS__                  \
    }

enum { FORMS_EACH = 3, TYPES = 7 };
static const cuesta_field_info FIELDS[1 + FORMS_EACH * TYPES] = {
    {.name = "id", .value_type = CUESTA_VALUE_REFERENCE, .refers_to = "brooks"},
    FORMS("depth", .value_type = CUESTA_VALUE_NUMBER),
    FORMS("dead", .value_type = CUESTA_VALUE_INTEGER),
    FORMS("is_dry", .value_type = CUESTA_VALUE_BOOLEAN),
    FORMS("began", .value_type = CUESTA_VALUE_YEAR),
    FORMS("motto", .type = CUESTA_FIELD_TEXT, .value_type = CUESTA_VALUE_TEXT),
    FORMS("mood", .type = CUESTA_FIELD_CLASS, .legend = MOODS, .class_count = 2, .value_type = CUESTA_VALUE_CLASS),
    FORMS("cause", .value_type = CUESTA_VALUE_REFERENCE, .refers_to = "brooks")};

/* For each type. A text's are made as they are needed. */
static const double VALUES[TYPES][2] = {{0.25, -7.5}, {2000000001, 0},      {1, 0}, {-340, 0}, {0, 0},
                                        {1, 0},       {9007199254740991, 2}};
static const char *const MOTTOES[] = {"say \"no\"", "żal"};
static const char *const IN_JSON[TYPES][2] = {
    {"0.25", "-7.5"},          {"2000000001", "0"},      {"1", "0"}, {"-340", "0"}, {"\"say\\\"no\\\"\"", "\"żal\""},
    {"\"wroth\"", "\"calm\""}, {"9007199254740991", "2"}};

static void give_fields(cuesta_world *world) {
    feature_table_free(&world->host, &world->features[FEATURE_BROOKS]);
    feature_index_free(&world->host, &world->indices[FEATURE_BROOKS]);
    world->features[FEATURE_BROOKS] = feature_table_new(FEATURE_BROOKS, (FeatureFields){FIELDS, COUNT_OF(FIELDS)});
}

/* The first brook has every value, the second none, and the third empty lists and optional values of 0 or the like. */
static int set_up(void **state) {
    cuesta_world *whole = make_world("island", 1, 33, 0, ""), *world;
    cuesta_region_options options = {sizeof options, 17, 17, 4000, 4000, 8, 1, NULL, 0};
    assert_int_equal(cuesta_region(whole, &options, NULL, &world, NULL), CUESTA_OK);
    cuesta_world_free(whole);
    give_fields(world);
    Job job;
    job_begin(&job, NULL);
    for (int32_t index = 0; index < 3; index++) {
        feature_add(&job, world, FEATURE_BROOKS, 71 + index);
        feature_add_point(&job, world, FEATURE_BROOKS, world_point(world, 2, 2 + index, 5));
        feature_add_point(&job, world, FEATURE_BROOKS, world_point(world, 9, 2 + index, 4));
    }
    for (int32_t type = 0; type < TYPES; type++) {
        double values[2] = {VALUES[type][0], VALUES[type][1]};
        for (int32_t i = 0; type == CUESTA_VALUE_TEXT && i < 2; i++) {
            values[i] = feature_keep_text(&job, world, FEATURE_BROOKS, MOTTOES[i]);
        }
        int32_t place = 1 + FORMS_EACH * type;
        column_put_list(&job, world, column_at(FEATURE_BROOKS, place + 2), 2, NULL, 0);
        column_put(&job, world, column_at(FEATURE_BROOKS, place + 1), 2, values[1]);
        column_put(&job, world, column_at(FEATURE_BROOKS, place), 0, values[0]);
        column_put(&job, world, column_at(FEATURE_BROOKS, place + 1), 0, values[0]);
        column_put_list(&job, world, column_at(FEATURE_BROOKS, place + 2), 0, values, 2);
    }
    *state = world;
    return job_end(&job, NULL) != CUESTA_OK;
}

static int tear_down(void **state) {
    cuesta_world_free(*state);
    return 0;
}

static double value_in(cuesta_column column, int32_t at) {
    switch (column.field->value_type) {
    case CUESTA_VALUE_NUMBER:
    case CUESTA_VALUE_REFERENCE:
        return ((const double *)column.values)[at];
    case CUESTA_VALUE_BOOLEAN:
    case CUESTA_VALUE_CLASS:
        return ((const uint8_t *)column.values)[at];
    default:
        return ((const int32_t *)column.values)[at];
    }
}

static void check_columns(const cuesta_world *world) {
    for (int32_t place = 1; place < COUNT_OF(FIELDS); place++) {
        cuesta_column column;
        int32_t type = (place - 1) / FORMS_EACH, form = (place - 1) % FORMS_EACH;
        assert_int_equal(cuesta_feature_column(world, "brooks", FIELDS[place].name, &column, NULL), CUESTA_OK);
        assert_true(column.field == &FIELDS[place] && column.count == 3 && column.value_count == (form == 2 ? 2 : 3));
        assert_true(form ? column.is_present[0] && !column.is_present[1] && column.is_present[2] : !column.is_present);
        assert_true(form == 2 ? column.lists[0].count == 2 && !column.lists[1].count && !column.lists[2].count
                              : !column.lists);
        for (int32_t i = 0; i < (form == 2 ? 2 : 1); i++) {
            double value = value_in(column, column.lists ? column.lists[0].first + i : 0);
            assert_true(column.text ? text_equal((const char *)column.text + (int32_t)value, MOTTOES[i])
                                    : value == VALUES[type][i]);
        }
        assert_true(cuesta_feature_number(world, "brooks", 0, FIELDS[place].name) == value_in(column, 0));
        assert_true(cuesta_feature_number(world, "brooks", 1, FIELDS[place].name) == 0);
    }
    assert_string_equal(cuesta_feature_text(world, "brooks", 0, "mood_list"), "wroth");
    assert_string_equal(cuesta_feature_text(world, "brooks", 1, "mood_maybe"), "");
    assert_null(cuesta_feature_text(world, "brooks", 0, "began"));
}

static void columns_are_read_in_bulk(void **state) {
    check_columns(*state);
    cuesta_geometry geometry;
    assert_int_equal(cuesta_feature_geometry(*state, "brooks", &geometry, NULL), CUESTA_OK);
    assert_true(geometry.count == 3 && geometry.point_count == 6 && geometry.point_ends[1] == 4 &&
                geometry.points[5].z_m == 4);
    cuesta_column column;
    assert_int_equal(cuesta_feature_column(*state, "plants", "species", &column, NULL), CUESTA_OK);
    assert_true(column.count == 0 && !column.values && column.field->value_type == CUESTA_VALUE_TEXT);
}

static void a_misspelling_is_an_error_with_the_nearest_name(void **state) {
    cuesta_column column;
    cuesta_error error;
    assert_int_equal(cuesta_feature_column(*state, "settlements", "populaton", &column, &error), CUESTA_BAD_ARGUMENT);
    assert_mentions(error.message, "did you mean 'population'");
    assert_int_equal(cuesta_feature_column(*state, "plant", "id", &column, &error), CUESTA_BAD_ARGUMENT);
    assert_mentions(error.message, "did you mean 'plants'");
    assert_int_equal(cuesta_feature_column(*state, NULL, NULL, NULL, &error), CUESTA_BAD_ARGUMENT);
    assert_int_equal(cuesta_features_json(*state, "brooks", &(int32_t){3}, 1, gather, NULL, &error),
                     CUESTA_BAD_ARGUMENT);
    assert_mentions(error.message, "no index 3");
}

static void a_column_refuses_what_it_cannot_hold(void **state) {
    static const struct {
        const char *field;
        double value;
    } CASES[] = {{"depth", HUGE_VAL}, {"dead", 1.5}, {"began", 3e9}, {"is_dry", 2}, {"mood", 2}, {"motto", 1e6}};
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Job job;
        cuesta_error error;
        job_begin(&job, NULL);
        column_put(&job, *state, column_named(*state, FEATURE_BROOKS, CASES[i].field), 1, CASES[i].value);
        assert_int_not_equal(job_end(&job, &error), CUESTA_OK);
        assert_mentions(error.message, CASES[i].field);
    }
}

static cuesta_world *blank_world(Job *job) {
    Grid grid = grid_flat(2, 2, 1);
    cuesta_world *world = world_new(job, &(cuesta_recipe){.seed = "1"}, &grid);
    give_fields(world);
    return world;
}

static void a_copy_has_every_value(void **state) {
    Job job;
    job_begin(&job, NULL);
    cuesta_world *copy = blank_world(&job);
    for (int32_t index = 0; index < 3; index++) {
        assert_same_fields(*state, index, copy, feature_copy(&job, copy, *state, FEATURE_BROOKS, index),
                           FEATURE_BROOKS);
    }
    check_columns(copy);
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
    cuesta_world_free(copy);
}

/* cuesta_world_load() knows only the real fields, so the parts are handed to its reader one by one. */
static void the_world_file_has_every_value(void **state) {
    const cuesta_world *world = *state;
    Gathered file = {NULL, 0};
    assert_int_equal(cuesta_world_save(world, gather, &file, NULL), CUESTA_OK);
    Job job;
    job_begin(&job, NULL);
    cuesta_world *copy = blank_world(&job);
    for (size_t at = FILE_MAGIC_BYTES + sizeof(uint64_t); at < file.count;) {
        Part part = {.values = (const uint8_t *)file.bytes + at + sizeof part.head};
        memcpy(&part.head, file.bytes + at, sizeof part.head);
        part.name = part.head.name + strlen("feature.");
        assert_true(memcmp(part.head.name, "feature.", strlen("feature.")) != 0 ||
                    read_feature_part(&job, copy, &part));
        at += sizeof part.head + (size_t)part_bytes(&part.head) + sizeof(uint64_t);
    }
    assert_true(check_feature_parts(&job, copy));
    check_columns(copy);
    uint64_t hash = feature_table_hash(&copy->features[FEATURE_BROOKS], FEATURE_BROOKS);
    assert_true(hash == feature_table_hash(&world->features[FEATURE_BROOKS], FEATURE_BROOKS));
    column_put(&job, copy, column_named(copy, FEATURE_BROOKS, "began_maybe"), 1, 0); /* the year 0 is not no year */
    assert_true(hash != feature_table_hash(&copy->features[FEATURE_BROOKS], FEATURE_BROOKS));
    ((cuesta_span *)copy->features[FEATURE_BROOKS].columns[FORMS_EACH].lists.bytes)->first = 1;
    assert_false(check_feature_parts(&job, copy));
    assert_int_equal(job_end(&job, NULL), CUESTA_BAD_DATA);
    cuesta_world_free(copy);
    cuesta_error error;
    assert_int_equal(cuesta_world_load(file.bytes, file.count, NULL, &copy, &error), CUESTA_BAD_DATA);
    assert_mentions(error.message, "brooks.field.depth");
    free(file.bytes);
}

typedef struct Wanted {
    Gathered text; /* first, for gather() */
    const char *file;
    bool is_open;
} Wanted;

static int begin_file(void *user, const char *name) {
    Wanted *wanted = user;
    wanted->is_open = text_equal(name, wanted->file);
    return 0;
}

static int gather_without_spaces(void *user, const void *bytes, size_t count) {
    for (const char *at = bytes; ((Wanted *)user)->is_open && at < (const char *)bytes + count; at++) {
        gather(user, at, *at != ' ' && *at != '\n');
    }
    return 0;
}

static int32_t count_mentions(const char *text, const char *format, const char *name, const char *const values[2]) {
    char part[200];
    text_format(part, sizeof part, format, name, values[0], values[1]);
    int32_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

static void every_export_has_every_value(void **state) {
    static const char *const FILES[][2] = {{"npy", "features.json"},        {"unity", "features.json"},
                                           {"unreal", "features.json"},     {"godot", "features.json"},
                                           {"geojson", "features.geojson"}, {"tiled", "map.tmj"}};
    for (int32_t i = 0; i < COUNT_OF(FILES); i++) {
        Wanted wanted = {.file = FILES[i][1]};
        cuesta_sink sink = discarding_sink();
        sink.user = &wanted;
        sink.begin_file = begin_file;
        sink.write = gather_without_spaces;
        assert_int_equal(cuesta_export(*state, FILES[i][0], NULL, NULL, &sink, NULL), CUESTA_OK);
        const char *text = wanted.text.bytes;
        for (int32_t type = 0; type < TYPES; type++) {
            const char *name = FIELDS[1 + FORMS_EACH * type].name, *const *values = IN_JSON[type];
            assert_int_equal(count_mentions(text, "\"%s_maybe\"", name, values), 2);
            if (text_equal(FILES[i][0], "tiled")) {
                const char *first[] = {FIELDS[1 + FORMS_EACH * type].type ? "string" : "float", values[0]},
                           *second[] = {first[0], values[1]};
                assert_int_equal(count_mentions(text, "\"%s\",\"type\":\"%s\",\"value\":%s}", name, first), 1);
                assert_int_equal(count_mentions(text, "\"%s_list.1\",\"type\":\"%s\",\"value\":%s}", name, second), 1);
            } else {
                assert_int_equal(count_mentions(text, "\"%s\":%s,", name, values), 1);
                assert_int_equal(count_mentions(text, "\"%s_list\":[%s,%s]", name, values), 1);
                assert_int_equal(count_mentions(text, "\"%s_list\":[]", name, values), 1);
                assert_int_equal(count_mentions(text, "\"%s_list\"", name, values), 2);
            }
        }
        free(wanted.text.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(columns_are_read_in_bulk),
                                       cmocka_unit_test(a_misspelling_is_an_error_with_the_nearest_name),
                                       cmocka_unit_test(a_column_refuses_what_it_cannot_hold),
                                       cmocka_unit_test(a_copy_has_every_value),
                                       cmocka_unit_test(the_world_file_has_every_value),
                                       cmocka_unit_test(every_export_has_every_value)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
