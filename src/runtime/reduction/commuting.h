// Uses that write, and yet are no conflict with their like, since every order of them ends in the same state and no
// thread can tell. Any other use conflicts with them as usual, and then they are all scheduling points.
//
// Additions. Ints and longs wrap round, so their sum has one value in any order. An atomic addition is such a use if
// its result is dropped. So are the read and the write of a `+=` in place, among threads that share a lock.
//
// Locks. A lock is soft until the search learns that it is hard, and taking a soft one is no point. It is hard once it
// alone keeps two uses apart that do not commute, or once a thread that holds it comes to a point, may have to wait,
// takes another lock or ends its step. So in a round without news each critical section of a soft lock lies within one
// step, and commutes with every other as a whole. Nobody ever finds the lock taken, nor can it be part of a deadlock.
// Whatever tries or inspects a lock conflicts with its release, which is then a point inside.
//
// Calls. Some calls on a concurrent collection commute by its specification (jdk/concurrent/commuting_calls.c). Their
// touches are no conflict with each other, and one touch of a key stands for what the call means. That holds only for
// whole calls. So once one of them comes to a point inside, or runs application code that waits or releases, the calls
// on that object are ordinary from the next round on.
#pragma once

#include "runtime/reduction/discipline.h"

// Cells from here on are in no object, and stand for the keys of a collection.
enum { FIRST_KEY_CELL = 1 << 30 };

static inline bool is_in_commuting_call(const Thread *thread) {
    uint32_t depth = thread->state.commuting_depth;
    return depth && depth <= thread->state.depth && thread->frames[depth - 1].flags & FRAME_COMMUTES;
}

// Whether the access that the thread is about to make is part of a `+=`.
bool commuting_adds_in_place(const Thread *thread);

// Whether the call that the thread is making has a result that nothing reads.
bool commuting_drops_result(const Thread *thread);

// Call before an action of a thread with a soft lock or a commuting call. `shows` if it is visible or contended.
void commuting_watch(Thread *thread, ActionKind kind, bool shows);

// Call once the thread has taken a lock with that touch.
void commuting_note_lock(const Thread *thread, Touch touch, bool was_visible);

// Call when its step ends.
void commuting_end_step(Thread *thread);
