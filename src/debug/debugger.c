// Watches the machine run, and turns what it does into events.
#include "debug/debugger.h"

#include "code/bytecodes.h"
#include "debug/events.h"
#include "debug/foresight.h"
#include "debug/inspector.h"
#include "debug/object_ids.h"
#include "debug/peer.h"
#include "debug/session.h"
#include "debug/stale_reads.h"
#include "debug/stops.h"
#include "debug/timeline.h"
#include "debug/values.h"
#include "debug/variables.h"
#include "runtime/native.h"
#include "runtime/observers.h"
#include "runtime/standard_input.h"

#include <stdio.h>

enum { MOMENTS_BETWEEN_LOOKS = 1 << 18 }; // at the socket

static const Observer debugging;

static struct {
    bool is_wanted, stops_at_switches, is_rehearsal;
    const Thread *latest, *latest_visible; // to have run an instruction, and one that the debugger sees
    uint32_t thread_count, live_threads;   // as it was told
} watch;

bool debugger_listen(int port, bool stops_at_switches, Error *error) {
    watch.is_wanted = true;
    watch.stops_at_switches = stops_at_switches;
    return peer_listen(port, error);
}

// Not in a hurry, nor in a trial, nor without a debugger.
static bool is_heard(void) {
    return timeline.now && !timeline.goal && observers.want_instructions && !session->has_left;
}

static void send_and_wait(Thread *thread) {
    events_send(thread);
    if (session_holds(thread)) inspect(thread, NULL);
}

static void attach(Thread *main) {
    session_open();
    timeline_open();
    requests_open();
    type_ids_open();
    foresight_open();
    standard_input_share();
    watch.is_rehearsal = timeline_rehearse();
    if (watch.is_rehearsal) return;
    peer_accept();
    session->main_group = object_id(thread_group_of(main->state.object));
    events_skip_classes();
    events_announce_threads(true);
    events_add_unasked(&(DebugEvent){{ON_VM_START, main}}, SUSPEND_ALL);
    send_and_wait(main);
}

static void announce_news(Thread *thread) {
    if (watch.thread_count != vm.state.thread_count || watch.live_threads != vm.state.live_threads) {
        watch.thread_count = vm.state.thread_count;
        watch.live_threads = vm.state.live_threads;
        events_announce_threads(false);
        send_and_wait(thread);
    }
    while (events_announce_class(thread, false)) send_and_wait(thread);
}

static DebugEvent event_at(JdwpEventKind kind, const Thread *thread, uint32_t position) {
    const Method *method = thread_top(thread)->method;
    return (DebugEvent){{kind, thread, location_in(method, position), class_original(method->owner)}};
}

static void offer_at(JdwpEventKind kind, const Thread *thread, uint32_t position) {
    if (!requests_want(kind)) return;
    DebugEvent event = event_at(kind, thread, position);
    if (!event.what.location.method) return; // an agent has added the method
    const Frame *top = thread_top(thread);
    if (top->at->op == OP_RETURN) event.value = top->registers[top->at->b];
    events_offer(&event);
}

static void offer_exit(const Thread *thread, uint32_t position) {
    offer_at(ON_METHOD_EXIT, thread, position);
    offer_at(ON_METHOD_EXIT_WITH_VALUE, thread, position);
}

// Goes through the bytecodes that the instruction stands for. The debugger may ask for more at each stop.
static void show_bytecodes(Thread *thread, Activation *activation) {
    const Method *method = activation->method;
    uint32_t own = frame_position(thread_top(thread));
    bool is_entering = requests_want(ON_METHOD_ENTRY) && activation_is_entering(activation);
    if (is_entering || requests_may_stop_in(thread, method)) {
        for (uint32_t position = activation_first_bytecode(activation); position <= own; is_entering = false) {
            activation->position = position;
            if (is_entering) offer_at(ON_METHOD_ENTRY, thread, position);
            if (location_is_distinct(method, position)) {
                offer_at(ON_STEP, thread, position);
                offer_at(ON_BREAKPOINT, thread, position);
            }
            if (position == own) break;
            send_and_wait(thread);
            position = operation_at(method->member->code, position).next;
        }
    }
    activation->position = own;
    if (activation->is_over) offer_exit(thread, own);
    send_and_wait(thread);
}

