// Policies for exclusive locks: the unfair ReentrantLock, and the lock of a pool's worker. See guarded.h.
#include "base/files.h"
#include "jdk/concurrent/guarded.h"
#include "jdk/concurrent/task_threads.h"
#include "runtime/threads/action_hints.h"

#define LOCK CONCURRENT "locks/ReentrantLock"
#define POOL CONCURRENT "ThreadPoolExecutor"
#define WORKER POOL "$Worker"

static bool could_be_modelled(Ref sync) {
    return queues_are_modelled() && sync && class_of(sync) == CLASS(LOCK "$NonfairSync");
}

bool is_modelled_lock(Ref sync) { return could_be_modelled(sync) && !(vm.facts & FACT_OWN_LOCK_QUEUES); }

bool is_called_by_concurrent_package(const Call *call) {
    const Class *caller = thread_top(call->thread)->method->owner;
    return caller->in_jdk && text_starts_with(caller->name, CONCURRENT) &&
           !strchr(caller->name + strlen(CONCURRENT), '/');
}

bool uses_modelled_lock(const Call *call, Ref sync) {
    if (is_modelled_lock(sync)) return true;
    return could_be_modelled(sync) && !(vm.facts & FACT_PRIVATE_LOCKS) && is_called_by_concurrent_package(call);
}

bool lock_take(Thread *thread, Ref sync, uint32_t holds) {
    set_int(sync, STATE, holds);
    set_reference(sync, OWNER, thread->state.object);
    return lock_push(thread, sync, LOCK_EXPLICIT);
}

void lock_give_up(Thread *thread, Ref sync) {
    set_int(sync, STATE, 0);
    set_reference(sync, OWNER, 0);
    lock_pop(thread, sync, true);
}

static Ref sync_of(const Call *call) { return get_reference(argument_reference(call, 0), OFFSET(LOCK, "sync")); }

// To the other threads, every hold count above zero is the same.
static NativeStatus reenter(Call *call, Ref sync, bool interruptible) {
    Thread *thread = call->thread;
    if (interruptible &&
        !action_begin(thread, &(Action){ACTION_LOCK, TOUCHING(interrupt_flag_of(thread, ACCESS_READ))}))
        return NATIVE_PENDING;
    if (interruptible && thread_is_interrupted(thread)) return completed(throw_interrupted(thread, NULL));
    if (get_int(sync, STATE) == INT32_MAX) return NATIVE_DECLINED;
    set_int(sync, STATE, get_int(sync, STATE) + 1);
    return return_int(call, true);
}

static NativeStatus acquire(Call *call, Acquisition acquisition) {
    Ref sync = sync_of(call);
    if (!uses_modelled_lock(call, sync)) return NATIVE_DECLINED;
    if (get_reference(sync, OWNER) == call->thread->state.object) return reenter(call, sync, acquisition.interruptible);
    acquisition.until = GUARD_ZERO;
    acquisition.takes = true;
    acquisition.owns = !acquisition.timed || is_patient(acquisition.nanoseconds);
    Awaited outcome = acquire_guarded(call->thread, sync, acquisition);
    if (outcome == AWAIT_PENDING || (outcome == AWAIT_READY && !lock_take(call->thread, sync, 1)))
        return NATIVE_PENDING;
    return return_int(call, outcome == AWAIT_READY);
}

static NativeStatus lock(Call *call) { return acquire(call, (Acquisition){0}); }
static NativeStatus lock_interruptibly(Call *call) { return acquire(call, (Acquisition){.interruptible = true}); }
static NativeStatus try_lock(Call *call) { return acquire(call, (Acquisition){.timed = true}); }

static NativeStatus try_lock_for(Call *call) {
    Acquisition acquisition = {.interruptible = true, .timed = true};
    return timeout_argument(call, &acquisition.nanoseconds) ? acquire(call, acquisition) : NATIVE_DECLINED;
}

