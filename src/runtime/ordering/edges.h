// Happens-before: how what one thread knows gets to another, apart from reads and writes of weak variables.
// Each function does nothing unless memory is weak.
#pragma once

#include "runtime/ordering/order.h"

void edge_acquire_weakly(Thread *thread, Ref object, uint32_t offset);
void edge_release_weakly(Thread *thread, Ref object, uint32_t offset);

// The thread learns all that has been released on that cell. Code in a quiet section learns nothing: only one order of
// such sections is searched, and the class promises none.
static inline void edge_acquire(Thread *thread, Ref object, uint32_t offset) {
    if (memory_is_weak()) edge_acquire_weakly(thread, object, offset);
}

static inline void edge_release(Thread *thread, Ref object, uint32_t offset) {
    if (memory_is_weak()) edge_release_weakly(thread, object, offset);
}

// Whether the thread has anything to release.
bool edge_has_knowledge(const Thread *thread);

// Call when an action other than an access goes ahead. It acquires on what it touches or has waited for, and releases
// on what it writes. Monitors and the releases of synchronizers have calls of their own.
void edge_of_action(Thread *thread, const Action *action, Awaited outcome);

// ORDER_VOLATILE is a full fence. False if the transition ended.
bool edge_fence(Thread *thread, MemoryOrder order);

void edge_start(Thread *parent, const Thread *child);
void edge_end(const Thread *thread);

// The thread uses a class that is ready.
void edge_use_class(Thread *thread, const Class *class);

// Verify's atomic sections order like one lock.
void edge_atomic_section(Thread *thread, bool begins);

// The thread has asked what the other is doing. A thread's writes are out before it is seen to wait.
void edge_look_at_thread(Thread *thread, const Thread *target);

// The thread learns of all writes so far. No processor keeps one back for as long as a sleep takes.
void edge_catch_up(Thread *thread);

// The same for all threads that do not cling to their values, when time passes beside them or a collection
// stops them.
void edge_catch_all_up(void);
