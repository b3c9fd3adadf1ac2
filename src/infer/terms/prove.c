// Lowers Java terms to what the solver knows, and adds the facts that Java guarantees about them.
//
// A quantifier becomes a variable, with a witness for its failure and its body at each index that the question
// mentions. Every added fact is true, so a proof is sound; a model may be spurious.
#include "infer/terms/prove.h"

#include "base/seconds.h"
#include "infer/terms/library.h"
#include "runtime/classes/initialise.h"
#include "runtime/memory/object.h"

enum { MOST_INSTANCES = 150, LARGEST_QUESTION = 20000, MOST_UNANSWERED = 4, MOST_WORK = 80000 };
enum { WORK_FOR_BITS = 100, LARGEST_FOR_BITS = 500 };
#define SECONDS_PER_QUESTION 0.5

static Allowance allowance;
static double deadline;

void prove_set_deadline(double seconds) { deadline = seconds; }

Allowance prove_allow(Allowance next) {

    Allowance last = allowance;
    allowance = next;
    return last;
}

Allowance allowance_share(double share) { return (Allowance){(size_t)(MOST_WORK * (1 - share))}; }

void allowance_spend(size_t work) { allowance.work += work; }

bool allowance_is_spent(void) {
    return allowance.unanswered >= MOST_UNANSWERED || allowance.work >= MOST_WORK ||
           (deadline && monotonic_seconds() > deadline);
}

static Expr unfold(Expr term, void *done) {
    if (!term_mentions(term, MEANS_CALL) && !term_mentions(term, MEANS_OUTCOME)) return term;
    Expr result = (Expr)map_get(done, term);
    if (result) return result;
    result = term_map(term, unfold, done);
    const Meaning *meaning = term_meaning(result);
    const CallDefinition *definition = meaning->kind == MEANS_CALL ? call_definition(meaning->method) : NULL;
    if (definition && definition->value) {
        Expr arguments[EXPR_MOST_ARGUMENTS];
        term_arguments(result, arguments);
        Sort sort = expr_sort(result);
        result = unfold(term_instantiate(definition->value, meaning->method, arguments), done);
        if (sort == SORT_BOOL) result = term_truth(result);
        if (sort < SORT_INT) result = expr_resize(result, sort, true);
    }
    *map_slot(done, term) = result;
    return result;
}

Expr term_unfolded(Expr term) {
    static Map done;
    return unfold(term, &done);
}

// Products of unknowns, quotients and real arithmetic cost the solver seconds, and contracts seldom need their values.
static Expr made_opaque(Expr term) {
    ExprOp op = expr_op(term);
    Sort sort = expr_sort(term);
    Expr operands[] = {expr_operand(term, 0), expr_operand(term, 1)};
    bool is_hard = sort_is_float(sort) ? op >= EXPR_ADD && op <= EXPR_REMAINDER
                                       : op >= EXPR_MULTIPLY && op <= EXPR_REMAINDER && !expr_is_constant(operands[1]);
    if (!is_hard) return term;
    bool swaps = op == EXPR_MULTIPLY && operands[0] > operands[1];
    char type = sort_letter(sort);
    return term_make((Meaning){MEANS_HARD, .type = symbol_of_bytes(&type, 1), .number = op},
                     (Expr[]){operands[swaps], operands[!swaps]}, 2);
}

