// What a path has done to the heap, and what a location holds afterwards.
#pragma once

#include "infer/terms/objects.h"

// A field, an element, or what a call such as `list.get(index)` observes of an object of the JDK's.
typedef struct {
    const Field *field;
    Expr object; // 0 for a static field
    Expr index;
    char type; // the descriptor letter, with 'L' for every reference
    const Method *observer;
} Location;

static inline bool location_is_element(Location at) { return !at.field && !at.observer; }

// A range stands for one write for each `bound` with low <= bound < high for which `guard` holds. In an array, that
// variable is the index itself.
typedef struct {
    Location at;
    Expr value;
    Expr bound, low, high, guard; // 0 for a single location
    bool is_forgotten;            // a call that was not followed may have written there since
    bool is_before_iteration;     // in the walk over one iteration of a loop: it was there at the start
} Write;

typedef enum {
    CHANGE_APPEND, // to a list
    CHANGE_SET,
    CHANGE_REMOVE_AT,
    CHANGE_PUT, // into a set or a map
    CHANGE_REMOVE,
    CHANGE_CLEAR,
    CHANGE_UNKNOWN,
} ChangeKind;

// One operation on a collection. With a range, as in a Write, it is made for one `bound` after another.
typedef struct {
    ChangeKind kind;
    Expr object;
    Expr key, value; // an index is a key too
    Expr bound, low, high, guard;
} Change;

typedef struct {
    Expr object;
    Class *class;
    Expr length;       // of an array
    Expr construction; // a made term for an object like this one as it is now, or 0
    Expr lambda;       // its MEANS_LAMBDA term, or 0
    bool is_shared;    // code that was not followed can reach it
    bool is_opaque;    // and may have changed it
    bool is_frozen;    // a made term may stand for it, so it must not change
    bool is_in_flux;   // an array that earlier iterations of the walked loop may have stored to
    bool is_stand_in;  // the real object is of another class, and may not even be new
} FreshObject;

// No two single writes are to the same location, and no range covers a later write.
typedef struct {
    VECTOR(Write) writes;
    VECTOR(Change) changes; // in order; a finished path has them as writes instead
    VECTOR(FreshObject) fresh;
    Exprs calls;                      // MEANS_OUTCOME terms for the calls that are taken to return
    VECTOR(const Purity *) forgotten; // of those among them that may have written
    uint32_t unknown_count;
} Effects;

// Settles a question of aliasing. Without one, reading gives a conditional term.
typedef struct {
    bool (*holds)(void *context, Expr condition);
    void *context;
} Oracle;

// That of a call which may do anything.
extern const Purity any_behaviour;

void effects_copy(Effects *into, const Effects *from);
void effects_free(Effects *effects);

Expr effects_unknown(Effects *effects, Symbol type);
Expr effects_unknown_object(Effects *effects, Symbol type); // that is not null
Expr effects_allocate(Effects *effects, Class *class, Expr length);
Expr effects_allocate_receiver(Effects *effects, Class *class);
// An array of the same class as this one, which its declared type need not be.
Expr effects_allocate_like(Effects *effects, Expr array, Expr length);
// NULL unless `object` is one that the path made.
FreshObject *effects_fresh(const Effects *effects, Expr object);
// Sets the flags, one for each fresh object, of those that the term leads to.
void effects_reach(const Effects *effects, Expr term, bool *is_reached);

Location field_location(const Field *field, Expr object);
// `argument` is 0 for an observer that has none.
Location observed_location(const Method *observer, Expr object, Expr argument);
// The location's value at method entry.
Expr location_term(Location at);
static inline bool object_is_old(Expr object) { return !term_means(term_core(object), MEANS_FRESH); }
// Whether the write is to something older than the call.
static inline bool write_is_visible(const Write *write) { return object_is_old(write->at.object); }

Expr effects_read(Effects *effects, Location at, const Oracle *oracle);
Expr effects_length(const Effects *effects, Expr array);
void effects_write(Effects *effects, Write write, const Oracle *oracle);

// Code that is not followed gets hold of the term's objects.
void effects_share(Effects *effects, Expr term);
// After a call that is not followed.
void effects_forget(Effects *effects, const Purity *purity);
bool effects_forgot_contents(const Effects *effects);

// The value that `term`, which has no calls, has after the effects.
Expr effects_evaluate(Effects *effects, Expr term);

// Whether the effects may have changed the term's value.
bool effects_disturb(const Effects *effects, Expr term);
// The same for the term's outermost read or call alone; and for some of the places.
bool effects_disturb_read(const Effects *effects, Expr term);
bool effects_disturb_places(const Effects *effects, const Places *places);
