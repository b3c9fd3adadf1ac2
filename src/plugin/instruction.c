// Shows a decoded instruction to plug-ins in the JVM's own terms.
#include "code/bytecodes.h"
#include "code/mnemonics.h"
#include "interp/numbers.h"
#include "plugin/internal.h"
#include "runtime/memory/object.h"

CupperValue value_of_slot(char type, Slot slot) {
    switch (type) {
    case 'V': return (CupperValue){0};
    case 'F': return (CupperValue){type, .real = slot_float(slot)};
    case 'D': return (CupperValue){type, .real = slot_double(slot)};
    case 'J': return (CupperValue){type, .integer = (int64_t)slot};
    case 'L':
    case '[': return (CupperValue){'L', .object = (Ref)slot};
    default: return (CupperValue){type, .integer = (int32_t)slot};
    }
}

Slot slot_of_value(char type, CupperValue value) {
    switch (type) {
    case 'F': return float_slot((float)value.real);
    case 'D': return double_slot(value.real);
    case 'J': return (Slot)value.integer;
    case 'Z': return value.integer != 0;
    case 'B': return (uint32_t)(int8_t)value.integer;
    case 'C': return (uint16_t)value.integer;
    case 'S': return (uint32_t)(int16_t)value.integer;
    case 'I': return (uint32_t)value.integer;
    default: return value.object;
    }
}

static CupperOperation arithmetic_of(uint8_t bytecode) {
    enum { TYPES = 4 }; // the JVM lists each operation for int, long, float and double
    _Static_assert(CUPPER_NEGATE - CUPPER_ADD == (BC_INEG - BC_IADD) / TYPES, "plug-ins list the same operations");
    if (bytecode >= BC_IADD && bytecode <= BC_DNEG) return CUPPER_ADD + (bytecode - BC_IADD) / TYPES;
    if (bytecode >= BC_LCMP && bytecode <= BC_DCMPG) return CUPPER_COMPARE;
    return bytecode == BC_IINC ? CUPPER_ADD : CUPPER_OTHER;
}

// Moves and jumps that the decoder adds share a position with the bytecode that they serve, so the opcode decides.
static CupperOperation operation_of(uint16_t op, uint8_t bytecode) {
    if (opcode_has(op, NEEDS_LINKING)) return CUPPER_OTHER;
    if (opcode_has(op, IS_ARITHMETIC)) return arithmetic_of(bytecode);
    if (opcode_has(op, IS_CONDITIONAL)) return CUPPER_BRANCH;
    if (opcode_has(op, USES_FIELD | USES_STATIC)) return opcode_has(op, STORES_A) ? CUPPER_WRITE : CUPPER_READ;
    if (opcode_has(op, IS_CALL)) return CUPPER_CALL;
    switch (op) {
    case OP_RETURN:
    case OP_RETURN_VOID: return CUPPER_RETURN;
    case OP_THROW: return CUPPER_THROW;
    case OP_NEW_OBJECT: return CUPPER_NEW;
    case OP_MONITOR_ENTER: return CUPPER_LOCK;
    case OP_MONITOR_EXIT: return CUPPER_UNLOCK;
    default: return CUPPER_OTHER;
    }
}

CupperInstruction instruction_outline(const Method *method, const Instruction *at) {
    const Bytecode *code = method->member->code;
    uint32_t position = method->code->positions[at - method->code->instructions];
    uint8_t bytecode = code->bytes[position];
    if (bytecode == BC_WIDE) bytecode = code->bytes[position + 1];
    return (CupperInstruction){
        .operation = operation_of(at->op, bytecode),
        .mnemonic = bytecode_mnemonic(bytecode),
        .place = {class_java_name(method->owner), method->name, method->descriptor, method->owner->file->source_file,
                  bytecode_line(code, position), (int)position},
    };
}

static char operand_type(const CupperInstruction *seen) {
    return (char)(seen->mnemonic[0] == 'l' ? 'J' : seen->mnemonic[0] - 'a' + 'A');
}

char instruction_result_type(const CupperInstruction *seen) {
    if (seen->operation >= CUPPER_ADD && seen->operation <= CUPPER_NEGATE) return operand_type(seen);
    switch (seen->operation) {
    case CUPPER_COMPARE: return 'I';
    case CUPPER_READ: return seen->descriptor[0];
    case CUPPER_CALL: return *descriptor_result(seen->descriptor);
    case CUPPER_NEW: return 'L';
    default: return 0;
    }
}

static void add_numbers(const Frame *frame, CupperInstruction *seen) {
    const Instruction *at = frame->at;
    char type = operand_type(seen);
    seen->operands[0] = value_of_slot(type, frame->registers[at->b]);
    if (seen->operation == CUPPER_NEGATE) return;
    // The decoder turns the subtraction of a constant into the addition of its negation.
    Slot constant = seen->operation == CUPPER_SUBTRACT ? -at->bits : at->bits;
    bool has_constant = opcode_has(at->op, HAS_CONSTANT);
    seen->operands[1] = value_of_slot(type, has_constant ? constant : frame->registers[at->c]);
}

static void name_member(CupperInstruction *seen, const Class *owner, Symbol name, Symbol descriptor) {
    seen->owner = class_java_name(owner);
    seen->member = name;
    seen->descriptor = descriptor;
}

static void add_field(const Frame *frame, CupperInstruction *seen) {
    const Field *field = handle_target(frame->at->x);
    name_member(seen, field->owner, field->name, field->descriptor);
    if (!(field->access & ACC_STATIC)) seen->object = (Ref)frame->registers[frame->at->b];
    if (seen->operation == CUPPER_WRITE)
        seen->operands[0] = value_of_slot(field->descriptor[0], frame->registers[frame->at->a]);
}

static Method *add_callee(const Frame *frame, CupperInstruction *seen) {
    const Instruction *at = frame->at;
    Method *callee = handle_target(at->x);
    if (at->op != OP_CALL_STATIC) seen->object = (Ref)frame->registers[at->a];
    if (at->op == OP_CALL_VIRTUAL) {
        callee = frame->method->owner->resolved[at->c];
        Method *selected = seen->object ? class_select_method(class_of(seen->object), callee) : NULL;
        if (selected) callee = selected;
    }
    name_member(seen, callee->owner, callee->name, callee->descriptor);
    return callee;
}

Method *instruction_add_operands(const Frame *frame, CupperInstruction *seen) {
    switch (seen->operation) {
    case CUPPER_OTHER:
    case CUPPER_BRANCH: break;
    case CUPPER_READ:
    case CUPPER_WRITE: add_field(frame, seen); break;
    case CUPPER_CALL: return add_callee(frame, seen);
    case CUPPER_NEW: seen->owner = class_java_name(handle_target(frame->at->x)); break;
    case CUPPER_RETURN:
        if (frame->at->op == OP_RETURN)
            seen->operands[0] =
                value_of_slot(*descriptor_result(frame->method->descriptor), frame->registers[frame->at->b]);
        break;
    case CUPPER_THROW:
    case CUPPER_LOCK:
    case CUPPER_UNLOCK: seen->object = (Ref)frame->registers[frame->at->b]; break;
    default: add_numbers(frame, seen); break;
    }
    return NULL;
}
