// Calls. One that is pure stays in the terms by name; the program's others are followed; the rest are assumed.
#include "infer/code/hierarchy.h"
#include "infer/terms/access.h"
#include "infer/terms/library.h"
#include "infer/walk/walker.h"
#include "runtime/classes/loader.h"

enum { LONGEST_SPELLED_PRECONDITION = 30 };

typedef struct {
    Walker *walker;
    Activation *activation;
    const Method *method;
    bool is_fixed;   // no other method can be the target
    bool is_special; // of a constructor, or of the superclass's method
    Expr arguments[EXPR_MOST_ARGUMENTS];
    size_t count;
    Expr result;
} Site;

static void read_arguments(Site *site, const Instruction *at, Symbol descriptor, bool has_receiver) {
    const Expr *next = site->activation->registers + at->a;
    site->arguments[site->count++] = has_receiver ? term_as(*next++, SORT_INT) : expr_int(0);
    for (const char *type = descriptor + 1; *type != ')'; next += type_slots(*type), type = descriptor_skip(type))
        site->arguments[site->count++] = term_as(*next, register_sort(*type));
}

static bool passes(const Site *site, MeaningKind kind) {
    for (size_t i = 0; i < site->count; i++)
        if (term_mentions(site->arguments[i], kind)) return true;
    return false;
}

static Expr outcome_of(const Site *site) { return term_outcome(site->method, site->arguments, site->count); }
static bool has_result(const Site *site) { return *descriptor_result(site->method->descriptor) != 'V'; }

static void give_unknown(Site *site, Symbol descriptor) {
    Symbol type = type_at(descriptor_result(descriptor));
    if (type[0] != 'V') site->result = effects_unknown(&site->walker->path.effects, type);
}

static void give_name(Site *site) {
    if (!has_result(site)) return;
    site->result = term_call(site->method, site->arguments, site->count);
    Expr value = term_unfolded(site->result);
    if (expr_is_constant(value)) site->result = value;
}

// Whether the call means now what it would have meant at the entry of the walked method.
static bool can_stand_by_name(const Site *site) {
    const Method *method = site->method;
    return method->name[0] != '<' && !(site->is_special && !is_only_target(method)) && !passes(site, MEANS_FRESH) &&
           !effects_disturb_read(&site->walker->path.effects, outcome_of(site));
}

static void throw_vaguely(Walker *walker) {
    walker->path.is_vague = true;
    walker_throw(walker, CLASS("java/lang/Throwable"));
}

// For a pure method whose exceptions are known only from the trace.
static void call_by_outcome(Site *site) {
    Walker *walker = site->walker;
    Class *thrown = site->activation->event.thrown;
    Expr returns = call_returns(site->method, site->arguments, site->count);
    if (site->activation->trace)
        walker_assume(walker, thrown ? term_equal(outcome_of(site), expr_int((int32_t)handle_of(thrown))) : returns);
    if (thrown)
        walker_throw(walker, thrown);
    else if (site->activation->trace || walker_decide(walker, returns))
        give_name(site);
    else
        throw_vaguely(walker);
}

// The JDK's code reaches the program's fields only by calling back, and arrays only if it is given them.
static void call_unfollowed(Site *site, bool was_seen, CallFacts facts) {
    Walker *walker = site->walker;
    Effects *effects = &walker->path.effects;
    bool is_library = site->method->owner->in_jdk;
    bool has_array = false;
    bool has_object = !is_library;
    for (size_t i = 0; i < site->count; i++) {
        const Class *class = type_class(term_type(site->arguments[i]));
        FreshObject *fresh = effects_fresh(effects, site->arguments[i]);
        if (fresh && (!fresh->class->element || !was_seen || facts.wrote)) fresh->is_opaque = true;
        has_array |= class && (class->element || !class->depth);
        has_object |= class && !class->in_jdk && !class->element;
    }
    bool writes = !was_seen || facts.wrote;
    bool writes_fields = was_seen ? facts.program_wrote : has_object || !site->is_fixed;
    VECTOR_PUSH(effects->calls, outcome_of(site));
    effects_forget(effects, writes_fields, writes_fields || (writes && has_array));
    give_unknown(site, site->method->descriptor);
    if (site->activation->trace && site->activation->event.thrown)
        walker_give_up(walker, "a call that is not followed threw");
    else if (!site->activation->trace && !walker_decide(walker, term_truth(effects_unknown(effects, SYMBOL("Z")))))
        throw_vaguely(walker);
}

