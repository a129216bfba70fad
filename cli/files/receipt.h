/* How Cuesta knows its own files. A receipt is a JSON object whose "checksums" names the files that one run wrote, and
 * whose "seal" is the checksum of its other members. */
#ifndef CUESTA_CLI_FILES_RECEIPT_H
#define CUESTA_CLI_FILES_RECEIPT_H

#include "files/batch.h"

#include <cJSON.h>

enum { CHECKSUM_TEXT_BYTES = 17 };

/* Each returns `text`. A file that cannot be read has the empty checksum. */
char *checksum_text(uint64_t checksum, char text[CHECKSUM_TEXT_BYTES]);
char *file_checksum(const char *path, char text[CHECKSUM_TEXT_BYTES]);

/* A file that stands in a folder. It is read when its checksum is first needed, and only then. */
typedef struct FoundFile {
    const char *folder, *name;
    char checksum[CHECKSUM_TEXT_BYTES];
} FoundFile;
const char *found_checksum(FoundFile *file);

/* Adds a receipt for the batch's files to the batch. It takes over `receipt`, which holds the caller's own members. */
void receipt_write(Batch *batch, const char *name, cJSON *receipt);

/* NULL unless it is whole, and names only files within the folder. */
cJSON *receipt_read(const char *folder, const char *name);

/* These take NULL too. A file's name is its `string`, and its checksum its `valuestring`. */
const cJSON *receipt_files(const cJSON *receipt);
bool receipt_says(const cJSON *receipt, const char *key, const char *text);
bool receipt_lists(const cJSON *receipt, const char *name);
bool receipt_vouches(const cJSON *receipt, FoundFile *file); /* that it is as it was written */

/* The refusals of the one rule. `is_changed` tells a file that Cuesta once wrote from a stranger's. */
Exit refuse_input(const char *path);
Exit refuse_file(const char *path, bool is_changed);
void warn_of_kept_file(const char *path);

/* Waits for the one lock on a file or folder. Closing the result, which is -1 if there is no such file, gives it up. */
int lock_file(const char *path);

/* Whether a running program holds a lock on it. */
bool is_locked(const char *path);

#endif
