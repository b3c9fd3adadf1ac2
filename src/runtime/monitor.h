// Monitors and wait sets, and the record of which locks a thread holds.
#pragma once

#include "runtime/schedule.h"

bool monitor_enter(Thread *thread, Ref object);
bool monitor_exit(Thread *thread, Ref object);
static inline bool monitor_is_held(const Thread *thread, Ref object) {
    return header_of(object)->owner == thread->index + 1;
}

// Object.wait; `nanoseconds` is 0 for no timeout.
bool monitor_wait(Thread *thread, Ref object, int64_t nanoseconds);
bool monitor_notify(Thread *thread, Ref object, bool all);

// Exclusive locks that only their owner releases protect data, and the reduction counts on them.
bool lock_push(Thread *thread, Ref object, LockKind kind);
LockKind lock_pop(Thread *thread, Ref object, bool is_explicit);

// Works out the thread's lock signature again, after objects got other names.
void lock_rename_all(Thread *thread);

// The phases of a wait, on a monitor or a condition.
enum { WAIT_IN_SET = 1, WAIT_NOTIFIED, WAIT_TIMED_OUT, WAIT_INTERRUPTED };

// The scheduling point before a notification: it matters when a waiter could leave the set by itself.
bool wait_set_point(Thread *thread, Ref object);

// Blocks in the wait set of `object`. True once the thread has left it; its phase says why.
bool wait_set_await(Thread *thread, Guard guard);

// The scheduling point before a thread looks at its interrupt flag and enters a wait set.
bool wait_set_entry_point(Thread *thread, bool visible);

// Waiters on a condition are ranked; those on a monitor are not.
bool wait_set_has(const Thread *thread, Ref object, bool is_condition);

// For an operation that depends on the thread's interrupt flag.
bool interrupt_is_visible(Thread *thread);

void interrupt_clear(Thread *thread);

// Clears the flag too.
bool throw_interrupted(Thread *thread, const char *message);
