// Describes, reads and explains options.
#pragma once

#include "base/error.h"
#include "base/vector.h"

// A command accepts the shared options of the groups that it names.
typedef enum {
    OPTIONS_LAUNCH = 1 << 0,    // what to run, and the limits
    OPTIONS_SEARCH = 1 << 1,    // workers, the output folder, and what the program sees of time
    OPTIONS_SCHEDULES = 1 << 2, // how threads are interleaved, and what counts as an error
    OPTIONS_JSON = 1 << 3,
    OPTIONS_TRACES = 1 << 4, // how errors are shown
    OPTIONS_PLUGINS = 1 << 5,
} OptionGroup;

// Each kind's comment is the type of the option's destination.
typedef enum {
    OPTION_FLAG,     // bool
    OPTION_SETTING,  // Strings: a flag that adds its `setting`
    OPTION_TEXT,     // const char *
    OPTION_OUTPUT,   // const char *: a file that must be writable
    OPTION_LIST,     // Strings: may be repeated
    OPTION_INTEGER,  // int, from `least` to `most`
    OPTION_COUNT,    // uint64_t, at least `least`
    OPTION_SIZE,     // uint64_t: bytes, with K, M or G
    OPTION_SECONDS,  // double
    OPTION_DURATION, // int64_t: nanoseconds, from 1 to a day
    OPTION_WORD,     // an enum: the position of the word in `value`, which is "first|second"
} OptionKind;

typedef struct {
    const char *name;  // "--time-limit"; NULL ends a table
    const char *value; // what help calls the value, or NULL for a flag
    OptionKind kind;
    void *destination;
    const char *help;
    unsigned group;    // for shared options
    const char *alias; // or NULL
    int least, most;
    const char *opening; // of an output: a pattern with `*` for how an earlier run's result begins, or NULL to keep it
    const char *setting; // "key=value"
} Option;

typedef struct {
    const Option *option;
    const char *value; // NULL for a flag
    bool applied;
} GivenOption;

typedef VECTOR(GivenOption) GivenOptions;

// In the order of the command line.
extern GivenOptions given_options;

extern const Option shared_options[];

// Finds the option that `word` spells. `attached` receives a value written in the same word, or NULL.
const Option *option_find(const Option *table, const char *word, const char **attached);

// Remembers an option, for options_apply.
void option_note(const Option *option, const char *value);

// Checks and stores what was noted. Calling it again makes the command line win over a configuration file.
bool options_apply(Error *error);

// Checked early, so that a long search is not lost to a mistyped folder.
bool output_can_be_written(const char *path, Error *error);

// Whether the command line had this option.
bool option_given(const char *name);

// Its last value there, or NULL.
const char *option_value(const char *name);

// Lists the options of a table that belong to `groups` or to none.
void options_explain(const Option *table, unsigned groups);
