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
    const char *gap;      // why the path could not be followed to its end, or NULL
    bool is_vague;        // it throws something of unknown class
    bool is_observed;     // it rests on a promise that no code shows, such as that a `toString` is pure
    bool is_untested;     // it leaves its trace where an exception's constructor refuses the arguments
    bool has_choice;      // in the following style it would be another path
    bool hides_writes;    // a loop changes new objects of the method's class, and `effects` does not show it
    bool has_idle_writes; // in a case: it may assign more than `effects` shows, though that changes nothing
    bool is_circular;     // it names a method whose summary is still being made
} Path;

typedef VECTOR(Path) Paths;

// What to do with a call of the program's own code that could stand by name. Both ways give true paths.
typedef enum {
    STYLE_NAMING,    // keep the name
    STYLE_FOLLOWING, // spell out the objects that it makes, and why it throws
} Style;

// A constructor's receiver is the path's first fresh object.
// One trace can give several paths, since it does not say which references were equal.
void walk_trace(const Trace *trace, Style style, Paths *paths);
// False if there are too many.
bool walk_all_paths(const Method *method, Style style, Paths *paths);

// All that is known of a method from its code alone.
typedef struct {
    Paths paths;
    bool covers_all;   // every input is on one of the paths
    bool is_complete;  // and none of them has a gap
    bool is_function;  // its paths write nothing, and give its CallDefinition
    bool is_recursive; // its paths name the method itself
    bool is_observed;
    bool is_ready;
} Summary;

const Summary *summary_of(const Method *method);

void paths_free(Paths *paths);
