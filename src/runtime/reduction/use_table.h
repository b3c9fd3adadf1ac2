// The table behind discipline.h and rivals.h, which forked workers share.
#pragma once

#include "base/shared_memory.h"
#include "runtime/reduction/discipline.h"

enum { MAX_LOCATIONS = 1 << 25, MAX_USES = 1 << 26, KEPT_LOCKS = 4 };

// One way in which a thread has used a location, or a group of threads.
typedef struct {
    uint64_t locks[KEPT_LOCKS];      // forgetting a held lock only promotes more
    uint64_t busy_children[SEASONS]; // at any of these accesses
    uint64_t ordinals;               // among the parent's children, as thread_child_bit gives them
    uint32_t next, thread, parent;
    uint32_t least_ordinal; // `ordinals` does not tell late children apart
    uint32_t most_children; // that the thread had started at any of them
    uint16_t mode;
    uint8_t promotion, coming_promotion;
    bool is_group; // `thread` then names no thread, and `ordinals` is 0 if they have no one parent
    bool is_kin;   // such a group, and `thread` is its kin
} Use;

typedef struct {
    uint64_t key, monitor; // the latter is the key of its object's monitor
    uint32_t next, first_use;
    uint16_t version;  // counts the changes that could give a step more rivals
    uint8_t promotion; // the highest of its uses' when the round began, which new ones get
    bool has_many_uses;
    bool is_crowded, will_be_crowded; // it has a conflict and too many uses to tell apart, so all are promoted
    bool is_hard;                     // of a lock: the order of its critical sections matters
    bool is_relied_on;                // in this round; see rivals.h
    bool was_relied_on;               // in any
} Location;

// Index 0 of `locations` and `uses` stands for none.
typedef struct {
    atomic_flag lock;
    atomic_bool has_news, wants_forgetting;
    atomic_uint facts, coming_facts;
    uint32_t location_count, use_count, bucket_count;
    uint32_t buckets[MAX_LOCATIONS];
    Location locations[MAX_LOCATIONS];
    Use uses[MAX_USES];
} UseTable;

extern UseTable *use_table;

#define FOR_EACH_USE(use, location)                                                       \
    for (Use * (use) = use_table->uses + (location)->first_use; (use) != use_table->uses; \
         (use) = use_table->uses + (use)->next)

// These two need the table's lock. The first makes the location if need be.
Location *location_for(uint64_t key);

// Gives the use's promotion in this round, which is `use->promotion` if it is new.
Promotion location_add_use(Location *location, const Use *use);

void location_harden(Location *lock);

// Who the thread is, with no locks.
Use use_by(const Thread *thread, unsigned mode);

// Whether the two can belong to threads that run side by side.
bool uses_may_meet(const Use *first, const Use *second);

// Whether their order could matter then, if they had no lock in common.
bool uses_interfere(const Location *location, const Use *first, const Use *second);
