#include "machine/idling.h"

#include "machine/moves.h"
#include "machine/other_times.h"
#include "machine/region.h"
#include "machine/trial.h"
#include "runtime/assumptions.h"
#include "runtime/threads/clock.h"
#include "runtime/threads/guard.h"
#include "runtime/threads/loops.h"

// Work counts in spells of a millisecond, at the pace of a slow JVM. A step costs a miss in the cache.
enum { NANOSECONDS_PER_INSTRUCTION = 10, INSTRUCTIONS_PER_STEP = 50, SPELL = 100000 };

// A deadline loop is short.
enum { LOOP_BUDGET = 4096 };

static int neglected_thread(void) {
    FOR_EACH_LIVE (i) {
        if (!(vm.state.work.workers & mover_bit(i)) && moves_thread_has_one(vm.threads[i], false)) return (int)i;
    }
    return -1;
}

int machine_neglected_thread(void) {
    const WorkDone *work = &vm.state.work;
    return work->instructions >= SPELL && (work->has_passed_time || machine_awaits_time()) ? neglected_thread() : -1;
}

// A spell in which a thread that could run has stood still is a stall, and does not count.
void idling_count_work(const Thread *thread, uint64_t instructions) {
    WorkDone *work = &vm.state.work;
    work->workers |= mover_bit(thread->index);
    // What came before a wait does not count against it.
    work->instructions += INSTRUCTIONS_PER_STEP + (thread->state.guard.timed ? 0 : instructions);
    if (LIKELY(work->instructions < SPELL)) return;
    if (neglected_thread() >= 0) {
        if (work->has_passed_time) work->neglect += (int64_t)(work->instructions - SPELL) * NANOSECONDS_PER_INSTRUCTION;
        work->instructions = SPELL;
        return;
    }
    work->total += (int64_t)work->instructions * NANOSECONDS_PER_INSTRUCTION;
    work->instructions = work->workers = 0;
}

static bool awaits_deadline(const Thread *thread) { return thread_can_time_out(thread) && !thread_is_due(thread); }
static int64_t time_left(const Thread *thread) { return thread->state.guard.nanoseconds - vm.state.now; }

// `renewing` has a bit for each thread that keeps starting its wait anew, and so gets no nearer to its deadline.
static Move passage_of(const Thread *thread, int64_t nanoseconds, uint64_t renewing) {
    int64_t microseconds = (nanoseconds + MICROSECOND - 1) / MICROSECOND;
    Move move = {(uint16_t)thread->index, .choice = -1,
                 .passage = microseconds < UINT32_MAX ? (uint32_t)microseconds : UINT32_MAX};
    for (uint32_t i = 0, bit = 1; i < vm.state.thread_count && bit <= UINT8_MAX; i++) {
        if (!awaits_deadline(vm.threads[i])) continue;
        if (renewing & mover_bit(i)) move.renewed |= (uint8_t)bit;
        bit <<= 1;
    }
    return move;
}

static int64_t work_beside(const Thread *waiter) {
    const WorkDone *work = &vm.state.work;
    return work->total - (waiter->state.work_at_wait > work->spent ? waiter->state.work_at_wait : work->spent);
}

void idling_pass(Move move) {
    int64_t nanoseconds = move.passage * MICROSECOND;
    for (uint32_t i = 0, rest = move.renewed; i < vm.state.thread_count && rest; i++) {
        if (!awaits_deadline(vm.threads[i])) continue;
        if (rest & 1) clock_postpone(vm.threads[i], nanoseconds);
        rest >>= 1;
    }
    vm.state.work.has_passed_time |= !move.is_stall && work_beside(vm.threads[move.thread]) >= nanoseconds;
    clock_pass(vm.threads[move.thread], nanoseconds, move.is_stall);
}

// Where computing takes time, it is a stall for those that stand still meanwhile. Without a bound, workers that count
// could go on for any number of steps before they are told to stop.
static bool add_overdue_move(Moves *moves) {
    const WorkDone *work = &vm.state.work;
    int thread = work->has_passed_time && !clock_allows_stall(work->neglect + 1) ? machine_neglected_thread() : -1;
    if (thread < 0) return false;
    assumption_note(ASSUMES_LONG_WORK);
    VECTOR_PUSH(*moves, (Move){(uint16_t)thread, .times_out = !thread_can_run(vm.threads[thread]), .choice = -1});
    return true;
}

bool idling_add_earned_move(Moves *moves) {
    if (UNLIKELY(vm.state.work.has_passed_time) && add_overdue_move(moves)) return true;
    if (LIKELY(vm.state.work.total == vm.state.work.spent)) return false;
    const Thread *first = NULL;
    FOR_EACH_LIVE (i) {
        const Thread *thread = vm.threads[i];
        if (awaits_deadline(thread) && work_beside(thread) >= time_left(thread) && !thread_can_run(thread) &&
            (!first || time_left(thread) < time_left(first)))
            first = thread;
    }
    if (!first) return false;
    uint64_t renewing = 0;
    FOR_EACH_LIVE (i) renewing |= work_beside(vm.threads[i]) < time_left(first) ? mover_bit(i) : 0;
    assumption_note(ASSUMES_LONG_WORK);
    VECTOR_PUSH(*moves, passage_of(first, time_left(first), renewing));
    return true;
}

