// Hard queries and long runs are put off, and come back with more time.
#include "explore/branches.h"

#include "base/spared.h"
#include "explore/mutation/mutation.h"
#include "explore/progress.h"
#include "explore/put_off.h"
#include "explore/squeezing.h"
#include "expr/smt.h"
#include "interp/edges.h"
#include "search/limits.h"
#include "solver/solver.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_VALUES = 512, LAST_MUTATIONS = 2000, LEAST_PATIENCE = 3000000, FIRST_PATIENCE = 20000000 };
enum { WORKS_PER_FIND = 16, WORKS_PER_SQUEEZING = 3, COST_MEMORY = 16 };
static const double QUERY_SECONDS[] = {0.02, 0.25, 2.5, 30}, RETRY_SECONDS = 0.05, FIRST_RUN_SECONDS = 0.5;
static const double MUTATION_SHARE = 0.1, STUCK_MUTATION_SHARE = 0.25;
static const double INSTRUCTIONS_PER_EFFORT = 500000, SOLVER_SECONDS_PER_EFFORT = 0.002;

typedef VECTOR(uint32_t) InputNumbers;

static struct {
    double put_off_seconds, mutation_seconds, last_news;
    InputNumbers seeds;
    InputNumbers pool, covering; // to mutate: those that reached a new goal, and those that covered more
    InputNumbers padded, to_squeeze;
    unsigned squeezings; // so far, of those in their order
    uint64_t patience;
    uint64_t usual_cost; // of a run, lately, in instructions
    uint32_t base;       // a saved input that the current one resembles
    Assignment base_values;
} work;

static void start_from(uint32_t input) {
    work.base = input;
    input_restore(input, &work.base_values);
    map_free(&path.input);
    assignment_copy(&path.input, &work.base_values);
}

static uint64_t usual_patience(void) { return work.patience ? work.patience : FIRST_PATIENCE; }

void branches_judge(Ending ending) {
    if (ending == ENDING_BAD_INPUT) progress.has_failed = !error_set(progress.error, "%s", vm.problem.text);
    if (ending_is_failure(ending)) progress.has_failed = !findings_judge(ending, progress.error);
}

bool branches_keep_if_new(void) {
    if (shadow_news == progress.branches_saved) return false;
    progress.branches_saved = shadow_news;
    work.last_news = limits_elapsed();
    progress.has_failed = progress.has_failed || !corpus_add(&path.input, progress.error);
    return true;
}

// A run with terms can be very slow, and must not keep mutation waiting.
static bool may_cut_runs(void) { return mutation_is_possible() && !findings.options->most_runs; }

// The byte that ended the run may only be what was left over.
static void add_padded(void) {
    Assignment padded = {0};
    assignment_copy(&padded, &path.input);
    if (pad_from(&padded, path.at.reading)) VECTOR_PUSH(work.padded, input_save(&padded, work.base, &work.base_values));
    map_free(&padded);
}

// Runs `path.input`, which was solved for the lead, if that is not zeroed.
static Ending run(Lead lead, uint64_t patience, unsigned tier) {
    NodeId target = lead.avoided ? 0 : lead.node;
    path.input_number = input_next_number();
    path.new_nodes = path.new_goals = 0;
    uint32_t children = target ? tree_node(target)->child_count : 0;
    double started = limits_elapsed();
    uint64_t earlier_jdk_news = jdk_news, earlier_instructions = vm.instructions;
    execution.deadline = may_cut_runs() ? started + FIRST_RUN_SECONDS * pow(SLOWER, tier) : 0;
    Ending ending = execute_input(patience);
    double seconds = limits_elapsed() - started;
    work.usual_cost = (work.usual_cost * (COST_MEMORY - 1) + vm.instructions - earlier_instructions) / COST_MEMORY;
    if (!work.patience && ending != ENDING_TOO_LONG && ending != ENDING_HALTED)
        work.patience = LEAST_PATIENCE + SLOWER * execution.instructions;
    path_end_run(lead);
    branches_judge(ending);
    // Judging a crash can branch too.
    if (path.report.opened.count) path_end_run(lead);
    bool covers_more = branches_keep_if_new();
    progress.paths += ending != ENDING_TOO_LONG && (path.new_nodes || tier || !progress.runs);
    progress.runs++;
    if ((covers_more || jdk_news != earlier_jdk_news) && !execution.has_met_thread)
        mutation_offer(&path.input, !lead.node);
    bool is_to_squeeze = may_cut_runs() && squeezing_tries() && frontier_last_run_stands_out();
    if (!path.new_nodes && !covers_more && !is_to_squeeze && ending != ENDING_TOO_LONG) return ending;
    uint32_t input = input_save(&path.input, work.base, &work.base_values);
    // If the run has come as far as the branch, the rest of it has nothing to do for the target.
    if (target && tree_node(target)->child_count > children) target = 0;
    if (ending == ENDING_TOO_LONG)
        put_off((PutOff){target, input, execution.instructions > patience ? patience * SLOWER : patience, tier + 1,
                         seconds * SLOWER});
    if (covers_more || path.new_goals) VECTOR_PUSH(work.pool, input);
    if (covers_more) VECTOR_PUSH(work.covering, input);
    if (is_to_squeeze) VECTOR_PUSH(work.to_squeeze, input);
    if (lead.node && path.new_goals && may_cut_runs() && squeezing_tries()) add_padded();
    return ending;
}

