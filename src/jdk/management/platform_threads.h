// The threads that ThreadMXBean knows, which are alive and not virtual, and what each waits for.
#pragma once

#include "jdk/lang/thread.h"

#define THREAD_BEAN "sun/management/ThreadImpl"
#define OWNABLE "java/util/concurrent/locks/AbstractOwnableSynchronizer"

// The list is good until the next call.
const Threads *platform_threads(void);

// NULL if there is none.
Thread *platform_thread_with_id(int64_t id);

// The scheduling point before a look at which threads are alive. False if the transition ended.
bool begin_census(Thread *asker);

typedef struct {
    int32_t status;
    Ref lock;  // that it wants, waits on or is parked for; or 0
    Ref owner; // the Thread that has the lock, or 0
    bool is_monitor;
} Wait;

Wait wait_of(const Thread *thread);
