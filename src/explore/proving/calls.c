// Calls, class initialisation, and the little of the JDK that a proof knows.
#include "explore/proving/sweep.h"

#include "base/text.h"
#include "explore/proving/attempt.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/resolve.h"
#include "runtime/classes/verification.h"
#include "runtime/vm.h"

#define VERIFIER "org/sosy_lab/sv_benchmarks/Verifier"

// Their bytecode is swept. Their static fields and natives are unknown, so they need no initialising.
static const char *const PLAIN_CLASSES[] = {"java/lang/Object",  "java/lang/Math",  "java/lang/Integer",
                                            "java/lang/Long",    "java/lang/Enum",  "java/lang/Record",
                                            "java/util/Objects", "java/util/Arrays"};

static bool is_plain(const Class *class) {
    for (size_t i = 0; i < COUNT_OF(PLAIN_CLASSES); i++)
        if (strcmp(class->name, PLAIN_CLASSES[i]) == 0) return true;
    return !class->in_jdk;
}

// Runs the method above the top frame, on `count` of its registers from `first` on. The result goes to `*result`.
static State *invoke(State *state, Method *method, unsigned first, unsigned count, Expr *result) {
    if (!state) return NULL;
    Activation *caller = sweep.top;
    Exprs kept = state->registers;
    state->registers = (Exprs){0};
    for (unsigned i = 0; i < count; i++) VECTOR_PUSH(state->registers, kept.items[first + i]);
    if (caller) caller->registers = kept;
    state = method->name == SYMBOL("<clinit>") ? sweep_method(method, state, true) : sweep_callee(method, state);
    if (caller) caller->registers = (Exprs){0};
    if (!state) {
        VECTOR_FREE(kept);
        return NULL;
    }
    *result = state->registers.items[0];
    VECTOR_FREE(state->registers);
    state->registers = kept;
    return state;
}

static bool runs_code_to_initialise(const Class *class) {
    if (class->in_jdk) return false;
    const Class *prerequisite = NULL;
    for (unsigned i = 0; (prerequisite = class_initialisation_prerequisite(class, i)); i++)
        if (runs_code_to_initialise(prerequisite)) return true;
    return class_declared_method(class, SYMBOL("<clinit>"), NULL);
}

// With one thread, a class whose initialisation has begun can be used. One that would fail is ruled out.
State *sweep_initialise(State *state, Class *class) {
    static Map locations; // from 1
    if (!class->in_jdk && !class_verify(vm.threads[0], class)) attempt_give_up();
    if (!state || !runs_code_to_initialise(class)) return state;
    uint64_t *number = map_slot(&locations, handle_of(class));
    if (!*number) *number = 1 + location_new((LocationKind){'I', .initial = expr_int(0)});
    Location has_begun = (Location)*number - 1;
    State *first = state_split(&state, expr_same(state_read(state, has_begun), expr_int(0)));
    if (state) state_write(state, has_begun, expr_int(1));
    if (!first) return state;
    state_write(first, has_begun, expr_int(1));
    Class *prerequisite = NULL;
    for (unsigned i = 0; (prerequisite = class_initialisation_prerequisite(class, i)); i++)
        first = sweep_initialise(first, prerequisite);
    Method *initialiser = class_declared_method(class, SYMBOL("<clinit>"), NULL);
    Expr none = 0;
    if (initialiser) first = invoke(first, initialiser, 0, 0, &none);
    return state_merge(first, state, NULL);
}

static void finish(State *state, Expr result) {
    if (state && result) state->registers.items[sweep.top->at->b] = result;
    sweep_on(state, 0);
}

static bool is_text(Expr reference) {
    Exprs targets = {0};
    bool is = true;
    reference_targets(reference, &targets);
    VECTOR_EACH (target, targets)
        is = is && (expr_is(*target, 0) || object_at(*target).class == CLASS("java/lang/String"));
    VECTOR_FREE(targets);
    return is;
}

// Whether all the arguments can be written out with no call of `toString`. The first is in this register.
static bool has_plain_arguments(const State *state, unsigned number, const char *descriptor) {
    for (const char *type = descriptor + 1; *type != ')'; number += type_slots(*type), type = descriptor_skip(type)) {
        bool may_be_text = text_starts_with(type, "Ljava/lang/String;") || text_starts_with(type, "Ljava/lang/Object;");
        if (type_is_reference(*type) && !(may_be_text && is_text(state->registers.items[number]))) return false;
    }
    return true;
}

