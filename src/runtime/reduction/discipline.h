// What the search has learned of how threads use each location, after Stoller and Cohen.
//
// A use is a thread's reading or writing of a location under some locks. It is invisible until it conflicts with a use
// by a thread that may run beside it, without a common lock. Then both are promoted, from the next round on; the reads
// of a location's only writer never are. Soundness: take a shortest execution with a conflict on an invisible use.
// Before it, every invisible access commutes with all that other threads do meanwhile, so the reduced
// search runs both accesses too, and promotes. A round that promotes nothing has therefore missed nothing.
// Two uses that commute, such as additions whose results are dropped, are no conflict; see commuting.h.
// The tables are shared with forked workers, since the two accesses may be seen by different ones.
#pragma once

#include "base/packed.h"
#include "runtime/threads/action.h"

// How far a use is promoted.
typedef enum {
    PROMOTED_NOT,
    PROMOTED_SECTIONS, // fused sections conflict on it with each other
    PROMOTED_FULLY,
} Promotion;

// An object's cells from here on are one location at first. Only the uses that are promoted there are told apart by
// cell, so a large array costs nothing until threads conflict somewhere in it. Two uses that conflict on a cell do so
// on the whole tail too, so a round without news has recorded both.
enum { TAIL_OFFSET = ARRAY_DATA + 64 * CELL_SIZE, WHOLE_TAIL = 0 };

// Marks a thread's access to its own Thread. Two of these are to different objects, even if those have one name.
enum { ON_OWN_THREAD = ACCESS_SYNCHRONISING };

// A recorded use also has its thread's season (runtime/threads/family.h).
enum { SEASON_SHIFT = 13 };

static inline unsigned use_season(unsigned mode) { return mode >> SEASON_SHIFT; }

// Young objects are lumped by origin, on which matching states agree.
static inline uint64_t location_key(Ref object, uint32_t cell) { return key_of_cell(object_lumped_name(object), cell); }

// Uses that this process has recorded in this round, by a hash, with the promotion in its low bits.
enum { RECORDED_USES = 1 << 13, PROMOTION_BITS = 3 };
extern uint64_t recorded_uses[RECORDED_USES];

Promotion discipline_record(const Thread *thread, Ref object, uint32_t cell, unsigned mode, uint64_t tag);

static inline bool holds_own_monitor(const Thread *thread, Ref object, unsigned mode) {
    return !(mode & ACCESS_UNPROTECTED) && header_of(object)->owner == thread->index + 1;
}

// Records a use of one location, with ACCESS_ bits, and gives its promotion in this round.
static inline Promotion discipline_note_location(const Thread *thread, Ref object, uint32_t cell, unsigned mode) {
    const ThreadState *state = &thread->state;
    mode = (mode & ~(unsigned)ACCESS_SYNCHRONISING) | (object == state->object ? ON_OWN_THREAD : 0);
    uint64_t context = (uint64_t)state->name << 16 | mode << 1 | holds_own_monitor(thread, object, mode);
    // Within one process and round, an address stands for a fixed name.
    bool is_young = object_is_young(object);
    uint64_t place = (uint64_t)(is_young ? header_of(object)->origin : object) << 32 | cell << 1 | is_young;
    uint64_t tag = fold_product(place ^ 0x2d358dccaa6c78a5U, context ^ 0x8bb84b93962eacc9U) + state->standing +
                   (mode & ACCESS_UNPROTECTED ? 0 : state->lock_signature);
    uint64_t recorded = recorded_uses[tag >> 32 & (RECORDED_USES - 1)];
    return LIKELY((recorded ^ tag) <= PROMOTION_BITS) ? (Promotion)(recorded & PROMOTION_BITS)
                                                      : discipline_record(thread, object, cell, mode, tag);
}

static inline Promotion discipline_note(const Thread *thread, Ref object, uint32_t offset, unsigned mode) {
    if (UNLIKELY(offset >= TAIL_OFFSET) && discipline_note_location(thread, object, WHOLE_TAIL, mode) == PROMOTED_NOT)
        return PROMOTED_NOT;
    return discipline_note_location(thread, object, offset / CELL_SIZE, mode);
}

// From now on the order in which threads take this object's lock matters.
void discipline_harden_lock(Ref object);

void discipline_learn_facts(uint32_t facts);

// Whether this round has learned something, so that it cannot prove anything.
bool discipline_has_news(void);

// Puts what was learned into force. Call it in one process, then discipline_begin_round in each.
void discipline_apply_news(void);
void discipline_begin_round(void);

// Forgets all but the facts, when objects get other names.
void discipline_forget(void);

// The same once the round is over, if the uses so far would make later rounds larger than they need be.
void discipline_forget_soon(void);
void discipline_forget_if_asked(void);

// Must be called before workers are forked.
void discipline_open(void);

// For processes that do not share the tables. Without `with_uses`, only what a round needs to begin.
void discipline_pack(Bytes *bytes, bool with_uses);

// Adds to the tables, as if the uses had been noted here. False if it is damaged.
bool discipline_merge(Packed *packed);
