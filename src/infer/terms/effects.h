// What a path has done to the heap, and what a location holds afterwards.
#pragma once

#include "infer/terms/terms.h"

typedef struct {
    const Field *field; // NULL for an element
    Expr object;        // 0 for a static field
    Expr index;
    char type; // the descriptor letter, with 'L' for every reference
} Location;

// A range covers each index with low <= index < high for which `guard` holds; `at.index` is then a bound variable.
typedef struct {
    Location at;
    Expr value;
    Expr low, high, guard; // 0 for a single location
} Write;

typedef struct {
    Expr object;
    Class *class;
    Expr length;       // of an array
    Expr construction; // the constructor's call, as a MEANS_OUTCOME term; or 0
    bool is_opaque;    // code that was not followed has had it
} FreshObject;

// No two single writes are to the same location, and no range covers a later write.
typedef struct {
    VECTOR(Write) writes;
    VECTOR(FreshObject) fresh;
    Exprs calls; // MEANS_OUTCOME terms for the calls that were not followed, and are taken to return
    bool fields_unknown, elements_unknown; // those calls may have changed them
    uint32_t unknown_count;
} Effects;

// Settles a question of aliasing. Without one, reading gives a conditional term.
typedef struct {
    bool (*holds)(void *context, Expr condition);
    void *context;
} Oracle;

void effects_copy(Effects *into, const Effects *from);
void effects_free(Effects *effects);

Expr effects_unknown(Effects *effects, Symbol type);
Expr effects_allocate(Effects *effects, Class *class, Expr length);
// NULL unless `object` is one that the path made.
FreshObject *effects_fresh(const Effects *effects, Expr object);

Location field_location(const Field *field, Expr object);
// The location's value at method entry.
Expr location_term(Location at);
// Whether the write is to something older than the call.
static inline bool write_is_visible(const Write *write) {
    return !term_means(term_core(write->at.object), MEANS_FRESH);
}

Expr effects_read(Effects *effects, Location at, const Oracle *oracle);
Expr effects_length(const Effects *effects, Expr array);
void effects_write(Effects *effects, Write write, const Oracle *oracle);
// After a call that may have changed the fields that are not final, or the elements of arrays.
void effects_forget(Effects *effects, bool fields, bool elements);

// The value that `term`, which has no calls, has after the effects.
Expr effects_evaluate(Effects *effects, Expr term);

// Whether the effects may have changed the term's value.
bool effects_disturb(const Effects *effects, Expr term);
// The same for the term's outermost read or call alone.
bool effects_disturb_read(const Effects *effects, Expr term);
