// A loop on its way to a closed form. Private to this folder.
//
// One iteration is walked on all its paths, with a variable for each thing that the loop assigns. Each of those is
// then written as a function of one counter k, which gives the condition C(k) for going round again. The loop stops
// at the first k where C fails, and the walk goes on with that last iteration. All of this is exact.
#pragma once

#include "infer/walk/walker.h"

// A register, a field or the text of a builder that the loop assigns. The last may be neither, and count the
// iterations.
typedef struct {
    uint32_t number;
    Location at;
    Expr start, variable;
    Exprs next;  // its value after each path round the loop
    Expr step;   // the same for all paths in one term
    Expr closed; // or its value as a function of the counter
    bool is_imagined;
    bool is_folded; // it has a closed form for the others' sake, but `step` gives its last value more plainly
} Carried;

static inline bool carried_is_in_heap(const Carried *carried) { return carried->at.field || carried->at.observer; }

typedef struct {
    Walker *walker;
    Activation *activation;
    uint32_t end;
    VECTOR(Carried) carried;
    Exprs rounds;           // the condition of each path round the loop
    VECTOR(Write) stores;   // of elements; `guard` is the path's condition
    Locations reads;        // of elements
    VECTOR(Change) changes; // of collections; likewise
    Exprs changed;          // those collections
    Exprs calls;            // that are taken to return
    Effects entry;          // as an iteration finds them: what earlier ones may have changed is unknown
    bool must_walk_again;   // since the last walk found more that the loop changes
    Carried *counter;
    bool counts_down;
    bool is_unbounded; // no test gives the range an end, so it reaches as far as ints do
    Expr before;       // what the closed form needs of the state before the loop
    Expr low, high;    // the counter's range
    Expr is_sane;      // the loop cannot go on past that range
    Expr goes_on;      // C(k), for a k in range
} Loop;

// A variable that belongs to this loop alone. Numbers below `carried.count` are taken.
Expr loop_variable(const Loop *loop, Symbol type, size_t number);
// Whether the term is free of the carried variables, but for two that may be NULL.
bool loop_is_invariant(const Loop *loop, Expr term, const Carried *but, const Carried *also_but);

// From the rounds, finds the counter, its range, `goes_on`, and each variable's `closed` or `step`. Leaves one store
// for each array and index, and one change for each collection.
bool loop_solve(Loop *loop);
// The counter's value when it has run through its range.
Expr loop_past_range(const Loop *loop);
// A variable's value after the iterations with low <= k < high.
Expr loop_accumulated(const Loop *loop, const Carried *carried, Expr low, Expr high);
// What a store has written after those iterations.
Write loop_stored(const Loop *loop, const Write *store, Expr low, Expr high);
// What a collection has had done to it in them.
Change loop_changed(const Loop *loop, const Change *change, Expr low, Expr high);

// Walks an iteration on all its paths, and fills in all that comes before `counter`. False if one is not understood.
bool loop_walk_rounds(Loop *loop);
// Adds a variable.
void loop_carry(Loop *loop, Carried carried, Symbol type);
