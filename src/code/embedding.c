#include "code/embedding.h"

#include "base/arena.h"
#include "classfile/descriptor.h"
#include "code/bytecodes.h"
#include "code/mnemonics.h"

#include <stdlib.h>
#include <string.h>

// Dynamic constants may name each other in a cycle.
enum { DEEPEST_CONSTANT = 8, JUMP_SIZE = 3, NO_EXIT = -2 };

typedef struct {
    Body old, new;
    uint32_t *positions; // for each old one, the new one
    uint32_t *locals;    // for each old one, the new one plus 1, once it has been met
    uint32_t *old_locals;
    int32_t exit;
} Match;

static bool constants_agree(const Match *match, uint16_t old_index, uint16_t new_index, unsigned depth);

static bool bootstraps_agree(const Match *match, uint16_t old_index, uint16_t new_index, unsigned depth) {
    const Bootstrap *old = &match->old.file->bootstraps[old_index], *new = &match->new.file->bootstraps[new_index];
    bool agree = old->argument_count ==
                 new->argument_count &&constants_agree(match, old->method_handle, new->method_handle, depth);
    for (unsigned i = 0; agree && i < old->argument_count; i++)
        agree = constants_agree(match, old->arguments[i], new->arguments[i], depth);
    return agree;
}

static bool constants_agree(const Match *match, uint16_t old_index, uint16_t new_index, unsigned depth) {
    if (old_index >= match->old.file->constant_count || new_index >= match->new.file->constant_count) return false;
    const Constant *old = &match->old.file->constants[old_index], *new = &match->new.file->constants[new_index];
    if (old->tag != new->tag || depth++ > DEEPEST_CONSTANT) return false;
    switch (old->tag) {
    case CONSTANT_NONE: return true;
    case CONSTANT_INTEGER ... CONSTANT_DOUBLE: return old->bits == new->bits;
    case CONSTANT_FIELD ... CONSTANT_NAME_AND_TYPE:
        return constants_agree(match, old->first, new->first, depth) &&
               constants_agree(match, old->second, new->second, depth);
    case CONSTANT_METHOD_HANDLE:
        return old->reference_kind == new->reference_kind &&constants_agree(match, old->first, new->first, depth);
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        return constants_agree(match, old->second, new->second, depth) &&
               bootstraps_agree(match, old->first, new->first, depth);
    default: return old->text == new->text;
    }
}

static bool locals_agree(Match *match, uint16_t old, uint16_t new) {
    if (old >= match->old.code->max_locals || new >= match->new.code->max_locals) return false;
    if (!match->locals[old] && !match->old_locals[new])
        match->locals[old] = new + 1U, match->old_locals[new] = old + 1U;
    return match->locals[old] == new + 1U;
}

static bool returns_agree(Match *match, Operation old, Operation new) {
    int32_t exit = new.opcode == BC_GOTO &&new.value >= 0 ? new.value : BODY_RETURNS;
    if (match->exit == NO_EXIT) match->exit = exit;
    return match->exit == exit && (exit != BODY_RETURNS || old.opcode == new.opcode);
}

// Jumps are compared later, once all positions are known.
static bool operations_agree(Match *match, Operation old, Operation new) {
    if (old.opcode >= BC_IRETURN && old.opcode <= BC_RETURN) return returns_agree(match, old, new);
    if (old.opcode != new.opcode || operation_target_count(old) != operation_target_count(new)) return false;
    switch (old.opcode) {
    case BC_ILOAD ... BC_ALOAD:
    case BC_ISTORE ... BC_ASTORE:
    case BC_IINC:
    case BC_RET: return old.value == new.value &&locals_agree(match, old.index, new.index);
    case BC_LDC:
    case BC_LDC2_W:
    case BC_GETSTATIC ... BC_NEW:
    case BC_ANEWARRAY:
    case BC_CHECKCAST:
    case BC_INSTANCEOF:
    case BC_MULTIANEWARRAY: return old.value == new.value &&constants_agree(match, old.index, new.index, 0);
    default: return operation_target_count(old) || old.value == new.value;
    }
}

