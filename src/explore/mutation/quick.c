// Steps the machine's one thread, and takes the first of any choices.
#include "explore/mutation/quick.h"

#include "explore/sources.h"
#include "explore/starts.h"
#include "interp/edges.h"

enum { BUDGET = 5000, SHORT_BUDGET = 16, BYTES_PER_INSTRUCTION = 16, LARGEST_ARRAY = 4 << 20, CONTEXT_FRAMES = 5 };

// What a run might change, and must not.
static struct {
    Error inexact;
    Omission incomplete;
    Observers observers;
    ShadowObserver shadow_observer;
    uint8_t *coverage;
    bool is_over_budget;
} outside;

static uint8_t *private_coverage;

void quick_open(bool hides_coverage) {
    if (hides_coverage) private_coverage = reserve_pages(NULL, (ARENA_BASE + ARENA_CAPACITY) / sizeof(Instruction));
    edges_open();
    // Nothing of the program's runs after these but its shutdown hooks.
    edges_last_calls[0] = METHOD("java/lang/VmThreads", "end");
    edges_last_calls[1] = METHOD("java/lang/Shutdown", "exit");
}

void quick_begin(void) {
    INVARIANT(!path.is_off_tree && !execution.has_threads);
    outside.inexact = path.inexact;
    outside.incomplete = vm.incomplete;
    outside.is_over_budget = vm.is_over_budget;
    outside.observers = observers;
    for (unsigned i = 0; i < outside.observers.count; i++)
        if (outside.observers.all[i]->instruction) observers_remove(outside.observers.all[i]);
    outside.coverage = shadow_coverage;
    if (private_coverage) shadow_coverage = private_coverage;
    outside.shadow_observer = shadow_observer;
    shadow_observer = (ShadowObserver){0};
    path.is_off_tree = path.is_concrete = true;
    vm.largest_array = LARGEST_ARRAY;
    machine_interpreter = interpret_covering;
}

void quick_end(void) {
    path.inexact = outside.inexact;
    vm.incomplete = outside.incomplete;
    vm.is_over_budget = outside.is_over_budget;
    observers = outside.observers;
    shadow_coverage = outside.coverage;
    shadow_observer = outside.shadow_observer;
    path.is_off_tree = path.is_concrete = false;
    vm.largest_array = 0;
    machine_interpreter = interpret_shadowing;
}

void quick_provide(const Specimen *specimen) {
    specimen_to_input(specimen, &path.input);
    sources_provide();
}

static Ending step_to_end(uint64_t patience, uint64_t *cost) {
    static Moves moves;
    uint64_t instructions = vm.instructions, bulk_bytes = vm.bulk_bytes;
    Stop stop = STOP_BUDGET;
    for (execution.instructions = 0; *cost <= patience;) {
        execute_list_moves(&moves, stop == STOP_BUDGET);
        if (!moves.count) return ENDING_DEADLOCK;
        stop = machine_step_within(moves.items[0], BUDGET);
        execution.instructions = vm.instructions - instructions;
        *cost = execution.instructions + (vm.bulk_bytes - bulk_bytes) / BYTES_PER_INSTRUCTION;
        if (vm.state.has_spawned) return ENDING_HALTED;
        if (!stop_continues(stop)) return stop == STOP_UNCAUGHT ? ENDING_EXCEPTION : ENDING_QUIET;
        if (execution.should_halt && execution.should_halt()) return ENDING_QUIET;
    }
    return ENDING_TOO_LONG;
}

QuickRun quick_run_from_here(const Specimen *specimen, uint64_t patience) {
    INVARIANT(path.is_off_tree);
    QuickRun run = {0};
    path.at = (PathPosition){0};
    edges_begin_run();
    quick_provide(specimen);
    run.ending = step_to_end(patience, &run.cost);
    return run;
}

QuickRun quick_run(const Specimen *specimen, uint64_t patience) {
    starts_go_warm();
    return quick_run_from_here(specimen, patience);
}

static void use_terms(bool uses, ShadowObserver observer) {
    shadow_observer = observer;
    path.is_concrete = !uses;
    machine_interpreter = uses ? interpret_shadowing : interpret_covering;
}

QuickRun quick_run_with_terms(const Specimen *specimen, uint64_t patience, ShadowObserver observer, bool from_here) {
    if (!from_here) starts_go_warm();
    use_terms(true, observer);
    QuickRun run = quick_run_from_here(specimen, patience);
    use_terms(false, (ShadowObserver){0});
    return run;
}

uint64_t quick_calling_context(const Thread *thread, const Frame *frame) {
    uint64_t context = 0;
    for (size_t i = 0; frame && i < CONTEXT_FRAMES && frame - thread->frames >= (ptrdiff_t)i; i++)
        context = hash_pair(context, handle_of((frame - i)->at));
    return context;
}

static bool has_branched;

static void note_branch(Thread *thread, Expr condition, BranchKind kind) {
    (void)thread, (void)condition, (void)kind;
    has_branched = true;
}

static bool make_short_step(void) {
    return machine_step_within((Move){.choice = -1}, SHORT_BUDGET) == STOP_BUDGET && !vm.state.has_spawned;
}

// A stream's bytes reach the program only as copies, and its length only by branches. An argument could be in any
// register by then, so nothing is skipped if there is one.
void quick_skip_prelude(const Specimen *specimen, uint64_t patience) {
    if (inputs.stream_count < inputs.sources.count) return;
    Mark start;
    machine_mark(&start);
    use_terms(true, (ShadowObserver){note_branch});
    has_branched = false;
    quick_provide(specimen);
    size_t steps = 0, terms = shadow_trail_length, variables = path.input.count;
    for (uint64_t end = vm.instructions + patience; make_short_step() && vm.instructions < end; steps++)
        if (has_branched || shadow_trail_length != terms || sources_have_drawn() || path.input.count != variables)
            break;
    machine_undo(&start);
    use_terms(false, (ShadowObserver){0});
    quick_provide(specimen);
    // The same interpreter makes the same steps.
    machine_interpreter = interpret_shadowing;
    while (steps-- && make_short_step()) continue;
    machine_interpreter = interpret_covering;
    if (vm.stop != STOP_BUDGET || steps != SIZE_MAX) machine_undo(&start);
}