// At the try that takes effect, so that accesses come in the order of the schedule.
static void show_access(Thread *thread) {
    const Frame *top = thread_top(thread);
    const Instruction *at = top->at;
    bool is_write = opcode_has(at->op, STORES_A), is_static = opcode_has(at->op, USES_STATIC);
    JdwpEventKind kind = is_write ? ON_FIELD_MODIFICATION : ON_FIELD_ACCESS;
    if (!requests_want(kind) || access_will_be_put_off() || (!is_static && !top->registers[at->b])) return;
    DebugEvent event = event_at(kind, thread, frame_position(top));
    event.what.field = handle_target(at->x);
    event.what.object = is_static ? 0 : (Ref)top->registers[at->b];
    event.value = top->registers[at->a];
    if (event.what.location.method) events_offer(&event);
    send_and_wait(thread);
}

static void wait_for_suspended(Thread *thread) {
    if (!session->suspensions[thread->index]) return;
    char *name = string_to_text(field_named(thread->state.object, "name"));
    (void)fprintf(stderr, "cupper: the schedule goes on with %s, which the debugger has suspended\n", name);
    free(name);
    inspect(thread, NULL);
}

static void show_instruction(Thread *thread, Activation *activation, const Thread *latest,
                             const Thread *latest_visible) {
    if (thread != latest) wait_for_suspended(thread);
    announce_news(thread);
    if (timeline.now % MOMENTS_BETWEEN_LOOKS == 0 && peer_has_input()) inspect(thread, NULL);
    if (activation->method->is_hidden) return;
    if (latest_visible && thread != latest_visible) stop_at_switch(latest_visible, thread, watch.stops_at_switches);
    if (activation->arrived == timeline.now) show_bytecodes(thread, activation);
    if (opcode_has(activation->at->op, USES_FIELD | USES_STATIC)) show_access(thread);
}

// The debugger has dropped a frame, and expects to find the thread at the call, with no event.
static void arrive(Thread *thread) {
    timeline_arrive();
    events_skip_classes();
    watch.thread_count = vm.state.thread_count;
    watch.live_threads = vm.state.live_threads;
    events_announce_threads(true);
    inspect(thread, NULL);
}

static bool see_instruction(Thread *thread) {
    // Opening the machine may run code too.
    if (UNLIKELY(!timeline.now) && thread->frames->method != METHOD("java/lang/VmThreads", "runMain")) return true;
    if (UNLIKELY(++timeline.now == 1)) attach(thread);
    if (UNLIKELY(session->has_left)) return true;
    if (UNLIKELY(timeline.now >= timeline.next_snapshot)) timeline_take_snapshot();
    Activation *activation = activations_advance(thread);
    const Thread *latest = watch.latest, *latest_visible = watch.latest_visible;
    watch.latest = thread;
    if (!activation->method->is_hidden) watch.latest_visible = thread;
    if (watch.is_rehearsal) foresight_note_try(activation);
    if (!timeline.goal) show_instruction(thread, activation, latest, latest_visible);
    activation->position = frame_position(thread_top(thread));
    if (timeline.goal == timeline.now) arrive(thread);
    return true;
}

static void see_throw(const Thread *thread) {
    if (!timeline.now || !observers.want_instructions || session->has_left || !throw_is_visible(thread)) return;
    if (watch.is_rehearsal) foresight_note_throw(thread->state.exception);
    if (!is_heard()) return;
    announce_news(vm.threads[thread->index]);
    stop_at_exception(vm.threads[thread->index]);
}

static void see_catch(Thread *thread, Ref exception) {
    (void)exception;
    if (observers.want_instructions) activations_unwind(thread);
}

static void see_error(Stop stop) {
    if (watch.is_rehearsal) {
        foresight_note_error(stop);
        timeline_end_rehearsal();
    }
    if (is_heard()) {
        announce_news(vm.current);
        Thread *thread = stop_at_error(stop);
        DebugEvent death = {{ON_VM_DEATH}};
        events_add_unasked(&death, SUSPEND_NONE);
        events_offer(&death);
        send_and_wait(thread);
        peer_close();
    }
    observers_remove(&debugging);
}

static void see_collection(void (*keep)(Ref object)) {
    Ref floor = phase_backtracks() ? undo.floor : MOVABLE_START;
    object_ids_begin_collection(floor);
    variables_begin_collection(floor, keep);
}

static void see_move(Ref from, Ref to, uint32_t size) {
    object_ids_follow_move(from, to, size);
    variables_follow_move(from, to);
}

static const Observer debugging = {.instruction = see_instruction,
                                   .throws = see_throw,
                                   .caught = see_catch,
                                   .moved = see_move,
                                   .keeps = see_collection,
                                   .accesses_weakly = stale_reads_note,
                                   .ends_in_error = see_error};

void debugger_watch(void) {
    if (watch.is_wanted) observers_add(&debugging);
}
