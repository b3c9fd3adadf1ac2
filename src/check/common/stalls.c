#include "check/common/stalls.h"

#include "base/map.h"
#include "machine/machine.h"

// An entry has these words, and then its lags.
enum { NEXT_ENTRY, CHECK_AND_SLEEPERS, HEAD_WORDS };

static Map latest; // for each state, where its last entry begins, plus one
static VECTOR(int64_t) words;

static bool covers(const int64_t *entry, uint64_t check, uint32_t sleepers, const Lags *lags) {
    uint64_t stored = (uint64_t)entry[CHECK_AND_SLEEPERS];
    if (stored >> 32 != check || (uint32_t)stored & ~sleepers) return false;
    for (size_t i = 0; i < lags->count; i++) {
        if (entry[HEAD_WORDS + i] > lags->items[i]) return false;
    }
    return true;
}

static bool is_covered(Fingerprint (*fingerprint_of)(Lags *), uint64_t salt, uint32_t sleepers) {
    static Lags lags;
    lags.count = 0;
    Fingerprint key = fingerprint_of(&lags);
    key = fingerprint_add(key, fingerprint_term(salt, lags.count));
    uint64_t *first = map_slot(&latest, key.high | 1), check = key.low >> 32;
    for (uint64_t at = *first; at; at = (uint64_t)words.items[at - 1 + NEXT_ENTRY]) {
        if (covers(&words.items[at - 1], check, sleepers, &lags)) return true;
    }
    VECTOR_PUSH(words, (int64_t)*first);
    *first = words.count;
    VECTOR_PUSH(words, (int64_t)(check << 32 | sleepers));
    VECTOR_EACH (lag, lags) VECTOR_PUSH(words, *lag);
    return false;
}

bool stalls_cover_state(uint64_t salt, uint32_t sleepers) {
    return (machine_has_forgotten_time() && is_covered(machine_forgetful_fingerprint, salt, sleepers)) ||
           (machine_has_lagged() && is_covered(machine_steady_fingerprint, salt, sleepers));
}

void stalls_forget(void) {
    map_free(&latest);
    VECTOR_FREE(words);
}

uint64_t stalls_bytes(void) { return latest.capacity * sizeof(MapEntry) + words.count * sizeof *words.items; }
