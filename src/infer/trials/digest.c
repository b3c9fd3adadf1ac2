#include "infer/trials/digest.h"

#include "base/hash.h"
#include "code/bytecodes.h"

// How far it follows lambdas inside one another. It follows a private method only from the method itself.
enum { DEEPEST_BODY = 4 };

static uint64_t body_digest(const Class *class, const Bytecode *code, unsigned depth);

static uint64_t member_digest(const Class *class, uint16_t index, unsigned depth) {
    MemberReference member = class_file_member(class->file, index);
    uint64_t hash = hash_text(member.descriptor);
    if (member.class_name == class->name) {
        const Field *field = class_declared_field(class, member.name, member.descriptor);
        const Method *method = class_declared_method(class, member.name, member.descriptor);
        if (field && field->access & ACC_PRIVATE) return hash_pair(hash, (uint64_t)(field - class->fields));
        if (method && method->access & ACC_PRIVATE) {
            bool is_followed = method->member->code && depth < (method->access & ACC_SYNTHETIC ? DEEPEST_BODY : 1);
            return is_followed ? hash_pair(hash, body_digest(class, method->member->code, depth + 1)) : hash;
        }
    }
    return hash_pair(hash_pair(hash, hash_text(member.name)), member.class_name ? hash_text(member.class_name) : 0);
}

static uint64_t constant_digest(const Class *class, uint16_t index, unsigned depth) {
    const Constant *constant = &class->file->constants[index];
    switch (constant->tag) {
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE: return hash_text(constant->text);
    case CONSTANT_METHOD_HANDLE: return member_digest(class, constant->first, depth);
    case CONSTANT_FIELD:
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
    case CONSTANT_DYNAMIC: return member_digest(class, index, depth);
    case CONSTANT_INVOKE_DYNAMIC: {
        const Bootstrap *bootstrap = &class->file->bootstraps[constant->first];
        uint64_t hash = member_digest(class, index, depth);
        for (uint16_t i = 0; i < bootstrap->argument_count; i++)
            hash = hash_pair(hash, constant_digest(class, bootstrap->arguments[i], depth));
        return hash;
    }
    default: return constant->bits;
    }
}

static bool names_constant(uint8_t opcode) {
    return (opcode >= BC_LDC && opcode <= BC_LDC2_W) || (opcode >= BC_GETSTATIC && opcode <= BC_NEW) ||
           opcode == BC_ANEWARRAY || opcode == BC_CHECKCAST || opcode == BC_INSTANCEOF || opcode == BC_MULTIANEWARRAY;
}

// Positions are counted in instructions, whose lengths depend on the order of the class's constants.
static uint64_t body_digest(const Class *class, const Bytecode *code, unsigned depth) {
    uint32_t *numbers = allocate((code->length + 1) * sizeof *numbers);
    for (uint32_t position = 0, count = 0; position < code->length; position = operation_at(code, position).next)
        numbers[position] = ++count;
    uint64_t hash = 0;
    for (uint32_t position = 0; position < code->length; position = operation_at(code, position).next) {
        Operation operation = operation_at(code, position);
        uint32_t targets = operation_target_count(operation);
        hash = hash_pair(hash_pair(hash, operation.opcode), targets ? 0 : (uint32_t)operation.value);
        hash = hash_pair(hash, names_constant(operation.opcode) ? constant_digest(class, operation.index, depth)
                                                                : operation.index);
        for (uint32_t i = 0; i < targets; i++)
            hash = hash_pair(hash_pair(hash, numbers[operation_target(code, operation, i)]),
                             i ? (uint32_t)operation_key(code, operation, i) : 0);
    }
    for (const ExceptionEntry *entry = code->exceptions; entry < code->exceptions + code->exception_count; entry++) {
        hash =
            hash_pair(hash_pair(hash_pair(hash, numbers[entry->start]), numbers[entry->end]), numbers[entry->handler]);
        if (entry->catch_type) hash = hash_pair(hash, constant_digest(class, entry->catch_type, depth));
    }
    free(numbers);
    return hash;
}

uint64_t code_digest(const Method *method) { return body_digest(method->owner, method->member->code, 0); }
