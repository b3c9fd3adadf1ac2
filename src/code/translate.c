// Turns verified stack code into register instructions.
//
// A slot of the operand stack is "settled" when its value is in its own register. Until something needs that, the slot
// only notes a constant, a local, or the register of a settled slot below it. So settling a slot, or computing into the
// topmost one, never overwrites what another slot stands for. Between blocks all slots are settled.
#include "classfile/descriptor.h"
#include "code/decoder.h"

#include <string.h>

// Only this many slots at the top may be unsettled, which bounds the search for aliases.
enum { MAX_UNSETTLED = 32, MOST_KEPT_LOCALS = 64 };

typedef struct {
    Decoder *decoder;
    Value *stack;
    uint32_t depth;
    uint32_t settled; // all slots below it are
    uint32_t block, next_block;
    size_t first_step; // of the block
} Translator;

static bool is_reference_letter(char letter) { return letter == 'A' || type_is_reference(letter); }

static Value in_register(uint32_t reg, bool is_reference) {
    return (Value){.place = VALUE_REGISTER, .reg = (uint16_t)reg, .is_reference = is_reference};
}

static bool is_in_register(Value value, uint32_t reg) { return value.place == VALUE_REGISTER && value.reg == reg; }

static uint16_t slot_register(const Translator *translator, uint32_t slot) {
    return (uint16_t)(translator->decoder->stack_base + slot);
}

// The step is valid until the next is emitted.
static Step *emit(Translator *translator, Instruction instruction) {
    Decoder *decoder = translator->decoder;
    VECTOR_PUSH(decoder->steps, (Step){instruction, .first_read = (uint32_t)decoder->reads.count, .written = NONE,
                                       .block = translator->block, .position = (uint16_t)decoder->position});
    return &VECTOR_LAST(decoder->steps);
}

// Notes that the latest instruction reads a register, and gives its number.
static uint16_t reads(Translator *translator, Value value) {
    VECTOR_PUSH(translator->decoder->reads, (Read){value.reg, value.is_reference});
    VECTOR_LAST(translator->decoder->steps).read_count++;
    return value.reg;
}

static void emit_copy(Translator *translator, uint16_t target, Value value) {
    Step *step = emit(translator, (Instruction){.op = OP_CONST, .a = target, .bits = value.bits});
    if (value.place == VALUE_REGISTER)
        step->instruction = (Instruction){OP_MOVE, .a = target, .b = reads(translator, value)};
    step->written = target;
}

static void settle(Translator *translator, uint32_t slot) {
    Value *value = &translator->stack[slot];
    uint16_t own = slot_register(translator, slot);
    if (value->place == VALUE_ABSENT || is_in_register(*value, own)) return;
    emit_copy(translator, own, *value);
    *value = in_register(own, value->is_reference);
}

static void settle_all(Translator *translator) {
    while (translator->settled < translator->depth) settle(translator, translator->settled++);
}

static void push(Translator *translator, Value value, unsigned slots) {
    translator->stack[translator->depth++] = value;
    if (slots == 2) translator->stack[translator->depth++] = (Value){.place = VALUE_ABSENT};
    while (translator->depth - translator->settled > MAX_UNSETTLED) settle(translator, translator->settled++);
}

static void drop(Translator *translator, uint32_t slots) {
    translator->depth -= slots;
    if (translator->settled > translator->depth) translator->settled = translator->depth;
}

// The slot stays readable above the stack until the next push.
static uint32_t pop(Translator *translator, char letter) {
    drop(translator, type_slots(letter));
    return translator->depth;
}

// The value of a slot, in some register.
static Value operand(Translator *translator, uint32_t slot) {
    if (translator->stack[slot].place == VALUE_CONSTANT) settle(translator, slot);
    return translator->stack[slot];
}

static Value pop_operand(Translator *translator, char letter) { return operand(translator, pop(translator, letter)); }

