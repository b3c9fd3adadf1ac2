// A state's 128-bit fingerprint is a sum of terms, so that one term can be replaced without visiting the others.
#pragma once

#include "base/hash.h"

#include <stdbool.h>

typedef struct {
    uint64_t low, high;
} Fingerprint;

static inline uint64_t fold_product(uint64_t first, uint64_t second) {
    __uint128_t product = (__uint128_t)first * second;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

// Feeds one word into two independent lanes. The result depends on the order of the words.
static inline Fingerprint fingerprint_absorb(Fingerprint state, uint64_t word) {
    return (Fingerprint){fold_product(state.low ^ word ^ 0x2d358dccaa6c78a5U, 0x8bb84b93962eacc9U),
                         fold_product((state.high + word) ^ 0x4b33a62ed433d4a3U, 0xa0761d6478bd642fU)};
}

// Ends a run of absorbed words, so that results can be added without cancelling.
static inline Fingerprint fingerprint_finish(Fingerprint state) {
    return (Fingerprint){hash_word(state.low), hash_word(state.high + state.low)};
}

// The term for "the place called `key` holds `value`".
static inline Fingerprint fingerprint_term(uint64_t key, uint64_t value) {
    return fingerprint_finish(fingerprint_absorb(fingerprint_absorb((Fingerprint){0, 0}, key), value));
}

static inline Fingerprint fingerprint_add(Fingerprint sum, Fingerprint term) {
    return (Fingerprint){sum.low + term.low, sum.high + term.high};
}

static inline Fingerprint fingerprint_subtract(Fingerprint sum, Fingerprint term) {
    return (Fingerprint){sum.low - term.low, sum.high - term.high};
}

static inline bool fingerprint_equal(Fingerprint first, Fingerprint second) {
    return first.low == second.low && first.high == second.high;
}
