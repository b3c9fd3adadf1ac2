// Which variables need a history of writes (runtime/ordering), and for which threads.
//
// A program is sequentially consistent unless two threads can both be about to make conflicting accesses of which one
// is not volatile. Ordinary rounds look for such a race. Once there is one, the search goes on with *weak* rounds.
//
// There a variable is weak if the discipline has promoted an access to it that is not volatile. Any other is ordered by
// a lock or by the threads' family, or is only ever volatile. That leaves what was written while an object was private.
// A thread can miss that only if the way by which the object has come to it has a read that nothing orders after its
// write. All that such a read leads to is weak from birth, with all other objects of those origins.
//
// A volatile variable is weak too, and *late*, where a processor could swap an access to it with a racing one
// (runtime/ordering/volatile_order.h). Either a thread writes it and goes on to a promoted write that does not release,
// with no volatile read, update or lock between. Or a thread reads it after an unordered read, with no volatile write,
// lock or fence between.
//
// A relic is kept only for threads that have a promoted use of its variable or any use of such an object, or that have
// yet to start another. Where accesses of different sizes meet in an object, a use of any part is one of the whole.
// All of this is learned as lessons. Up to the first access for which one is lacking, a path is
// exact. So the search comes to that access, and a round without news has lacked none.
#pragma once

#include "runtime/threads/action.h"

// Names that are the same on every path and in a replay. Objects of one class and origin have one.
uint64_t weak_key_of_variable(Ref object, uint32_t offset);

// Whether any of its objects or statics has a weak variable.
bool weak_class(const Class *class);

bool weak_object(Ref object); // any of its variables
bool weak_variable(Ref object, uint32_t offset);
bool weak_variable_is_late(Ref object, uint32_t offset);
bool weak_from_birth(Ref object);
bool weak_may_be_used_by(const Thread *thread, Ref object, uint64_t variable_key);

// For the gate: the thread goes ahead with that contended access.
void weak_note_access(Thread *thread, Touch access);

// For the gate: whether the thread must rest before that access, for the sake of the race test.
bool weak_needs_rest(const Thread *thread, Touch access);

// The thread has read that reference, and nothing orders the read after its write.
void weak_note_racy_reference(const Thread *thread, Ref reference);
void weak_note_use_of_object(const Thread *thread, Ref object);
void weak_note_start(const Thread *child);

bool weak_has_race(void);

// Whether threads only ever race to give that variable one value, as with a cached hash. Call the second where that is
// not so.
bool weak_has_one_value(Ref object, uint32_t offset);
void weak_note_other_value(Ref object, uint32_t offset);

// Whether a short cut may keep a thread from learning of a write; see runtime/threads/action_hints.h. After the second,
// none may from the next round on.
bool weak_may_skip_edges(void);
void weak_demand_edges(void);

// Whether this process may have seen a false error in this round: after such an edge, or without the guarantee of a
// final field.
bool weak_lacks_lessons(void);

void weak_begin_round(void);
