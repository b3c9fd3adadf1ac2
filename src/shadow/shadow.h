// Symbolic values beside the concrete ones, and the observer through which an analysis follows a run.
//
// Every register and every byte of the heap has a shadow: a term, or 0 when the value is concrete. The undo log
// restores shadows with the values. To use them, call shadow_open, make interpret_shadowing the machine's interpreter,
// and give some values terms. A register's term is as wide as its value: 32 bits for an int, float or reference, 64 for
// a long or double. A reference's term is only carried along and compared; 0 as a value stands for null.
#pragma once

#include "expr/evaluate.h"
#include "runtime/native.h"

typedef struct {
    Slot bits;
    Expr term; // or 0
} Value;

typedef enum {
    BRANCH_JUMP,   // a conditional jump
    BRANCH_CHECK,  // an implicit check: null, bounds, divisor or array size
    BRANCH_CASE,   // one of several exclusive cases: of a switch, or of the references that an index can select
    BRANCH_PIN,    // `term == value`, because what follows needs the value itself
    BRANCH_LAYOUT, // `term == value`, and the heap was laid out for that value, but the path holds for others too
} BranchKind;

// Either member may be NULL. The thread's top frame is up to date in each call. An instruction that has to wait or
// to initialise a class runs again, so `branch` can hear of it twice.
typedef struct {
    // The condition, which is never constant, held.
    void (*branch)(Thread *thread, Expr condition, BranchKind kind);
    // Something symbolic was lost, for the reason given.
    void (*inexact)(Thread *thread, const char *reason);
} ShadowObserver;

extern ShadowObserver shadow_observer;

// If not 0, an array of more bytes is one that no heap holds, and a run that asks for it gets its OutOfMemoryError.
extern uint64_t shadow_largest_heap;

// What the program has asked that a real JVM may answer differently in states that are the same here. Zero it at will.
typedef struct {
    Ref newest_hashed;  // the highest object whose identity hash was taken
    bool saw_collector; // it looked at a weak reference or at the free memory
} Unrepeatable;

extern Unrepeatable shadow_unrepeatable;

// Call once, after machine_open.
void shadow_open(void);

// Lets changes of case be tables. `run` is machine_call; call this before logging begins.
void shadow_tabulate_characters(bool (*run)(Thread *, Method *, const Slot *, Slot *));

static inline Expr *shadow_register(const Slot *slot) { return (Expr *)(slot + REGISTER_SHADOW_DISTANCE); }
static inline Value value_in(const Slot *slot) { return (Value){*slot, *shadow_register(slot)}; }

// The value's term, or its constant.
static inline Expr value_term(Value value, Sort sort) {
    return value.term ? value.term : expr_constant(sort, value.bits);
}

// For each byte of the heap: 8 times the term that it is part of, plus its place in that term.
extern uint32_t *shadow_bytes;

// `size` is that of one value.
static inline __attribute__((always_inline)) bool shadow_touches(uint32_t address, unsigned size) {
    uint64_t pairs[sizeof(Slot) / 2] = {0};
    memcpy(pairs, &shadow_bytes[address], size * sizeof *shadow_bytes);
    return pairs[0] | pairs[1] | pairs[2] | pairs[3];
}

extern size_t shadow_trail_length;
static inline bool shadow_heap_has_terms(void) { return shadow_trail_length; }
bool shadow_range_is_concrete(uint32_t address, size_t size);

// The term of a value of descriptor letter `type` in the heap, as a register would hold it; or 0.
Expr shadow_load(uint32_t address, char type);
Value shadow_value_at(uint32_t address, char type);
// Sets the shadow only. `term` may be 0.
void shadow_store(uint32_t address, char type, Expr term);

// Sets the shadows of a range to 0, or to those of another range, as memmove does.
void shadow_clear(uint32_t address, size_t size);
void shadow_copy(uint32_t to, uint32_t from, size_t size);

// A term attached to an object as a whole, or 0.
Expr shadow_note(Ref object);
void shadow_set_note(Ref object, Expr term);

// Tells the observer that `condition` came out as `holds`, and gives `holds`.
bool shadow_branch(Thread *thread, Expr condition, bool holds, BranchKind kind);
void shadow_pin(Thread *thread, Value value);
// Pins each live register that has another term than `earlier` has for it, and notes the present ones there.
void shadow_pin_changed_registers(Map *earlier);
void shadow_inexact(Thread *thread, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Declares that the path so far leaves a term one value only. It then counts as concrete, until that is undone.
void shadow_fix(Expr term);
extern bool *shadow_fixed;

// The term as a shadow: 0 if it is constant or fixed.
static inline Expr shadow_of(Expr term) {
    Expr variable = expr_node(term)->only_variable;
    if (expr_is_constant(term) || shadow_fixed[term]) return 0;
    bool follows = variable != EXPR_SEVERAL && shadow_fixed[variable];
    return follows && !(expr_node(term)->contents & EXPR_HAS_APPLY) ? 0 : term;
}

// Recomputes every symbolic value in the machine. Nothing is logged, so do it again after each undo.
void shadow_refresh(const Assignment *assignment);

// Of where all live terms are. Two states with equal fingerprints and digests have the same shadows.
Fingerprint shadow_digest(void);

// The interpreter notes each conditional jump in the classes from one source. Backtracking leaves this alone.
typedef struct {
    const void *source;
    uint64_t last_jump; // names the instruction and its direction
} OwnCode;

extern OwnCode shadow_own_code;

// For each decoded instruction, what has been seen of it in this process. Backtracking leaves it alone.
enum { COVERED_RUN = 1, COVERED_TAKEN = 2, COVERED_NOT_TAKEN = 4, COVERED_CASE = 8 };
extern uint8_t *shadow_coverage;
extern uint64_t shadow_news; // how many directions of the application's branches have been seen
static inline uint8_t *coverage_of(const Instruction *at) { return &shadow_coverage[handle_of(at) / sizeof *at]; }
