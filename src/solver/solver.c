// Takes a query through the cache, enumeration, guessing and Z3, and checks each model that comes back.
#include "solver/methods.h"

#include "base/hash.h"
#include "base/seconds.h"

#include <math.h>
#include <stdio.h>

enum { GUESS_STEPS_PER_SECOND = 6000000, FIRST_GUESS_STEPS = 20000, MOST_CACHED = 1 << 20, LARGE_QUERY = 3000 };
enum { ENUMERATION_STEPS_PER_SECOND = 10000000, FIRST_ENUMERATION_STEPS = 30000 };
enum { LARGE_TABLE = 256, LARGE_TREE = 50000, SMALL = 64, SHRINKING_STEPS = 50000 };
enum { MOST_ADDED_BITS = 16384 };
// With less than the second of these, a query is not worth a process.
static const double HURRIED_SECONDS = 0.01, UNHURRIED_SECONDS = 0.1, PATIENT_SECONDS = 2;

// How far a query has been taken apart. The methods that do so come in this order, and each is used once.
typedef enum { WHOLE_QUERY, SOME_CONDITIONS, SOME_NUMBERS } Scope;

typedef struct {
    uint64_t check; // a second hash of the query
    Answer answer;
    Scope scope;        // how an unknown one was tried
    double seconds;     // and how long
    size_t first, last; // its model, in `cached_values`
} CachedAnswer;

SolverStatistics solver_statistics;

static Map cache_numbers;
static VECTOR(CachedAnswer) cache;
static VECTOR(MapEntry) cached_values;

// Z3 does not know the computable functions, nor which NaN this machine makes, so its models can be wrong.
static Answer confirmed(Answer answer, Evaluation *evaluation, const Assignment *model) {
    if (answer != ANSWER_SAT) return answer;
    evaluation_load(evaluation, model);
    evaluation_run(evaluation);
    VECTOR_EACH (root, evaluation->roots)
        if (!evaluation->values[*root]) return ANSWER_UNKNOWN;
    return ANSWER_SAT;
}

static bool guessed(const Exprs *query, unsigned contents, double effort, Assignment *model) {
    if (contents & EXPR_HAS_UNKNOWN || !guess_values(query, (uint64_t)effort, model)) return false;
    solver_statistics.guessed++;
    return true;
}

static Answer enumerated(const Exprs *query, double seconds, Assignment *model) {
    Exprs simpler = {0};
    Answer answer = enumerate_values(query, (uint64_t)(seconds * ENUMERATION_STEPS_PER_SECOND), model, &simpler);
    solver_statistics.enumerated += answer != ANSWER_UNKNOWN;
    VECTOR_FREE(simpler);
    return answer;
}

// Z3's limit does not cover its rewriting, which can unfold shared terms; so it must be safe even as a tree. Nor
// does it cover the circuits of sums.
static bool is_light(const Evaluation *evaluation) {
    if (evaluation->slots.count >= LARGE_QUERY) return false;
    uint32_t sizes[LARGE_QUERY] = {0}, added_bits = 0;
    for (size_t slot = 1; slot < evaluation->slots.count; slot++) {
        const uint32_t *operands = evaluation->slots.items[slot].operands;
        sizes[slot] = 1 + sizes[operands[0]] + sizes[operands[1]] + sizes[operands[2]];
        Expr term = evaluation->slots.items[slot].term;
        if (expr_op(term) == EXPR_ADD || expr_op(term) == EXPR_SUBTRACT) added_bits += expr_width(term);
        if (sizes[slot] > LARGE_TREE || added_bits > MOST_ADDED_BITS) return false;
    }
    return true;
}

static bool is_large_lookup(Expr term) {
    return expr_op(term) == EXPR_LOOKUP && expr_table(expr_node(term)->detail).size > LARGE_TABLE;
}

static bool has_large_lookup(const Evaluation *evaluation) {
    VECTOR_EACH (slot, evaluation->computed)
        if (is_large_lookup(evaluation->slots.items[*slot].term)) return true;
    return false;
}

// Unicode's tables make huge formulas, and the path has usually said all that matters of what they gave.
static bool fails_for_any_tables(const Exprs *query, bool is_hurried) {
    Map unknowns = {0};
    Exprs terms = {0};
    expr_collect(query->items, query->count, &terms);
    VECTOR_EACH (term, terms) {
        if (!is_large_lookup(*term)) continue;
        char name[32];
        (void)snprintf(name, sizeof name, "table %zu", (size_t)unknowns.count);
        *map_slot(&unknowns, *term) = expr_variable(name, expr_sort(*term));
    }
    terms.count = 0;
    for (size_t i = 0; unknowns.count && i < query->count; i++)
        VECTOR_PUSH(terms, expr_substitute(query->items[i], &unknowns));
    Assignment unwanted = {0};
    bool fails = unknowns.count && z3_check_briefly(&terms, is_hurried, &unwanted) == ANSWER_UNSAT;
    map_free(&unwanted);
    map_free(&unknowns);
    VECTOR_FREE(terms);
    return fails;
}

