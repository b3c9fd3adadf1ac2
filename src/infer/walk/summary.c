// Walks all paths of a method once, and finds whether it is a function that contracts can name.
#include "infer/terms/conditions.h"
#include "infer/terms/library.h"
#include "infer/walk/walker.h"

enum { LARGEST_DEFINITION = 600, DEEPEST_SUMMARY = 40 };

static bool is_silent(const Path *path) {
    VECTOR_EACH (write, path->effects.writes)
        if (write_is_visible(write)) return false;
    // A pure call that words a message changes nothing, not even whether the path throws.
    return !path->effects.forgotten.count && (!path->effects.calls.count || path->thrown);
}

static bool is_function(const Method *method, const Summary *summary) {
    VECTOR_EACH (path, summary->paths)
        if (!is_silent(path) || path->is_circular || (!path->thrown && term_mentions(path->condition, MEANS_UNKNOWN)))
            return false;
    return summary->is_complete && method->name[0] != '<';
}

static void define_failures(CallDefinition *definition, const Summary *summary) {
    VECTOR_EACH (path, summary->paths)
        if (path->thrown &&
            (path->is_vague || path->effects.calls.count || term_mentions(path->condition, MEANS_UNKNOWN)))
            return;
    VECTOR_EACH (path, summary->paths) {
        CallFailure *same = NULL;
        VECTOR_EACH (failure, definition->failures)
            if (failure->thrown == path->thrown) same = failure;
        if (same) same->when = expr_or(same->when, path->condition);
        if (!same && path->thrown) VECTOR_PUSH(definition->failures, (CallFailure){path->thrown, path->condition});
    }
    VECTOR_EACH (failure, definition->failures) failure->when = condition_simplified(expr_bool(true), failure->when);
}

static void define(const Method *method, const Summary *summary) {
    Expr returns = expr_bool(false);
    Expr value = 0;
    bool has_value = !summary->is_recursive;
    bool is_never_null = type_is_reference(*descriptor_result(method->descriptor));
    bool throws = false;
    VECTOR_EACH (path, summary->paths) {
        throws |= path->thrown != NULL;
        if (path->thrown) continue;
        returns = expr_or(returns, path->condition);
        is_never_null = is_never_null && prove(path->condition, term_not_null(path->result));
        has_value &=
            path->result && !term_mentions(path->result, MEANS_UNKNOWN) && !term_mentions(path->result, MEANS_FRESH);
        if (has_value) value = value ? expr_ite(path->condition, path->result, value) : path->result;
    }
    // Where the call throws, its value is no one's concern.
    CallDefinition definition = {has_value && term_size(value) <= LARGEST_DEFINITION ? value : 0,
                                 throws ? condition_simplified(expr_bool(true), returns) : expr_bool(true),
                                 .is_never_null = is_never_null};
    if (!summary->is_recursive) define_failures(&definition, summary);
    *call_definition(method) = definition;
}

// By induction on the depth of recursion: the paths are right if each inner call is one that returns.
static bool inner_calls_return(const Method *method, const Recursions *recursions) {
    Expr returns = call_definition(method)->returns;
    Exprs parts = {0};
    expr_collect(&returns, 1, &parts);
    bool holds = true;
    VECTOR_EACH (part, parts) holds &= !term_means(*part, MEANS_CALL) || term_meaning(*part)->method != method;
    VECTOR_FREE(parts);
    VECTOR_EACH (recursion, *recursions) {
        Expr arguments[EXPR_MOST_ARGUMENTS];
        size_t count = term_arguments(recursion->outcome, arguments);
        holds = holds && prove(recursion->condition, call_returns(method, arguments, count));
    }
    return holds;
}

static void walk_all(const Method *method, Summary *summary, Recursions *recursions) {
    paths_free(&summary->paths);
    summary->is_complete = summary->covers_all = walk_method(method, NULL, STYLE_NAMING, recursions, &summary->paths);
    VECTOR_EACH (path, summary->paths) {
        summary->is_complete &= !path->gap;
        summary->is_observed |= path->is_observed;
    }
}

static void summarise(const Method *method, Summary *summary) {
    Recursions recursions = {0};
    walk_all(method, summary, &recursions);
    summary->is_recursive = recursions.count != 0;
    bool holds = !method->owner->in_jdk && is_function(method, summary);
    if (holds) define(method, summary);
    if (summary->is_recursive && !(holds && inner_calls_return(method, &recursions))) {
        *call_definition(method) = (CallDefinition){0};
        summary->is_recursive = holds = false;
        walk_all(method, summary, NULL);
    }
    summary->is_function = holds;
    summary->is_ready = true;
    VECTOR_FREE(recursions);
}

const Summary *summary_of(const Method *method) {
    static const Summary too_deep;
    static Map summaries;
    static unsigned depth;
    Summary *summary = (Summary *)(uintptr_t)map_get(&summaries, handle_of(method));
    if (summary) return summary;
    if (depth >= DEEPEST_SUMMARY) return &too_deep;
    summary = allocate(sizeof *summary);
    *map_slot(&summaries, handle_of(method)) = (uintptr_t)summary;
    depth++;
    Allowance callers = prove_allow((Allowance){0});
    summarise(method, summary);
    prove_allow(callers);
    depth--;
    return summary;
}
