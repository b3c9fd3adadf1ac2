// The one machine of this process: its threads, its settings, and why it last stopped.
#pragma once

#include "base/error.h"
#include "classfile/jdk_home.h"
#include "runtime/program_facts.h"
#include "runtime/threads/thread.h"

// Why the interpreter handed control back.
typedef enum {
    STOP_NONE,
    STOP_SWITCH,      // the thread rests before a visible operation, is blocked, or has ended
    STOP_CHOICE,      // it needs one of `choice_count` values
    STOP_BUDGET,      // it used up its loop iterations
    STOP_ORIGIN,      // the program is about to become nondeterministic, and logging is still off
    STOP_RETURNED,    // a FRAME_STOP frame returned or threw
    STOP_EXIT,        // the program ended, with `exit_code`
    STOP_FAILED_EXIT, // the same under `check`, with a code that is an error
    STOP_DISCARD,     // the program does not want this path
    STOP_TERMINATE,   // the program asked to end the search
    STOP_UNCAUGHT,    // the thread's `exception` reached its bottom
    STOP_RACE,        // it is about to race with `racing_thread`
    STOP_PROPERTY,    // a listener reported `problem`
    STOP_UNSUPPORTED, // `problem` says what the machine cannot do
    STOP_BAD_INPUT,   // `problem` names a missing or damaged file
    STOP_HANG,        // no step ends so; it is the search's verdict on a state
} Stop;

typedef struct {
    char text[sizeof(Error)]; // empty if nothing is left out
    bool is_bound;
} Omission;

// A replay file names the revision of the rules by which its program ran, and runs by the same.
enum {
    REVISION_FIRST = 1,
    REVISION_WATCHFUL, // sees handlers, failed tasks, indirect random draws and single variables of the environment
    REVISION_LAZY,     // asks which identity hashes are free only when it needs one, and cuts a first step that makes
                       // garbage
    REVISION_FAITHFUL, // has one rule for time, four processors, collected references and parks that return early
    REVISION_PLATFORM, // has a network, management and agents, and fixes the random values that libraries draw
    REVISION_REDUCING, // has points before the calls of maps and pools, and objects' origins count thread starts
    REVISION_THOROUGH, // keeps the old values of what natives write, and takes any jar of tests for the application
    REVISION_LATEST = REVISION_THOROUGH,
};

// The reductions that `check` may switch on; docs/reductions.md describes them.
enum {
    REDUCE_COMMUTING = 1,
    REDUCE_PERSISTENT_SETS = 2,
    REDUCE_SYMMETRY = 4,
    REDUCE_RETRY_LOOPS = 8,
    REDUCE_TASK_THREADS = 16,
    ALL_REDUCTIONS = 31,
    REDUCTIONS_WITH_ARRIVALS = REDUCE_PERSISTENT_SETS | REDUCE_SYMMETRY, // a new thread moves at once
};

// What the machine is doing. An analysis is `check` or `explore`: its clock is logical, and its choices are explored.
typedef enum {
    PHASE_BOOT,      // starting the JDK, for the boot image
    PHASE_WARM_UP,   // filling the image's caches with a run that is then undone
    PHASE_RUN,       // running the program once, on the host's clock
    PHASE_PRELUDE,   // an analysis before its origin: one thread, and nothing to undo
    PHASE_SEARCH,    // an analysis from its origin on
    PHASE_HOST_CALL, // within the search, C code has called a guest method, and no other thread runs
} Phase;

// How long the threads have computed, all of them in turn; see machine/idling.h.
typedef struct {
    int64_t total, spent;           // in nanoseconds; the latter when the clock last moved
    uint64_t instructions, workers; // of the present spell
    int64_t neglect;                // the work that did not count, since work first made time pass
    bool has_passed_time;
} WorkDone;

typedef struct {
    uint32_t site, repeats, overtakings;
} EarlyClock;

// What java.lang.management tells of the past. Only FACT_STATISTICS makes it part of a fingerprint.
typedef struct {
    uint32_t started_threads, ended_threads, peak_threads; // not virtual ones
    uint32_t requested_collections;
} Tallies;

// State outside the heap and the threads. Marks save it whole.
typedef struct {
    int64_t now;      // the logical clock, in nanoseconds
    int64_t stalled;  // what the path has used of its allowance
    int64_t drift;    // the ticks of readings, and the stalls that the program cannot tell apart
    int64_t lateness; // all ticks and allowed stalls since the clock was first read
    int64_t held_up;  // for how long threads that could run have stood still, allowed or not
    uint64_t looks;   // of the threads so far (runtime/reduction/kin.h), hashed to a bit each
    WorkDone work;
    Tallies tallies;
    uint32_t thread_count, live_threads, live_user_threads;
    uint32_t arrived_threads;                  // all below this index have begun to run
    uint32_t nested_tasks;                     // that tasks have submitted; see runtime/reduction/task_threads.h
    uint32_t exclusive;                        // the thread that must run next, plus one, or 0
    uint32_t choice_count;                     // of the data choice that it waits for, or 0
    uint32_t identity_count;                   // of identity hashes given out before the origin
    const char *choice_name;                   // JPF's id for the choice
    uint32_t reading_count, own_reading_count; // the latter by the program, and not by a scheduler
    uint32_t expiries, early_expiries;         // of waits, before the origin or since the clock was first read
    uint32_t instant_holders;                  // threads; see runtime/threads/instants.h
    uint32_t unticked_readings;                // by schedulers, since the clock last moved
    EarlyClock early_clock;
    bool choice_is_unforced; // only its value 0 is sure to be taken in the end
    bool clock_was_read;     // by code that may keep the reading
    bool time_was_shown;     // to the program, not just to a scheduled pool or a delay queue
    bool time_was_kept;      // the program may have stored a reading; see runtime/threads/time_flow.h
    bool instant_has_escaped, time_was_forgotten;
    bool may_overrun;     // a wait has expired since the program's last reading
    bool timed_out_early; // under `--timeouts any`, while another thread had something to do
    bool has_waited;      // a thread has entered a wait set, so a notification must look for waiters
    bool has_spawned, ran_shutdown, has_failed_task, has_lock_cycle;
    bool has_been_stale;   // a read has or might have, or a write was overtaken
    bool has_skipped_edge; // see runtime/threads/action_hints.h
    bool is_strong;        // memory is sequentially consistent on this path, though the round is weak
    bool has_lookalikes, has_kin, has_task_threads, has_stage_threads;
} VmState;

