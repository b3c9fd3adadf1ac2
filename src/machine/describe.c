// Turns the state in which an error was met into a finding.
#include "machine/describe.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "code/mnemonics.h"
#include "jdk/concurrent/task_failures.h"
#include "jdk/lang/thread.h"
#include "jdk/net/outside.h"
#include "machine/labels.h"
#include "runtime/classes/initialise.h"
#include "runtime/native.h"
#include "runtime/threads/lock_cycles.h"

#define THROWABLE(name) OFFSET("java/lang/Throwable", name)

static const char *status_of(const Thread *thread) {
    const Guard *guard = &thread->state.guard;
    if (!thread->state.is_alive) return "TERMINATED";
    if (thread->state.is_suspended) return "SUSPENDED";
    if (thread_can_run(thread)) return "RUNNING";
    if (thread_lacks_carrier(thread)) return "UNMOUNTED";
    if (guard->kind == GUARD_SLEEP) return "SLEEPING";
    if (guard->kind == GUARD_MONITOR || guard->kind == GUARD_CLASS) return "BLOCKED";
    return guard->timed ? "TIMEOUT_WAITING" : "WAITING";
}

static Ref awaited_object(const Thread *thread) {
    const ThreadState *state = &thread->state;
    if (state->guard.kind != GUARD_PERMIT) return state->guard.object;
    return get_reference(state->object, OFFSET("java/lang/Thread", "parkBlocker"));
}

// A lock names its owner a moment after it is taken, and a thread can be suspended in between.
static const Thread *keeper_of(Ref lock) {
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        const Thread *thread = vm.threads[i];
        for (uint32_t j = 0; j < thread->state.lock_count; j++)
            if (thread->locks[j].object == lock && thread->locks[j].kind == LOCK_EXPLICIT) return thread;
    }
    return NULL;
}

static int awaited_thread(const Guard *guard, Ref object) {
    const Thread *holder = NULL;
    if (guard->kind == GUARD_MONITOR) return header_of(object)->owner - 1;
    if (guard->kind == GUARD_CLASS) holder = class_initialiser(object);
    if (guard->kind == GUARD_JOIN) holder = thread_of_object(object);
    const char *ownable = "java/util/concurrent/locks/AbstractOwnableSynchronizer";
    if (guard->kind != GUARD_WAIT_SET && object_is_instance(object, CLASS(ownable))) {
        Ref owner = get_reference(object, OFFSET(ownable, "exclusiveOwnerThread"));
        holder = owner ? thread_of_object(owner) : keeper_of(object);
    }
    return holder ? (int)holder->index : -1;
}

static ThreadSnapshot snapshot_of(const Thread *thread) {
    const ThreadState *state = &thread->state;
    Ref awaited = state->is_alive && !state->is_suspended && !thread_can_run(thread) ? awaited_object(thread) : 0;
    ThreadSnapshot snapshot = {
        .name = string_to_text(get_reference(state->object, OFFSET("java/lang/Thread", "name"))),
        .class_name = format_text("%s", class_java_name(class_of(state->object))),
        .status = status_of(thread),
        .is_daemon = state->is_daemon,
        .is_in_lock_cycle = vm.state.has_lock_cycle && thread_is_in_lock_cycle(thread),
        .priority = thread_object_priority(state->object),
        .awaited = awaited ? label_object(awaited) : NULL,
        .awaited_thread = awaited ? awaited_thread(&state->guard, awaited) : -1,
    };
    for (const HeldLock *lock = thread->locks; lock < thread->locks + state->lock_count; lock++) {
        if (lock->object == awaited)
            snapshot.lock_count++; // given up for the length of a wait
        else if (lock->kind != LOCK_REENTERED)
            VECTOR_PUSH(snapshot.held_locks, label_object(lock->object));
    }
    for (uint32_t i = state->depth; i-- > 0;) {
        if (!thread->frames[i].method->is_hidden) VECTOR_PUSH(snapshot.stack, place_of_frame(&thread->frames[i]));
    }
    return snapshot;
}

static void note_namesakes(Finding *finding) {
    Map counts = {0};
    VECTOR_EACH (thread, finding->threads)
        if (thread->name) ++*map_slot(&counts, hash_text(thread->name) | 1);
    VECTOR_EACH (thread, finding->threads)
        thread->has_namesake = thread->name && map_get(&counts, hash_text(thread->name) | 1) > 1;
    map_free(&counts);
}

// The program's own getMessage may fail or block, and then there is no text.
static char *ask_guest(Thread *thread, Method *method, Ref throwable) {
    Mark before;
    Slot text = 0;
    bool can_undo = phase_backtracks();
    if (can_undo) machine_mark(&before);
    bool answered = machine_call(thread, method, (Slot[]){throwable}, &text);
    char *answer = answered ? string_to_text((Ref)text) : NULL;
    if (can_undo) machine_undo(&before);
    return answer;
}

