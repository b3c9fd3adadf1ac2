// The boundary between the machine and every search: start, list the moves, make one, mark, undo, fingerprint.
#pragma once

#include "interp/interpreter.h"
#include "machine/fingerprint/state_hash.h"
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
void machine_show_output(int descriptor, const uint8_t *bytes, size_t size);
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

// The same, but it also ends, with STOP_NONE, where the test runner pauses (jdk/junit.h). Either may follow it.
Stop machine_run_to_pause(void);

// Turns logging and scheduling on. May be called in place of machine_run_to_origin, or after it.
void machine_set_origin(void);

// Gives the objects so far fixed names, and starts the fingerprint from here. Undoing to an earlier mark takes it back.
void machine_set_root(void);

// For a program with one thread that has stopped short of its end: drops its frames, and leaves the heap as it is for
// another call of `main`. False if the thread is in the middle of something, such as a lock.
bool machine_rerun_main(void);

// One way to go on from a state: a thread's step, or a passage, in which only time goes by (machine/idling.h).
typedef struct {
    uint16_t thread;
    bool times_out : 1, is_spurious : 1;
    bool is_stall : 1;   // it makes time pass while threads could run
    bool is_reduced : 1; // of the exhaustive search; see Turn in runtime/threads/action.h
    bool is_partial : 1; // other moves of its state were left out, as not in the persistent set
    bool is_arrival : 1; // a new thread's first step, which is made at once
    bool is_strong : 1;  // from here on no read is stale, even in a weak round
    uint8_t renewed;     // of a passage: a bit for each of the first waiters, if its deadline moves on with the clock
    int32_t choice;      // of a data choice, else -1
    uint32_t passage;    // in microseconds, or 0
} Move;

typedef VECTOR(Move) Moves;

// Appends the state's moves, in a fixed order. None means a deadlock, unless the program has ended.
// A data choice gives one move, whose `choice` is the first of its values.
void machine_moves(Moves *moves);

// For a random run among many threads: some of the moves, at a cost that does not grow with their number. They are
// those of `first` and of the next few threads from `start` on that have one. It may give none though there are some.
void machine_some_moves(Moves *moves, unsigned first, unsigned start);

// The move of a new thread up to its first rest, if there is one. Nobody can notice it, so no other move is needed.
bool machine_arrival(Move *move);

// Leaves only the moves of a persistent set (machine/persistent_sets.c). False if it has left out none.
bool machine_keep_persistent_set(Moves *moves);

// Leaves out those of a thread with a lower twin. `asleep` has a bit for each thread that will not be moved.
void machine_drop_twins(Moves *moves, uint32_t asleep);

// Whether the thread may have twins, here or later.
static inline bool machine_has_kin(unsigned thread) { return vm.threads[thread]->state.kin; }

// Whether it is in a loop that could bring it back as it is.
bool machine_may_recur(unsigned thread);

// Call where a path ends, or can only go round.
void machine_note_end(void);

// Call before an error counts. True, and a fact is then lacking, if it may be one that only tasks with threads of their
// own have, or only threads that have skipped an edge.
bool machine_doubt_error(void);

// The same for a round that has taken long, where a real pool may be the smaller search.
void machine_doubt_long_round(void);

// Whether a move from a file can be made here, whatever rules there were for time when it was recorded.
bool machine_can_make(Move move);

// Whether a cycle of locks has formed, or no thread can ever run.
bool machine_is_deadlocked(void);

// A question about all that can follow the present state. It is answered by a small search, which is then undone.
typedef struct {
    uint64_t asker; // if not 0, states that lead to each other get a yes only once for it, and answers are remembered
    int64_t budget; // in plain transitions
} Inquiry;

typedef enum { REPLY_NO, REPLY_UNKNOWN, REPLY_YES } Reply;

// Whether the passing of time could give the state a move that it lacks.
bool machine_awaits_time(void);

// A thread that must get a turn before the others' work can make time pass, or -1.
int machine_neglected_thread(void);

// Whether the threads that can run only go round, until a time that `passage` then leads to.
Reply machine_find_idle_passage(Inquiry inquiry, Move *passage);

typedef struct {
    bool is_working; // a non-daemon thread changes shared data or prints
    bool is_whole;   // the inquiry has been through all that can follow, and a search would find nothing more there
} Hang;

// Whether no schedule ends the run. `is_at_leaf` passes over the hangs in which the clock runs on for ever.
Reply machine_find_hang(Inquiry inquiry, bool is_at_leaf, Hang *hang);

// Runs one transition. STOP_SWITCH, STOP_CHOICE and STOP_BUDGET leave a state to go on from.
Stop machine_step(Move move);

// The same, but it also ends, with STOP_BUDGET, after that many loop iterations.
Stop machine_step_within(Move move, int64_t iterations);

static inline bool stop_continues(Stop stop) {
    return stop == STOP_SWITCH || stop == STOP_CHOICE || stop == STOP_BUDGET;
}

// Whether the last step ended the program, without an error.
static inline bool machine_has_ended(void) { return vm.stop == STOP_EXIT; }