typedef struct {
    void (*load)(uint32_t address, char type);                        // of one value
    void (*peek)(Ref array);                                          // at any of its elements
    void (*store)(uint32_t address, const void *source, size_t size); // before the write
    void (*copy)(uint32_t to, uint32_t from, size_t size);            // of the shadows alone
    bool (*is_concrete)(uint32_t address, size_t size);
    void (*collected)(Ref lowest); // once all objects above it have moved
} ShadowHooks;

typedef struct {
    VmState state;
    Thread *threads[MAX_THREADS];
    // The live ones in order, as a ring through MAX_THREADS.
    struct {
        uint32_t next, previous;
    } live[MAX_THREADS + 1];
    Thread *current;

    Stop stop;
    int exit_code;
    Slot returned; // by a FRAME_STOP frame
    Thread *racing_thread;
    Error problem;
    bool is_over_budget; // all that is unsupported is a heap beyond the memory limit
    // Set when a path goes on, but less than all its behaviour is explored. The first reason stays,
    // unless it is only a bound.
    Omission incomplete;

    int64_t budget; // loop iterations left
    uint64_t instructions, objects_allocated, objects_hashed, max_young_objects, collections;
    uint64_t bulk_bytes;    // zeroed, copied or hashed: work that the count of instructions does not show
    Ref collect_at;         // the heap top past which allocating instructions collect first
    Ref heap_limit;         // and past which they throw OutOfMemoryError
    uint64_t heap_asked;    // by -Xmx, or 0; the limit may be lower
    uint64_t heap_of_java;  // if not 0, what the real JVM would have; an array that may fit there is no error
    uint32_t largest_array; // if not 0, a path that asks for more bytes is given up
    Ref heap_budget;        // if not 0, the lower top at which an analysis gives a path up; the guest cannot see it
    Ref origin_top;         // objects below it are older than the origin, and count as shared
    Ref fixed_top;          // objects below it have their address as their name

    Jdk jdk;
    ClassPath *class_path;
    Strings properties, settings; // "key=value"
    Strings jvm_flags;            // as they were typed
    Strings allowed;              // see runtime/allowed.h
    int processors, revision;
    int carriers;       // of virtual threads, where those can be pinned; else 0
    int64_t stall;      // the stalls of a path add up to less
    int64_t stack_size; // of a thread that asks for none, or 0
    Phase phase;
    bool changes_real_files; // otherwise writes go to the overlay
    bool is_checking;        // under `check` the exit status counts, and a path goes on after an allowed exception
    bool reducing, policies, races, timeouts_last, spurious_wakeups, enumerate_random, fixes_random;
    bool weak_swaps_fail;    // a weak compare-and-set may, for no reason
    bool follows_java_model; // otherwise memory is sequentially consistent, races or not
    bool clock_is_held;      // in steps that are only tried (machine/trial.h): readings take no time
    uint32_t facts;
    uint8_t wanted_reductions, reductions; // the latter are those that suit the facts
    bool has_filtered_references;          // which the fingerprint does not follow
    bool shows_all_output;                 // so that a path which no real run has must not print
    bool needs_real_paths;                 // not even in a proof may a short cut add behaviours
    bool counts_across_paths;              // the program uses values that survive backtracking

    // Where the guest's standard output (1) and error (2) go.
    void (*output)(int descriptor, const uint8_t *bytes, size_t size);
    int output_errors[3]; // the errno of the last write to each, or 0
    // If set, asked now and then while an analysis waits for standard input. True gives the path up.
    bool (*is_cancelled)(void);
    // Set while values have shadows (shadow/shadow.h), which must follow what C code does to the heap.
    const ShadowHooks *shadows;
} Vm;

extern Vm vm;

// A long test may have thousands of threads that have ended.
#define FOR_EACH_LIVE(index) \
    for (uint32_t index = vm.live[MAX_THREADS].next; (index) != MAX_THREADS; (index) = vm.live[index].next)

static inline bool phase_is_boot(void) { return vm.phase <= PHASE_WARM_UP; }
static inline bool phase_is_analysis(void) { return vm.phase >= PHASE_PRELUDE; }
static inline bool phase_switches_threads(void) { return vm.phase == PHASE_SEARCH; }
static inline bool phase_backtracks(void) { return vm.phase >= PHASE_SEARCH || vm.phase == PHASE_WARM_UP; }

// Each stops the machine, and returns false.
bool vm_stop(Stop stop);
bool vm_unsupported(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool vm_bad_input(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The path goes on, but the verdict can no longer be "ok".
void vm_note_incomplete(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The same where nothing is unsupported, and there are only more cases than the search tries.
void vm_note_bound(const char *format, ...) __attribute__((format(printf, 1, 2)));
