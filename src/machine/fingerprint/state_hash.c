#include "machine/fingerprint/state_hash.h"

#include "base/map.h"
#include "machine/fingerprint/young_check.h"
#include "runtime/memory/identity.h"
#include "runtime/memory/object.h"
#include "runtime/observers.h"
#include "runtime/threads/far_waits.h"
#include "runtime/threads/history.h"
#include "runtime/threads/monitor.h"

// A reference to a young object counts as YOUNG here, and young.h tells those apart.
enum { YOUNG = 1 };

// A thread's places: its own object, its registers, and then its guard, what it carries and its locks.
enum {
    PLACE_OF_OBJECT,
    PLACE_OF_REGISTERS,
    PLACE_OF_GUARD = 4 * MAX_REGISTERS,
    PLACE_OF_CARRIED,
    PLACE_OF_SIGNALLED,
    PLACE_OF_LOCKS
};

// Before REVISION_LAZY, a thread's first epochs that left this much behind made it immortal, and so kept its identity
// hashes in use. A replay file of then needs the same hashes.
enum { TENURE_BYTES = 16 << 10, MAX_TENURES = 6 };

HashState hash_state;

static VECTOR(Holding) holdings; // of the thread that is being digested

static uint64_t name_of(Ref object) { return object_is_young(object) ? YOUNG : object ? object_fixed_name(object) : 0; }
static uint64_t cell_key(Ref object, uint32_t address) { return hash_word(name_of(object)) + (address - object); }

static inline uint64_t name_of_held(uint32_t place, Ref object) {
    if (object_is_young(object)) VECTOR_PUSH(holdings, (Holding){place, object});
    return name_of(object);
}

static void change_cell(uint64_t key, uint64_t before, uint64_t after) {
    hash_state.named = fingerprint_add(fingerprint_subtract(hash_state.named, fingerprint_term(key, before)),
                                       fingerprint_term(key, after));
}

static void take_in_cells(void) {
    for (size_t i = undo.epoch_start; i < undo.cells.count; i++) {
        LoggedCell cell = undo.cells.items[i];
        uint32_t value = *cell_at(cell.address);
        if (value == cell.old) continue;
        unsigned kind = object_cell_kind(cell.object, cell.address - cell.object);
        if (kind & CELL_CACHE) continue;
        if (object_is_young(cell.object)) {
            young_note_cell(cell, kind);
            continue;
        }
        uint64_t key = cell_key(cell.object, cell.address);
        uint64_t before = kind ? name_of(cell.old) : cell.old, after = kind ? name_of(value) : value;
        if (before != after) change_cell(key, before, after);
        if (kind && (before == YOUNG || after == YOUNG)) young_note_root(cell, key);
    }
}

// Runs the statement for each register `index` in the frame's set `map`.
#define FOR_EACH_REGISTER(thread, frame, map, index, ...)                                                 \
    for (uint32_t extent = frame_extent(thread, frame), word = 0; word * 32 < extent; word++) {           \
        uint32_t bits = (map)[word] & (extent - word * 32 < 32 ? (1U << (extent - word * 32)) - 1 : ~0U); \
        for (; bits; bits &= bits - 1) {                                                                  \
            uint32_t index = word * 32 + (uint32_t)__builtin_ctz(bits);                                   \
            __VA_ARGS__;                                                                                  \
        }                                                                                                 \
    }

static uint32_t place_of_frame(const Thread *thread, const Frame *frame) {
    return PLACE_OF_REGISTERS + (uint32_t)(frame->registers - thread->registers);
}

static void digest_frame(const Thread *thread, Frame *frame) {
    const Code *code = frame->method->code;
    const uint32_t *live = code_live_map(code, frame->at), *references = live + code->map_words;
    bool is_bottom = frame == thread->frames;
    Fingerprint digest = is_bottom ? (Fingerprint){0, 0} : frame[-1].digest;
    digest = fingerprint_absorb(digest,
                                frame->method->id + ((uint64_t)(frame->at - code->instructions) << 8 | frame->flags));
    FOR_EACH_REGISTER(thread, frame, live, index, {
        uint64_t value = frame->registers[index];
        if (references[word] >> index % 32 & 1) value = name_of_held(place_of_frame(thread, frame) + index, (Ref)value);
        digest = fingerprint_absorb(digest, value);
    })
    frame->digest = digest;
}

static Fingerprint absorb_reference(Fingerprint digest, uint64_t name, unsigned role) {
    return name ? fingerprint_absorb(digest, name * 8 + role + (name >> 61)) : digest;
}

