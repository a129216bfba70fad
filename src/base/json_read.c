/* Taking values from a tree of JSON, and saying where one is wrong. */
#include "base/json_read.h"

#include "base/maths.h"

enum { SHOWN_BYTES = 48, PATH_BYTES = 160 };

const JsonValue *json_member(const JsonValue *object, const char *key) {
    for (const JsonValue *member = object->first; member; member = member->next) {
        if (member->key && text_equal(member->key, key)) {
            return member->type == JSON_NULL ? NULL : member;
        }
    }
    return NULL;
}

static size_t write_path(const JsonValue *value, char path[PATH_BYTES]) {
    if (!value->parent) {
        return 0;
    }
    size_t length = write_path(value->parent, path);
    return length + (value->key ? text_format(path + length, PATH_BYTES - length, "%s%s", length ? "." : "", value->key)
                                : text_format(path + length, PATH_BYTES - length, "[%d]", value->index));
}

bool json_blame(Job *job, const JsonValue *value) {
    char *message = job->error.message, cause[sizeof job->error.message], path[PATH_BYTES] = "";
    if (job->error.status == CUESTA_BAD_ARGUMENT || job->error.status == CUESTA_BAD_DATA) {
        memcpy(cause, message, sizeof cause);
        const char *comma = write_path(value, path) ? ", " : "";
        text_format(message, sizeof cause, "line %d, column %d%s%s: %s", value->line, value->column, comma, path,
                    cause);
        for (; *message; message++) { /* a file must not steer the terminal */
            *message = (char)((uint8_t)*message < ' ' ? '?' : *message);
        }
    }
    return job_ok(job);
}

bool json_refuse(Job *job, const JsonValue *value, const char *format, ...) {
    if (job_ok(job)) {
        va_list arguments;
        va_start(arguments, format);
        text_format_list(job->error.message, sizeof job->error.message, format, arguments);
        va_end(arguments);
        job->error.status = CUESTA_BAD_ARGUMENT;
        json_blame(job, value);
    }
    return false;
}

static bool refuse_value(Job *job, const JsonValue *value, const char *wanted) {
    static const char *const WORDS[] = {"null", "false", "true", "", "the text \"", "a list", "an object"};
    char shown[SHOWN_BYTES];
    text_format(shown, sizeof shown, "%s", value->text ? value->text : "");
    return json_refuse(job, value, "must be %s, not %s%s%s", wanted, WORDS[value->type], shown,
                       value->type == JSON_TEXT ? "\"" : "");
}

bool json_expect(Job *job, const JsonValue *value, JsonType type, const char *wanted) {
    return value->type == type ? job_ok(job) : refuse_value(job, value, wanted);
}

bool json_to_number(Job *job, const JsonValue *value, double *number) {
    return json_expect(job, value, JSON_NUMBER, value->type == JSON_TEXT ? "a number without quotes" : "a number") &&
           (text_to_number(value->text, number) || refuse_value(job, value, "a number of ordinary size and length"));
}

bool json_to_count(Job *job, const JsonValue *value, const char *wanted, int32_t *count) {
    double number = 0;
    if (value->type != JSON_NUMBER || !text_to_number(value->text, &number) || number < 1 || number > INT32_MAX ||
        number != floor_d(number)) {
        return refuse_value(job, value, wanted);
    }
    *count = (int32_t)number;
    return job_ok(job);
}

int32_t json_key_among(Job *job, const JsonValue *member, Names keys) {
    int32_t found = names_find(keys, member->key);
    if (found < 0) {
        json_refuse(job, member, "unknown key; did you mean \"%s\"?", names_nearest(keys, member->key));
    }
    return found;
}
