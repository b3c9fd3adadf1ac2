// What the debugger has asked for and been told. It is shared by all processes, and so outlasts going back in time.
#pragma once

#include "runtime/vm.h"

typedef struct {
    bool has_left, holds_events;
    uint64_t main_group;   // its object id
    uint64_t switch_class; // the id of cupper.debug.ThreadSwitch, which only inspectors load
    // The thread, plus one, in which cupper has suspended all unasked; or 0. A debugger that suspends one thread at a
    // time does not know of the others, so resuming this one resumes them too.
    uint32_t unasked_stop;
    uint32_t inspections;             // so far
    int32_t suspensions[MAX_THREADS]; // by index; a thread that is yet to start has those that were meant for all
    uint64_t announced[MAX_THREADS];  // the object id of each thread that the debugger takes to be alive, or 0
    uint32_t announced_limit;         // all from this index on are 0
} Session;

extern Session *session;

void session_open(void);

void session_suspend_all(void);
void session_resume_all(void);

// Whether the run must wait, given that this thread is next. No other could go in its place.
static inline bool session_holds(const Thread *thread) {
    return !session->has_left && (session->holds_events || session->suspensions[thread->index]);
}