// Leaves the young objects that it has met in `holdings`.
static void digest_thread(Thread *thread, uint32_t first_changed_frame) {
    ThreadState *state = &thread->state;
    holdings.count = 0;
    // Once it has ended, its Thread counts only if the program still has it. A task's leads to its pool.
    Ref object = state->is_alive || state->is_task || vm.revision < REVISION_REDUCING ? state->object : 0;
    uint64_t own_name = first_changed_frame ? name_of(object) : name_of_held(PLACE_OF_OBJECT, object);
    for (uint32_t i = first_changed_frame; i < state->depth; i++) digest_frame(thread, &thread->frames[i]);
    Fingerprint digest = state->depth ? thread_top(thread)->digest : (Fingerprint){0, 0};
    const Guard *guard = &state->guard;
    uint64_t small = guard->kind | guard->interruptible << 4 | guard->timed << 5 | state->has_permit << 6 |
                     state->has_attempted << 7 | guard->offset << 8 | (uint64_t)state->rank << 16 |
                     (uint64_t)state->atomic_depth << 32 | (uint64_t)thread->index << 48 |
                     (uint64_t)state->is_suspended << 63;
    digest = fingerprint_absorb(digest, small);
    digest = fingerprint_absorb(digest, (uint64_t)state->name << 32 | state->has_raced << 16 | state->clinging << 8 |
                                            state->midway.stage);
    if (UNLIKELY(state->last_volatile)) digest = fingerprint_absorb(digest, state->last_volatile);
    if (state->midway.count) digest = fingerprint_absorb(digest, state->midway.count);
    if (state->child_count | state->carried | state->standing) {
        digest = fingerprint_absorb(digest, state->child_count);
        digest = fingerprint_absorb(fingerprint_absorb(digest, state->standing), state->carried);
    }
    if (UNLIKELY(state->clock_frame) && clock_borrowed_state(thread))
        digest = fingerprint_absorb(digest, clock_borrowed_state(thread));
    if (UNLIKELY(history_is_state()))
        digest = fingerprint_absorb(digest, (uint64_t)state->history.blockings << 32 | state->history.waits);
    digest = absorb_reference(digest, own_name, 0);
    digest = absorb_reference(digest, name_of_held(PLACE_OF_GUARD, guard->object), 1);
    digest = absorb_reference(digest, name_of_held(PLACE_OF_CARRIED, state->carried_reference), 2);
    digest = absorb_reference(digest, name_of_held(PLACE_OF_SIGNALLED, state->signalled), 7);
    for (uint32_t i = 0; i < state->lock_count; i++)
        digest = absorb_reference(digest, name_of_held(PLACE_OF_LOCKS + i, thread->locks[i].object),
                                  3 + thread->locks[i].kind);
    digest = fingerprint_finish(digest);
    hash_state.threads = fingerprint_add(fingerprint_subtract(hash_state.threads, state->digest), digest);
    state->digest = digest;
}

static void take_in_thread(Thread *thread) {
    uint32_t first = thread->saved_depth;
    INVARIANT(first <= thread->state.depth);
    digest_thread(thread, first);
    if (!holdings.count && !thread->state.young_links) return;
    uint32_t first_place = !first                        ? PLACE_OF_OBJECT
                           : first < thread->state.depth ? place_of_frame(thread, &thread->frames[first])
                                                         : PLACE_OF_GUARD;
    young_note_thread(thread, first_place, holdings.items, holdings.count);
}

// The time as it is, without drift, or only as far as deadlines and later differences show it.
typedef enum { TIME_EXACT, TIME_STEADY, TIME_FORGOTTEN } TimeView;

// The time counts while the program holds a reading. Deadlines count then too, and when their order decides timeouts.
static Fingerprint time_term(TimeView view) {
    const VmState *state = &vm.state;
    Fingerprint digest = {0, 0};
    if (!state->clock_was_read && !vm.timeouts_last) return digest;
    digest = fingerprint_absorb(digest, view == TIME_EXACT ? (uint64_t)state->stalled : -(uint64_t)view);
    if (state->clock_was_read) {
        int64_t now = state->now - (view == TIME_EXACT ? 0 : state->drift);
        digest = fingerprint_absorb(digest, (uint64_t)(view == TIME_FORGOTTEN ? clock_place_in_millisecond(now) : now));
        digest = fingerprint_absorb(digest,
                                    state->time_was_forgotten * 4U + state->may_overrun * 2U + state->time_was_shown);
    }
    FOR_EACH_LIVE (i) {
        const ThreadState *waiter = &vm.threads[i]->state;
        if (!waiter->guard.timed || waiter->guard.nanoseconds == INT64_MAX) continue;
        int64_t left = waiter->guard.nanoseconds - state->now,
                magnitude = far_wait_magnitude(waiter->guard.nanoseconds);
        if (left > 0 && view == TIME_STEADY) left += state->drift - waiter->drift_at_wait;
        digest = fingerprint_absorb(digest, magnitude ? (uint64_t)-magnitude : left > 0 ? (uint64_t)left : 0);
    }
    return fingerprint_finish(digest);
}

