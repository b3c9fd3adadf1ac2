// The one way to touch data that another thread may use: for bytecodes, natives, Unsafe and VarHandles alike.
// It owns visibility, race detection, logging and escape.
//
// A library policy puts a JDK method in a section, which covers the JDK code that it calls. Quiet sections are taken
// to commute with each other, and an atomic section to take effect at one point. Both hold only between sections: a
// cell on which a section conflicts with ordinary code is scheduled everywhere, so the policy cannot hide anything.
#pragma once

#include "runtime/object.h"

enum {
    ACCESS_READ = 0,
    ACCESS_ATOMIC_SECTION = SECTION_ATOMIC,
    ACCESS_QUIET = SECTION_QUIET,
    ACCESS_WRITE = 4,
    ACCESS_SYNCHRONISING = 8, // volatile or atomic, so never a data race
    ACCESS_UNPROTECTED = 16,  // held locks do not excuse a conflict
};

// Learns from the access, and says whether threads must be able to switch before it.
bool access_is_visible(Thread *thread, Ref object, uint32_t offset, unsigned mode);

// Whether an operation that depends on everything, such as a park, is a scheduling point: not within an atomic step.
bool operation_is_visible(const Thread *thread);

// The scheduling point and race test before an access. False if the transition ended.
bool access_begin_slow(Thread *thread, Ref object, uint32_t offset, unsigned size, unsigned mode);

static inline bool access_has_threads(void) { return vm.scheduling && vm.state.has_spawned; }
static inline bool access_may_be_seen(Ref object) { return object_is_shared(object) || !vm.reducing; }
static inline bool access_needs_scheduler(Ref object) { return access_has_threads() && access_may_be_seen(object); }

static inline bool access_begin(Thread *thread, Ref object, uint32_t offset, unsigned size, unsigned mode) {
    return !access_needs_scheduler(object) || access_begin_slow(thread, object, offset, size, mode);
}

// `type` is a descriptor letter; values are as a register holds them. Call access_begin first.
Slot access_load(Ref object, uint32_t offset, char type);
void access_store(Ref object, uint32_t offset, char type, Slot value);

// Copies `count` elements of `size` bytes, as memmove does. Where threads could tell, it goes one element at a time
// and does not complete until the last. The caller has checked bounds and types.
bool access_copy(Thread *thread, Ref from, uint32_t from_offset, Ref to, uint32_t to_offset, uint32_t count,
                 unsigned size);

// One scheduling point for a native that reads or writes a whole range at once.
bool access_begin_range(Thread *thread, Ref object, uint32_t offset, size_t size, unsigned mode);

// If set, hears of each operation on a shared lock, volatile or atomic. One that has to wait is told again.
extern void (*synchronisation_hook)(const Thread *thread, uint32_t address, bool releases);

// The frame on whose behalf the thread accesses memory: its top one, or the caller of `clone` or of reflection.
const Frame *access_frame(const Thread *thread);

// If set, decides whether a race with an access by this method counts.
extern bool (*race_filter)(const Method *accessor);