static Answer search(const Exprs *query, Evaluation *evaluation, double seconds, Assignment *model) {
    double deadline = monotonic_seconds() + seconds;
    bool is_hurried = seconds < UNHURRIED_SECONDS;
    unsigned contents = 0;
    VECTOR_EACH (condition, *query) contents |= expr_node(*condition)->contents;
    if (guessed(query, contents, contents ? FIRST_GUESS_STEPS : FIRST_GUESS_STEPS / 10, model)) return ANSWER_SAT;
    bool can_be_brief = !(contents & EXPR_HAS_FLOAT) && is_light(evaluation);
    if (can_be_brief && fails_for_any_tables(query, is_hurried)) return ANSWER_UNSAT;
    bool suits_z3 = !(contents & (EXPR_HAS_FLOAT | EXPR_HAS_LOOKUP));
    Answer answer = suits_z3 ? ANSWER_UNKNOWN : enumerated(query, seconds, model);
    if (answer != ANSWER_UNKNOWN) return answer;
    // Z3 heeds no limit while it takes in a large table, so only a child process may try.
    can_be_brief = can_be_brief && !has_large_lookup(evaluation);
    solver_statistics.sent_to_z3++;
    if (can_be_brief) answer = confirmed(z3_check_briefly(query, is_hurried, model), evaluation, model);
    if (answer == ANSWER_UNKNOWN && suits_z3) answer = enumerated(query, seconds, model);
    if (answer != ANSWER_UNKNOWN) return answer;
    if (guessed(query, contents, seconds * GUESS_STEPS_PER_SECOND / (contents & EXPR_HAS_FLOAT ? 2 : 20), model))
        return ANSWER_SAT;
    if (is_hurried) return ANSWER_UNKNOWN;
    // No kind of solver wins everywhere, but the second is worth starting only when there is time.
    bool both = seconds > PATIENT_SECONDS && !(contents & EXPR_HAS_FLOAT);
    answer = z3_check_apart(query, Z3_KIND_TACTICS, seconds * (both ? 0.6 : 0.9), model);
    if (answer == ANSWER_UNKNOWN && both && monotonic_seconds() < deadline)
        answer = z3_check_apart(query, Z3_KIND_CORE, deadline - monotonic_seconds(), model);
    if (answer == ANSWER_SAT && confirmed(answer, evaluation, model) != ANSWER_SAT)
        return guessed(query, contents, seconds * GUESS_STEPS_PER_SECOND, model) ? ANSWER_SAT : ANSWER_UNKNOWN;
    return answer;
}

static bool holds_with(Evaluation *evaluation, uint32_t slot, uint64_t value) {
    uint64_t before = evaluation->values[slot];
    evaluation->values[slot] = value & sort_mask(expr_sort(evaluation->slots.items[slot].term));
    evaluation_run(evaluation);
    bool holds = true;
    VECTOR_EACH (root, evaluation->roots) holds = holds && evaluation->values[*root];
    if (!holds) evaluation->values[slot] = before;
    return holds;
}

// A huge number makes a long run and a puzzling input, so each one that is new is tried smaller.
static void shrink(Evaluation *evaluation, const Assignment *start, Assignment *model) {
    size_t tries = SHRINKING_STEPS / evaluation->slots.count;
    evaluation_load(evaluation, model);
    VECTOR_EACH (slot, evaluation->inputs) {
        Expr variable = evaluation->slots.items[*slot].term;
        if (expr_op(variable) != EXPR_VARIABLE || expr_sort(variable) > SORT_LONG || expr_sort(variable) <= SORT_SHORT)
            continue;
        int64_t value = sort_signed(expr_sort(variable), evaluation->values[*slot]);
        uint64_t old = map_get(start, variable);
        if ((value > -SMALL && value < SMALL) || evaluation->values[*slot] == old || holds_with(evaluation, *slot, old))
            continue;
        for (int64_t size = 1; tries && size < 1 << 20 && (size < value || -size > value); size *= 2, tries--)
            if (holds_with(evaluation, *slot, (uint64_t)(value < 0 ? -size : size))) break;
    }
    evaluation_store(evaluation, model);
}

static Answer answer_query(const Expr *conditions, size_t count, double seconds, Scope scope, Assignment *model);

static Answer answer_part(const Exprs *part, double seconds, Assignment *model) {
    return answer_query(part->items, part->count, seconds, SOME_CONDITIONS, model);
}

