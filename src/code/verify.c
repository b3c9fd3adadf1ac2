// Infers the types at the start of each block, and rejects code that misuses them (JVMS 4.9 and 4.10).
#include "classfile/descriptor.h"
#include "code/decoder.h"

#include <string.h>

typedef struct {
    Decoder *decoder;
    Type *locals, *stack;
    uint32_t block, depth;
    bool locals_changed; // since the handlers last saw them
    bool went_back;      // an earlier block must be visited again
} Verifier;

static bool is_wide(Type type) { return type == TYPE_LONG || type == TYPE_DOUBLE; }

static _Noreturn void mismatch(Verifier *verifier, const char *expected, Type found) {
    Decoder *decoder = verifier->decoder;
    decoder_reject(decoder, "%s expects %s but finds %s",
                   bytecode_info[decoder->code->bytes[decoder->position]].mnemonic, expected,
                   type_name(decoder, found));
}

static void require(Verifier *verifier, Type found, Type expected) {
    if (found == expected || type_is_assignable(verifier->decoder, found, expected)) return;
    mismatch(verifier, type_name(verifier->decoder, expected), found);
}

static void push(Verifier *verifier, Type type) {
    if (verifier->depth + 1 + is_wide(type) > verifier->decoder->code->max_stack) {
        decoder_reject(verifier->decoder, "the operand stack overflows");
    }
    verifier->stack[verifier->depth++] = type;
    if (is_wide(type)) verifier->stack[verifier->depth++] = TYPE_SECOND_HALF;
}

static void require_depth(Verifier *verifier, uint32_t slots) {
    if (verifier->depth < slots) decoder_reject(verifier->decoder, "the operand stack underflows");
}

// Takes a whole value.
static Type pop(Verifier *verifier) {
    require_depth(verifier, 1);
    verifier->depth -= verifier->stack[verifier->depth - 1] == TYPE_SECOND_HALF ? 2 : 1;
    return verifier->stack[verifier->depth];
}

static void pop_as(Verifier *verifier, Type expected) { require(verifier, pop(verifier), expected); }

// The letters are those of bytecodes.h.
static void require_letter(Verifier *verifier, Type found, char letter) {
    if (letter != 'A' && letter != 'R') {
        require(verifier, found, type_of_descriptor(verifier->decoder, &letter));
    } else if (found < (letter == 'A' ? TYPE_NULL : TYPE_NEW)) {
        mismatch(verifier, "a reference", found);
    }
}

static void pop_operands(Verifier *verifier, const char *letters) {
    for (size_t i = strlen(letters); i--;) require_letter(verifier, pop(verifier), letters[i]);
}

static Type pop_array(Verifier *verifier, const char *letters) {
    Type array = pop(verifier);
    if (!type_is_array_of(verifier->decoder, array, letters)) mismatch(verifier, "an array that it can use", array);
    return array;
}

static Type *local(Verifier *verifier, uint32_t index) {
    if (index >= verifier->decoder->code->max_locals) decoder_reject(verifier->decoder, "there is no local %u", index);
    return &verifier->locals[index];
}

static void set_local(Verifier *verifier, uint32_t index, Type type) {
    *local(verifier, index) = type;
    if (is_wide(type)) *local(verifier, index + 1) = TYPE_UNUSABLE;
    if (index && is_wide(verifier->locals[index - 1])) verifier->locals[index - 1] = TYPE_UNUSABLE;
    verifier->locals_changed = true;
}

static bool join_slots(Decoder *decoder, Type *known, const Type *arriving, size_t count, bool on_stack) {
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        if (known[i] == arriving[i]) continue;
        Type joined = type_join(decoder, known[i], arriving[i]);
        if (on_stack && joined == TYPE_UNUSABLE) {
            decoder_reject(decoder, "paths meet with %s and %s in one stack slot", type_name(decoder, known[i]),
                           type_name(decoder, arriving[i]));
        }
        changed |= joined != known[i];
        known[i] = joined;
    }
    return changed;
}

