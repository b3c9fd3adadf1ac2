// Solves a query on bytes a few conditions at a time. A parser's path ties hundreds of bytes together, through hashes,
// offsets and checksums, and the input in hand satisfies all of it but the goal.
//
// So only the conditions that fail are solved, and those that this breaks are added. If they cannot hold, nor can the
// query. A checksum is never solved: the data stays as it is, and the field that it is compared with gets its value.
#include "solver/domain.h"
#include "solver/methods.h"

#include "base/seconds.h"

enum { MOST_ROUNDS = 5, MOST_REPAIRS = 128, SMALLEST_CHECKSUM = 16 };
static const double SPARE_SECONDS = 0.5;

typedef struct {
    const Exprs *query;
    Evaluation *evaluation; // of the query
    Assignment *model;
    PartSolver *solve;
    double seconds;  // for each part
    double deadline; // after which no part is begun
    bool *is_chosen; // by condition
    bool *is_marked; // by slot
} Refinement;

static bool holds(const Refinement *refinement, size_t condition) {
    return refinement->evaluation->values[refinement->evaluation->roots.items[condition]];
}

static bool is_late(const Refinement *refinement) { return monotonic_seconds() > refinement->deadline; }

static void evaluate(const Refinement *refinement) {
    evaluation_load(refinement->evaluation, refinement->model);
    evaluation_run(refinement->evaluation);
}

static const uint32_t *operands_of(const Refinement *refinement, size_t slot) {
    return refinement->evaluation->slots.items[slot].operands;
}

static Expr term_of(const Refinement *refinement, size_t slot) {
    return refinement->evaluation->slots.items[slot].term;
}

static void clear_marks(const Refinement *refinement) {
    memset(refinement->is_marked, 0, refinement->evaluation->slots.count);
}

// Marks all that is under a marked slot, and counts it.
static size_t mark_operands(const Refinement *refinement) {
    size_t count = 0;
    for (size_t slot = refinement->evaluation->slots.count; --slot;) {
        count += refinement->is_marked[slot];
        for (unsigned i = 0; refinement->is_marked[slot] && i < 3; i++)
            refinement->is_marked[operands_of(refinement, slot)[i]] = true;
    }
    return count;
}

// Marks all that names no variable but the marked ones.
static void mark_users(const Refinement *refinement) {
    bool *is_marked = refinement->is_marked;
    is_marked[0] = true;
    for (size_t slot = 1; slot < refinement->evaluation->slots.count; slot++) {
        const uint32_t *operands = operands_of(refinement, slot);
        if (expr_op(term_of(refinement, slot)) != EXPR_VARIABLE)
            is_marked[slot] = is_marked[operands[0]] && is_marked[operands[1]] && is_marked[operands[2]];
    }
}

static size_t mark_term(const Refinement *refinement, uint32_t slot) {
    clear_marks(refinement);
    refinement->is_marked[slot] = true;
    return mark_operands(refinement);
}

// If the condition relates a large term to a smaller one, changes the bytes of the smaller one alone so that it holds.
static bool repair(const Refinement *refinement, size_t condition) {
    uint32_t slot = refinement->evaluation->roots.items[condition];
    bool is_negated = expr_op(term_of(refinement, slot)) == EXPR_NOT;
    if (is_negated) slot = operands_of(refinement, slot)[0];
    Expr relation = term_of(refinement, slot);
    if (expr_op(relation) < EXPR_EQUAL || expr_op(relation) > EXPR_BELOW) return false;
    Expr sides[3] = {expr_operand(relation, 0), expr_operand(relation, 1)};
    if (expr_is_constant(sides[0]) || expr_is_constant(sides[1])) return false;
    const uint32_t *slots = operands_of(refinement, slot);
    size_t sizes[] = {mark_term(refinement, slots[0]), mark_term(refinement, slots[1])};
    unsigned sum = sizes[1] > sizes[0];
    if (sizes[sum] < SMALLEST_CHECKSUM) return false;
    mark_term(refinement, slots[!sum]);
    mark_users(refinement);
    if (refinement->is_marked[slots[sum]]) return false;
    sides[sum] = expr_constant(expr_sort(sides[sum]), refinement->evaluation->values[slots[sum]]);
    relation = expr_rebuild(relation, sides);
    Exprs part = {0};
    VECTOR_PUSH(part, is_negated ? expr_not(relation) : relation);
    for (size_t i = 0; i < refinement->query->count; i++)
        if (refinement->is_marked[refinement->evaluation->roots.items[i]])
            VECTOR_PUSH(part, refinement->query->items[i]);
    bool is_repaired = refinement->solve(&part, refinement->seconds, refinement->model) == ANSWER_SAT;
    VECTOR_FREE(part);
    return is_repaired;
}

