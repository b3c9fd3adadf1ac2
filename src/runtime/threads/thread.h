// Green threads: their frames, registers and held locks.
#pragma once

#include "runtime/classes/class.h"
#include "runtime/threads/action_kind.h"
#include "store/fingerprint.h"
#include "store/undo.h"

// A thread that asks for more than the usual stack may have MAX_LARGE_FRAMES.
enum { USUAL_STACK_SIZE = 2 << 20, MAX_LARGE_FRAMES = 1 << 18 };
enum { MAX_THREADS = 16384, MAX_FRAMES = 32768, MAX_REGISTERS = 1 << 20, MAX_HELD_LOCKS = 1 << 16 };

// Below this depth no thread overflows its stack. It is MAX_FRAMES, or less under a small -Xss or a gauge.
extern uint32_t safe_depth;

// Of each thread that asks for none, in bytes; 0 for the usual.
void threads_set_stack_size(int64_t size);

// Each register has a shadow (shadow/shadow.h) this many slots on. The odd part keeps the two in different cache sets.
enum { REGISTER_SHADOW_DISTANCE = 2 * MAX_REGISTERS + 264 };

enum {
    FRAME_SECTION = SECTION_FUSED | SECTION_QUIET,
    FRAME_RETRY = 4,       // on return, the caller's instruction runs again
    FRAME_STOP = 8,        // on return or throw, the interpreter stops
    FRAME_HOLDS_TIME = 16, // library code under this frame has read the clock
    FRAME_COMMUTES = SECTION_COMMUTING,
    FRAME_IS_PROMPT = 64, // it reads the clock for a scheduled pool that has never had a task for later
};

typedef struct {
    Instruction *at; // about to run; in a caller, the call
    Slot *registers;
    const Method *method;
    uint32_t flags;
    Fingerprint digest; // of this frame and those below, as of the last fingerprint
} Frame;

typedef enum { LOCK_MONITOR, LOCK_REENTERED, LOCK_EXPLICIT } LockKind;

typedef struct {
    Ref object;
    uint32_t kind;
} HeldLock;

// What must hold before a thread's next operation can complete.
typedef enum {
    GUARD_NONE,
    GUARD_MONITOR,  // `object`'s monitor is free
    GUARD_CLASS,    // no other thread is initialising the class whose statics are `object`
    GUARD_JOIN,     // the thread `object` has ended
    GUARD_PERMIT,   // unpark was called
    GUARD_SLEEP,    // only time or an interrupt ends it
    GUARD_WAIT_SET, // on `object`; a notification replaces the guard
    GUARD_ZERO,     // the cell at `offset` in `object` is 0, and no thread has a lower rank there
    GUARD_POSITIVE, // the cell is above 0
    GUARD_NOT_NULL, // the cell is not 0
} GuardKind;

typedef struct {
    uint8_t kind;
    bool interruptible, timed;
    uint8_t offset;
    Ref object;
    int64_t nanoseconds; // from now; in a thread's state, the deadline
} Guard;

// How far an action of several transitions has come.
typedef enum {
    STAGE_NONE, // between actions
    STAGE_IN_WAIT_SET,
    STAGE_NOTIFIED, // these three say why the thread left the set; it now wants its lock again
    STAGE_TIMED_OUT,
    STAGE_INTERRUPTED,
    STAGE_ARRIVED, // at a synchronizer, with its interrupt flag clear
    STAGE_ARRIVED_INTERRUPTED,
    STAGE_SAW_UNSETTLED, // the future that it waits for
    STAGE_GAVE_WAY,      // the others have had their turn, so the action is over
    STAGE_COPYING,
    STAGE_TRUNCATED, // a file, and has yet to move its position
} Stage;

typedef struct {
    Stage stage;
    uint32_t count; // the holds of a lock that a waiter gave up, or the reads and writes that a copy has made
} Midway;

// The action before which a thread rests.
typedef struct {
    uint8_t kind; // an ActionKind
    bool is_write, is_contended;
    bool may_race; // it is a plain access that `--races` watches
    Ref object;    // its first touch, or 0
    uint32_t offset;
    uint8_t size; // of an access
    bool is_volatile;
} Pending;

// What java.lang.management tells of a thread's past; see runtime/threads/history.h.
typedef struct {
    uint32_t blockings, waits;
    int64_t computed, resumed_at; // in nanoseconds: up to its present spell of running, and when that began
    bool is_waiting;
} History;

// Whether a thread keeps the values that it has read last; see runtime/ordering/weak_access.c.
typedef enum { CLINGS_NOT, CLINGS, CLINGS_FOR_EVER } Clinging;

enum { SEASONS = 3 };