static void flow_with_stack(Verifier *verifier, uint32_t target, const Type *stack, uint32_t depth) {
    Decoder *decoder = verifier->decoder;
    Block *block = &decoder->blocks.items[target];
    size_t local_slots = decoder_local_slots(decoder), size = local_slots + depth;
    decoder_spend(decoder, size / 4 + 1);
    if (block->reached) {
        if (block->depth != depth) decoder_reject(decoder, "paths meet with stacks of different depth");
        Type *state = decoder->states.items + block->state;
        bool changed = join_slots(decoder, state, verifier->locals, local_slots, false);
        if (!join_slots(decoder, state + local_slots, stack, depth, true) && !changed) return;
    } else {
        decoder_limit(decoder, decoder->states.count + size, MAX_TABLE_ENTRIES, "pairs of a block and a variable");
        VECTOR_RESERVE(decoder->states, size);
        block->state = (uint32_t)decoder->states.count;
        block->depth = (uint16_t)depth;
        block->reached = true;
        decoder->states.count += size;
        memcpy(decoder->states.items + block->state, verifier->locals, local_slots * sizeof(Type));
        memcpy(decoder->states.items + block->state + local_slots, stack, depth * sizeof(Type));
    }
    block->pending = true;
    verifier->went_back |= target <= verifier->block;
}

static void flow_to_block(Verifier *verifier, uint32_t target) {
    flow_with_stack(verifier, target, verifier->stack, verifier->depth);
}

static void flow_to(Verifier *verifier, uint32_t position) {
    flow_to_block(verifier, flow_target(verifier->decoder, verifier->block, position));
}

static bool has_tag(const Decoder *decoder, uint16_t index, ConstantTag tag) {
    return index < decoder->file->constant_count && decoder->file->constants[index].tag == tag;
}

static void require_constant(Decoder *decoder, uint16_t index, bool is_right) {
    if (!is_right) decoder_reject(decoder, "constant %u is missing or of the wrong kind", index);
}

static Symbol class_constant(Decoder *decoder, uint16_t index) {
    require_constant(decoder, index, has_tag(decoder, index, CONSTANT_CLASS));
    return decoder->file->constants[index].text;
}

static Type throwable_type(const Decoder *decoder) { return type_of_class(decoder, SYMBOL("java/lang/Throwable")); }

static Type caught_type(Decoder *decoder, const ExceptionEntry *entry) {
    if (!entry->catch_type) return throwable_type(decoder);
    return type_of_class(decoder, class_constant(decoder, entry->catch_type));
}

static void flow_to_handlers(Verifier *verifier, const Span *span) {
    Decoder *decoder = verifier->decoder;
    for (uint32_t i = 0; i < span->cover_count; i++) {
        const ExceptionEntry *entry = &decoder->code->exceptions[decoder->covers.items[span->first_cover + i]];
        Type caught = caught_type(decoder, entry);
        flow_with_stack(verifier, flow_target(decoder, verifier->block, entry->handler), &caught, 1);
    }
    verifier->locals_changed = false;
}

static void verify_constant(Verifier *verifier, Operation operation) {
    Decoder *decoder = verifier->decoder;
    char letter = constant_type_letter(decoder->file, operation.index);
    require_constant(decoder, operation.index, letter && type_slots(letter) == 1U + (operation.opcode == BC_LDC2_W));
    Type type;
    switch (decoder->file->constants[operation.index].tag) {
    case CONSTANT_STRING: type = type_of_class(decoder, SYMBOL("java/lang/String")); break;
    case CONSTANT_CLASS: type = type_of_class(decoder, SYMBOL("java/lang/Class")); break;
    case CONSTANT_METHOD_HANDLE: type = type_of_class(decoder, SYMBOL("java/lang/invoke/MethodHandle")); break;
    case CONSTANT_METHOD_TYPE: type = type_of_class(decoder, SYMBOL("java/lang/invoke/MethodType")); break;
    case CONSTANT_DYNAMIC:
        type = type_of_descriptor(decoder, class_file_member(decoder->file, operation.index).descriptor);
        break;
    default: type = type_of_descriptor(decoder, &letter); break;
    }
    push(verifier, type);
}