static void set_result(Step *step, uint16_t reg) {
    *(opcode_has(step->instruction.op, IS_CALL) ? &step->instruction.b : &step->instruction.a) = reg;
    step->written = reg;
}

// Makes the latest instruction compute into a new slot.
static void push_result(Translator *translator, char letter) {
    if (letter == 'V') return;
    uint16_t own = slot_register(translator, translator->depth);
    set_result(&VECTOR_LAST(translator->decoder->steps), own);
    push(translator, in_register(own, is_reference_letter(letter)), type_slots(letter));
}

static void push_constant(Translator *translator, char letter, uint64_t bits) {
    push(translator, (Value){VALUE_CONSTANT, .is_reference = letter == 'A', .bits = bits}, type_slots(letter));
}

static uint64_t small_constant_bits(char letter, int32_t value) {
    union {
        float as_float;
        double as_double;
        uint32_t narrow;
        uint64_t wide;
    } number;
    if (letter == 'F') return number.as_float = (float)value, number.narrow;
    if (letter == 'D') return number.as_double = value, number.wide;
    return (uint32_t)value;
}

static void translate_constant(Translator *translator, uint16_t index) {
    const ClassFile *file = translator->decoder->file;
    char letter = constant_type_letter(file, index);
    if (file->constants[index].tag <= CONSTANT_DOUBLE) {
        push_constant(translator, letter, file->constants[index].bits);
    } else {
        emit(translator, (Instruction){OP_LDC, .c = index});
        push_result(translator, letter);
    }
}

// Saves the slots that stand for a local which is about to change.
static void release_local(Translator *translator, uint16_t local) {
    for (uint32_t slot = translator->settled; slot < translator->depth; slot++) {
        if (is_in_register(translator->stack[slot], local)) settle(translator, slot);
    }
}

// Lets the instruction that has just computed into the stack register `from` compute into a local instead.
static bool retarget(Translator *translator, uint16_t from, uint16_t local) {
    Decoder *decoder = translator->decoder;
    size_t emitted = decoder->steps.count - translator->first_step;
    if (from < decoder->stack_base || !emitted) return false;
    Step *last = &VECTOR_LAST(decoder->steps);
    // A cast may lie between, unless a handler could see that the local was assigned before the cast failed.
    bool is_cast = last->instruction.op == OP_CHECKCAST && last->instruction.b == from && emitted > 1 &&
                   !block_span(decoder, translator->block)->cover_count;
    Step *producer = is_cast ? last - 1 : last;
    if (producer->written != from) return false;
    set_result(producer, local);
    if (is_cast) last->instruction.b = decoder->reads.items[last->first_read].reg = local;
    uint32_t home = from - decoder->stack_base;
    if (translator->settled > home) translator->settled = home;
    for (uint32_t slot = home; slot < translator->depth; slot++) {
        if (is_in_register(translator->stack[slot], from)) translator->stack[slot].reg = local;
    }
    return true;
}

static void translate_store(Translator *translator, char letter, uint16_t local) {
    Value value = translator->stack[pop(translator, letter)];
    translator->decoder->frame[local + type_slots(letter) - 1] = TYPE_UNUSABLE;
    translator->decoder->frame[local] = value.is_reference ? TYPE_NULL : TYPE_UNUSABLE;
    if (is_in_register(value, local)) return;
    release_local(translator, local);
    if (value.place != VALUE_REGISTER || !retarget(translator, value.reg, local)) emit_copy(translator, local, value);
}

typedef struct {
    uint16_t target;
    Value source;
} Move;

// Performs the moves as if at once. A cycle is broken through the spare register above the stack.
static void emit_parallel_moves(Translator *translator, Move *moves, size_t count) {
    while (count) {
        size_t ready = 0;
        for (size_t other = 0; ready < count && other < count;) {
            bool is_needed = moves[other].source.reg == moves[ready].target;
            ready += is_needed;
            other = is_needed ? 0 : other + 1;
        }
        if (ready < count) {
            emit_copy(translator, moves[ready].target, moves[ready].source);
            moves[ready] = moves[--count];
        } else {
            uint16_t spare = (uint16_t)(translator->decoder->register_count - 1);
            emit_copy(translator, spare, moves[0].source);
            moves[0].source.reg = spare;
        }
    }
}

