#include "runtime/reduction/discipline.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/shared_memory.h"

enum { MAX_LOCATIONS = 1 << 25, MAX_USES = 1 << 26, FIRST_BUCKETS = 1 << 10, CACHE_SIZE = 1 << 13, KEPT_LOCKS = 4 };
enum { CROWD = 64, MANY_USES = 16 };

// Stands for the monitor of the very object that is accessed, which needs no name.
#define OWN_MONITOR UINT64_C(1)

// Marks a thread's access to its own Thread. Two of these are to different objects, even if those have one name.
enum { ON_OWN_THREAD = ACCESS_SYNCHRONISING };

// One way in which a thread has used a location.
typedef struct {
    uint64_t locks[KEPT_LOCKS]; // forgetting a held lock only promotes more
    uint64_t live_children;     // at any of these accesses
    uint32_t next, thread, parent, ordinal, mode;
    uint8_t promotion, coming_promotion;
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

// Uses that this process has recorded in this round, with the promotion in the low bits.
static uint64_t recorded[CACHE_SIZE];
// The same, each plus one, for those that would be slow to look up again. Many threads overflow the cache.
static Map recorded_among_many;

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

static Use describe_use(const Thread *thread, bool holds_own_monitor, unsigned mode) {
    const ThreadState *state = &thread->state;
    Use use = {.live_children = state->live_children,
               .thread = state->name,
               .parent = state->parent_name,
               .ordinal = state->ordinal,
               .mode = mode};
    unsigned count = 0;
    if (holds_own_monitor) use.locks[count++] = OWN_MONITOR;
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

// Whether all of the parent's accesses came before it started the child or after it joined it.
static bool is_ordered_around(const Use *parent, const Use *child) {
    return child->parent == parent->thread && child->thread != 0 &&
           !(parent->live_children & thread_child_bit(child->ordinal));
}

static Promotion conflict(const Use *first, const Use *second) {
    unsigned both = first->mode & second->mode, either = first->mode | second->mode;
    if (first->thread == second->thread || !(either & ACCESS_WRITE) || both & (ACCESS_QUIET | ON_OWN_THREAD) ||
        share_a_lock(first, second) || is_ordered_around(first, second) || is_ordered_around(second, first)) {
        return PROMOTED_NOT;
    }
    return both & ACCESS_FUSED ? PROMOTED_SECTIONS : PROMOTED_FULLY;
}

static void promote(Use *use, Promotion promotion) {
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
        if (other->thread == use->thread && other->mode == use->mode &&
            !memcmp(other->locks, use->locks, sizeof use->locks)) {
            same = other;
        }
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
    promote(same, needed);
    return same->promotion;
}

static __attribute__((noinline)) Promotion record(const Thread *thread, Ref object, uint32_t offset,
                                                  bool holds_own_monitor, unsigned mode, uint64_t tag) {
    uint64_t known = map_get(&recorded_among_many, tag | 1);
    if (known) return (Promotion)(known - 1);
    // Objects without a fixed name are lumped by origin, on which matching states agree.
    uint64_t name = object < vm.fixed_top ? object_fixed_name(object) : ~(uint64_t)header_of(object)->origin;
    uint64_t key = hash_word(name * 0x9e3779b97f4a7c15U + offset / CELL_SIZE);
    Use use = describe_use(thread, holds_own_monitor, mode);
    discipline_open();
    spin_lock(&table->lock);
    Location *location = find_location(key);
    use.promotion = location->promotion;
    if (location->has_many_uses && !location->is_crowded) forget_passing_locks(location, &use);
    Promotion promotion = location->is_crowded ? PROMOTED_FULLY : add_use(location, &use);
    bool has_many_uses = location->has_many_uses;
    spin_unlock(&table->lock);
    if (has_many_uses) *map_slot(&recorded_among_many, tag | 1) = promotion + 1;
    return promotion;
}

Promotion discipline_note(const Thread *thread, Ref object, uint32_t offset, unsigned mode) {
    const ObjectHeader *header = header_of(object);
    const ThreadState *state = &thread->state;
    mode = (mode & ~(unsigned)ACCESS_SYNCHRONISING) | (object == state->object ? ON_OWN_THREAD : 0);
    bool is_protected = !(mode & ACCESS_UNPROTECTED),
         holds_own_monitor = is_protected && header->owner == thread->index + 1;
    uint64_t context = (uint64_t)state->name << 8 | mode << 1 | holds_own_monitor;
    // Within one process and round, an address stands for a fixed name.
    uint64_t place = (uint64_t)(object < vm.fixed_top ? object : header->origin) << 32 | (offset / CELL_SIZE) << 1 |
                     (object < vm.fixed_top);
    uint64_t tag = fold_product(place ^ 0x2d358dccaa6c78a5U, context ^ 0x8bb84b93962eacc9U) +
                   state->live_children * 0x9e3779b97f4a7c15U + (is_protected ? state->lock_signature : 0);
    uint64_t *cached = &recorded[tag >> 32 & (CACHE_SIZE - 1)];
    if (UNLIKELY((*cached ^ tag) >> 2))
        *cached = (tag & ~UINT64_C(3)) | record(thread, object, offset, holds_own_monitor, mode, tag);
    return (Promotion)(*cached & 3);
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
    memset(recorded, 0, sizeof recorded);
    map_free(&recorded_among_many);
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
