// Runs a method on symbolic inputs, along a recorded trace or along every path.
#pragma once

#include "infer/code/instructions.h"
#include "infer/terms/effects.h"
#include "infer/walk/record.h"

// Whenever `condition` holds, the method has these effects, and gives `result` or throws `thrown`.
typedef struct {
    Expr condition;
    Expr result; // or 0
    Class *thrown;
    Effects effects;
    const char *gap;  // why the path could not be followed to its end, or NULL
    bool is_vague;    // it throws something of unknown class
    bool is_observed; // it takes a call to be pure only because all recorded calls were
} Path;

typedef VECTOR(Path) Paths;

// A constructor's receiver is the path's first fresh object.
// One trace can give several paths, since it does not say which references were equal.
void walk_trace(const Trace *trace, Paths *paths);

// All that is known of a method from its code alone.
typedef struct {
    Paths paths;
    bool covers_all;   // every input is on one of the paths
    bool is_complete;  // and none of them has a gap
    bool is_function;  // it is proved to write nothing, and can stand in contracts by name
    bool is_recursive; // its paths name the method itself
    bool is_observed;
    bool is_ready;
} Summary;

const Summary *summary_of(const Method *method);

void paths_free(Paths *paths);
