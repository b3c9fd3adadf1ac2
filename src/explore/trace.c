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
    unsigned op = at->op;
    unsigned count = 0;
    bool stores = (op >= OP_BASTORE && op <= OP_AASTORE) || (op >= OP_PUT_BOOLEAN && op <= OP_PUT_REF);
    bool reads_c = (op >= OP_IADD && op <= OP_DCMPG) || (op >= OP_IF_EQ && op <= OP_IF_LE) || op == OP_IF_SAME ||
                   op == OP_IF_NOT_SAME || (op >= OP_BALOAD && op <= OP_AASTORE);
    bool reads_b = (op <= OP_RETURN && op != OP_CONST && op != OP_GOTO && op != OP_LOOP) ||
                   (op >= OP_GET_BYTE && op <= OP_PUT_REF) || (op >= OP_NEW_ARRAY && op <= OP_IS_INSTANCE);
    if (reads_b) registers[count++] = at->b;
    if (reads_c) registers[count++] = at->c;
    if (stores || op == OP_PUT_STATIC_LINKED) registers[count++] = at->a;
    return count;
}

static bool writes_result(unsigned op) {
    return op <= OP_I2S || (op >= OP_BALOAD && op <= OP_AALOAD) || op == OP_ARRAY_LENGTH ||
           (op >= OP_LOAD_OBJECT && op <= OP_GET_REF) || op == OP_GET_STATIC_WORD || op == OP_GET_STATIC_LINKED ||
           (op >= OP_NEW_OBJECT && op <= OP_NEW_MULTI_ARRAY) || op == OP_IS_INSTANCE;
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
    if (op == OP_CONST || (op >= OP_IADD_K && op <= OP_LUSHR_K))
        printf(" #%" PRId64, at->bits > UINT32_MAX ? (int64_t)at->bits : (int32_t)at->bits);
    if (op >= OP_IF_EQ_K && op <= OP_IF_LE_K) printf(" #%" PRId32, (int32_t)at->x);
    if (op >= OP_GOTO && op <= OP_IF_NOT_NULL)
        printf(" to %u", frame->method->code->positions[at + at->k - frame->method->code->instructions]);
    if (op >= OP_GET_BYTE && op <= OP_PUT_STATIC_LINKED) printf(" .%s", ((const Field *)handle_target(at->x))->name);
    if (op >= OP_NEW_OBJECT && op <= OP_IS_INSTANCE) printf(" %s", class_java_name(handle_target(at->x)));
    if (op < OP_CALL_STATIC || op > OP_CALL_VIRTUAL) return;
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
    if (path.is_concrete || method->is_stub || (at->op >= OP_LDC && at->op <= OP_INVOKEDYNAMIC)) return true;
    const char *mnemonic = bytecode_mnemonic(method->member->code->bytes[frame_position(frame)]);
    // The decoder moves a value into place when an instruction needs it there.
    bool is_preparation = (at->op == OP_MOVE || at->op == OP_CONST) && !strstr(mnemonic, "store");
    if (is_preparation) mnemonic = at->op == OP_MOVE ? "move" : "const";
    char hint = (at->op >= OP_IADD && at->op <= OP_I2S) || at->op == OP_RETURN || at->op == OP_MOVE ? mnemonic[0] : 0;
    printf("[%u] %s.%s %u: %s", thread->index, class_java_name(method->owner), method->name, frame_position(frame),
           mnemonic);
    unsigned registers[3];
    for (unsigned i = 0, count = list_read(at, registers); i < count; i++) print_operand(frame, registers[i], hint);
    print_immediate(frame);
    if (writes_result(at->op)) {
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
