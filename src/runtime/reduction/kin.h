// Symmetry. Children of one parent that first rest at the same code with the same values are of one *kin*. Two of a kin
// that are in the same private state are *twins*, and the exhaustive search moves only the first (machine/twins.h).
//
// Soundness: exchanging two twins turns the state into itself, apart from which Thread is whose. So each path that
// begins with the second has a mirror image that begins with the first, and ends in the same errors, as long as the
// program cannot tell the threads apart. It can once
// - one of them asks for its own Thread, parks, starts a thread, or is seen in its bookkeeping or at its end;
// - another thread interrupts or unparks one, asks whether it is alive, or asks who owns a lock;
// - a thread that is not their parent joins one, a join gives up, or a path ends during one;
// - a join has a timeout and time passes, since its clock starts when one particular thread ends;
// - a path ends with one of them ended and another not, since nobody may have seen what that other's end writes;
// - the parent has joined some of them and not all, and does anything that others could notice.
// The search meets an image of each of these, and from the next round on that kin has no twins. A loop that joins them
// all is then only a wait for all.
//
// The search sees images only, so what it learns must hold for all of a kin: their uses are one group's, which
// conflicts with itself. That costs points, so threads get a kin only after a round has found twins among them.
#pragma once

#include "runtime/threads/action.h"

// Call when a thread has first come to rest. `look` is a hash of where, and with what.
void kin_assign(Thread *thread, uint64_t look);

// The thread has a twin. False if it has no kin in this round.
bool kin_note_twin(const Thread *thread);

void kin_tell_apart(const Thread *thread);
void kin_tell_all_apart(void);

// Call when a thread that has half joined a kin lets others go on.
void kin_note_release(const Thread *thread);

// Call at a join that can expire; and at a step in which time passes.
void kin_note_timed_join(void);
void kin_note_time(void);

// Call before an action of a thread that has a kin or has half joined one. `shows` if it is visible or contended.
void kin_watch(const Thread *thread, ActionKind kind, bool shows);

// Call after family_note_join.
void kin_note_join(Thread *parent, const Thread *child);

// Call where a path ends, or can only go round.
void kin_note_end(void);
