#include "runtime/classes/resolve.h"

#include "base/hash.h"
#include "base/map.h"
#include "runtime/classes/class_bytes.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/mirror.h"
#include "runtime/classes/modules.h"
#include "runtime/classes/package_access.h"
#include "runtime/classes/transformation.h"
#include "runtime/memory/guest_string.h"
#include "runtime/threads/exception.h"
#include "runtime/vm.h"

static void *remember(Class *context, uint16_t index, void *resolved) {
    log_linking(context, &context->resolved[index], sizeof(void *));
    return context->resolved[index] = resolved;
}

bool reject_class(Thread *thread, bool is_dynamic, const char *error_class, const char *reason) {
    if (is_dynamic) return throw_new(thread, error_class, "%s", reason);
    return vm_bad_input("%s: %s", strrchr(error_class, '/') + 1, reason);
}

Class *resolve_class(Thread *thread, Class *context, uint16_t index) {
    if (context->resolved[index]) return context->resolved[index];
    Class *class = loader_resolve(thread, context, context->file->constants[index].text);
    if (!class) return NULL;
    context->uses_dynamic |= class->is_dynamic || class->needs_late_jar;
    const Class *base = class;
    while (base->element) base = base->element;
    if (!context->is_trusted && !(base->access & ACC_PUBLIC) && !classes_share_package(context, base)) {
        throw_new(thread, "java/lang/IllegalAccessError", "failed to access class %s from class %s (%s)",
                  class_java_name(base), class_java_name(context), classes_whereabouts(base, context));
        return NULL;
    }
    if (!context->is_trusted && !(package_access_check(thread, context, base) && modules_permit(thread, context, base)))
        return NULL;
    return remember(context, index, class);
}

static bool lists_nest_member(const Class *host, const Class *class) {
    const Attribute *members = attribute_find(host->file->attributes, SYMBOL("NestMembers"));
    return members && attribute_lists_class(host->file, members, class->name);
}

Class *resolve_nest_host(Thread *thread, Class *class) {
    if (class->host) return resolve_nest_host(thread, class->host);
    const Attribute *claim = class->file ? attribute_find(class->file->attributes, SYMBOL("NestHost")) : NULL;
    if (!claim || class->is_hidden || class->lacks_nest_host) return class;
    Symbol name = class->file->constants[read_u16(claim->data)].text;
    Class *host = loader_peek(class, name);
    if (!host && class->loader == LOADER_APPLICATION && transformation_takes_loading(name) && class_bytes_source(name))
        return loader_resolve(thread, class, name), NULL;
    if (!host && class->loader > LOADER_APPLICATION) {
        Slot arguments[] = {class_mirror(class), class_loader_object(class), string_new(class_name_dotted(name))};
        thread_call(thread, METHOD("java/lang/VmLinker", "loadNestHost"), arguments, FRAME_RETRY);
        return NULL;
    }
    return host && host->file && classes_share_package(host, class) && lists_nest_member(host, class) ? host : class;
}

static bool check_access(Thread *thread, Class *context, Class *owner, unsigned access, Symbol name,
                         Symbol descriptor) {
    if (context->is_trusted || access & ACC_PUBLIC || context == owner) return true;
    if (access & ACC_PRIVATE) {
        const Class *own_host = resolve_nest_host(thread, context);
        const Class *other_host = own_host ? resolve_nest_host(thread, owner) : NULL;
        if (!other_host) return false;
        if (own_host == other_host) return true;
    } else if (classes_share_package(context, owner) || (access & ACC_PROTECTED && class_is_subtype(context, owner))) {
        return true;
    }
    const char *visibility = access & ACC_PRIVATE ? "private " : access & ACC_PROTECTED ? "protected " : "";
    Symbol member = *descriptor == '(' ? symbol_format("method '%s'", method_source_name(owner, name, descriptor))
                                       : symbol_format("field %s.%s", class_java_name(owner), name);
    return throw_new(thread, "java/lang/IllegalAccessError", "class %s tried to access %s%s (%s)",
                     class_java_name(context), visibility, member, classes_whereabouts(context, owner));
}

bool throw_missing_field(Thread *thread, const Class *class, Symbol name, Symbol descriptor) {
    const char *error = "java/lang/NoSuchFieldError";
    if (vm.jdk.release < 21) return throw_new(thread, error, "%s", name);
    return throw_new(thread, error, "Class %s does not have member field '%s %s'", class_java_name(class),
                     descriptor_source_name(descriptor), name);
}

