#include "runtime/reduction/discipline.h"
#include "runtime/assumptions.h"

#include "base/hash.h"
#include "base/shared_memory.h"

enum { MAX_LOCATIONS = 1 << 25, MAX_USES = 1 << 26, FIRST_BUCKETS = 1 << 10, KEPT_LOCKS = 4 };
enum { CROWD = 64, MANY_USES = 16, SECOND_CACHE_SIZE = 1 << 18, MISSES_BEFORE_SECOND_CACHE = 1 << 14 };

// Stands for the monitor of the very object that is accessed, which needs no name.
#define OWN_MONITOR UINT64_C(1)

// One way in which a thread has used a location, or a group of threads.
typedef struct {
    uint64_t locks[KEPT_LOCKS]; // forgetting a held lock only promotes more
    uint64_t live_children;     // at any of these accesses
    uint64_t ordinals;          // among the parent's children, as thread_child_bit gives them
    uint32_t next, thread, parent;
    uint8_t mode, promotion, coming_promotion;
    bool is_group; // `thread` then names no thread, and `ordinals` is 0 if they have no one parent
} Use;

typedef struct {
    uint64_t key;
    uint32_t next, first_use;
    uint8_t promotion; // the highest of its uses' when the round began, which new ones get
    bool has_many_uses;
    bool is_crowded, will_be_crowded; // it has a conflict and too many uses to tell apart, so all are promoted
} Location;

// Index 0 of `locations` and `uses` stands for none.
static struct Table {
    atomic_flag lock;
    atomic_bool has_news;
    atomic_uint facts, coming_facts;
    uint32_t location_count, use_count, bucket_count;
    uint32_t buckets[MAX_LOCATIONS];
    Location locations[MAX_LOCATIONS];
    Use uses[MAX_USES];
} * table;

uint64_t recorded_uses[RECORDED_USES];

// The same, for a program with more of them than the processor's first cache holds.
static uint64_t second_cache[SECOND_CACHE_SIZE];
static uint64_t miss_count;

void discipline_open(void) {
    if (table) return;
    table = reserve_shared_pages(sizeof *table);
    discipline_forget();
}

void discipline_forget(void) {
    memset(table->buckets, 0, table->bucket_count * sizeof table->buckets[0]);
    table->location_count = table->use_count = 1;
    table->bucket_count = FIRST_BUCKETS;
}

static void link_location(uint32_t index) {
    uint32_t *bucket = &table->buckets[table->locations[index].key & (table->bucket_count - 1)];
    table->locations[index].next = *bucket;
    *bucket = index;
}

static Location *find_location(uint64_t key) {
    for (uint32_t at = table->buckets[key & (table->bucket_count - 1)]; at; at = table->locations[at].next) {
        if (table->locations[at].key == key) return &table->locations[at];
    }
    if (table->location_count == MAX_LOCATIONS) fatal_out_of_memory("room to track more shared locations");
    if (table->location_count == table->bucket_count) {
        table->bucket_count *= 2;
        memset(table->buckets, 0, table->bucket_count * sizeof table->buckets[0]);
        for (uint32_t i = 1; i < table->location_count; i++) link_location(i);
    }
    table->locations[table->location_count] = (Location){.key = key};
    link_location(table->location_count);
    return &table->locations[table->location_count++];
}

static Use describe_use(const Thread *thread, Ref object, unsigned mode) {
    const ThreadState *state = &thread->state;
    Use use = {.live_children = state->live_children,
               .thread = state->name,
               .parent = state->parent_name,
               .ordinals = state->name ? thread_child_bit(state->ordinal) : 0,
               .mode = (uint8_t)mode};
    unsigned count = 0;
    if (holds_own_monitor(thread, object, mode)) use.locks[count++] = OWN_MONITOR;
    for (uint32_t i = state->lock_count; !(mode & ACCESS_UNPROTECTED) && i-- > 0 && count < KEPT_LOCKS;) {
        use.locks[count] = held_lock_name(thread->locks[i]);
        count += use.locks[count] != 0;
    }
    return use;
}

static bool holds(const Use *use, uint64_t lock) {
    for (unsigned i = 0; i < KEPT_LOCKS; i++) {
        if (use->locks[i] == lock) return true;
    }
    return false;
}

static bool share_a_lock(const Use *first, const Use *second) {
    for (unsigned i = 0; i < KEPT_LOCKS && first->locks[i]; i++) {
        if (holds(second, first->locks[i])) return true;
    }
    return false;
}

