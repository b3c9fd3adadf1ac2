#include "runtime/threads/monitor.h"

#include "runtime/classes/loader.h"
#include "runtime/memory/access.h"
#include "runtime/observers.h"
#include "runtime/ordering/edges.h"
#include "runtime/threads/action_hints.h"
#include "runtime/threads/clock.h"
#include "runtime/threads/exception.h"

static void set_owner(Ref object, uint32_t owner) {
    undo_log_cell(object, object + MONITOR_OFFSET);
    header_of(object)->owner = (uint16_t)owner;
    if (memory_is_weak()) (owner ? edge_acquire_weakly : edge_release_weakly)(vm.current, object, MONITOR_OFFSET);
    if (UNLIKELY(observers.want_synchronisation) && !owner)
        OBSERVERS_TELL(synchronises, vm.current, object + MONITOR_OFFSET, true);
}

void lock_rename_all(Thread *thread) {
    thread->state.lock_signature = 0;
    for (uint32_t i = 0; i < thread->state.lock_count; i++) {
        thread->state.lock_signature += held_lock_name(thread->locks[i]);
    }
}

bool lock_push(Thread *thread, Ref object, LockKind kind) {
    if (thread->state.lock_count == MAX_HELD_LOCKS) return vm_unsupported("holding more than %d locks", MAX_HELD_LOCKS);
    HeldLock lock = thread->locks[thread->state.lock_count++] = (HeldLock){object, kind};
    if (phase_backtracks()) thread->state.lock_signature += held_lock_name(lock);
    return true;
}

LockKind lock_pop(Thread *thread, Ref object, bool is_explicit) {
    ThreadState *state = &thread->state;
    for (uint32_t i = state->lock_count; i-- > 0;) {
        HeldLock lock = thread->locks[i];
        if (lock.object != object || (lock.kind == LOCK_EXPLICIT) != is_explicit) continue;
        for (state->lock_count--; i < state->lock_count; i++) thread->locks[i] = thread->locks[i + 1];
        if (lock.kind != LOCK_REENTERED && gate.soft_lock == object) gate.soft_lock = 0;
        if (phase_backtracks()) state->lock_signature -= held_lock_name(lock);
        return (LockKind)lock.kind;
    }
    return LOCK_REENTERED;
}

// A lock that only one thread at a time can want is no reason to switch; any other is, or deadlocks would vanish.
static bool acquire(Thread *thread, Ref object) {
    if (header_of(object)->owner || thread->state.guard.kind || access_needs_gate(object)) {
        // A wait that was not notified goes on to look at the interrupt flag.
        Touch touches[] = {{object, MONITOR_OFFSET, ACCESS_WRITE | ACCESS_UNPROTECTED | ACCESS_TAKES_LOCK},
                           interrupt_flag_of(thread, ACCESS_WRITE | ACCESS_UNLEARNED)};
        Stage stage = thread->state.midway.stage;
        Action lock = {ACTION_LOCK, .touches = touches,
                       .touch_count = stage == STAGE_NONE || stage == STAGE_NOTIFIED ? 1 : 2,
                       .guard = {GUARD_MONITOR, .object = object}};
        if (action_begin(thread, &lock) != AWAIT_READY) return false;
    }
    set_owner(object, thread->index + 1);
    return true;
}

bool monitor_enter(Thread *thread, Ref object) {
    if (monitor_is_held(thread, object)) return lock_push(thread, object, LOCK_REENTERED);
    if (phase_is_analysis() && !thread_top(thread)->method->owner->in_jdk &&
        object_is_instance(object, CLASS("java/lang/Thread"))) {
        action_learn_fact(FACT_THREAD_MONITORS);
    }
    return acquire(thread, object) && lock_push(thread, object, LOCK_MONITOR);
}