// Each value in a register of the shuffled slots moves to the lowest slot that gets it; the others refer to that.
static void translate_shuffle(Translator *translator, const Shuffle *shuffle) {
    drop(translator, shuffle->taken);
    uint16_t lowest = slot_register(translator, translator->depth), homes[4] = {0};
    bool has_home[4] = {false};
    Value taken[4], given[6];
    Move moves[4];
    size_t move_count = 0, given_count = strlen(shuffle->given);
    memcpy(taken, translator->stack + translator->depth, shuffle->taken * sizeof(Value));
    for (size_t i = 0; i < given_count; i++) {
        Value value = given[i] = taken[shuffle->given[i] - '0'];
        if (value.place != VALUE_REGISTER || value.reg < lowest) continue;
        int old_slot = value.reg - lowest;
        if (!has_home[old_slot]) {
            has_home[old_slot] = true;
            homes[old_slot] = (uint16_t)(lowest + i);
            if (homes[old_slot] != value.reg) moves[move_count++] = (Move){homes[old_slot], value};
        }
        given[i].reg = homes[old_slot];
    }
    emit_parallel_moves(translator, moves, move_count);
    for (size_t i = 0; i < given_count; i++) push(translator, given[i], 1);
}

typedef struct {
    uint8_t opcode; // 0 if there is no such form
    bool commutes, negates;
} ConstantForm;

static const ConstantForm constant_forms[OPCODE_COUNT] = {
    [OP_IADD] = {OP_IADD_K, .commutes = true}, [OP_ISUB] = {OP_IADD_K, .negates = true},
    [OP_IMUL] = {OP_IMUL_K, .commutes = true}, [OP_IAND] = {OP_IAND_K, .commutes = true},
    [OP_IOR] = {OP_IOR_K, .commutes = true},   [OP_IXOR] = {OP_IXOR_K, .commutes = true},
    [OP_ISHL] = {.opcode = OP_ISHL_K},         [OP_ISHR] = {.opcode = OP_ISHR_K},
    [OP_IUSHR] = {.opcode = OP_IUSHR_K},       [OP_LADD] = {OP_LADD_K, .commutes = true},
    [OP_LSUB] = {OP_LADD_K, .negates = true},  [OP_LMUL] = {OP_LMUL_K, .commutes = true},
    [OP_LAND] = {OP_LAND_K, .commutes = true}, [OP_LSHL] = {.opcode = OP_LSHL_K},
    [OP_LSHR] = {.opcode = OP_LSHR_K},         [OP_LUSHR] = {.opcode = OP_LUSHR_K},
};

static bool is_constant(const Translator *translator, uint32_t slot) {
    return translator->stack[slot].place == VALUE_CONSTANT;
}

// Emits an instruction that reads b, and c unless that is NONE, from slots.
static void emit_on_slots(Translator *translator, Instruction instruction, uint32_t b, uint32_t c) {
    Value first = operand(translator, b), second = c == NONE ? first : operand(translator, c);
    Instruction *emitted = &emit(translator, instruction)->instruction;
    emitted->b = reads(translator, first);
    if (c != NONE) emitted->c = reads(translator, second);
}

static void translate_binary(Translator *translator, const BytecodeInfo *info) {
    uint32_t right = pop(translator, info->operands[1]), left = pop(translator, info->operands[0]);
    ConstantForm form = constant_forms[info->decoded];
    bool swaps = form.commutes && is_constant(translator, left);
    if (swaps || (form.opcode && is_constant(translator, right))) {
        uint64_t bits = translator->stack[swaps ? left : right].bits;
        if (form.negates) bits = info->result == 'I' ? (uint32_t)-bits : -bits;
        emit_on_slots(translator, (Instruction){form.opcode, .bits = bits}, swaps ? right : left, NONE);
    } else {
        emit_on_slots(translator, (Instruction){.op = info->decoded}, left, right);
    }
    push_result(translator, info->result);
}