// One checksum may cover the field of another, so each repair starts the search for the next anew.
static bool repair_all(const Refinement *refinement) {
    size_t condition = 0;
    for (unsigned repairs = 0; condition < refinement->query->count;) {
        if (holds(refinement, condition)) {
            condition++;
            continue;
        }
        if (++repairs > MOST_REPAIRS || is_late(refinement) || !repair(refinement, condition)) return false;
        evaluate(refinement);
        condition = 0;
    }
    return true;
}

static bool is_equality(Expr condition) {
    return expr_op(condition) == EXPR_EQUAL && !expr_is_constant(expr_operand(condition, 1));
}

// Adds the conditions that fail, and what is said of their bytes one by one. An equality between terms waits while
// there is anything else, since it may be a checksum.
static void choose(const Refinement *refinement, Exprs *part) {
    const Exprs *query = refinement->query;
    const uint32_t *roots = refinement->evaluation->roots.items;
    bool has_others = false;
    for (size_t i = 0; i < query->count; i++) has_others |= !holds(refinement, i) && !is_equality(query->items[i]);
    clear_marks(refinement);
    for (size_t i = 0; i < query->count; i++) {
        refinement->is_chosen[i] |= !holds(refinement, i) && !(has_others && is_equality(query->items[i]));
        refinement->is_marked[roots[i]] |= refinement->is_chosen[i];
    }
    mark_operands(refinement);
    mark_users(refinement);
    part->count = 0;
    for (size_t i = 0; i < query->count; i++) {
        bool is_of_one = expr_node(query->items[i])->only_variable != EXPR_SEVERAL;
        if (refinement->is_chosen[i] || (is_of_one && refinement->is_marked[roots[i]]))
            VECTOR_PUSH(*part, query->items[i]);
    }
}

static bool suits(const Exprs *query, const Evaluation *evaluation) {
    bool has_several = false;
    VECTOR_EACH (slot, evaluation->inputs) {
        Expr input = evaluation->slots.items[*slot].term;
        if (expr_op(input) != EXPR_VARIABLE || expr_sort(input) > SORT_SHORT) return false;
    }
    VECTOR_EACH (condition, *query) has_several |= expr_node(*condition)->only_variable == EXPR_SEVERAL;
    return has_several;
}

Answer refine(const Exprs *query, Evaluation *evaluation, PartSolver *solve, double seconds, Assignment *model,
              bool *is_hard) {
    *is_hard = false;
    if (!suits(query, evaluation)) return ANSWER_UNKNOWN;
    Assignment tried = {0};
    double deadline = monotonic_seconds() + seconds + SPARE_SECONDS;
    Refinement refinement = {
        query, evaluation, &tried, solve, seconds, deadline, allocate(query->count), allocate(evaluation->slots.count)};
    Exprs part = {0};
    Answer answer = ANSWER_UNKNOWN;
    assignment_copy(&tried, model);
    for (unsigned round = 0;; round++) {
        evaluate(&refinement);
        if (repair_all(&refinement)) {
            evaluation_store(evaluation, model);
            answer = ANSWER_SAT;
            break;
        }
        choose(&refinement, &part);
        if (round == MOST_ROUNDS || is_late(&refinement) || part.count == query->count) break;
        Answer partial = solve(&part, seconds, &tried);
        if (partial == ANSWER_SAT) continue;
        *is_hard = partial == ANSWER_UNKNOWN;
        answer = partial;
        break;
    }
    VECTOR_FREE(part);
    map_free(&tried);
    free(refinement.is_chosen);
    free(refinement.is_marked);
    return answer;
}