static bool jumps_agree(const Match *match) {
    const Bytecode *old_code = match->old.code, *new_code = match->new.code;
    for (uint32_t at = 0; at < old_code->length; at = operation_at(old_code, at).next) {
        Operation old = operation_at(old_code, at), new = operation_at(new_code, match->positions[at]);
        for (uint32_t i = 0; i < operation_target_count(old); i++) {
            uint32_t target = (uint32_t)operation_target(old_code, old, i);
            if (target >= old_code->length ||
                match->positions[target] != (uint32_t)operation_target(new_code, new, i) ||
                (i && operation_key(old_code, old, i) != operation_key(new_code, new, i))) {
                return false;
            }
        }
    }
    return true;
}

// The body has its old handlers, in order. Any other lies outside it, and covers all of it or nothing.
static bool handlers_agree(const Match *match) {
    const Bytecode *old_code = match->old.code, *new_code = match->new.code;
    uint32_t start = match->positions[0], end = match->positions[old_code->length], found = 0;
    for (unsigned i = 0; i < new_code->exception_count; i++) {
        const ExceptionEntry *new = &new_code->exceptions[i];
        if (new->handler < start || new->handler >= end) {
            bool is_apart = new->end <= start || new->start >= end;
            if (!is_apart && (new->start > start || new->end < end || found < old_code->exception_count)) return false;
            continue;
        }
        if (found == old_code->exception_count) return false;
        const ExceptionEntry *old = &old_code->exceptions[found++];
        if (old->start >= old->end || old->end > old_code->length || old->handler >= old_code->length ||
            match->positions[old->start] != new->start || match->positions[old->end] != new->end ||
            match->positions[old->handler] != new->handler ||
            !constants_agree(match, old->catch_type, new->catch_type, 0)) {
            return false;
        }
    }
    return found == old_code->exception_count;
}

static bool matches_at(Match *match, uint32_t position) {
    const Bytecode *old_code = match->old.code, *new_code = match->new.code;
    memset(match->locals, 0, old_code->max_locals * sizeof *match->locals);
    memset(match->old_locals, 0, new_code->max_locals * sizeof *match->old_locals);
    match->exit = NO_EXIT;
    for (uint32_t at = 0; at < old_code->length;) {
        if (!bytecode_instruction_length(old_code, at) || !bytecode_instruction_length(new_code, position))
            return false;
        Operation old = operation_at(old_code, at), new = operation_at(new_code, position);
        if (!operations_agree(match, old, new)) return false;
        match->positions[at] = position;
        at = old.next;
        position = new.next;
    }
    match->positions[old_code->length] = position;
    return jumps_agree(match) && handlers_agree(match);
}

// The rest of the code may enter the body only at its start.
static bool is_entered_elsewhere(const Bytecode *code, uint32_t start, uint32_t end) {
    for (uint32_t at = 0, length; (length = bytecode_instruction_length(code, at)); at += length) {
        Operation operation = operation_at(code, at);
        for (uint32_t i = 0; (at < start || at >= end) && i < operation_target_count(operation); i++) {
            uint32_t target = (uint32_t)operation_target(code, operation, i);
            if (target > start && target < end) return true;
        }
    }
    return false;
}

bool embedding_find(Body old, Body new, Embedding *embedding) {
    uint32_t *memory = allocate((old.code->length + 1 + old.code->max_locals + new.code->max_locals) * sizeof *memory);
    uint32_t *locals = memory + old.code->length + 1;
    Match match = {old, new, memory, locals, locals + old.code->max_locals};
    unsigned count = 0;
    for (uint32_t at = 0, length; (length = bytecode_instruction_length(new.code, at)); at += length) {
        if (!matches_at(&match, at)) continue;
        uint32_t end = match.positions[old.code->length];
        if ((match.exit >= (int32_t)at && match.exit < (int32_t)end) || is_entered_elsewhere(new.code, at, end))
            continue;
        count++;
        *embedding = (Embedding){at, end, match.exit == NO_EXIT ? BODY_RETURNS : match.exit};
        for (unsigned i = 0; i < MOST_ARGUMENT_SLOTS; i++)
            embedding->arguments[i] = (uint16_t)(i < old.code->max_locals && locals[i] ? locals[i] - 1 : i);
    }
    free(memory);
    return count == 1;
}

