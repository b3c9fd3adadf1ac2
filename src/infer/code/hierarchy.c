// Looks for overriding methods.
#include "infer/code/hierarchy.h"

#include "base/map.h"
#include "runtime/classes/loader.h"

bool is_only_target(const Method *method) {
    enum { UNASKED, ONLY, OVERRIDDEN };
    static Map answers;
    if (method->access & (ACC_STATIC | ACC_PRIVATE | ACC_FINAL) || method->owner->access & ACC_FINAL ||
        method->name[0] == '<')
        return true;
    if (method->access & ACC_ABSTRACT || method->owner->in_jdk) return false;
    uint64_t *answer = map_slot(&answers, handle_of(method));
    for (size_t i = 0; *answer == UNASKED && i < loader_class_count(); i++) {
        Class *class = loader_class_at(i);
        if (class != method->owner && class_is_subtype(class, method->owner) &&
            class_find_method(class, method->name, method->descriptor) != method)
            *answer = OVERRIDDEN;
    }
    if (*answer == UNASKED) *answer = ONLY;
    return *answer == ONLY;
}