static void verify_array_access(Verifier *verifier, uint8_t opcode) {
    static const char *const elements[] = {"I", "J", "F", "D", "L[", "BZ", "C", "S"};
    const BytecodeInfo *info = &bytecode_info[opcode];
    pop_operands(verifier, info->operands + 1);
    Type array = pop_array(verifier, elements[opcode - (opcode < BC_IASTORE ? BC_IALOAD : BC_IASTORE)]);
    if (opcode == BC_AALOAD) {
        push(verifier, type_element(verifier->decoder, array));
    } else if (info->result != 'V') {
        push(verifier, type_of_descriptor(verifier->decoder, &info->result));
    }
}

static void verify_shuffle(Verifier *verifier, const Shuffle *shuffle) {
    require_depth(verifier, shuffle->taken);
    verifier->depth -= shuffle->taken;
    Type taken[4] = {0};
    memcpy(taken, verifier->stack + verifier->depth, shuffle->taken * sizeof(Type));
    if (taken[0] == TYPE_SECOND_HALF || taken[shuffle->cut] == TYPE_SECOND_HALF) {
        mismatch(verifier, "whole values", TYPE_SECOND_HALF);
    }
    for (const char *digit = shuffle->given; *digit; digit++) {
        if (taken[*digit - '0'] != TYPE_SECOND_HALF) push(verifier, taken[*digit - '0']);
    }
}

static bool declares_field(Decoder *decoder, MemberReference field) {
    const ClassFile *file = decoder->file;
    decoder_spend(decoder, file->field_count);
    for (uint32_t i = 0; field.class_name == file->name && i < file->field_count; i++) {
        if (file->fields[i].name == field.name && file->fields[i].descriptor == field.descriptor) return true;
    }
    return false;
}

// A class may use another package's protected member only on its own kind. Arrays make `clone` public.
static void verify_protected(Verifier *verifier, Type object, MemberReference member) {
    Decoder *decoder = verifier->decoder;
    const ClassHierarchy *hierarchy = decoder->hierarchy;
    Type self = type_of_class(decoder, decoder->file->name);
    if (object == self || !hierarchy || !hierarchy->is_foreign_protected ||
        !hierarchy->is_foreign_protected(hierarchy->context, member) ||
        (member.name == SYMBOL("clone") && type_is_array_of(decoder, object, "ZBCSIJFDL["))) {
        return;
    }
    if (!type_is_assignable(decoder, object, self)) {
        decoder_reject(decoder, "the protected %s.%s is used on %s", member.class_name, member.name,
                       type_name(decoder, object));
    }
}

static void verify_field(Verifier *verifier, Operation operation) {
    Decoder *decoder = verifier->decoder;
    require_constant(decoder, operation.index, has_tag(decoder, operation.index, CONSTANT_FIELD));
    MemberReference field = class_file_member(decoder->file, operation.index);
    Type type = type_of_descriptor(decoder, field.descriptor);
    bool stores = operation.opcode == BC_PUTFIELD || operation.opcode == BC_PUTSTATIC;
    if (stores) pop_as(verifier, type);
    if (operation.opcode >= BC_GETFIELD) {
        Type object = pop(verifier);
        bool is_early_store = stores && object == TYPE_NEW_THIS && declares_field(decoder, field);
        if (!is_early_store) {
            require(verifier, object, type_of_class(decoder, field.class_name));
            verify_protected(verifier, object, field);
        }
    }
    if (!stores) push(verifier, type);
}

static void verify_construction(Verifier *verifier, Type object, Symbol constructor_class) {
    Decoder *decoder = verifier->decoder;
    if (!decoder->hierarchy) {
        require(verifier, object, TYPE_NULL);
        return;
    }
    if (object < TYPE_NEW || object > TYPE_NEW_THIS) mismatch(verifier, "an uninitialised object", object);
    Symbol made = decoder->file->name;
    if (object != TYPE_NEW_THIS) made = class_constant(decoder, operation_at(decoder->code, object - TYPE_NEW).index);
    if (constructor_class != made && (object != TYPE_NEW_THIS || constructor_class != decoder->file->super_name)) {
        decoder_reject(decoder, "a constructor of %s cannot initialise %s", constructor_class, made);
    }
    size_t size = decoder_local_slots(decoder) + verifier->depth;
    decoder_spend(decoder, size / 4);
    for (size_t i = 0; i < size; i++) {
        if (decoder->frame[i] == object) decoder->frame[i] = type_of_class(decoder, made);
    }
    verifier->locals_changed = true;
}