static Expr hard_fact(Expr term) {
    Sort sort = expr_sort(term);
    if (sort_is_float(sort)) return expr_bool(true);
    ExprOp op = (ExprOp)term_meaning(term)->number;
    Expr left = term_argument(term, 0);
    Expr right = term_argument(term, 1);
    Expr zero = expr_constant(sort, 0);
    Expr fact = expr_bool(true);
    for (int64_t value = -1; value <= 1; value++) {
        Expr small = expr_constant(sort, (uint64_t)value);
        if (value || op == EXPR_MULTIPLY)
            fact =
                expr_and(fact, term_implies(term_equal(right, small), term_equal(term, expr_binary(op, left, small))));
        if (op == EXPR_MULTIPLY)
            fact =
                expr_and(fact, term_implies(term_equal(left, small), term_equal(term, expr_binary(op, right, small))));
    }
    if (op == EXPR_MULTIPLY) return fact;
    Expr bounded = expr_and(term_at_most(zero, term), term_at_most(term, left));
    if (op == EXPR_REMAINDER) fact = expr_and(fact, term_implies(term_less(zero, right), term_less(term, right)));
    Expr when_small = term_implies(term_less(left, right), term_equal(term, op == EXPR_DIVIDE ? zero : left));
    Expr are_natural = expr_and(term_at_most(zero, left), term_less(zero, right));
    return expr_and(fact, term_implies(are_natural, expr_and(bounded, when_small)));
}

static Expr lower(Expr term, void *done) {
    const Meaning *meaning = term_meaning(term);
    if (meaning->kind == MEANS_CAST) return lower(term_argument(term, 0), done);
    if (meaning->kind == MEANS_STRING) return expr_int((int32_t)handle_of(meaning->name));
    if (meaning->kind == MEANS_CLASS) return expr_int((int32_t)handle_of(meaning->class));
    if (meaning->kind == MEANS_STATIC && meaning->field->access & ACC_ENUM)
        return expr_int((int32_t)handle_of(meaning->field));
    if (term_is_quantifier(term)) return term_make((Meaning){MEANS_STAND_IN, term, meaning->type}, NULL, 0);
    Expr result = (Expr)map_get(done, term);
    if (!result) result = made_opaque(term_map(term, lower, done));
    *map_slot(done, term) = result;
    return result;
}

static Expr lowered(Expr term) {
    static Map done;
    return lower(term_unfolded(term), &done);
}

static Expr with_kind(Expr quantifier, MeaningKind kind) {
    return term_quantifier(kind, term_argument(quantifier, PART_BOUND), term_argument(quantifier, PART_LOW),
                           term_argument(quantifier, PART_HIGH), term_argument(quantifier, PART_BODY));
}

static Expr body_at(Expr quantifier, Expr index) {
    return term_replace(term_argument(quantifier, PART_BODY), term_argument(quantifier, PART_BOUND), index);
}

static Expr in_range(Expr quantifier, Expr index) {
    return term_within(index, term_argument(quantifier, PART_LOW), term_argument(quantifier, PART_HIGH));
}

static Expr quantifier_fact(Expr quantifier) {
    MeaningKind kind = term_meaning(quantifier)->kind;
    if (kind == MEANS_SUM || kind == MEANS_FOLD) {
        Expr start =
            kind == MEANS_SUM ? expr_constant(expr_sort(quantifier), 0) : term_argument(quantifier, PART_START);
        if (sort_is_float(expr_sort(start))) return expr_bool(true);
        return expr_or(term_less(term_argument(quantifier, PART_LOW), term_argument(quantifier, PART_HIGH)),
                       term_equal(quantifier, start));
    }
    Expr witness = kind == MEANS_FORALL ? with_kind(quantifier, MEANS_FIRST) : quantifier;
    return expr_or(with_kind(quantifier, MEANS_FORALL),
                   expr_and(in_range(quantifier, witness), expr_not(body_at(quantifier, witness))));
}

// For a FIRST or LAST: the body holds at `index` unless that lies at or beyond the failure.
static Expr instance_fact(Expr witness, Expr index) {
    Expr before = term_means(witness, MEANS_FIRST) ? term_less(index, witness) : term_less(witness, index);
    Expr is_covered = expr_and(in_range(witness, index), expr_or(with_kind(witness, MEANS_FORALL), before));
    return term_implies(is_covered, body_at(witness, index));
}

