#include "machine/tracer.h"

#include "machine/labels.h"
#include "machine/staleness.h"
#include "machine/time_events.h"
#include "machine/tracing/calls.h"
#include "machine/tracing/conclusion.h"
#include "machine/tracing/events.h"
#include "machine/tracing/throws.h"
#include "runtime/classes/initialise.h"
#include "runtime/memory/access.h"
#include "runtime/memory/guest_string.h"
#include "runtime/observers.h"
#include "runtime/threads/guard.h"

#include <inttypes.h>

// Within a step, an instruction is told of only so many times.
enum { MOST_REPEATS = 256, MOST_LIBRARY_REPEATS = 48, COUNTERS = 512 };

static struct {
    Step *step;
    __typeof__(vm.output) outer_output;
    bool has_begun;  // to run instructions
    Place place;     // of the latest application instruction
    size_t line;     // the position of its EVENT_LINE, plus one
    Frame announced; // the frame as it was when the last event was recorded, if its instruction may not have run yet
    Frame untold;    // the latest application instruction, if it was one repeat too many
    uint64_t untold_count;  // since the last that was told
    bool lacks_own_repeats; // some of those were the program's
    struct {
        const Instruction *at;
        uint32_t count;
    } repeats[COUNTERS];
} tracer;

static Event *add(EventKind kind, char *subject, char *value) {
    uint32_t within = tracer.place.in_library ? calls_enclosing(vm.current) : 0;
    return events_add(
        (Event){.kind = kind, .place = tracer.place, .subject = subject, .value = value, .within = within});
}

static void add_access(Ref object, uint32_t offset, char type, const Slot *written) {
    char *subject = label_location(object, offset);
    add(written ? EVENT_WRITE : EVENT_READ, subject,
        label_value(written ? *written : access_load(object, offset, type), type));
}

static void add_field(const Thread *thread, const Field *field, Ref object, const Slot *written) {
    bool is_static = field->access & ACC_STATIC;
    if (is_static && !class_is_ready(field->owner) && class_initialiser(field->owner->statics) != thread) return;
    if ((!object && !is_static) || field->access & ACC_SYNTHETIC || (!written && field->owner->in_jdk)) return;
    add_access(is_static ? field->owner->statics : object, field->offset, field->descriptor[0], written);
}

static void add_element(Ref array, uint32_t index, const Slot *written) {
    if (!array || index >= (uint32_t)array_length(array)) return;
    add_access(array, ARRAY_DATA + (index << class_of(array)->element_shift), class_of(array)->element_type, written);
}

static void add_operation(const Thread *thread, const Frame *frame) {
    const Instruction *at = frame->at;
    const Slot *registers = frame->registers;
    Opcode op = at->op;
    const Slot *stored = opcode_has(op, STORES_A) ? &registers[at->a] : NULL;
    if (opcode_has(op, USES_FIELD)) {
        add_field(thread, handle_target(at->x), (Ref)registers[at->b], stored);
    } else if (opcode_has(op, USES_STATIC)) {
        add_field(thread, handle_target(at->x), 0, stored);
    } else if (opcode_has(op, USES_ELEMENT)) {
        add_element((Ref)registers[at->b], (uint32_t)registers[at->c], stored);
    } else if ((op == OP_MONITOR_ENTER || op == OP_MONITOR_EXIT) && registers[at->b]) {
        add(op == OP_MONITOR_ENTER ? EVENT_LOCK : EVENT_UNLOCK, label_object((Ref)registers[at->b]), NULL);
    }
}

static void come_to(const Frame *frame) {
    Place place = place_of_frame(frame);
    bool is_same = tracer.line && place.line == tracer.place.line && place.class_name == tracer.place.class_name;
    tracer.place = place;
    if (is_same) return;
    add(EVENT_LINE, NULL, NULL);
    tracer.line = events_count();
}

static bool is_worn_out(const Instruction *at, Layer layer) {
    __typeof__(&tracer.repeats[0]) counter = &tracer.repeats[(uintptr_t)at / sizeof *at % COUNTERS];
    counter->count = counter->at == at ? counter->count + (counter->count <= MOST_REPEATS) : 1;
    counter->at = at;
    return counter->count > (layer == LAYER_PROGRAM ? MOST_REPEATS : MOST_LIBRARY_REPEATS);
}

// It stands at the last line that was told.
static void tell_repeats(void) {
    if (!tracer.untold_count) return;
    Event *event = add(EVENT_REPEATS, NULL, format_text("%" PRIu64, tracer.untold_count));
    event->is_folded = !tracer.lacks_own_repeats;
    tracer.untold_count = 0;
    tracer.lacks_own_repeats = false;
}

static void tell_instruction(const Thread *thread, const Frame *top) {
    if (opcode_has(top->at->op, IS_CALL)) return calls_see_call(thread, tracer.place);
    size_t count = events_count();
    add_operation(thread, top);
    if (events_count() != count) tracer.announced = *top;
}

