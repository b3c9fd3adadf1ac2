#include "check/engines/path_states.h"

#include "base/fatal.h"

enum { FIRST_BUCKETS = 1 << 8 };

static uint32_t *bucket_of(const PathStates *path, uint64_t state) {
    return &path->buckets[state & (path->bucket_count - 1)];
}

static void link_state(PathStates *path, size_t index) {
    uint32_t *bucket = bucket_of(path, path->states.items[index].state);
    path->states.items[index].earlier = *bucket;
    *bucket = (uint32_t)index + 1;
}

void path_states_cut(PathStates *path, size_t depth) {
    while (path->states.count && VECTOR_LAST(path->states).depth >= depth) {
        PathState last = VECTOR_POP(path->states);
        *bucket_of(path, last.state) = last.earlier;
    }
}

void path_states_add(PathStates *path, size_t depth, Fingerprint state) {
    if (path->states.count == path->bucket_count) {
        free(path->buckets);
        path->bucket_count = path->bucket_count ? 2 * path->bucket_count : FIRST_BUCKETS;
        path->buckets = allocate(path->bucket_count * sizeof *path->buckets);
        for (size_t i = 0; i < path->states.count; i++) link_state(path, i);
    }
    VECTOR_PUSH(path->states, (PathState){state.low, (uint32_t)depth});
    link_state(path, path->states.count - 1);
}

bool path_states_have(const PathStates *path, Fingerprint state) {
    for (uint32_t at = path->buckets ? *bucket_of(path, state.low) : 0; at; at = path->states.items[at - 1].earlier) {
        if (path->states.items[at - 1].state == state.low) return true;
    }
    return false;
}
