// Finds the part of a path condition that bears on a goal.
#include "solver/solver.h"

// For each condition met so far, the declarations that it names, as a run in `names` that ends with 0.
static Map name_runs;
static VECTOR(uint32_t) names;

// Disjoint sets of declarations, renewed for each slice.
static VECTOR(uint32_t) parents;

static const uint32_t *names_of(Expr condition, uint32_t single[2]) {
    const ExprNode *node = expr_node(condition);
    if (node->only_variable != EXPR_SEVERAL && !(node->contents & EXPR_HAS_UNKNOWN)) {
        single[0] = expr_node(node->only_variable)->detail;
        single[1] = 0;
        return single;
    }
    uint64_t *run = map_slot(&name_runs, condition);
    if (!*run) {
        *run = names.count + 1;
        Exprs terms = {0};
        expr_collect(&condition, 1, &terms);
        VECTOR_EACH (term, terms) {
            const ExprNode *part = expr_node(*term);
            if (part->op == EXPR_VARIABLE || (part->op == EXPR_APPLY && !expr_declaration(part->detail)->function))
                VECTOR_PUSH(names, part->detail);
        }
        VECTOR_PUSH(names, 0);
        VECTOR_FREE(terms);
    }
    return &names.items[*run - 1];
}

static uint32_t set_of(uint32_t name) {
    while (parents.items[name] != name) name = parents.items[name] = parents.items[parents.items[name]];
    return name;
}

static void join_names(Expr condition) {
    uint32_t single[2];
    const uint32_t *first = names_of(condition, single);
    for (const uint32_t *name = first; *name && name[1]; name++) {
        uint32_t set = set_of(*first);
        parents.items[set_of(name[1])] = set;
    }
}

void solver_slice(const Expr *path, size_t count, Expr goal, Exprs *slice) {
    parents.count = 0;
    for (uint32_t name = 0; name <= expr_declaration_count(); name++) VECTOR_PUSH(parents, name);
    join_names(goal);
    for (size_t i = 0; i < count; i++) join_names(path[i]);
    uint32_t single[2];
    uint32_t wanted = set_of(*names_of(goal, single));
    for (size_t i = 0; i < count; i++)
        if (set_of(*names_of(path[i], single)) == wanted) VECTOR_PUSH(*slice, path[i]);
    VECTOR_PUSH(*slice, goal);
}
