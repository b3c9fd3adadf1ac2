// java.lang.Thread, and the natives of VmThreads.
#include "jdk/lang/thread.h"

#include "base/hash.h"
#include "jdk/concurrent/guarded.h"
#include "jdk/concurrent/task_failures.h"
#include "jdk/concurrent/task_threads.h"
#include "jdk/native_memory.h"
#include "jdk/net/http.h"
#include "runtime/assumptions.h"
#include "runtime/classes/initialise.h"
#include "runtime/native.h"
#include "runtime/ordering/edges.h"
#include "runtime/threads/action_hints.h"
#include "runtime/threads/family.h"
#include "runtime/threads/history.h"
#include "runtime/threads/monitor.h"

#define THREAD "java/lang/Thread"
#define THREADS "java/lang/VmThreads"
#define LIFE OFFSET(THREAD, "eetop")
#define DORMANT symbol_hash(SYMBOL("dormant threads"))

typedef struct {
    Ref object;
    uint32_t offset;
} ThreadField;

// From JDK 19 on, some fields are in a holder.
static ThreadField thread_field(Ref object, Symbol name) {
    const Field *field = class_declared_field(CLASS(THREAD), name, NULL);
    if (field) return (ThreadField){object, field->offset};
    Ref holder = get_reference(object, OFFSET(THREAD, "holder"));
    return (ThreadField){holder, class_declared_field(class_of(holder), name, NULL)->offset};
}

static ThreadField status_field(Ref object) {
    static uint32_t offset;
    if (!offset) offset = thread_field(object, SYMBOL("threadStatus")).offset;
    return (ThreadField){vm.jdk.release > 18 ? get_reference(object, OFFSET(THREAD, "holder")) : object, offset};
}

static void set_life(Ref object, bool is_alive) {
    ThreadField status = status_field(object);
    set_int(status.object, status.offset, is_alive ? STATUS_RUNNABLE : STATUS_TERMINATED);
    set_primitive(object, LIFE, 8, is_alive);
}

void thread_object_mark_started(Ref object) { set_life(object, true); }

bool thread_object_is_alive(Ref object) { return get_long(object, LIFE); }

bool thread_object_is_virtual(Ref object) {
    return vm.jdk.release >= 21 && object_is_instance(object, CLASS("java/lang/BaseVirtualThread"));
}

int thread_object_priority(Ref object) {
    ThreadField priority = thread_field(object, SYMBOL("priority"));
    return (int)get_int(priority.object, priority.offset);
}

// Starting and ending are writes that only isAlive, getState and the like conflict with.
enum { LIFE_CHANGES = ACCESS_WRITE | ACCESS_QUIET | ACCESS_UNPROTECTED };

static Touch status_of(Ref object, unsigned mode) {
    ThreadField status = status_field(object);
    return (Touch){status.object, status.offset, mode};
}

// The main thread was never started.
static void tally_start(void) {
    Tallies *tallies = &vm.state.tallies;
    uint32_t live = 1 + ++tallies->started_threads - tallies->ended_threads;
    if (live > tallies->peak_threads) tallies->peak_threads = live;
}

static bool lives_are_watched(void) { return vm.facts & (FACT_THREAD_STATES | FACT_THREAD_LIVES); }

static bool launch(Thread *parent, Ref object) {
    Thread *thread = thread_create(parent, object);
    if (!thread) return vm_unsupported("more than %d threads", MAX_THREADS);
    http_note_start(parent, thread);
    if (parent) edge_start(parent, thread);
    ThreadField daemon = thread_field(object, SYMBOL("daemon"));
    thread->state.is_daemon = get_byte(daemon.object, daemon.offset);
    thread->state.is_task = task_threads_is_task(object);
    history_resume(&thread->state.history);
    if (!thread_object_is_virtual(object)) tally_start();
    bool is_virtual = phase_is_analysis() && thread_object_is_virtual(object);
    thread->state.is_virtual = is_virtual && vm.carriers;
    if (is_virtual && vm.state.live_threads > (uint32_t)vm.processors) assumption_note(ASSUMES_FREE_CARRIERS);
    vm.state.live_user_threads -= thread->state.is_daemon;
    return thread_call(thread, METHOD(THREADS, "runThread"), (Slot[]){object}, FRAME_STOP);
}

static Ref dormant_box(uint32_t number) { return box_named(hash_pair(DORMANT, number)); }