// All that a transition can change besides frames, registers and locks.
typedef struct {
    Ref object;    // its java.lang.Thread
    Ref exception; // being thrown
    Guard guard;
    uint32_t depth, lock_count;
    Midway midway;
    Ref carried_reference; // what an action keeps between its transitions
    uint64_t carried;
    uint32_t carried_term; // the shadow of `carried`
    uint16_t rank;         // its place in a queue of waiters, from 1
    uint16_t atomic_depth;
    bool is_alive, is_daemon, has_permit, has_attempted, is_suspended;
    uint8_t clinging;
    // These two find late variables; see runtime/reduction/weak_places.h.
    bool has_raced;         // it has made an unordered read
    uint64_t last_volatile; // the key of the variable that it has just written so
    // The next four are runtime/threads/family.h's.
    uint8_t season, seasons_known;   // the latter to its parent, as being over
    uint16_t late_children[SEASONS]; // how many the last bit of each mask stands for
    Ref signalled;                   // the latch or future with which its last season ended, until its parent knows
    uint64_t busy_children[SEASONS]; // by ordinal: those that it started, and that may still be in that season
    uint32_t kin;                    // see runtime/reduction/kin.h; or 0
    uint32_t name, parent_name, ordinal, child_count;
    uint32_t tenure_count; // see machine/fingerprint/state_hash.c
    uint32_t clock_frame;  // the depth of its FRAME_HOLDS_TIME frame, or 0
    int64_t waited;        // in timed waits, under that frame
    uint8_t readings;      // of the clock under that frame, since it last waited
    bool has_timed_out;    // under that frame
    // The rest follows from the above and from the frames, or tells only of the path.
    bool is_virtual;                       // and can be pinned; see runtime/threads/carriers.h
    bool has_read_clock;                   // since a wait of its last expired
    int64_t drift_at_wait, work_at_wait;   // when its deadline was set
    uint32_t instant_frame;                // the depth of the lowest that may hold an instant (instants.h), or 0
    uint32_t young_links;                  // its list in the graph of young objects
    uint32_t birthmark, library_birthmark; // see thread_birthmark
    uint32_t initialising;                 // a name for the innermost class initialiser that it is running, or 0
    uint32_t look;                         // where it first rested, and with what; its kin, once that has twins
    bool is_task;                          // it stands for a worker; see runtime/reduction/task_threads.h
    bool is_ending;                        // its `run` is over
    bool has_half_joined;                  // it has joined some of a kin, and not all
    uint32_t commuting_depth;              // of the frame that began its last commuting call, or 0
    uint64_t commuting_subject;            // the name of that call's receiver
    uint64_t lock_signature, standing;     // the latter is a hash of what it knows of its family
    Fingerprint digest;
    Pending pending;
    History history;
} ThreadState;

typedef struct {
    ThreadState state;
    Frame *frames;
    Slot *registers;
    HeldLock *locks;
    const Method *native; // the one that is running, or NULL
    uint32_t index;
    uint32_t saved_epoch; // when `state` was last logged
    uint32_t saved_depth; // frames from this index on are logged in this epoch, or new
} Thread;

static inline Frame *thread_top(const Thread *thread) { return &thread->frames[thread->state.depth - 1]; }

// Its part in the origin of an object that this frame makes. The library's own objects, such as a table that grows, may
// be made at any moment, and must not tell which. Nor must those of an initialiser tell which thread came first.
static inline uint32_t thread_birthmark(const Thread *thread, const Frame *frame) {
    return frame->flags & FRAME_SECTION ? thread->state.library_birthmark : thread->state.birthmark;
}

// Whether it has yet to run its first instruction.
static inline bool thread_is_new(const Thread *thread) {
    return thread->state.depth == 1 && thread->frames->at == thread->frames->method->code->instructions;
}

// Makes the next thread, with no frame yet. NULL past MAX_THREADS.
Thread *thread_create(Thread *parent, Ref object);

// NULL before the start and after the end.
Thread *thread_of_object(Ref object);

// The same, but also after the end. Only in an analysis, where threads keep their places.
Thread *thread_ever_of_object(Ref object);

// Call before changing another thread's state; the running thread's is logged already.
void thread_log(Thread *thread);

typedef VECTOR(Thread *) Threads;

// Those that were logged or made in this epoch.
const Threads *threads_changed(void);

// Logs the frames from `index` up, before they change.
void thread_log_frames(Thread *thread, uint32_t index);

// Pushes a frame over `arguments`, which lie in the top frame's registers or above them. False if it threw instead.
bool thread_push(Thread *thread, Method *method, Slot *arguments, uint32_t flags);

// The same for the method's own bytecode, even if a native stands in for it.
bool thread_push_bytecode(Thread *thread, Method *method, Slot *arguments, uint32_t flags);

// Ends the thread where it stands.
void thread_end(Thread *thread);

static inline uint64_t thread_child_bit(uint32_t ordinal) { return (uint64_t)1 << (ordinal < 63 ? ordinal : 63); }

// Whether others may be waiting for it to leave the code that it is in: it holds a lock, or initialises a class.
bool thread_holds_others_up(const Thread *thread);

// Names the top frame's instruction, the same in every process.
uint32_t thread_site(const Thread *thread);

// Pushes a call above the whole top frame. With FRAME_RETRY, the current instruction runs again afterwards.
bool thread_call(Thread *thread, Method *method, const Slot *arguments, uint32_t flags);

// The first register above the top frame.
Slot *thread_free_registers(const Thread *thread);

// How many of a frame's registers are its own rather than its callee's.
static inline uint32_t frame_extent(const Thread *thread, const Frame *frame) {
    uint32_t count = frame->method->code->register_count;
    if (frame == thread_top(thread) || frame[1].registers - frame->registers > count) return count;
    return (uint32_t)(frame[1].registers - frame->registers);
}

// Whether the thread's frames fill a stack of that many bytes; 0 stands for the usual size.
typedef bool StackGauge(Thread *thread, int64_t size);

// From `depth` on, a call also overflows the stack if `is_full` says so.
void threads_gauge_stacks(StackGauge *is_full, uint32_t depth);

static inline uint32_t frame_position(const Frame *frame) {
    return frame->method->code->positions[frame->at - frame->method->code->instructions];
}

// Calls `visit` on each live register of the frame that holds a reference.
void frame_each_reference(const Thread *thread, const Frame *frame, void (*visit)(Slot *));

// The frame on whose behalf the thread accesses memory: its top one, or the caller of `clone` or of reflection.
const Frame *thread_acting_frame(const Thread *thread);
