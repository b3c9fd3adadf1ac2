// Keeps the fingerprint of the machine's state up to date.
//
// It has three parts. Named objects (those that exist at the root, permanent ones, and tenured ones) contribute the
// difference that each logged cell makes. Each frame keeps a digest of itself and those below. Young objects, born
// since the root, are hashed in the order of a walk from the other two, which leaves out garbage and hides addresses.
#pragma once

#include "machine/machine.h"

extern HashState hash_state;

// Starts from the present state.
void state_hash_set_root(void);

// Takes in what this epoch has changed. Call it once, before the next epoch.
void state_hash_update(void);

// The fingerprint as of the last update. The machine must not have run since.
Fingerprint state_hash_settle(void);

// The same fingerprint worked out from the whole log and all frames, for the stress build to compare.
Fingerprint state_hash_recomputed(void);
