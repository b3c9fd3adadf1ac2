#include "explore/proving/proof.h"

#include "base/process.h"
#include "base/shared_memory.h"
#include "base/text.h"
#include "classfile/class_path.h"
#include "explore/branches.h"
#include "explore/progress.h"
#include "explore/proving/attempt.h"
#include "explore/proving/claims.h"
#include "explore/proving/contents.h"
#include "explore/proving/sweep.h"
#include "explore/sources.h"
#include "runtime/classes/loader.h"
#include "runtime/vm.h"
#include "search/limits.h"
#include "solver/solver.h"

#include <math.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { SMALLEST_STACK = 1 << 20, SMALLEST_HEAP = 512 << 20, POLLING_MILLISECONDS = 2, CPU_SECONDS_PER_PLAN = 5 };

enum { RUNS_OF_SMALL_SEARCH = 200 };

// The first comes before the search takes on workers.
static const double SECONDS_BEFORE_PROOF = 0.2, SECONDS_AFTER_PROOF = 1, SHARE_PER_PLAN = 0.2;

ProofTime proof_time;

static const Launch *guest_launch;
static struct { bool is_found, has_draws; } * shared;

void proof_open(const Launch *guest) {
    guest_launch = guest;
    shared = reserve_shared_pages(sizeof *shared);
}

bool proof_was_found(void) { return shared && shared->is_found; }

static Class *load(const char *name) {
    char *internal = format_text("%s", name);
    text_replace(internal, '.', '/');
    Class *class = loader_peek(&(Class){.loader = LOADER_APPLICATION}, symbol_of(internal));
    free(internal);
    if (!class || class->in_jdk) attempt_give_up();
    return class;
}

// Two arrays of one type could be the same object, so a method that takes such is left to the search.
static void draw_parameters(State *state, const char *descriptor) {
    Map array_types = {0};
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        if (!type_is_reference(*type)) {
            VECTOR_PUSH(state->registers, value_unknown_of_type(*type));
            if (type_slots(*type) == 2) VECTOR_PUSH(state->registers, 0);
            continue;
        }
        if (*type != '[' || type_is_reference(type[1]) || (*map_slot(&array_types, (uint8_t)type[1]))++)
            attempt_give_up();
        Expr length = value_unknown(SORT_INT);
        state->guard = expr_and(state->guard, expr_relation(EXPR_LESS_EQUAL, expr_int(0), length));
        state->guard = expr_and(state->guard, expr_relation(EXPR_LESS_EQUAL, length, expr_int((int32_t)inputs.size)));
        Class *class = loader_array_of(loader_primitive(type[1]));
        VECTOR_PUSH(state->registers, object_new_array(state, class, length, contents_unknown(type[1])));
    }
    map_free(&array_types);
}

// Any driver but that of --method is one of the machine's own classes, which `load` gives up on.
static void sweep_program(void) {
    bool is_method = findings.method_name && strcmp(guest_launch->main_class, "cupper.api.MethodDriver") == 0;
    Class *class = load(is_method ? findings.method_class : guest_launch->main_class);
    Method *entry =
        is_method ? class_declared_method(class, symbol_of(findings.method_name), symbol_of(findings.method_descriptor))
                  : class_declared_method(class, SYMBOL("main"), SYMBOL("([Ljava/lang/String;)V"));
    if (!entry || !(entry->access & ACC_STATIC) || !(is_method || entry->access & ACC_PUBLIC)) attempt_give_up();
    State *state = sweep_initialise(state_new(), class);
    if (!state) return;
    if (is_method)
        draw_parameters(state, entry->descriptor);
    else
        VECTOR_PUSH(state->registers, object_opaque(loader_array_of(CLASS("java/lang/String")),
                                                    expr_int((int32_t)guest_launch->arguments.count), NULL));
    state_free(sweep_method(entry, state, false));
}

static _Noreturn void make_attempt(Plan plan) {
    setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS_PER_PLAN, CPU_SECONDS_PER_PLAN});
    solver_counts_cpu_time = true;
    attempt = (Attempt){.plan = plan, .launch = guest_launch, .property = findings.options->property};
    sweep_program();
    if (!claims_hold(recursion_refine)) attempt_give_up();
    shared->has_draws = attempt.has_draws;
    _exit(ATTEMPT_PROVED);
}

static int try_plan(Plan plan) {
    double deadline = limits_elapsed() + SHARE_PER_PLAN * limits_time();
    pid_t child = fork_dependent();
    if (child < 0) return ATTEMPT_FAILED;
    if (child == 0) make_attempt(plan);
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (progress_is_halted() || limits_elapsed() > deadline) kill(child, SIGKILL);
        poll(NULL, 0, POLLING_MILLISECONDS);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : ATTEMPT_FAILED_BY_GUESSING;
}

// Those who ask for the runs themselves, or for what they cover, get the search to its end.
static bool wants_runs(const ExploreOptions *options) {
    return options->lcov || options->tests || options->trace || options->smt || options->model || options->most_runs;
}

static bool has_agent(const Launch *launch) {
    char *own_agent = launch->runs_jar ? class_path_first_attribute(vm.class_path, "Launcher-Agent-Class") : NULL;
    bool has = own_agent || launch->agents.count;
    free(own_agent);
    return has;
}

static bool suits_launch(const Launch *launch) {
    return !launch->entry && !launch->test && !has_agent(launch) &&
           (!launch->stack_size || launch->stack_size >= SMALLEST_STACK) &&
           (!launch->heap_size || launch->heap_size >= SMALLEST_HEAP);
}

static bool is_due(bool has_work) {
    if (proof_time != PROOF_AUTO) return proof_time == PROOF_FIRST;
    if (wants_runs(findings.options) || !progress.runs) return false;
    return has_work ? limits_elapsed() > SECONDS_BEFORE_PROOF : *path.inexact.text;
}

static bool try_plans(void) {
    if (findings.count || execution.has_met_thread || !suits_launch(guest_launch)) return false;
    int outcome = try_plan(PLAN_INDUCTION);
    if (outcome == ATTEMPT_FAILED_BY_GUESSING && !progress_is_halted()) outcome = try_plan(PLAN_UNROLLING);
    return outcome == ATTEMPT_PROVED;
}

// A seed may be larger than the inputs that the proof speaks of. And a small search is finished, so that its corpus and
// its report do not depend on how soon the proof came.
static void wind_search_up(void) {
    double end = limits_elapsed() + SECONDS_AFTER_PROOF;
    while (branches_have_seed() && !progress_must_stop()) branches_work(0);
    if (proof_time != PROOF_AUTO) return;
    while (frontier_size() && progress.runs < RUNS_OF_SMALL_SEARCH && limits_elapsed() < end && !progress_must_stop())
        branches_work(0);
    if (!branches_have_work() && !*path.inexact.text && !progress.limit) shared->is_found = false;
}

bool proof_try(bool has_work) {
    static bool has_tried;
    if (has_tried || !guest_launch || !is_due(has_work)) return false;
    has_tried = true;
    if (!try_plans()) return false;
    shared->is_found = true;
    sources.has_draws |= shared->has_draws;
    if (wants_runs(findings.options)) return false;
    wind_search_up();
    return true;
}
