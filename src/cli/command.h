// A command of the program. To add one, define a Command in a file of its own and list it in commands.c.
#pragma once

#include "cli/options.h"
#include "cli/request.h"

#include <jansson.h>

typedef enum { EXIT_OK = 0, EXIT_FOUND_ERROR = 1, EXIT_BAD_INPUT = 2, EXIT_INCOMPLETE = 3 } ExitCode;

typedef struct {
    const char *name;
    const char *summary;
    const char *examples;  // lines of help, each indented by two spaces
    unsigned groups;       // the shared options that it takes; with OPTIONS_LAUNCH its operand is a TARGET, else a FILE
    const Option *options; // its own, or NULL
    bool passes_all_arguments; // as java does: even a word after TARGET that looks like an option is the program's
    bool (*prepare)(const Strings *jpf_words, Error *error); // if set, makes the launch in place of target_prepare
    int (*run)(void); // reads `request`, whose launch is ready, and gives the exit code
} Command;

// Ends with NULL.
extern const Command *const commands[];

// Prints the one line, and gives the exit code for bad input.
int refuse(const Error *error);

// Whether standard output is a terminal that takes colours.
bool wants_colour(void);

// Prints what comes before the program's output. False, with the reason, when the report's file cannot be opened.
bool begin_report(Error *error);

// Writes --json and --html, prints the report, frees the result, and gives the exit code.
// The members of `extra`, which may be NULL, join the JSON result; it is consumed.
int conclude(const char *command, Result *result, json_t *extra);

// The part of `conclude` that prints nothing, for a command with a text report of its own.
int conclude_silently(const char *command, Result *result, json_t *extra);