static bool suits_call(const Decoder *decoder, Operation operation) {
    switch (operation.opcode) {
    case BC_INVOKEDYNAMIC: return has_tag(decoder, operation.index, CONSTANT_INVOKE_DYNAMIC);
    case BC_INVOKEVIRTUAL: return has_tag(decoder, operation.index, CONSTANT_METHOD);
    case BC_INVOKEINTERFACE: return has_tag(decoder, operation.index, CONSTANT_INTERFACE_METHOD);
    default:
        return has_tag(decoder, operation.index, CONSTANT_METHOD) ||
               (has_tag(decoder, operation.index, CONSTANT_INTERFACE_METHOD) && decoder->file->major_version >= JAVA_8);
    }
}

static void verify_receiver(Verifier *verifier, uint8_t opcode, MemberReference callee) {
    Decoder *decoder = verifier->decoder;
    Type receiver = pop(verifier), owner = type_of_class(decoder, callee.class_name);
    if (callee.name[0] == '<') {
        verify_construction(verifier, receiver, callee.class_name);
        if (receiver != TYPE_NEW_THIS) verify_protected(verifier, owner, callee);
    } else if (opcode == BC_INVOKEINTERFACE) {
        require_letter(verifier, receiver, 'A'); // the call checks the rest when it runs
    } else if (opcode == BC_INVOKESPECIAL) {
        Type self = type_of_class(decoder, decoder->file->name);
        require(verifier, receiver, self);
        require(verifier, self, owner);
    } else {
        require(verifier, receiver, owner);
        verify_protected(verifier, receiver, callee);
    }
}

static bool is_self_or_direct_supertype(Decoder *decoder, Symbol name) {
    const ClassFile *file = decoder->file;
    decoder_spend(decoder, file->interface_count);
    for (unsigned i = 0; i < file->interface_count; i++) {
        if (file->interfaces[i] == name) return true;
    }
    return name == file->name || name == file->super_name;
}

static void verify_call(Verifier *verifier, Operation operation) {
    Decoder *decoder = verifier->decoder;
    require_constant(decoder, operation.index, suits_call(decoder, operation));
    MemberReference callee = class_file_member(decoder->file, operation.index);
    if (callee.name[0] == '<' && (operation.opcode != BC_INVOKESPECIAL || callee.name != SYMBOL("<init>"))) {
        decoder_reject(decoder, "%s cannot call %s", bytecode_info[operation.opcode].mnemonic, callee.name);
    }
    if (decoder->hierarchy && operation.opcode == BC_INVOKESPECIAL &&
        has_tag(decoder, operation.index, CONSTANT_INTERFACE_METHOD) &&
        !is_self_or_direct_supertype(decoder, callee.class_name)) {
        decoder_reject(decoder, "invokespecial names %s, which is not a direct superinterface", callee.class_name);
    }
    uint32_t slots = descriptor_parameter_slots(callee.descriptor);
    if (operation.opcode == BC_INVOKEINTERFACE && (uint32_t)operation.value != slots + 1) {
        decoder_reject(decoder, "the argument count of invokeinterface disagrees with its descriptor");
    }
    require_depth(verifier, slots);
    verifier->depth -= slots;
    const Type *argument = verifier->stack + verifier->depth;
    const char *type = callee.descriptor + 1;
    for (; *type != ')'; argument += type_slots(*type), type = descriptor_skip(type)) {
        require(verifier, *argument, type_of_descriptor(decoder, type));
    }
    if (operation.opcode != BC_INVOKESTATIC && operation.opcode != BC_INVOKEDYNAMIC) {
        verify_receiver(verifier, operation.opcode, callee);
    }
    if (type[1] != 'V') push(verifier, type_of_descriptor(decoder, type + 1));
}

static void verify_return(Verifier *verifier, uint8_t opcode) {
    Decoder *decoder = verifier->decoder;
    const char *result = descriptor_result(decoder->method->descriptor);
    if ((opcode == BC_RETURN) != (*result == 'V'))
        decoder_reject(decoder, "the return does not suit the method's type");
    if (opcode != BC_RETURN) {
        Type value = pop(verifier);
        require_letter(verifier, value, bytecode_info[opcode].operands[0]);
        require(verifier, value, type_of_descriptor(decoder, result));
    }
    if (verifier->locals[decoder->code->max_locals] < TYPE_NULL) {
        decoder_reject(decoder, "a constructor returns before it has called another");
    }
}

