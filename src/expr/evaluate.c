// Walks terms without recursion, since a loop of a million rounds makes a term a million deep.
#include "expr/evaluate.h"

#include "expr/graph.h"

// For each term, where the last walk that met it put it. Stale entries are told by not pointing back.
static uint32_t *positions;

static bool is_listed(const Exprs *terms, size_t start, Expr term) {
    return positions[term] >= start && positions[term] < terms->count && terms->items[positions[term]] == term;
}

void expr_collect(const Expr *roots, size_t count, Exprs *terms) {
    static Exprs pending;
    if (!positions) positions = reserve_pages(NULL, (size_t)EXPR_CAPACITY * sizeof *positions);
    size_t start = terms->count;
    while (count) VECTOR_PUSH(pending, roots[--count]);
    while (pending.count) {
        Expr term = VECTOR_LAST(pending);
        size_t before = pending.count;
        for (unsigned i = 3; i--;) {
            Expr operand = expr_operand(term, i);
            if (operand && !is_listed(terms, start, operand)) VECTOR_PUSH(pending, operand);
        }
        if (pending.count > before) continue;
        pending.count--;
        if (is_listed(terms, start, term)) continue;
        positions[term] = (uint32_t)terms->count;
        VECTOR_PUSH(*terms, term);
    }
}

Expr expr_substitute(Expr term, const Map *replacements) {
    Exprs terms = {0};
    expr_collect(&term, 1, &terms);
    Expr result = term;
    VECTOR_EACH (each, terms) {
        Expr operands[3] = {0};
        for (unsigned i = 0; i < 3 && expr_operand(*each, i); i++)
            operands[i] = terms.items[positions[expr_operand(*each, i)]];
        result = (Expr)map_get(replacements, *each);
        if (!result && memcmp(operands, expr_node(*each)->operands, sizeof operands) == 0) result = *each;
        if (!result) result = expr_rebuild(*each, operands);
        *each = result;
    }
    VECTOR_FREE(terms);
    return result;
}

bool expr_contains(Expr term, Expr part) {
    if (part >= term) return part == term;
    Exprs terms = {0};
    expr_collect(&term, 1, &terms);
    bool found = is_listed(&terms, 0, part);
    VECTOR_FREE(terms);
    return found;
}

void assignment_copy(Assignment *into, const Assignment *from) {
    for (size_t i = 0; i < from->capacity; i++)
        if (from->entries[i].key) *map_slot(into, from->entries[i].key) = from->entries[i].value;
}

void evaluation_open(Evaluation *evaluation, const Expr *roots, size_t count) {
    static Exprs terms;
    terms.count = 0;
    expr_collect(roots, count, &terms);
    *evaluation = (Evaluation){.values = allocate((terms.count + 1) * sizeof *evaluation->values)};
    VECTOR_RESERVE(evaluation->slots, terms.count + 1);
    VECTOR_PUSH(evaluation->slots, (EvaluationStep){0});
    VECTOR_EACH (term, terms) {
        const ExprNode *node = expr_node(*term);
        uint32_t slot = (uint32_t)evaluation->slots.count;
        EvaluationStep step = {.term = *term};
        for (unsigned i = 0; i < 3 && node->operands[i]; i++) step.operands[i] = positions[node->operands[i]] + 1;
        VECTOR_PUSH(evaluation->slots, step);
        if (node->op == EXPR_CONSTANT)
            evaluation->values[slot] = node->bits;
        else if (node->op == EXPR_VARIABLE || (node->op == EXPR_APPLY && !expr_declaration(node->detail)->function))
            VECTOR_PUSH(evaluation->inputs, slot);
        else if (node->op != EXPR_ARGUMENTS)
            VECTOR_PUSH(evaluation->computed, slot);
    }
    for (size_t i = 0; i < count; i++) VECTOR_PUSH(evaluation->roots, positions[roots[i]] + 1);
}

void evaluation_load(Evaluation *evaluation, const Assignment *assignment) {
    VECTOR_EACH (slot, evaluation->inputs) {
        Expr term = evaluation->slots.items[*slot].term;
        evaluation->values[*slot] = map_get(assignment, term) & sort_mask(expr_sort(term));
    }
}

void evaluation_store(const Evaluation *evaluation, Assignment *assignment) {
    VECTOR_EACH (slot, evaluation->inputs)
        *map_slot(assignment, evaluation->slots.items[*slot].term) = evaluation->values[*slot];
}

static uint64_t call_function(const Evaluation *evaluation, const EvaluationStep *step) {
    uint64_t arguments[EXPR_MOST_ARGUMENTS];
    size_t count = 0;
    for (uint32_t link = step->operands[0]; link; link = evaluation->slots.items[link].operands[1])
        arguments[count++] = evaluation->values[evaluation->slots.items[link].operands[0]];
    return expr_declaration(expr_node(step->term)->detail)->function(arguments);
}

void evaluation_run(Evaluation *evaluation) {
    uint64_t *values = evaluation->values;
    VECTOR_EACH (slot, evaluation->computed) {
        const EvaluationStep *step = &evaluation->slots.items[*slot];
        const ExprNode *node = expr_node(step->term);
        values[*slot] = node->op == EXPR_APPLY ? call_function(evaluation, step)
                                               : node_compute(node, values[step->operands[0]],
                                                              values[step->operands[1]], values[step->operands[2]]);
    }
}

void evaluation_close(Evaluation *evaluation) {
    VECTOR_FREE(evaluation->slots);
    VECTOR_FREE(evaluation->inputs);
    VECTOR_FREE(evaluation->computed);
    VECTOR_FREE(evaluation->roots);
    free(evaluation->values);
}

uint64_t expr_evaluate(Expr term, const Assignment *assignment) {
    Evaluation evaluation;
    evaluation_open(&evaluation, &term, 1);
    evaluation_load(&evaluation, assignment);
    evaluation_run(&evaluation);
    uint64_t value = evaluation.values[evaluation.slots.count - 1];
    evaluation_close(&evaluation);
    return value;
}