void threads_wake_dormant(void) {
    for (uint32_t i = 0; box_get(dormant_box(i)); i++) {
        launch(NULL, box_get(dormant_box(i)));
        box_set(dormant_box(i), 0);
    }
}

// In an analysis no reference is ever cleared, so a cleaner would only wait.
static bool is_cleaner_start(const Thread *thread) {
    for (uint32_t i = thread->state.depth; i-- > 0 && thread->frames[i].method->owner->in_jdk;) {
        if (thread->frames[i].method->owner->name == SYMBOL("jdk/internal/ref/CleanerImpl")) return true;
    }
    return false;
}

static NativeStatus start(Call *call) {
    Thread *parent = call->thread;
    Ref object = argument_reference(call, 0);
    if (vm.phase == PHASE_BOOT) box_set(dormant_box(counter_next(DORMANT)), object);
    if (vm.phase == PHASE_BOOT || (phase_is_analysis() && is_cleaner_start(parent))) {
        set_life(object, true);
        return NATIVE_DONE;
    }
    if (!action_reach_origin()) return NATIVE_PENDING;
    // Whether the program goes on after its last other thread ends depends on when this one starts.
    bool is_visible = parent->state.is_daemon || lives_are_watched();
    // An unpark that comes before the start is lost.
    Touch permit = {object, OFFSET(THREAD, "vm$thread"), ACCESS_WRITE | ACCESS_UNPROTECTED};
    Action action = {ACTION_START, visible_if(is_visible),
                     TOUCHING({object, LIFE, LIFE_CHANGES}, status_of(object, LIFE_CHANGES), permit)};
    if (!action_begin(parent, &action)) return NATIVE_PENDING;
    if (phase_backtracks()) object_share(object);
    set_life(object, true);
    vm.state.has_spawned = true;
    if (!vm.follows_java_model) assumption_note(ASSUMES_SEQUENTIAL_CONSISTENCY);
    if (vm.facts & FACT_WEAK_MEMORY) assumption_note(ASSUMES_NO_LOAD_BUFFERING);
    return completed(launch(parent, object));
}

static bool has_live_daemons(void) { return vm.state.live_threads > vm.state.live_user_threads; }

static NativeStatus mark_terminated(Call *call) {
    Ref object = argument_reference(call, 0);
    Action end = {ACTION_END, visible_if(lives_are_watched()),
                  TOUCHING({object, LIFE, LIFE_CHANGES}, status_of(object, LIFE_CHANGES))};
    if (!action_begin(call->thread, &end)) return NATIVE_PENDING;
    set_life(object, false);
    vm.state.tallies.ended_threads += !thread_object_is_virtual(object);
    return NATIVE_DONE;
}

static NativeStatus leave(Call *call) {
    Thread *thread = call->thread;
    bool ran_hooks = argument_int(call, 0);
    // The program's end stops the daemons, and all that the hooks started, so they must have their turns first.
    bool visible = !vm.reducing || ran_hooks || (!thread->state.is_daemon && has_live_daemons());
    if (!action_begin(thread, &(Action){ACTION_EXIT, visible_if(visible)})) return NATIVE_PENDING;
    const Class *hooks = loader_find_loaded(LOADER_BOOT, SYMBOL("java/lang/Shutdown"));
    bool is_last = !thread->state.is_daemon && vm.state.live_user_threads == 1;
    bool has_hooks = !vm.state.ran_shutdown && hooks && class_is_ready(hooks);
    if (is_last && !task_threads_let_program_end(has_hooks)) return NATIVE_PENDING;
    if (is_last && has_hooks) {
        vm.state.ran_shutdown = true;
        edge_catch_up(thread); // a JVM has waited for all the others
        return return_int(call, true);
    }
    bool ends_program = ran_hooks || is_last;
    if (ends_program && !no_failure_is_unread(thread)) return NATIVE_PENDING;
    edge_end(thread);
    thread_end(thread);
    if (ran_hooks) vm_stop(STOP_EXIT);
    return NATIVE_PENDING;
}

static NativeStatus call_handle(Call *call) { return call_instead(call, handle_target((Handle)call->arguments[2])); }
static NativeStatus call_exit(Call *call) { return call_instead(call, METHOD(THREAD, "exit")); }

