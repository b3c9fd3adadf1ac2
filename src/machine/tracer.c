#include "machine/tracer.h"

#include "base/hash.h"
#include "base/map.h"
#include "machine/labels.h"
#include "machine/staleness.h"
#include "machine/time_events.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/mocking.h"
#include "runtime/memory/access.h"
#include "runtime/memory/guest_string.h"
#include "runtime/observers.h"

// A long transition keeps its latest events only, and tells of each instruction only the first few times.
enum { MOST_EVENTS = 4096, MOST_REPEATS = 48, COUNTERS = 512, MANY_THREADS = -1 };

static struct {
    Step *step;
    __typeof__(vm.output) outer_output;
    Place place;     // of the latest application instruction
    size_t line;     // the index of its EVENT_LINE, plus one
    Frame announced; // the frame as it was when the last event was recorded, if its instruction may not have run yet
    Frame untold;    // the latest application instruction, if it was one repeat too many
    struct {
        const Instruction *at;
        uint32_t count;
    } repeats[COUNTERS];
} tracer;

static void drop_older_events(Step *step) {
    size_t dropped = step_keep_latest(step, MOST_EVENTS / 2);
    tracer.line = tracer.line > dropped ? tracer.line - dropped : 0;
}

static void add(EventKind kind, char *subject, char *value) {
    if (tracer.step->events.count == MOST_EVENTS) drop_older_events(tracer.step);
    VECTOR_PUSH(tracer.step->events, (Event){.kind = kind, .place = tracer.place, .subject = subject, .value = value});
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

static void add_call(const Frame *frame) {
    const Instruction *at = frame->at;
    const Method *callee = at->op == OP_CALL_VIRTUAL ? frame->method->owner->resolved[at->c] : handle_target(at->x);
    if (callee->name[0] == '<') return;
    Ref receiver = at->op == OP_CALL_STATIC ? 0 : (Ref)frame->registers[at->a];
    if (!callee->owner->in_jdk && !call_uses_mock(callee, receiver)) return;
    add(EVENT_CALL, format_text("%s.%s", label_class(callee->owner), callee->name), NULL);
    VECTOR_LAST(tracer.step->events).shared = receiver && !is_permanent(receiver) && object_is_shared(receiver);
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
    } else if (op == OP_THROW && registers[at->b]) {
        add(EVENT_THROW, format_text("%s", label_class(class_of((Ref)registers[at->b]))), NULL);
    } else if (opcode_has(op, IS_CALL)) {
        add_call(frame);
    }
}

static bool is_application(const Frame *frame) {
    return !is_platform(frame->method->owner) && !frame->method->is_hidden;
}

static void come_to(const Frame *frame) {
    Place place = place_of_frame(frame);
    bool is_same = tracer.line && place.line == tracer.place.line && place.class_name == tracer.place.class_name;
    tracer.place = place;
    if (is_same) return;
    add(EVENT_LINE, NULL, NULL);
    tracer.line = tracer.step->events.count;
}

static bool is_worn_out(const Instruction *at) {
    __typeof__(&tracer.repeats[0]) counter = &tracer.repeats[(uintptr_t)at / sizeof *at % COUNTERS];
    counter->count = counter->at == at ? counter->count + (counter->count <= MOST_REPEATS) : 1;
    counter->at = at;
    return counter->count > MOST_REPEATS;
}

static bool see_instruction(Thread *thread) {
    const Frame *top = thread_top(thread), *frame = top;
    bool is_own = is_application(top), is_told = is_own && !is_worn_out(top->at);
    tracer.announced.at = NULL;
    if (is_own) tracer.untold = is_told ? (Frame){0} : *top;
    while (!tracer.line && frame > thread->frames && !is_application(frame)) frame--;
    if (!tracer.line || is_told) come_to(frame);
    Event *line = &tracer.step->events.items[tracer.line - 1];
    line->instructions++;
    line->jdk_instructions += !is_own;
    if (is_told) {
        size_t count = tracer.step->events.count;
        add_operation(thread, top);
        if (tracer.step->events.count != count) tracer.announced = *top;
    }
    return true;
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
    bool is_announced = tracer.announced.at == top->at && !opcode_has(top->at->op, IS_CALL);
    if (!is_announced) {
        come_to(frame_to_show(thread));
        add(weak->is_write ? EVENT_WRITE : EVENT_READ, label_location(variable.object, variable.offset), NULL);
    }
    Event *event = &VECTOR_LAST(tracer.step->events);
    event->staleness = staleness;
    tracer.announced.at = NULL;
    if (weak->is_write) return;
    free(event->value);
    event->value =
        label_value(access_load(weak->value.object, weak->value.offset, weak->access.type), weak->access.type);
}

static const Observer watching = {.instruction = see_instruction,
                                  .time_passes = see_time,
                                  .communicates = see_network,
                                  .accesses_weakly = see_weak_access},
                      labelling = {.moved = labels_follow_move};

void tracer_begin(Step *step) {
    tracer = (__typeof__(tracer)){step, vm.output};
    observers_add(&watching);
    vm.output = see_output;
    observers_add(&labelling);
}

void tracer_end(void) {
    observers_remove(&watching);
    vm.output = tracer.outer_output;
    const Thread *thread = vm.current;
    if (tracer.untold.at) come_to(&tracer.untold);
    // The thread rests before this instruction, and its next transition will tell of it.
    if (thread->state.depth && tracer.announced.at == thread_top(thread)->at && vm.stop != STOP_PROPERTY)
        event_free(&VECTOR_POP(tracer.step->events));
}

static uint64_t subject_key(const Event *event) { return hash_text(event->subject) | 1; }

void tracer_mark_shared(Finding *finding) {
    Map users = {0};
    staleness_forget();
    VECTOR_EACH (step, finding->trace) {
        VECTOR_EACH (event, step->events) {
            uint64_t *user = event->subject ? map_slot(&users, subject_key(event)) : NULL;
            if (user) *user = !*user || *user == step->thread + 1 ? step->thread + 1 : (uint64_t)MANY_THREADS;
        }
    }
    VECTOR_EACH (step, finding->trace) {
        VECTOR_EACH (event, step->events) {
            bool is_common = event->subject && map_get(&users, subject_key(event)) == (uint64_t)MANY_THREADS;
            event->shared = is_common && (event->shared || event->kind != EVENT_CALL);
        }
    }
    map_free(&users);
}
