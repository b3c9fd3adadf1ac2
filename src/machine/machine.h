// The boundary between the machine and every search: start, list the moves, make one, mark, undo, fingerprint.
#pragma once

#include "interp/interpreter.h"
#include "machine/launch.h"
#include "machine/result.h"
#include "runtime/observers.h"
#include "runtime/reduction/dependence.h"

// Loads the boot image, building it if need be, and gives the main thread its first frame. Nothing has run yet.
// `phase` is PHASE_RUN, or PHASE_PRELUDE for an analysis. Set the other switches in `vm` afterwards.
bool machine_open(const Launch *launch, Phase phase, Error *error);

// The String[] that `main` will get. Valid until the first instruction runs.
Ref machine_arguments(void);

// For `vm.output`.
void machine_discard_output(int descriptor, const uint8_t *bytes, size_t size);

// 0 for the default, 2 GiB.
void machine_limit_heap(uint64_t bytes);

// For an analysis, whose guest must not be able to tell: a path that needs more is given up. 0 sets no budget.
void machine_budget_heap(uint64_t bytes);

// The interpreter for everything after the origin: interpret_checking, unless another is put here.
extern Interpreter *machine_interpreter;

// Runs the deterministic start of the program, unlogged, on the plain interpreter. Gives STOP_ORIGIN, or how the
// program ended.
Stop machine_run_to_origin(void);

// Turns logging and scheduling on. May be called in place of machine_run_to_origin, or after it.
void machine_set_origin(void);

// Gives the objects so far fixed names, and starts the fingerprint from here. Undoing to an earlier mark takes it back.
void machine_set_root(void);

// One way to go on from a state.
typedef struct {
    uint16_t thread;
    bool times_out, is_spurious;
    int32_t choice; // of a data choice, else -1
} Move;

typedef VECTOR(Move) Moves;

// Appends the state's moves, in a fixed order. None means a deadlock, unless the program has ended.
// A data choice gives one move, whose `choice` is the first of its values.
void machine_moves(Moves *moves);

// Runs one transition. STOP_SWITCH, STOP_CHOICE and STOP_BUDGET leave a state to go on from.
Stop machine_step(Move move);

// The same, but it also ends, with STOP_BUDGET, after that many loop iterations.
Stop machine_step_within(Move move, int64_t iterations);

static inline bool stop_continues(Stop stop) {
    return stop == STOP_SWITCH || stop == STOP_CHOICE || stop == STOP_BUDGET;
}

// What the last step touched. Two steps from one state commute if their footprints do.
Footprint machine_last_step(void);

// Threads are numbered in the order of their starts, the dead included.
static inline unsigned machine_thread_count(void) { return vm.state.thread_count; }
static inline unsigned machine_live_threads(void) { return vm.state.live_threads; }
unsigned machine_runnable_threads(void);

// The action before which the thread rests, and as much of its footprint as is known before it runs.
static inline const Pending *machine_pending(unsigned thread) { return &vm.threads[thread]->state.pending; }
Footprint machine_pending_footprint(unsigned thread);

// Whether it rests because it yields, sleeps or has looped for long.
static inline bool machine_gave_way(unsigned thread) {
    return action_traits(machine_pending(thread)->kind)->group == GROUP_RESCHEDULE;
}

// The number of values of the data choice that the state waits for, or 0.
static inline uint32_t machine_choice_count(void) { return vm.state.choice_count; }

// JPF's id for the choice that follows the last step.
const char *machine_choice_id(void);

// Whether this round has learned something of the program, so that it cannot prove anything.
bool machine_has_news(void);

// Whether this process has run the program under a short cut that it then found to be wrong for it.
bool machine_lacks_facts(void);

// Whether the program uses values that survive backtracking.
static inline bool machine_counts_across_paths(void) { return vm.counts_across_paths; }

// Of the state after the last step.
Fingerprint machine_fingerprint(void);

// Cheaper, but blind to the objects born since the root.
uint64_t machine_rough_fingerprint(void);

typedef struct {
    Fingerprint named, threads, young, whole;
    size_t root_cells; // the length of the log at the root
    uint32_t remembered_count;
    bool is_rooted;
    bool is_walk_due, is_settled; // `young` is out of date; `whole` is up to date
} HashState;

typedef struct {
    UndoMark undo;
    VmState state;
    HashState hash;
    Ref fixed_top;
} Mark;

// Between steps only. A mark stays valid until the machine is taken to an earlier one.
void machine_mark(Mark *mark);
void machine_undo(const Mark *mark);

// Runs a static method on `thread` to its end, with no scheduling. False if it threw, blocked or stopped the machine.
bool machine_call(Thread *thread, Method *method, const Slot *arguments, Slot *result);

// Of the error that a step has ended in; STOP_SWITCH is a deadlock.
FindingKind finding_kind_of(Stop stop);

// Describes the error that the last step ended in (a deadlock for STOP_SWITCH): all but the trace. Runs guest code.
void machine_describe(Stop stop, Finding *finding);
