// Subtyping, and the lookup and selection of members.
#include "runtime/classes/class.h"

#include "base/map.h"
#include "base/text.h"

#include <stdlib.h>

bool class_is_subtype_slow(Class *from, const Class *to) {
    if (class_is_array(to)) {
        return type_is_reference(from->element_type) && type_is_reference(to->element_type) &&
               class_is_subtype(from->element, to->element);
    }
    if (!class_is_interface(to)) return false;
    for (unsigned i = 0; i < from->all_interface_count; i++) {
        if (from->all_interfaces[i] != to) continue;
        from->known_interface = to;
        return true;
    }
    return false;
}

Field *class_declared_field(const Class *class, Symbol name, Symbol descriptor) {
    for (unsigned i = 0; i < class->field_count; i++) {
        Field *field = &class->fields[i];
        if (field->name == name && (!descriptor || field->descriptor == descriptor)) return field;
    }
    return NULL;
}

Method *class_declared_method(const Class *class, Symbol name, Symbol descriptor) {
    for (unsigned i = 0; i < class->method_count; i++) {
        Method *method = &class->methods[i];
        if (method->name == name && (!descriptor || method->descriptor == descriptor)) return method;
    }
    return NULL;
}

Field *class_find_field(const Class *class, Symbol name, Symbol descriptor) {
    for (; class; class = class->super) {
        Field *field = class_declared_field(class, name, descriptor);
        for (unsigned i = 0; !field && i < class->own_interface_count; i++) {
            field = class_declared_field(class->all_interfaces[i], name, descriptor);
        }
        if (field) return field;
    }
    return NULL;
}

static Method *inheritable_method(const Class *class, Symbol name, Symbol descriptor) {
    Method *method = class_declared_method(class, name, descriptor);
    return method && !(method->access & (ACC_PRIVATE | ACC_STATIC)) ? method : NULL;
}

static bool is_maximally_specific(const Class *class, const Method *method) {
    for (unsigned i = 0; i < class->all_interface_count; i++) {
        Class *other = class->all_interfaces[i];
        if (other != method->owner && class_is_subtype(other, method->owner) &&
            inheritable_method(other, method->name, method->descriptor)) {
            return false;
        }
    }
    return true;
}

// A maximally specific method of the superinterfaces, a default one if there is any.
static Method *interface_method(const Class *class, Symbol name, Symbol descriptor, unsigned *default_count) {
    Method *best = NULL;
    *default_count = 0;
    for (unsigned i = 0; i < class->all_interface_count; i++) {
        Method *method = inheritable_method(class->all_interfaces[i], name, descriptor);
        if (!method || !is_maximally_specific(class, method)) continue;
        bool is_default = !(method->access & ACC_ABSTRACT);
        *default_count += is_default;
        if (!best || is_default) best = method;
    }
    return best;
}

Method *class_find_method(const Class *class, Symbol name, Symbol descriptor) {
    Method *method = class_declared_method(class, name, descriptor);
    if (method) return method;
    for (const Class *step = class->super; step; step = step->super) {
        method = class_declared_method(step, name, descriptor);
        // An interface sees only the public instance methods of Object.
        if (method && (!class_is_interface(class) || (method->access & (ACC_PUBLIC | ACC_STATIC)) == ACC_PUBLIC))
            return method;
    }
    unsigned default_count = 0;
    return interface_method(class, name, descriptor, &default_count);
}

static size_t package_length(Symbol name) {
    const char *slash = strrchr(name, '/');
    return slash ? (size_t)(slash - name) : 0;
}

bool classes_share_package(const Class *first, const Class *second) {
    size_t length = package_length(first->name);
    return first->loader == second->loader && length == package_length(second->name) &&
           !memcmp(first->name, second->name, length);
}

static Method *select_uncached(Class *receiver, Method *resolved) {
    if (!class_is_subtype(receiver, resolved->owner)) return NULL;
    if (resolved->access & ACC_PRIVATE) return resolved;
    // Walking down follows overriding through packages: once a wider method overrides, anyone may.
    bool from_interface = class_is_interface(resolved->owner);
    bool is_open = resolved->access & (ACC_PUBLIC | ACC_PROTECTED);
    Method *selected = from_interface ? NULL : resolved;
    for (unsigned depth = from_interface ? 0 : resolved->owner->depth + 1U; depth <= receiver->depth; depth++) {
        Method *method = inheritable_method(receiver->ancestors[depth], resolved->name, resolved->descriptor);
        if (!method || !(is_open || classes_share_package(method->owner, resolved->owner))) continue;
        selected = method;
        is_open = is_open || method->access & (ACC_PUBLIC | ACC_PROTECTED);
    }
    if (selected) return selected;
    unsigned default_count = 0;
    selected = interface_method(receiver, resolved->name, resolved->descriptor, &default_count);
    return default_count > 1 ? NULL : selected;
}

Method *class_select_method(Class *receiver, Method *resolved) {
    static Map selections;
    uint64_t *slot = map_slot(&selections, (uint64_t)handle_of(receiver) << 32 | handle_of(resolved));
    if (!*slot) *slot = handle_of(select_uncached(receiver, resolved));
    return handle_target((Handle)*slot);
}

Symbol class_java_name(const Class *class) {
    const Class *base = class;
    while (base->element) base = base->element;
    Symbol dotted = class_name_dotted(class->name);
    if (!base->is_hidden) return dotted;
    char *text = format_text("%s", dotted);
    char *suffix = strrchr(text, '+');
    if (suffix) *suffix = '/';
    Symbol name = symbol_of(text);
    free(text);
    return name;
}

Symbol method_source_name(const Class *owner, Symbol name, Symbol descriptor) {
    Strings types = {0};
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        VECTOR_PUSH(types, descriptor_source_name(type));
    }
    char *parameters = text_join(&types, ", ");
    const char *result = descriptor_result(descriptor);
    Symbol text = symbol_format("%s %s%s%s(%s)", *result == 'V' ? "void" : descriptor_source_name(result),
                                owner ? class_java_name(owner) : "", owner ? "." : "", name, parameters);
    free(parameters);
    VECTOR_FREE(types);
    return text;
}

Symbol class_descriptor(const Class *class) {
    if (class->type == 'L') return symbol_format("L%s;", class->name);
    return class_is_array(class) ? class->name : symbol_of_bytes(&class->type, 1);
}
