// Gathers the events that happen at one place, and sends them as a set.
#pragma once

#include "debug/requests.h"

typedef struct {
    Occurrence what;
    uint64_t thread_id; // in place of the thread's own, for one that going back has undone
    Location handler;   // of an exception
    Slot value;         // that is returned or stored
} DebugEvent;

// Adds it once for each request that it satisfies. Gives the strongest of their policies.
SuspendPolicy events_offer(const DebugEvent *event);

// Adds it though nobody has asked.
void events_add_unasked(const DebugEvent *event, SuspendPolicy policy);

// Sends those that have been added, and suspends as they say. False if there were none.
bool events_send(const Thread *thread);

// Tells of the threads that have started or ended since the debugger last heard.
void events_announce_threads(bool cannot_wait);

// Tells of the next class that has been loaded. False if there is none.
bool events_announce_class(const Thread *thread, bool cannot_wait);

// The debugger need not hear of those so far.
void events_skip_classes(void);
