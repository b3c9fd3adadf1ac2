// What the search has learned about the whole program. Each fact, once learned, turns a short cut off.
#pragma once

enum {
    FACT_THREAD_STATES = 1,       // it asks whether threads are blocked or waiting, or may wait in an atomic section
    FACT_THREAD_MONITORS = 2,     // it locks Thread objects itself
    FACT_LOCK_QUEUES = 4,         // it inspects or depends on the queues of locks and synchronizers
    FACT_OWN_LOCK_QUEUES = 64,    // it inspects the queue of a ReentrantLock of its own
    FACT_PRIVATE_LOCKS = 1 << 16, // a private lock of the library is inspected, or reached by reflection
    FACT_NO_HOISTING = 8,         // it could tell that a class was initialised early
    FACT_DAEMON_GROUPS = 128,     // it has thread groups that end with their last thread
    FACT_TASK_COUNTS = 16,        // it asks a pool how many tasks it has run
    FACT_OWN_PERMITS = 32,        // it unparks threads itself
    FACT_PERMIT_QUEUES = 256,     // it inspects a semaphore's queue, or waits for several permits at once
    FACT_SUSPENSION = 512,        // it suspends threads, which may be inside the library
    FACT_TASK_FAILURES = 1024,    // an assertion fails in one of its tasks
    FACT_FAILURES_READ = 2048,    // and it reads or cancels the future of such a task
    FACT_HASH_ORDER = 4096,       // it iterates over a table that is ordered by identity hashes
    FACT_REFERENCES = 8192,       // it makes weak or soft references, or asks for a collection
    FACT_PINNING = 16384,         // its pinned virtual threads can keep all carriers
    FACT_CONTENDED_MAP_GROWS = 1 << 18, // a ConcurrentHashMap grows that its threads add to side by side
    FACT_MAP_ORDER = 1 << 19,           // and it iterates over a ConcurrentHashMap
    FACT_THREAD_LIVES = 1 << 28,        // it lists or counts the threads that are alive
    FACT_STATISTICS = 1 << 29,          // it asks how often threads have waited, for their peak, or for collections
    FACT_REDEFINITION = 1 << 15,        // it redefines a class of the application while other threads are alive
    FACT_REAL_POOLS = 1 << 17,          // it can tell a pool from a thread for each task, or has an error with those
    FACT_COUNTERS = 1 << 23,            // it counts paths, with Verify's counters
    // The pools' races are in jdk/concurrent/pool_races.h.
    FACT_ELASTIC_POOL = 1 << 20,    // a worker of its retires, or two submitters may each start one
    FACT_POOL_RACES = 1 << 21,      // a pool of its is shut down during a submission, or loses a worker
    FACT_FORK_JOIN_RACES = 1 << 22, // it shuts down a fork-join pool that has work, or is being given some
    // Time and hangs.
    FACT_LARGE_CYCLES = 1 << 24,    // it has cycles of states that take long to look through
    FACT_ENDLESS_WORK = 1 << 25,    // it can work for ever, so it matters whether an end needed an early timeout
    FACT_STALLS = 1 << 26,          // a deadline can pass while threads could run, so it matters when a wait begins
    FACT_EXACT_DEADLINES = 1 << 27, // the clock comes near a deadline that was far (runtime/threads/far_waits.h)
    FACT_EXACT_TIME = 1 << 30,      // an instant escapes after the time was forgotten (runtime/threads/instants.h)
};

// It has a race, so reads may be stale (runtime/reduction/weak_places.h). An enumerator cannot hold this bit.
#define FACT_WEAK_MEMORY (1U << 31)

// With any of these, the program can see effects of an action that are in no cell.
enum { FACTS_BEYOND_CELLS = FACT_THREAD_STATES | FACT_OWN_PERMITS | FACT_TASK_FAILURES | FACT_STATISTICS };
