// Whether an instruction is linked depends on the paths so far, so this goes by names.
#include "runtime/ordering/spinning.h"

enum { LONGEST_WAY = 32 };

// A place in the code, and the one register whose value is known there.
typedef struct {
    const Frame *frame;
    const Instruction *at;
    unsigned known;
    Slot value;
} Course;

static bool is_taken(const Instruction *at, Slot value) {
    int32_t left = (int32_t)value, right = opcode_has(at->op, HAS_CONSTANT) ? (int32_t)at->x : 0;
    bool holds = opcode_has(at->op, TESTS_LESS)      ? left < right
                 : opcode_has(at->op, TESTS_GREATER) ? left > right
                                                     : left == right;
    return holds != opcode_has(at->op, IS_NEGATED);
}

// A method of no arguments but its receiver, which comes to the read without a branch or a write.
static bool is_getter(const Frame *frame) {
    for (const Instruction *at = frame->method->code->instructions; at < frame->at; at++) {
        if (!opcode_has(at->op, IS_COPY | USES_FIELD | USES_STATIC) || opcode_has(at->op, STORES_A)) return false;
    }
    return frame->method->argument_slots <= !(frame->method->access & ACC_STATIC) && !frame->flags;
}

// Goes on for as long as the known value decides the way.
static Course follow_value(const Thread *thread, Slot value) {
    const Frame *top = thread_top(thread);
    Course course = {top, top->at + 1, top->at->a, value};
    for (unsigned steps = 0; steps < LONGEST_WAY && course.at != course.frame->at; steps++) {
        const Instruction *at = course.at;
        bool reads_known = opcode_has(at->op, READS_B) && !opcode_has(at->op, READS_C) && at->b == course.known;
        if (at->op == OP_GOTO || at->op == OP_LOOP) {
            course.at += at->k;
        } else if (reads_known && opcode_has(at->op, IS_CONDITIONAL)) {
            course.at += is_taken(at, course.value) ? at->k : 1;
        } else if (at->op == OP_CONST && course.frame == top && is_getter(top)) {
            course = (Course){top, at + 1, at->a, at->bits};
        } else if (reads_known && at->op == OP_RETURN && course.frame == top && top > thread->frames &&
                   is_getter(top)) {
            course = (Course){top - 1, top[-1].at + 1, top[-1].at->b, course.value};
        } else {
            break;
        }
    }
    return course;
}

static const Field *field_named_by(const Method *method, const Instruction *at, const Field *read) {
    MemberReference member = class_file_member(method->owner->file, at->c);
    const Class *owner = member.class_name == method->owner->name ? method->owner
                         : member.class_name == read->owner->name ? read->owner
                                                                  : NULL;
    return owner ? class_find_field(owner, member.name, member.descriptor) : NULL;
}

// Whether it neither synchronises, nor leaves the method, nor changes which variable is read.
static bool is_harmless(const Method *method, const Instruction *at, const Field *read) {
    const Code *code = method->code;
    uint32_t index = (uint32_t)(at - code->instructions);
    if (opcode_has(at->op, WRITES_A) && at->a < code->stack_base &&
        map_has_register(code_reference_map(code, at + 1), at->a))
        return false;
    if (!opcode_has(at->op, USES_FIELD | USES_STATIC))
        return opcode_has(at->op, IS_COPY | IS_ARITHMETIC | IS_CONVERSION | IS_JUMP) &&
               !opcode_has(at->op, CAN_THROW | IS_SWITCH);
    for (const Handler *handler = code->handlers; handler < code->handlers + code->handler_count; handler++) {
        if (handler->start <= index && index < handler->end && handler->catch_type && opcode_has(at->op, USES_FIELD) &&
            at->b)
            return false;
    }
    const Field *field = field_named_by(method, at, read);
    return field && !(field->access & ACC_VOLATILE) &&
           (!opcode_has(at->op, STORES_A) || (field != read && !type_is_reference(field->descriptor[0])));
}

bool loop_is_endless(const Thread *thread, Slot value) {
    static VECTOR(const Instruction *) reached;
    const Frame *top = thread_top(thread);
    if (!opcode_has(top->at->op, USES_FIELD | USES_STATIC)) return false;
    const Field *read = handle_target(top->at->x);
    Course course = follow_value(thread, read->descriptor[0] == 'B'   ? (uint32_t)(int8_t)value
                                         : read->descriptor[0] == 'S' ? (uint32_t)(int16_t)value
                                                                      : value);
    bool comes_back = false;
    reached.count = 0;
    VECTOR_PUSH(reached, course.at);
    for (size_t i = 0; i < reached.count; i++) {
        const Instruction *at = reached.items[i];
        bool is_new = at != course.frame->at;
        comes_back |= !is_new;
        for (size_t earlier = 0; earlier < i && is_new; earlier++) is_new = reached.items[earlier] != at;
        if (!is_new) continue;
        if (!is_harmless(course.frame->method, at, read)) return false;
        if (opcode_has(at->op, IS_JUMP)) VECTOR_PUSH(reached, at + at->k);
        if (!opcode_has(at->op, ENDS_FLOW)) VECTOR_PUSH(reached, at + 1);
    }
    return comes_back;
}
