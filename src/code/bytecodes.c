// Reads and names the JVM's instructions.
#include "code/bytecodes.h"

#include "code/mnemonics.h"

#define BYTECODE_INFO(name, mnemonic, length, operands, result, decoded) \
    {mnemonic, operands, result, length, OP_##decoded},
const BytecodeInfo bytecode_info[BYTECODE_COUNT] = {BYTECODES(BYTECODE_INFO)};

const char *bytecode_mnemonic(uint8_t opcode) {
    return opcode < BYTECODE_COUNT ? bytecode_info[opcode].mnemonic : NULL;
}

const char *opcode_name(Opcode opcode) {
#define OPCODE_NAME(name, properties) #name,
    static const char *const names[] = {OPCODES(OPCODE_NAME)};
    return names[opcode];
}

static bool names_local(uint8_t opcode) {
    return (opcode >= BC_ILOAD && opcode <= BC_ALOAD) || (opcode >= BC_ISTORE && opcode <= BC_ASTORE) ||
           opcode == BC_RET;
}

static uint32_t switch_start(uint32_t position) { return (position + 4) & ~3U; }

static int32_t switch_word(const Bytecode *code, uint32_t position, uint32_t which) {
    return (int32_t)read_u32(code->bytes + switch_start(position) + (size_t)4 * which);
}

static int64_t varying_length(const Bytecode *code, uint32_t position) {
    const uint8_t *at = code->bytes + position;
    if (*at == BC_WIDE) {
        if (position + 1 >= code->length) return 0;
        if (at[1] == BC_IINC) return 6;
        return names_local(at[1]) ? 4 : 0;
    }
    uint32_t header = switch_start(position) - position + (*at == BC_TABLESWITCH ? 12 : 8);
    if (position + header > code->length) return 0;
    int64_t first = switch_word(code, position, 1);
    if (*at == BC_LOOKUPSWITCH) return first < 0 ? 0 : header + 8 * first;
    int64_t last = switch_word(code, position, 2);
    return last < first ? 0 : header + 4 * (last - first + 1);
}

uint32_t bytecode_instruction_length(const Bytecode *code, uint32_t position) {
    if (position >= code->length || code->bytes[position] >= BYTECODE_COUNT) return 0;
    int64_t length = bytecode_info[code->bytes[position]].length;
    if (!length) length = varying_length(code, position);
    return position + length <= code->length ? (uint32_t)length : 0;
}

// Wraps, so that a wild offset gives a target outside the code.
static int32_t jump_target(uint32_t position, int32_t offset) { return (int32_t)(position + (uint32_t)offset); }

static int32_t signed_byte(uint8_t byte) { return (byte ^ 0x80) - 0x80; }

Operation operation_at(const Bytecode *code, uint32_t position) {
    const uint8_t *at = code->bytes + position;
    uint8_t opcode = *at, length = bytecode_info[opcode].length;
    Operation operation = {.position = position, .opcode = opcode};
    operation.next = position + (length ? length : (uint32_t)varying_length(code, position));
    if (length > 1) operation.index = length == 2 ? at[1] : read_u16(at + 1);
    switch (opcode) {
    case BC_ICONST_M1 ... BC_ICONST_5: operation.value = opcode - BC_ICONST_0; break;
    case BC_LCONST_0 ... BC_LCONST_1: operation.value = opcode - BC_LCONST_0; break;
    case BC_FCONST_0 ... BC_FCONST_2: operation.value = opcode - BC_FCONST_0; break;
    case BC_DCONST_0 ... BC_DCONST_1: operation.value = opcode - BC_DCONST_0; break;
    case BC_BIPUSH: operation.value = signed_byte(at[1]); break;
    case BC_SIPUSH: operation.value = (int16_t)operation.index; break;
    case BC_LDC_W: operation.opcode = BC_LDC; break;
    case BC_ILOAD_0 ... BC_ALOAD_3:
        operation.opcode = (uint8_t)(BC_ILOAD + (opcode - BC_ILOAD_0) / 4);
        operation.index = (uint16_t)((opcode - BC_ILOAD_0) % 4);
        break;
    case BC_ISTORE_0 ... BC_ASTORE_3:
        operation.opcode = (uint8_t)(BC_ISTORE + (opcode - BC_ISTORE_0) / 4);
        operation.index = (uint16_t)((opcode - BC_ISTORE_0) % 4);
        break;
    case BC_IINC:
        operation.index = at[1];
        operation.value = signed_byte(at[2]);
        break;
    case BC_IFEQ ... BC_JSR:
    case BC_IFNULL:
    case BC_IFNONNULL: operation.value = jump_target(position, (int16_t)operation.index); break;
    case BC_GOTO_W:
    case BC_JSR_W:
        operation.opcode = opcode == BC_GOTO_W ? BC_GOTO : BC_JSR;
        operation.value = jump_target(position, (int32_t)read_u32(at + 1));
        break;
    case BC_NEWARRAY: operation.value = at[1] >= 4 && at[1] <= 11 ? (uint8_t) "ZCFDBSIJ"[at[1] - 4] : 0; break;
    case BC_INVOKEINTERFACE:
    case BC_MULTIANEWARRAY: operation.value = at[3]; break;
    case BC_WIDE:
        operation.opcode = at[1];
        operation.index = read_u16(at + 2);
        if (at[1] == BC_IINC) operation.value = (int16_t)read_u16(at + 4);
        break;
    default: break;
    }
    return operation;
}

uint32_t operation_target_count(Operation operation) {
    uint32_t table = operation.next - switch_start(operation.position);
    if (operation.opcode == BC_TABLESWITCH) return table / 4 - 2;
    if (operation.opcode == BC_LOOKUPSWITCH) return table / 8;
    return bytecode_is_conditional(operation.opcode) || operation.opcode == BC_GOTO || operation.opcode == BC_JSR;
}

int32_t operation_target(const Bytecode *code, Operation operation, uint32_t which) {
    if (operation.opcode != BC_TABLESWITCH && operation.opcode != BC_LOOKUPSWITCH) return operation.value;
    uint32_t word = operation.opcode == BC_TABLESWITCH ? which + 2 : 2 * which + 1;
    return jump_target(operation.position, switch_word(code, operation.position, which ? word : 0));
}

int32_t operation_key(const Bytecode *code, Operation operation, uint32_t which) {
    if (operation.opcode == BC_LOOKUPSWITCH) return switch_word(code, operation.position, 2 * which);
    return switch_word(code, operation.position, 1) + (int32_t)(which - 1);
}

const Shuffle *bytecode_shuffle(uint8_t opcode) {
    static const Shuffle from_pop_to_swap[] = {
        {1, 0, ""},     {2, 0, ""},      {1, 0, "00"},     {2, 1, "101"}, {3, 2, "2012"},
        {2, 0, "0101"}, {3, 1, "12012"}, {4, 2, "230123"}, {2, 1, "10"},
    };
    return &from_pop_to_swap[opcode - BC_POP];
}

char constant_type_letter(const ClassFile *file, uint16_t index) {
    switch (index < file->constant_count ? file->constants[index].tag : CONSTANT_NONE) {
    case CONSTANT_INTEGER: return 'I';
    case CONSTANT_FLOAT: return 'F';
    case CONSTANT_LONG: return 'J';
    case CONSTANT_DOUBLE: return 'D';
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_HANDLE:
    case CONSTANT_METHOD_TYPE: return 'L';
    case CONSTANT_DYNAMIC: return class_file_member(file, index).descriptor[0];
    default: return 0;
    }
}