// Quiet code does the same for any thread, and a FutureTask keeps its runner only so that it can be interrupted.
static bool can_tell_threads_apart(const Frame *asker) {
    const Method *method = asker->method;
    // Interrupts are watched where they are sent. A stage, though, could have the flag of any thread.
    if (method->name == SYMBOL("interrupted") && method->owner == CLASS(THREAD)) return vm.state.has_stage_threads;
    return !(asker->flags & SECTION_QUIET) && method->owner->name != SYMBOL(CONCURRENT "FutureTask");
}

static NativeStatus current(Call *call) {
    Thread *thread = call->thread;
    if (vm.reductions && thread_top(thread)->method == METHOD(THREADS, "end")) {
        thread->state.is_ending = true;
        family_restate(thread);
    } else if (vm.reductions && can_tell_threads_apart(thread_top(thread))) {
        action_single_out(thread);
    }
    return return_reference(call, thread->state.object);
}

static NativeStatus yield(Call *call) {
    return completed(phase_is_analysis()
                         ? action_begin(call->thread, &(Action){ACTION_YIELD, VISIBLE_ALWAYS}) != AWAIT_PENDING
                         : action_give_way(call->thread, ACTION_YIELD));
}

static NativeStatus spin_wait(Call *call) {
    call->thread->state.clinging = CLINGS_NOT;
    return phase_is_analysis() ? NATIVE_DONE : yield(call);
}

static NativeStatus sleep_for(Thread *thread, int64_t nanoseconds) {
    if (nanoseconds < 0)
        return completed(throw_new(thread, "java/lang/IllegalArgumentException", "timeout value is negative"));
    Guard timer = {GUARD_SLEEP, .interruptible = true, .timed = true, .nanoseconds = nanoseconds};
    Awaited outcome = action_begin(
        thread, &(Action){ACTION_SLEEP, VISIBLE_ALWAYS, TOUCHING(interrupt_flag_of(thread, ACCESS_READ)), timer});
    if (outcome == AWAIT_INTERRUPTED) throw_interrupted(thread, "sleep interrupted");
    return completed(outcome == AWAIT_TIMED_OUT);
}

static NativeStatus sleep_milliseconds(Call *call) {
    int64_t time = argument_long(call, 0);
    return sleep_for(call->thread, time < 0 ? time : milliseconds_to_nanoseconds(time));
}

static NativeStatus sleep_nanoseconds(Call *call) { return sleep_for(call->thread, argument_long(call, 0)); }

// Policy: join waits for the end, without the thread's monitor. That shows only if the program uses the monitor too.
static NativeStatus join(Call *call) {
    Thread *thread = call->thread;
    Ref object = argument_reference(call, 0);
    int64_t milliseconds = argument_long(call, 1);
    if (!phase_is_analysis() || !vm.policies || vm.facts & FACT_THREAD_MONITORS || milliseconds < 0)
        return NATIVE_DECLINED;
    if (monitor_is_held(thread, object)) return NATIVE_DECLINED; // the real join gives the monitor up
    // A join that can give up tells whether the thread has ended; one that cannot only waits for it, and for its start.
    Touch flag = interrupt_flag_of(thread, ACCESS_READ);
    bool may_give_up = action_would_show(thread, flag) || thread_is_interrupted(thread) ||
                       (milliseconds && !is_patient(milliseconds_to_nanoseconds(milliseconds)));
    Thread *target = thread_ever_of_object(object);
    bool is_child = target && family_is_child(thread, target);
    Touch life = {object, LIFE, ACCESS_UNPROTECTED | (may_give_up || !is_child ? 0 : ACCESS_QUIET)};
    Guard ended = {GUARD_JOIN, .interruptible = true, .timed = milliseconds != 0, .object = object,
                   .nanoseconds = milliseconds_to_nanoseconds(milliseconds)};
    if (guard_can_expire(&ended) && ended.nanoseconds < ENDLESS_WAIT) action_note_timed_join();
    Awaited outcome = action_begin(thread, &(Action){ACTION_JOIN, TOUCHING(life, flag), ended});
    if (outcome != AWAIT_PENDING && (outcome != AWAIT_READY || !is_child)) action_single_out(target);
    if (outcome == AWAIT_INTERRUPTED) return completed(throw_interrupted(thread, NULL));
    if (outcome == AWAIT_READY && is_child && !vm.state.ran_shutdown) action_note_join(thread, target);
    return completed(outcome != AWAIT_PENDING);
}

