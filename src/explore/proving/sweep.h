// Runs all paths of a program at once, without the machine. States wait at instructions, and merge when they meet.
//
// A run that would fail is not followed, and nor is one that needs something unknown here, such as a native method or a
// thread. Its guard is ruled out (claims.h) instead, so the proof stands only if there is no such run.
//
// A function that takes a State consumes it, and accepts NULL for no runs at all.
#pragma once

#include "explore/proving/state.h"

typedef struct Activation {
    Method *method;
    const Code *code;
    const uint32_t *loop_ends; // for the head of a loop, its last instruction; else 0
    State **waiting;           // by instruction; after the last come those that have returned
    const Instruction *at;
    Exprs registers; // kept here during a call
    struct Activation *caller;
    uint32_t stack_words; // that this frame and those below may take on a JVM
    bool is_sealed;       // no exception may leave it
} Activation;

typedef struct Loop {
    Activation *activation;
    uint32_t head, end;
    bool was_left;  // by some runs, in this round
    bool is_probed; // runs that leave it are forgotten
    struct Loop *outer;
} Loop;

typedef struct {
    Activation *top;
    Loop *loop;      // the innermost that is being swept
    bool is_probing; // the sweep only looks for guesses, and claims nothing
} Sweep;

extern Sweep sweep;

// sweep.c

// Runs the method's bytecode on the state's registers. Gives the runs that return, with the result as sole register.
State *sweep_method(Method *method, State *state, bool is_sealed);

// Before linking. NULL if the method has no bytecode.
const Code *sweep_code_of(const Method *method);

// Runs the instructions of the top frame, from `first` to `last`, at which states wait.
void sweep_range(uint32_t first, uint32_t last);

// Lets the state wait at the top frame's next instruction, with this value in the register `a` if it is not 0.
void sweep_on(State *state, Expr result);

// Rules the state's runs out.
void sweep_refuse(State *state);

// Throws a new exception of the JDK's in the runs for which the condition fails. Gives the others.
State *sweep_require(State *state, Expr condition, const char *exception);

// Whether such an exception from the top frame's instruction would end the run, and be no error.
bool sweep_may_end_in(Class *thrown);

// objects.c

// A reference is an int: 0 for null, the number of an object, or a choice among those.
typedef struct {
    Class *class;
    Expr length;           // of an array
    Location elements;     // likewise
    bool is_opaque;        // neither its content nor its identity is known
    const Class *mirrored; // of a class literal
    uint32_t most_chars;   // of a string
} Object;

Object object_at(Expr reference); // which is constant, and not null
Expr object_opaque(Class *class, Expr length, const Class *mirrored);
Expr object_string(uint32_t most_chars);
Expr object_new_array(State *state, Class *class, Expr length, Held contents);

// Appends the constants that the reference chooses among.
void reference_targets(Expr reference, Exprs *targets);
bool reference_may_be_opaque(Expr reference);

// Calls `use` for each object in the register, on its runs and with that constant there. Null throws.
void sweep_each_target(State *state, unsigned number, void (*use)(State *state, Expr reference));

// An instruction on fields, elements or classes, or a constant.
void sweep_memory(State *state);

// Whether the runs can allocate such an array without a failure that matters. Gives those that can.
State *sweep_find_room(State *state, Expr length);

// calls.c

void sweep_call(State *state);

// Gives the runs in which the class may be used.
State *sweep_initialise(State *state, Class *class);

// loops.c

// Takes the states that wait in this loop of the top frame through all its rounds.
void sweep_loop(uint32_t head);

// recursion.c

// As sweep_method, but for a method that may be active already.
State *sweep_callee(Method *method, State *call);

// The sweep has met a jump with this condition, or a return of this value.
void recursion_note_term(Expr term);
bool recursion_is_summarising(void);

// A Refinement (claims.h): the real result of a call that the model has wrong.
Expr recursion_refine(const Assignment *model);