static void call_from_outside(Site *site) {
    CallFacts facts;
    bool was_seen = record_of_calls(site->method, &facts);
    LibraryMethod library = library_method(site->method);
    bool gives_value = !facts.returned_new || library_is_value(type_at(descriptor_result(site->method->descriptor)));
    bool is_pure = library.is_pure || (was_seen && !facts.wrote && !library.varies);
    if (!is_pure || !gives_value || !can_stand_by_name(site) || passes(site, MEANS_UNKNOWN)) {
        call_unfollowed(site, was_seen, facts);
        return;
    }
    site->walker->path.is_observed |= !library.is_pure;
    call_by_outcome(site);
}

static void call_library(Site *site) {
    const Method *method = site->method;
    LibraryMethod library = library_method(method);
    Effects *effects = &site->walker->path.effects;
    if (library.is_inert && effects_fresh(effects, site->arguments[0])) {
        give_unknown(site, method->descriptor);
    } else if (!library.is_pure || !call_definition(method)->returns) {
        call_from_outside(site);
    } else if (!library.failure || walker_check(site->walker, site->activation,
                                                call_returns(method, site->arguments, site->count), library.failure)) {
        give_name(site);
    }
    if (library.is_chained) site->result = site->arguments[0];
}

static bool is_active(const Activation *activation, const Method *method) {
    while (activation && activation->method != method) activation = activation->caller;
    return activation != NULL;
}

// False if the call throws, which only its code can tell more about.
static bool call_function(Site *site, const Summary *summary) {
    Walker *walker = site->walker;
    Expr returns = call_returns(site->method, site->arguments, site->count);
    if (term_size(returns) > LONGEST_SPELLED_PRECONDITION || term_mentions(returns, MEANS_OUTCOME) ||
        !can_name_term(walker->root->owner, returns))
        returns = term_equal(outcome_of(site), expr_int(0));
    if (site->activation->trace ? site->activation->event.thrown != NULL : !walker_decide(walker, returns))
        return false;
    if (site->activation->trace) walker_assume(walker, returns);
    walker->path.is_observed |= summary->is_observed;
    give_name(site);
    return true;
}

// A method that works on fields which the contract cannot name is better named itself.
static bool hides_state(const Site *site) {
    const Class *owner = site->method->owner;
    if (site->method->access & ACC_STATIC || effects_fresh(&site->walker->path.effects, site->arguments[0]))
        return false;
    for (uint16_t i = 0; i < owner->field_count; i++) {
        const Field *field = &owner->fields[i];
        if (!(field->access & (ACC_STATIC | ACC_SYNTHETIC)) &&
            !can_name_member(site->walker->root->owner, owner, field->access, field->name))
            return true;
    }
    return false;
}

static void follow_call(Site *site, const Trace *trace) {
    Walker *walker = site->walker;
    site->result = walker_invoke(walker, site->activation, site->method, site->arguments, trace);
    FreshObject *made = site->method->name[0] == '<' ? effects_fresh(&walker->path.effects, site->arguments[0]) : NULL;
    if (!made || made->class != site->method->owner) return;
    site->arguments[0] = expr_int(0);
    made->construction = effects_disturb(&walker->path.effects, outcome_of(site)) ? 0 : outcome_of(site);
}

