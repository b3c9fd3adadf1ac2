#include "runtime/memory/identity.h"

#include "base/hash.h"
#include "base/map.h"
#include "runtime/classes/loader.h"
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

static uint32_t placed(uint32_t hash, Placing *place, int32_t bucket) {
    uint32_t moved = place ? place(hash, bucket) : 0;
    return moved ? moved : hash;
}

static uint32_t issue(Ref object, Placing *place, int32_t bucket) {
    enum { MOST_TRIES = 64 }; // there are fewer hashes for one bucket, and all might be in use
    uint32_t origin = header_of(object)->origin;
    if (vm.revision >= REVISION_LAZY) OBSERVERS_TELL(hashes_identity, object);
    // Counting from the number of live ones finds a free ordinal at once, as a rule, and still keeps ordinals bounded.
    uint32_t ordinal = *live_from_origin(origin), hash = 0;
    for (uint32_t tries = 0; !hash || *live_with_hash(hash); tries++)
        hash = placed(as_hash(hash_pair(origin, ordinal - tries)), tries < MOST_TRIES ? place : NULL, bucket);
    identity_tally(origin, hash, 1);
    if (object_is_young(object)) {
        undo_log_host(&recent.count, sizeof recent.count);
        VECTOR_PUSH(recent, (Issue){origin, hash});
    }
    return hash;
}

// The header of a permanent object has its name, which is its hash too unless a path has given it another.
static IN_IMAGE Map settled_permanents = {.in_arena = true};

static Ref hash_cell(Ref permanent) {
    return named_cell(CLASS("[I"), hash_pair(symbol_hash(SYMBOL("identity")), object_fixed_name(permanent)));
}

static bool hashes_vary(void) { return vm.facts & FACT_HASH_ORDER && phase_backtracks(); }

bool identity_is_settled(Ref object) {
    if (is_permanent(object)) return map_get(&settled_permanents, object);
    return header_of(object)->identity && object < vm.origin_top && !hashes_vary();
}

bool identity_is_open(Ref object) {
    if (!is_permanent(object)) return !header_of(object)->identity;
    return !identity_is_settled(object) && !(hashes_vary() && get_int(hash_cell(object), ARRAY_DATA));
}

void identity_assign(Ref object, Placing *place, int32_t bucket) {
    INVARIANT(identity_is_open(object) && phase_backtracks());
    if (is_permanent(object))
        set_int(hash_cell(object), ARRAY_DATA, placed(header_of(object)->identity, place, bucket));
    else if (object < vm.origin_top)
        set_int(object, IDENTITY_OFFSET, placed(as_hash(hash_pair('a', object)), place, bucket));
    else
        set_int(object, IDENTITY_OFFSET, issue(object, place, bucket));
}

static uint32_t permanent_hash(Ref object) {
    if (!phase_backtracks() && vm.phase != PHASE_RUN) *map_slot(&settled_permanents, object) = true;
    if (!hashes_vary() || identity_is_settled(object)) return header_of(object)->identity;
    if (identity_is_open(object)) identity_assign(object, NULL, 0);
    return get_int(hash_cell(object), ARRAY_DATA);
}

uint32_t identity_hash(Ref object) {
    if (is_permanent(object)) return permanent_hash(object);
    if (header_of(object)->identity) return header_of(object)->identity;
    // These no longer move, so there is no need to change the state.
    if (object < vm.origin_top && !hashes_vary()) return as_hash(hash_pair('a', object));
    if (phase_backtracks())
        identity_assign(object, NULL, 0);
    else
        set_int(object, IDENTITY_OFFSET, as_hash(hash_pair('n', vm.state.identity_count++)));
    return header_of(object)->identity;
}
