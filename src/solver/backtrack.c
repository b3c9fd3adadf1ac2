// Gives values to a query's bytes one after another, and tests each condition as soon as its bytes have theirs.
//
// A failure yields the set of levels that it depends on, and the search jumps back over all others. Level 0 stands for
// what is not searched: wide variables, bytes beyond the last level, and functions, which may only be close to the real
// ones. So a failure that depends on no level at all is a proof.
#include "solver/domain.h"

enum { MOST_LEVELS = 64, HELD = 1 };

typedef uint64_t Levels;
typedef VECTOR(uint32_t) Slots;

typedef struct {
    uint32_t slot;
    ByteSet allowed;
    Slots computed, roots; // those whose last variable this is
} Level;

static Evaluation evaluation;
static Level levels[MOST_LEVELS];
static unsigned level_count;
static Levels *depends; // by slot
static int64_t steps_left;

static const ExprNode *node_at(uint32_t slot) { return expr_node(evaluation.slots.items[slot].term); }
static Level *last_of(Levels set) { return &levels[63 - __builtin_clzll(set | HELD)]; }

static void add_level(uint32_t slot, Domains *domains) {
    Expr variable = evaluation.slots.items[slot].term;
    if (depends[slot]) return;
    depends[slot] = HELD;
    if (!is_small(variable) || level_count == MOST_LEVELS) return;
    depends[slot] = (Levels)1 << level_count;
    levels[level_count].slot = slot;
    levels[level_count++].allowed = domain_of(domains, variable)->allowed;
}

// The variables of the conditions that fail now come first, since the others may need no change.
static void arrange(Domains *domains) {
    bool *is_blamed = allocate(evaluation.slots.count);
    VECTOR_EACH (root, evaluation.roots) is_blamed[*root] = !evaluation.values[*root];
    for (size_t slot = evaluation.slots.count; --slot;)
        for (unsigned i = 0; is_blamed[slot] && i < 3; i++) is_blamed[evaluation.slots.items[slot].operands[i]] = true;
    level_count = 1;
    VECTOR_EACH (slot, evaluation.inputs)
        if (is_blamed[*slot]) add_level(*slot, domains);
    VECTOR_EACH (slot, evaluation.inputs) add_level(*slot, domains);
    free(is_blamed);
    for (uint32_t slot = 1; slot < evaluation.slots.count; slot++) {
        for (unsigned i = 0; i < 3; i++) depends[slot] |= depends[evaluation.slots.items[slot].operands[i]];
        if (node_at(slot)->op == EXPR_APPLY) depends[slot] |= HELD;
    }
    for (unsigned i = 0; i < level_count; i++) levels[i].computed.count = levels[i].roots.count = 0;
    VECTOR_EACH (slot, evaluation.computed) VECTOR_PUSH(last_of(depends[*slot])->computed, *slot);
    VECTOR_EACH (root, evaluation.roots) VECTOR_PUSH(last_of(depends[*root])->roots, *root);
}

static bool search_from(unsigned number, Levels *blamed);

// With the level's variable as it is now.
static bool extends(unsigned number, Levels *blamed) {
    const Level *level = &levels[number];
    Evaluation part = evaluation;
    part.computed.items = level->computed.items;
    part.computed.count = level->computed.count;
    evaluation_run(&part);
    steps_left -= (int64_t)level->computed.count + 2;
    VECTOR_EACH (root, level->roots) {
        *blamed = depends[*root];
        if (!evaluation.values[*root]) return false;
    }
    return number + 1 == level_count || search_from(number + 1, blamed);
}

static bool search_from(unsigned number, Levels *blamed) {
    uint64_t *value = &evaluation.values[levels[number].slot];
    uint64_t first = *value;
    Levels own = (Levels)1 << number;
    Levels all = 0;
    do {
        if (extends(number, blamed)) return true;
        if (steps_left < 0) *blamed = HELD;
        if (!(*blamed & own)) return false;
        all |= *blamed;
        *value = next_in_set(&levels[number].allowed, *value);
    } while (*value != first);
    *blamed = all & ~own;
    return false;
}

Answer backtrack(const Exprs *conditions, Domains *domains, uint64_t effort, Assignment *model) {
    evaluation_open(&evaluation, conditions->items, conditions->count);
    evaluation_load(&evaluation, model);
    evaluation_run(&evaluation);
    depends = allocate(evaluation.slots.count * sizeof *depends);
    steps_left = (int64_t)effort;
    arrange(domains);
    Levels blamed = HELD;
    bool is_found = extends(0, &blamed);
    // The held results of a function that cannot be computed may not be those of any function.
    VECTOR_EACH (condition, *conditions) {
        if (!is_found || !(expr_node(*condition)->contents & EXPR_HAS_UNKNOWN)) continue;
        is_found = false;
        blamed = HELD;
    }
    if (is_found) evaluation_store(&evaluation, model);
    free(depends);
    evaluation_close(&evaluation);
    if (is_found) return ANSWER_SAT;
    return blamed ? ANSWER_UNKNOWN : ANSWER_UNSAT;
}