static Fingerprint whole_fingerprint(Fingerprint young_sum) {
    const VmState *state = &vm.state;
    Fingerprint sum = fingerprint_add(fingerprint_add(hash_state.named, hash_state.threads), young_sum);
    bool was_early = UNLIKELY(vm.facts & FACT_ENDLESS_WORK) && state->timed_out_early;
    uint64_t rest = state->exclusive | state->ran_shutdown << 16 | was_early << 17 | state->is_strong << 18 |
                    (uint64_t)state->choice_count << 32;
    if (rest) sum = fingerprint_add(sum, fingerprint_term('R', rest));
    if (UNLIKELY(vm.facts & FACT_STATISTICS)) {
        uint64_t tallies = (uint64_t)state->tallies.peak_threads << 32 | state->tallies.requested_collections;
        sum = fingerprint_add(sum, fingerprint_term('S', tallies));
    }
    return state->clock_was_read || vm.timeouts_last ? fingerprint_add(sum, time_term(TIME_EXACT)) : sum;
}

Fingerprint state_hash_timeless(void) {
    Fingerprint whole = state_hash_settle();
    return fingerprint_subtract(whole, time_term(TIME_EXACT));
}

Fingerprint state_hash_steady(void) { return fingerprint_add(state_hash_timeless(), time_term(TIME_STEADY)); }
Fingerprint state_hash_forgetful(void) { return fingerprint_add(state_hash_timeless(), time_term(TIME_FORGOTTEN)); }

static void tenure_as_of_old(Thread *thread) {
    if (heap_tops.top - undo.floor <= TENURE_BYTES || !vm.reducing || thread->state.tenure_count == MAX_TENURES) return;
    Ref floor = undo.floor > vm.fixed_top ? undo.floor : vm.fixed_top;
    thread->state.tenure_count += young_tenure(floor, TENURE_BYTES);
}

// Compares with a fingerprint made afresh, as often as that leaves the search's cost in proportion.
static bool is_plausible(void) {
    static uint64_t credit;
    uint64_t cost =
        young.object_count + undo.cells.count - hash_state.root_cells + 16 * (uint64_t)vm.state.thread_count;
    if ((credit += 8) < cost) return true;
    credit = 0;
    return fingerprint_equal(hash_state.whole, state_hash_recomputed());
}

void state_hash_end_epoch(void) {
    if (hash_state.is_rooted) {
        identity_forget_recent();
        take_in_cells();
        const Threads *changed = threads_changed();
        VECTOR_EACH (thread, *changed) take_in_thread(*thread);
        young_settle();
        if (UNLIKELY(vm.revision < REVISION_LAZY)) tenure_as_of_old(vm.current);
        hash_state.whole = whole_fingerprint(young.sum);
        hash_state.is_settled = true;
        INVARIANT(is_plausible());
    }
    undo_next_epoch();
}

// The hash must not depend on when the fingerprint was last asked for, and pins do.
static void count_live_identities(Ref object) {
    if (!hash_state.is_rooted) return;
    state_hash_end_epoch();
    if (identity_origin_is_in_use(header_of(object)->origin)) young_drop_pins();
    state_hash_unsettle(vm.current);
}

void state_hash_set_root(void) {
    static const Observer hashing = {
        .moved = young_follow_move, .keeps = young_keep_pinned, .hashes_identity = count_live_identities};
    INVARIANT(!hash_state.is_rooted);
    observers_add(&hashing);
    undo_next_epoch();
    vm.fixed_top = heap_tops.top;
    hash_state = (HashState){.is_rooted = true, .root_cells = undo.cells.count};
    young_begin();
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        Thread *thread = vm.threads[i];
        thread_log(thread);
        thread_log_frames(thread, 0);
        thread->state.digest = (Fingerprint){0, 0};
    }
    state_hash_end_epoch();
}

Fingerprint state_hash_recomputed(void) {
    HashState kept = hash_state;
    Map seen = {0};
    hash_state.named = hash_state.threads = (Fingerprint){0, 0};
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        vm.threads[i]->state.digest = (Fingerprint){0, 0};
        digest_thread(vm.threads[i], 0);
        VECTOR_EACH (holding, holdings) young_check_holding(vm.threads[i], *holding);
    }
    // A cell's first entry in the log has the value that it had at the root.
    for (size_t i = hash_state.root_cells; i < undo.cells.count; i++) {
        LoggedCell cell = undo.cells.items[i];
        if (object_is_young(cell.object) || (*map_slot(&seen, cell.address))++) continue;
        unsigned kind = object_cell_kind(cell.object, cell.address - cell.object);
        uint32_t value = *cell_at(cell.address);
        uint64_t key = cell_key(cell.object, cell.address);
        if (kind & CELL_CACHE) continue;
        change_cell(key, kind ? name_of(cell.old) : cell.old, kind ? name_of(value) : value);
        if (kind && object_is_young(value)) young_check_root(key, value);
    }
    map_free(&seen);
    Fingerprint whole = whole_fingerprint(young_check_sum());
    hash_state = kept;
    return whole;
}
