#include "check/engines/path_states.h"

#include "base/fatal.h"

enum { BUCKETS = 1 << 16 };

void path_states_cut(PathStates *path, size_t depth) {
    while (path->states.count && VECTOR_LAST(path->states).depth >= depth) {
        PathState last = VECTOR_POP(path->states);
        path->buckets[last.state % BUCKETS] = last.earlier;
    }
}

void path_states_add(PathStates *path, size_t depth, Fingerprint state) {
    if (!path->buckets) path->buckets = allocate(BUCKETS * sizeof *path->buckets);
    uint32_t *bucket = &path->buckets[state.low % BUCKETS];
    VECTOR_PUSH(path->states, (PathState){state.low, (uint32_t)depth, *bucket});
    *bucket = (uint32_t)path->states.count;
}

bool path_states_have(const PathStates *path, Fingerprint state) {
    for (uint32_t at = path->buckets ? path->buckets[state.low % BUCKETS] : 0; at;
         at = path->states.items[at - 1].earlier) {
        if (path->states.items[at - 1].state == state.low) return true;
    }
    return false;
}
