#include "runtime/allowed.h"

#include "base/text.h"
#include "runtime/vm.h"

static bool has_name(const Class *class, const char *name) {
    const char *own = class_java_name(class);
    while (*own && (*own == *name || (*own == '$' && *name == '.'))) own++, name++;
    return !*own && !*name;
}

bool class_extends(const Class *class, const char *name) {
    while (class && !has_name(class, name)) class = class->super;
    return class != NULL;
}

bool exception_is_allowed(const Class *class) {
    VECTOR_EACH (name, vm.allowed) {
        if (class_extends(class, *name)) return true;
    }
    return false;
}

bool kind_is_allowed(const char *kind) { return strings_contain(&vm.allowed, kind); }
