#include "runtime/schedule.h"

#include "runtime/clock.h"
#include "runtime/discipline.h"
#include "runtime/initialise.h"
#include "runtime/loader.h"
#include "runtime/object.h"

Scheduler scheduler;

void schedule_begin(Thread *thread, Turn turn) {
    const Frame *bottom = thread->frames;
    scheduler.granted_instruction = vm.instructions + 1;
    // Until then it has touched nothing that others see. The race test, though, needs it to rest before each access.
    scheduler.grant_open =
        vm.reducing && !vm.races && thread->state.depth == 1 && bottom->at == bottom->method->code->instructions;
    scheduler.granted_section = NULL;
    scheduler.turn = turn;
    uint8_t guard = thread->state.guard.kind;
    bool is_plain = !turn.times_out && (guard == GUARD_NONE || guard == GUARD_MONITOR);
    scheduler.footprint = is_plain ? (Footprint){0, 0} : FOOTPRINT_ALL;
    thread->state.pending_object = 0;
}

void schedule_announce(uint32_t address, unsigned size, bool is_write) {
    uint64_t *bits = is_write ? &scheduler.announced.writes : &scheduler.announced.reads;
    for (uint32_t cell = address / CELL_SIZE; cell <= (address + size - 1) / CELL_SIZE; cell++) {
        *bits |= UINT64_C(1) << (cell * 0x9e3779b1U >> 26);
    }
}

static bool ends_transition(Thread *thread, bool visible) {
    if (!vm.scheduling || thread->state.atomic_depth || vm.state.live_threads == 1) {
        scheduler.grant_open &= !visible;
        return false;
    }
    bool ends = false;
    if (visible) {
        if (scheduler.grant_open) scheduler.granted_instruction = vm.instructions;
        scheduler.grant_open = false;
        ends = scheduler.granted_instruction != vm.instructions;
    }
    return UNLIKELY(scheduler.point_hook) ? scheduler.point_hook(thread, ends) : ends;
}

bool schedule_point(Thread *thread, bool visible, const char *reason) {
    Footprint operation = scheduler.announced;
    scheduler.announced = (Footprint){0, 0};
    if (ends_transition(thread, visible)) {
        thread->state.reason = reason;
        return vm_stop(STOP_SWITCH);
    }
    if (!visible) return true;
    if (!(operation.reads | operation.writes)) operation = FOOTPRINT_ALL;
    scheduler.footprint.reads |= operation.reads;
    scheduler.footprint.writes |= operation.writes;
    return true;
}

void schedule_next_operation(void) {
    scheduler.granted_instruction = 0;
    scheduler.grant_open = false;
}

bool schedule_reach_origin(void) { return !vm.analysing || undo_is_on() || vm_stop(STOP_ORIGIN); }

int32_t schedule_choose(Thread *thread, uint32_t count, const char *reason) {
    if (!vm.analysing || count == 1) return 0;
    if (!schedule_reach_origin()) return -1;
    int32_t choice = scheduler.turn.choice;
    scheduler.turn.choice = -1;
    if (choice >= 0) return choice;
    vm.state.choice_count = count;
    thread->state.reason = reason;
    vm_stop(STOP_CHOICE);
    return -1;
}

static uint32_t needed_facts;

bool schedule_lacks_facts(void) { return needed_facts & ~vm.facts; }

bool schedule_learn_fact(uint32_t fact) {
    if (!undo_is_on()) vm.facts |= fact;
    if ((vm.facts & fact) == fact) return true;
    needed_facts |= fact;
    discipline_learn_facts(fact);
    return false;
}

bool thread_is_interrupted(const Thread *thread) {
    return get_byte(thread->state.object, OFFSET("java/lang/Thread", "interrupted"));
}

static bool is_first_in_line(const Thread *thread, Ref object) {
    for (uint32_t i = 0; thread->state.rank && i < vm.state.thread_count; i++) {
        const ThreadState *other = &vm.threads[i]->state;
        if (other->guard.object == object && other->rank && other->rank < thread->state.rank) return false;
    }
    return true;
}