// What the last step touched. Two steps from one state commute if their footprints do.
Footprint machine_last_step(void);

// Threads are numbered in the order of their starts, the dead included.
static inline unsigned machine_thread_count(void) { return vm.state.thread_count; }
static inline unsigned machine_live_threads(void) { return vm.state.live_threads; }
unsigned machine_runnable_threads(void);

// The action before which the thread rests, and as much of its footprint as is known before it runs.
static inline const Pending *machine_pending(unsigned thread) { return &vm.threads[thread]->state.pending; }
Footprint machine_pending_footprint(unsigned thread);

// Whether it rests in the user's own code, as opposed to a library's or the JDK's.
bool machine_rests_in_application(unsigned thread);

// Whether it rests because it yields, sleeps or has looped for long.
static inline bool machine_gave_way(unsigned thread) {
    return action_traits(machine_pending(thread)->kind)->group == GROUP_RESCHEDULE;
}

// The number of values of the data choice that the state waits for, or 0.
static inline uint32_t machine_choice_count(void) { return vm.state.choice_count; }

// Whether that choice is of which write a read has, or of where a write goes. Its value 0 is what the order of the
// steps says.
bool machine_choice_is_weak(void);

// Whether the thread keeps stale values for the rest of its loop.
static inline bool machine_clings(unsigned thread) { return vm.threads[thread]->state.clinging; }

// Whether reads may be stale in this round.
static inline bool machine_round_is_weak(void) { return vm.facts & FACT_WEAK_MEMORY; }

// JPF's id for the choice that follows the last step.
const char *machine_choice_id(void);

// Whether this round has learned something of the program, so that it cannot prove anything.
bool machine_has_news(void);

// Whether this process has run the program under a short cut that it then found to be wrong for it.
bool machine_lacks_facts(void);

// Whether the program has a race, so that only a round with FACT_WEAK_MEMORY can prove it.
bool machine_has_unchecked_race(void);

// Call when a round begins.
void machine_forget_sets(void);

// The next round knows this FACT_.
void machine_learn_fact(uint32_t fact);

// Whether the program uses values that survive backtracking.
static inline bool machine_counts_across_paths(void) { return vm.counts_across_paths; }

// Of the state after the last step. It costs what has changed since it was last asked for, and nothing until then.
static inline Fingerprint machine_fingerprint(void) { return state_hash_settle(); }

// The same without the clock, the deadlines and the stalls.
static inline Fingerprint machine_timeless_fingerprint(void) { return state_hash_timeless(); }

// For how long the path has made threads stand still that could have run.
static inline int64_t machine_time_held_up(void) { return vm.state.held_up; }

// Whether the last step had a stall or a tick.
bool machine_has_lagged(void);

// Whether the program has let go of its last reading of the clock in the last step; see runtime/threads/instants.h.
bool machine_has_forgotten_time(void);

typedef VECTOR(int64_t) Lags;

// The fingerprint as it would be without stalls and ticks. Appends what those add up to on the path, and before and
// within each wait. Of two states that agree in it, one with no greater lags can do all that the other can.
Fingerprint machine_steady_fingerprint(Lags *lags);

// The same for a program that holds no reading, and so can tell no stall from another.
Fingerprint machine_forgetful_fingerprint(Lags *lags);

// A hash of the state without its young objects. Two runs of one path agree on it, whereas the fingerprint of a large
// heap may depend on how often it was asked for.
static inline uint64_t machine_outline(void) {
    state_hash_settle();
    return hash_state.named.low + hash_state.threads.low;
}

typedef struct {
    UndoMark undo;
    VmState state;
    HashState hash;
    YoungState young;
    Ref fixed_top;
} Mark;

// Between steps only. A mark stays valid until the machine is taken to an earlier one. It keeps all that is older in
// memory, while steps without a mark between them share one log, and their garbage is collected.
void machine_mark(Mark *mark);
void machine_undo(const Mark *mark);

// Shortens the log of the steps since the latest mark. It is worth it before the next mark, if they were many.
void machine_fold_log(void);

// Takes the machine to `*root` without losing its path, for far less than running the path again. Marks from before
// are not to be used until machine_take_up_path, apart from `*root` itself, which both calls update. The path's end
// must hold no terms.
void machine_set_path_aside(Mark *root);
void machine_take_up_path(Mark *root);

// The memory that the path from the origin holds; and about what setting it aside would add.
uint64_t machine_path_bytes(void);
uint64_t machine_aside_bytes(void);

// Runs a static method on `thread` to its end, with no scheduling. False if it threw, blocked or stopped the machine.
bool machine_call(Thread *thread, Method *method, const Slot *arguments, Slot *result);

// Of the error that a step has ended in; STOP_SWITCH is a deadlock.
FindingKind finding_kind_of(Stop stop);

// Describes the error that the last step ended in (a deadlock for STOP_SWITCH): all but the trace. Runs guest code.
void machine_describe(Stop stop, Finding *finding);