bool bodies_are_same(Body old, Body new) {
    const Attribute *old_lines = attribute_find(old.code->attributes, SYMBOL("LineNumberTable"));
    const Attribute *new_lines = attribute_find(new.code->attributes, SYMBOL("LineNumberTable"));
    Embedding embedding;
    if (old.code->length != new.code->length || !old_lines != !new_lines ||
        (old_lines && (old_lines->length != new_lines->length ||
                       memcmp(old_lines->data, new_lines->data, old_lines->length) != 0)) ||
        !embedding_find(old, new, &embedding)) {
        return false;
    }
    for (unsigned i = 0; i < MOST_ARGUMENT_SLOTS; i++) {
        if (embedding.arguments[i] != i) return false;
    }
    return embedding.start == 0 && embedding.end == new.code->length &&embedding.exit == BODY_RETURNS;
}

static void emit(Bytes *bytes, uint8_t opcode, uint32_t operand) {
    bytes_append(bytes, (uint8_t[]){opcode, (uint8_t)(operand >> 8), (uint8_t)operand}, 3);
}

// Loads and returns both come in this order.
static uint8_t opcode_for_type(uint8_t for_int, char type) {
    return for_int + (type == 'J' ? 1 : type == 'F' ? 2 : type == 'D' ? 3 : type_is_reference(type) ? 4 : 0);
}

// Gives the number of slots that the arguments take.
static unsigned emit_call(Bytes *bytes, const Member *method, const Embedding *embedding, uint16_t callee) {
    bool is_static = method->access & ACC_STATIC;
    unsigned slot = 0;
    for (const char *type = method->descriptor + is_static; *type != ')';) {
        bool is_receiver = *type == '(';
        VECTOR_PUSH(*bytes, BC_WIDE);
        emit(bytes, is_receiver ? BC_ALOAD : opcode_for_type(BC_ILOAD, *type), embedding->arguments[slot]);
        slot += is_receiver ? 1 : type_slots(*type);
        type = is_receiver ? type + 1 : descriptor_skip(type);
    }
    emit(bytes, is_static ? BC_INVOKESTATIC : BC_INVOKESPECIAL, callee);
    char result = *descriptor_result(method->descriptor);
    if (embedding->exit == BODY_RETURNS)
        VECTOR_PUSH(*bytes, result == 'V' ? BC_RETURN : opcode_for_type(BC_IRETURN, result));
    else
        emit(bytes, BC_GOTO, (uint32_t)embedding->exit - (uint32_t)bytes->count);
    return slot;
}

// The call may be longer than the body, so it goes to the end, and the handlers around the body cover it there.
static void move_handlers(Bytecode *code, const Embedding *embedding, uint32_t call_start) {
    const ExceptionEntry *old = code->exceptions, *old_end = old + code->exception_count;
    ExceptionEntry *entries = arena_allocate((size_t)2 * code->exception_count * sizeof *entries), *next = entries;
    for (; old != old_end; old++) {
        if (old->handler >= embedding->start && old->handler < embedding->end) continue;
        *next++ = *old;
        if (old->start <= embedding->start && old->end >= embedding->end)
            *next++ = (ExceptionEntry){(uint16_t)call_start, (uint16_t)code->length, old->handler, old->catch_type};
    }
    code->exceptions = entries;
    code->exception_count = (uint16_t)(next - entries);
}

const Bytecode *embedding_replace_by_call(const Member *method, const Embedding *embedding, uint16_t callee) {
    enum { LONGEST_CALL = 4 * MOST_ARGUMENT_SLOTS + 2 * JUMP_SIZE, LARGEST_RESULT = 2 };
    uint32_t call_start = method->code->length;
    if (call_start + LONGEST_CALL > INT16_MAX || method->code->exception_count > INT16_MAX ||
        embedding->end - embedding->start < JUMP_SIZE) {
        return NULL;
    }
    Bytes bytes = {0};
    bytes_append(&bytes, method->code->bytes, embedding->start);
    emit(&bytes, BC_GOTO, call_start - embedding->start);
    while (bytes.count < embedding->end) VECTOR_PUSH(bytes, BC_NOP);
    bytes_append(&bytes, method->code->bytes + embedding->end, call_start - embedding->end);
    unsigned stack = emit_call(&bytes, method, embedding, callee) + LARGEST_RESULT;
    Bytecode *code = arena_copy(method->code, sizeof *code);
    code->bytes = arena_copy(bytes.items, bytes.count);
    code->length = (uint32_t)bytes.count;
    if (code->max_stack < stack) code->max_stack = (uint16_t)stack;
    move_handlers(code, embedding, call_start);
    VECTOR_FREE(bytes);
    return code;
}