static void count_instruction(bool is_of_platform) {
    Event *line = events_at(tracer.line - 1);
    if (!line) line = add(EVENT_LINE, NULL, NULL), tracer.line = events_count();
    line->instructions++;
    line->jdk_instructions += is_of_platform;
}

static void follow_calls(const Thread *thread) {
    if (!tracer.has_begun) calls_resume(thread), tracer.has_begun = true;
    calls_follow(thread);
}

static bool see_instruction(Thread *thread) {
    const Frame *top = thread_top(thread);
    follow_calls(thread);
    Layer layer = layer_of(top->method);
    bool is_told = layer != LAYER_PLATFORM && !is_worn_out(top->at, layer);
    tracer.announced.at = NULL;
    if (is_told) tell_repeats();
    if (is_told || !tracer.line) come_to(frame_to_show(thread));
    count_instruction(layer == LAYER_PLATFORM);
    if (is_told) {
        tracer.untold = (Frame){0};
        tell_instruction(thread, top);
    } else if (layer != LAYER_PLATFORM) {
        tracer.untold = *top;
        tracer.untold_count++;
        tracer.lacks_own_repeats |= layer == LAYER_PROGRAM;
    } else if (opcode_has(top->at->op, IS_CALL) && layer_of_caller(top->method) != LAYER_PLATFORM &&
               !is_worn_out(top->at, LAYER_LIBRARY)) {
        calls_see_call(thread, place_of_frame(frame_to_show(thread))); // by a method reference
    }
    return true;
}

static void see_throw(const Thread *thread) {
    follow_calls(thread);
    tracer.announced.at = NULL;
    throws_see_throw(thread);
}

static void see_catch(Thread *thread, Ref exception) {
    (void)exception;
    throws_see_catch(thread, thread->state.depth);
}

static void see_output(int descriptor, const uint8_t *bytes, size_t size) {
    tracer.outer_output(descriptor, bytes, size);
    tracer.announced.at = NULL;
    add(EVENT_OUTPUT, NULL, bytes_to_text(bytes, size));
}

static void see_time(const Thread *thread, TimeEvent event) {
    come_to(frame_to_show(thread));
    tracer.announced.at = NULL;
    add(EVENT_TIME, NULL, time_event_text(thread, event));
}

static void see_network(const Thread *thread, const char *text) {
    come_to(frame_to_show(thread));
    tracer.announced.at = NULL;
    add(EVENT_NETWORK, NULL, format_text("%s", text));
}

// It is told of wherever it is, and however often its instruction has run.
static void see_weak_access(const Thread *thread, const struct WeakEvent *weak) {
    const Frame *top = thread_top(thread);
    Staleness staleness;
    if (!staleness_note(thread, weak, place_of_frame(frame_to_show(thread)), &staleness)) return;
    Variable variable = weak->access.variable;
    bool is_announced = tracer.announced.at == top->at;
    if (!is_announced) {
        come_to(frame_to_show(thread));
        add(weak->is_write ? EVENT_WRITE : EVENT_READ, label_location(variable.object, variable.offset), NULL);
    }
    Event *event = events_at(events_count() - 1);
    event->staleness = staleness;
    tracer.announced.at = NULL;
    if (weak->is_write) return;
    free(event->value);
    event->value =
        label_value(access_load(weak->value.object, weak->value.offset, weak->access.type), weak->access.type);
}

static const Observer watching = {.instruction = see_instruction,
                                  .acts = calls_see_action,
                                  .throws = see_throw,
                                  .caught = see_catch,
                                  .time_passes = see_time,
                                  .communicates = see_network,
                                  .accesses_weakly = see_weak_access},
                      labelling = {.moved = labels_follow_move, .collected = labels_forget_dead};

void tracer_begin(Step *step) {
    tracer = (__typeof__(tracer)){step, vm.output};
    events_begin(step);
    if (step->events.count && vm.phase != PHASE_PRELUDE) calls_restart(), throws_restart(), labels_restart();
    observers_add(&watching);
    vm.output = see_output;
    observers_add(&labelling);
}

void tracer_end(void) {
    observers_remove(&watching);
    vm.output = tracer.outer_output;
    const Thread *thread = vm.current;
    // The thread rests before this instruction, and its next transition will tell of it.
    if (thread->state.depth && tracer.announced.at == thread_top(thread)->at && vm.stop != STOP_PROPERTY)
        events_withdraw_last();
    tell_repeats();
    if (tracer.untold.at) come_to(&tracer.untold);
    throws_see_catch(thread, 0);
    if (tracer.has_begun) calls_end_step(thread);
    events_end();
    tracer.step->could_go_on = thread_can_run(thread);
}

void tracer_skip_step(void) { calls_forget(); }

void tracer_conclude(Finding *finding) {
    staleness_forget();
    conclude_calls(finding);
    conclude_sharing(finding);
    throws_mark_failure(finding, vm.current->state.exception);
}