// The real code throws for a thread that does not own the lock.
static NativeStatus unlock(Call *call) {
    Thread *thread = call->thread;
    Ref sync = sync_of(call);
    if (!uses_modelled_lock(call, sync) || get_reference(sync, OWNER) != thread->state.object) return NATIVE_DECLINED;
    if (get_int(sync, STATE) > 1) {
        set_int(sync, STATE, get_int(sync, STATE) - 1);
        return NATIVE_DONE;
    }
    if (!begin_release(thread, sync, false)) return NATIVE_PENDING;
    lock_give_up(thread, sync);
    return NATIVE_DONE;
}

// Where the real code runs, a reentrant or write lock still protects data: it is held exactly while it has an owner.
static NativeStatus note_owner(Call *call) {
    Ref sync = argument_reference(call, 0);
    Symbol family = class_of(sync)->super->name;
    bool protects = family == SYMBOL(LOCK "$Sync") || family == SYMBOL(CONCURRENT "locks/ReentrantReadWriteLock$Sync");
    if (!vm.policies || !phase_is_analysis() || !protects) return NATIVE_DECLINED;
    if (!argument_reference(call, 1))
        lock_pop(call->thread, sync, true);
    else if (!lock_push(call->thread, sync, LOCK_EXPLICIT))
        return NATIVE_PENDING;
    return NATIVE_DECLINED;
}

static NativeStatus ask_for_owner(Call *call) {
    if (vm.reductions && access_needs_gate(argument_reference(call, 0))) action_single_out_all();
    return NATIVE_DECLINED;
}

// Only a worker's own thread ever waits for it, and nothing reads its owner.
static NativeStatus take_worker(Call *call, bool waits) {
    Ref worker = argument_reference(call, 0);
    if (!queues_are_modelled()) return NATIVE_DECLINED;
    Awaited outcome = acquire_guarded(call->thread, worker, (Acquisition){GUARD_ZERO, .takes = true, .timed = !waits});
    if (outcome == AWAIT_READY) set_int(worker, STATE, 1);
    return outcome == AWAIT_PENDING ? NATIVE_PENDING : return_int(call, outcome == AWAIT_READY);
}

static NativeStatus lock_worker(Call *call) { return take_worker(call, true); }
static NativeStatus try_lock_worker(Call *call) { return take_worker(call, false); }

// Its count of tasks would tell states apart by who ran how many, so it stays at zero until the program asks for it.
static NativeStatus unlock_worker(Call *call) {
    Ref worker = argument_reference(call, 0);
    if (vm.policies && phase_switches_threads() && !(vm.facts & FACT_TASK_COUNTS) &&
        thread_top(call->thread)->method->name == SYMBOL("runWorker")) {
        set_primitive(worker, OFFSET(WORKER, "completedTasks"), sizeof(int64_t), 0);
    }
    if (!queues_are_modelled()) return NATIVE_DECLINED;
    if (!begin_release(call->thread, worker, false)) return NATIVE_PENDING;
    set_int(worker, STATE, 0);
    return NATIVE_DONE;
}

static NativeStatus count_tasks(Call *call) {
    NativeStatus status = task_threads_look_at_pool(call);
    return status == NATIVE_DECLINED ? require_real_code(FACT_TASK_COUNTS) : status;
}

const NativeEntry lock_natives[] = {
    {LOCK, "lock", lock},
    {LOCK, "lockInterruptibly", lock_interruptibly},
    {LOCK, "tryLock()", try_lock},
    {LOCK, "tryLock(J", try_lock_for},
    {LOCK, "unlock", unlock},
    {CONCURRENT "locks/AbstractOwnableSynchronizer", "setExclusiveOwnerThread", note_owner},
    {LOCK "$Sync", "getOwner", ask_for_owner},
    {WORKER, "lock", lock_worker},
    {WORKER, "tryLock", try_lock_worker},
    {WORKER, "unlock", unlock_worker},
    {POOL, "getTaskCount", count_tasks},
    {POOL, "getCompletedTaskCount", count_tasks},
    {POOL, "toString", count_tasks},
    {0},
};