static Expr constant_field_fact(Expr term, const Field *field) {
    if (!(field->access & ACC_FINAL) || !term_type(term) || !class_is_ready(field->owner)) return expr_bool(true);
    Ref value = get_reference(field->owner->statics, field->offset);
    if (!value) return expr_bool(true);
    if (field->descriptor[0] != '[') return term_not_null(term);
    return expr_and(term_not_null(term), term_equal(term_length(term), expr_int(array_length(value))));
}

static Expr enum_fact(Expr term) {
    const Class *class = type_class(term_type(term));
    if (!class || !(class->access & ACC_ENUM) || class->depth != 2) return expr_bool(true);
    Expr fact = term_equal(term, expr_int(0));
    for (uint16_t i = 0; i < class->field_count; i++)
        if (class->fields[i].access & ACC_ENUM) fact = expr_or(fact, term_equal(term, term_static(&class->fields[i])));
    return fact;
}

static Expr outcome_fact(Expr outcome) {
    const Method *method = term_meaning(outcome)->method;
    Expr arguments[EXPR_MOST_ARGUMENTS];
    size_t count = term_arguments(outcome, arguments);
    Expr fact = term_equal(term_equal(outcome, expr_int(0)), call_returns(method, arguments, count));
    VECTOR_EACH (failure, call_definition(method)->failures)
        fact = expr_and(fact, term_equal(term_equal(outcome, expr_int((int32_t)handle_of(failure->thrown))),
                                         term_instantiate(failure->when, method, arguments)));
    return fact;
}

static Expr call_fact(Expr call) {
    bool exists = term_type(call) && expr_is(term_not_null(call), true);
    Expr fact = exists ? expr_not(term_equal(call, expr_int(0))) : expr_bool(true);
    return expr_and(expr_and(fact, library_fact(call)), enum_fact(call));
}

static Expr fact_about(Expr term) {
    const Meaning *meaning = term_meaning(term);
    switch (meaning->kind) {
    case MEANS_THIS:
    case MEANS_FRESH:
    case MEANS_CONCAT: return expr_not(term_equal(term, expr_int(0)));
    case MEANS_ARRAY:
        return expr_and(expr_not(term_equal(term, expr_int(0))),
                        term_equal(term_length(term), expr_int((int32_t)meaning->number)));
    case MEANS_HARD: return hard_fact(term);
    case MEANS_LENGTH: return term_at_most(expr_int(0), term);
    case MEANS_INSTANCE: return term_implies(term, term_not_null(term_argument(term, 0)));
    case MEANS_STATIC:
        return expr_and(expr_and(constant_field_fact(term, meaning->field), library_constant_fact(term)),
                        enum_fact(term));
    case MEANS_CALL: return call_fact(term);
    case MEANS_OUTCOME: return outcome_fact(term);
    case MEANS_STAND_IN:
        if (term_type(meaning->source) && expr_is(term_not_null(meaning->source), true))
            return expr_not(term_equal(term, expr_int(0)));
        return quantifier_fact(meaning->source);
    case MEANS_PARAMETER:
    case MEANS_FIELD:
    case MEANS_ELEMENT: return enum_fact(term);
    default: return expr_bool(true);
    }
}

typedef struct {
    Exprs conditions, indexes, witnesses;
    Map seen, seen_indexes;
} Question;

static void add_fact(Question *question, Expr fact) {
    fact = lowered(fact);
    if (!expr_is(fact, true)) VECTOR_PUSH(question->conditions, fact);
}

static void add_index(Question *question, Expr index) {
    if (!(*map_slot(&question->seen_indexes, index))++) VECTOR_PUSH(question->indexes, index);
}

static void gather_facts(Question *question, Expr term) {
    if (!term || (*map_slot(&question->seen, term))++) return;
    for (unsigned i = 0; i < 3; i++) gather_facts(question, expr_operand(term, i));
    const Meaning *meaning = term_meaning(term);
    if (meaning->kind == MEANS_NOTHING) return;
    add_fact(question, fact_about(term));
    if (meaning->kind == MEANS_ELEMENT || term_calls(term, "java/lang/", "charAt") ||
        term_calls(term, "java/util/List", "get"))
        add_index(question, term_argument(term, 1));
    if (term_means(meaning->source, MEANS_FIRST) || term_means(meaning->source, MEANS_LAST)) {
        VECTOR_PUSH(question->witnesses, meaning->source);
        add_index(question, meaning->source); // a fold up to its stand-in would be another term
    }
}