static void verify_allocation(Verifier *verifier, Operation operation) {
    Decoder *decoder = verifier->decoder;
    if (operation.opcode == BC_NEWARRAY) {
        if (!operation.value) decoder_reject(decoder, "newarray names no primitive type");
        pop_as(verifier, TYPE_INT);
        push(verifier, type_of_descriptor(decoder, (char[]){'[', (char)operation.value, 0}));
        return;
    }
    Symbol name = class_constant(decoder, operation.index);
    size_t dimensions = strspn(name, "[");
    if (operation.opcode == BC_NEW) {
        if (dimensions) decoder_reject(decoder, "new cannot make an array");
        push(verifier, decoder->hierarchy ? TYPE_NEW + operation.position : TYPE_NULL);
    } else if (operation.opcode == BC_ANEWARRAY) {
        if (dimensions >= 255) decoder_reject(decoder, "an array has more than 255 dimensions");
        pop_as(verifier, TYPE_INT);
        if (decoder->hierarchy) name = dimensions ? symbol_format("[%s", name) : symbol_format("[L%s;", name);
        push(verifier, type_of_class(decoder, name));
    } else {
        if (!operation.value || (size_t)operation.value > dimensions) {
            decoder_reject(decoder, "%s cannot be made with %d lengths", name, operation.value);
        }
        for (int32_t i = 0; i < operation.value; i++) pop_as(verifier, TYPE_INT);
        push(verifier, type_of_class(decoder, name));
    }
}

static bool is_return_address(Type type) { return type >= TYPE_RETURN_ADDRESS && type < TYPE_NEW; }

static void verify_subroutine_jump(Verifier *verifier, Operation operation) {
    Decoder *decoder = verifier->decoder;
    uint32_t target = decoder->blocks.items[verifier->block].successor;
    if (operation.opcode == BC_JSR) {
        if (target == NONE) target = flow_call_subroutine(decoder, verifier->block, operation);
        push(verifier, TYPE_RETURN_ADDRESS + target / (uint32_t)decoder->spans.count);
    } else {
        Type address = *local(verifier, operation.index);
        if (!is_return_address(address)) mismatch(verifier, "a return address", address);
        target = flow_leave_subroutine(decoder, address - TYPE_RETURN_ADDRESS);
    }
    decoder->blocks.items[verifier->block].successor = target;
    flow_to_block(verifier, target);
}

static void verify_local_access(Verifier *verifier, Operation operation) {
    const BytecodeInfo *info = &bytecode_info[operation.opcode];
    bool loads = operation.opcode <= BC_ALOAD;
    Type type = loads ? *local(verifier, operation.index) : pop(verifier);
    if (operation.opcode != BC_ASTORE || !is_return_address(type)) {
        const char *letter = loads ? &info->result : info->operands;
        require_letter(verifier, type, (char)(*letter == 'A' ? 'R' : *letter));
    }
    if (loads) {
        push(verifier, type);
    } else {
        set_local(verifier, operation.index, type);
    }
}

