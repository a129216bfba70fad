/* Commands, their options, and what they all share. */
#ifndef CUESTA_CLI_CALL_COMMAND_H
#define CUESTA_CLI_CALL_COMMAND_H

#include "cuesta/cuesta.h"

#include <stdbool.h>

typedef enum Exit { DONE = 0, FAILED = 1, WRONG_USAGE = 2 } Exit;

typedef struct Option {
    const char *name;
    const char *value; /* what the help calls its value; NULL for a flag */
    const char *help;
} Option;

typedef struct Given {
    const char *name, *value;
} Given;

typedef struct Call {
    const char *operand;
    Given *options;
    int option_count;
    bool json, quiet;
    cuesta_host host;
    int32_t cores; /* --threads, or all that this process may use, which can be more than one library call gains from */
} Call;

typedef struct Command {
    const char *name;
    const char *operand; /* what the help calls it; NULL if the command takes none */
    const char *summary;
    const Option *options;      /* up to one without a name; --json, --quiet, --threads and --help are everyone's */
    void (*list_choices)(void); /* prints more help, unless NULL */
    const char *example;
    Exit (*run)(Call *call);
} Command;

#define OUT_OPTIONS                                                                                                   \
    {"out", "DIR", "the folder to write into (default: out)"}, {                                                      \
        "force", NULL, "replace files there that Cuesta did not write or that were changed since, but never an input" \
    }
#define SET_OPTION \
    { "set", "KEY=VALUE", "change a setting; repeatable; `cuesta settings` lists them" }

/* The last value given, or `otherwise`. A flag's value is "". */
const char *option_text(const Call *call, const char *name, const char *otherwise);

/* These leave their results alone if the option is absent, and return false after complaining if it is malformed. */
bool option_integer(const Call *call, const char *name, int32_t *value);
bool option_number(const Call *call, const char *name, double *value);
bool option_pair(const Call *call, const char *name, const char *form, double pair[2]);
bool option_size(const Call *call, const char *name, int32_t *width, int32_t *height); /* height 0 for a lone width */
bool option_extent(const Call *call, const char *name, double extent_m[2]); /* a lone width is the height too */

/* Rather than like a name. */
bool looks_like_position(const char *text);

/* Print "cuesta: ..." on standard error. The first returns `status`; the second is silent under --quiet. */
__attribute__((format(printf, 2, 3))) Exit complain(Exit status, const char *format, ...);
__attribute__((format(printf, 2, 3))) void remark(const Call *call, const char *format, ...);

/* A host's `warn`. It says each thing once, however many tiles give rise to it. */
void warn_once(void *unused, const char *message);

/* The library's message, after the file or option that it concerns unless that is NULL. */
Exit complain_of(const char *subject, const cuesta_error *error);

/* Whichever of `count` names is spelt most like `typed`. */
const char *nearest_name(const char *typed, const char *const *names, int count);

/* The progress hook and clock for a host; the bar appears only on a terminal, and only once a run has grown long. */
void progress_attach(Call *call);
void progress_clear(void);

/* Progress through many tiles, with the time left; away from a terminal, as a line now and then. Start with `done` 0.
 */
void progress_of_tiles(const Call *call, int64_t done, int64_t count);

/* Such as "40 s" or "2.5 hours". Returns `text`. */
const char *duration_text(double seconds, char text[32]);

/* A cuesta_write for standard output. */
int write_stdout(void *unused, const void *bytes, size_t count);

/* The defaults, with an allocator that suits large worlds. */
cuesta_host command_line_host(void);

#endif
