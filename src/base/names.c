#include "base/names.h"

#include "base/maths.h"

enum { LONGEST_COMPARED = 63, MOST_LISTED = 12 };

const char *names_at(Names names, int32_t index) {
    return *(const char *const *)(const void *)((const char *)names.first + names.stride * (size_t)index);
}

int32_t names_find(Names names, const char *name) {
    for (int32_t i = 0; name && i < names.count; i++) {
        if (text_equal(names_at(names, i), name)) {
            return i;
        }
    }
    return -1;
}

static int fold_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter == '-' ? '_' : letter;
}

/* Edit distance in quarters. Leaving off the end of a name is cheap, so that "extent" finds "extent_m". */
static int32_t spelling_distance(const char *typed, const char *name) {
    int32_t length = min_i((int32_t)strlen(name), LONGEST_COMPARED), cost[LONGEST_COMPARED + 1] = {0};
    for (int32_t j = 0; j <= length; j++) {
        cost[j] = 2 * j;
    }
    for (int32_t i = 0; typed[i] && i < LONGEST_COMPARED; i++) {
        int32_t diagonal = cost[0];
        cost[0] += 4;
        for (int32_t j = 1; j <= length; j++) {
            int32_t replaced = diagonal + 4 * (fold_letter(typed[i]) != fold_letter(name[j - 1]));
            diagonal = cost[j];
            cost[j] = min_i(replaced, min_i(cost[j] + 4, cost[j - 1] + (typed[i + 1] ? 3 : 1)));
        }
    }
    return cost[length];
}

const char *names_nearest(Names names, const char *name) {
    const char *nearest = "";
    for (int32_t i = 0, least = INT32_MAX; i < names.count; i++) {
        int32_t distance = spelling_distance(name, names_at(names, i));
        nearest = distance < least ? names_at(names, i) : nearest;
        least = min_i(least, distance);
    }
    return nearest;
}

int32_t names_require(Job *job, Names names, const char *kind, const char *name) {
    int32_t found = names_find(names, name);
    if (found >= 0) {
        return found;
    }
    char typed[LONGEST_COMPARED + 1], choices[300] = "";
    text_format(typed, sizeof typed, "%s", name ? name : "");
    size_t length = 0;
    for (int32_t i = 0; names.count <= MOST_LISTED && i < names.count; i++) {
        length +=
            text_format(choices + length, sizeof choices - length, "%s%s", i ? ", " : " Choices: ", names_at(names, i));
    }
    job_fail(job, CUESTA_BAD_ARGUMENT, "unknown %s '%s'; did you mean '%s'?%s", kind, typed,
             names_nearest(names, typed), choices);
    return -1;
}
