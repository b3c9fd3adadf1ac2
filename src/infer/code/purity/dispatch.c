// Finds what a call runs: the program's code, a lambda's, or what the table says of the JDK's.
#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "infer/code/class_index.h"
#include "infer/code/purity/analysis.h"
#include "runtime/classes/loader.h"

// Past these, the implementations of one of the JDK's types are taken to keep to its specification.
enum { MOST_LIBRARY_CLASSES = 24, MOST_OWN_TARGETS = 64 };
enum { MOST_TARGETS = 400 };

static Class *result_type(const Method *method) {
    return type_seen_by(method->owner, descriptor_result(method->descriptor));
}

static Things invoke_unknown(const Call *call, bool is_jdks) {
    Things given = NULL;
    for (unsigned i = 0; i < MOST_ARGUMENTS; i++) given = join(given, call->arguments[i]);
    return run_unknown(call->site, given, result_type(call->method), is_jdks);
}

static Call on_receiver(const Call *call, const Method *method, Things receiver) {
    Call changed = *call;
    changed.method = method;
    changed.arguments[0] = receiver;
    return changed;
}

static Things invoke_table(const Call *call, const Behaviour *behaviour) {
    if (behaviour && !behaviour_follows_code(behaviour)) return behaviour_run(behaviour, call);
    return behaviour && flow_of(call->method) ? follow_code(call) : invoke_unknown(call, true);
}

static Class *jdk_ancestor(Class *class) {
    while (!class->in_jdk) class = class->super;
    return class;
}

// Such a method knows its receiver only by the methods that it calls.
static bool is_skeletal(const Method *method) {
    const Class *owner = method->owner;
    bool is_abstract_collection = text_starts_with(owner->name, "java/util/Abstract") && !strchr(owner->name, '$');
    bool is_in_table = method->name == SYMBOL("stream") || owner == CLASS("java/util/Comparator");
    return (class_is_interface(owner) || is_abstract_collection) && !is_in_table && flow_of(method);
}

static Things invoke_jdk_on(const Call *call, const Thing *receiver) {
    const Method *method = call->method;
    bool is_programs = receiver->lambda || !receiver->class->in_jdk;
    if (is_inherited_alike(method))
        return invoke_table(call, behaviour_of(method->owner->super ? method->owner : NULL, method));
    if (is_programs && is_skeletal(method)) return follow_code(call);
    Class *class = jdk_ancestor(receiver->class);
    if (method->name[0] == '<' || !class_is_subtype(class, method->owner)) class = method->owner;
    const Behaviour *behaviour = behaviour_of(class, method);
    Things result = invoke_table(call, behaviour);
    if (!behaviour || behaviour_follows_code(behaviour) || behaviour_is_idle(behaviour)) return result;
    return join(result, narrow(invoke_overriders(call, receiver, !behaviour_changes(behaviour)), result_type(method)));
}

Things invoke_body(const Call *call) {
    const Method *method = call->method;
    if (!method->owner->in_jdk) {
        if (!(method->access & ACC_STATIC) && !call->arguments[0]) return NULL;
        return flow_of(method) ? follow_code(call) : invoke_unknown(call, false);
    }
    if (method->access & ACC_STATIC) {
        bool is_helper = !class_is_interface(method->owner) && is_skeletal(method);
        return is_helper ? follow_code(call) : invoke_table(call, behaviour_of(method->owner, method));
    }
    Things result = NULL;
    FOR_EACH_THING (receiver, call->arguments[0]) {
        Call own = on_receiver(call, method, receiver->alone);
        result = join(result, invoke_jdk_on(&own, receiver));
    }
    return result;
}

static Things boxed(Site site, const char *type, Things things) {
    if (type_is_reference(*type)) return things;
    return jdk_thing(site, *type == 'Z'   ? CLASS("java/lang/Boolean")
                           : *type == 'C' ? CLASS("java/lang/Character")
                                          : CLASS("java/lang/Number"));
}

