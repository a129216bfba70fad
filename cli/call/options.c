/* Options' values, and messages to the user. */
#include "call/command.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { LONGEST_NAME = 40, MOST_WARNINGS = 64 };

static void say(const char *format, va_list arguments) {
    flockfile(stderr);
    progress_clear();
    fputs("cuesta: ", stderr);
    vfprintf(stderr, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized): both callers start it
    fputc('\n', stderr);
    funlockfile(stderr);
}

Exit complain(Exit status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    return status;
}

void remark(const Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!call->quiet) {
        say(format, arguments);
    }
    va_end(arguments);
}

Exit complain_of(const char *subject, const cuesta_error *error) {
    return complain(error->status == CUESTA_BAD_ARGUMENT ? WRONG_USAGE : FAILED, "%s%s%s", subject ? subject : "",
                    subject ? ": " : "", error->message);
}

void warn_once(void *unused, const char *message) {
    static uint64_t said[MOST_WARNINGS];
    static int count;
    (void)unused;
    uint64_t checksum = XXH3_64bits(message, strlen(message));
    flockfile(stderr);
    int index = 0;
    while (index < count && said[index] != checksum) {
        index++;
    }
    if (index == count && count < MOST_WARNINGS) {
        said[count++] = checksum;
        complain(DONE, "warning: %s", message);
    }
    funlockfile(stderr);
}

int write_stdout(void *unused, const void *bytes, size_t count) {
    (void)unused;
    progress_clear();
    return fwrite(bytes, 1, count, stdout) != count;
}

/* Counts the pairs of neighbouring letters that two names share, with their ends as letters too (Dice 1945). */
static double likeness(const char *a, const char *b) {
    char first[LONGEST_NAME], second[LONGEST_NAME];
    snprintf(first, sizeof first, "^%.36s$", a);
    snprintf(second, sizeof second, "^%.36s$", b);
    double shared = 0;
    for (const char *at = first; at[1]; at++) {
        shared += strstr(second, (char[]){at[0], at[1], 0}) ? 1 : strchr(second, at[1]) ? 0.4 : 0;
    }
    return shared / (double)(strlen(first) + strlen(second));
}

const char *nearest_name(const char *typed, const char *const *names, int count) {
    const char *best = count ? names[0] : "";
    for (int i = 1; i < count; i++) {
        best = likeness(typed, names[i]) > likeness(typed, best) ? names[i] : best;
    }
    return best;
}

const char *option_text(const Call *call, const char *name, const char *otherwise) {
    for (int i = call->option_count - 1; i >= 0; i--) {
        if (strcmp(call->options[i].name, name) == 0) {
            return call->options[i].value;
        }
    }
    return otherwise;
}

/* Reads up to two numbers with one of `separators` between them, and returns how many; 0 if the text is anything else.
 */
static int read_numbers(const char *text, const char *separators, double numbers[2]) {
    for (int count = 1; count <= 2; count++) {
        char part[LONGEST_NAME], *end;
        size_t length = strcspn(text, separators);
        snprintf(part, sizeof part, "%.*s", (int)length, text);
        numbers[count - 1] = strtod(part, &end);
        if (end == part || *end || length >= sizeof part || !isfinite(numbers[count - 1])) {
            return 0;
        }
        if (!text[length]) {
            return count;
        }
        text += length + 1;
    }
    return 0;
}

static bool is_integer(double number) { return fabs(number) <= INT32_MAX && number == floor(number); }

static bool refuse(const char *name, const char *form, const char *text) {
    complain(WRONG_USAGE, "--%s takes %s, not '%s'", name, form, text);
    return false;
}

bool option_number(const Call *call, const char *name, double *value) {
    const char *text = option_text(call, name, NULL);
    double numbers[2];
    if (text && read_numbers(text, "", numbers) != 1) {
        return refuse(name, "a number", text);
    }
    *value = text ? numbers[0] : *value;
    return true;
}

bool option_integer(const Call *call, const char *name, int32_t *value) {
    double number = *value;
    if (!option_number(call, name, &number)) {
        return false;
    }
    if (!is_integer(number)) {
        return refuse(name, "a whole number", option_text(call, name, ""));
    }
    *value = (int32_t)number;
    return true;
}

bool option_pair(const Call *call, const char *name, const char *form, double pair[2]) {
    const char *text = option_text(call, name, NULL);
    return !text || read_numbers(text, ",", pair) == 2 || refuse(name, form, text);
}

bool looks_like_position(const char *text) {
    return *text && text[strspn(text, "0123456789+-.,eE ")] == 0 && strpbrk(text, "0123456789");
}

bool option_extent(const Call *call, const char *name, double extent_m[2]) {
    const char *text = option_text(call, name, NULL);
    double sides_m[2] = {0, 0};
    int count = text ? read_numbers(text, "xX,", sides_m) : 0;
    if (text && (count == 0 || sides_m[0] <= 0 || sides_m[count - 1] <= 0)) {
        return refuse(name, "W or WxH in metres, such as 2000 or 3000x1500", text);
    }
    extent_m[0] = text ? sides_m[0] : extent_m[0];
    extent_m[1] = text ? sides_m[count - 1] : extent_m[1];
    return true;
}

bool option_size(const Call *call, const char *name, int32_t *width, int32_t *height) {
    const char *text = option_text(call, name, NULL);
    double sides[2] = {0, 0};
    int count = text ? read_numbers(text, "xX", sides) : 0;
    if (text && (count == 0 || !is_integer(sides[0]) || !is_integer(sides[1]) || sides[count - 1] < 1)) {
        return refuse(name, "W or WxH in samples, at most 16385x16385, such as 513 or 1400x700", text);
    }
    *width = text ? (int32_t)sides[0] : *width;
    *height = text ? (int32_t)sides[1] : *height;
    return true;
}
