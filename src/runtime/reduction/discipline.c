#include "runtime/reduction/discipline.h"

#include "base/hash.h"
#include "runtime/assumptions.h"
#include "runtime/reduction/use_table.h"

enum { FIRST_BUCKETS = 1 << 10, CROWD = 64, MANY_USES = 16 };
enum { SECOND_CACHE_SIZE = 1 << 18, MISSES_BEFORE_SECOND_CACHE = 1 << 14, RECENT_HARD_LOCKS = 1 << 8 };

// Stands for the monitor of the very object that is accessed, which needs no name.
#define OWN_MONITOR UINT64_C(1)

UseTable *use_table;

static uint64_t hard_locks[RECENT_HARD_LOCKS];

uint64_t recorded_uses[RECORDED_USES];

// The same, for a program with more of them than the processor's first cache holds.
static uint64_t second_cache[SECOND_CACHE_SIZE];
static uint64_t miss_count;

void discipline_open(void) {
    if (use_table) return;
    use_table = reserve_shared_pages(sizeof *use_table);
    populate_pages(recorded_uses, sizeof recorded_uses);
    discipline_forget();
}

void discipline_forget(void) {
    memset(use_table->buckets, 0, use_table->bucket_count * sizeof use_table->buckets[0]);
    use_table->location_count = use_table->use_count = 1;
    use_table->bucket_count = FIRST_BUCKETS;
}

static void link_location(uint32_t index) {
    uint32_t *bucket = &use_table->buckets[use_table->locations[index].key & (use_table->bucket_count - 1)];
    use_table->locations[index].next = *bucket;
    *bucket = index;
}

Location *location_for(uint64_t key) {
    for (uint32_t at = use_table->buckets[key & (use_table->bucket_count - 1)]; at;
         at = use_table->locations[at].next) {
        if (use_table->locations[at].key == key) return &use_table->locations[at];
    }
    if (use_table->location_count == MAX_LOCATIONS) fatal_out_of_memory("room to track more shared locations");
    if (use_table->location_count == use_table->bucket_count) {
        use_table->bucket_count *= 2;
        memset(use_table->buckets, 0, use_table->bucket_count * sizeof use_table->buckets[0]);
        for (uint32_t i = 1; i < use_table->location_count; i++) link_location(i);
    }
    use_table->locations[use_table->location_count] = (Location){.key = key};
    link_location(use_table->location_count);
    return &use_table->locations[use_table->location_count++];
}

Use use_by(const Thread *thread, unsigned mode) {
    const ThreadState *state = &thread->state;
    Use use = {.thread = state->name,
               .parent = state->parent_name,
               .least_ordinal = state->ordinal,
               .most_children = state->child_count,
               .ordinals = state->name ? thread_child_bit(state->ordinal) : 0,
               .mode = (uint16_t)(mode | state->season << SEASON_SHIFT)};
    memcpy(use.busy_children, state->busy_children, sizeof use.busy_children);
    // Whatever one of a kin does, another might do in its place (kin.h); but each has its own Thread to look after.
    if (state->kin && !state->is_ending && !(mode & ON_OWN_THREAD))
        use.thread = state->kin, use.ordinals = UINT64_MAX, use.least_ordinal = 0, use.is_group = use.is_kin = true;
    return use;
}

