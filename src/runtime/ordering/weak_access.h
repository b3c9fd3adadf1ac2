// Reads and writes while memory is weak. Call each after the access has passed the gate. One that gives false has ended
// the transition for a choice, and is made again.
//
// A read may have any relic of its variable that the thread does not know to be overwritten. A write may take its
// place after any such relic, as if it had been made earlier. The first value of each choice is what sequential
// consistency gives, and the others are unforced: no hang is left by them.
#pragma once

#include "runtime/ordering/ledger.h"
#include "runtime/ordering/order.h"

typedef struct {
    Variable variable;
    char type;
    MemoryOrder order;
    bool is_final; // it is of a final instance field
} Access;

// The names of the two choices.
#define CHOICE_OF_READ "STALE_READ"
#define CHOICE_OF_WRITE "OVERTAKEN_WRITE"

// Whether it is sure that there is nothing to do for an access to that object, even at the gate.
bool weak_access_is_idle(const Thread *thread, Ref object, MemoryOrder order);

// Whether some of its fields or elements may be weak.
bool weak_variables_in(Ref object);

// Of the field or element that begins there. Where none does, 1.
unsigned size_of_variable(Variable variable);

// A plain access to `size` bytes, with the type of the field or element if they are just one.
Access access_of_piece(Variable start, unsigned size);

// Each gives where the caller is to load or store the value.
bool weak_read(Thread *thread, Access access, Variable *source);
bool weak_write(Thread *thread, Access access, Slot value, Variable *target);

// A read-modify-write; `expected` is NULL unless it compares. It has failed unless `*source` is the variable and has
// the expected value. Otherwise the caller loads from there and stores.
bool weak_update(Thread *thread, Access access, const Slot *expected, Variable *source);

// A native is about to read or write that range as a whole, so it has no choice: it reads the latest values, and writes
// after them. The path is no proof if it could have done otherwise. Other threads may still miss what it writes.
void weak_read_range(Thread *thread, Ref object, uint32_t offset, size_t size);
void weak_write_range(Thread *thread, Ref object, uint32_t offset, size_t size);

static inline bool same_variable(Variable one, Variable other) {
    return one.object == other.object && one.offset == other.offset;
}

// What the tracer is told of an access to a weak variable.
struct WeakEvent {
    Access access;
    bool is_write;
    bool is_unordered; // it read another thread's write, and nothing orders the two
    bool clings;       // the thread keeps this value from now on
    Variable value;    // of a read
    uint32_t lag;      // how many later writes a read has missed, or a write comes before
};