static char *frame_line(const TraceEntry *entry) {
    const Method *method = handle_target(entry->method);
    const Bytecode *code = method->is_stub || entry->position < 0 ? NULL : method->member->code;
    const char *file = method->owner->file->source_file;
    int line = code && file ? bytecode_line(code, (uint32_t)entry->position) : -1;
    return format_text(line > 0 ? "\tat %s.%s(%s:%d)" : "\tat %s.%s(%s)", class_java_name(method->owner), method->name,
                       file ? file : "Unknown Source", line);
}

// In the form of printStackTrace, without the causes.
static char *plain_stack_trace(Ref throwable, const Finding *finding) {
    Strings lines = {0};
    VECTOR_PUSH(lines, format_text(finding->message ? "%s: %s" : "%s", finding->exception, finding->message));
    Ref backtrace = get_reference(throwable, THROWABLE("backtrace"));
    for (int32_t i = 0; backtrace && i < array_length(backtrace) / 2; i++)
        VECTOR_PUSH(lines, frame_line((const TraceEntry *)array_data(backtrace) + i));
    char *text = text_join(&lines, "\n");
    strings_free(&lines);
    return text;
}

static void describe_exception(Ref throwable, Finding *finding) {
    int task_thread = unread_failure_thread(throwable);
    finding->is_unread = task_thread >= 0;
    if (finding->is_unread) finding->thread = (unsigned)task_thread;
    finding->exception = format_text("%s", class_java_name(class_of(throwable)));
    Ref message = get_reference(throwable, THROWABLE("detailMessage"));
    finding->message = message ? string_to_text(message) : NULL;
    finding->stack_trace = plain_stack_trace(throwable, finding);
}

void describe_by_asking(Finding *finding) {
    if (finding->kind != FINDING_EXCEPTION) return;
    Thread *thread = vm.current;
    Ref throwable = thread->state.exception;
    thread->state.exception = 0;
    if (!phase_backtracks()) machine_set_origin(); // from here on it does not move
    free(finding->message);
    finding->message = ask_guest(thread, METHOD("java/lang/VmThreads", "message"), throwable);
    char *stack_trace = ask_guest(thread, METHOD("java/lang/VmThreads", "stackTrace"), throwable);
    if (stack_trace) {
        free(finding->stack_trace);
        finding->stack_trace = stack_trace;
    }
    thread->state.exception = throwable;
}

static RacingAccess racing_access(const Thread *thread) {
    const Frame *frame = thread_acting_frame(thread);
    const Bytecode *code = frame->method->member->code;
    return (RacingAccess){thread->index, place_of_frame(frame), place_of_frame(frame_of_program(thread)),
                          thread->state.pending.is_write,
                          code ? bytecode_mnemonic(code->bytes[frame_position(frame)]) : "invoke"};
}

static void describe_race(const Thread *first, const Thread *second, Finding *finding) {
    finding->race_subject = label_location(first->state.pending.object, first->state.pending.offset);
    finding->race_on_element = class_is_array(class_of(first->state.pending.object));
    finding->race[first->index > second->index] = racing_access(first);
    finding->race[first->index < second->index] = racing_access(second);
}

FindingKind finding_kind_of(Stop stop) {
    switch (stop) {
    case STOP_UNCAUGHT: return FINDING_EXCEPTION;
    case STOP_FAILED_EXIT: return FINDING_EXIT;
    case STOP_RACE: return FINDING_RACE;
    case STOP_PROPERTY: return FINDING_PROPERTY;
    case STOP_HANG: return FINDING_HANG;
    default: return FINDING_DEADLOCK;
    }
}

void describe_state(Stop stop, Finding *finding) {
    Thread *thread = vm.current;
    finding->kind = finding_kind_of(stop);
    finding->thread = thread->index;
    finding->stall = vm.state.held_up;
    finding->was_cut_off = outside_was_asked_for();
    finding->exceeds_stall = clock_is_early() && vm.timeouts_last && vm.state.held_up >= vm.stall;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) VECTOR_PUSH(finding->threads, snapshot_of(vm.threads[i]));
    note_namesakes(finding);
    if (stop == STOP_UNCAUGHT) describe_exception(thread->state.exception, finding);
    if (stop == STOP_FAILED_EXIT) finding->exit_status = vm.exit_code;
    if (stop == STOP_RACE) describe_race(thread, vm.racing_thread, finding);
    if (stop == STOP_PROPERTY) finding_set_property(finding, vm.problem.text);
}

void machine_describe(Stop stop, Finding *finding) {
    describe_state(stop, finding);
    describe_by_asking(finding);
}
