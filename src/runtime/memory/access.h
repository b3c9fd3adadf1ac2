// The one way to touch data that another thread may use: for bytecodes, natives, Unsafe and VarHandles alike.
// Each access asks the gate first (runtime/threads/action.h), and each write is logged and shares what it publishes.
#pragma once

#include "runtime/ordering/weak_access.h"
#include "runtime/threads/action_access.h"

static inline bool access_needs_gate(Ref object) { return action_has_threads() && action_may_be_seen(object); }

// False if the transition ended. `mode` may write and synchronise; any other needs an action of its own.
static inline bool access_begin(Thread *thread, Ref object, uint32_t offset, unsigned size, unsigned mode) {
    return !access_needs_gate(object) || action_begin_access(thread, thread_top(thread), object, offset, size, mode);
}

// `type` is a descriptor letter; values are as a register holds them. Call access_begin first.
Slot access_load(Ref object, uint32_t offset, char type);
void access_store(Ref object, uint32_t offset, char type, Slot value);

// The same by the memory model, for a variable of the program's. Each gives false if the transition ended.
bool access_read(Thread *thread, Access access, Slot *value);
bool access_write(Thread *thread, Access access, Slot value);

// The read of a read-modify-write. The caller stores next, unless `expected` is given and `*old` is another value.
bool access_update(Thread *thread, Access access, const Slot *expected, Slot *old);

// Copies `count` elements of `size` bytes, as memmove does. Where threads could tell, it goes one element at a time
// and does not complete until the last. The caller has checked bounds and types.
bool access_copy(Thread *thread, Ref from, uint32_t from_offset, Ref to, uint32_t to_offset, uint32_t count,
                 unsigned size);

// The same for all fields of two objects of one class.
bool access_copy_fields(Thread *thread, Ref from, Ref to);

// One scheduling point for a native that reads or writes a whole range at once.
bool access_begin_range(Thread *thread, Ref object, uint32_t offset, size_t size, unsigned mode);
