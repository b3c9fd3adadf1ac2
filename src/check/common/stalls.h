// A stall or a tick makes a state new, though nothing but the time has changed. A loop that polls beside a thread that
// could run would then go round until the allowance is used up, and one that reads the clock for ever.
//
// So a state is left out if the search has been in the same one with less of that: from there it can still stall up to
// every deadline that is nearer here. A program that holds a reading of the clock can tell most stalls apart, so those
// count only once it has forgotten the time. Each process keeps its own table, of the states right after a stall or a
// tick, or after the time was forgotten.
#pragma once

#include "machine/machine.h"

static inline bool stalls_may_cover_state(void) { return machine_has_lagged() || machine_has_forgotten_time(); }

// Whether the machine's state is covered so. If not, it is entered, and the caller must explore it. Only states with
// the same `salt` are compared, and an earlier one must have had no sleepers that this one has not.
bool stalls_cover_state(uint64_t salt, uint32_t sleepers);

void stalls_forget(void);

uint64_t stalls_bytes(void);
