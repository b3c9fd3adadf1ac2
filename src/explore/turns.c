#include "explore/turns.h"

#include "explore/branches.h"
#include "explore/mutation/attempts.h"
#include "explore/mutation/mutation.h"
#include "explore/progress.h"
#include "interp/edges.h"
#include "search/limits.h"

#include <math.h>

enum { LONGEST_WARM_ROUND = 60 };
enum { RUNS_ALONE = 1000, SHORT_INPUT = 64, SMALL_FRONTIER = 100, LEAST_SAVING = 20000, LEAST_SPEEDUP = 3 };
static const double SECONDS_BEFORE_MUTATION = 0.2, TURN_SECONDS = 0.02, JDK_BRANCH_WORTH = 0.02, ERROR_WORTH = 5;

static struct {
    double first_turn, turn_started, other_seconds, found_before_turn;
    size_t unconfirmed; // when the warm round began
    bool have_begun, is_trees_turn;
} turns;

void turns_open(void) {
    turns.first_turn = limits_elapsed() + SECONDS_BEFORE_MUTATION;
    mutation_open();
}

bool turns_have_begun(void) { return turns.have_begun; }

static double found_so_far(void) {
    return (double)shadow_news + JDK_BRANCH_WORTH * (double)jdk_news + ERROR_WORTH * (double)findings.count;
}

static void begin_turn(void) {
    turns.turn_started = limits_elapsed();
    turns.found_before_turn = found_so_far();
}

static void end_turn(Engine engine) {
    double seconds = limits_elapsed() - turns.turn_started;
    shares_charge(engine, seconds, found_so_far() - turns.found_before_turn);
    if (engine != ENGINE_TREE) turns.other_seconds += seconds;
    begin_turn();
}

// Most small programs are done before it begins.
static bool may_begin_mutation(void) {
    bool is_late = progress.runs && !findings.options->most_runs && limits_elapsed() > turns.first_turn;
    bool is_due = is_late || progress.runs >= RUNS_ALONE;
    return mutation_is_possible() && (is_due || !branches_have_work());
}

static void begin_mutation(void) {
    turns.have_begun = true;
    branches_offer_seeds();
    begin_turn();
}

// Not while each path opens several new branches.
static bool may_prove(void) { return !*path.inexact.text && frontier_size() < 2 * progress.paths + SMALL_FRONTIER; }

// Some errors happen only in a JVM's first run, so the cold start must have its time too.
static bool is_time_for_cold_start(void) { return limits_elapsed() > fmin(limits_time() / 2, LONGEST_WARM_ROUND); }

// A tree that cannot be finished must not end mutation by filling the memory.
static bool has_outgrown_memory(void) {
    if (may_prove() || execution.is_in_warm_round || tree_size() * sizeof(Node) < limits_memory() / 2) return false;
    path_note_inexact(NULL, "the open branches took half of the memory limit");
    return true;
}

// From the cold start, most of a run may go into loading classes, as for a parser's first complaint. The seeds
// come first, since one may fail only from there.
static bool should_go_warm(void) {
    uint64_t warm_cost = attempts_usual_cost();
    return execute_may_go_warm() && !findings.options->lcov && !branches_have_seed() && !may_prove() && warm_cost &&
           !is_time_for_cold_start() && branches_usual_cost() > LEAST_SAVING + LEAST_SPEEDUP * warm_cost;
}

// Ends the tree's turn, and gives the others theirs until it is the tree's again. False when all have given up.
static bool take_turns(void) {
    end_turn(ENGINE_TREE);
    turns.is_trees_turn = false;
    mutation_catch_up();
    begin_turn();
    if (progress_must_stop() || execution.has_met_thread) return true;
    unsigned ready = (unsigned)(branches_have_work() && !has_outgrown_memory()) << ENGINE_TREE;
    if (ready || !mutation_has_stalled()) ready |= mutation_ready_engines();
    if (!ready) return false;
    Engine engine = shares_next(ready, may_prove() || inputs.size <= SHORT_INPUT);
    turns.is_trees_turn = engine == ENGINE_TREE;
    if (turns.is_trees_turn && should_go_warm()) {
        turns.unconfirmed = findings.unconfirmed;
        execute_begin_warm_round();
    }
    if (turns.is_trees_turn) return true;
    mutation_work(engine, TURN_SECONDS);
    end_turn(engine);
    return true;
}

bool turns_work(void) {
    if (execution.is_in_warm_round &&
        (!branches_have_work() || findings.unconfirmed > turns.unconfirmed || is_time_for_cold_start())) {
        execute_end_warm_round();
        return true;
    }
    if (!branches_have_work() && !*path.inexact.text) return false;
    if (!turns.have_begun && may_begin_mutation()) begin_mutation();
    bool goes_on = turns.is_trees_turn && limits_elapsed() < turns.turn_started + TURN_SECONDS;
    if (turns.have_begun && !(goes_on && branches_have_work())) {
        if (!take_turns()) return false;
        if (!turns.is_trees_turn) return true;
    }
    if (!branches_have_work()) return false;
    branches_work(limits_elapsed() - turns.other_seconds);
    return true;
}
