/* Looking a name up in a table, and suggesting the nearest when it is misspelt. */
#ifndef CUESTA_BASE_NAMES_H
#define CUESTA_BASE_NAMES_H

#include "base/job.h"

/* A column of names in a table of structs. */
typedef struct Names {
    const char *const *first;
    size_t stride;
    int32_t count;
} Names;

#define NAMES_OF(table, count) ((Names){&(table)[0].name, sizeof((table)[0]), (count)})
#define NAME_LIST(list, count) ((Names){(list), sizeof(const char *), (count)})

const char *names_at(Names names, int32_t index);
int32_t names_find(Names names, const char *name);        /* -1 if absent */
const char *names_nearest(Names names, const char *name); /* in spelling */

/* names_find(), but an absent name fails the job with the nearest one, and with all the choices when they are few. */
int32_t names_require(Job *job, Names names, const char *kind, const char *name);

#endif