// JDK 17 only. A suspended thread keeps the locks that it holds, the library's included, so all must be real.
static NativeStatus set_suspended(Call *call, bool is_suspended) {
    Thread *thread = call->thread;
    Ref object = argument_reference(call, 0);
    if (thread->state.midway.stage == STAGE_GAVE_WAY) return completed(action_give_way(thread, ACTION_SUSPEND));
    uint32_t facts = FACT_SUSPENSION | FACT_THREAD_STATES | FACT_LOCK_QUEUES | FACT_THREAD_MONITORS;
    if (is_suspended && phase_is_analysis() && !action_learn_fact(facts)) return completed(vm_stop(STOP_DISCARD));
    if (!action_begin(thread, &(Action){is_suspended ? ACTION_SUSPEND : ACTION_RESUME, VISIBLE_ALWAYS}))
        return NATIVE_PENDING;
    Thread *target = get_long(object, LIFE) ? thread_of_object(object) : NULL;
    if (!target) return NATIVE_DONE;
    thread_log(target);
    target->state.is_suspended = is_suspended;
    return completed(target != thread || !is_suspended || action_give_way(thread, ACTION_SUSPEND));
}

static NativeStatus suspend(Call *call) { return set_suspended(call, true); }
static NativeStatus resume(Call *call) { return set_suspended(call, false); }

// Another thread could be stopped at any instruction, and the search switches at few.
static NativeStatus stop(Call *call) {
    Ref object = argument_reference(call, 0);
    ThreadField status = status_field(object);
    if (object == call->thread->state.object) return completed(throw_object(call->thread, argument_reference(call, 1)));
    bool has_ended = !action_would_show(call->thread, status_of(object, ACCESS_UNPROTECTED)) &&
                     get_int(status.object, status.offset) == STATUS_TERMINATED;
    return completed(has_ended || vm_unsupported("Thread.stop on another thread"));
}

// JDK 17 destroys such a group when its last thread ends, so joining and leaving it no longer commute.
static NativeStatus set_daemon_group(Call *call) {
    if (phase_is_analysis() && vm.jdk.release == 17 && argument_int(call, 1)) action_learn_fact(FACT_DAEMON_GROUPS);
    return NATIVE_DECLINED;
}

// Up to 17.0.8. Later updates read the field themselves.
static NativeStatus is_alive(Call *call) {
    Ref object = argument_reference(call, 0);
    if (vm.reductions && !(thread_top(call->thread)->flags & SECTION_QUIET))
        action_single_out(thread_ever_of_object(object));
    if (!(call->method->access & ACC_NATIVE)) return NATIVE_DECLINED;
    if (!access_begin(call->thread, object, LIFE, sizeof(int64_t), ACCESS_READ | ACCESS_SYNCHRONISING))
        return NATIVE_PENDING;
    edge_acquire(call->thread, object, LIFE);
    return return_int(call, get_long(object, LIFE) != 0);
}

static NativeStatus holds_lock(Call *call) {
    if (!argument_reference(call, 0)) return completed(throw_plain(call->thread, "java/lang/NullPointerException"));
    return return_int(call, monitor_is_held(call->thread, argument_reference(call, 0)));
}

int32_t thread_live_status(const ThreadState *state) {
    bool is_in_system_call = state->pending.kind == ACTION_FILE;
    if (!state->has_attempted || state->guard.kind == GUARD_CLASS || is_in_system_call) return STATUS_RUNNABLE;
    if (state->guard.kind == GUARD_MONITOR) return STATUS_BLOCKED;
    return state->guard.timed ? STATUS_TIMED : STATUS_WAITING;
}

// The field says only new, started or ended. The rest is read off the thread, so that blocking writes nothing.
static NativeStatus get_state(Call *call) {
    Ref object = argument_reference(call, 0);
    Method *convert = METHOD("jdk/internal/misc/VM", "toThreadState");
    ThreadField status = status_field(object);
    const Thread *target = get_long(object, LIFE) ? thread_of_object(object) : NULL;
    // The pools ask only whether a thread is new.
    bool wants_detail = target && target != call->thread && !thread_top(call->thread)->method->owner->in_jdk;
    if (wants_detail && phase_is_analysis()) action_learn_fact(FACTS_OF_STATUS);
    if (!action_begin(call->thread, &(Action){ACTION_INSPECT, visible_if(wants_detail),
                                              TOUCHING(status_of(object, ACCESS_UNPROTECTED))}))
        return NATIVE_PENDING;
    if (wants_detail) edge_look_at_thread(call->thread, target);
    call->arguments[0] =
        wants_detail ? (uint32_t)thread_live_status(&target->state) : get_int(status.object, status.offset);
    return call_instead(call, convert);
}

