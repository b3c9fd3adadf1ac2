// Follows each call from the program into a library or the JDK, and from a library into the JDK, until it returns.
//
// A call may span many steps. It is told once, with its result, in the last step to which all that it has done could
// be put off: no other thread has touched those cells meanwhile. If it then goes on to a cell that others have touched
// since, no one place is right. It was cut into, and is told where it begins and where it ends. So is a call that
// waits, or that calls back.
#pragma once

#include "machine/result.h"
#include "runtime/threads/action.h"

// A replay begins, with the calls that were under way at the origin.
void calls_restart(void);

// Steps have run unseen.
void calls_forget(void);

// Before the step's first instruction.
void calls_resume(const Thread *thread);

// Before each instruction, to notice returns and callbacks.
void calls_follow(const Thread *thread);

// The top frame is about to make a call, which is told as being at that place.
void calls_see_call(const Thread *thread, Place place);

void calls_see_action(const Thread *thread, const Action *action);

// Whether the frame at this depth is in the thread's innermost call.
bool calls_is_open_at(const Thread *thread, uint32_t depth);

// Ends the calls that frames at this depth and above have made.
void calls_see_throw(const Thread *thread, uint32_t depth, Event outcome);

void calls_end_step(const Thread *thread);

// The number of the program's call that the thread is in, unless that is calling back; or 0.
uint32_t calls_enclosing(const Thread *thread);