static void translate_unary(Translator *translator, const BytecodeInfo *info, uint16_t c) {
    emit_on_slots(translator, (Instruction){info->decoded, .c = c}, pop(translator, info->operands[0]), NONE);
    push_result(translator, info->result);
}

static void translate_array_store(Translator *translator, const BytecodeInfo *info) {
    Value value = pop_operand(translator, info->operands[2]);
    uint32_t index = pop(translator, 'I'), array = pop(translator, 'A');
    emit_on_slots(translator, (Instruction){info->decoded, .a = value.reg}, array, index);
    reads(translator, value);
}

static void translate_field(Translator *translator, Operation operation) {
    char letter = class_file_member(translator->decoder->file, operation.index).descriptor[0];
    bool stores = operation.opcode == BC_PUTFIELD || operation.opcode == BC_PUTSTATIC;
    Value value = stores ? pop_operand(translator, letter) : (Value){.place = VALUE_ABSENT};
    Instruction instruction = {bytecode_info[operation.opcode].decoded, .a = value.reg, .c = operation.index};
    if (operation.opcode >= BC_GETFIELD) {
        emit_on_slots(translator, instruction, pop(translator, 'A'), NONE);
    } else {
        emit(translator, instruction);
    }
    if (stores) {
        reads(translator, value);
    } else {
        push_result(translator, letter);
    }
}

// Emits an instruction that reads the topmost slots from their own registers, which begin at both a and b.
static void emit_on_row(Translator *translator, Instruction instruction, uint32_t slots) {
    drop(translator, slots);
    for (uint32_t i = 0; i < slots; i++) settle(translator, translator->depth + i);
    instruction.a = instruction.b = slot_register(translator, translator->depth);
    emit(translator, instruction);
    for (uint32_t i = 0; i < slots; i++) {
        Value value = translator->stack[translator->depth + i];
        if (value.place != VALUE_ABSENT) reads(translator, value);
    }
}

static void translate_call(Translator *translator, Operation operation) {
    Symbol descriptor = class_file_member(translator->decoder->file, operation.index).descriptor;
    bool has_receiver = operation.opcode != BC_INVOKESTATIC && operation.opcode != BC_INVOKEDYNAMIC;
    emit_on_row(translator, (Instruction){bytecode_info[operation.opcode].decoded, .c = operation.index},
                descriptor_parameter_slots(descriptor) + has_receiver);
    const Decoder *decoder = translator->decoder;
    uint32_t kept = decoder->keeps == KEEPS_LOCALS ? decoder->code->max_locals : 0;
    for (uint32_t local = 0; local < kept && local < MOST_KEPT_LOCALS; local++) {
        if (holds_reference(decoder->frame[local])) reads(translator, in_register(local, true));
    }
    push_result(translator, *descriptor_result(descriptor));
}

static int32_t add_label(Decoder *decoder, size_t step) {
    VECTOR_PUSH(decoder->labels, (uint32_t)step);
    return (int32_t)decoder->labels.count - 1;
}

static void emit_jump(Translator *translator, uint32_t target) {
    settle_all(translator);
    if (target == translator->next_block) return;
    emit(translator, (Instruction){target <= translator->block ? OP_LOOP : OP_GOTO, .k = (int32_t)target});
}

static uint32_t block_at(const Translator *translator, int64_t position) {
    return flow_target(translator->decoder, translator->block, (uint32_t)position);
}

#define OPPOSITES(first, second) [OP_##first] = OP_##second, [OP_##second] = OP_##first