// A thread that comes with ever new locks would make the list grow without end, so only those that it always holds
// count.
static void forget_passing_locks(const Location *location, Use *use) {
    Use steady = *use;
    unsigned count = 0;
    for (uint32_t at = location->first_use; at; at = table->uses[at].next) {
        const Use *other = &table->uses[at];
        if (other->thread != use->thread || other->mode != use->mode) continue;
        count++;
        unsigned kept = 0;
        for (unsigned i = 0; i < KEPT_LOCKS; i++) {
            if (holds(other, steady.locks[i])) steady.locks[kept++] = steady.locks[i];
        }
        while (kept < KEPT_LOCKS) steady.locks[kept++] = 0;
    }
    if (count > CROWD) *use = steady;
}

static bool is_alike(const Use *first, const Use *second) {
    return first->mode == second->mode && !memcmp(first->locks, second->locks, sizeof first->locks);
}

// Once many threads have used a location alike, further ones are one group: first the children of one parent, and then
// any. The list stays short, and a group has a conflict wherever one of its threads has.
static void join_a_group(const Location *location, Use *use) {
    unsigned alike = 0, siblings = 0;
    for (uint32_t at = location->first_use; at; at = table->uses[at].next) {
        const Use *other = &table->uses[at];
        if (!is_alike(use, other)) continue;
        if (other->thread == use->thread) return;
        alike++;
        siblings += other->parent == use->parent;
    }
    if (siblings < MANY_USES && alike < CROWD) return;
    if (siblings < MANY_USES) use->ordinals = use->parent = 0;
    use->thread = (uint32_t)hash_pair(use->parent, UINT64_MAX - !use->ordinals);
    use->is_group = true;
}

// Whether all of the parent's accesses came before it started the child or after it joined it.
static bool is_ordered_around(const Use *parent, const Use *child) {
    return child->parent == parent->thread && child->ordinals && !(parent->live_children & child->ordinals);
}

static Promotion conflict(const Use *first, const Use *second) {
    unsigned both = first->mode & second->mode, either = first->mode | second->mode;
    bool is_one_thread = first->thread == second->thread && !first->is_group;
    if (is_one_thread || !(either & ACCESS_WRITE) || both & (ACCESS_QUIET | ON_OWN_THREAD) ||
        share_a_lock(first, second) || is_ordered_around(first, second) || is_ordered_around(second, first)) {
        return PROMOTED_NOT;
    }
    return both & ACCESS_FUSED ? PROMOTED_SECTIONS : PROMOTED_FULLY;
}

static void promote(Use *use, Promotion promotion) {
    if (promotion == PROMOTED_SECTIONS) assumption_note(ASSUMES_POLICIES);
    if (promotion > use->coming_promotion) use->coming_promotion = (uint8_t)promotion;
    if (promotion > use->promotion) table->has_news = true;
}

// Gives the use's promotion in this round, which is `use->promotion` if it is new.
static Promotion add_use(Location *location, const Use *use) {
    Use *same = NULL;
    Promotion needed = use->coming_promotion;
    unsigned count = 0;
    for (uint32_t at = location->first_use; at; at = table->uses[at].next, count++) {
        Use *other = &table->uses[at];
        Promotion promotion = conflict(use, other);
        promote(other, promotion);
        if (promotion > needed) needed = promotion;
        if (other->thread == use->thread && is_alike(other, use)) same = other;
    }
    location->has_many_uses = count > MANY_USES;
    if (needed == PROMOTED_FULLY && count > CROWD) {
        location->will_be_crowded = true;
        table->has_news = true;
    }
    if (!same) {
        if (table->use_count == MAX_USES) fatal_out_of_memory("room to track more shared locations");
        same = &table->uses[table->use_count];
        *same = *use;
        same->next = location->first_use;
        location->first_use = table->use_count++;
    }
    same->live_children |= use->live_children;
    same->ordinals |= use->ordinals;
    promote(same, needed);
    return same->promotion;
}

static Promotion enter_use(const Thread *thread, Ref object, uint32_t cell, unsigned mode) {
    // Young objects are lumped by origin, on which matching states agree.
    uint64_t name = object_is_young(object) ? ~(uint64_t)header_of(object)->origin : object_fixed_name(object);
    Use use = describe_use(thread, object, mode);
    discipline_open();
    spin_lock(&table->lock);
    Location *location = find_location(hash_word(name * 0x9e3779b97f4a7c15U + cell));
    use.promotion = location->promotion;
    if (location->has_many_uses && !location->is_crowded) {
        forget_passing_locks(location, &use);
        join_a_group(location, &use);
    }
    Promotion promotion = location->is_crowded ? PROMOTED_FULLY : add_use(location, &use);
    spin_unlock(&table->lock);
    return promotion;
}

