// A state that stands for many runs at once: those that satisfy its guard.
//
// Whatever values the variables have, the guards of two states that are alive together never both hold. So where two
// meet, a value can be "this one's if its guard holds, else the other's", and nothing is lost.
#pragma once

#include "expr/evaluate.h"
#include "runtime/classes/class.h"

// A field of one object, a static field, or all the elements of one array.
typedef uint32_t Location;

// What a location holds: a term, or for an array's elements a Contents (contents.h). 0 if its object does not exist.
typedef uint32_t Held;

typedef struct {
    Expr guard;
    Exprs registers;   // of the innermost frame; 0 where dead
    VECTOR(Held) heap; // by location; 0 or absent while the location holds what it began with
} State;

typedef struct {
    char type; // a descriptor letter
    bool is_array;
    Held initial; // of a static field; else 0
} LocationKind;

Location location_new(LocationKind kind);
LocationKind location_kind(Location location);
Held state_read(const State *state, Location location);
void state_write(State *state, Location location, Held held);

// Moves `location` on to the first that exists in `before` and differs in `after`. False if there is none.
bool state_find_change(const State *before, const State *after, Location *location);

State *state_new(void);
State *state_copy(const State *state);
void state_free(State *state);

// Keeps the runs that satisfy the condition. Frees the state and gives NULL if plainly none does. NULL stays NULL.
State *state_assume(State *state, Expr condition);

// Takes the runs that satisfy the condition out of `*state`, and gives them. Either part may become NULL.
State *state_split(State **state, Expr condition);

// Consumes both, of which either may be NULL. `live` is a map of the registers to keep, or NULL for all.
State *state_merge(State *first, State *second, const uint32_t *live);

// A constant has no type in a register, so it is an int if it fits, and is widened with zeros when it is used.
Expr value_as(Expr value, Sort sort);
Expr value_choose(Expr condition, Expr then, Expr otherwise);

// As a register holds it after a way through a field or an element of this descriptor letter.
Expr value_narrowed(Expr value, char type);

// A new variable.
Expr value_unknown(Sort sort);
Expr value_unknown_of_type(char type);
Sort sort_of_type(char type);