static bool check_owner(Thread *thread, Ref object) {
    return monitor_is_held(thread, object) ||
           throw_new(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
}

// Nothing can observe a monitor but by waiting for it, so a release may join the transition before it, unless
// the program asks who is waiting.
bool monitor_exit(Thread *thread, Ref object) {
    bool visible = !vm.reducing || (vm.facts & FACT_THREAD_STATES && access_needs_gate(object));
    Action unlock = {ACTION_UNLOCK, VISIBLE_ALWAYS,
                     TOUCHING({object, MONITOR_OFFSET, ACCESS_WRITE | ACCESS_UNLEARNED})};
    if (!check_owner(thread, object) || (visible && !action_begin(thread, &unlock))) return false;
    if (UNLIKELY(thread->state.has_half_joined)) action_note_release(thread);
    if (lock_pop(thread, object, false) == LOCK_MONITOR) set_owner(object, 0);
    return true;
}

void interrupt_clear(Thread *thread) {
    Touch flag = interrupt_flag_of(thread, ACCESS_WRITE | ACCESS_UNPROTECTED);
    action_extend(thread, flag);
    edge_acquire(thread, flag.object, flag.offset);
    set_primitive(flag.object, flag.offset, 1, 0);
}

bool throw_interrupted(Thread *thread, const char *message) {
    interrupt_clear(thread);
    return throw_object(thread, throwable_new(thread, "java/lang/InterruptedException", message));
}

// True once the thread has left the set; its stage says why.
static bool wait_set_await(Thread *thread, Guard guard) {
    Stage *stage = &thread->state.midway.stage;
    if (*stage != STAGE_IN_WAIT_SET) return true;
    Awaited outcome = action_begin(thread, &(Action){ACTION_WAIT, .guard = guard});
    if (outcome == AWAIT_PENDING) return false;
    *stage = outcome == AWAIT_INTERRUPTED ? STAGE_INTERRUPTED : STAGE_TIMED_OUT;
    return true;
}

bool monitor_wait(Thread *thread, Ref object, int64_t nanoseconds) {
    Stage *stage = &thread->state.midway.stage;
    if (*stage == STAGE_NONE) {
        bool is_told = vm.facts & FACT_THREAD_STATES || (nanoseconds && action_may_wait_late());
        Action enter = {ACTION_WAIT, visible_if(!vm.reducing || is_told),
                        TOUCHING(interrupt_flag_of(thread, ACCESS_READ))};
        if (!check_owner(thread, object) || !action_begin(thread, &enter)) return false;
        if (thread_is_interrupted(thread)) return throw_interrupted(thread, NULL);
        set_owner(object, 0); // the held-lock list keeps the depth
        *stage = STAGE_IN_WAIT_SET;
        vm.state.has_waited = true;
    }
    Guard in_set = {GUARD_WAIT_SET, .interruptible = true, .timed = nanoseconds != 0, .object = object,
                    .nanoseconds = nanoseconds};
    if (!wait_set_await(thread, in_set) || !acquire(thread, object)) return false;
    bool was_interrupted = *stage == STAGE_INTERRUPTED || (*stage == STAGE_TIMED_OUT && thread_is_interrupted(thread));
    if (*stage == STAGE_NOTIFIED) clock_count_wait(thread, nanoseconds - (int64_t)thread->state.carried);
    thread->state.carried = 0;
    *stage = STAGE_NONE;
    return !was_interrupted || throw_interrupted(thread, NULL);
}

bool wait_set_has(const Thread *thread, Ref object, bool is_condition) {
    const ThreadState *state = &thread->state;
    return state->guard.kind == GUARD_WAIT_SET && state->guard.object == object && (state->rank != 0) == is_condition;
}

bool wait_set_point(Thread *thread, Ref object) {
    static VECTOR(Touch) flags;
    Visibility visibility = visible_if(!vm.reducing);
    flags.count = 0;
    for (uint32_t i = 0; phase_switches_threads() && vm.state.has_waited && i < vm.state.thread_count; i++) {
        const Thread *waiter = vm.threads[i];
        const Guard *guard = &waiter->state.guard;
        if (guard->kind != GUARD_WAIT_SET || guard->object != object) continue;
        // Reading the flag makes a later interrupt, which would have let the waiter go, conflict with this.
        VECTOR_PUSH(flags, interrupt_flag_of(waiter, ACCESS_READ));
        bool may_leave = guard->timed || thread_is_interrupted(waiter) || vm.spurious_wakeups;
        if (vm.reducing && (may_leave || vm.facts & FACT_THREAD_STATES)) visibility = VISIBLE_UNLESS_FUSED;
    }
    return action_begin(thread, &(Action){ACTION_NOTIFY, visibility, flags.items, (unsigned)flags.count});
}

bool monitor_notify(Thread *thread, Ref object, bool all) {
    if (!check_owner(thread, object) || !wait_set_point(thread, object)) return false;
    uint32_t waiting = 0;
    for (uint32_t i = 0; vm.state.has_waited && i < vm.state.thread_count; i++)
        waiting += wait_set_has(vm.threads[i], object, false);
    if (!waiting) return true;
    int32_t chosen = all ? 0 : action_choose(thread, waiting, "NOTIFY");
    if (chosen < 0) return false;
    // Under `run`, the search for a waiter starts after this thread, so that none starves.
    for (uint32_t i = 0, first = phase_is_analysis() ? 0 : thread->index; i < vm.state.thread_count; i++) {
        Thread *waiter = vm.threads[(first + i) % vm.state.thread_count];
        if (!wait_set_has(waiter, object, false) || (!all && chosen-- != 0)) continue;
        thread_log(waiter);
        waiter->state.midway.stage = STAGE_NOTIFIED;
        if (clock_counts_waits(waiter)) waiter->state.carried = (uint64_t)clock_cut_wait_short(waiter);
        waiter->state.history.blockings++;
        waiter->state.guard = (Guard){.kind = GUARD_MONITOR, .object = object};
        waiter->state.pending =
            (Pending){ACTION_LOCK, .is_write = true, .is_contended = true, .object = object, .offset = MONITOR_OFFSET};
    }
    return true;
}
