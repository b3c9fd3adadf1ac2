// Tells threads that work from those that only wait, sleep, spin or poll.
#pragma once

#include <stdbool.h>

// Call within a trial, which ends the watch. It covers the non-daemon threads.
void work_watch_begin(void);

// Whether one has changed shared data or printed since.
bool work_watch_has_seen_any(void);
