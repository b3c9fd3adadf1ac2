// What the parts of the symbolic walk share. Private to this folder.
//
// A walk forks by running again: each run repeats the earlier decisions, and takes the last open one the other way.
#pragma once

#include "infer/terms/prove.h"
#include "infer/walk/walk.h"

#define NULL_POINTER "java/lang/NullPointerException"
#define NEGATIVE_SIZE "java/lang/NegativeArraySizeException"
#define OUT_OF_BOUNDS "java/lang/ArrayIndexOutOfBoundsException"

typedef struct {
    Expr condition;
    bool holds, is_fork, has_alternative;
} Decision;

typedef struct {
    VECTOR(Decision) made;
    size_t next;
    bool is_astray; // a run did not meet the decisions of the one before, so paths may be missing
} Decisions;

// A call of the walked method by itself: its arguments, and the condition under which it is made.
typedef struct {
    Expr condition, outcome;
} Recursion;

typedef VECTOR(Recursion) Recursions;
typedef VECTOR(Location) Locations;

// A loop without a closed form, and the size of the path's condition when it began.
typedef struct {
    uint32_t start, end, size;
} Unrolled;

typedef struct Activation {
    const Method *method;
    const Code *code;
    Expr *registers;
    const Trace *trace; // NULL when every path is wanted
    size_t next_event;
    TraceEvent event; // of the current instruction; zeroed if it has none
    uint32_t at;
    Unrolled unrolled;
    uint32_t jumps_back;
    size_t tested_conditions;      // how many the path had at the last jump back
    VECTOR(uint32_t) ending_loops; // the headers of the loops that are in their last iteration
    // For the walk over one iteration of a loop: its first and last instructions.
    uint32_t loop_start, loop_end;
    bool is_iteration, is_repeating;
    const struct Activation *caller;
} Activation;

typedef struct Walker {
    const Method *root;
    Style style;
    bool is_traced;       // a recorded call tells the way, though not inside models and loops
    struct Walker *outer; // for the walk over one iteration, that which has reached the loop
    Exprs conditions;
    Path path;
    Locations reads; // of elements, which a loop must not have written in an earlier iteration
    Expr exception;  // being thrown, or 0
    Decisions *decisions;
    Recursions *recursions; // NULL unless the root's calls of itself are taken to be pure
    uint32_t steps;
    bool is_impossible, has_forked;
    bool has_proviso; // the running model stands for a call that is taken to return
} Walker;

static inline bool walker_is_running(const Walker *walker) {
    return !walker->is_impossible && !walker->path.gap && !walker->exception;
}

// Goes on to the next combination of decisions; false after the last.
bool decisions_advance(Decisions *decisions);

Expr walker_condition(const Walker *walker);
void walker_assume(Walker *walker, Expr condition);
// Takes each way that is possible.
bool walker_decide(Walker *walker, Expr condition);
// Goes on only where the condition holds. Elsewhere a walk over all paths has a gap, for this reason.
void walker_insist(Walker *walker, Expr condition, const char *reason);
Oracle walker_oracle(Walker *walker);
void walker_write(Walker *walker, Write write);
void walker_change(Walker *walker, Change change);
void walker_give_up(Walker *walker, const char *reason);
void walker_throw(Walker *walker, Class *class);
// One of the JVM's own checks. False if it threw.
bool walker_check(Walker *walker, const Activation *activation, Expr condition, const char *exception);

// Runs from `activation->at` until the method returns its result, throws or is given up; or an iteration ends.
Expr walker_run(Walker *walker, Activation *activation);
// `arguments` are as term_parameters gives them.
Expr walker_invoke(Walker *walker, const Activation *caller, const Method *method, const Expr *arguments,
                   const Trace *trace);
// False if there are too many paths.
bool walk_method(const Method *method, const Trace *trace, Style style, Recursions *recursions, Paths *paths);
// Puts what the finished path gives and leaves behind in terms that a contract can have.
void path_settle(Path *path);

// Each runs the current instruction, and does not advance.
void walk_arithmetic(Walker *walker, Activation *activation, const Instruction *at);
void walk_memory(Walker *walker, Activation *activation, const Instruction *at);
void walk_call(Walker *walker, Activation *activation, const Instruction *at);

// The condition for a conditional jump to be taken; for a switch to jump this far.
Expr jump_condition(const Activation *activation, const Instruction *at);
Expr switch_condition(const Activation *activation, const Instruction *at, int32_t distance);

// At a loop's first instruction: if its iterations can be put as quantifiers, moves on to the last one.
void walk_loop(Walker *walker, Activation *activation);

// The object as one of this class; it may throw instead.
Expr walker_cast(Walker *walker, const Activation *activation, Expr object, Class *class);

// A variable for a range of elements. Each use has its own, since an earlier copy may be what this one reads.
static inline Expr walker_range_variable(const Walker *walker) {
    return term_make((Meaning){MEANS_BOUND, .type = SYMBOL("I"), .number = walker->steps}, NULL, 0);
}

// The element type's letter, as a Location has it.
char element_letter(Expr array, char otherwise);