static bool guard_holds(const Thread *thread, const Guard *guard) {
    switch ((GuardKind)guard->kind) {
    case GUARD_NONE: return true;
    case GUARD_MONITOR: return !header_of(guard->object)->owner;
    case GUARD_CLASS: return !class_initialiser(guard->object);
    case GUARD_JOIN: return !get_long(guard->object, OFFSET("java/lang/Thread", "eetop"));
    case GUARD_PERMIT: return thread->state.has_permit;
    case GUARD_ZERO: return !get_int(guard->object, guard->offset) && is_first_in_line(thread, guard->object);
    case GUARD_POSITIVE: return (int32_t)get_int(guard->object, guard->offset) > 0;
    case GUARD_NOT_NULL: return get_reference(guard->object, guard->offset);
    case GUARD_SLEEP:
    case GUARD_WAIT_SET: break;
    }
    return false;
}

// In the real code that these guards stand for, the thread would park, and so use up a permit meant for something else.
static bool would_lose_permit(const Thread *thread) {
    const ThreadState *state = &thread->state;
    if (LIKELY(!state->has_permit) || !(vm.facts & FACT_OWN_PERMITS)) return false;
    return state->guard.kind >= GUARD_ZERO || (state->guard.kind == GUARD_WAIT_SET && state->rank);
}

bool thread_can_run(const Thread *thread) {
    const ThreadState *state = &thread->state;
    return state->is_alive && !state->is_suspended &&
           (!state->has_attempted || guard_holds(thread, &state->guard) || would_lose_permit(thread) ||
            (state->guard.interruptible && thread_is_interrupted(thread)));
}

static Awaited settle(Thread *thread, const Guard *guard) {
    bool is_interrupted = guard->interruptible && thread_is_interrupted(thread), times_out = scheduler.turn.times_out;
    scheduler.turn.times_out = false;
    // Synchronizers look at the interrupt flag before they try; join and park look after.
    if (is_interrupted && (guard->kind == GUARD_ZERO || guard->kind == GUARD_POSITIVE)) return AWAIT_INTERRUPTED;
    if (guard_holds(thread, guard)) return AWAIT_READY;
    if (is_interrupted) return AWAIT_INTERRUPTED;
    // With nobody else to wait for, time just passes.
    if (guard->timed && vm.state.live_threads == 1 && (vm.analysing || vm.booting)) return AWAIT_TIMED_OUT;
    return times_out ? AWAIT_TIMED_OUT : AWAIT_PENDING;
}

Awaited schedule_await(Thread *thread, Guard guard, bool visible, const char *reason) {
    ThreadState *state = &thread->state;
    int64_t duration = guard.nanoseconds;
    if (guard.timed && state->guard.kind == guard.kind) {
        guard.nanoseconds = state->guard.nanoseconds;
    } else if (!guard.timed) {
        guard.nanoseconds = 0;
    } else if (__builtin_add_overflow(guard.nanoseconds, clock_now(), &guard.nanoseconds)) {
        guard.nanoseconds = INT64_MAX;
    }
    // Having to wait lets the others into an atomic section, so it matters whether a release has happened yet.
    if (UNLIKELY(state->atomic_depth) && vm.scheduling && vm.state.live_threads > 1)
        schedule_learn_fact(FACT_THREAD_STATES | FACT_LOCK_QUEUES | FACT_THREAD_MONITORS);
    // Where the program asks about thread states, trying and having to wait is a step of its own.
    bool is_watched = vm.facts & FACT_THREAD_STATES;
    if (!schedule_point(thread, visible || is_watched, reason)) {
        state->guard = guard;
        state->has_attempted = !is_watched || guard.kind == GUARD_WAIT_SET;
        return AWAIT_PENDING;
    }
    Awaited outcome = settle(thread, &guard);
    if (outcome == AWAIT_PENDING) {
        if (state->has_attempted && would_lose_permit(thread)) state->has_permit = false;
        state->guard = guard;
        state->has_attempted = true;
        state->reason = reason;
        vm_stop(STOP_SWITCH);
        return AWAIT_PENDING;
    }
    state->guard = (Guard){0};
    state->has_attempted = false;
    return clock_end_wait(thread, &guard, duration, outcome == AWAIT_TIMED_OUT) ? outcome : AWAIT_PENDING;
}
