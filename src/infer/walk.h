// Runs a method on symbolic inputs, along a recorded trace or along every path.
#pragma once

#include "infer/effects.h"
#include "infer/record.h"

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

// A private copy of the method's instructions, before linking. NULL if it has none.
const Code *walk_code(const Method *method);
// What an instruction's constant names, without running the program's code; NULL if that cannot be had.
const Field *walk_field(const Method *method, const Instruction *at);
const Method *walk_callee(const Method *method, const Instruction *at);
