// What the rest of the machine needs to know of java.lang.Thread objects.
#pragma once

#include "runtime/threads/thread.h"

// Makes the object say that its thread is alive.
void thread_object_mark_started(Ref object);

int thread_object_priority(Ref object);

// Starts the JDK's own daemons, which the boot left asleep. Only `run` does, once it has references to process.
void threads_wake_dormant(void);