static void complete(Question *question) {
    size_t gathered = 0;
    for (size_t indexes_done = 0, witnesses_done = 0, instances = 0, round = 0;; round++) {
        while (gathered < question->conditions.count) gather_facts(question, question->conditions.items[gathered++]);
        if (round == 2) return;
        for (size_t w = 0; w < question->witnesses.count; w++)
            for (size_t i = w < witnesses_done ? indexes_done : 0; i < question->indexes.count; i++)
                if (instances++ < MOST_INSTANCES)
                    add_fact(question, instance_fact(question->witnesses.items[w], question->indexes.items[i]));
        indexes_done = question->indexes.count;
        witnesses_done = question->witnesses.count;
    }
}

typedef struct {
    Map done;
    unsigned comparisons;
} Blurring;

// Each term with a real among its operands becomes a variable.
static Expr blurred(Expr term, void *context) {
    Blurring *blurring = context;
    if (!(expr_node(term)->contents & EXPR_HAS_FLOAT)) return term;
    Expr result = (Expr)map_get(&blurring->done, term);
    if (result) return result;
    bool takes_real = expr_op(term) != EXPR_APPLY && sort_is_float(expr_sort(expr_operand(term, 0)));
    for (Expr link = expr_op(term) == EXPR_APPLY ? expr_operand(term, 0) : 0; link; link = expr_operand(link, 1))
        takes_real |= sort_is_float(expr_sort(expr_operand(link, 0)));
    blurring->comparisons += takes_real && expr_op(term) != EXPR_APPLY;
    Sort sort = expr_sort(term);
    char type = sort == SORT_BOOL ? 'Z' : sort == SORT_BYTE ? 'B' : sort == SORT_SHORT ? 'S' : sort_letter(sort);
    result = takes_real ? term_make((Meaning){MEANS_HARD, term, symbol_of_bytes(&type, 1)}, NULL, 0)
                        : term_map(term, blurred, context);
    *map_slot(&blurring->done, term) = result;
    return result;
}

// Reals cost the solver a process of its own, and mostly they are only handed on to calls. Leaving them out loses no
// proof unless several comparisons of them bear on each other.
static Answer check_without_reals(const Exprs *conditions) {
    Blurring blurring = {0};
    Exprs plain = {0};
    VECTOR_EACH (condition, *conditions) VECTOR_PUSH(plain, blurred(*condition, &blurring));
    Answer answer = blurring.done.count ? solver_check_linear(plain.items, plain.count, NULL) : ANSWER_UNKNOWN;
    VECTOR_FREE(plain);
    map_free(&blurring.done);
    return answer == ANSWER_SAT && blurring.comparisons > 1 ? ANSWER_UNKNOWN : answer;
}

Answer find_input(Expr condition, Assignment *model) {
    if (expr_is(condition, false)) return ANSWER_UNSAT;
    if (term_size(condition) > LARGEST_QUESTION || allowance_is_spent()) return ANSWER_UNKNOWN;
    Question question = {0};
    add_fact(&question, condition);
    complete(&question);
    allowance.work += question.seen.count;
    Answer answer = solver_check_linear(question.conditions.items, question.conditions.count, model);
    if (answer == ANSWER_UNKNOWN && !model) answer = check_without_reals(&question.conditions);
    if (answer == ANSWER_UNKNOWN) allowance.work += WORK_FOR_BITS;
    if (answer == ANSWER_UNKNOWN && question.seen.count <= LARGEST_FOR_BITS)
        answer = solver_check(question.conditions.items, question.conditions.count, SECONDS_PER_QUESTION, model);
    allowance.unanswered += answer == ANSWER_UNKNOWN;
    VECTOR_FREE(question.conditions);
    VECTOR_FREE(question.indexes);
    VECTOR_FREE(question.witnesses);
    map_free(&question.seen);
    map_free(&question.seen_indexes);
    return answer;
}

