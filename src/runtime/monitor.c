#include "runtime/monitor.h"

#include "runtime/access.h"
#include "runtime/discipline.h"
#include "runtime/exception.h"
#include "runtime/loader.h"

#define INTERRUPTED OFFSET("java/lang/Thread", "interrupted")

static void set_owner(Ref object, uint32_t owner) {
    undo_log_cell(object, object + MONITOR_OFFSET);
    header_of(object)->owner = (uint16_t)owner;
    if (UNLIKELY(synchronisation_hook) && !owner) synchronisation_hook(vm.current, object + MONITOR_OFFSET, true);
}

void lock_rename_all(Thread *thread) {
    thread->state.lock_signature = 0;
    for (uint32_t i = 0; i < thread->state.lock_count; i++) {
        thread->state.lock_signature += discipline_lock_name(thread->locks[i]);
    }
}

bool lock_push(Thread *thread, Ref object, LockKind kind) {
    if (thread->state.lock_count == MAX_HELD_LOCKS) return vm_unsupported("holding more than %d locks", MAX_HELD_LOCKS);
    HeldLock lock = thread->locks[thread->state.lock_count++] = (HeldLock){object, kind};
    if (undo_is_on()) thread->state.lock_signature += discipline_lock_name(lock);
    return true;
}

LockKind lock_pop(Thread *thread, Ref object, bool is_explicit) {
    ThreadState *state = &thread->state;
    for (uint32_t i = state->lock_count; i-- > 0;) {
        HeldLock lock = thread->locks[i];
        if (lock.object != object || (lock.kind == LOCK_EXPLICIT) != is_explicit) continue;
        for (state->lock_count--; i < state->lock_count; i++) thread->locks[i] = thread->locks[i + 1];
        if (undo_is_on()) state->lock_signature -= discipline_lock_name(lock);
        return (LockKind)lock.kind;
    }
    return LOCK_REENTERED;
}

// A lock that only one thread at a time can want is no reason to switch; any other is, or deadlocks would vanish.
static bool acquire(Thread *thread, Ref object) {
    if (header_of(object)->owner || thread->state.guard.kind || access_needs_scheduler(object)) {
        bool visible = access_is_visible(thread, object, MONITOR_OFFSET, ACCESS_WRITE | ACCESS_UNPROTECTED);
        Guard is_free = {.kind = GUARD_MONITOR, .object = object};
        // A wait that was not notified goes on to look at the interrupt flag.
        if (visible && !scheduler.granted_section && thread->state.phase <= WAIT_NOTIFIED &&
            !(vm.facts & FACT_THREAD_STATES)) {
            schedule_announce(object + MONITOR_OFFSET, CELL_SIZE, true);
        }
        if (schedule_await(thread, is_free, visible, "LOCK") != AWAIT_READY) return false;
    }
    set_owner(object, thread->index + 1);
    return true;
}

