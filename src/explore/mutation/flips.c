// A branch is worth it if no run has taken its other edge; or none from the same callers, at about the same count.
#include "explore/mutation/flips.h"

#include "explore/mutation/attempts.h"
#include "explore/mutation/chance.h"
#include "shadow/step.h"
#include "solver/solver.h"

enum {
    LONGEST_PATH = 20000,
    LONGEST_QUERY = 64,
    MOST_FLIPS = 200,
    MOST_LEADS = 256,
    MOST_COUNTED = 8,
    UNDECIDED_PENALTY = 16
};
static const double QUERY_SECONDS = 0.01;

typedef struct {
    Expr wanted;
    uint32_t place; // how many conditions come before it
    uint64_t goal;
    bool is_new_edge;
} Flip;

static struct {
    Exprs conditions;
    VECTOR(Flip) flips;
    Map known, visits, listed; // conditions, sites and goals
} run;

static Map reached, sightings; // by goal
static VECTOR(Specimen) leads;

bool flips_are_possible(void) { return expr_count() < EXPR_CAPACITY / 8; }

// A branch in a loop has many chances, and any of them may be the one that can be solved.
static void offer(Flip flip) {
    flip.goal |= 1;
    flip.place = (uint32_t)run.conditions.count;
    uint64_t *listed = map_slot(&run.listed, flip.goal);
    uint32_t count = (uint32_t)(*listed += 1), index = (uint32_t)(*listed >> 32);
    if (count == 1) {
        *listed |= (uint64_t)run.flips.count << 32;
        VECTOR_PUSH(run.flips, flip);
    } else if (chance_one_in(count)) {
        run.flips.items[index] = flip;
    }
}

static void offer_cases(const Frame *top) {
    const Switch *table = handle_target(top->at->x);
    Expr selector = *shadow_register(&top->registers[top->at->b]);
    for (const SwitchCase *each = table->cases; each < table->cases + table->count; each++) {
        const Instruction *target = top->at + each->jump;
        if (!edge_of(target, EDGE_CASE)->seen)
            offer((Flip){expr_same(selector, expr_int(each->key)), .goal = hash_word(handle_of(target)), true});
    }
}

static void note_branch(Thread *thread, Expr condition, BranchKind kind) {
    if (kind == BRANCH_LAYOUT || !thread->state.depth || (*map_slot(&run.known, condition))++) return;
    const Frame *top = thread_top(thread), *context = application_frame(thread);
    uint64_t site = hash_pair(path_branch_site(thread, condition, kind), quick_calling_context(thread, context));
    uint64_t *visits = map_slot(&run.visits, site | 1);
    site = hash_pair(site, kind == BRANCH_JUMP && *visits < MOST_COUNTED ? ++*visits : 0);
    bool is_negated = expr_op(condition) == EXPR_NOT, is_two_way = kind == BRANCH_JUMP || kind == BRANCH_CHECK;
    bool is_open_edge = kind == BRANCH_JUMP && top == context && opcode_has(top->at->op, IS_CONDITIONAL) &&
                        !(edge_of(top->at, EDGE_TAKEN)->seen && edge_of(top->at, EDGE_NOT_TAKEN)->seen);
    if (is_two_way) *map_slot(&reached, hash_pair(site, is_negated) | 1) = 1;
    if (kind == BRANCH_CASE && opcode_has(top->at->op, IS_SWITCH)) offer_cases(top);
    if (is_open_edge)
        offer((Flip){expr_not(condition), .goal = hash_word(handle_of(top->at)), true});
    else
        offer((Flip){expr_not(condition), .goal = hash_pair(site, !is_negated)});
    // A value that was only made concrete may well change.
    if (kind != BRANCH_PIN && !path_is_selection(thread, kind)) VECTOR_PUSH(run.conditions, condition);
    if (run.known.count == LONGEST_PATH) vm_stop(STOP_DISCARD);
}

// Changes `model`, which starts as the input.
static Answer solve(const Flip *flip, Assignment *model) {
    static Exprs query;
    query.count = 0;
    solver_slice(run.conditions.items, flip->place, flip->wanted, &query);
    size_t skipped = query.count > LONGEST_QUERY ? query.count - LONGEST_QUERY : 0;
    Answer answer = solver_check(query.items + skipped, query.count - skipped, QUERY_SECONDS, model);
    if (answer == ANSWER_SAT || query.count == 1) return answer;
    // Earlier branches on the same bytes often make no difference to the way here.
    return solver_check(&flip->wanted, 1, QUERY_SECONDS, model);
}

static void add_lead(const Specimen *specimen) {
    if (leads.count < MOST_LEADS)
        VECTOR_PUSH(leads, (Specimen){0});
    else {
        Specimen oldest = leads.items[0];
        memmove(leads.items, leads.items + 1, (MOST_LEADS - 1) * sizeof oldest);
        VECTOR_LAST(leads) = oldest;
    }
    specimen_copy(&VECTOR_LAST(leads), specimen);
}

static void try_flip(const Specimen *specimen, uint64_t cost, const Flip *flip) {
    static Specimen changed;
    static Assignment model;
    uint64_t *sighted = map_slot(&sightings, flip->goal);
    if (map_get(&reached, flip->goal) || !is_due_again(sighted)) return;
    if (!flip->is_new_edge) *sighted *= 4;
    specimen_to_input(specimen, &model);
    Answer answer = solve(flip, &model);
    if (answer == ANSWER_UNKNOWN) *sighted *= UNDECIDED_PENALTY;
    if (answer != ANSWER_SAT) return;
    if (!flip->is_new_edge) *map_slot(&reached, flip->goal) = 1;
    specimen_from_input(&model, &changed);
    Attempt attempt = attempt_specimen(&changed, ORIGIN_MUTATION);
    bool goes_further = attempt.cost > cost || !flip->is_new_edge;
    if (!attempt.novelty && goes_further && attempt.cost < attempts_patience()) add_lead(&changed);
}

void flips_try(const Specimen *specimen) {
    run.conditions.count = run.flips.count = 0;
    uint64_t cost = quick_run(specimen, attempts_patience()).cost;
    quick_run_with_terms(specimen, 2 * attempts_patience(), (ShadowObserver){note_branch}, false);
    map_free(&run.known);
    map_free(&run.visits);
    map_free(&run.listed);
    uint64_t last_query = solver_statistics.queries + MOST_FLIPS;
    // The last branches are the likeliest to have ended the run.
    for (int takes_new_edges = 1; takes_new_edges >= 0; takes_new_edges--)
        for (size_t i = run.flips.count; i-- && solver_statistics.queries < last_query && attempts_may_go_on();)
            if (run.flips.items[i].is_new_edge == takes_new_edges) try_flip(specimen, cost, &run.flips.items[i]);
}

bool flips_have_lead(void) { return leads.count; }

void flips_follow_lead(void) {
    Specimen lead = VECTOR_POP(leads);
    flips_try(&lead);
    specimen_free(&lead);
}
