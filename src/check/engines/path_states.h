// A set of states on the present path of a depth-first search, however long that is.
#pragma once

#include "base/vector.h"
#include "machine/machine.h"

typedef struct {
    uint64_t state;
    uint32_t depth, earlier; // the latter is the number of the one before it in its bucket, from 1
} PathState;

typedef struct {
    VECTOR(PathState) states;
    uint32_t *buckets;
    size_t bucket_count;
} PathStates;

// Forgets those from that depth on. Call it whenever the path has come there anew.
void path_states_cut(PathStates *path, size_t depth);

void path_states_add(PathStates *path, size_t depth, Fingerprint state);
bool path_states_have(const PathStates *path, Fingerprint state);
