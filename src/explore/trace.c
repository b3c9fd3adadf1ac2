// Prints each instruction as it runs, with the values that it uses. A star marks those that depend on the input.
#include "explore/coverage.h"

#include "code/mnemonics.h"
#include "explore/path.h"
#include "runtime/observers.h"

#include <inttypes.h>
#include <stdio.h>

// A register does not say whether it holds an integer or a float, so the bytecode's mnemonic is asked.
static void print_value(const Frame *frame, unsigned index, char hint) {
    Value value = value_in(&frame->registers[index]);
    Ref object = (Ref)value.bits;
    if (map_has_register(code_reference_map(frame->method->code, frame->at), index))
        printf(object ? "%s@%" PRIx32 : "%s", object ? class_java_name(class_of(object)) : "null", object);
    else if (hint == 'f' || hint == 'd')
        printf("%g", number_of_bits(hint == 'f' ? SORT_FLOAT : SORT_DOUBLE, value.bits));
    else
        printf("%" PRId64, hint == 'l' || value.bits > UINT32_MAX ? (int64_t)value.bits : (int32_t)value.bits);
    if (shadow_of(value.term)) putchar('*');
}

// Sets the registers that the instruction reads, and gives how many there are.
static unsigned list_read(const Instruction *at, unsigned registers[3]) {
    unsigned count = 0;
    if (opcode_has(at->op, READS_B)) registers[count++] = at->b;
    if (opcode_has(at->op, READS_C)) registers[count++] = at->c;
    if (opcode_has(at->op, STORES_A)) registers[count++] = at->a;
    return count;
}

static void print_register(const Frame *frame, unsigned index) {
    const Method *method = frame->method;
    if (index >= method->code->stack_base) {
        printf("stack%u", index - method->code->stack_base);
        return;
    }
    uint32_t position = frame_position(frame);
    Symbol name = bytecode_local_name(method->owner->file, method->member->code, (uint16_t)index, position);
    printf("local%u%s%s", index, name ? ":" : "", name ? name : "");
}

static void print_operand(const Frame *frame, unsigned index, char hint) {
    putchar(' ');
    print_register(frame, index);
    putchar('=');
    print_value(frame, index, hint);
}

static void print_immediate(const Frame *frame) {
    const Instruction *at = frame->at;
    unsigned op = at->op;
    if (opcode_has_both(op, HAS_CONSTANT, WRITES_A))
        printf(" #%" PRId64, at->bits > UINT32_MAX ? (int64_t)at->bits : (int32_t)at->bits);
    if (opcode_has_both(op, HAS_CONSTANT, IS_JUMP)) printf(" #%" PRId32, (int32_t)at->x);
    if (opcode_has(op, IS_JUMP) && !opcode_has(op, IS_SWITCH))
        printf(" to %u", frame->method->code->positions[at + at->k - frame->method->code->instructions]);
    if (opcode_has(op, USES_FIELD | USES_STATIC)) printf(" .%s", ((const Field *)handle_target(at->x))->name);
    if (opcode_has(op, USES_CLASS)) printf(" %s", class_java_name(handle_target(at->x)));
    if (!opcode_has(op, IS_CALL)) return;
    const Method *callee = handle_target(at->x);
    printf(" %s.%s", class_java_name(callee->owner), callee->name);
    unsigned slot = at->a;
    if (!(callee->access & ACC_STATIC)) print_operand(frame, slot++, 0);
    for (const char *type = callee->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        print_operand(frame, slot, *type == 'J' ? 'l' : (char)(*type - 'A' + 'a'));
        slot += type_slots(*type);
    }
}

static bool print_instruction(Thread *thread) {
    const Frame *frame = thread_top(thread);
    const Method *method = frame->method;
    const Instruction *at = frame->at;
    // An instruction that is still to be linked runs again.
    if (path.is_concrete || method->is_stub || opcode_has(at->op, NEEDS_LINKING)) return true;
    const char *mnemonic = bytecode_mnemonic(method->member->code->bytes[frame_position(frame)]);
    // The decoder moves a value into place when an instruction needs it there.
    bool is_preparation = (at->op == OP_MOVE || at->op == OP_CONST) && !strstr(mnemonic, "store");
    if (is_preparation) mnemonic = at->op == OP_MOVE ? "move" : "const";
    char hint =
        opcode_has(at->op, IS_ARITHMETIC | IS_CONVERSION) || at->op == OP_RETURN || at->op == OP_MOVE ? mnemonic[0] : 0;
    printf("[%u] %s.%s %u: %s", thread->index, class_java_name(method->owner), method->name, frame_position(frame),
           mnemonic);
    unsigned registers[3];
    for (unsigned i = 0, count = list_read(at, registers); i < count; i++) print_operand(frame, registers[i], hint);
    print_immediate(frame);
    if (opcode_has(at->op, WRITES_A)) {
        printf(" -> ");
        print_register(frame, at->a);
    }
    unsigned top = method->code->register_count;
    while (top > method->code->stack_base && !map_has_register(code_live_map(method->code, at), top - 1)) top--;
    if (top > method->code->stack_base) {
        printf(" | top ");
        print_value(frame, top - 1, hint);
    }
    putchar('\n');
    return true;
}

static bool mark_instruction(Thread *thread) {
    const Frame *frame = thread_top(thread);
    shadow_news += !(*coverage_of(frame->at) & COVERED_RUN) && !frame->method->owner->in_jdk;
    *coverage_of(frame->at) |= COVERED_RUN;
    return true;
}

static bool mark_and_print(Thread *thread) { return mark_instruction(thread) && print_instruction(thread); }

void trace_instructions(bool prints) {
    static const Observer marking = {.instruction = mark_instruction}, printing = {.instruction = mark_and_print};
    observers_add(prints ? &printing : &marking);
}
