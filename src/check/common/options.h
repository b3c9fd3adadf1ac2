// What the user asks of `check`.
#pragma once

#include "base/vector.h"

#include <stdbool.h>

// In the order of the words that `--search` takes.
typedef enum {
    SEARCH_AUTO, // depth first, with a share of the time for the three that follow it
    SEARCH_DEPTH_FIRST,
    SEARCH_BOUNDED,
    SEARCH_PCT,
    SEARCH_RANDOM,
    // The rest are exhaustive, and take the open states in another order.
    SEARCH_BREADTH_FIRST,
    SEARCH_SHUFFLED,
    SEARCH_MOST_BLOCKED,
    SEARCH_FEWEST_PREEMPTIONS,
    SEARCH_INTERLEAVING,
} SearchKind;

typedef struct {
    SearchKind search;
    int preemptions; // the bound of SEARCH_BOUNDED
    uint64_t runs;   // how many paths SEARCH_PCT and SEARCH_RANDOM try; 0 for the default
    uint64_t seed;
    const struct SearchObserver *observer; // see check/common/observer.h; or NULL
    bool races;
    Strings race_include, race_exclude; // patterns with `*` on the accessing "Class.method"; empty for all and none
    bool no_reduction;                  // no short cut at all, hoisting and library policies included
    bool no_policies;                   // the library's real code in place of every policy
    bool no_sleep_sets;
    bool no_commuting, no_persistent_sets, no_symmetry, no_retry_loops, no_task_threads;
    bool lists_outcomes; // so each path must be one that a JVM can take
    bool no_matching;
    bool keep_going;            // look for further distinct errors
    bool show_output;           // print what the program prints, on all paths
    double time_limit;          // seconds, or 0
    uint64_t memory_limit;      // bytes, or 0
    uint64_t depth_limit;       // transitions, or 0
    int workers;                // 0 for all cores
    const char *out;            // the folder for replay files
    const char *checkpoint;     // a file, or NULL
    double checkpoint_interval; // seconds; 0 for the default
    bool resume;
    const struct Ranks *ranks; // see check/parallel/ranks.h; or NULL
    unsigned neighbours;       // other ranks on this machine, which take their share of the cores and the memory
} CheckOptions;
