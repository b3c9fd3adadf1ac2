#include "infer/code/lambdas.h"

#include "base/map.h"
#include "code/bootstraps.h"
#include "infer/code/instructions.h"
#include "runtime/classes/loader.h"

static Lambda *read_lambda(Class *host, uint16_t index) {
    const ClassFile *file = host->file;
    if (bootstrap_class_name(file, index) != SYMBOL("java/lang/invoke/LambdaMetafactory")) return NULL;
    const Bootstrap *bootstrap = &file->bootstraps[file->constants[index].first];
    MemberReference site = class_file_member(file, index);
    const Constant *type = bootstrap_argument(file, bootstrap, 0, CONSTANT_METHOD_TYPE);
    const Constant *handle = bootstrap_argument(file, bootstrap, 1, CONSTANT_METHOD_HANDLE);
    Class *interface = type_seen_by(host, descriptor_result(site.descriptor));
    if (!type || !handle || handle->reference_kind < REF_INVOKE_VIRTUAL || !interface || !class_is_interface(interface))
        return NULL;
    Lambda *lambda = allocate(sizeof *lambda);
    *lambda = (Lambda){host, interface, {0}, site.name, type->text, site.descriptor, handle};
    for (uint16_t i = 3; i < bootstrap->argument_count; i++) {
        const Constant *marker = bootstrap_argument(file, bootstrap, i, CONSTANT_CLASS);
        Class *class = marker ? class_seen_by(host, marker->text) : NULL;
        if (class) VECTOR_PUSH(lambda->markers, class);
    }
    if (bootstrap->argument_count > 3) VECTOR_PUSH(lambda->markers, CLASS("java/io/Serializable"));
    return lambda;
}

const Lambda *lambda_at(Class *host, uint16_t index) {
    static Map known;
    if (host->file->constants[index].tag != CONSTANT_INVOKE_DYNAMIC) return NULL;
    uint64_t *slot = map_slot(&known, (uint64_t)handle_of(host) << 16 | index);
    if (!*slot) *slot = (uintptr_t)read_lambda(host, index);
    return (const Lambda *)(uintptr_t)*slot;
}

bool lambda_is_a(const Lambda *lambda, const Class *type) {
    VECTOR_EACH (marker, lambda->markers)
        if (class_is_subtype(*marker, type)) return true;
    return class_is_subtype(lambda->interface, type);
}

const Method *lambda_select_method(const Lambda *lambda, const Method *method) {
    if (method->name == lambda->name && method->descriptor == lambda->descriptor) return NULL;
    const Method *best = class_declared_method(CLASS("java/lang/Object"), method->name, method->descriptor);
    if (best && best->access & ACC_PUBLIC) return best;
    best = class_find_method(lambda->interface, method->name, method->descriptor);
    VECTOR_EACH (marker, lambda->markers) {
        const Method *other = class_find_method(*marker, method->name, method->descriptor);
        if (other && (!best || class_is_subtype(other->owner, best->owner))) best = other;
    }
    return best && !(best->access & ACC_ABSTRACT) ? best : NULL;
}
