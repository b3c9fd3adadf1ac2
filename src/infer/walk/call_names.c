// Calls that are not walked. A pure one stays in the terms by name; any other is taken to return.
#include "infer/code/hierarchy.h"
#include "infer/terms/access.h"
#include "infer/terms/freezing.h"
#include "infer/terms/library.h"
#include "infer/walk/site.h"
#include "runtime/classes/loader.h"

enum { LONGEST_SPELLED_PRECONDITION = 24 };

// The callee could tell one object from the two that a contract's text would give it.
static bool passes_made_twice(const Method *method, const Expr *arguments, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (method->owner->in_jdk && library_is_value(term_type(arguments[i]))) continue;
        for (size_t j = 0; j < i; j++)
            if (terms_share_made(arguments[i], arguments[j])) return true;
    }
    return false;
}

Expr site_name(const Site *site) {
    const Method *method = site->method;
    const Class *from = site->walker->root->owner;
    if (site_constructs(site) ? term_exact_class(site->arguments[0]) != method->owner
                              : site->is_special && !is_only_target(method))
        return 0;
    if (!can_name_member(from, method->owner, method->access, method->name)) return 0;
    Expr arguments[EXPR_MOST_ARGUMENTS] = {expr_int(0)};
    for (size_t i = site_constructs(site); i < site->count; i++) {
        arguments[i] = term_frozen(site_effects(site), site->arguments[i]);
        if (!arguments[i] || (arguments[i] != site->arguments[i] && !can_name_term(from, arguments[i]))) return 0;
    }
    Expr name = term_outcome(method, arguments, site->count);
    bool is_hidden = site_constructs(site) && !can_name_class(from, method->owner);
    return is_hidden || passes_made_twice(method, arguments, site->count) ||
                   effects_disturb_read(site_effects(site), name)
               ? 0
               : name;
}

// One of the callee's own conditions, where that is easier to read than the test of its outcome.
static Expr outcome_test(const Site *site, Expr name, Expr own, const Class *thrown) {
    Expr arguments[EXPR_MOST_ARGUMENTS];
    size_t count = term_arguments(name, arguments);
    // Another object's invariants are not known here, so conditions on its fields would be mostly noise.
    bool is_foreign = own && term_mentions(own, MEANS_THIS) && !term_means(term_core(arguments[0]), MEANS_THIS);
    bool is_plain = own && (site->method->owner->in_jdk ||
                            (!is_foreign && term_size(own) <= LONGEST_SPELLED_PRECONDITION &&
                             !term_mentions(own, MEANS_OUTCOME) && can_name_term(site->walker->root->owner, own)));
    if (is_plain) return term_instantiate(own, site->method, arguments);
    return thrown || own ? term_equal(name, expr_int((int32_t)handle_of(thrown)))
                         : call_returns(site->method, arguments, count);
}

static Expr throws_test(const Site *site, Expr name, const Class *thrown) {
    VECTOR_EACH (failure, call_definition(site->method)->failures)
        if (failure->thrown == thrown) return outcome_test(site, name, failure->when, thrown);
    return outcome_test(site, name, 0, thrown);
}

// Only the class is known of what a call throws; of a vague exception not even that.
static void throw_from_call(Walker *walker, Class *class) {
    walker->path.is_vague = !class;
    walker_throw(walker, class ? class : CLASS("java/lang/Throwable"));
    FreshObject *exception = effects_fresh(&walker->path.effects, walker->exception);
    exception->is_opaque = exception->is_stand_in = true;
}

// No trace agrees with a vague exception, so a traced walk need not try it.
static bool wants_vague_paths(const Walker *walker) { return !walker->is_traced || walker->outer; }

static bool call_goes_on(Site *site, Expr name) {
    Walker *walker = site->walker;
    const CallDefinition *definition = call_definition(site->method);
    Expr returns = outcome_test(site, name, definition->returns, NULL);
    Class *thrown = site->activation->event.thrown;
    if (site->activation->trace || (!definition->failures.count && !wants_vague_paths(walker))) {
        walker_assume(walker, thrown ? throws_test(site, name, thrown) : returns);
        if (!thrown) return true;
    } else if (walker_decide(walker, returns)) {
        return true;
    } else {
        VECTOR_EACH (failure, definition->failures)
            if (!thrown && walker_decide(walker, throws_test(site, name, failure->thrown))) thrown = failure->thrown;
    }
    throw_from_call(walker, thrown);
    return false;
}

