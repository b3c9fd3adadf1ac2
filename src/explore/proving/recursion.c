// Recursive methods that change nothing, by induction over their calls.
//
// A summary is a set of guesses about the result, in terms of the numbers among the arguments. The body is swept once,
// for any such numbers; the calls in it assume the guesses, and its returns check them. The heap and the references
// among the arguments must stay as they were, and no exception may leave. A summary says nothing of a call that does
// not return. Such a call overflows the stack, so either that must be harmless, or the depth is shown to be small.
#include "explore/proving/sweep.h"

#include "explore/proving/attempt.h"
#include "explore/proving/claims.h"
#include "runtime/classes/loader.h"

enum { MOST_CASES = 6, MOST_RESULTS = 24, MOST_SAMPLES = 300, CALLS_PER_EVALUATION = 2000 };
enum { MOST_UNROLLED_DEPTH = 40, MOST_UNROLLED_CALLS = 300 };

// So many frames of at most so many registers fit any stack that a proof accepts.
enum { SAFE_DEPTH = 500, SMALL_FRAME = 64 };

typedef struct {
    Method *method;
    State *start;     // with variables for the numbers
    Exprs parameters; // those variables, by register; else 0
    Expr result;      // a variable, or 0
    Guesses guesses;
    Exprs descents; // a flag for each integer parameter: a call in the body gets less than it, and it is not negative
    Exprs cases, ends; // the body's conditions and results that depend on nothing but the parameters
    Map known_results; // by the list of constant arguments
    bool is_open;      // its body is being swept
    bool is_simple;    // it calls only itself again, and that directly
} Summary;

// A call from outside any summary.
typedef struct {
    Summary *summary;
    Expr guard, result;
    Exprs arguments;
} Use;

static VECTOR(Summary *) summaries;
static VECTOR(Use) uses;
static Summary *innermost; // of the open ones
static bool is_evaluating;
static unsigned calls_left; // to an evaluation

bool recursion_is_summarising(void) { return innermost; }

static bool is_integer(Expr term) { return term && (expr_sort(term) == SORT_INT || expr_sort(term) == SORT_LONG); }

static void add_once(Exprs *terms, Expr term, size_t most) {
    VECTOR_EACH (known, *terms)
        if (*known == term) return;
    if (terms->count < most) VECTOR_PUSH(*terms, term);
}

static bool depends_only_on(const Exprs *parameters, Expr term) {
    Map zeros = {0};
    VECTOR_EACH (parameter, *parameters)
        if (*parameter) *map_slot(&zeros, *parameter) = expr_constant(expr_sort(*parameter), 0);
    bool does = expr_is_constant(expr_substitute(term, &zeros));
    map_free(&zeros);
    return does;
}

void recursion_note_term(Expr term) {
    if (!innermost || is_evaluating || !sweep.is_probing || sweep.top->method != innermost->method) return;
    if (!depends_only_on(&innermost->parameters, term)) return;
    if (expr_sort(term) != SORT_BOOL)
        add_once(&innermost->ends, term, MOST_CASES);
    else if (!expr_is_constant(term))
        add_once(&innermost->cases, term, MOST_CASES);
}

static bool has_same_heap(const State *before, const State *after) {
    Location location = 0;
    return !state_find_change(before, after, &location);
}

static bool suits(const Summary *summary, const State *call) {
    for (size_t i = 0; i < summary->parameters.count; i++) {
        Expr fixed = summary->parameters.items[i] ? 0 : summary->start->registers.items[i];
        if (fixed && fixed != call->registers.items[i]) return false;
    }
    return has_same_heap(summary->start, call);
}

// A summary holds wherever it suits, so its body is swept apart from the loops and probes round the call.
static State *sweep_body(Summary *summary, State *start, bool is_probing) {
    Sweep outer = sweep;
    Summary *enclosing = innermost;
    bool was_open = summary->is_open;
    sweep.loop = NULL;
    sweep.is_probing = is_probing;
    innermost = summary;
    summary->is_open = true;
    State *returned = sweep_method(summary->method, start, true);
    summary->is_open = was_open;
    innermost = enclosing;
    sweep = outer;
    if (returned && !has_same_heap(summary->start, returned)) attempt_give_up();
    return returned;
}

