// Calls of the JDK. Those that no other part models: constructors, boxes, optionals and a few tests.
#include "base/files.h"
#include "infer/terms/library.h"
#include "infer/walk/site.h"
#include "runtime/classes/loader.h"

static bool is_in(const Site *site, const char *owner, const char *patterns) {
    return strcmp(site->method->owner->name, owner) == 0 && method_fits(site->method, patterns);
}

static bool has_own(Class *class, const char *signature) {
    const Method *selected = class_select_method(class, loader_known_method("java/lang/Throwable", signature));
    return selected && selected->owner->in_jdk;
}

// Throwable's constructors call `fillInStackTrace`, and one asks the cause for its text.
static bool is_plain_throwable(const Site *site) {
    Class *class = term_meaning(term_core(site->arguments[0]))->class;
    const Method *filler =
        class_select_method(class, METHOD("java/lang/Throwable", "fillInStackTrace()Ljava/lang/Throwable;"));
    if (!filler) return false;
    if (!filler->owner->in_jdk && !(summary_of(filler)->is_function && expr_is(call_definition(filler)->returns, true)))
        return false;
    if (!method_fits(site->method, "<init>(Ljava/lang/Throwable;)V") || expr_is(site->arguments[1], 0)) return true;
    Class *cause = term_exact_class(site->arguments[1]);
    return cause && has_own(cause, "toString()Ljava/lang/String;") &&
           has_own(cause, "getMessage()Ljava/lang/String;") &&
           has_own(cause, "getLocalizedMessage()Ljava/lang/String;");
}

// Some of the JDK's exceptions check their arguments, so their code is walked. A test of the throw is taken to be one
// of that check too.
static bool construct_exception(Site *site) {
    Walker *walker = site->walker;
    if (site->method->owner == CLASS("java/lang/Throwable")) {
        for (size_t i = 1; i < site->count; i++) effects_share(site_effects(site), site->arguments[i]);
        return is_plain_throwable(site);
    }
    if (!summary_of(site->method)->is_complete) return false;
    site_follow(site, site->method, site->arguments, NULL);
    if (site->activation->trace && term_meaning(walker->exception)->class != site->activation->event.thrown) {
        walker->path.is_untested = true;
        walker->is_traced = false;
    }
    return true;
}

static bool call_constructor(Site *site) {
    Class *owner = site->method->owner;
    if (!site_constructs(site) || !effects_fresh(site_effects(site), site->arguments[0])) return false;
    if (class_is_subtype(owner, CLASS("java/lang/Throwable"))) return construct_exception(site);
    return matches_any("java/lang/Object java/lang/Number java/lang/Record java/lang/Enum", owner->name);
}

static Expr unboxed(const Method *method, Expr box) {
    const Method *maker =
        term_calls(term_core(box), "java/lang/", "valueOf") ? term_meaning(term_core(box))->method : NULL;
    bool is_inverse = maker && maker->owner == method->owner && strstr(method->name, "Value") &&
                      !type_is_reference(maker->descriptor[1]) && maker->descriptor[1] == method->descriptor[2];
    return is_inverse ? term_argument(term_core(box), 1) : 0;
}

// An optional that the path made is a term with its content inside, which may be a new object.
static bool call_optional(Site *site) {
    const Method *method = site->method;
    if (!text_starts_with(method->owner->name, "java/util/Optional")) return false;
    if (method_fits(method, "of(* ofNullable(*")) {
        bool needs_object = method_fits(method, "of(L*");
        if (!needs_object || site_check(site, term_not_null(site->arguments[1]), NULL_POINTER))
            site->result = term_call(method, site->arguments, site->count);
        return true;
    }
    Expr made = term_core(site->arguments[0]);
    bool is_empty = term_calls(made, "java/util/Optional", "empty");
    if (!is_empty && !term_calls(made, "java/util/Optional", "of") &&
        !term_calls(made, "java/util/Optional", "ofNullable"))
        return false;
    Expr content = is_empty ? 0 : term_argument(made, 1);
    Expr is_present = term_calls(made, "java/", "ofNullable") ? term_not_null(content) : expr_bool(!is_empty);
    if (method_fits(method, "isPresent()* isEmpty()*"))
        site->result = expr_as_bits(method->name == SYMBOL("isEmpty") ? expr_not(is_present) : is_present);
    else if (method_fits(method, "orElse(*"))
        site->result = walker_decide(site->walker, is_present) ? content : site->arguments[1];
    else if (!method_fits(method, "get()* getAs* orElseThrow()*"))
        return false;
    else if (site_check(site, is_present, "java/util/NoSuchElementException"))
        site->result = content;
    return true;
}

static bool call_test(Site *site) {
    Expr receiver = term_core(site->arguments[0]);
    const FreshObject *fresh = effects_fresh(site_effects(site), receiver);
    if (is_in(site, "java/util/Objects", "requireNonNull(Ljava/lang/Object;)* requireNonNull(*String;)*")) {
        if (site_check(site, term_not_null(site->arguments[1]), NULL_POINTER)) site->result = site->arguments[1];
    } else if (is_in(site, "java/util/Objects", "requireNonNull(*Supplier;)*") && !site->activation->event.thrown &&
               walker_decide(site->walker, term_not_null(site->arguments[1]))) {
        site->result = site->arguments[1];
    } else if (is_in(site, "java/util/Objects", "isNull(* nonNull(*")) {
        Expr exists = term_not_null(site->arguments[1]);
        site->result = expr_as_bits(site->method->name[0] == 'n' ? exists : expr_not(exists));
    } else if (is_in(site, "java/lang/Object", "getClass()*") && term_exact_class(receiver) &&
               !(fresh && fresh->is_stand_in)) {
        Meaning literal = {MEANS_CLASS, .type = SYMBOL("Ljava/lang/Class;"), .class = term_exact_class(receiver)};
        site->result = term_make(literal, NULL, 0);
    } else if (unboxed(site->method, receiver)) {
        site->result = unboxed(site->method, receiver);
    } else {
        return false;
    }
    return true;
}

// `pattern.matcher(text).matches()` is a function, if the matcher is dropped straight afterwards.
static bool call_single_match(Site *site) {
    const Activation *activation = site->activation;
    Expr matcher = site->arguments[0];
    if (!is_in(site, "java/util/regex/Matcher", "matches()* lookingAt()* find()*") ||
        !term_calls(matcher, "java/util/regex/Pattern", "matcher") || !activation->at)
        return false;
    const Instruction *at = &activation->code->instructions[activation->at];
    const Method *previous = opcode_has(at[-1].op, IS_CALL) ? callee_named_by(activation->method, at - 1) : NULL;
    bool is_chained = previous == term_meaning(matcher)->method && at[-1].b == at->a &&
                      callee_named_by(activation->method, at) == site->method;
    Expr name = is_chained ? site_name(site) : 0;
    if (name) call_by_name(site, name);
    return name != 0;
}

void call_library(Site *site) {
    library_define(site->method);
    if (call_arrays(site) || call_text(site) || call_collection(site) || call_constructor(site) ||
        call_optional(site) || call_test(site) || call_single_match(site) || call_model(site) || call_function(site))
        return;
    call_unfollowed(site);
    if (site->result && matches_any("java/lang/StringBuilder java/lang/StringBuffer", site->method->owner->name) &&
        method_fits(site->method, "append* insert(* reverse(* delete* replace(*"))
        site->result = site->arguments[0];
}
