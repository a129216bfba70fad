/* Finds the command, reads its arguments, and prints help. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */

#include "commands/commands.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static const Command *const COMMANDS[] = {
#define COMMAND(symbol) &(symbol),
#include "commands/commands.def"
#undef COMMAND
};

enum {
    COMMAND_COUNT = sizeof COMMANDS / sizeof(void *),
    MOST_OPTIONS = 32,
    MOST_THREADS = 64,
    MOST_USEFUL_THREADS = 16
};

static const Option COMMON_OPTIONS[] = {
    {"threads", "N", "how many threads to use (default: all cores); the result is the same"},
    {"json", NULL, "print the result as JSON"},
    {"quiet", NULL, "print only warnings and errors"},
    {"help", NULL, "print this help"},
    {NULL, NULL, NULL},
};

static void print_overview(FILE *to) {
    fprintf(to, "Cuesta %s makes worlds for games the way nature does.\n\nUsage: cuesta COMMAND [OPTION]...\n\n",
            cuesta_version());
    for (int i = 0; i < COMMAND_COUNT; i++) {
        fprintf(to, "  %-10s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    }
    fprintf(to,
            "\nStart with `cuesta generate --seed 42`, and open out/map.png.\n`cuesta COMMAND --help` says more.\n");
}

/* The command's own options and then everyone's; NULL past the last. */
static const Option *option_at(const Command *command, int index) {
    const Option *lists[] = {command->options, COMMON_OPTIONS};
    for (int list = 0; list < 2; list++) {
        for (const Option *option = lists[list]; option && option->name; option++) {
            if (index-- == 0) {
                return option;
            }
        }
    }
    return NULL;
}

static void print_help(const Command *command) {
    printf("%s\n\nUsage: cuesta %s%s%s [OPTION]...\n\n", command->summary, command->name, command->operand ? " " : "",
           command->operand ? command->operand : "");
    const Option *option;
    for (int i = 0; (option = option_at(command, i)) != NULL; i++) {
        int width = printf("  --%s %s", option->name, option->value ? option->value : "");
        printf("%*s %s\n", width < 24 ? 24 - width : 0, "", option->help);
    }
    if (command->list_choices) {
        command->list_choices();
    }
    printf("\nExample:\n  %s\n", command->example);
}

static const Option *find_option(const Command *command, const char *name) {
    const char *names[MOST_OPTIONS];
    int count = 0;
    for (const Option *option; count < MOST_OPTIONS && (option = option_at(command, count)) != NULL; count++) {
        names[count] = option->name;
        if (strcmp(option->name, name) == 0) {
            return option;
        }
    }
    complain(WRONG_USAGE, "%s has no option --%s; did you mean --%s? See `cuesta %s --help`.", command->name, name,
             nearest_name(name, names, count), command->name);
    return NULL;
}

static Exit read_arguments(const Command *command, char **arguments, Call *call) {
    for (bool options_ended = false; *arguments; arguments++) {
        char *word = *arguments;
        if (!options_ended && strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && word[0] == '-' && word[1]) {
            char *value = strchr(word, '=');
            if (value) {
                *value++ = 0;
            }
            const Option *option = find_option(command, strcmp(word, "-h") == 0 ? "help" : word + 1 + (word[1] == '-'));
            if (!option) {
                return WRONG_USAGE;
            }
            if (option->value ? !value && !arguments[1] : value != NULL) {
                return complain(WRONG_USAGE, "--%s takes %s", option->name, option->value ? option->value : "no value");
            }
            call->options[call->option_count++] = (Given){option->name, value           ? value
                                                                        : option->value ? *++arguments
                                                                                        : ""};
        } else if (command->operand && !call->operand) {
            call->operand = word;
        } else {
            return complain(WRONG_USAGE, "%s does not expect '%s'; see `cuesta %s --help`", command->name, word,
                            command->name);
        }
    }
    return DONE;
}

/* A scheduler such as Slurm lends a job only some of the machine's. */
static int32_t usable_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : (int32_t)cores;
}

static Exit run_command(const Command *command, char **arguments, Call *call) {
    if (read_arguments(command, arguments, call) != DONE) {
        return WRONG_USAGE;
    }
    if (option_text(call, "help", NULL)) {
        print_help(command);
        return DONE;
    }
    if (command->operand && !call->operand) {
        return complain(WRONG_USAGE, "%s needs %s, as in `%s`", command->name, command->operand, command->example);
    }
    call->json = option_text(call, "json", NULL) != NULL;
    call->quiet = option_text(call, "quiet", NULL) != NULL;
    call->cores = usable_cores();
    call->host.threads = call->cores < MOST_USEFUL_THREADS ? call->cores : MOST_USEFUL_THREADS;
    if (!option_integer(call, "threads", &call->host.threads)) {
        return WRONG_USAGE;
    }
    if (call->host.threads < 1 || call->host.threads > MOST_THREADS) {
        return complain(WRONG_USAGE, "--threads cannot be %d: give 1 to %d", call->host.threads, MOST_THREADS);
    }
    call->cores = option_text(call, "threads", NULL) ? call->host.threads : call->cores;
    call->host.warn = warn_once;
    progress_attach(call);
    return command->run(call);
}

static Exit dispatch(int count, char **arguments) {
    const char *name = count > 1 ? arguments[1] : "", *names[COMMAND_COUNT];
    bool wants_help = strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0;
    if (count < 2 || (wants_help && count == 2)) {
        print_overview(wants_help ? stdout : stderr);
        return wants_help ? DONE : WRONG_USAGE;
    }
    if (strcmp(name, "--version") == 0) {
        printf("cuesta %s (generator %d)\n", cuesta_version(), CUESTA_GENERATOR);
        return DONE;
    }
    name = wants_help ? arguments[2] : name;
    for (int i = 0; i < COMMAND_COUNT; i++) {
        names[i] = COMMANDS[i]->name;
        if (strcmp(name, names[i]) == 0 && wants_help) {
            print_help(COMMANDS[i]);
            return DONE;
        }
        if (strcmp(name, names[i]) == 0) {
            Call call = {.options = calloc((size_t)count, sizeof(Given)), .host = command_line_host()};
            Exit status =
                call.options ? run_command(COMMANDS[i], arguments + 2, &call) : complain(FAILED, "out of memory");
            free(call.options);
            return status;
        }
    }
    return complain(WRONG_USAGE, "unknown command '%s'; did you mean '%s'? `cuesta --help` lists them.", name,
                    nearest_name(name, names, COMMAND_COUNT));
}

/* Fresh pages cost more than most of the work done on them, so the map is drawn in those that made the world. */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

int main(int count, char **arguments) {
    keep_freed_memory();
    signal(SIGXFSZ, SIG_IGN); /* a file-size limit is then an error that can be reported, like a full disk */
    Exit status = dispatch(count, arguments);
    progress_clear();
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == DONE) {
        status = complain(FAILED, "cannot write to standard output: %s", strerror(errno));
    }
    return (int)status;
}
