// Shares the time between three kinds of work: open branches, work that was put off for being slow (hard queries and
// long runs), and random mutation.
#include "explore/search.h"

#include "base/spared.h"
#include "explore/mutation/exchange.h"
#include "explore/mutation/mutation.h"
#include "explore/progress.h"
#include "explore/proving/proof.h"
#include "explore/put_off.h"
#include "expr/smt.h"
#include "interp/edges.h"
#include "search/limits.h"
#include "search/resources.h"
#include "search/rounds.h"
#include "solver/solver.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_VALUES = 512, LAST_MUTATIONS = 2000, LEAST_PATIENCE = 3000000, FIRST_PATIENCE = 20000000 };
static const double QUERY_SECONDS[] = {0.02, 0.25, 2.5, 30}, RETRY_SECONDS = 0.05;
static const double MUTATION_SHARE = 0.1, STUCK_MUTATION_SHARE = 0.25;
static const double SECONDS_ALONE = 0.5, SECONDS_BEFORE_WEAK_ROUNDS = 2, SPLIT_PAUSE = 20;
static const double INSTRUCTIONS_PER_EFFORT = 500000, SOLVER_SECONDS_PER_EFFORT = 0.002;

enum { TREE_WORKS_PER_FIND = 16, RUNS_ALONE = 1000, SMALL_FRONTIER = 100 };
static const double FIRST_RUN_SECONDS = 0.5;
static const double SECONDS_BEFORE_MUTATION = 0.2, TURN_SECONDS = 0.02, JDK_BRANCH_WORTH = 0.02, ERROR_WORTH = 5;

typedef VECTOR(uint32_t) InputNumbers;

static struct {
    double put_off_seconds, mutation_seconds, last_news, next_split;
    InputNumbers seeds;
    InputNumbers pool, covering; // to mutate: those that reached a new goal, and those that covered more
    uint64_t patience;
    double first_turn, turn_started, other_seconds, found_before_turn;
    bool takes_turns, is_trees_turn;
    unsigned workers;
    uint64_t deal; // differs between workers
    uint32_t base; // a saved input that the current one resembles
    Assignment base_values;
    bool has_failed, has_forked;
    Error *error;
} search;

static bool wants_errors(void) { return !search.has_failed && findings_are_wanted(); }

static bool should_stop(void) {
    if (progress_is_at_run_limit()) progress.limit = "the run limit was reached";
    return !wants_errors() || progress_is_halted();
}

void search_add_seed(const Assignment *input) { VECTOR_PUSH(search.seeds, input_save(input, 0, NULL)); }

static void start_from(uint32_t input) {
    search.base = input;
    input_restore(input, &search.base_values);
    map_free(&path.input);
    assignment_copy(&path.input, &search.base_values);
}

static uint64_t usual_patience(void) { return search.patience ? search.patience : FIRST_PATIENCE; }

static void judge(Ending ending) {
    if (ending == ENDING_BAD_INPUT) search.has_failed = !error_set(search.error, "%s", vm.problem.text);
    if (ending_is_failure(ending)) search.has_failed = !findings_judge(ending, search.error);
}

// Adds the input to the corpus if its run covered more of the application, and says whether it did.
static bool keep_if_new(void) {
    if (shadow_news == progress.branches_saved) return false;
    progress.branches_saved = shadow_news;
    search.last_news = limits_elapsed();
    search.has_failed = search.has_failed || !corpus_add(&path.input, search.error);
    return true;
}

static bool may_mutate_quickly(void) {
    return !findings.options->trace && !findings.options->smt && !findings.options->model && !execution.has_threads;
}

// A run with terms can be very slow, and must not keep mutation waiting.
static bool may_cut_runs(void) { return may_mutate_quickly() && !findings.options->most_runs; }

