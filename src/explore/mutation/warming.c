// What is kept may change how the program goes on, as a static Scanner that has met the end of its input does. So a
// new start is taken only if the run from it still branches on its input about as often as before.
#include "explore/mutation/warming.h"

#include "explore/sources.h"
#include "explore/starts.h"
#include "machine/path.h"
#include "runtime/observers.h"

// From the boldest down.
typedef enum { KEEP_ALL, KEEP_CLASSES, KEEP_JDK_CLASSES, KEEP_NOTHING } Keeping;

enum { LEAST_SAVING = 1000, SAVED_PART = 8, MOST_REFUSALS = 8, LARGEST_WARM_STATE = 64 << 20, ENOUGH_BRANCHES = 2000 };

static Keeping boldest;
static bool has_tried;
static unsigned refusals[KEEP_NOTHING];
static VECTOR(Class *) initialised;
static uint64_t branch_count;

static void note_initialiser(Class *class) {
    if (path.is_off_tree) VECTOR_PUSH(initialised, class);
}

void warming_open(void) {
    static const Observer watching = {.initialises = note_initialiser};
    observers_add(&watching);
}

bool warming_has_seen_initialiser(void) { return initialised.count; }
void warming_forget_initialisers(void) { initialised.count = 0; }

static void count_branch(Thread *thread, Expr condition, BranchKind kind) {
    (void)thread, (void)condition, (void)kind;
    if (++branch_count == ENOUGH_BRANCHES) vm_stop(STOP_DISCARD);
}

static uint64_t count_branches(const Specimen *specimen, uint64_t patience, bool from_here) {
    branch_count = 0;
    quick_run_with_terms(specimen, patience, (ShadowObserver){count_branch}, from_here);
    return branch_count;
}

// Runs the specimen for its list of classes, and then initialises only those.
static bool initialise_classes(const Specimen *specimen, uint64_t patience, bool only_of_jdk) {
    initialised.count = 0;
    quick_run(specimen, patience);
    size_t count = initialised.count;
    starts_go_warm();
    quick_provide(specimen);
    for (size_t i = 0; i < count; i++) {
        Class *class = initialised.items[i];
        if (class->is_dynamic || class->is_hidden || (only_of_jdk && !class->in_jdk)) continue;
        if (!machine_call(vm.threads[0], METHOD("java/lang/VmLinker", "ensureInitialised"),
                          (Slot[]){class_mirror(class)}, NULL))
            return false;
    }
    return true;
}

static bool prepare(Keeping keeping, const Specimen *specimen, uint64_t patience) {
    if (keeping == KEEP_ALL) {
        Ending ending = quick_run(specimen, patience).ending;
        if (ending != ENDING_EXCEPTION && (ending != ENDING_QUIET || !machine_has_ended())) return false;
        sources_rewind();
        if (!machine_rerun_main()) return false;
    } else if (!initialise_classes(specimen, patience, keeping == KEEP_JDK_CLASSES)) {
        return false;
    }
    quick_skip_prelude(specimen, patience);
    return machine_path_bytes() < LARGEST_WARM_STATE;
}

// A reader that has been kept may hold the rest of an earlier input. It would still get its bytes without System.in.
static bool keeps_standard_input(const Specimen *specimen, uint64_t patience) {
    bool is_source = false;
    VECTOR_EACH (source, inputs.sources) is_source |= source->kind == SOURCE_STANDARD_INPUT;
    if (!is_source) return false;
    set_reference(CLASS("java/lang/System")->statics, OFFSET("java/lang/System", "in"), 0);
    return count_branches(specimen, patience, true);
}

// Lowers `*cost` if it succeeds.
static bool try_keeping(Keeping keeping, const Specimen *specimen, uint64_t patience, uint64_t *cost) {
    if (keeping < boldest || refusals[keeping] >= MOST_REFUSALS || !prepare(keeping, specimen, patience)) return false;
    Mark candidate;
    machine_mark(&candidate);
    uint64_t new_cost = quick_run_from_here(specimen, patience).cost;
    if (new_cost + LEAST_SAVING > *cost || (keeping == KEEP_ALL && new_cost + *cost / SAVED_PART > *cost)) return false;
    machine_undo(&candidate);
    uint64_t branches = count_branches(specimen, patience, true);
    machine_undo(&candidate);
    if ((keeping == KEEP_ALL && keeps_standard_input(specimen, patience)) ||
        2 * branches < count_branches(specimen, patience, false)) {
        refusals[keeping]++;
        return false;
    }
    // Counting from the old start has undone the candidate.
    if (!prepare(keeping, specimen, patience)) return false;
    starts_keep_warm();
    *cost = new_cost;
    return true;
}

uint64_t warming_try(const Specimen *specimen, uint64_t patience) {
    initialised.count = 0;
    uint64_t cost = quick_run(specimen, patience).cost;
    bool has_classes = initialised.count;
    if ((has_classes || !has_tried) && !try_keeping(KEEP_CLASSES, specimen, patience, &cost))
        try_keeping(KEEP_JDK_CLASSES, specimen, patience, &cost);
    try_keeping(KEEP_ALL, specimen, patience, &cost);
    has_tried = true;
    return cost;
}

bool warming_retreat(void) {
    if (boldest == KEEP_NOTHING) return false;
    boldest++;
    has_tried = false;
    starts_forget_warm();
    return true;
}
