// Decodes a method again, and looks up what its constants name.
#include "infer/code/instructions.h"

#include "base/map.h"
#include "runtime/classes/loader.h"

const Code *instructions_of(const Method *method) {
    static Map decoded;
    if (!method->member || !method->member->code) return NULL;
    uint64_t *slot = map_slot(&decoded, handle_of(method));
    Error ignored;
    if (!*slot) *slot = handle_of(code_decode(method->owner->file, method->member, NULL, &ignored));
    return handle_target((Handle)*slot);
}

const Field *field_named_by(const Method *method, const Instruction *at) {
    if (method->owner->resolved[at->c]) return method->owner->resolved[at->c];
    MemberReference member = class_file_member(method->owner->file, at->c);
    const Class *class = loader_peek(method->owner, member.class_name);
    return class ? class_find_field(class, member.name, member.descriptor) : NULL;
}

const Method *method_of_constant(const Class *context, uint16_t index) {
    if (context->resolved[index]) return context->resolved[index];
    MemberReference member = class_file_member(context->file, index);
    const Class *class =
        member.class_name[0] == '[' ? CLASS("java/lang/Object") : loader_peek(context, member.class_name);
    return class ? class_find_method(class, member.name, member.descriptor) : NULL;
}

const Method *callee_named_by(const Method *method, const Instruction *at) {
    return at->op == OP_INVOKEDYNAMIC ? NULL : method_of_constant(method->owner, at->c);
}

Class *class_seen_by(const Class *context, Symbol name) {
    return name[0] == '[' ? type_seen_by(context, name) : loader_peek(context, name);
}

Class *type_seen_by(const Class *context, const char *type) {
    if (*type == 'L') return loader_peek(context, descriptor_class_name(type));
    if (*type != '[') return loader_primitive(*type);
    Class *element = type_seen_by(context, type + 1);
    return element ? loader_array_of(element) : NULL;
}

Class *class_made_by(const Method *method, const Instruction *at) {
    if (at->op == OP_NEWARRAY) return loader_array_of(loader_primitive((char)at->c));
    Class *class = class_seen_by(method->owner, method->owner->file->constants[at->c].text);
    return class && at->op == OP_ANEWARRAY ? loader_array_of(class) : class;
}

unsigned argument_count(Symbol descriptor) {
    unsigned count = 1;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type)) count++;
    return count;
}

const char *argument_type(Symbol descriptor, unsigned number) {
    INVARIANT(number > 0 && number < argument_count(descriptor));
    const char *type = descriptor + 1;
    while (--number) type = descriptor_skip(type);
    return type;
}

Symbol call_descriptor(const Method *method, const Instruction *at) {
    return class_file_member(method->owner->file, at->c).descriptor;
}

unsigned argument_register(const Method *method, const Instruction *at, unsigned number) {
    unsigned found = at->a + (number && call_has_receiver(at));
    for (const char *type = call_descriptor(method, at) + 1; number > 1; number--, type = descriptor_skip(type))
        found += type_slots(*type);
    return found;
}

Symbol bootstrap_class_name(const ClassFile *file, uint16_t index) {
    const Bootstrap *bootstrap = &file->bootstraps[file->constants[index].first];
    return class_file_member(file, file->constants[bootstrap->method_handle].first).class_name;
}