// A constant, or an argument that the call only checks, says more than the call.
static Expr plainest_result(const Site *site, Expr call) {
    Expr value = call_definition(site->method)->value;
    if (!value) return call;
    const Meaning *given = term_meaning(term_core(value));
    if (given->kind == MEANS_PARAMETER &&
        (term_type(value) || given->type[0] == *descriptor_result(site->method->descriptor)))
        return site->arguments[given->number];
    if (given->kind == MEANS_THIS) return site->arguments[0];
    return expr_is_constant(term_unfolded(call)) ? term_unfolded(call) : call;
}

void call_by_name(Site *site, Expr name) {
    if (!call_goes_on(site, name)) return;
    Expr arguments[EXPR_MOST_ARGUMENTS];
    size_t count = term_arguments(name, arguments);
    if (!site_constructs(site) && *descriptor_result(site->method->descriptor) == 'V') return;
    Expr call = term_call(site->method, arguments, count);
    Expr result = site_constructs(site) ? call : plainest_result(site, call);
    for (size_t i = site_constructs(site); result == call && i < count; i++)
        if (term_type(call) && !library_is_value(term_type(call)))
            effects_freeze(site_effects(site), site->arguments[i]);
    if (!site_constructs(site)) {
        site->result = result;
        return;
    }
    FreshObject *object = effects_fresh(site_effects(site), site->arguments[0]);
    object->construction = call;
    object->is_opaque = true;
    // An object of the JDK's that can change stays new, which says more.
    if (!site->method->owner->in_jdk || library_is_value(term_type(call))) site->arguments[0] = call;
}

// A promise of purity is worth nothing where the recorded call broke it.
static bool broke_promise(const Site *site) {
    const Trace *callee = site->activation->event.callee;
    return callee && callee->facts.program_wrote && site_purity(site)->is_promised;
}

bool call_function(Site *site) {
    const Purity *purity = site_purity(site);
    Expr name = purity_is_function(purity) && !broke_promise(site) ? site_name(site) : 0;
    if (!name) return false;
    site->walker->path.is_observed |= purity->is_promised;
    call_by_name(site, name);
    return true;
}

void site_assume_return(Site *site) {
    Walker *walker = site->walker;
    if (walker->has_proviso) return;
    VECTOR_PUSH(site_effects(site)->calls, site_outcome(site));
    if (site->activation->event.thrown)
        walker_give_up(walker, "a call that is not followed threw");
    else if (!walker->is_traced && !walker->outer &&
             !walker_decide(walker, term_truth(effects_unknown(site_effects(site), SYMBOL("Z")))))
        throw_from_call(walker, NULL);
}

bool site_breaks_promise(Site *site) {
    Walker *walker = site->walker;
    if (walker->is_traced || walker->outer) return false;
    size_t count = walker->conditions.count;
    if (walker_decide(walker, term_truth(effects_unknown(site_effects(site), SYMBOL("Z"))))) {
        walker->conditions.count = count; // the promise stands for that condition
        return false;
    }
    throw_from_call(walker, NULL);
    return true;
}

// Code that has been given a lambda may run it at any later time.
static void forget_lambdas(Effects *effects) {
    for (size_t i = 0; i < effects->fresh.count; i++) {
        const Method *body =
            effects->fresh.items[i].is_shared ? term_meaning(effects->fresh.items[i].lambda)->method : NULL;
        if (body && !class_is_model(body->owner)) effects_forget(effects, purity_of_call(body, NULL));
    }
}

void call_unfollowed(Site *site) {
    Effects *effects = site_effects(site);
    const Purity *purity = broke_promise(site) ? &any_behaviour : site_purity(site);
    for (size_t i = 0; i < site->count; i++) effects_share(effects, site->arguments[i]);
    if (site_constructs(site) && effects_fresh(effects, site->arguments[0]))
        effects_fresh(effects, site->arguments[0])->is_opaque = true;
    effects_forget(effects, purity);
    forget_lambdas(effects);
    site->walker->path.is_observed |= purity->is_promised;
    Symbol type = type_at(descriptor_result(site->method->descriptor));
    if (call_definition(site->method)->is_never_null && type_is_reference(type[0]))
        site->result = effects_unknown_object(effects, type);
    else if (type[0] != 'V')
        site->result = effects_unknown(effects, type);
    bool had_proviso = site->walker->has_proviso;
    site->walker->has_proviso = false;
    site_assume_return(site);
    site->walker->has_proviso = had_proviso;
}
