#include "jdk/handed_generator.h"

#include "base/files.h"
#include "base/map.h"
#include "runtime/native.h"

static bool reads(const Instruction *at, unsigned number) {
    return (opcode_has(at->op, READS_B) && at->b == number) || (opcode_has(at->op, READS_C) && at->c == number) ||
           (opcode_has(at->op, STORES_A) && at->a == number);
}

// Whether the operand that `source` leaves in that register is next used as the receiver of a draw.
static bool operand_only_draws(const Method *method, const Instruction *source, unsigned number) {
    for (const Instruction *at = source + 1; !opcode_has(at->op, IS_JUMP | ENDS_FLOW) && !reads(at, number); at++) {
        if (!opcode_has(at->op, IS_CALL) || at->a > number) continue;
        MemberReference callee = class_file_member(method->owner->file, at->c);
        return at->a == number && callee.class_name && text_starts_with(callee.class_name, "java/util/") &&
               text_starts_with(callee.name, "next");
    }
    return false;
}

static bool variable_only_draws(const Method *method, unsigned number) {
    const Code *code = method->code;
    for (const Instruction *at = code->instructions; at < code->instructions + code->instruction_count; at++) {
        if (!reads(at, number)) continue;
        if (at->op != OP_MOVE || at->a < code->stack_base || !operand_only_draws(method, at, at->a)) return false;
    }
    return true;
}

// Whether the frame does nothing with the result of its call but draw from it. No when in doubt.
static bool only_draws(const Frame *frame) {
    enum { UNKNOWN, NO, YES };
    static Map answers; // by instruction
    uint64_t *answer = map_slot(&answers, handle_of(frame->at));
    if (*answer == UNKNOWN) {
        unsigned result = frame->at->b;
        bool is_variable = result < frame->method->code->stack_base;
        bool does = is_variable ? variable_only_draws(frame->method, result)
                                : operand_only_draws(frame->method, frame->at, result);
        *answer = does ? YES : NO;
    }
    return *answer == YES;
}

// No action guards it: whoever has been handed the generator runs after the one who asked for it.
static Ref handed_cell(void) { return named_cell(CLASS("[I"), symbol_hash(SYMBOL("handed generator"))); }

void local_generator_note_asker(const Thread *thread, const Frame *asker) {
    if (asker != thread_top(thread) || asker->method->is_stub || !only_draws(asker))
        set_int(handed_cell(), ARRAY_DATA, true);
}

bool local_generator_may_be_handed(void) { return get_int(handed_cell(), ARRAY_DATA); }
