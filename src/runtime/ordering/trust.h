// Whose accesses may be stale. The JDK's thread-safe classes are taken to be right, and are sequentially consistent.
#pragma once

#include "runtime/threads/thread.h"

typedef enum {
    TRUST_NONE,       // the program's code, and the JDK's that is not meant to be shared
    TRUST_CURRENT,    // it reads the latest value, and orders as its mode says
    TRUST_HANDS_OVER, // java.util.concurrent, whose plain accesses of references go with fences, and so order too
} Trust;

// Of the access or fence that the thread is about to make. Atomic variables, Unsafe and handles act for their caller.
Trust trust_of_thread(const Thread *thread);
