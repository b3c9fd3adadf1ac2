// Calls, class initialisation, and the little of the JDK that a proof knows.
#include "explore/proving/sweep.h"

#include "base/text.h"
#include "explore/proving/attempt.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/resolve.h"
#include "runtime/classes/verification.h"
#include "runtime/native.h"
#include "runtime/vm.h"
#include "shadow/step.h"

#include <sys/param.h>

#define VERIFIER "org/sosy_lab/sv_benchmarks/Verifier"

// A value is not plain if writing it out calls `toString`.
enum { LONGEST_NUMBER = 32, NOT_PLAIN = -1 };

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

// The most characters that the reference is written as, or NOT_PLAIN unless it is a string or null.
static int64_t most_chars_of(Expr reference) {
    Exprs targets = {0};
    int64_t most = LONGEST_NUMBER;
    bool is_text = true;
    reference_targets(reference, &targets);
    VECTOR_EACH (target, targets) {
        if (expr_is(*target, 0)) continue;
        is_text = is_text && object_at(*target).class == CLASS("java/lang/String");
        most = MAX(most, object_at(*target).most_chars);
    }
    VECTOR_FREE(targets);
    return is_text ? most : NOT_PLAIN;
}

// The same for all the arguments together, of which the first is in this register.
static int64_t most_chars_in_arguments(const State *state, unsigned number, const char *descriptor) {
    int64_t sum = 0;
    for (const char *type = descriptor + 1; *type != ')'; number += type_slots(*type), type = descriptor_skip(type)) {
        bool may_be_text = text_starts_with(type, "Ljava/lang/String;") || text_starts_with(type, "Ljava/lang/Object;");
        int64_t most = may_be_text                ? most_chars_of(state->registers.items[number])
                       : type_is_reference(*type) ? NOT_PLAIN
                                                  : LONGEST_NUMBER;
        if (most == NOT_PLAIN) return NOT_PLAIN;
        sum += most;
    }
    return sum;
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
        most_chars_in_arguments(state, sweep.top->at->a + 1U, method->descriptor) != NOT_PLAIN) {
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

// Whether a call of the application's own method can be a finding, as one of a database driver's can.
static bool is_watched(Method *method) {
    if (method->owner->in_jdk) return false;
    if (!method->is_bound) native_bind(method);
    return method->native || shadow_is_modelled_by_analysis(method);
}

static void call_bytecode(State *state, Method *method) {
    if (!is_plain(method->owner) || is_watched(method)) {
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
    bool is_verifier = method->owner->in_jdk && method->owner->name == SYMBOL(VERIFIER);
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

// The same for the recipe of a concatenation, and its constants.
static int64_t most_chars_in_recipe(const ClassFile *file, const Bootstrap *bootstrap) {
    MemberReference factory = class_file_member(file, file->constants[bootstrap->method_handle].first);
    if (factory.class_name != SYMBOL("java/lang/invoke/StringConcatFactory")) return NOT_PLAIN;
    int64_t sum = 0;
    for (unsigned i = 0; i < bootstrap->argument_count; i++) {
        const Constant *constant = &file->constants[bootstrap->arguments[i]];
        if (constant->tag != CONSTANT_STRING) return NOT_PLAIN;
        sum += (int64_t)symbol_length(constant->text);
    }
    return sum;
}

// A string that is doubled a few dozen times fills any heap.
static void concatenate(State *state) {
    const ClassFile *file = sweep.top->method->owner->file;
    const Instruction *at = sweep.top->at;
    int64_t fixed = most_chars_in_recipe(file, &file->bootstraps[file->constants[at->c].first]);
    int64_t filled = most_chars_in_arguments(state, at->a, class_file_member(file, at->c).descriptor);
    if (fixed == NOT_PLAIN || filled == NOT_PLAIN) {
        sweep_refuse(state);
        return;
    }
    int32_t most = (int32_t)MIN(fixed + filled, INT32_MAX);
    finish(sweep_find_room(state, expr_int(most)), object_string((uint32_t)most));
}

void sweep_call(State *state) {
    if (sweep.top->at->op == OP_INVOKEDYNAMIC)
        concatenate(state);
    else if (sweep.top->at->op == OP_INVOKESTATIC)
        call_static(state);
    else
        sweep_each_target(state, sweep.top->at->a, call_on);
}
