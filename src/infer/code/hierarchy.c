// Looks for overriding methods.
#include "infer/code/hierarchy.h"

#include "base/map.h"
#include "infer/code/class_index.h"
#include "runtime/classes/loader.h"

static bool is_overridden(const Method *method) {
    const Subtypes *subtypes = index_subtypes(method->owner);
    VECTOR_EACH (listed, subtypes->classes) {
        // For an interface's method, a class can also inherit one from a superclass or another interface.
        bool may_declare = listed_may_mention(*listed, method->name);
        if (!may_declare && !class_is_interface(method->owner)) continue;
        Class *class = listed_class(*listed);
        if (!class || (class_is_subtype(class, method->owner) &&
                       class_find_method(class, method->name, method->descriptor) != method))
            return true;
    }
    const Targets *targets = subtypes->lambda_hosts.count ? targets_of(method->owner, method, true) : &(Targets){0};
    VECTOR_EACH (target, targets->list)
        if (target->method != method) return true;
    return targets->is_open || method->replacement;
}

bool is_only_target(const Method *method) {
    enum { UNASKED, ONLY, OVERRIDDEN };
    static Map answers;
    if (method->access & (ACC_STATIC | ACC_PRIVATE | ACC_FINAL) || method->owner->access & ACC_FINAL ||
        method->name[0] == '<')
        return true;
    if (method->access & ACC_ABSTRACT || method->owner->in_jdk) return false;
    uint64_t *answer = map_slot(&answers, handle_of(method));
    if (*answer == UNASKED) *answer = is_overridden(method) ? OVERRIDDEN : ONLY;
    return *answer == ONLY;
}

bool is_inherited_alike(const Method *method) {
    Class *owner = method->owner;
    return !owner->super || owner == CLASS("java/lang/Enum") || class_is_subtype(owner, CLASS("java/lang/Throwable"));
}

typedef struct {
    Class *type;
    const Method *method;
    Targets *targets;
    Map numbers; // in the list, from 1, by method
} Gathering;

static void add_target(Gathering *gathering, Target target) {
    Targets *targets = gathering->targets;
    // An agent has put other code in its place, as one does for a mock.
    targets->is_open |= target.method && target.method->replacement && !target.method->owner->in_jdk;
    uint64_t *number = target.class || target.lambda ? NULL : map_slot(&gathering->numbers, handle_of(target.method));
    if (number && *number) {
        targets->list.items[*number - 1].is_of_library &= target.is_of_library;
        return;
    }
    VECTOR_PUSH(targets->list, target);
    if (number) *number = targets->list.count;
}

static void add_class(Gathering *gathering, Class *class, bool is_of_library) {
    if (class->in_jdk || class->access & (ACC_ABSTRACT | ACC_INTERFACE) || !class_is_subtype(class, gathering->type))
        return;
    const Method *selected = class_select_method(class, handle_target(handle_of(gathering->method)));
    if (!selected || selected->access & ACC_ABSTRACT) return;
    bool may_call_back = selected->owner->in_jdk && !is_inherited_alike(selected);
    add_target(gathering, (Target){selected, NULL, may_call_back ? class : NULL, is_of_library});
}

static void add_lambdas(Gathering *gathering, Class *host, bool is_of_library) {
    for (uint16_t index = 1; index < host->file->constant_count; index++) {
        const Lambda *lambda = lambda_at(host, index);
        if (!lambda || !lambda_is_a(lambda, gathering->type) || !lambda_is_a(lambda, gathering->method->owner))
            continue;
        const Method *selected = lambda_select_method(lambda, gathering->method);
        bool is_objects = selected && !selected->owner->super;
        add_target(gathering, (Target){selected, is_objects ? NULL : lambda, NULL, is_of_library});
    }
}

static void gather(Gathering *gathering, bool has_libraries) {
    const Subtypes *subtypes = index_subtypes(gathering->type);
    add_class(gathering, gathering->type, false);
    VECTOR_EACH (listed, subtypes->classes) {
        if ((*listed)->is_of_library && !has_libraries) continue;
        Class *class = listed_class(*listed);
        if (class) add_class(gathering, class, (*listed)->is_of_library);
        gathering->targets->is_open |=
            !class && (!gathering->type->in_jdk || listed_may_mention(*listed, gathering->method->name));
    }
    VECTOR_EACH (listed, subtypes->lambda_hosts) {
        if ((*listed)->is_of_library && !has_libraries) continue;
        Class *host = listed_class(*listed);
        if (host) add_lambdas(gathering, host, (*listed)->is_of_library);
        gathering->targets->is_open |= !host && gathering->type->super;
    }
}

const Targets *targets_of(Class *type, const Method *method, bool has_libraries) {
    static Map known;
    uint64_t key = (uint64_t)handle_of(type) << 32 | handle_of(method) | has_libraries;
    Targets *targets = (Targets *)(uintptr_t)map_get(&known, key);
    if (targets) return targets;
    Gathering gathering = {type, method, allocate(sizeof *targets)};
    gather(&gathering, has_libraries);
    map_free(&gathering.numbers);
    *map_slot(&known, key) = (uintptr_t)gathering.targets;
    return gathering.targets;
}

static bool has_common_subtype(Class *type, const Class *other) {
    const Subtypes *subtypes = index_subtypes(type);
    bool has_objects = !(type->access & (ACC_ABSTRACT | ACC_INTERFACE));
    VECTOR_EACH (listed, subtypes->classes) {
        Class *class = listed_class(*listed);
        if (!class || class_is_subtype(class, other)) return true;
        has_objects |= !(class->access & (ACC_ABSTRACT | ACC_INTERFACE));
    }
    // Without a class, its objects can only be proxies, which may have any interfaces.
    return !has_objects || subtypes->lambda_hosts.count;
}

bool may_also_be(Class *type, const Class *other) {
    enum { UNASKED, MAY, CANNOT };
    static Map answers;
    INVARIANT(!type->in_jdk);
    uint64_t *answer = map_slot(&answers, (uint64_t)handle_of(type) << 32 | handle_of(other));
    if (*answer == UNASKED) *answer = class_is_subtype(type, other) || has_common_subtype(type, other) ? MAY : CANNOT;
    return *answer == MAY;
}
