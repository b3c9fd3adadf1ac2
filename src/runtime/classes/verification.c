#include "runtime/classes/verification.h"

#include "runtime/classes/loader.h"
#include "runtime/classes/resolve.h"
#include "runtime/classes/scopes.h"
#include "runtime/threads/exception.h"
#include "runtime/vm.h"

typedef struct {
    Thread *thread;
    Class *class;
    bool is_interrupted; // loading did not complete, so the verifier's answer counts for nothing
} Inquiry;

static bool describe(void *context, Symbol name, Symbol *super_name, bool *is_interface) {
    Inquiry *inquiry = context;
    const Class *class = inquiry->is_interrupted ? NULL : loader_resolve(inquiry->thread, inquiry->class, name);
    inquiry->is_interrupted = !class;
    if (!class) return false;
    inquiry->class->uses_dynamic |= class->is_dynamic || class->needs_late_jar;
    *super_name = class->file->super_name;
    *is_interface = class_is_interface(class);
    return true;
}

static bool is_foreign_protected(void *context, MemberReference member) {
    const Class *class = ((const Inquiry *)context)->class, *named = class->super;
    while (named && named->name != member.class_name) named = named->super;
    if (!named) return false;
    const Method *method = *member.descriptor == '(' ? class_find_method(named, member.name, member.descriptor) : NULL;
    const Field *field = *member.descriptor == '(' ? NULL : class_find_field(named, member.name, member.descriptor);
    if (method) return method->access & ACC_PROTECTED && !classes_share_package(class, method->owner);
    return field && field->access & ACC_PROTECTED && !classes_share_package(class, field->owner);
}

static bool reject_method(Thread *thread, const Class *owner, const Error *reason) {
    if (strstr(reason->text, CODE_TOO_LARGE)) return vm_unsupported("%s", reason->text);
    return reject_class(thread, owner->is_dynamic || owner->original, "java/lang/VerifyError", reason->text);
}

// Each call of a loader starts this again, so it remembers how far it has come.
static bool verify_methods(Thread *thread, Class *class) {
    Inquiry inquiry = {.thread = thread, .class = class};
    ClassHierarchy hierarchy = {&inquiry, describe, is_foreign_protected};
    undo_log_host(&class->verified_method_count, sizeof class->verified_method_count);
    for (; class->verified_method_count < class->method_count; class->verified_method_count++) {
        const Member *method = &class->file->methods[class->verified_method_count];
        Error reason;
        bool is_sound = !method->code || code_verify(class->file, method, &hierarchy, &reason);
        if (inquiry.is_interrupted) return false;
        if (!is_sound) return reject_method(thread, class, &reason);
    }
    return true;
}

// A caller knows the supertype's descriptor, and the method that runs may come from another loader.
static bool constrain_overriders(Thread *thread, Class *class, const Class *supertype) {
    for (Method *method = supertype->methods; method < supertype->methods + supertype->method_count; method++) {
        if (method->access & (ACC_STATIC | ACC_PRIVATE | ACC_FINAL) || method->name[0] == '<') continue;
        const Method *selected = class_select_method(class, method);
        if (selected && !loaders_constrain(thread, selected->owner, supertype, method->descriptor)) return false;
    }
    return true;
}

bool class_verify(Thread *thread, Class *class) {
    if (class->is_verified || class->is_trusted || !class->file) return true;
    if (!class_verify(thread, class->super)) return false;
    for (unsigned i = 0; i < class->interface_count; i++) {
        if (!class_verify(thread, class->interfaces[i])) return false;
    }
    if (!verify_methods(thread, class)) return false;
    for (unsigned i = 0; class->loader > LOADER_APPLICATION && i < class->depth + class->all_interface_count; i++) {
        const Class *supertype = i < class->depth ? class->ancestors[i] : class->all_interfaces[i - class->depth];
        if (!constrain_overriders(thread, class, supertype)) return false;
    }
    log_linking(class, &class->is_verified, sizeof class->is_verified);
    class->is_verified = true;
    return true;
}

// No method runs before its class is verified, so the decoder need not tell references apart.
bool method_decode(Thread *thread, Method *method) {
    if (method->code) return true;
    Class *owner = method->owner;
    if (method->access & ACC_NATIVE) {
        return vm_unsupported("the native method %s.%s%s", class_java_name(owner), method->name, method->descriptor);
    }
    if (!method->member->code) {
        return throw_new(thread, "java/lang/AbstractMethodError", "'%s'",
                         method_source_name(owner, method->name, method->descriptor));
    }
    Error reason;
    // Programs expect a weak reference to outlast the variable. An analysis wants few live registers; see scopes.h.
    bool keeps_locals = !owner->in_jdk && !phase_is_analysis() && !vm.shadows;
    method->code = keeps_locals ? code_decode_keeping_locals(owner->file, method->member, &reason)
                                : code_decode(owner->file, method->member, NULL, &reason);
    if (method->code && !owner->in_jdk && vm.is_checking && vm.revision >= REVISION_FAITHFUL) scopes_admit(method);
    return method->code || reject_method(thread, owner, &reason);
}
