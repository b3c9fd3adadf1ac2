// The values that have been overwritten and can still be read, and who knows that they were.
//
// A *relic* is such a value. A variable's relics are in the order of its writes, and its cell has the latest. A *view*
// is what a thread, a lock or a write knows: for each relic, whether it has been overwritten. So nothing is numbered by
// time, a relic that all its readers know of just goes, and a program at rest has an empty ledger.
//
// The ledger is in two permanent arrays of the guest's heap, sorted and with zeroes for what is absent. So the log,
// the collector and the fingerprint cover it, and equal ledgers as a rule have equal cells.
#pragma once

#include "runtime/memory/object.h"

typedef struct {
    Ref object;
    uint32_t offset;
} Variable;

// How well a view knows that a relic has been overwritten.
enum {
    LEVEL_SEEN = 1,  // a plain read has had a later value. That binds all but other plain reads.
    LEVEL_KNOWN = 3, // it binds those too
    LEVEL_AFTER = 4, // it comes after a later write in the order of volatile accesses; see volatile_order.h
    ALL_LEVELS = 7,
};

typedef struct {
    uint64_t key; // of its variable; see weak_places.h
    Slot value;   // unless it is a reference
    uint32_t offset;
    uint32_t constructor; // of a final field that is not yet frozen: names the frame that wrote it
    char type;
    bool is_sealed; // an update has read it, so no write can come between the two
    bool is_atomic; // an atomic section that is still open has overwritten it
} Relic;

// Some relics in a row, by index.
typedef struct {
    uint32_t first, end;
} Relics;

typedef enum {
    // Of a thread.
    VIEW_THREAD,
    VIEW_FENCED,  // its view at its last release fence, which its later writes carry
    VIEW_PENDING, // what the writes that it has read carry, which its next acquire fence takes in
    // Of the whole program.
    VIEW_FENCES,  // all that the full fences so far have known
    VIEW_WRITTEN, // what volatile writes have overwritten
    VIEW_ATOMIC,  // of Verify's atomic sections
    // Of a variable or a lock.
    VIEW_CELL,      // all that has been released on it by volatile writes or unlocks
    VIEW_READERS,   // what its volatile reads so far come after
    VIEW_LATEST,    // what its latest write carries
    VIEW_FROZEN,    // what it guarantees, as a final field, of the objects that it reaches
    VIEW_PUBLISHED, // what the release fences before its writes have known
    // Of a relic.
    VIEW_RELIC,      // its VIEW_LATEST
    VIEW_RELIC_CELL, // its VIEW_CELL
} ViewKind;

typedef struct {
    ViewKind kind;
    uint32_t number; // a thread's index, a relic's, or an offset
    Ref object;      // or 0
} View;

static inline View view_of_thread(const Thread *thread, ViewKind kind) { return (View){kind, thread->index}; }
static inline View own_view(const Thread *thread) { return view_of_thread(thread, VIEW_THREAD); }
static inline View view_at(Variable variable, ViewKind kind) { return (View){kind, variable.offset, variable.object}; }

// NULL until a weak round needs it.
extern const uint32_t *ledger_counts;

static inline uint32_t ledger_count(void) { return ledger_counts ? *ledger_counts : 0; }

// The array of its references, which keep nothing alive as far as the program can tell; or 0.
Ref ledger_references(void);

const Relic *ledger_relic(uint32_t index);
Ref ledger_object(uint32_t index);

// Where a relic's value is, for access_load.
Variable ledger_value(uint32_t index);

// Those of the variable. If it has none, they begin where its first would go.
Relics ledger_relics_of(Variable variable, unsigned size);

// False, and the path is then no proof, if it had to be emptied to make room for a relic and the views of one action.
bool ledger_make_room(void);

// Its value is 0 at first. Nobody knows of it, or with `is_overtaken` all who know of the relic before.
void ledger_insert(uint32_t index, Variable variable, char type, bool is_overtaken);
void ledger_remove(uint32_t index);
void ledger_seal(uint32_t index, bool is_sealed);
void ledger_set_atomic(uint32_t index, bool is_atomic);
void ledger_set_constructor(uint32_t index, uint32_t constructor);

// Copies the present value of its variable into it.
void ledger_fill(uint32_t index);

// Whether whoever can read `later` can read `earlier` too, and would get the same value and learn no more. Without
// `is_exact`, it passes over what a thread could yet learn of the two from other relics.
bool ledger_subsumes(uint32_t earlier, uint32_t later, bool is_exact);

// A LEVEL_ for each relic, valid until the ledger changes; or NULL if the view knows nothing.
const uint8_t *view_levels(View view);

void view_learn(View view, Relics relics, uint8_t level);

// Gives whether `to` has learned something.
bool view_merge(View to, View from);
bool view_merge_levels(View to, View from, uint8_t mask);
bool view_would_learn(View to, View from);

// Each view that has LEVEL_AFTER for that relic gets all that `from` has of that level.
void views_put_after(uint32_t relic, View from);

// What it has seen it now knows.
void view_confirm(View view);
void view_forget(View view);

// Whether anything has changed since the last call.
bool ledger_take_change(void);
void ledger_note_change(void);
