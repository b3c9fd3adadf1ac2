// Decides queries over a few bytes by trying their values. Most of a parser's conditions name a single byte, and
// each of those is tabulated once.
#include "solver/methods.h"

enum { DOMAIN_SIZE = 256, STEPS_PER_SECOND = 20000000 };

typedef struct {
    Expr variable;
    ByteSet allowed;
    uint32_t slot; // in the evaluation of the other conditions, or 0
} Domain;

typedef VECTOR(Domain) Domains;

static Map truth_numbers;
static VECTOR(ByteSet) truths;

static bool set_has(const ByteSet *set, uint64_t value) { return set->words[value / 64] >> value % 64 & 1; }
static bool is_small(Expr variable) { return variable && variable != EXPR_SEVERAL && expr_width(variable) <= 8; }

static unsigned set_size(const ByteSet *set) {
    unsigned size = 0;
    for (unsigned i = 0; i < COUNT_OF(set->words); i++) size += (unsigned)__builtin_popcountll(set->words[i]);
    return size;
}

static uint64_t next_in_set(const ByteSet *set, uint64_t value) {
    do value = (value + 1) % DOMAIN_SIZE;
    while (!set_has(set, value));
    return value;
}

// People read the inputs, so letters and digits come first, then the rest of what can be printed.
static uint64_t nicest_in_set(const ByteSet *set) {
    static const uint8_t ranges[][2] = {{'a', 'z'}, {'1', '9'}, {'A', 'Z'}, {' ', '~'}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        uint64_t value = next_in_set(set, ranges[i][0] - 1);
        if (value >= ranges[i][0] && value <= ranges[i][1]) return value;
    }
    return next_in_set(set, 0);
}

const ByteSet *solver_byte_truth(Expr condition) {
    if (!is_small(expr_node(condition)->only_variable) || expr_node(condition)->contents & EXPR_HAS_APPLY) return NULL;
    uint64_t *number = map_slot(&truth_numbers, condition);
    if (*number) return &truths.items[*number - 1];
    ByteSet truth = {0};
    Evaluation evaluation;
    evaluation_open(&evaluation, &condition, 1);
    for (uint64_t value = 0; value <= sort_mask(expr_sort(expr_node(condition)->only_variable)); value++) {
        evaluation.values[evaluation.inputs.items[0]] = value;
        evaluation_run(&evaluation);
        truth.words[value / 64] |= evaluation.values[evaluation.roots.items[0]] << value % 64;
    }
    evaluation_close(&evaluation);
    VECTOR_PUSH(truths, truth);
    *number = truths.count;
    return &VECTOR_LAST(truths);
}

static Domain *domain_of(Domains *domains, Expr variable) {
    VECTOR_EACH (domain, *domains)
        if (domain->variable == variable) return domain;
    Domain all = {.variable = variable};
    unsigned size = 1U << expr_width(variable);
    for (unsigned value = 0; value < size; value += 64) all.allowed.words[value / 64] = UINT64_MAX >> (-size & 63);
    VECTOR_PUSH(*domains, all);
    return &VECTOR_LAST(*domains);
}

static Expr domain_condition(const Domain *domain) {
    Expr variable = domain->variable;
    Sort sort = expr_sort(variable);
    if (set_size(&domain->allowed) > sort_mask(sort)) return expr_bool(true);
    Expr condition = expr_bool(false);
    for (uint64_t low = 0; low < DOMAIN_SIZE; low++) {
        if (!set_has(&domain->allowed, low)) continue;
        uint64_t high = low;
        while (high + 1 < DOMAIN_SIZE && set_has(&domain->allowed, high + 1)) high++;
        Expr range = expr_same(variable, expr_constant(sort, low));
        if (high > low)
            range = expr_and(expr_not(expr_relation(EXPR_BELOW, variable, expr_constant(sort, low))),
                             expr_not(expr_relation(EXPR_BELOW, expr_constant(sort, high), variable)));
        condition = expr_or(condition, range);
        low = high;
    }
    return condition;
}

// Counts through the domains like an odometer, from the model's values round to them again.
static Answer try_all(Evaluation *evaluation, const Domains *domains, Assignment *model) {
    evaluation_load(evaluation, model);
    for (bool more = true; more;) {
        evaluation_run(evaluation);
        bool holds = true;
        VECTOR_EACH (root, evaluation->roots) holds = holds && evaluation->values[*root];
        if (holds) {
            evaluation_store(evaluation, model);
            return ANSWER_SAT;
        }
        more = false;
        for (size_t i = domains->count; i-- && !more;) {
            const Domain *domain = &domains->items[i];
            if (!domain->slot) continue;
            evaluation->values[domain->slot] = next_in_set(&domain->allowed, evaluation->values[domain->slot]);
            more = evaluation->values[domain->slot] != map_get(model, domain->variable);
        }
    }
    return ANSWER_UNSAT;
}

static Answer decide_rest(const Exprs *rest, Domains *domains, double seconds, Assignment *model) {
    unsigned contents = 0;
    VECTOR_EACH (condition, *rest) contents |= expr_node(*condition)->contents;
    // Enumerate for about as long as Z3 would take.
    double budget = contents ? seconds * STEPS_PER_SECOND / 2 : 50000;
    Evaluation evaluation;
    evaluation_open(&evaluation, rest->items, rest->count);
    double steps = (double)evaluation.computed.count;
    VECTOR_EACH (slot, evaluation.inputs) {
        Expr variable = evaluation.slots.items[*slot].term;
        if (!is_small(variable) || expr_op(variable) != EXPR_VARIABLE || steps > budget) {
            steps = budget + 1;
            break;
        }
        Domain *domain = domain_of(domains, variable);
        domain->slot = *slot;
        *map_slot(model, variable) &= sort_mask(expr_sort(variable));
        steps *= set_size(&domain->allowed);
    }
    Answer answer = steps <= budget ? try_all(&evaluation, domains, model) : ANSWER_UNKNOWN;
    evaluation_close(&evaluation);
    // A computable function may only be close to the real one, so it can find a model but not rule one out.
    return answer == ANSWER_UNSAT && contents & EXPR_HAS_APPLY ? ANSWER_UNKNOWN : answer;
}

Answer enumerate_values(const Exprs *query, double seconds, Assignment *model, Exprs *simpler) {
    Domains domains = {0};
    VECTOR_EACH (condition, *query) {
        const ExprNode *node = expr_node(*condition);
        const ByteSet *truth = solver_byte_truth(*condition);
        if (!truth) {
            VECTOR_PUSH(*simpler, *condition);
            continue;
        }
        Domain *domain = domain_of(&domains, node->only_variable);
        for (unsigned i = 0; i < COUNT_OF(truth->words); i++) domain->allowed.words[i] &= truth->words[i];
    }
    Answer answer = ANSWER_SAT;
    VECTOR_EACH (domain, domains) {
        uint64_t *value = map_slot(model, domain->variable);
        *value %= DOMAIN_SIZE;
        if (!set_size(&domain->allowed))
            answer = ANSWER_UNSAT;
        else if (!set_has(&domain->allowed, *value))
            *value = nicest_in_set(&domain->allowed);
    }
    if (answer == ANSWER_SAT && simpler->count) answer = decide_rest(simpler, &domains, seconds, model);
    if (answer == ANSWER_UNKNOWN)
        VECTOR_EACH (domain, domains) VECTOR_PUSH(*simpler, domain_condition(domain));
    VECTOR_FREE(domains);
    return answer;
}