bool monitor_enter(Thread *thread, Ref object) {
    if (monitor_is_held(thread, object)) return lock_push(thread, object, LOCK_REENTERED);
    if (vm.analysing && !thread_top(thread)->method->owner->in_jdk &&
        object_is_instance(object, CLASS("java/lang/Thread"))) {
        schedule_learn_fact(FACT_THREAD_MONITORS);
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
    bool visible = !vm.reducing || (vm.facts & FACT_THREAD_STATES && access_needs_scheduler(object));
    if (!check_owner(thread, object) || (visible && !schedule_point(thread, true, "RELEASE"))) return false;
    if (lock_pop(thread, object, false) == LOCK_MONITOR) set_owner(object, 0);
    return true;
}

bool interrupt_is_visible(Thread *thread) {
    return access_is_visible(thread, thread->state.object, INTERRUPTED, ACCESS_READ);
}

void interrupt_clear(Thread *thread) {
    access_is_visible(thread, thread->state.object, INTERRUPTED, ACCESS_WRITE | ACCESS_UNPROTECTED);
    set_primitive(thread->state.object, INTERRUPTED, 1, 0);
}

bool throw_interrupted(Thread *thread, const char *message) {
    interrupt_clear(thread);
    return throw_object(thread, throwable_new(thread, "java/lang/InterruptedException", message));
}

bool wait_set_await(Thread *thread, Guard guard) {
    ThreadState *state = &thread->state;
    if (state->phase != WAIT_IN_SET) return true;
    Awaited outcome = schedule_await(thread, guard, false, "WAIT");
    if (outcome == AWAIT_PENDING) return false;
    state->phase = outcome == AWAIT_INTERRUPTED ? WAIT_INTERRUPTED : WAIT_TIMED_OUT;
    return true;
}

bool wait_set_entry_point(Thread *thread, bool visible) {
    visible |= interrupt_is_visible(thread) || !vm.reducing || vm.facts & FACT_THREAD_STATES;
    return schedule_point(thread, visible, "WAIT");
}

bool monitor_wait(Thread *thread, Ref object, int64_t nanoseconds) {
    ThreadState *state = &thread->state;
    if (!state->phase) {
        if (!check_owner(thread, object) || !wait_set_entry_point(thread, false)) return false;
        if (thread_is_interrupted(thread)) return throw_interrupted(thread, NULL);
        set_owner(object, 0); // the held-lock list keeps the depth
        state->phase = WAIT_IN_SET;
    }
    Guard in_set = {GUARD_WAIT_SET, .interruptible = true, .timed = nanoseconds != 0, .object = object,
                    .nanoseconds = nanoseconds};
    if (!wait_set_await(thread, in_set) || !acquire(thread, object)) return false;
    bool was_interrupted =
        state->phase == WAIT_INTERRUPTED || (state->phase == WAIT_TIMED_OUT && thread_is_interrupted(thread));
    state->phase = 0;
    return !was_interrupted || throw_interrupted(thread, NULL);
}

bool wait_set_has(const Thread *thread, Ref object, bool is_condition) {
    const ThreadState *state = &thread->state;
    return state->guard.kind == GUARD_WAIT_SET && state->guard.object == object && (state->rank != 0) == is_condition;
}

bool wait_set_point(Thread *thread, Ref object) {
    bool visible = !vm.reducing;
    for (uint32_t i = 0; vm.scheduling && i < vm.state.thread_count; i++) {
        const Thread *waiter = vm.threads[i];
        const Guard *guard = &waiter->state.guard;
        if (guard->kind != GUARD_WAIT_SET || guard->object != object) continue;
        // Reading the flag makes a later interrupt, which would have let the waiter go, conflict with this.
        visible |= access_is_visible(thread, waiter->state.object, INTERRUPTED, ACCESS_READ);
        if (guard->timed || thread_is_interrupted(waiter) || vm.spurious_wakeups || vm.facts & FACT_THREAD_STATES)
            visible |= operation_is_visible(thread);
    }
    return schedule_point(thread, visible, "NOTIFY");
}

bool monitor_notify(Thread *thread, Ref object, bool all) {
    if (!check_owner(thread, object) || !wait_set_point(thread, object)) return false;
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) waiting += wait_set_has(vm.threads[i], object, false);
    if (!waiting) return true;
    int32_t chosen = all ? 0 : schedule_choose(thread, waiting, "NOTIFY");
    if (chosen < 0) return false;
    // Under `run`, the search for a waiter starts after this thread, so that none starves.
    for (uint32_t i = 0, first = vm.analysing ? 0 : thread->index; i < vm.state.thread_count; i++) {
        Thread *waiter = vm.threads[(first + i) % vm.state.thread_count];
        if (!wait_set_has(waiter, object, false) || (!all && chosen-- != 0)) continue;
        thread_log(waiter);
        waiter->state.phase = WAIT_NOTIFIED;
        waiter->state.guard = (Guard){.kind = GUARD_MONITOR, .object = object};
        waiter->state.reason = all ? "NOTIFYALL" : "NOTIFY";
    }
    return true;
}
