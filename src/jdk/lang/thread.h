// What the rest of the machine needs to know of java.lang.Thread objects.
#pragma once

#include "runtime/vm.h"

// The bits of threadStatus, from JVMTI.
enum {
    STATUS_TERMINATED = 2,
    STATUS_RUNNABLE = 5,
    STATUS_WAITING = 0x191,
    STATUS_TIMED = 0x1a1,
    STATUS_BLOCKED = 0x401
};

// What the program must be known to do for the status of a live thread to be exact.
enum { FACTS_OF_STATUS = FACT_THREAD_STATES | FACT_LOCK_QUEUES | FACT_THREAD_MONITORS };

int32_t thread_live_status(const ThreadState *state);

// As isAlive has it, which is false a little before the machine's thread ends.
bool thread_object_is_alive(Ref object);
bool thread_object_is_virtual(Ref object);

// Makes the object say that its thread is alive.
void thread_object_mark_started(Ref object);

int thread_object_priority(Ref object);

// Starts the JDK's own daemons, which the boot left asleep. Only `run` does, once it has references to process.
void threads_wake_dormant(void);