// Runs `path.input`, which was solved for the lead, if that is not zeroed.
static Ending run(Lead lead, uint64_t patience, unsigned tier) {
    NodeId target = lead.avoided ? 0 : lead.node;
    path.input_number = input_next_number();
    path.new_nodes = path.new_goals = 0;
    uint32_t children = target ? tree_node(target)->child_count : 0;
    double started = limits_elapsed();
    uint64_t earlier_jdk_news = jdk_news;
    execution.deadline = may_cut_runs() ? started + FIRST_RUN_SECONDS * pow(SLOWER, tier) : 0;
    Ending ending = execute_input(patience);
    double seconds = limits_elapsed() - started;
    if (!search.patience && ending != ENDING_TOO_LONG && ending != ENDING_HALTED)
        search.patience = LEAST_PATIENCE + SLOWER * execution.instructions;
    path_end_run(lead);
    judge(ending);
    // Judging a crash can branch too.
    if (path.report.opened.count) path_end_run(lead);
    bool covers_more = keep_if_new();
    progress.paths += ending != ENDING_TOO_LONG && (path.new_nodes || tier || !progress.runs);
    progress.runs++;
    if ((covers_more || jdk_news != earlier_jdk_news) && !execution.has_met_thread) mutation_offer(&path.input);
    if (!path.new_nodes && !covers_more && ending != ENDING_TOO_LONG) return ending;
    uint32_t input = input_save(&path.input, search.base, &search.base_values);
    // If the run has come as far as the branch, the rest of it has nothing to do for the target.
    if (target && tree_node(target)->child_count > children) target = 0;
    if (ending == ENDING_TOO_LONG)
        put_off((PutOff){target, input, execution.instructions > patience ? patience * SLOWER : patience, tier + 1,
                         seconds * SLOWER});
    if (covers_more || path.new_goals) VECTOR_PUSH(search.pool, input);
    if (covers_more) VECTOR_PUSH(search.covering, input);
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
    if (!file_write_output(name, text, size, search.error)) search.has_failed = true;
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
        if (value <= bound || value == expr_evaluate(term, &search.base_values)) return;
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

static void follow(Lead lead) {
    if (!lead.node) return;
    if (!lead.avoided && tree_node(lead.node)->is_closed) return;
    uint64_t instructions = vm.instructions;
    double solver_seconds = solver_statistics.seconds;
    start_from(lead.input);
    Answer answer = lead.avoided ? retry(lead) : attempt(lead.node);
    double effort = (answer == ANSWER_UNSAT ? 0.25 : 1) +
                    (double)(vm.instructions - instructions) / INSTRUCTIONS_PER_EFFORT +
                    (solver_statistics.seconds - solver_seconds) / SOLVER_SECONDS_PER_EFFORT;
    frontier_charge(lead, (float)effort);
}

static void resume_put_off(void) {
    double started = limits_elapsed();
    PutOff work = put_off_take();
    if (work.patience) {
        start_from(work.input);
        run_towards(work.node, work.patience, work.tier);
    } else {
        follow(lead_at(work.node));
    }
    search.put_off_seconds += limits_elapsed() - started;
}

static void mutate(void) {
    static Assignment other;
    double started = limits_elapsed();
    uint64_t draw = hash_pair(++progress.mutations, search.deal);
    const InputNumbers *parents = search.covering.count && draw & 1 << 21 ? &search.covering : &search.pool;
    size_t count = parents->count;
    input_restore(search.pool.items[(draw >> 32) % search.pool.count], &other);
    start_from(parents->items[count - 1 - (uint32_t)draw % (draw & 1 << 20 ? count : count / 4 + 1)]);
    input_mutate(&path.input, &other, draw);
    run((Lead){0}, usual_patience(), 0);
    search.mutation_seconds += limits_elapsed() - started;
}

static void run_seed(uint32_t input) {
    start_from(input);
    run((Lead){0}, usual_patience(), 0);
}

// An error that needs no stale read is the easier to mend, so those are looked for first.
static bool has_searched_race_long_enough(void) {
    static double race_time;
    if (!race_time) race_time = limits_elapsed();
    bool is_over = !search.seeds.count && !frontier_size() && !put_off_count() && !round_has_news();
    return is_over || limits_elapsed() > race_time + SECONDS_BEFORE_WEAK_ROUNDS;
}

static bool tree_has_work(void) { return search.seeds.count || frontier_size() || put_off_count(); }

static void work_on_tree(void) {
    static unsigned count;
    if (search.seeds.count)
        run_seed(VECTOR_POP(search.seeds));
    else if (++count % TREE_WORKS_PER_FIND == 0 && search.takes_turns && mutation_take_find(&path.input))
        run_seed(input_save(&path.input, 0, NULL));
    else if (put_off_count() &&
             (!frontier_size() || put_off_is_due(search.put_off_seconds, limits_elapsed() - search.other_seconds)))
        resume_put_off();
    else
        follow(frontier_take());
}

// The schedule is part of the input then, and is changed with it, in runs with terms.
static bool work_with_threads(void) {
    double now = limits_elapsed();
    bool is_stuck = now > 2 * search.last_news + 1;
    double mutation_share =
        is_stuck && (solver_statistics.unknown || *path.inexact.text) ? STUCK_MUTATION_SHARE : MUTATION_SHARE;
    bool may_mutate = search.pool.count && path.input.count && !search.seeds.count;
    if (may_mutate && (tree_has_work() ? search.mutation_seconds < mutation_share * (now - 1)
                                       : *path.inexact.text && progress.mutations < LAST_MUTATIONS))
        mutate();
    else if (tree_has_work())
        work_on_tree();
    else
        return false;
    return true;
}

static double found_so_far(void) {
    return (double)shadow_news + JDK_BRANCH_WORTH * (double)jdk_news + ERROR_WORTH * (double)findings.count;
}

static void begin_turn(void) {
    search.turn_started = limits_elapsed();
    search.found_before_turn = found_so_far();
}

static void end_turn(Engine engine) {
    double seconds = limits_elapsed() - search.turn_started;
    shares_charge(engine, seconds, found_so_far() - search.found_before_turn);
    if (engine != ENGINE_TREE) search.other_seconds += seconds;
    begin_turn();
}

// Most small programs are done before it begins.
static bool may_begin_mutation(void) {
    bool is_late = progress.runs && !findings.options->most_runs && limits_elapsed() > search.first_turn;
    bool is_due = is_late || progress.runs >= RUNS_ALONE;
    return may_mutate_quickly() && (is_due || !tree_has_work());
}

static void begin_mutation(void) {
    search.takes_turns = true;
    for (size_t i = search.seeds.count; i--;) {
        start_from(search.seeds.items[i]);
        mutation_offer(&path.input);
    }
    begin_turn();
}

// Not while each path opens several new branches.
static bool may_prove(void) { return !*path.inexact.text && frontier_size() < 2 * progress.paths + SMALL_FRONTIER; }

// Ends the tree's turn, and gives the others theirs until it is the tree's again. False when all have given up.
static bool take_turns(void) {
    end_turn(ENGINE_TREE);
    search.is_trees_turn = false;
    search.has_failed = !mutation_catch_up();
    begin_turn();
    if (should_stop() || execution.has_met_thread) return true;
    unsigned ready = (unsigned)tree_has_work() << ENGINE_TREE;
    if (ready || !mutation_has_stalled()) ready |= mutation_ready_engines();
    if (!ready) return false;
    Engine engine = shares_next(ready, may_prove());
    search.is_trees_turn = engine == ENGINE_TREE;
    if (search.is_trees_turn) return true;
    search.has_failed = !mutation_work(engine, TURN_SECONDS);
    end_turn(engine);
    return true;
}

// Does one piece of work. False when there is none left.
static bool work(void) {
    if (machine_has_unchecked_race() && has_searched_race_long_enough()) machine_learn_fact(FACT_WEAK_MEMORY);
    if (execute_begin_round()) {
        put_off_forget();
        VECTOR_PUSH(search.seeds, input_save(&path.input, 0, NULL));
    }
    if (execution.has_threads) return work_with_threads();
    if (!tree_has_work() && !*path.inexact.text) return false;
    if (!search.takes_turns && may_begin_mutation()) begin_mutation();
    bool goes_on = search.is_trees_turn && limits_elapsed() < search.turn_started + TURN_SECONDS;
    if (search.takes_turns && !(goes_on && tree_has_work())) {
        if (!take_turns()) return false;
        if (!search.is_trees_turn) return true;
    }
    if (!tree_has_work()) return false;
    work_on_tree();
    return true;
}

static bool has_work_for_two(void) {
    return frontier_size() + put_off_count() > 1 ||
           (search.takes_turns && *path.inexact.text && !mutation_has_stalled());
}

// Gives half of the work to a new worker, if there is room for one. Forking may take a twentieth of the time.
static void share_work(void) {
    double started = limits_elapsed();
    Tally tally = progress_tally();
    bool is_new = false;
    if (started < search.next_split || !has_work_for_two() || !worker_split(&tally, &is_new)) return;
    frontier_keep(search.deal, is_new);
    put_off_keep(search.deal, is_new);
    search.deal = hash_pair(search.deal, is_new);
    mutation_reseed(search.deal);
    search.next_split = limits_elapsed() + SPLIT_PAUSE * (limits_elapsed() - started);
}

// The reduction of schedules learns in rounds, which all paths must share; so a program with threads has no workers.
static _Noreturn void serve(void) {
    bool has_work = true;
    while (has_work && !search.has_failed && !execution.has_met_thread && !progress_is_halted()) {
        share_work();
        has_work = work();
    }
    // The collector will meet the same.
    if (search.has_failed || execution.has_met_thread) worker_send(&path.input, UINT64_MAX);
    Tally tally = progress_tally();
    worker_report(&tally, path.inexact.text);
    worker_finish(!has_work ? NULL : progress.limit ? progress.limit : "a worker could not go on");
}

static void judge_crash(void) {
    bulletin->failures_in_hand++;
    judge(execute_to_the_end(UINT64_MAX, NULL));
    bulletin->failures_in_hand--;
}

// Runs what the workers send, for its coverage or its crash. False if they finish all the work.
static bool collect(void) {
    Collected collected = COLLECTED_NOTHING;
    while (collected != COLLECTED_ALL && !execution.has_met_thread && !should_stop()) {
        uint64_t patience = 0;
        collected = workers_collect(&path.input, &patience, &progress.limit);
        search.has_failed = !mutation_catch_up();
        if (collected != COLLECTED_INPUT || search.has_failed) continue;
        if (patience == UINT64_MAX)
            judge_crash();
        else
            judge(execute_concretely(patience, NULL, false));
        keep_if_new();
    }
    const char *inexact = workers_stop();
    while (!execution.has_met_thread && wants_errors() && workers_take_crash(&path.input)) judge_crash();
    if (execution.has_met_thread) {
        role = ROLE_ALONE;
        return true;
    }
    if (*inexact) path_note_inexact(NULL, "%s", inexact);
    return collected != COLLECTED_ALL || progress.limit;
}

static bool wants_workers(void) {
    const ExploreOptions *options = findings.options;
    return search.workers > 1 && !options->trace && !options->smt && !options->most_runs && !search.has_forked &&
           !execution.has_met_thread && (!search.seeds.count || search.takes_turns) && has_work_for_two() &&
           limits_elapsed() > SECONDS_ALONE;
}

static bool work_together(void) {
    Tally tally = progress_tally();
    search.has_forked = true;
    exchange_open();
    explorers_start(search.workers, &tally);
    if (role == ROLE_WORKER) serve();
    return role == ROLE_ALONE || collect();
}

bool search_run(bool only_seeds, Error *error) {
    search.workers = findings.options->workers ? findings.options->workers : resources_cores(0);
    search.error = error;
    search.first_turn = limits_elapsed() + SECONDS_BEFORE_MUTATION;
    mutation_open(error);
    execution.should_halt = vm.is_cancelled = progress_is_halted;
    bool has_work = true;
    while (has_work && !should_stop()) {
        if (only_seeds && !search.seeds.count && execution.has_met_thread == execution.has_threads)
            progress.limit = "only the given input was run";
        else
            has_work = !proof_try(true) && (wants_workers() ? work_together() : work());
    }
    if (!has_work) proof_try(false);
    progress_finish(!has_work);
    return !search.has_failed;
}