// The threads in scope are in that sink. Gives how much later they would leave it, or 0 if not within `most`.
static int64_t time_to_departure(Scope *scope, const Region *region, int64_t most) {
    static int64_t last_found; // a loop is met again and again
    int64_t stays = 0, leaves = most / MICROSECOND;
    if (leaves <= 0) return 0;
    if (region_outlasts(scope, leaves * MICROSECOND, false) == REGION_CLOSED) {
        int64_t later = 0;
        if (other_times_try(scope, region->states.count - region->sink, most, &later) == REGION_CLOSED) return 0;
        leaves = later / MICROSECOND;
    }
    int64_t guess = (last_found - vm.state.now + MICROSECOND - 1) / MICROSECOND;
    while (leaves - stays > 1) {
        int64_t middle = guess > stays && guess < leaves ? guess : guess == leaves ? guess - 1 : (stays + leaves) / 2;
        *(region_outlasts(scope, middle * MICROSECOND, false) == REGION_CLOSED ? &stays : &leaves) = middle;
    }
    last_found = vm.state.now + leaves * MICROSECOND;
    return leaves * MICROSECOND;
}

static bool may_watch_clock(const Thread *thread) {
    uint8_t kind = thread->state.pending.kind;
    return (kind == ACTION_CLOCK || kind == ACTION_LOOP_CUT) && thread_can_run(thread) &&
           thread_loops(thread) & LOOP_IS_OWN;
}

static int64_t own_deadline(const Thread *thread) {
    Scope scope = {(int)thread->index, .budget = LOOP_BUDGET};
    Fingerprint key = region_key(&scope);
    Region region;
    Trial trial;
    trial_begin(&trial);
    bool watches_clock =
        region_find_sink(&scope, &region) == REGION_CLOSED && region.reads_clock && region_sink_has(&region, key);
    scope.budget = LOOP_BUDGET;
    int64_t most = vm.timeouts_last ? vm.stall - vm.state.stalled - 1 : ENDLESS_WAIT;
    int64_t left = watches_clock ? time_to_departure(&scope, &region, most) : 0;
    trial_end(&trial);
    region_free(&region);
    if (watches_clock && !left) assumption_note(vm.timeouts_last ? ASSUMES_STALL : ASSUMES_ENDLESS_WAITS);
    return left;
}

void idling_add_loop_deadlines(Moves *moves) {
    FOR_EACH_LIVE (i) {
        int64_t left = may_watch_clock(vm.threads[i]) ? own_deadline(vm.threads[i]) : 0;
        if (!left) continue;
        VECTOR_PUSH(*moves, passage_of(vm.threads[i], left, 0));
        VECTOR_LAST(*moves).is_stall = true;
    }
}

// The waiter with the earliest deadline among those that stand still, or NULL.
static const Thread *first_waiter(uint64_t movers) {
    const Thread *first = NULL;
    if (!vm.timeouts_last) return NULL;
    FOR_EACH_LIVE (i) {
        const Thread *thread = vm.threads[i];
        if (awaits_deadline(thread) && !(movers & mover_bit(i)) && (!first || time_left(thread) < time_left(first)))
            first = thread;
    }
    return first;
}

bool machine_awaits_time(void) { return vm.state.time_was_shown || first_waiter(0); }

static uint64_t idle_salt(Inquiry inquiry) {
    Fingerprint time = fingerprint_subtract(machine_fingerprint(), state_hash_timeless());
    return inquiry.asker ? hash_pair(time.low, inquiry.asker) | 1 : 0;
}

Reply machine_find_idle_passage(Inquiry inquiry, Move *passage) {
    if (!machine_awaits_time()) return REPLY_NO;
    Scope scope = {ALL_THREADS, .salt = idle_salt(inquiry), .budget = inquiry.budget};
    if (!region_may_close(&scope)) return REPLY_NO;
    Fingerprint key = region_key(&scope);
    Region region;
    Trial trial;
    trial_begin(&trial);
    Extent extent = region_find_sink(&scope, &region);
    const Thread *waiter = NULL;
    int64_t left = 0;
    if (extent == REGION_CLOSED && region_sink_has(&region, key)) {
        region_retire_sink(&scope, &region);
        waiter = first_waiter(region.movers);
        left = waiter ? time_left(waiter) : 0;
        scope.budget = inquiry.budget;
        int64_t departure = region.reads_clock ? time_to_departure(&scope, &region, waiter ? left : ENDLESS_WAIT) : 0;
        if (departure) left = departure, waiter = NULL;
        if (!left && region.reads_clock) assumption_note(ASSUMES_ENDLESS_WAITS);
    }
    trial_end(&trial);
    for (uint32_t i = 0; left && !waiter; i++)
        waiter = moves_thread_has_one(vm.threads[i], false) ? vm.threads[i] : NULL;
    if (left) *passage = passage_of(waiter, left, region.movers);
    region_free(&region);
    return left ? REPLY_YES : extent == REGION_TOO_LARGE ? REPLY_UNKNOWN : REPLY_NO;
}