static Things invoke_implementation(const Call *call, const Thing *thing) {
    const Lambda *lambda = thing->lambda;
    ReferenceKind kind = lambda->handle->reference_kind;
    Call inner = {call->site, method_of_constant(lambda->host, lambda->handle->first)};
    unsigned captured = argument_count(lambda->captures), given = argument_count(lambda->descriptor);
    if (!inner.method || captured + given > MOST_ARGUMENTS) return invoke_unknown(call, false);
    Class *named = class_seen_by(lambda->host, class_file_member(lambda->host->file, lambda->handle->first).class_name);
    unsigned next = kind == REF_INVOKE_STATIC || kind == REF_NEW_INVOKE_SPECIAL;
    for (unsigned i = 1; i < captured; i++) inner.arguments[next++] = load_capture(thing, i);
    for (unsigned i = 1; i < given; i++)
        inner.arguments[next++] = boxed(call->site, argument_type(lambda->descriptor, i), call->arguments[i]);
    bool constructs = kind == REF_NEW_INVOKE_SPECIAL;
    inner.arguments[0] = constructs ? made_thing(call->site, named, IS_EXACT) : narrow(inner.arguments[0], named);
    Things result =
        kind == REF_INVOKE_VIRTUAL || kind == REF_INVOKE_INTERFACE ? invoke_virtual(&inner) : invoke_body(&inner);
    const char *type = descriptor_result(inner.method->descriptor);
    if (!type_is_reference(*descriptor_result(lambda->descriptor))) return NULL;
    return constructs ? inner.arguments[0] : *type == 'V' ? NULL : boxed(call->site, type, result);
}

static Things invoke_lambda(const Call *call, const Thing *thing) {
    const Method *selected = lambda_select_method(thing->lambda, call->method);
    Call own = on_receiver(call, selected ? selected : call->method, thing->alone);
    if (selected) return invoke_body(&own);
    Things result = NULL;
    Activation *activation = activation_begin(&own, hash_pair((uintptr_t)call->site.at, call->site.context), &result);
    return activation ? activation_end(activation, invoke_implementation(&own, thing)) : result;
}

static Things invoke_target(const Call *call, const Thing *receiver, const Target *target) {
    Things result = NULL;
    if (target->lambda) {
        FOR_EACH_THING (thing, is_made(receiver) ? NULL : old_lambda(receiver->root, target->lambda))
            result = invoke_lambda(call, thing);
        return result;
    }
    Things narrowed = target->class && !is_made(receiver) ? old_thing(receiver->root, target->class, IS_EXACT)
                                                          : narrow(receiver->alone, target->method->owner);
    Call own = on_receiver(call, target->method, narrowed);
    return invoke_body(&own);
}

static bool speaks_of_value(const Method *method) {
    return text_has_word("equals hashCode toString compareTo formatTo getMessage getLocalizedMessage getCause",
                         method->name);
}

static bool is_container(Class *class) {
    return class_is_subtype(class, CLASS("java/lang/Iterable")) || class_is_subtype(class, CLASS("java/util/Map")) ||
           class_is_subtype(class, CLASS("java/util/Iterator")) ||
           class_is_subtype(class, CLASS("java/util/Map$Entry")) ||
           class_is_subtype(class, CLASS("java/lang/CharSequence"));
}

static void trust_libraries(bool changes) {
    note_promise();
    analysis.purity.reads.library_fields = analysis.purity.reads.contents = true;
    analysis.purity.writes.library_fields |= changes;
}