Field *resolve_field(Thread *thread, Class *context, uint16_t index) {
    if (context->resolved[index]) return context->resolved[index];
    const Class *class = resolve_class(thread, context, context->file->constants[index].first);
    if (!class) return NULL;
    MemberReference reference = class_file_member(context->file, index);
    Field *field = class_find_field(class, reference.name, reference.descriptor);
    if (!field) return throw_missing_field(thread, class, reference.name, reference.descriptor), NULL;
    if (!check_access(thread, context, field->owner, field->access, field->name, field->descriptor) ||
        !loaders_constrain(thread, context, field->owner, field->descriptor)) {
        return NULL;
    }
    return remember(context, index, field);
}

bool method_is_polymorphic(const Method *method) {
    Symbol owner = method->owner->name;
    return (method->access & (ACC_NATIVE | ACC_VARARGS)) == (ACC_NATIVE | ACC_VARARGS) &&
           (owner == SYMBOL("java/lang/invoke/MethodHandle") || owner == SYMBOL("java/lang/invoke/VarHandle"));
}

// A dynamic class is linked again on every path, so the copies are kept.
Method *method_for_site(const Method *declared, Class *caller, Symbol descriptor, uint64_t id) {
    static IN_IMAGE Map copies = {.in_arena = true};
    uint64_t *slot = map_slot(&copies, id | 1);
    if (*slot) return handle_target((Handle)*slot);
    Method *copy = arena_copy(declared, sizeof *declared);
    *slot = handle_of(copy);
    copy->descriptor = descriptor;
    copy->argument_slots = (uint16_t)(descriptor_parameter_slots(descriptor) + !(copy->access & ACC_STATIC));
    copy->id = id;
    copy->caller = caller;
    copy->stub = NULL;
    return copy;
}

Method *resolve_polymorphic(const Class *class, Class *context, Symbol name, Symbol descriptor) {
    const Method *declared = class->in_jdk ? class_declared_method(class, name, NULL) : NULL;
    if (!declared || !method_is_polymorphic(declared)) return NULL;
    uint64_t id = hash_pair(hash_pair(context->id, declared->id), symbol_hash(descriptor));
    return method_for_site(declared, context, descriptor, id);
}

Method *resolve_method(Thread *thread, Class *context, uint16_t index) {
    if (context->resolved[index]) return context->resolved[index];
    const Constant *constant = &context->file->constants[index];
    const Class *class = resolve_class(thread, context, constant->first);
    if (!class) return NULL;
    if (!context->is_trusted && class_is_interface(class) != (constant->tag == CONSTANT_INTERFACE_METHOD)) {
        throw_new(thread, "java/lang/IncompatibleClassChangeError", "Found %s %s, but %s was expected",
                  class_is_interface(class) ? "interface" : "class", class_java_name(class),
                  class_is_interface(class) ? "class" : "interface");
        return NULL;
    }
    MemberReference reference = class_file_member(context->file, index);
    Method *method = resolve_polymorphic(class, context, reference.name, reference.descriptor);
    if (!method) method = class_find_method(class, reference.name, reference.descriptor);
    if (!method || (reference.name[0] == '<' && method->owner != class)) {
        throw_new(thread, "java/lang/NoSuchMethodError", "'%s'",
                  method_source_name(class, reference.name, reference.descriptor));
        return NULL;
    }
    bool is_array_clone = class_is_array(class) && reference.name == SYMBOL("clone");
    if (!is_array_clone &&
        !check_access(thread, context, method->owner, method->access, method->name, method->descriptor)) {
        return NULL;
    }
    if (!method->caller && !loaders_constrain(thread, context, method->owner, method->descriptor)) return NULL;
    return remember(context, index, method);
}

Method *resolve_virtual(Thread *thread, Class *receiver, Method *resolved) {
    Method *method = class_select_method(receiver, resolved);
    if (method && method->access & ACC_ABSTRACT) {
        throw_new(thread, "java/lang/AbstractMethodError",
                  "Receiver class %s does not define or inherit an implementation of the resolved method "
                  "'abstract %s' of %s %s.",
                  class_java_name(receiver), method_source_name(NULL, resolved->name, resolved->descriptor),
                  class_is_interface(resolved->owner) ? "interface" : "abstract class",
                  class_java_name(resolved->owner));
        return NULL;
    }
    if (method) return method;
    if (class_is_subtype(receiver, resolved->owner)) {
        throw_new(thread, "java/lang/IncompatibleClassChangeError", "Conflicting default methods: %s.%s",
                  class_java_name(resolved->owner), resolved->name);
    } else {
        throw_new(thread, "java/lang/IncompatibleClassChangeError",
                  "Class %s does not implement the requested interface %s", class_java_name(receiver),
                  class_java_name(resolved->owner));
    }
    return NULL;
}