static Use describe_use(const Thread *thread, Ref object, unsigned mode) {
    const ThreadState *state = &thread->state;
    Use use = use_by(thread, mode);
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
    FOR_EACH_USE (other, location) {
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
    FOR_EACH_USE (other, location) {
        if (!is_alike(use, other)) continue;
        if (other->thread == use->thread) return;
        alike++;
        siblings += other->parent == use->parent;
    }
    if (siblings < MANY_USES && alike < CROWD) return;
    if (siblings < MANY_USES) use->ordinals = use->parent = 0;
    use->thread = (uint32_t)hash_pair(use->parent, UINT64_MAX - !use->ordinals);
    use->is_group = true;
    use->is_kin = false;
}

// Whether all of the parent's accesses came before it started the child, or after it knew that the child was past its.
static bool is_ordered_around(const Use *parent, const Use *child) {
    return child->parent == parent->thread && child->ordinals &&
           (parent->most_children <= child->least_ordinal ||
            !(parent->busy_children[use_season(child->mode)] & child->ordinals));
}

bool uses_may_meet(const Use *first, const Use *second) {
    bool is_one_thread = first->thread == second->thread && !first->is_group;
    return !is_one_thread && !is_ordered_around(first, second) && !is_ordered_around(second, first);
}

bool uses_interfere(const Location *location, const Use *first, const Use *second) {
    unsigned both = first->mode & second->mode, either = first->mode | second->mode;
    unsigned commuting = ACCESS_QUIET | ON_OWN_THREAD | ACCESS_ADDS_INT | ACCESS_ADDS_LONG;
    if (!location->is_hard) commuting |= ACCESS_TAKES_LOCK | ACCESS_IN_COMMUTING_CALL;
    return either & ACCESS_WRITE && !(both & commuting);
}

// Only the order in which the locks are taken decides between these two.
static void harden_common_locks(const Location *location, const Use *first, const Use *second) {
    for (unsigned i = 0; vm.reductions & REDUCE_COMMUTING && i < KEPT_LOCKS && first->locks[i]; i++) {
        if (!holds(second, first->locks[i])) continue;
        location_harden(
            location_for(first->locks[i] == OWN_MONITOR ? location->monitor : key_of_lock(first->locks[i])));
    }
}

static Promotion conflict(const Location *location, const Use *first, const Use *second) {
    unsigned both = first->mode & second->mode;
    if (!uses_interfere(location, first, second) || !uses_may_meet(first, second)) return PROMOTED_NOT;
    if (!share_a_lock(first, second)) return both & ACCESS_FUSED ? PROMOTED_SECTIONS : PROMOTED_FULLY;
    if (!(both & ACCESS_ADDS_IN_PLACE)) harden_common_locks(location, first, second);
    return PROMOTED_NOT;
}

static void promote(Use *use, Promotion promotion) {
    if (promotion == PROMOTED_SECTIONS) assumption_note(ASSUMES_POLICIES);
    if (promotion > use->coming_promotion) use->coming_promotion = (uint8_t)promotion;
    if (promotion > use->promotion) use_table->has_news = true;
}

static void note_change(Location *location) {
    location->version++;

    if (location->is_relied_on) use_table->has_news = true;
}

void location_harden(Location *lock) {
    if (lock->is_hard) return;
    lock->is_hard = true;
    note_change(lock);
    FOR_EACH_USE (use, lock) {
        FOR_EACH_USE (other, lock) promote(use, conflict(lock, use, other));
    }
}

// False if it had all of that already.
static bool widen(Use *use, const Use *more) {
    uint64_t added = more->ordinals & ~use->ordinals;
    use->ordinals |= more->ordinals;
    added |= more->least_ordinal < use->least_ordinal;
    if (more->least_ordinal < use->least_ordinal) use->least_ordinal = more->least_ordinal;
    added |= more->most_children > use->most_children;
    if (more->most_children > use->most_children) use->most_children = more->most_children;
    for (unsigned season = 0; season < SEASONS; season++) {
        added |= more->busy_children[season] & ~use->busy_children[season];
        use->busy_children[season] |= more->busy_children[season];
    }
    return added;
}

Promotion location_add_use(Location *location, const Use *use) {
    Use *same = NULL;
    // A group conflicts with itself, since two of its threads may have this use.
    Promotion needed = conflict(location, use, use);
    if (use->coming_promotion > needed) needed = use->coming_promotion;
    unsigned count = 0, modes = use->mode;
    FOR_EACH_USE (other, location) {
        Promotion promotion = conflict(location, use, other);
        promote(other, promotion);
        if (promotion > needed) needed = promotion;
        if (other->thread == use->thread && is_alike(other, use)) same = other;
        modes |= other->mode;
        count++;
    }
    location->has_many_uses = count > MANY_USES;
    if (needed == PROMOTED_FULLY && count > CROWD) {
        location->will_be_crowded = true;
        use_table->has_news = true;
    }
    bool is_new = !same;
    if (is_new) {
        if (use_table->use_count == MAX_USES) fatal_out_of_memory("room to track more shared locations");
        same = &use_table->uses[use_table->use_count];
        *same = *use;
        same->next = location->first_use;
        location->first_use = use_table->use_count++;
    }
    if ((widen(same, use) || is_new) && modes & ACCESS_WRITE) note_change(location);
    promote(same, needed);
    // A thread that rests in its critical section would keep out those that take the lock unseen.
    if (needed && modes & ACCESS_TAKES_LOCK) location_harden(location);
    return same->promotion;
}

static Promotion enter_use(const Thread *thread, Ref object, uint32_t cell, unsigned mode) {
    Use use = describe_use(thread, object, mode);
    discipline_open();
    spin_lock(&use_table->lock);
    Location *location = location_for(location_key(object, cell));
    location->monitor = location_key(object, MONITOR_OFFSET / CELL_SIZE);
    use.promotion = location->promotion;
    if (location->has_many_uses && !location->is_crowded) {
        forget_passing_locks(location, &use);
        join_a_group(location, &use);
    }
    Promotion promotion = location->is_crowded ? PROMOTED_FULLY : location_add_use(location, &use);
    spin_unlock(&use_table->lock);
    return promotion;
}

void discipline_harden_lock(Ref object) {
    uint64_t key = location_key(object, MONITOR_OFFSET / CELL_SIZE), *recent = &hard_locks[key % RECENT_HARD_LOCKS];
    if (*recent == key) return;
    *recent = key;
    spin_lock(&use_table->lock);
    location_harden(location_for(key));
    spin_unlock(&use_table->lock);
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
    use_table->coming_facts |= facts;
    use_table->has_news = true;
}

void discipline_forget_soon(void) { use_table->wants_forgetting = true; }

bool discipline_has_news(void) { return use_table && use_table->has_news; }

void discipline_apply_news(void) {
    discipline_open();
    for (Location *location = use_table->locations + 1; location < use_table->locations + use_table->location_count;
         location++) {
        location->is_crowded = location->will_be_crowded;
        location->is_relied_on = false;
        FOR_EACH_USE (use, location) {
            use->promotion = use->coming_promotion;
            if (use->promotion > location->promotion) location->promotion = use->promotion;
        }
        // Once ordinary code can see between the accesses of sections, no access that conflicts is merged with another.
        FOR_EACH_USE (use, location) {
            if (use->promotion) use->promotion = use->coming_promotion = location->promotion;
        }
    }
    use_table->facts |= use_table->coming_facts;
    use_table->has_news = false;
}

void discipline_forget_if_asked(void) {
    if (atomic_exchange(&use_table->wants_forgetting, false)) discipline_forget();
}

void discipline_begin_round(void) {
    discipline_open();
    vm.facts |= use_table->facts;
    memset(hard_locks, 0, sizeof hard_locks);
    memset(recorded_uses, 0, sizeof recorded_uses);
    if (miss_count > MISSES_BEFORE_SECOND_CACHE) memset(second_cache, 0, sizeof second_cache);
    miss_count = 0;
}