// The JDK's root container is not told of virtual threads that have no continuation, so it must find them in this list.
static bool lists_virtual_threads(const Thread *asker) {
    return vm.revision < REVISION_PLATFORM ||
           (asker->state.depth > 2 &&
            thread_top(asker)[-2].method->owner->name == SYMBOL("jdk/internal/vm/ThreadContainers$RootContainer"));
}

static bool is_listed(Ref object) {
    return get_long(object, LIFE) && (!thread_object_is_virtual(object) || lists_virtual_threads(vm.current));
}

static NativeStatus all_threads(Call *call) {
    static VECTOR(Touch) lives;
    uint32_t count = 0;
    lives.count = 0;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        VECTOR_PUSH(lives, (Touch){vm.threads[i]->state.object, LIFE, ACCESS_UNPROTECTED});
        count += is_listed(vm.threads[i]->state.object);
    }
    if (phase_is_analysis())
        action_learn_fact(vm.revision < REVISION_PLATFORM ? FACT_THREAD_STATES : FACT_THREAD_LIVES);
    Action list = {ACTION_INSPECT, visible_if(lives_are_watched()), lives.items, (unsigned)lives.count};
    if (!action_begin(call->thread, &list)) return NATIVE_PENDING;
    Ref objects = array_new(CLASS("[Ljava/lang/Thread;"), (int32_t)count);
    for (uint32_t i = 0, at = 0; i < vm.state.thread_count; i++) {
        if (is_listed(vm.threads[i]->state.object)) set_element(objects, (int32_t)at++, vm.threads[i]->state.object);
    }
    return return_reference(call, objects);
}

static NativeStatus next_id_address(Call *call) {
    Ref block = 0;
    uint32_t offset = 0;
    call->result = native_memory_allocate(sizeof(int64_t));
    if (!native_memory_locate(call->thread, call->result, sizeof(int64_t), &block, &offset)) return NATIVE_PENDING;
    set_primitive(block, offset, sizeof(int64_t), 4); // past the ids that the JDK reserves
    return NATIVE_DONE;
}

const NativeEntry thread_natives[] = {
    {THREAD, "currentThread", current},
    {THREAD, "currentCarrierThread", current},
    {THREAD, "start0", start},
    {THREAD, "yield", yield},
    {THREAD, "onSpinWait", spin_wait},
    {THREAD, "sleep(J)", sleep_milliseconds},
    {THREAD, "sleep0", sleep_nanoseconds},
    {THREAD, "sleepNanos0", sleep_nanoseconds},
    {THREAD, "join(J)", join},
    {THREAD, "suspend0", suspend},
    {THREAD, "resume0", resume},
    {THREAD, "stop0", stop},
    {THREAD, "isAlive", is_alive},
    {THREAD, "holdsLock", holds_lock},
    {THREAD, "getState", get_state, .is_essential = true},
    {THREAD, "getThreads", all_threads},
    {THREAD, "getNextThreadIdOffset", next_id_address},
    // Waits read the interrupt flag itself, the scheduler ignores priorities, and scoped values work without a cache.
    {THREAD, "interrupt0", native_nothing},
    {THREAD, "setPriority0", native_nothing},
    {THREAD, "setNativeName", native_nothing},
    {THREAD, "ensureMaterializedForStackWalk", native_nothing},
    {THREAD, "findScopedValueBindings", native_zero},
    {THREAD, "scopedValueCache", native_zero},
    {"java/lang/ScopedValue$Cache", "put", native_nothing},
    // Policy: the bookkeeping of different threads commutes. Code that reads it conflicts with these sections.
    {"java/lang/ThreadGroup", "addUnstarted", .section = SECTION_QUIET},
    {"java/lang/ThreadGroup", "add(Ljava/lang/Thread;)", .section = SECTION_QUIET},
    {THREADS, "retire", .section = SECTION_QUIET},
    {"java/lang/ThreadGroup", "setDaemon", set_daemon_group, .is_essential = true},
    {THREADS, "call", call_handle},
    {THREADS, "exit", call_exit},
    {THREADS, "markTerminated", mark_terminated},
    {THREADS, "leave", leave},
    {0},
};
