// Monitors and wait sets, and the record of which locks a thread holds.
#pragma once

#include "runtime/threads/guard.h"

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

// The scheduling point before a notification: it matters when a waiter could leave the set by itself.
bool wait_set_point(Thread *thread, Ref object);

// Waiters on a condition are ranked; those on a monitor are not.
bool wait_set_has(const Thread *thread, Ref object, bool is_condition);

void interrupt_clear(Thread *thread);

// Clears the flag too.
bool throw_interrupted(Thread *thread, const char *message);
