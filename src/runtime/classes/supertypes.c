#include "runtime/classes/supertypes.h"

#include "base/map.h"

#define INCOMPATIBLE "java/lang/IncompatibleClassChangeError"
#define OBJECTION(error_class, ...) (error_set(reason, __VA_ARGS__), error_class)

static bool permits(const Class *supertype, const Class *class) {
    const Attribute *permitted = attribute_find(supertype->file->attributes, SYMBOL("PermittedSubclasses"));
    if (!permitted) return true;
    return supertype->loader == class->loader &&
           (class->file->access & ACC_PUBLIC || classes_share_package(class, supertype)) &&
           attribute_lists_class(supertype->file, permitted, class->name);
}

static const char *supertype_objection(const Class *class, const Class *supertype, bool as_interface, Error *reason) {
    Symbol name = class_name_dotted(class->name), other = class_java_name(supertype);
    if (as_interface && !class_is_interface(supertype)) {
        return OBJECTION(INCOMPATIBLE, "class %s can not implement %s, because it is not an interface", name, other);
    }
    if (!as_interface && class_is_interface(supertype)) {
        return OBJECTION(INCOMPATIBLE, "class %s has interface %s as super class", name, other);
    }
    if (supertype->access & ACC_FINAL) {
        return OBJECTION(INCOMPATIBLE, "class %s cannot inherit from final class %s", name, other);
    }
    if (!permits(supertype, class)) {
        return OBJECTION(INCOMPATIBLE, "class %s cannot %s %s", name,
                         as_interface ? "implement sealed interface" : "inherit from sealed class", other);
    }
    if (!(supertype->access & ACC_PUBLIC) && !classes_share_package(class, supertype)) {
        return OBJECTION("java/lang/IllegalAccessError", "class %s cannot access its super%s %s", name,
                         as_interface ? "interface" : "class", other);
    }
    return NULL;
}

static const Method *overridden_final(const Class *class, const Member *method) {
    if (method->access & (ACC_PRIVATE | ACC_STATIC) || method->name[0] == '<') return NULL;
    for (const Class *super = class->super; super; super = super->super) {
        const Method *old = class_declared_method(super, method->name, method->descriptor);
        if (!old || (old->access & (ACC_FINAL | ACC_PRIVATE | ACC_STATIC)) != ACC_FINAL) continue;
        if (old->access & (ACC_PUBLIC | ACC_PROTECTED) || classes_share_package(class, super)) return old;
    }
    return NULL;
}

bool supertypes_are_too_many(const Class *class) {
    Map seen = {0};
    for (unsigned i = !class->super; i <= class->interface_count && seen.count <= MAX_SUPERTYPES; i++) {
        const Class *direct = i ? class->interfaces[i - 1] : class->super;
        *map_slot(&seen, handle_of(direct)) = 1;
        for (unsigned j = 0; j < direct->all_interface_count; j++) {
            *map_slot(&seen, handle_of(direct->all_interfaces[j])) = 1;
        }
    }
    size_t count = seen.count + (class->super ? class->super->depth : 0);
    map_free(&seen);
    return count > MAX_SUPERTYPES;
}

const char *supertypes_objection(const Class *class, Error *reason) {
    if (class->is_trusted) return NULL;
    const char *error_class = supertype_objection(class, class->super, false, reason);
    for (unsigned i = 0; !error_class && i < class->interface_count; i++) {
        error_class = supertype_objection(class, class->interfaces[i], true, reason);
    }
    for (unsigned i = 0; !error_class && i < class->file->method_count; i++) {
        const Method *old = overridden_final(class, &class->file->methods[i]);
        if (!old) continue;
        return OBJECTION(INCOMPATIBLE, "class %s overrides final method %s.%s%s", class_name_dotted(class->name),
                         class_java_name(old->owner), old->name, old->descriptor);
    }
    return error_class;
}