static Answer answer_for_numbers(const Exprs *part, double seconds, Assignment *model) {
    return answer_query(part->items, part->count, seconds, SOME_NUMBERS, model);
}

static Answer decide_whole(const Exprs *query, Evaluation *evaluation, double seconds, Scope scope, Assignment *model) {
    double number_seconds = scope == WHOLE_QUERY ? fmin(seconds, HURRIED_SECONDS) : seconds;
    Exprs simpler = {0};
    Answer answer = enumerate_values(query, FIRST_ENUMERATION_STEPS, model, &simpler);
    if (answer == ANSWER_UNKNOWN && !join_ranges(&simpler, model)) answer = ANSWER_UNSAT;
    solver_statistics.enumerated += answer != ANSWER_UNKNOWN;
    if (answer == ANSWER_UNKNOWN && scope != SOME_NUMBERS)
        answer = confirmed(solve_by_numbers(&simpler, answer_for_numbers, number_seconds, model), evaluation, model);
    if (answer == ANSWER_UNKNOWN) answer = search(&simpler, evaluation, seconds, model);
    VECTOR_FREE(simpler);
    return answer;
}

static CachedAnswer decide(const Exprs *query, double seconds, Scope scope, const Assignment *start) {
    Evaluation evaluation;
    Assignment model = {0};
    evaluation_open(&evaluation, query->items, query->count);
    evaluation_load(&evaluation, start);
    evaluation_store(&evaluation, &model);
    CachedAnswer found = {.answer = ANSWER_UNKNOWN, .scope = scope, .seconds = seconds};
    bool is_hard = false;
    if (scope == WHOLE_QUERY) found.answer = refine(query, &evaluation, answer_part, seconds / 2, &model, &is_hard);
    // The whole is seldom easier than a part.
    if (found.answer == ANSWER_UNKNOWN && !(is_hard && seconds <= PATIENT_SECONDS))
        found.answer = decide_whole(query, &evaluation, is_hard ? seconds / 2 : seconds, scope, &model);
    if (found.answer == ANSWER_SAT) shrink(&evaluation, start, &model);
    found.first = cached_values.count;
    for (size_t i = 0; found.answer == ANSWER_SAT && i < model.capacity; i++)
        if (model.entries[i].key) VECTOR_PUSH(cached_values, model.entries[i]);
    found.last = cached_values.count;
    map_free(&model);
    evaluation_close(&evaluation);
    return found;
}

static Answer answer_from_cache(const Exprs *query, double seconds, Scope scope, Assignment *model) {
    if (cache.count >= MOST_CACHED) {
        cache.count = cached_values.count = 0;
        map_free(&cache_numbers);
    }
    uint64_t check = 0;
    VECTOR_EACH (term, *query) check = hash_pair(check, *term);
    uint64_t key = hash_bytes(query->items, query->count * sizeof(Expr)) | 1, number = map_get(&cache_numbers, key);
    const CachedAnswer *found = number ? &cache.items[number - 1] : NULL;
    bool is_worth_trying = !found || found->check != check ||
                           (found->answer == ANSWER_UNKNOWN && (found->seconds < seconds || found->scope > scope));
    if (!is_worth_trying) {
        solver_statistics.cached++;
    } else {
        CachedAnswer decided = decide(query, seconds, scope, model);
        decided.check = check;
        VECTOR_PUSH(cache, decided);
        found = &VECTOR_LAST(cache);
        *map_slot(&cache_numbers, key) = cache.count;
    }
    for (size_t i = found->first; i < found->last; i++)
        *map_slot(model, cached_values.items[i].key) = cached_values.items[i].value;
    return found->answer;
}

static Answer answer_query(const Expr *conditions, size_t count, double seconds, Scope scope, Assignment *model) {
    Exprs query = {0};
    Answer answer = normalise(conditions, count, &query) ? ANSWER_SAT : ANSWER_UNSAT;
    if (answer == ANSWER_SAT && query.count) answer = answer_from_cache(&query, seconds, scope, model);
    VECTOR_FREE(query);
    return answer;
}

Answer solver_check(const Expr *conditions, size_t count, double seconds, Assignment *model) {
    double started = monotonic_seconds();
    Assignment unwanted = {0};
    Answer answer = answer_query(conditions, count, seconds, WHOLE_QUERY, model ? model : &unwanted);
    map_free(&unwanted);
    solver_statistics.queries++;
    solver_statistics.unknown += answer == ANSWER_UNKNOWN;
    solver_statistics.seconds += monotonic_seconds() - started;
    return answer;
}

bool solver_implies(Expr premise, Expr conclusion, double seconds) {
    return solver_check((Expr[]){premise, expr_not(conclusion)}, 2, seconds, NULL) == ANSWER_UNSAT;
}