static const uint8_t opposites[OPCODE_COUNT] = {
    OPPOSITES(IF_EQ, IF_NE),         OPPOSITES(IF_LT, IF_GE),         OPPOSITES(IF_GT, IF_LE),
    OPPOSITES(IF_EQ_K, IF_NE_K),     OPPOSITES(IF_LT_K, IF_GE_K),     OPPOSITES(IF_GT_K, IF_LE_K),
    OPPOSITES(IF_SAME, IF_NOT_SAME), OPPOSITES(IF_NULL, IF_NOT_NULL),
};

// What a comparison becomes when the operand on that side is a constant; 0 if there is no such form.
static const struct {
    uint8_t left, right;
} constant_comparisons[OPCODE_COUNT] = {
    [OP_IF_EQ] = {OP_IF_EQ_K, OP_IF_EQ_K}, [OP_IF_NE] = {OP_IF_NE_K, OP_IF_NE_K}, [OP_IF_LT] = {OP_IF_GT_K, OP_IF_LT_K},
    [OP_IF_GE] = {OP_IF_LE_K, OP_IF_GE_K}, [OP_IF_GT] = {OP_IF_LT_K, OP_IF_GT_K}, [OP_IF_LE] = {OP_IF_GE_K, OP_IF_LE_K},
};

static void emit_comparison(Translator *translator, uint16_t op, uint32_t left, uint32_t right) {
    const Value *stack = translator->stack;
    uint8_t for_left = constant_comparisons[op].left, for_right = constant_comparisons[op].right;
    if (for_right && is_constant(translator, right)) {
        emit_on_slots(translator, (Instruction){for_right, .x = (uint32_t)stack[right].bits}, left, NONE);
    } else if (for_left && is_constant(translator, left)) {
        emit_on_slots(translator, (Instruction){for_left, .x = (uint32_t)stack[left].bits}, right, NONE);
    } else {
        emit_on_slots(translator, (Instruction){.op = op}, left, right);
    }
}

static void translate_conditional(Translator *translator, Operation operation) {
    Decoder *decoder = translator->decoder;
    const BytecodeInfo *info = &bytecode_info[operation.opcode];
    uint32_t right = info->operands[1] ? pop(translator, 'I') : NONE, left = pop(translator, 'I');
    settle_all(translator);
    emit_comparison(translator, info->decoded, left, right);
    Instruction *test = &VECTOR_LAST(decoder->steps).instruction;
    uint32_t target = block_at(translator, operation.value);
    test->k = (int32_t)target;
    if (target <= translator->block) {
        test->op = opposites[test->op];
        test->k = add_label(decoder, decoder->steps.count + 1);
        emit_jump(translator, target);
    }
}

static void translate_switch(Translator *translator, Operation operation) {
    Decoder *decoder = translator->decoder;
    uint32_t key = pop(translator, 'I'), count = operation_target_count(operation) - 1;
    settle_all(translator);
    Switch *table = arena_allocate(sizeof *table + count * sizeof(SwitchCase));
    table->count = count;
    emit_on_slots(translator, (Instruction){bytecode_info[operation.opcode].decoded, .x = handle_of(table)}, key, NONE);
    size_t step = decoder->steps.count - 1;
    for (uint32_t i = 0; i <= count; i++) {
        uint32_t target = block_at(translator, operation_target(decoder->code, operation, i));
        int32_t label = (int32_t)target;
        if (target <= translator->block) {
            label = add_label(decoder, decoder->steps.count);
            emit_jump(translator, target);
        }
        if (i) {
            table->cases[i - 1] = (SwitchCase){operation_key(decoder->code, operation, i), label};
        } else {
            decoder->steps.items[step].instruction.k = label;
        }
    }
}

static bool is_synchronized(const Decoder *decoder) {
    return decoder->method->access & ACC_SYNCHRONIZED && decoder->method->name != SYMBOL("<clinit>");
}

static void emit_locking(Translator *translator, Opcode op) {
    Step *step = emit(translator, (Instruction){.op = op});
    step->instruction.b = reads(translator, in_register(translator->decoder->code->max_locals, true));
    step->block = NONE;
}

