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

const Method *callee_named_by(const Method *method, const Instruction *at) {
    if (at->op == OP_INVOKEDYNAMIC) return NULL;
    if (method->owner->resolved[at->c]) return method->owner->resolved[at->c];
    MemberReference member = class_file_member(method->owner->file, at->c);
    const Class *class =
        member.class_name[0] == '[' ? CLASS("java/lang/Object") : loader_peek(method->owner, member.class_name);
    return class ? class_find_method(class, member.name, member.descriptor) : NULL;
}
