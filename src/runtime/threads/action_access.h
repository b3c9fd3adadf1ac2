// The gate's entry for one field or element of a shared object. Most such accesses are invisible, and the same ones
// come again and again. So the answer is kept in a memo, under a hash of all that it depends on, and looked up inline.
#pragma once

#include "runtime/threads/action.h"

// An entry is the hash with the promotion in its low bits; 0 there means that nothing need be done.
enum { MEMO_SIZE = 1 << 14, MEMO_ANSWER = 3 };

extern uint64_t access_memo[MEMO_SIZE];

static inline uint64_t *access_memo_entry(uint64_t hash) { return &access_memo[hash >> 32 & (MEMO_SIZE - 1)]; }

bool action_begin_unsure_access(Thread *thread, Ref object, uint32_t offset, unsigned size, unsigned mode,
                                uint64_t hash);

// As action_begin. `frame` is the thread's top one.
static inline __attribute__((always_inline)) bool action_begin_access(Thread *thread, const Frame *frame, Ref object,
                                                                      uint32_t offset, unsigned size, unsigned mode) {
    const ThreadState *state = &thread->state;
    const ObjectHeader *header = header_of(object);
    // A young object is known by its class and origin, and by whether it is the thread itself.
    uint64_t place = (uint64_t)(object_is_young(object) ? object == state->object : object) << 32 | offset;
    uint64_t manner = (uint64_t)header->owner << 48 |
                      (uint64_t)((frame->flags & (FRAME_SECTION | FRAME_COMMUTES)) | (mode & ACCESS_WRITE) | size << 6)
                          << 32;
    uint64_t hash =
        fold_product(place ^ gate.memo_salt, (heap_read(object, 8) ^ 0x8bb84b93962eacc9U) + state->lock_signature) +
        fold_product(manner ^ 0x2d358dccaa6c78a5U, state->standing ^ 0xa0761d6478bd642fU);
    hash &= ~(uint64_t)MEMO_ANSWER;
    return LIKELY(*access_memo_entry(hash) == hash) ||
           action_begin_unsure_access(thread, object, offset, size, mode, hash);
}
