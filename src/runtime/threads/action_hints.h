// What natives tell the reductions, beyond their touches. Nothing here changes what the program does.
#pragma once

#include "runtime/threads/action.h"

// Whether the call that the thread is making has a result that nothing reads.
bool action_drops_result(const Thread *thread);

// As access_begin, for an atomic addition to an int or a long that is about to be made by a native.
bool action_begin_addition(Thread *thread, Ref object, uint32_t offset, char type, unsigned mode);

// An addition, a soft lock or a commuting call may be about to tell the thread of another's writes, which it does in
// one order only. True if the thread is to learn nothing instead. That only adds behaviours, so a proof holds, and an
// error is a reason to search again with all edges.
bool action_skips_edge(const Thread *thread, Ref object);

// Call when the thread has learned something on that object. What it was doing then commutes no longer.
void action_note_edge(Thread *thread, Ref object);

// Call before the point of a compare-and-set that will succeed.
void action_offer_retry(Thread *thread, Ref object, uint32_t offset, unsigned mode);

// Whether calls on this collection may still be taken to commute; see runtime/reduction/commuting.h.
bool action_calls_may_commute(const Thread *thread, Ref collection);

// The point before such a call, which reads or writes that key. With `is_for_point` it touches nothing.
bool action_begin_keyed(Thread *thread, Ref collection, uint32_t key, unsigned mode, bool is_for_point);

// Whether another thread may use that key too. If so, calls on the collection are ordinary from the next round on.
bool action_shares_key(Thread *thread, Ref collection, uint32_t key);

// Call once the frame of the commuting call has been pushed.
void action_enter_commuting_call(Thread *thread, Ref collection);

// What makes the order of commuting calls on maps show, in any map of the program.
typedef enum { MAP_FILLED, MAP_GROWN, MAP_TRAVERSED, MAP_CHAIN_TRAVERSED } MapEvent;

void action_note_map_event(MapEvent event);
bool action_maps_may_commute(void);

// The thread chooses the object's identity hash. That is no action, so it is not known to depend on another's.
void action_note_placed_key(const Thread *thread, Ref object);

// Of the synchronizer of a latch that is open already; and whether that has never been seen.
void action_note_loose_latch(Ref sync);
bool action_latch_is_tight(Ref sync);

// The program has looked at that thread, or has done something to it. It may be NULL.
void action_single_out(const Thread *thread);

// It has asked which thread holds a lock.
void action_single_out_all(void);

// Call when a thread lets others go on with no action, by leaving a monitor or a class's initialiser.
void action_note_release(const Thread *thread);

void action_note_timed_join(void);
void action_note_join(Thread *parent, Thread *child);

// See runtime/reduction/task_threads.h.
void action_note_task(bool lacks_worker, uint32_t workers);
void action_note_stage(void);

// The program does something that only the real code of stages, or the real common pool, has an answer to.
void action_note_real_stages(void);
void action_note_common_pool(bool is_by_stage);

// The thread records its own stack, or reads one that was recorded, or both.
void action_note_trace(const Thread *thread, bool is_taken, bool is_read);

// Call when a cast fails.
void action_note_failed_cast(void);
