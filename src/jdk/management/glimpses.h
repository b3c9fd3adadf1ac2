// A glimpse is a ThreadInfo or a StackTraceElement that one thread has taken of another during a search.
//
// Most are only printed, so taking one costs the search little. Reading one is what needs all schedules that it could
// tell apart. For a thread's state, and for the stack and locks of one that waits, FACTS_OF_STATUS gives those. Where a
// running thread stands depends on every one of its instructions, and the search stops it at few: reading that makes
// the verdict incomplete. So does searching its text. What is left, such as a stack's length, is a named assumption.
#pragma once

#include "runtime/threads/thread.h"

// Call on the new `object` that describes `subject`.
void glimpse_mark(Ref object, const Thread *subject);
