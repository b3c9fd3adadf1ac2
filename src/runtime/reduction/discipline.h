// What the search has learned of how threads use each location, after Stoller and Cohen.
//
// A use is a thread's reading or writing of a location under some locks. It is invisible until it conflicts with a use
// by a thread that may run beside it, without a common lock. Then both are promoted, from the next round on; the reads
// of a location's only writer never are. Soundness: take a shortest execution with a conflict on an invisible use.
// Before it, every invisible access commutes with all that other threads do meanwhile, so the reduced
// search runs both accesses too, and promotes. A round that promotes nothing has therefore missed nothing.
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

// Records an access, with ACCESS_ bits, and gives its promotion in this round.
Promotion discipline_note(const Thread *thread, Ref object, uint32_t offset, unsigned mode);

void discipline_learn_facts(uint32_t facts);

// Whether this round has learned something, so that it cannot prove anything.
bool discipline_has_news(void);

// Puts what was learned into force. Call it in one process, then discipline_begin_round in each.
void discipline_apply_news(void);
void discipline_begin_round(void);

// Forgets all but the facts, when objects get other names.
void discipline_forget(void);

// Must be called before workers are forked.
void discipline_open(void);

// For processes that do not share the tables. Without `with_uses`, only what a round needs to begin.
void discipline_pack(Bytes *bytes, bool with_uses);

// Adds to the tables, as if the uses had been noted here. False if it is damaged.
bool discipline_merge(Packed *packed);
