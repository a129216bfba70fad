/* The one rule for a command's files. It never writes over an input. It replaces only what Cuesta wrote and nobody has
 * changed since, and removes what that leaves stale. It refuses anything else, unless --force is given.
 *
 * Files come in sets, such as a world's or one export's, and each set has a receipt in its folder. A set goes stale
 * when it is written again, when another takes one of its files, and when the world that it shows is replaced. */
#ifndef CUESTA_CLI_FILES_OUTPUT_H
#define CUESTA_CLI_FILES_OUTPUT_H

#include "files/receipt.h"

/* The set of a world's own files, which only another world outdates. */
#define WORLD_SET "world"

typedef struct Output {
    const Call *call;
    char set[96];
    cJSON *claimed; /* an object, whose keys are the names that the command may write */
    Batch batch;
    char token[24];
    int marker; /* a locked file, by which other runs know that this one's temporary files are not a dead one's */
} Output;

/* Any set but a world's shows the world that is the call's operand. */
void output_init(Output *output, const Call *call, const char *set);

/* Names a file that the command may write. It suits cuesta_export_names(), and takes the Output first. */
int output_claim(void *user, const char *name);

/* Before the work. It complains before it returns anything but DONE. */
Exit output_check(const Output *output);

/* Returns the batch to write into. */
Batch *output_begin(Output *output);

/* Checks again, puts the files in place, clears up and says what it did; on standard output too if `list_as_json`. */
Exit output_commit(Output *output, bool list_as_json);

void output_free(Output *output);

#endif
