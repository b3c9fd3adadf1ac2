#include "machine/self_contained.h"

#include "base/map.h"
#include "runtime/classes/initialise.h"
#include "runtime/native.h"
#include "runtime/observers.h"
#include "runtime/traits.h"

// Watched code is slow, and each round runs it again.
enum { MOST_INSTRUCTIONS = 1 << 22 };

enum { MOST_FRAMES = 32 };

static struct {
    const Class *class;
    Ref first_own;         // objects from here on are the initialiser's
    uint32_t depth;        // of its frame, once it runs; the frames below are the machine's
    uint32_t instructions; // so far
    bool is_refused;
    Map is_called;
    VECTOR(Method *) callees;
} trial;

static bool may_use_field(Ref object) {
    return object && (object >= trial.first_own || class_of(object)->traits & TRAIT_HOLDS_CONSTANTS);
}

static bool may_use_static(const Field *field) {
    const Class *owner = field->owner;
    if (owner == trial.class) return true;
    if (!owner->in_jdk || !(field->access & ACC_FINAL) || !class_is_ready(owner)) return false;
    if (!type_is_reference(field->descriptor[0]) || owner->traits & TRAIT_HOLDS_CONSTANTS) return true;
    Ref value = get_reference(owner->statics, field->offset);
    return field->descriptor[0] == '[' && value && array_length(value) == 0;
}

static bool may_call(const Frame *frame) {
    const Instruction *at = frame->at;
    Method *callee = handle_target(at->x);
    if (at->op == OP_CALL_VIRTUAL) {
        Ref receiver = (Ref)frame->registers[at->a];
        callee = receiver ? class_select_method(class_of(receiver), frame->method->owner->resolved[at->c]) : NULL;
    }
    if (!callee) return false;
    if (!callee->is_bound) native_bind(callee);
    if (!(*map_slot(&trial.is_called, handle_of(callee)))++) VECTOR_PUSH(trial.callees, callee);
    return callee->traits & TRAIT_USES_ONLY_ARGUMENTS || !(callee->native || callee->access & ACC_NATIVE);
}

static bool may_run(const Frame *frame) {
    const Instruction *at = frame->at;
    if (opcode_has(at->op, USES_FIELD)) return may_use_field((Ref)frame->registers[at->b]);
    if (opcode_has(at->op, USES_STATIC)) return may_use_static(handle_target(at->x));
    if (opcode_has(at->op, IS_CALL)) return may_call(frame);
    if (at->op == OP_LOAD_CONSTANT) return frame->method->owner->file->constants[at->c].tag == CONSTANT_STRING;
    return at->op != OP_MONITOR_ENTER;
}

static bool see_instruction(Thread *thread) {
    const Frame *frame = thread_top(thread);
    if (!trial.depth && frame->method->owner == trial.class) trial.depth = thread->state.depth;
    if (trial.depth && thread->state.depth >= trial.depth) {
        bool is_too_big = ++trial.instructions > MOST_INSTRUCTIONS || thread->state.depth - trial.depth >= MOST_FRAMES;
        trial.is_refused |= is_too_big || !may_run(frame);
    }
    return !trial.is_refused || vm_stop(STOP_BUDGET);
}

// Two initialisers that need each other can deadlock, or see each other half done.
static void see_initialisation(Class *class) { trial.is_refused |= class != trial.class; }

// An exception holds the stack of the thread that made it.
static void see_exception(Thread *thread, Ref exception) {
    (void)thread, (void)exception;
    trial.is_refused = true;
}

// It could use that class at once, where any other thread would have to wait.
static bool is_initialising(const Thread *thread) {
    for (uint32_t i = 0; i < thread->state.depth; i++) {
        if (thread->frames[i].method == METHOD("java/lang/VmLinker", "initialise")) return true;
    }
    return false;
}

bool initialise_if_self_contained(const Thread *thread, Class *class, bool (*initialise)(Class *class)) {
    static const Observer watching = {
        .instruction = see_instruction, .initialises = see_initialisation, .caught = see_exception};
    if (is_initialising(thread)) return false;
    trial = (__typeof__(trial)){class, heap_tops.top};
    observers_add(&watching);
    bool is_done = initialise(class);
    observers_remove(&watching);
    is_done &= !trial.is_refused;
    VECTOR_EACH (callee, trial.callees) (*callee)->was_hoisted |= is_done;
    VECTOR_FREE(trial.callees);
    map_free(&trial.is_called);
    return is_done;
}
