// Decides queries over a few bytes by trying their values. Most of a parser's conditions name a single byte, and
// each of those is tabulated once.
#include "solver/domain.h"
#include "solver/methods.h"

enum { LARGEST_NEW_TABLE = 64 };

static Map truth_numbers;
static VECTOR(ByteSet) truths;

static unsigned set_size(const ByteSet *set) {
    unsigned size = 0;
    for (unsigned i = 0; i < COUNT_OF(set->words); i++) size += (unsigned)__builtin_popcountll(set->words[i]);
    return size;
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

static bool can_tabulate(Expr term) {
    return is_small(expr_node(term)->only_variable) && !(expr_node(term)->contents & EXPR_HAS_APPLY);
}

// The term's value for each value of its one variable, and 0 beyond those.
static void tabulate(Expr term, uint64_t values[DOMAIN_SIZE]) {
    Evaluation evaluation;
    evaluation_open(&evaluation, &term, 1);
    memset(values, 0, DOMAIN_SIZE * sizeof *values);
    for (uint64_t value = 0; value <= sort_mask(expr_sort(expr_node(term)->only_variable)); value++) {
        evaluation.values[evaluation.inputs.items[0]] = value;
        evaluation_run(&evaluation);
        values[value] = evaluation.values[evaluation.roots.items[0]];
    }
    evaluation_close(&evaluation);
}

const ByteSet *solver_byte_truth(Expr condition) {
    if (!can_tabulate(condition)) return NULL;
    uint64_t *number = map_slot(&truth_numbers, condition);
    if (*number) return &truths.items[*number - 1];
    ByteSet truth = {0};
    uint64_t values[DOMAIN_SIZE];
    tabulate(condition, values);
    for (uint64_t value = 0; value < DOMAIN_SIZE; value++) truth.words[value / 64] |= values[value] << value % 64;
    VECTOR_PUSH(truths, truth);
    *number = truths.count;
    return &VECTOR_LAST(truths);
}

Domain *domain_of(Domains *domains, Expr variable) {
    VECTOR_EACH (domain, *domains)
        if (domain->variable == variable) return domain;
    Domain all = {.variable = variable};
    uint64_t size = (sort_mask(expr_sort(variable)) & (DOMAIN_SIZE - 1)) + 1;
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

// A term of one byte, as a table of just the values that the byte can have; or 0 if that is no gain.
static Expr restricted(Expr term, const Domain *domain) {
    uint64_t first = next_in_set(&domain->allowed, DOMAIN_SIZE - 1);
    uint64_t last = DOMAIN_SIZE - 1;
    while (!set_has(&domain->allowed, last)) last--;
    if (last - first >= LARGEST_NEW_TABLE && !(expr_node(term)->contents & EXPR_HAS_LOOKUP)) return 0;
    uint64_t values[DOMAIN_SIZE];
    tabulate(term, values);
    for (uint64_t value = first + 1; value < last; value++)
        if (!set_has(&domain->allowed, value)) values[value] = values[value - 1];
    Expr index = expr_binary(EXPR_SUBTRACT, expr_resize(domain->variable, SORT_INT, false), expr_int((int32_t)first));
    return expr_lookup(expr_sort(term), values + first, last - first + 1, index);
}

// Once the path has made digits of some bytes, the bounds of their sum settle most conditions on it, and what is left
// needs small tables and narrow products. False if a condition cannot hold.
static bool restrict_terms(Exprs *conditions, Domains *domains) {
    Exprs terms = {0};
    Map replacements = {0};
    expr_collect(conditions->items, conditions->count, &terms);
    VECTOR_EACH (term, terms) {
        for (unsigned i = 0; expr_node(*term)->only_variable == EXPR_SEVERAL && i < 3; i++) {
            Expr part = expr_operand(*term, i);
            if (!can_tabulate(part) || expr_sort(part) > SORT_LONG || expr_op(part) == EXPR_ARGUMENTS ||
                map_get(&replacements, part))
                continue;
            Expr table = restricted(part, domain_of(domains, expr_node(part)->only_variable));
            if (table) *map_slot(&replacements, part) = table;
        }
    }
    bool is_possible = true;
    VECTOR_EACH (condition, *conditions) {
        if (replacements.count) *condition = expr_substitute(*condition, &replacements);
        is_possible = is_possible && !expr_is(*condition, false);
    }
    map_free(&replacements);
    VECTOR_FREE(terms);
    return is_possible;
}

Answer enumerate_values(const Exprs *query, uint64_t effort, Assignment *model, Exprs *simpler) {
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
    if (answer == ANSWER_SAT && simpler->count) answer = backtrack(simpler, &domains, effort, model);
    if (answer == ANSWER_UNKNOWN && !restrict_terms(simpler, &domains)) answer = ANSWER_UNSAT;
    if (answer == ANSWER_UNKNOWN)
        VECTOR_EACH (domain, domains) VECTOR_PUSH(*simpler, domain_condition(domain));
    VECTOR_FREE(domains);
    return answer;
}