static void translate_return(Translator *translator, const BytecodeInfo *info) {
    if (is_synchronized(translator->decoder)) emit_locking(translator, OP_MONITOR_EXIT);
    if (info->operands[0]) {
        translate_unary(translator, info, 0);
    } else {
        emit(translator, (Instruction){.op = OP_RETURN_VOID});
    }
}

static void translate_operation(Translator *translator, Operation operation) {
    const BytecodeInfo *info = &bytecode_info[operation.opcode];
    switch (operation.opcode) {
    case BC_NOP: break;
    case BC_ACONST_NULL ... BC_SIPUSH:
        push_constant(translator, info->result, small_constant_bits(info->result, operation.value));
        break;
    case BC_LDC:
    case BC_LDC2_W: translate_constant(translator, operation.index); break;
    case BC_ILOAD ... BC_ALOAD:
        push(translator, in_register(operation.index, info->result == 'A'), type_slots(info->result));
        break;
    case BC_ISTORE ... BC_ASTORE: translate_store(translator, info->operands[0], operation.index); break;
    case BC_IASTORE ... BC_SASTORE: translate_array_store(translator, info); break;
    case BC_POP ... BC_SWAP: translate_shuffle(translator, bytecode_shuffle(operation.opcode)); break;
    case BC_IINC:
        release_local(translator, operation.index);
        set_result(emit(translator, (Instruction){OP_IADD_K, .b = operation.index, .bits = (uint32_t)operation.value}),
                   operation.index);
        reads(translator, in_register(operation.index, false));
        break;
    case BC_IFEQ ... BC_IF_ACMPNE:
    case BC_IFNULL:
    case BC_IFNONNULL: translate_conditional(translator, operation); break;
    case BC_GOTO: emit_jump(translator, block_at(translator, operation.value)); break;
    case BC_JSR:
    case BC_RET:
        if (operation.opcode == BC_JSR) push_constant(translator, 'I', 0); // the context knows where to return
        emit_jump(translator, translator->decoder->blocks.items[translator->block].successor);
        break;
    case BC_TABLESWITCH:
    case BC_LOOKUPSWITCH: translate_switch(translator, operation); break;
    case BC_IRETURN ... BC_RETURN: translate_return(translator, info); break;
    case BC_GETSTATIC ... BC_PUTFIELD: translate_field(translator, operation); break;
    case BC_INVOKEVIRTUAL ... BC_INVOKEDYNAMIC: translate_call(translator, operation); break;
    case BC_NEW:
        emit(translator, (Instruction){OP_NEW, .c = operation.index});
        push_result(translator, 'A');
        break;
    case BC_NEWARRAY: translate_unary(translator, info, (uint16_t)operation.value); break;
    case BC_CHECKCAST:
        emit_on_slots(translator, (Instruction){OP_CHECKCAST, .c = operation.index}, translator->depth - 1, NONE);
        break;
    case BC_MULTIANEWARRAY:
        emit_on_row(translator, (Instruction){OP_MULTIANEWARRAY, .c = operation.index, .k = operation.value},
                    (uint32_t)operation.value);
        push_result(translator, 'A');
        break;
    default:
        if (info->operands[1]) {
            translate_binary(translator, info);
        } else {
            translate_unary(translator, info, operation.index);
        }
        break;
    }
}

// Has the latest instruction read the variables in scope. A copy may be what fills one, and no thread rests at it.
static void keep_scope(Translator *translator) {
    Decoder *decoder = translator->decoder;
    uint8_t op = VECTOR_LAST(decoder->steps).instruction.op;
    if (op == OP_MOVE || op == OP_CONST) return;
    const Attribute *names = attribute_find(decoder->code->attributes, SYMBOL("LocalVariableTable"));
    for (uint16_t local = 0; local < decoder->code->max_locals; local++) {
        if (!holds_reference(decoder->frame[local])) continue;
        decoder_spend(decoder, names ? names->length : 1);
        if (!names || bytecode_local_name(decoder->file, decoder->code, local, decoder->position))
            reads(translator, in_register(local, true));
    }
    decoder_limit(decoder, decoder->reads.count, MAX_TABLE_ENTRIES, "uses of variables");
}