// The program's implementations of one of the JDK's types. The application's own are trusted only where the
// specification makes the method an observer.
static Things invoke_implementations(const Call *call, const Thing *receiver, Class *type, const Behaviour *behaviour) {
    size_t library_count = index_subtypes(type)->library_count;
    bool reads_libraries = !analysis.trusts && library_count <= MOST_LIBRARY_CLASSES;
    const Targets *targets = targets_of(type, call->method, library_count <= MOST_LIBRARY_CLASSES);
    bool changes = behaviour_changes(behaviour);
    bool is_observer = speaks_of_value(call->method) || (is_container(type) && !changes);
    bool trusts_own = is_observer && (analysis.trusts || targets->list.count > MOST_OWN_TARGETS);
    bool skips_library = library_count > MOST_LIBRARY_CLASSES, skips_own = targets->is_open;
    if (targets->is_open && !is_observer && targets_of(type, call->method, false)->is_open)
        return invoke_unknown(call, false);
    Things result = NULL;
    VECTOR_EACH (target, targets->list) {
        // The JDK's own implementation stands for the heirs of Object's and Enum's.
        bool is_harmless = target->method && target->method->owner->in_jdk && !target->class && !target->lambda &&
                           target->method->name != SYMBOL("toString");
        bool is_skipped = !is_harmless && (target->is_of_library ? !reads_libraries : trusts_own);
        *(target->is_of_library ? &skips_library : &skips_own) |= is_skipped;
        analysis.could_trust |= !is_skipped && !is_harmless && (target->is_of_library || is_observer);
        if (!is_skipped) result = join(result, invoke_target(call, receiver, target));
    }
    if (skips_library || skips_own) trust_libraries(changes);
    if (skips_own || (skips_library && speaks_of_value(call->method))) read_everything();
    return result;
}

static Things invoke_on_jdk_type(const Call *call, const Thing *receiver) {
    Class *type = class_is_subtype(receiver->class, call->method->owner) ? receiver->class : call->method->owner;
    const Method *method = class_find_method(type, call->method->name, call->method->descriptor);
    Call own = on_receiver(call, method ? method : call->method, receiver->alone);
    // Enum's bridge is all that a compareTo can be.
    if (own.method->access & (ACC_FINAL | ACC_BRIDGE) && is_inherited_alike(own.method)) return invoke_body(&own);
    bool is_throwables = own.method->owner->super && is_inherited_alike(own.method);
    const Behaviour *behaviour = behaviour_of(is_throwables ? own.method->owner : type, own.method);
    if (!behaviour || (behaviour_follows_code(behaviour) && !flow_of(own.method))) return invoke_unknown(&own, true);
    if (!is_made(receiver)) own.arguments[0] = old_thing(receiver->root, type, receiver->traits | IS_JDKS);
    Things result = invoke_table(&own, behaviour);
    return receiver->traits & IS_JDKS ? result : join(result, invoke_implementations(call, receiver, type, behaviour));
}

static Things invoke_on_program_type(const Call *call, const Thing *receiver) {
    const Targets *targets = targets_of(receiver->class, call->method, true);
    // With no implementation at all, the object must come from a proxy or a loader that no test has used.
    if (targets->is_open || !targets->list.count || targets->list.count > MOST_TARGETS) {
        Call own = on_receiver(call, call->method, receiver->alone);
        return is_made(receiver) && !targets->is_open && !targets->list.count ? NULL : invoke_unknown(&own, false);
    }
    Things result = NULL;
    VECTOR_EACH (target, targets->list) result = join(result, invoke_target(call, receiver, target));
    return result;
}

static Things invoke_on(const Call *call, const Thing *receiver) {
    const Method *method = call->method;
    if (receiver->lambda && !(method->access & ACC_PRIVATE)) return invoke_lambda(call, receiver);
    bool is_fixed = method->access & ACC_PRIVATE || (method->access & ACC_FINAL && !method->owner->in_jdk);
    if (!is_fixed && !(receiver->traits & IS_EXACT) && !receiver->class->element)
        return receiver->class->in_jdk ? invoke_on_jdk_type(call, receiver) : invoke_on_program_type(call, receiver);
    if (!is_fixed) method = class_select_method(receiver->class, handle_target(handle_of(method)));
    Call own = on_receiver(call, method, receiver->alone);
    return method && !(method->access & ACC_ABSTRACT) ? invoke_body(&own) : NULL;
}

Things invoke_virtual(const Call *call) {
    Things result = NULL;
    FOR_EACH_THING (receiver, narrow(call->arguments[0], call->method->owner))
        if (!analysis.has_given_up) result = join(result, invoke_on(call, receiver));
    return result;
}

