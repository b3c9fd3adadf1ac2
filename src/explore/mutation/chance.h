// Mutation's random numbers.
#pragma once

#include "base/hash.h"

#include <stdbool.h>

extern uint64_t chance_state;

static inline uint64_t chance_word(void) { return hash_word(chance_state += 0x9e3779b97f4a7c15U); }

// 0 if `count` is.
static inline size_t chance_below(size_t count) { return (size_t)((chance_word() >> 32) * count >> 32); }

static inline bool chance_one_in(size_t count) { return !chance_below(count); }

// From 0 up to, but without, 1.
static inline double chance_fraction(void) { return (double)(chance_word() >> 11) * 0x1p-53; }

// From 1 to `most`, which is not 0; each order of magnitude is about as likely as the next.
static inline size_t chance_length(size_t most) {
    size_t bound = (size_t)2 << chance_below(64 - (size_t)__builtin_clzll(most));
    return 1 + chance_below(bound < most ? bound : most);
}

// Counts a sighting of something that can be tried, and says whether to try it: often at first, then ever more rarely.
static inline bool is_due_again(uint64_t *sightings) {
    ++*sightings;
    return !(*sightings & (*sightings - 1));
}