static void translate_block(Translator *translator) {
    Decoder *decoder = translator->decoder;
    const Block *block = &decoder->blocks.items[translator->block];
    const Type *types = decoder->states.items + block->state + decoder_local_slots(decoder);
    for (uint32_t slot = 0; slot < block->depth; slot++) {
        translator->stack[slot] = in_register(slot_register(translator, slot), holds_reference(types[slot]));
        if (types[slot] == TYPE_SECOND_HALF) translator->stack[slot].place = VALUE_ABSENT;
    }
    memcpy(decoder->frame, decoder->states.items + block->state, decoder->code->max_locals * sizeof(Type));
    translator->depth = translator->settled = block->depth;
    translator->first_step = decoder->steps.count;
    decoder->labels.items[translator->block] = (uint32_t)decoder->steps.count;

    const Span *span = block_span(decoder, translator->block);
    Operation operation = {.next = span->start};
    while (operation.next < span->end) {
        decoder->position = operation.next;
        operation = operation_at(decoder->code, operation.next);
        size_t step_count = decoder->steps.count;
        translate_operation(translator, operation);
        if (decoder->keeps == KEEPS_SCOPES && decoder->steps.count > step_count) keep_scope(translator);
    }
    if (bytecode_falls_through(operation.opcode)) emit_jump(translator, block_at(translator, operation.next));
    decoder_limit(decoder, decoder->steps.count, MAX_TABLE_ENTRIES / 16, "instructions with subroutines inlined");
}

static void emit_lock_prologue(Translator *translator) {
    Decoder *decoder = translator->decoder;
    if (decoder->method->access & ACC_STATIC) {
        set_result(emit(translator, (Instruction){OP_LDC, .c = decoder->file->this_index}), decoder->code->max_locals);
    } else {
        emit_copy(translator, decoder->code->max_locals, in_register(0, true));
    }
    emit_locking(translator, OP_MONITOR_ENTER);
}

static void emit_unlock_handler(Translator *translator) {
    Decoder *decoder = translator->decoder;
    decoder->unlock_label = (uint32_t)add_label(decoder, decoder->steps.count);
    emit_locking(translator, OP_MONITOR_EXIT);
    emit(translator, (Instruction){OP_THROW, .b = decoder->stack_base});
    reads(translator, in_register(decoder->stack_base, true));
}

void translate_method(Decoder *decoder) {
    const Bytecode *code = decoder->code;
    size_t stack_base = code->max_locals + (size_t)is_synchronized(decoder), block_count = decoder->blocks.count;
    decoder->position = 0;
    decoder_limit(decoder, stack_base + code->max_stack + 1, UINT16_MAX, "locals and stack slots");
    decoder->stack_base = (uint16_t)stack_base;
    decoder->register_count = (uint16_t)(stack_base + code->max_stack + 1);
    decoder->values = allocate((code->max_stack + 1U) * sizeof(Value));
    decoder->unlock_label = NONE;
    VECTOR_RESERVE(decoder->steps, code->length / 2);
    VECTOR_RESERVE(decoder->reads, code->length / 2);
    for (size_t i = 0; i < block_count; i++) add_label(decoder, 0);

    Translator translator = {decoder, decoder->values, .block = NONE};
    if (is_synchronized(decoder)) emit_lock_prologue(&translator);
    while (translator.next_block < block_count) {
        translator.block = translator.next_block++;
        while (translator.next_block < block_count && !decoder->blocks.items[translator.next_block].reached) {
            translator.next_block++;
        }
        translate_block(&translator);
    }
    translator.block = NONE;
    if (is_synchronized(decoder)) emit_unlock_handler(&translator);
}
