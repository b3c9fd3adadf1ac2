// The model checker's front door.
#pragma once

#include "base/error.h"
#include "machine/launch.h"
#include "machine/result.h"

typedef struct {
    bool races;
    Strings race_include, race_exclude; // patterns with `*` on "Class.field"; empty for all and none
    bool no_reduction;                  // no short cut at all, hoisting and library policies included
    bool no_policies;                   // the library's real code in place of every policy
    bool no_matching;
    bool keep_going;       // look for further distinct errors
    bool show_output;      // print what the program prints, on all paths
    double time_limit;     // seconds, or 0
    uint64_t memory_limit; // bytes, or 0
    uint64_t depth_limit;  // transitions, or 0
    int workers;           // 0 for all cores
    const char *out;       // the folder for replay files
} CheckOptions;

// Each returns false, with the reason, for bad input: no JDK, no such class, a damaged file.
// The machine exists once in a process, so a process can make one such call; fork for more.
bool check_program(const Launch *launch, const CheckOptions *options, Result *result, Error *error);
bool check_replay(const char *file, Launch *launch, Result *result, Error *error);
