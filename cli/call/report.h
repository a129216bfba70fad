/* Shows one of the library's JSON documents: as it is under --json, otherwise as aligned text. */
#ifndef CUESTA_CLI_CALL_REPORT_H
#define CUESTA_CLI_CALL_REPORT_H

#include "call/command.h"

typedef struct Report {
    char *json;
    size_t length;
} Report;

/* A cuesta_write that gathers the document into a Report. */
int report_gather(void *user, const void *bytes, size_t count);

/* Prints the document, or complains about `subject` if the call that wrote it failed. Frees it either way. */
Exit report_show(const Call *call, Report *report, const char *subject, cuesta_status status,
                 const cuesta_error *error);

#endif