// The constant that every call with these arguments returns, or 0 if that is not found.
static Expr result_for(Summary *summary, const Exprs *arguments) {
    if (!summary->result) return 0;
    INVARIANT(arguments->count == summary->parameters.count);
    State *start = state_copy(summary->start);
    Expr key = expr_bool(true);
    for (size_t i = 0; i < arguments->count; i++) {
        Expr parameter = summary->parameters.items[i];
        if (!parameter) continue;
        start->registers.items[i] = value_as(arguments->items[i], expr_sort(parameter));
        key = expr_and(key, expr_same(parameter, start->registers.items[i]));
    }
    Expr result = (Expr)map_get(&summary->known_results, key);
    if (result || !calls_left) {
        state_free(start);
        return result;
    }
    calls_left--;
    State *returned = sweep_body(summary, start, true);
    if (returned && expr_is(returned->guard, true) && expr_is_constant(returned->registers.items[0]))
        result = value_as(returned->registers.items[0], expr_sort(summary->result));
    state_free(returned);
    *map_slot(&summary->known_results, key) = result;
    return result;
}

static Expr evaluate(Summary *summary, const Exprs *arguments) {
    is_evaluating = true;
    calls_left = CALLS_PER_EVALUATION;
    Expr result = result_for(summary, arguments);
    is_evaluating = false;
    return result;
}

// The results for a few small arguments, and for those next to the constants in the method's tests.
static size_t sample(Summary *summary, Assignment samples[MOST_SAMPLES]) {
    Exprs numbers = {0}, arguments = {0};
    for (int32_t number = -1; number <= 3; number++) VECTOR_PUSH(numbers, expr_int(number));
    const Code *code = sweep_code_of(summary->method);
    for (const Instruction *at = code->instructions; at < code->instructions + code->instruction_count; at++)
        for (uint32_t offset = 0; opcode_has_both(at->op, IS_CONDITIONAL, HAS_CONSTANT) && offset < 4; offset++)
            add_once(&numbers, expr_constant(SORT_INT, at->x + offset - 1), MOST_RESULTS);
    size_t count = 0;
    for (size_t draw = 0, digits = 0; draw < MOST_SAMPLES && !digits; draw++) {
        digits = draw;
        arguments.count = 0;
        VECTOR_EACH (parameter, summary->parameters) {
            Expr number = *parameter ? expr_cast(numbers.items[digits % numbers.count], expr_sort(*parameter)) : 0;
            VECTOR_PUSH(arguments, number);
            if (number) digits /= numbers.count;
            if (is_integer(number)) *map_slot(&samples[count], *parameter) = expr_node(number)->bits;
        }
        Expr result = evaluate(summary, &arguments);
        if (result) *map_slot(&samples[count++], summary->result) = expr_node(result)->bits;
    }
    VECTOR_FREE(numbers);
    VECTOR_FREE(arguments);
    return count;
}

static void list_cases(const Summary *summary, Exprs *cases) {
    Expr none_negative = expr_bool(true), all_positive = expr_bool(true);
    VECTOR_PUSH(*cases, expr_bool(true));
    VECTOR_EACH (parameter, summary->parameters) {
        if (!is_integer(*parameter)) continue;
        Expr zero = expr_constant(expr_sort(*parameter), 0);
        VECTOR_PUSH(*cases, expr_relation(EXPR_LESS_EQUAL, zero, *parameter));
        none_negative = expr_and(none_negative, VECTOR_LAST(*cases));
        all_positive = expr_and(all_positive, expr_relation(EXPR_LESS, zero, *parameter));
    }
    VECTOR_PUSH(*cases, none_negative);
    VECTOR_PUSH(*cases, all_positive);
    VECTOR_EACH (condition, summary->cases) {
        VECTOR_PUSH(*cases, *condition);
        VECTOR_PUSH(*cases, expr_not(*condition));
    }
}

