// The input generator's front door.
#pragma once

#include "base/error.h"
#include "explore/targets/dictionary.h"
#include "explore/targets/target.h"
#include "machine/launch.h"
#include "machine/result.h"

#include <jansson.h>

enum { LARGEST_SIZE = 1 << 16 };

// Which endings of a run count as errors.
typedef enum {
    PROPERTY_ANY,               // an uncaught exception, a deadlock or a hang
    PROPERTY_ASSERTION,         // an uncaught AssertionError
    PROPERTY_RUNTIME_EXCEPTION, // an uncaught RuntimeException
    PROPERTY_DEADLOCK,
} Property;

typedef struct {
    const char *out;       // the folder for results
    double time_limit;     // seconds, or 0
    uint64_t memory_limit; // bytes, or 0
    unsigned workers;      // 0 for all cores
    bool keep_going;
    int size;     // or -1 for the default
    int min_size; // of a file or standard input
    bool standard_input;
    const char *method; // "Class#name", optionally with a descriptor; or NULL
    const char *seeds;  // a folder, or NULL
    const char *tests;  // a folder for a suite of the paths that do not crash, or NULL
    // The name of a fuzz target or parameterized test of the main class, "" for its only one, or NULL to call `main`.
    const char *wanted_target;
    Target target;         // as that was found; without a name if there is none
    Dictionary dictionary; // with the words that the target declares
    Property property;
    const char *lcov;  // a file to write, or NULL
    const char *smt;   // a folder for the queries, or NULL
    const char *model; // a solver's answer, to run as the only input; or NULL
    const char *source_path;
    uint32_t stack_size; // see stack_gauge_open; 0 for the machine's own limit
    bool trace;
    uint64_t most_runs; // or 0
} ExploreOptions;

typedef struct {
    uint64_t runs, paths, mutations, open_branches;
    uint64_t branches_covered,
        branches; // of the application's classes that were loaded; the latter is 0 if the search was killed
    uint64_t queries, undecided;
    double solver_seconds;
    json_t *forks;      // the places at which most paths began
    char *input_space;  // what "ok" speaks of
    Finding next_input; // only the arguments and standard input that `model` became
} ExploreSummary;

// Each returns false, with the reason, for bad input. A process can make one such call.
bool explore_program(const Launch *launch, const ExploreOptions *options, Result *result, ExploreSummary *summary,
                     Error *error);

// Works in this process, and hands the finding over under the key 0.
bool explore_replay(const char *file, Launch *launch, Result *result, Error *error);
