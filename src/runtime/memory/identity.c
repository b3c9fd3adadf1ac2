#include "runtime/memory/identity.h"

#include "base/hash.h"
#include "base/map.h"
#include "runtime/memory/object.h"
#include "runtime/observers.h"

enum { MAX_TALLIES = 1 << 28 };

typedef struct {
    uint32_t origin, hash;
} Issue;

static VECTOR(Issue) recent; // only its count is logged, as it is empty at every mark

static uint32_t as_hash(uint64_t bits) { return (uint32_t)(bits >> 33) ? (uint32_t)(bits >> 33) : 1; }

// The log needs each to stay at its address.
static uint32_t *tally_named(uint64_t name) {
    static Map places;
    static uint32_t *tallies;
    if (!tallies) tallies = reserve_pages(NULL, MAX_TALLIES * sizeof *tallies);
    uint64_t *place = map_slot(&places, name);
    if (!*place) *place = places.count;
    if (*place == MAX_TALLIES) fatal_out_of_memory("room for more identity hashes");
    return &tallies[*place];
}

static uint32_t *live_with_hash(uint32_t hash) { return tally_named(hash); }
static uint32_t *live_from_origin(uint32_t origin) { return tally_named(UINT64_C(1) << 32 | origin); }

void identity_tally(uint32_t origin, uint32_t hash, int change) {
    uint32_t *tallies[] = {live_with_hash(hash), live_from_origin(origin)};
    for (size_t i = 0; i < COUNT_OF(tallies); i++) {
        INVARIANT(change > 0 || *tallies[i]);
        UNDOABLE_SET(*tallies[i], *tallies[i] + (uint32_t)change);
    }
}

void identity_forget_recent(void) {
    if (LIKELY(!recent.count)) return;
    VECTOR_EACH (issue, recent) identity_tally(issue->origin, issue->hash, -1);
    UNDOABLE_SET(recent.count, 0);
}

bool identity_origin_is_in_use(uint32_t origin) { return *live_from_origin(origin); }

static uint32_t issue(Ref object) {
    uint32_t origin = header_of(object)->origin;
    if (vm.revision >= REVISION_LAZY) OBSERVERS_TELL(hashes_identity, object);
    // Counting from the number of live ones finds a free ordinal at once, as a rule, and still keeps ordinals bounded.
    uint32_t ordinal = *live_from_origin(origin);
    while (*live_with_hash(as_hash(hash_pair(origin, ordinal)))) ordinal--;
    uint32_t hash = as_hash(hash_pair(origin, ordinal));
    identity_tally(origin, hash, 1);
    if (object_is_young(object)) {
        undo_log_host(&recent.count, sizeof recent.count);
        VECTOR_PUSH(recent, (Issue){origin, hash});
    }
    return hash;
}

uint32_t identity_hash(Ref object) {
    if (header_of(object)->identity) return header_of(object)->identity;
    // These no longer move, so there is no need to change the state.
    if (object < vm.origin_top) return as_hash(hash_pair('a', object));
    uint32_t hash = phase_backtracks() ? issue(object) : as_hash(hash_pair('n', vm.state.identity_count++));
    set_int(object, IDENTITY_OFFSET, hash);
    return hash;
}
