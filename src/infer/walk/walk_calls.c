// Finds a call's target, and hands the call to the part that deals with its kind.
#include "infer/code/hierarchy.h"
#include "infer/walk/site.h"
#include "runtime/classes/loader.h"

static void read_arguments(Site *site, const Instruction *at, Symbol descriptor, bool has_receiver) {
    const Expr *next = site->activation->registers + at->a;
    site->arguments[site->count++] = has_receiver ? term_as(*next++, SORT_INT) : expr_int(0);
    for (const char *type = descriptor + 1; *type != ')'; next += type_slots(*type), type = descriptor_skip(type))
        site->arguments[site->count++] = term_as(*next, register_sort(*type));
}

bool site_passes(const Site *site, MeaningKind kind) {
    for (size_t i = site_constructs(site); i < site->count; i++)
        if (term_mentions(site->arguments[i], kind)) return true;
    return false;
}

const Purity *site_purity(const Site *site) {
    return site->is_special ? purity_of_body(site->method) : purity_with(site->method, site->arguments, site->count);
}

void site_follow(Site *site, const Method *method, const Expr *arguments, const Trace *trace) {
    site->result = walker_invoke(site->walker, site->activation, method, arguments, trace);
}

// A record's methods call those of its components.
static void call_record_method(Site *site, MemberReference member) {
    const Method *method = site->activation->method;
    if (!purity_is_pure(purity_of_body(method))) walker_give_up(site->walker, "it makes a dynamic call");
    site->walker->path.is_observed |= purity_of_body(method)->is_promised;
    Site own = {site->walker, site->activation, method, .count = site->count - 1};
    memcpy(own.arguments, site->arguments + 1, own.count * sizeof(Expr));
    site_assume_return(&own);
    site->result = effects_unknown(site_effects(site), type_at(descriptor_result(member.descriptor)));
}

static void call_dynamic(Site *site, const Instruction *at) {
    const ClassFile *file = site->activation->method->owner->file;
    MemberReference member = class_file_member(file, at->c);
    const Bootstrap *bootstrap = &file->bootstraps[file->constants[at->c].first];
    Symbol factory = class_file_member(file, file->constants[bootstrap->method_handle].first).class_name;
    read_arguments(site, at, member.descriptor, false);
    if (factory == SYMBOL("java/lang/invoke/StringConcatFactory"))
        make_concatenation(site, bootstrap, member);
    else if (factory == SYMBOL("java/lang/invoke/LambdaMetafactory"))
        make_lambda(site, bootstrap, member);
    else if (factory == SYMBOL("java/lang/runtime/ObjectMethods") && member.name == site->activation->method->name)
        call_record_method(site, member);
    else
        walker_give_up(site->walker, "it makes a dynamic call");
}

// The program's own class may override what a call names in a supertype.
static const Method *narrowed(const Method *method, Class *class) {
    const Method *inherited =
        class && !class->in_jdk ? class_find_method(class, method->name, method->descriptor) : NULL;
    bool overrides = inherited && !(inherited->access & (ACC_STATIC | ACC_PRIVATE)) && method->access & ACC_PUBLIC;
    return overrides ? inherited : method;
}

static void select_target(Site *site) {
    const Class *caller = site->activation->method->owner;
    const Method *method = site->method;
    if (site->is_special && method->name[0] != '<' && method->owner != caller && !class_is_interface(method->owner) &&
        caller->super && class_is_subtype(caller->super, method->owner))
        method = class_find_method(caller->super, method->name, method->descriptor);
    site->is_fixed = site->is_special || is_only_target(site->method);
    Class *exact = site->is_fixed ? NULL : term_exact_class(site->arguments[0]);
    if (exact && !exact->in_jdk) {
        method = class_select_method(exact, handle_target(handle_of(method)));
        site->is_fixed = method != NULL;
    } else if (exact && !class_is_interface(method->owner) && !class_is_model(exact)) {
        method = class_select_method(exact, handle_target(handle_of(method)));
    } else if (!site->is_fixed) {
        method = narrowed(method, type_class(term_type(site->arguments[0])));
        site->is_fixed = is_only_target(method);
    }
    if (method) site->method = method;
}

static void dispatch(Site *site) {
    Activation *activation = site->activation;
    Expr exists = site->method->access & ACC_STATIC ? expr_bool(true) : term_not_null(site->arguments[0]);
    // A call that began had a receiver, whatever it threw.
    if (activation->event.callee)
        walker_assume(site->walker, exists);
    else if (!site_check(site, exists, NULL_POINTER))
        return;
    if (call_lambda(site)) return;
    select_target(site);
    if (site->method->owner->in_jdk)
        call_library(site);
    else if (site->is_fixed && instructions_of(site->method))
        call_program(site);
    else if (!call_function(site))
        call_unfollowed(site);
}

Expr site_invoke(const Site *site, const Method *method, bool is_special, const Expr *arguments, size_t count) {
    if (!walker_is_running(site->walker)) return 0;
    Activation untraced = *site->activation;
    untraced.trace = NULL;
    untraced.event = (TraceEvent){0};
    Site inner = {site->walker, &untraced, method, .is_special = is_special, .count = count};
    memcpy(inner.arguments, arguments, count * sizeof(Expr));
    dispatch(&inner);
    return site_constructs(&inner) ? inner.arguments[0] : inner.result;
}

void walk_call(Walker *walker, Activation *activation, const Instruction *at) {
    Site site = {walker, activation, callee_named_by(activation->method, at), .is_special = at->op == OP_INVOKESPECIAL};
    if (at->op == OP_INVOKEDYNAMIC) {
        call_dynamic(&site, at);
    } else if (!site.method) {
        walker_give_up(walker, "a class is missing");
    } else {
        read_arguments(&site, at, site.method->descriptor, at->op != OP_INVOKESTATIC);
        Expr receiver = site.arguments[0];
        dispatch(&site);
        // A constructor that stands by name has put a made term in place of its object.
        for (unsigned i = 0; site_constructs(&site) && i < activation->code->register_count; i++)
            if (activation->registers[i] == receiver) activation->registers[i] = site.arguments[0];
    }
    if (site.result && !walker->exception) activation->registers[at->b] = site.result;
}