static void call_program(Site *site) {
    Walker *walker = site->walker;
    const Method *method = site->method;
    const Trace *trace = site->activation->event.callee;
    bool can_follow = !is_active(site->activation, method) && !hides_state(site) &&
                      (!site->activation->trace || (trace && trace->method == method && trace->facts.has_events));
    const Summary *summary = summary_of(method);
    bool can_name = can_name_member(walker->root->owner, method->owner, method->access, method->name);
    if (can_name && walker->recursions && method == walker->root && can_stand_by_name(site)) {
        VECTOR_PUSH(*walker->recursions, (Recursion){walker_condition(walker), outcome_of(site)});
        give_name(site);
    } else if (can_name && summary->is_function && can_stand_by_name(site) && call_function(site, summary)) {
        return;
    } else if (summary->is_ready && !summary->is_complete && can_name && can_stand_by_name(site)) {
        CallFacts facts;
        bool is_nameable = record_of_calls(method, &facts) && !facts.wrote && !facts.returned_new;
        if (is_nameable || !can_follow)
            call_from_outside(site);
        else
            follow_call(site, trace);
    } else if (can_follow) {
        follow_call(site, trace);
    } else {
        call_from_outside(site);
    }
}

static void call_dynamic(Site *site, const Instruction *at) {
    const ClassFile *file = site->activation->method->owner->file;
    MemberReference member = class_file_member(file, at->c);
    const Bootstrap *bootstrap = &file->bootstraps[file->constants[at->c].first];
    Symbol factory = class_file_member(file, file->constants[bootstrap->method_handle].first).class_name;
    bool concatenates = factory == SYMBOL("java/lang/invoke/StringConcatFactory");
    read_arguments(site, at, member.descriptor, false);
    give_unknown(site, member.descriptor);
    if (!concatenates && factory != SYMBOL("java/lang/invoke/LambdaMetafactory") &&
        factory != SYMBOL("java/lang/runtime/ObjectMethods")) {
        walker_give_up(site->walker, "it makes a dynamic call");
    }
    if (!concatenates || bootstrap->argument_count != 1) return;
    for (const char *type = member.descriptor + 1; *type != ')'; type = descriptor_skip(type))
        if (type_is_reference(*type) && !library_is_value(type_at(type))) return;
    Meaning meaning = {MEANS_CONCAT, .type = SYMBOL("Ljava/lang/String;"),
                       .name = file->constants[bootstrap->arguments[0]].text, .signature = member.descriptor};
    site->result = term_make(meaning, site->arguments, site->count);
}

static void select_target(Site *site, const Instruction *at) {
    const Class *caller = site->activation->method->owner;
    const Method *method = site->method;
    site->is_special = at->op == OP_INVOKESPECIAL;
    site->is_fixed = site->is_special || is_only_target(method);
    if (site->is_special && method->name[0] != '<' && method->owner != caller && !class_is_interface(method->owner))
        method = class_find_method(caller->super, method->name, method->descriptor);
    Class *class = site->is_fixed ? NULL : type_class(term_type(site->arguments[0]));
    const FreshObject *fresh = effects_fresh(&site->walker->path.effects, site->arguments[0]);
    // A constructor's receiver may be of a subclass.
    bool is_exact = fresh && !(site->walker->root->name[0] == '<' && fresh == site->walker->path.effects.fresh.items);
    if (class && (is_exact || class->access & ACC_FINAL)) {
        method = class_select_method(class, handle_target(handle_of(method)));
        site->is_fixed = method != NULL;
    }
    if (method) site->method = method;
}

void walk_call(Walker *walker, Activation *activation, const Instruction *at) {
    Site site = {walker, activation, callee_named_by(activation->method, at)};
    if (at->op == OP_INVOKEDYNAMIC) {
        call_dynamic(&site, at);
    } else if (!site.method) {
        walker_give_up(walker, "a class is missing");
    } else {
        read_arguments(&site, at, site.method->descriptor, at->op != OP_INVOKESTATIC);
        Expr exists = at->op == OP_INVOKESTATIC ? expr_bool(true) : term_not_null(site.arguments[0]);
        // A call that began had a receiver, whatever it threw.
        if (activation->event.callee)
            walker_assume(walker, exists);
        else if (!walker_check(walker, activation, exists, "java/lang/NullPointerException"))
            return;
        select_target(&site, at);
        if (walk_model(walker, activation, site.method, site.arguments, &site.result)) {
        } else if (site.method->owner->in_jdk) {
            call_library(&site);
        } else if (site.is_fixed && instructions_of(site.method)) {
            call_program(&site);
        } else {
            call_from_outside(&site);
        }
    }
    if (site.result && !walker->exception) activation->registers[at->b] = site.result;
}