// What the result may equal or be bounded by: what the body returns, what a sample gave, and small terms.
static void list_results(const Summary *summary, const Assignment *samples, size_t count, Exprs *results) {
    static const ExprOp operations[] = {EXPR_ADD, EXPR_SUBTRACT, EXPR_MULTIPLY};
    Sort sort = expr_sort(summary->result);
    Expr one = expr_constant(sort, 1);
    VECTOR_PUSH(*results, expr_constant(sort, 0));
    VECTOR_PUSH(*results, one);
    if (count) add_once(results, expr_constant(sort, map_get(samples, summary->result)), MOST_RESULTS);
    VECTOR_EACH (end, summary->ends) add_once(results, value_as(*end, sort), MOST_RESULTS);
    VECTOR_EACH (parameter, summary->parameters) {
        if (!is_integer(*parameter)) continue;
        Expr value = expr_cast(*parameter, sort), parity = expr_binary(EXPR_BIT_AND, value, one);
        add_once(results, value, MOST_RESULTS);
        add_once(results, parity, MOST_RESULTS);
        add_once(results, expr_binary(EXPR_SUBTRACT, one, parity), MOST_RESULTS);
        for (const Expr *other = summary->parameters.items; other < parameter; other++)
            for (size_t i = 0; is_integer(*other) && i < COUNT_OF(operations); i++)
                add_once(results, expr_binary(operations[i], expr_cast(*other, sort), value), MOST_RESULTS);
    }
}

static bool fits(Expr claim, const Assignment *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!expr_evaluate(claim, &samples[i])) return false;
    return true;
}

static void guess_result(Summary *summary) {
    Assignment *samples = allocate(MOST_SAMPLES * sizeof *samples);
    size_t count = sample(summary, samples);
    Exprs cases = {0}, results = {0};
    list_cases(summary, &cases);
    list_results(summary, samples, count, &results);
    VECTOR_EACH (result, results) {
        Expr claims[] = {expr_same(summary->result, *result), expr_relation(EXPR_LESS_EQUAL, *result, summary->result),
                         expr_relation(EXPR_LESS_EQUAL, summary->result, *result)};
        bool may_bound = expr_is_constant(*result) || expr_op(*result) == EXPR_VARIABLE;
        for (size_t i = 0; i < (may_bound ? COUNT_OF(claims) : 1); i++) {
            VECTOR_EACH (condition, cases) {
                Expr claim = expr_or(expr_not(*condition), claims[i]);
                if (fits(claim, samples, count)) guesses_add(&summary->guesses, claim);
            }
        }
    }
    for (size_t i = 0; i < MOST_SAMPLES; i++) map_free(&samples[i]);
    free(samples);
    VECTOR_FREE(cases);
    VECTOR_FREE(results);
}

static void declare_parameters(Summary *summary) {
    const Method *method = summary->method;
    if (!(method->access & ACC_STATIC)) VECTOR_PUSH(summary->parameters, 0);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        Expr variable = type_is_reference(*type) ? 0 : value_unknown(sort_of_type(*type));
        if (variable) summary->start->registers.items[summary->parameters.count] = variable;
        VECTOR_PUSH(summary->parameters, variable);
        if (is_integer(variable)) VECTOR_PUSH(summary->descents, claims_new_flag());
        if (type_slots(*type) == 1) continue;
        summary->start->registers.items[summary->parameters.count] = 0;
        VECTOR_PUSH(summary->parameters, 0);
    }
}

static Summary *summarise(Method *method, const State *call) {
    char type = *descriptor_result(method->descriptor);
    attempt.has_guessed = true;
    if (type_is_reference(type) || type == 'F' || type == 'D') attempt_give_up();
    Summary *summary = allocate(sizeof *summary);
    *summary = (Summary){.method = method,
                         .start = state_copy(call),
                         .result = type == 'V' ? 0 : value_unknown(sort_of_type(type)),
                         .is_simple = sweep_code_of(method)->register_count <= SMALL_FRAME};
    summary->start->guard = expr_bool(true);
    declare_parameters(summary);
    VECTOR_PUSH(summaries, summary);
    state_free(sweep_body(summary, state_copy(summary->start), true));
    if (summary->result) guess_result(summary);
    State *returned = sweep_body(summary, state_copy(summary->start), false);
    if (returned && summary->result) {
        Map values = {0};
        *map_slot(&values, summary->result) = value_as(returned->registers.items[0], expr_sort(summary->result));
        claims_check(returned->guard, &summary->guesses, &values);
        map_free(&values);
    }
    state_free(returned);
    return summary;
}

// From the summary's variables to the call's arguments.
static void bind(const Summary *summary, const Exprs *arguments, Map *values) {
    for (size_t i = 0; i < summary->parameters.count; i++) {
        Expr parameter = summary->parameters.items[i];
        if (parameter) *map_slot(values, parameter) = value_as(arguments->items[i], expr_sort(parameter));
    }
}