bool possible(Expr condition) {
    static Map answers;
    if (expr_is_constant(condition)) return expr_is(condition, true);
    uint64_t known = map_get(&answers, condition);
    Answer answer = known ? (Answer)(known - 1) : find_input(condition, NULL);
    if (answer != ANSWER_UNKNOWN) *map_slot(&answers, condition) = answer + 1;
    return answer != ANSWER_UNSAT;
}

uint64_t term_value(Expr term, const Assignment *model) { return expr_evaluate(lowered(term), model); }

static Expr quantifier_defined(Expr term) {
    MeaningKind kind = term_meaning(term)->kind;
    Expr low = term_argument(term, PART_LOW);
    Expr high = term_argument(term, PART_HIGH);
    Expr each = term_defined(term_argument(term, PART_BODY));
    if (kind == MEANS_FOLD) each = term_replace(each, term_argument(term, PART_ACCUMULATOR), term_fold_so_far(term));
    Expr defined = expr_and(expr_and(term_defined(low), term_defined(high)),
                            term_quantifier(MEANS_FORALL, term_argument(term, PART_BOUND), low, high, each));
    if (kind == MEANS_FOLD) return expr_and(defined, term_defined(term_argument(term, PART_START)));
    if (kind == MEANS_FIRST || kind == MEANS_LAST) return expr_and(defined, expr_not(with_kind(term, MEANS_FORALL)));
    return defined;
}

// What the term's own operation needs, once its operands have values.
static Expr operation_defined(Expr term) {
    const Meaning *meaning = term_meaning(term);
    if ((expr_op(term) == EXPR_DIVIDE || expr_op(term) == EXPR_REMAINDER) && !sort_is_float(expr_sort(term)))
        return expr_not(term_equal(expr_operand(term, 1), expr_constant(expr_sort(term), 0)));
    if (expr_op(term) != EXPR_APPLY) return expr_bool(true);
    Expr arguments[EXPR_MOST_ARGUMENTS];
    size_t count = term_arguments(term, arguments);
    bool is_static = meaning->method && (meaning->method->access & ACC_STATIC || meaning->method->name[0] == '<');
    Expr exists = is_static ? expr_bool(true) : term_not_null(arguments[0]);
    switch (meaning->kind) {
    case MEANS_FIELD:
    case MEANS_OUTCOME:
    case MEANS_LENGTH: return exists;
    case MEANS_ELEMENT: return expr_and(exists, term_within(arguments[1], expr_int(0), term_length(arguments[0])));
    case MEANS_CALL: return expr_and(exists, call_returns(meaning->method, arguments, count));
    case MEANS_CAST:
        if (meaning->number != CAST_CHECKED) return expr_bool(true);
        return term_implies(exists, term_instance(term_core(arguments[0]), meaning->class));
    default: return expr_bool(true);
    }
}

Expr term_defined(Expr term) {
    static Map done;
    if (!term || !expr_operand(term, 0)) return expr_bool(true);
    Expr defined = (Expr)map_get(&done, term);
    if (defined) return defined;
    if (term_is_quantifier(term)) {
        defined = quantifier_defined(term);
    } else {
        Expr first = expr_operand(term, 0);
        Expr second = term_defined(expr_operand(term, 1));
        if (expr_op(term) == EXPR_AND) second = term_implies(first, second);
        if (expr_op(term) == EXPR_OR) second = expr_or(first, second);
        if (expr_op(term) == EXPR_ITE) second = expr_ite(first, second, term_defined(expr_operand(term, 2)));
        defined = expr_and(expr_and(term_defined(first), second), operation_defined(term));
    }
    *map_slot(&done, term) = defined;
    return defined;
}
