// Exceptions, and the stops that no JVM has: at the error, and at a switch of threads.
//
// JDWP has no event for the latter two, so each is told as an uncaught exception, for which every debugger has a
// breakpoint. The exception exists only in the inspector.
#pragma once

#include "runtime/vm.h"

// Whether the thread's exception is news to the debugger, and not just passed on by the machine. Call it at each throw.
bool throw_is_visible(const Thread *thread);

void stop_at_exception(Thread *thread);

// `thread` takes over. Unless the user wants all switches, it stops only for a breakpoint on that very exception.
void stop_at_switch(const Thread *before, Thread *thread, bool wants_all);

// The replay has ended. Gives the thread that the error is shown in.
Thread *stop_at_error(Stop stop);