Things invoke_function(const Call *call, Class *interface) {
    for (unsigned i = 0; i <= interface->all_interface_count; i++) {
        const Class *class = i ? interface->all_interfaces[i - 1] : interface;
        for (const Method *method = class->methods; method < class->methods + class->method_count; method++) {
            if (!(method->access & ACC_ABSTRACT) || method->name == SYMBOL("equals")) continue;
            Call own = on_receiver(call, method, call->arguments[0]);
            for (unsigned j = argument_count(method->descriptor); j < MOST_ARGUMENTS; j++) own.arguments[j] = NULL;
            return invoke_virtual(&own);
        }
    }
    fatal("%s is not functional", interface->name);
}

// The JDK's classes pass a function on only to methods that are no part of their interface.
static bool may_be_called_back(Class *ancestor, const Method *method, bool only_observers) {
    if (method->access & (ACC_STATIC | ACC_PRIVATE | ACC_ABSTRACT) || method->name[0] == '<' ||
        method->name == SYMBOL("clone") || method->name == SYMBOL("finalize") ||
        strstr(method->descriptor, "Ljava/util/function/") || strstr(method->descriptor, "Ljava/util/Comparator;"))
        return false;
    const Method *overridden = class_find_method(ancestor, method->name, method->descriptor);
    if (!overridden || overridden->access & ACC_PRIVATE) return false;
    const Behaviour *behaviour = behaviour_of(ancestor, overridden);
    return !only_observers || (behaviour && !behaviour_changes(behaviour));
}

static Things invoke_overriders_in(const Call *call, const Thing *receiver, Class *class, bool only_observers) {
    Things self = is_made(receiver) ? receiver->alone : old_thing(receiver->root, class, IS_EXACT), result = NULL;
    Things given = NULL;
    for (unsigned i = 1; i < MOST_ARGUMENTS; i++) given = join(given, call->arguments[i]);
    for (Class *step = class; !step->in_jdk; step = step->super) {
        for (Method *method = step->methods; method < step->methods + step->method_count; method++) {
            if (!may_be_called_back(jdk_ancestor(class), method, only_observers)) continue;
            Call inner = {call->site, method, .arguments = {self}};
            for (unsigned i = 1; i < argument_count(method->descriptor) && i < MOST_ARGUMENTS; i++) {
                Class *type = type_seen_by(step, argument_type(method->descriptor, i));
                inner.arguments[i] = join(narrow(given, type), old_thing(ROOT_WORLD, type, 0));
                if (!is_made(receiver))
                    inner.arguments[i] = join(inner.arguments[i], reached_thing(receiver->root, type));
                if (type && !class_is_primitive(type) && is_container(class))
                    inner.arguments[i] = join(inner.arguments[i], narrow(receiver->reached, type));
            }
            Things value = invoke_body(&inner);
            if (result_type(method) == CLASS("java/lang/Object")) result = join(result, value);
        }
    }
    return result;
}

Things invoke_overriders(const Call *call, const Thing *receiver, bool only_observers) {
    if (receiver->lambda || receiver->traits & IS_JDKS) return NULL;
    Things result = invoke_overriders_in(call, receiver, receiver->class, only_observers);
    if (receiver->traits & IS_EXACT) return result;
    const Subtypes *subtypes = index_subtypes(receiver->class);
    bool skips_library = receiver->class->in_jdk && (analysis.trusts || subtypes->library_count > MOST_LIBRARY_CLASSES);
    VECTOR_EACH (listed, subtypes->classes) {
        Class *class = skips_library && (*listed)->is_of_library ? NULL : listed_class(*listed);
        analysis.could_trust |= class && (*listed)->is_of_library;
        if (!class) trust_libraries(!only_observers);
        if (class && class_is_subtype(class, receiver->class))
            result = join(result, invoke_overriders_in(call, receiver, class, only_observers));
    }
    return result;
}