Promotion discipline_record(const Thread *thread, Ref object, uint32_t cell, unsigned mode, uint64_t tag) {
    uint64_t unused = ~tag;
    uint64_t *second =
        ++miss_count > MISSES_BEFORE_SECOND_CACHE ? &second_cache[tag >> 32 & (SECOND_CACHE_SIZE - 1)] : &unused;
    if ((*second ^ tag) > PROMOTION_BITS)
        *second = (tag & ~(uint64_t)PROMOTION_BITS) | enter_use(thread, object, cell, mode);
    recorded_uses[tag >> 32 & (RECORDED_USES - 1)] = *second;
    return (Promotion)(*second & PROMOTION_BITS);
}

void discipline_learn_facts(uint32_t facts) {
    discipline_open();
    table->coming_facts |= facts;
    table->has_news = true;
}

bool discipline_has_news(void) { return table && table->has_news; }

void discipline_apply_news(void) {
    discipline_open();
    for (Location *location = table->locations + 1; location < table->locations + table->location_count; location++) {
        location->is_crowded = location->will_be_crowded;
        for (uint32_t at = location->first_use; at; at = table->uses[at].next) {
            Use *use = &table->uses[at];
            use->promotion = use->coming_promotion;
            if (use->promotion > location->promotion) location->promotion = use->promotion;
        }
        // Once ordinary code can see between the accesses of sections, no access that conflicts is merged with another.
        for (uint32_t at = location->first_use; at; at = table->uses[at].next) {
            Use *use = &table->uses[at];
            if (use->promotion) use->promotion = use->coming_promotion = location->promotion;
        }
    }
    table->facts |= table->coming_facts;
    table->has_news = false;
}

void discipline_begin_round(void) {
    discipline_open();
    vm.facts |= table->facts;
    memset(recorded_uses, 0, sizeof recorded_uses);
    if (miss_count > MISSES_BEFORE_SECOND_CACHE) memset(second_cache, 0, sizeof second_cache);
    miss_count = 0;
}

// Each is followed by its uses.
typedef struct {
    uint64_t key;
    uint32_t use_count;
    uint16_t promotion;
    uint8_t is_crowded, will_be_crowded;
} PackedLocation;

static bool is_empty(PackedLocation packed) {
    return !packed.use_count && !packed.promotion && !packed.will_be_crowded;
}

void discipline_pack(Bytes *bytes, bool with_uses) {
    uint32_t facts[] = {table->facts, table->coming_facts};
    PACK(bytes, facts);
    for (uint32_t i = 1; i < table->location_count; i++) {
        const Location *location = &table->locations[i];
        uint32_t first = location->is_crowded ? 0 : location->first_use;
        unsigned below = with_uses ? PROMOTED_FULLY + 1 : location->promotion;
        PackedLocation packed = {location->key, 0, location->promotion, location->is_crowded,
                                 location->will_be_crowded};
        for (uint32_t at = first; at; at = table->uses[at].next) packed.use_count += table->uses[at].promotion < below;
        if (!is_empty(packed)) PACK(bytes, packed);
        for (uint32_t at = first; at; at = table->uses[at].next) {
            if (table->uses[at].promotion < below) PACK(bytes, table->uses[at]);
        }
    }
    PACK(bytes, (PackedLocation){0});
}

bool discipline_merge(Packed *packed) {
    uint32_t facts[2];
    if (!UNPACK(packed, facts)) return false;
    table->facts |= facts[0];
    if (facts[1] & ~table->facts) discipline_learn_facts(facts[1]);
    for (PackedLocation given; UNPACK(packed, given) && given.promotion <= PROMOTED_FULLY;) {
        if (is_empty(given)) return true;
        Location *location = find_location(given.key);
        if (given.promotion > location->promotion) location->promotion = (uint8_t)given.promotion;
        location->is_crowded |= given.is_crowded != 0;
        location->will_be_crowded |= given.will_be_crowded || given.is_crowded;
        if (location->will_be_crowded && !location->is_crowded) table->has_news = true;
        for (Use use; given.use_count--; add_use(location, &use)) {
            if (!UNPACK(packed, use) || use.promotion > PROMOTED_FULLY || use.coming_promotion > PROMOTED_FULLY)
                return false;
        }
    }
    return false;
}