static void verify_operation(Verifier *verifier, Operation operation) {
    Decoder *decoder = verifier->decoder;
    const BytecodeInfo *info = &bytecode_info[operation.opcode];
    switch (operation.opcode) {
    case BC_ACONST_NULL: push(verifier, TYPE_NULL); break;
    case BC_LDC:
    case BC_LDC2_W: verify_constant(verifier, operation); break;
    case BC_ILOAD ... BC_ALOAD:
    case BC_ISTORE ... BC_ASTORE: verify_local_access(verifier, operation); break;
    case BC_IALOAD ... BC_SALOAD:
    case BC_IASTORE ... BC_SASTORE: verify_array_access(verifier, operation.opcode); break;
    case BC_POP ... BC_SWAP: verify_shuffle(verifier, bytecode_shuffle(operation.opcode)); break;
    case BC_IINC: require(verifier, *local(verifier, operation.index), TYPE_INT); break;
    case BC_JSR:
    case BC_RET: verify_subroutine_jump(verifier, operation); break;
    case BC_IRETURN ... BC_RETURN: verify_return(verifier, operation.opcode); break;
    case BC_GETSTATIC ... BC_PUTFIELD: verify_field(verifier, operation); break;
    case BC_INVOKEVIRTUAL ... BC_INVOKEDYNAMIC: verify_call(verifier, operation); break;
    case BC_NEW ... BC_ANEWARRAY:
    case BC_MULTIANEWARRAY: verify_allocation(verifier, operation); break;
    case BC_ARRAYLENGTH:
        pop_array(verifier, "ZBCSIJFDL[");
        push(verifier, TYPE_INT);
        break;
    case BC_ATHROW: pop_as(verifier, throwable_type(decoder)); break;
    case BC_CHECKCAST:
    case BC_INSTANCEOF: {
        Type tested = type_of_class(decoder, class_constant(decoder, operation.index));
        pop_operands(verifier, info->operands);
        push(verifier, operation.opcode == BC_CHECKCAST ? tested : TYPE_INT);
        break;
    }
    default:
        pop_operands(verifier, info->operands);
        if (info->result != 'V') push(verifier, type_of_descriptor(decoder, &info->result));
        break;
    }
}

static void verify_block(Verifier *verifier) {
    Decoder *decoder = verifier->decoder;
    Block *block = &decoder->blocks.items[verifier->block];
    const Span *span = block_span(decoder, verifier->block);
    size_t size = decoder_local_slots(decoder) + block->depth;
    decoder_spend(decoder, size / 4 + span->end - span->start);
    memcpy(decoder->frame, decoder->states.items + block->state, size * sizeof(Type));
    block->pending = false;
    verifier->depth = block->depth;
    verifier->locals_changed = true;

    Operation operation = {.next = span->start};
    while (operation.next < span->end) {
        decoder->position = operation.next;
        operation = operation_at(decoder->code, operation.next);
        if (verifier->locals_changed) flow_to_handlers(verifier, span);
        verify_operation(verifier, operation);
    }
    if (operation.opcode == BC_JSR) return;
    for (uint32_t i = 0; i < operation_target_count(operation); i++) {
        flow_to(verifier, (uint32_t)operation_target(decoder->code, operation, i));
    }
    if (bytecode_falls_through(operation.opcode)) flow_to(verifier, operation.next);
}

static void enter_method(Verifier *verifier) {
    Decoder *decoder = verifier->decoder;
    const Member *method = decoder->method;
    Type self = type_of_class(decoder, decoder->file->name);
    if (decoder->hierarchy && method->name == SYMBOL("<init>") && decoder->file->super_name) self = TYPE_NEW_THIS;
    verifier->locals[decoder->code->max_locals] = self;
    uint32_t slot = 0;
    if (!(method->access & ACC_STATIC)) set_local(verifier, slot++, self);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        set_local(verifier, slot, type_of_descriptor(decoder, type));
        slot += type_slots(*type);
    }
    flow_to_block(verifier, 0);
}

static void verify_catch_types(Decoder *decoder) {
    for (uint32_t i = 0; i < decoder->code->exception_count; i++) {
        const ExceptionEntry *entry = &decoder->code->exceptions[i];
        decoder->position = entry->handler;
        if (!decoder->code->max_stack) decoder_reject(decoder, "the operand stack has no room for an exception");
        Type caught = caught_type(decoder, entry);
        if (!type_is_assignable(decoder, caught, throwable_type(decoder))) {
            decoder_reject(decoder, "a handler catches %s, which is not a Throwable", type_name(decoder, caught));
        }
    }
}

void verify_method(Decoder *decoder) {
    verify_catch_types(decoder);
    decoder->position = 0;
    decoder->frame = allocate((decoder_local_slots(decoder) + decoder->code->max_stack) * sizeof(Type));
    Verifier verifier = {decoder, decoder->frame, .stack = decoder->frame + decoder_local_slots(decoder)};
    enter_method(&verifier);
    while (verifier.went_back) {
        verifier.went_back = false;
        decoder_spend(decoder, decoder->blocks.count);
        for (verifier.block = 0; verifier.block < decoder->blocks.count; verifier.block++) {
            if (decoder->blocks.items[verifier.block].pending) verify_block(&verifier);
        }
    }
}
