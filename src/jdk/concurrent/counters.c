// Policies for the unfair Semaphore and for CountDownLatch. See guarded.h.
#include "jdk/concurrent/guarded.h"
#include "runtime/threads/action_hints.h"
#include "runtime/threads/family.h"

#define SEMAPHORE CONCURRENT "Semaphore"
#define LATCH CONCURRENT "CountDownLatch"

// 0 where the real code must run.
static Ref semaphore_sync(const Call *call) {
    Ref sync = get_reference(argument_reference(call, 0), OFFSET(SEMAPHORE, "sync"));
    bool is_modelled = queues_are_modelled() && !(vm.facts & FACT_PERMIT_QUEUES);
    return is_modelled && sync && class_of(sync) == CLASS(SEMAPHORE "$NonfairSync") ? sync : 0;
}

static bool takes_count(const Call *call) { return call->method->descriptor[1] == 'I'; }
static int32_t permits_of(const Call *call) { return takes_count(call) ? argument_int(call, 1) : 1; }

// A request for several permits holds up smaller ones behind it in the queue.
static NativeStatus take_permit(Call *call, Acquisition acquisition) {
    Ref sync = semaphore_sync(call);
    if (!sync || permits_of(call) < 0) return NATIVE_DECLINED;
    if (permits_of(call) != 1) return require_real_code(FACT_PERMIT_QUEUES);
    acquisition.until = GUARD_POSITIVE;
    acquisition.takes = true;
    Awaited outcome = acquire_guarded(call->thread, sync, acquisition);
    if (outcome == AWAIT_READY) set_int(sync, STATE, get_int(sync, STATE) - 1);
    return outcome == AWAIT_PENDING ? NATIVE_PENDING : return_int(call, outcome == AWAIT_READY);
}

static NativeStatus acquire(Call *call) { return take_permit(call, (Acquisition){.interruptible = true}); }
static NativeStatus acquire_uninterruptibly(Call *call) { return take_permit(call, (Acquisition){0}); }
static NativeStatus try_acquire(Call *call) { return take_permit(call, (Acquisition){.timed = true}); }

static NativeStatus try_acquire_for(Call *call) {
    Acquisition acquisition = {.interruptible = true, .timed = true};
    Call after_count = {.arguments = call->arguments + takes_count(call)};
    return timeout_argument(&after_count, &acquisition.nanoseconds) ? take_permit(call, acquisition) : NATIVE_DECLINED;
}

// Near the largest count, the order of a release and an acquisition decides whether it overflows: the real code runs.
static NativeStatus release(Call *call) {
    Ref sync = semaphore_sync(call);
    if (!sync || permits_of(call) < 0) return NATIVE_DECLINED;
    int64_t permits = (int64_t)(int32_t)get_int(sync, STATE) + permits_of(call);
    if (permits > INT32_MAX / 2) return NATIVE_DECLINED;
    if (!begin_release(call->thread, sync, true)) return NATIVE_PENDING;
    set_int(sync, STATE, (uint32_t)permits);
    return NATIVE_DONE;
}

static Ref latch_sync(const Call *call) {
    return queues_are_modelled() ? get_reference(argument_reference(call, 0), OFFSET(LATCH, "sync")) : 0;
}

// An open latch stays open, so passing it commutes with everything.
static NativeStatus pass_latch(Call *call, Acquisition acquisition) {
    Ref sync = latch_sync(call);
    if (!sync) return NATIVE_DECLINED;
    acquisition.until = GUARD_ZERO;
    acquisition.interruptible = true;
    Awaited outcome = acquire_guarded(call->thread, sync, acquisition);
    if (outcome == AWAIT_READY && action_latch_is_tight(sync)) family_hear_signals(call->thread, sync);
    return outcome == AWAIT_PENDING ? NATIVE_PENDING : return_int(call, outcome == AWAIT_READY);
}

// JUnit 4 runs a test that has a timeout in a thread of its own, and starts the timer once that has begun. The thread
// can be held up just afterwards as well as before, so the timer may start at once. The test is then not searched
// again for each step that its watcher has yet to take.
static bool awaits_timed_test(const Thread *thread) {
    return vm.policies && action_has_threads() && vm.revision >= REVISION_PLATFORM && !thread_is_interrupted(thread) &&
           thread_top(thread)->method->owner->name ==
               SYMBOL("org/junit/internal/runners/statements/FailOnTimeout$CallableStatement");
}

static NativeStatus await(Call *call) {
    if (!awaits_timed_test(call->thread)) return pass_latch(call, (Acquisition){0});
    action_join_next();
    return NATIVE_DONE;
}

static NativeStatus await_for(Call *call) {
    Acquisition acquisition = {.timed = true};
    return timeout_argument(call, &acquisition.nanoseconds) ? pass_latch(call, acquisition) : NATIVE_DECLINED;
}

static NativeStatus count_down(Call *call) {
    Ref sync = latch_sync(call);
    if (!sync) return NATIVE_DECLINED;
    if (!begin_release(call->thread, sync, !action_latch_is_tight(sync))) return NATIVE_PENDING;
    if (!get_int(sync, STATE)) {
        action_note_loose_latch(sync);
        return NATIVE_DONE;
    }
    if (action_latch_is_tight(sync)) family_note_signal(call->thread, sync);
    set_int(sync, STATE, get_int(sync, STATE) - 1);
    return NATIVE_DONE;
}

const NativeEntry counter_natives[] = {
    {SEMAPHORE, "acquire", acquire},
    {SEMAPHORE, "acquireUninterruptibly", acquire_uninterruptibly},
    {SEMAPHORE, "tryAcquire()", try_acquire},
    {SEMAPHORE, "tryAcquire(J", try_acquire_for},
    {SEMAPHORE, "tryAcquire(IJ", try_acquire_for},
    {SEMAPHORE, "release", release},
    {LATCH, "await()", await},
    {LATCH, "await(J", await_for},
    {LATCH, "countDown", count_down},
    {0},
};