// Within the body, checks the descents. From outside, requires that one of them bounds the depth, if that matters.
static void account_for_depth(Summary *summary, const State *call, const Map *values) {
    if (innermost && (innermost != summary || sweep.top->method != summary->method)) innermost->is_simple = false;
    Guesses claims = {0};
    Expr may_be_deep = call->guard;
    size_t next = 0;
    VECTOR_EACH (parameter, summary->parameters) {
        if (!is_integer(*parameter)) continue;
        Expr flag = summary->descents.items[next++], argument = (Expr)map_get(values, *parameter);
        Expr descends = expr_and(expr_relation(EXPR_LESS_EQUAL, expr_constant(expr_sort(argument), 0), *parameter),
                                 expr_relation(EXPR_LESS, argument, *parameter));
        VECTOR_PUSH(claims, ((Guess){flag, descends}));
        Expr is_small = expr_relation(EXPR_LESS, argument, expr_constant(expr_sort(argument), SAFE_DEPTH));
        if (summary->is_simple) may_be_deep = expr_and(may_be_deep, expr_not(expr_and(flag, is_small)));
    }
    if (!innermost && !sweep_may_end_in(CLASS("java/lang/StackOverflowError"))) claims_rule_out(may_be_deep);
    if (innermost == summary) claims_check(call->guard, &claims, NULL);
    VECTOR_FREE(claims);
}

static State *give(State *call, Expr result) {
    call->registers.count = 0;
    VECTOR_PUSH(call->registers, result);
    return call;
}

static State *apply(Summary *summary, State *call) {
    Map values = {0};
    bind(summary, &call->registers, &values);
    Expr result = summary->result ? value_unknown(expr_sort(summary->result)) : 0;
    if (result) *map_slot(&values, summary->result) = result;
    if (!sweep.is_probing) account_for_depth(summary, call, &values);
    if (!sweep.is_probing && !innermost && result) {
        VECTOR_PUSH(uses, ((Use){summary, call->guard, result, call->registers}));
        call->registers = (Exprs){0};
    }
    Expr assumed = expr_substitute(guesses_assumed(&summary->guesses), &values);
    map_free(&values);
    return state_assume(give(call, result), assumed);
}

static unsigned count_activations(const Method *method) {
    unsigned count = 0;
    for (const Activation *activation = sweep.top; activation; activation = activation->caller) {
        count += activation->method == method;
        if (activation->is_sealed && innermost && activation->method == innermost->method) break;
    }
    return count;
}

static State *unroll(Method *method, State *call, unsigned depth) {
    static unsigned calls;
    if (depth > MOST_UNROLLED_DEPTH || ++calls > MOST_UNROLLED_CALLS) attempt_give_up();
    if (claims_may_hold(call->guard)) return sweep_method(method, call, false);
    state_free(call);
    return NULL;
}

State *sweep_callee(Method *method, State *call) {
    unsigned depth = count_activations(method);
    if (!depth) return sweep_method(method, call, false);
    if (attempt.plan == PLAN_UNROLLING) return unroll(method, call, depth);
    Summary *summary = NULL;
    VECTOR_EACH (known, summaries) {
        if ((*known)->method != method) continue;
        if (suits(*known, call))
            summary = *known;
        else if ((*known)->is_open)
            attempt_give_up();
    }
    if (!is_evaluating) return apply(summary ? summary : summarise(method, call), call);
    Expr result = summary ? result_for(summary, &call->registers) : 0;
    if (result) return give(call, result);
    state_free(call);
    return NULL;
}

Expr recursion_refine(const Assignment *model) {
    Expr facts = 0;
    Exprs arguments = {0};
    VECTOR_EACH (use, uses) {
        if (!expr_evaluate(use->guard, model)) continue;
        Expr differs = expr_bool(false);
        arguments.count = 0;
        VECTOR_EACH (argument, use->arguments) {
            bool is_number = use->summary->parameters.items[arguments.count];
            VECTOR_PUSH(arguments,
                        is_number ? expr_constant(expr_sort(*argument), expr_evaluate(*argument, model)) : 0);
            if (is_number) differs = expr_or(differs, expr_not(expr_same(*argument, VECTOR_LAST(arguments))));
        }
        Expr result = evaluate(use->summary, &arguments);
        if (!result || expr_is(result, expr_evaluate(use->result, model))) continue;
        facts = expr_and(facts ? facts : expr_bool(true), expr_or(differs, expr_same(use->result, result)));
    }
    VECTOR_FREE(arguments);
    return facts;
}
