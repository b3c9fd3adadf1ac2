// What a thread knows of its children, so that the reduction can tell which of their accesses come before its own.
//
// A thread's life has seasons. Each but the last ends with a signal: a count-down, or the result of a future. A parent
// that has passed that latch, or fetched that result, knows the season to be over; after a join, all are. A latch that
// is counted down no more often than it needs opens only after all of those, so this holds in every order of them.
#pragma once

#include "runtime/threads/thread.h"

// Names the child, which is then busy in all seasons.
void family_adopt(Thread *parent, Thread *child);

// Whether `child` was started by `parent`. It may have ended.
static inline bool family_is_child(const Thread *parent, const Thread *child) {
    return child->index && child->state.parent_name == parent->state.name;
}

// Whether another thread is alive, or would be had the search not let it run ahead.
bool family_may_have_company(const Thread *thread);

// Call just before the thread's signal on that latch or future takes effect.
void family_note_signal(Thread *thread, Ref object);

// The thread has waited for every signal on that object.
void family_hear_signals(Thread *parent, Ref object);

// The same for one child, whose latest signal it has waited for.
void family_hear_child(Thread *parent, Thread *child);

void family_note_join(Thread *parent, Thread *child);

// Works out the thread's standing again, after a change of `kin` or `is_ending`.
void family_restate(Thread *thread);

// Call before the thread runs that class's initialiser, and with NULL afterwards.
void family_note_initialiser(Thread *thread, const Class *class);