static void give_up(NodeId id, const char *why) {
    const Goal *goal = goal_at(tree_node(id)->goal);
    char *place = path_place(goal->application);
    path_note_inexact(NULL, "%s at %s", why, place);
    free(place);
    tree_node(id)->is_closed = true;
}

static void write_query(const Exprs *query) {
    static uint64_t count;
    char *name = format_text("%s/query-%06" PRIu64 ".smt2", findings.options->smt, ++count);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream) smt_write(stream, query->items, query->count);
    if (!stream || fclose(stream) != 0) fatal_out_of_memory("a query's text");
    if (!file_write_output(name, text, size, progress.error)) progress.has_failed = true;
    free(text);
    free(name);
}

static Answer solve(const Exprs *conditions, Expr goal, double seconds) {
    static Exprs query;
    query.count = 0;
    solver_slice(conditions->items, conditions->count, goal, &query);
    seconds = fmin(seconds, fmax(limits_time() - limits_elapsed(), 0.01));
    return solver_check(query.items, query.count, seconds, &path.input);
}

// Long arrays make slow runs, and many small values reach what a huge one would.
static void prefer_small(const Exprs *conditions, Expr goal, Expr term) {
    for (uint64_t bound = 16; bound <= 1 << 20; bound *= 16) {
        uint64_t value = expr_evaluate(term, &path.input);
        if (value <= bound || value == expr_evaluate(term, &work.base_values)) return;
        Expr small = expr_relation(EXPR_BELOW, term, expr_constant(expr_sort(term), bound));
        if (solve(conditions, expr_and(goal, small), QUERY_SECONDS[0]) != ANSWER_UNSAT) return;
    }
}

// Changes `path.input` to one that comes to the node and takes none of its children.
static Answer leave_node(NodeId id) {
    static Exprs conditions;
    const Node *node = tree_node(id);
    Expr subject = expr_operand(tree_node(node->first_child)->condition, 0);
    if (node->fork == FORK_CHOICE) {
        uint32_t value = 0;
        while (tree_child(id, expr_same(subject, expr_constant(SORT_INT, value)))) value++;
        *map_slot(&path.input, subject) = value;
        return ANSWER_SAT;
    }
    conditions.count = 0;
    tree_path(id, &conditions);
    Expr goal = tree_remainder(id);
    if (findings.options->smt) {
        // The whole path, so that another solver's model is a whole input.
        VECTOR_PUSH(conditions, goal);
        write_query(&conditions);
        conditions.count--;
    }
    Answer answer = solve(&conditions, goal, QUERY_SECONDS[node->timeouts]);
    if (answer != ANSWER_SAT) return answer;
    if (node->fork == FORK_VALUES && expr_sort(subject) == SORT_INT) prefer_small(&conditions, goal, subject);
    VECTOR_EACH (length, path.lengths) prefer_small(&conditions, goal, *length);
    return answer;
}

static void run_towards(NodeId id, uint64_t patience, unsigned tier) {
    uint32_t children = id ? tree_node(id)->child_count : 0;
    Ending ending = run(id ? lead_at(id) : (Lead){0}, patience, tier);
    if (!id || tree_node(id)->is_closed) return;
    if (tree_node(id)->child_count > children) {
        frontier_put_back(id);
    } else if (ending != ENDING_TOO_LONG && ending != ENDING_HALTED) {
        give_up(id, "an input did not take the branch that it was solved for");
    }
}

static Answer attempt(NodeId id) {
    Answer answer = leave_node(id);
    Node *node = tree_node(id);
    if (answer == ANSWER_UNSAT)
        node->is_closed = true;
    else if (answer == ANSWER_SAT && node->fork == FORK_VALUES && node->child_count >= MOST_VALUES)
        give_up(id, "a value was made concrete");
    else if (answer == ANSWER_SAT)
        run_towards(id, usual_patience(), 0);
    else if (++node->timeouts < COUNT_OF(QUERY_SECONDS))
        put_off((PutOff){.node = id, .tier = node->timeouts, .seconds = QUERY_SECONDS[node->timeouts]});
    else
        give_up(id, "the solver could not decide a branch");
    return answer;
}

// Nothing rests on this, so a hard query is dropped.
static Answer retry(Lead lead) {
    static Exprs conditions;
    conditions.count = 0;
    tree_path(lead.node, &conditions);
    Answer answer = solve(&conditions, expr_not(tree_node(lead.avoided)->condition), RETRY_SECONDS);
    if (answer == ANSWER_SAT) run(lead, usual_patience(), 0);
    return answer;
}

