// Shows classes to the agents' transformers as they come into use. The Java side is VmAgents.
//
// Loading is cache, and a transformer is the program's code. So once there is one, the application loader's classes
// are loaded by way of it, and in the search they are dynamic. That cannot begin in the search, where classes may have
// been loaded for other paths, nor hold for the JDK, which the boot image has loaded. Such a class is shown when it is
// initialised, which is state, and the result becomes an edition of it (editions.h).
#pragma once

#include "runtime/threads/thread.h"

// Call when the program adds a transformer.
void transformation_admit(Class *transformer);

// Call when it has removed the last.
void transformation_end(void);

// Whether any transformer on this path wants to see classes being loaded.
bool transformation_is_on(void);

// Whether the application loader's class of that name must be loaded by way of VmAgents.
bool transformation_takes_loading(Symbol name);

// Call before initialising a class. False if it did not complete.
bool transformation_precedes_initialising(Thread *thread, Class *class);

// The class is not to be shown as a new one any more.
void transformation_note_shown(const Class *class);

// Whether a transformer is running in the thread. What it loads meanwhile is not shown.
bool transformation_is_running(const Thread *thread);