// These keep a message and a stack trace, which only methods unknown here can read.
static bool is_plain_exception_constructor(const Method *method, Class *made) {
    const char *name = method->owner->name;
    bool is_basic = (text_starts_with(name, "java/lang/") && !strchr(name + strlen("java/lang/"), '/')) ||
                    name == SYMBOL("java/io/IOException") || name == SYMBOL("java/util/NoSuchElementException");
    if (!is_basic || method->name != SYMBOL("<init>") || !class_is_subtype(method->owner, CLASS("java/lang/Throwable")))
        return false;
    const Method *filler =
        class_select_method(made, METHOD("java/lang/Throwable", "fillInStackTrace()Ljava/lang/Throwable;"));
    const Method *causer = class_select_method(made, METHOD("java/lang/Throwable", "initCause"));
    return filler && filler->owner->in_jdk && causer && causer->owner->in_jdk;
}

// Does what a method of the JDK's does for this receiver, if that is known, and says whether it is.
static bool call_known(State *state, const Method *method, Object receiver) {
    bool prints = receiver.is_opaque && method->owner == CLASS("java/io/PrintStream") &&
                  (method->name == SYMBOL("print") || method->name == SYMBOL("println"));
    if ((prints || is_plain_exception_constructor(method, receiver.class)) &&
        has_plain_arguments(state, sweep.top->at->a + 1U, method->descriptor)) {
        finish(state, 0);
    } else if (receiver.mirrored && !receiver.mirrored->in_jdk && receiver.mirrored->file &&
               method->name == SYMBOL("desiredAssertionStatus")) {
        finish(state, attempt.launch->assertions.count ? value_unknown_of_type('Z') : expr_int(1));
    } else if (receiver.length && !receiver.is_opaque && method->name == SYMBOL("clone") &&
               state_read(state, receiver.elements)) {
        state = sweep_find_room(state, receiver.length);
        if (state)
            finish(state,
                   object_new_array(state, receiver.class, receiver.length, state_read(state, receiver.elements)));
    } else {
        return false;
    }
    return true;
}

static void call_bytecode(State *state, Method *method) {
    if (!is_plain(method->owner)) {
        sweep_refuse(state);
        return;
    }
    Expr result = 0;
    state = invoke(state, method, sweep.top->at->a, method->argument_slots, &result);
    finish(state, result);
}

static Method *named_method(void) {
    Method *method = resolve_method(vm.threads[0], sweep.top->method->owner, sweep.top->at->c);
    if (!method || !!(method->access & ACC_STATIC) != (sweep.top->at->op == OP_INVOKESTATIC)) attempt_give_up();
    return method;
}

// NULL where the object cannot be the receiver, or the rules of selection are subtle.
static Method *select_method(Class *receiver) {
    const Class *context = sweep.top->method->owner;
    Method *method = named_method();
    Class *named =
        resolve_class(vm.threads[0], sweep.top->method->owner, context->file->constants[sweep.top->at->c].first);
    if (!named || !class_is_subtype(receiver, named)) return NULL;
    if (sweep.top->at->op == OP_INVOKESPECIAL)
        return *method->name == '<' || named == context || named == context->super ? method : NULL;
    Method *selected = class_select_method(receiver, method);
    bool needs_public = sweep.top->at->op == OP_INVOKEINTERFACE && selected != method;
    return selected && (!needs_public || selected->access & ACC_PUBLIC) ? selected : NULL;
}

static void call_on(State *state, Expr reference) {
    Object receiver = object_at(reference);
    Method *method = select_method(receiver.class);
    if (!method)
        sweep_refuse(state);
    else if (!method->owner->in_jdk || !call_known(state, method, receiver))
        call_bytecode(state, method);
}

static void call_static(State *state) {
    Method *method = named_method();
    char type = *descriptor_result(method->descriptor);
    bool is_verifier = method->owner->name == SYMBOL(VERIFIER);
    if (is_verifier && method->name == SYMBOL("assume")) {
        Expr holds = value_as(state->registers.items[sweep.top->at->a], SORT_INT);
        finish(state_assume(state, expr_not(expr_same(holds, expr_int(0)))), 0);
    } else if (is_verifier && text_starts_with(method->name, "nondet") && !type_is_reference(type)) {
        attempt.has_draws = true;
        finish(state, value_unknown_of_type(type));
    } else {
        call_bytecode(sweep_initialise(state, method->owner), method);
    }
}

static void concatenate(State *state) {
    const ClassFile *file = sweep.top->method->owner->file;
    const Bootstrap *bootstrap = &file->bootstraps[file->constants[sweep.top->at->c].first];
    MemberReference factory = class_file_member(file, file->constants[bootstrap->method_handle].first);
    if (factory.class_name == SYMBOL("java/lang/invoke/StringConcatFactory") &&
        has_plain_arguments(state, sweep.top->at->a, class_file_member(file, sweep.top->at->c).descriptor))
        finish(state, object_opaque(CLASS("java/lang/String"), 0, NULL));
    else
        sweep_refuse(state);
}

void sweep_call(State *state) {
    if (sweep.top->at->op == OP_INVOKEDYNAMIC)
        concatenate(state);
    else if (sweep.top->at->op == OP_INVOKESTATIC)
        call_static(state);
    else
        sweep_each_target(state, sweep.top->at->a, call_on);
}