// What stands in the way may not matter, as the bucket of a hash table does not.
static void ignore_path(Lead lead) {
    if (!lead.avoided) lead.avoided = tree_node(lead.node)->first_child;
    if (solve(&(Exprs){0}, expr_not(tree_node(lead.avoided)->condition), QUERY_SECONDS[0]) == ANSWER_SAT)
        run(lead, usual_patience(), 0);
}

static void follow(Lead lead) {
    if (!lead.node) return;
    if (!lead.avoided && tree_node(lead.node)->is_closed) return;
    uint64_t instructions = vm.instructions;
    double solver_seconds = solver_statistics.seconds;
    start_from(lead.input);
    Answer answer = lead.avoided ? retry(lead) : attempt(lead.node);
    if (answer == ANSWER_UNSAT && frontier_has_hope(lead)) ignore_path(lead);
    double effort = (answer == ANSWER_UNSAT ? 0.25 : 1) +
                    (double)(vm.instructions - instructions) / INSTRUCTIONS_PER_EFFORT +
                    (solver_statistics.seconds - solver_seconds) / SOLVER_SECONDS_PER_EFFORT;
    frontier_charge(lead, (float)effort);
}

static void resume_put_off(void) {
    double started = limits_elapsed();
    PutOff due = put_off_take();
    if (due.patience) {
        start_from(due.input);
        run_towards(due.node, due.patience, due.tier);
    } else {
        follow(lead_at(due.node));
    }
    work.put_off_seconds += limits_elapsed() - started;
}

static void mutate(void) {
    static Assignment other;
    double started = limits_elapsed();
    uint64_t draw = hash_pair(++progress.mutations, progress.deal);
    const InputNumbers *parents = work.covering.count && draw & 1 << 21 ? &work.covering : &work.pool;
    size_t count = parents->count;
    input_restore(work.pool.items[(draw >> 32) % work.pool.count], &other);
    start_from(parents->items[count - 1 - (uint32_t)draw % (draw & 1 << 20 ? count : count / 4 + 1)]);
    input_mutate(&path.input, &other, draw);
    run((Lead){0}, usual_patience(), 0);
    work.mutation_seconds += limits_elapsed() - started;
}

static void run_seed(uint32_t input) {
    start_from(input);
    run((Lead){0}, usual_patience(), 0);
}

static bool has_input_to_squeeze(void) {
    return squeezing_tries() && work.squeezings / squeezing_tries() < work.to_squeeze.count;
}

static void run_squeezed(void) {
    start_from(work.to_squeeze.items[work.squeezings / squeezing_tries()]);
    squeeze(&path.input, hash_pair(++work.squeezings, progress.deal));
    run((Lead){0}, usual_patience(), 0);
}

void branches_add_seed(const Assignment *input) { VECTOR_PUSH(work.seeds, input_save(input, 0, NULL)); }

bool branches_have_seed(void) { return work.seeds.count; }

void branches_offer_seeds(void) {
    for (size_t i = work.seeds.count; i--;) {
        start_from(work.seeds.items[i]);
        mutation_offer(&path.input, true);
    }
}

uint64_t branches_usual_cost(void) { return work.usual_cost; }

bool branches_have_work(void) { return work.seeds.count || frontier_size() || put_off_count(); }

void branches_work(double own_seconds) {
    static unsigned count;
    if (work.seeds.count)
        run_seed(VECTOR_POP(work.seeds));
    else if (++count % WORKS_PER_FIND == 0 && !execution.has_threads && mutation_take_find(&path.input))
        run_seed(input_save(&path.input, 0, NULL));
    else if (count % WORKS_PER_SQUEEZING == 2 && work.padded.count)
        run_seed(VECTOR_POP(work.padded));
    else if (count % WORKS_PER_SQUEEZING == 1 && has_input_to_squeeze())
        run_squeezed();
    else if (put_off_count() && (!frontier_size() || put_off_is_due(work.put_off_seconds, own_seconds)))
        resume_put_off();
    else
        follow(frontier_take());
}

bool branches_work_with_threads(void) {
    double now = limits_elapsed();
    bool is_stuck = now > 2 * work.last_news + 1;
    double mutation_share =
        is_stuck && (solver_statistics.unknown || *path.inexact.text) ? STUCK_MUTATION_SHARE : MUTATION_SHARE;
    bool may_mutate = work.pool.count && path.input.count && !work.seeds.count;
    if (may_mutate && (branches_have_work() ? work.mutation_seconds < mutation_share * (now - 1)
                                            : *path.inexact.text && progress.mutations < LAST_MUTATIONS))
        mutate();
    else if (branches_have_work())
        branches_work(now);
    else
        return false;
    return true;
}
