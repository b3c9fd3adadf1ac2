// The gate: the only place where a transition can end before an action.
//
// A thread describes what it is about to do, and asks here before that has any effect. If the answer is "not now", the
// machine stops, and the same instruction runs again when the thread is next chosen. One instruction may ask several
// times. Replay files count the times that a thread has asked, so no call may be added or dropped without a revision.
#pragma once

#include "runtime/memory/object.h"
#include "runtime/reduction/dependence.h"

// How an action touches a cell.
enum {
    ACCESS_READ = 0,
    ACCESS_FUSED = SECTION_FUSED, // from within such a section; the gate adds it
    ACCESS_QUIET = SECTION_QUIET, // it commutes with every other quiet touch
    ACCESS_WRITE = 4,
    ACCESS_SYNCHRONISING = 8, // volatile or atomic, so never a data race
    ACCESS_UNPROTECTED = 16,  // held locks do not excuse a conflict
    // Each of these five commutes with its like; see runtime/reduction/commuting.h.
    ACCESS_IN_COMMUTING_CALL = SECTION_COMMUTING, // the gate adds it
    ACCESS_ADDS_INT = 64,                         // atomically, and nothing reads the result
    ACCESS_ADDS_LONG = 128,
    ACCESS_ADDS_IN_PLACE = 256, // the read or the write of a `+=`, which needs a lock; the gate adds it
    ACCESS_TAKES_LOCK = 512,    // a monitor or a ReentrantLock, at its MONITOR_OFFSET
    ACCESS_LEARNED_BITS = 1023,
    ACCESS_ON_ARRIVAL = 1024, // the thread keeps what it reads here even if it then has to rest
    ACCESS_APART = 2048,      // if this touch is visible, the action shares no point with what the thread did before
    ACCESS_UNLEARNED = 4096,  // it counts for dependence only, as the action says itself when it is visible
    ACCESS_KEYED = 8192,      // `offset` is no place in the object, but the number of a key of a collection
    ACCESS_RELAXED = 16384,   // beside ACCESS_SYNCHRONISING: it is opaque, acquire or release
    ACCESS_RELEASES = 32768,  // beside that: it is the last
    ACCESS_UPDATES = 65536,   // beside ACCESS_WRITE: it reads too, atomically
};

static inline bool access_is_volatile(unsigned mode) {
    return (mode & (ACCESS_SYNCHRONISING | ACCESS_RELAXED)) == ACCESS_SYNCHRONISING;
}

typedef struct {
    Ref object;
    uint32_t offset;
    unsigned mode;
    uint32_t size; // in bytes; 0 for the one cell that holds `offset`
} Touch;

// When threads must be able to switch before an action.
typedef enum {
    VISIBLE_IF_CONTENDED, // if the search has learned of a conflict on one of its touches
    VISIBLE_UNLESS_FUSED, // also without one, unless its fused section has had its point
    VISIBLE_ALWAYS,
} Visibility;

typedef struct Action {
    ActionKind kind;
    Visibility visibility;
    const Touch *touches; // all that it reads or writes and that another thread may too
    unsigned touch_count;
    Guard guard; // what it waits for, if anything
} Action;

// The two members of an Action that list these touches.
#define TOUCHING(...) \
    .touches = (const Touch[]){__VA_ARGS__}, .touch_count = sizeof((Touch[]){__VA_ARGS__}) / sizeof(Touch)

static inline Visibility visible_if(bool is_visible) { return is_visible ? VISIBLE_ALWAYS : VISIBLE_IF_CONTENDED; }

// AWAIT_PENDING is false: the transition has ended. An interrupt is reported, not cleared.
typedef enum { AWAIT_PENDING, AWAIT_READY, AWAIT_INTERRUPTED, AWAIT_TIMED_OUT } Awaited;

// The scheduling point before the action, and then the wait for its guard.
Awaited action_begin(Thread *thread, const Action *action);

// Lets the action go ahead only if it needs no point. Otherwise the caller must do it piece by piece.
bool action_begin_at_once(Thread *thread, const Action *action);

// Adds a touch to the action that has begun. It brings no point of its own.
void action_extend(Thread *thread, Touch touch);

// Whether that touch would be visible now. The search learns from it as from any other.
bool action_would_show(Thread *thread, Touch touch);

// One of `count` values from 0, or -1 if the transition ended. Outside an analysis, 0. Once for each instruction.
// `name` is JPF's id for the choice.
int32_t action_choose(Thread *thread, uint32_t count, const char *name);

// The same where only the value 0 is sure to be taken in the end, so that no other is a way out of a hang.
int32_t action_choose_unforced_of(Thread *thread, uint32_t count, const char *name);

// For an event that may happen and need not, such as a park that returns for no reason: 1 if it happens.
static inline int32_t action_choose_unforced(Thread *thread, const char *name) {
    return action_choose_unforced_of(thread, 2, name);
}

// Ends the transition at the first call, whatever the reduction says, and is true at the second.
bool action_give_way(Thread *thread, ActionKind kind);

// False until the search has begun. Call it before anything nondeterministic.
bool action_reach_origin(void);

// Whether the search knows this FACT_ already. If not, it will in its next round.
bool action_learn_fact(uint32_t fact);

// What the search allows the thread that it is about to run.
typedef struct {
    bool times_out, is_spurious; // a spurious wake-up is a timeout that takes no time
    int32_t choice;              // the value for a waiting data choice, or -1
    bool is_reduced;             // a new thread rests before its first visible action, and a retry loop is one step
} Turn;

// What the gate knows of the transition that is running.
typedef struct {
    Footprint footprint;
    uint64_t first_instruction; // its points pass, as the thread was chosen to do just that
    bool has_free_point;        // so does the next visible point, wherever it comes
    const Frame *fused_step;    // the outermost frame of a fused section that has had its point
    uint64_t memo_salt;         // of the thread and the round
    bool began_with_choice, is_first_step;
    bool is_opaque;    // it depends on others in a way that the learned uses do not tell
    bool has_deadline; // it has begun or ended a timed wait, or a scheduler has read the clock
    bool may_be_retry; // it began with a read, and has since only computed; see runtime/reduction/retries.h
    Ref soft_lock;     // the lock that it has taken with no point, and still holds
    uint64_t addition; // the instruction of its latest addition that may commute
    Turn turn;
} Gate;

extern Gate gate;

void action_open_turn(Thread *thread, Turn turn);

// Call when the thread's step has ended.
void action_close_turn(Thread *thread);

// Call when what the search has learned comes into force.
void action_begin_round(void);

static inline bool action_has_threads(void) { return phase_switches_threads() && vm.state.has_spawned; }
static inline bool action_may_be_seen(Ref object) { return object_is_shared(object) || !vm.reducing; }

static inline bool action_opens_transition(void) { return gate.first_instruction == vm.instructions; }
static inline bool action_woke_spuriously(void) { return gate.turn.is_spurious; }

// Lets one instruction be several actions: the next visible point ends the transition.
static inline void action_separate(void) { gate.first_instruction = 0, gate.has_free_point = false; }

// The opposite: the next visible action belongs to this one's transition. The race test needs a rest before each.
static inline void action_join_next(void) { gate.has_free_point |= !vm.races; }

// Whether the moment at which the running thread begins a wait with a timeout can matter. A new thread is moved at
// once, though it could begin at any time.
static inline bool action_may_wait_late(void) {
    return vm.facts & FACT_STALLS || (gate.is_first_step && vm.revision >= REVISION_REDUCING);
}

// What is left of the current fused section is another step.
static inline void action_end_fused_step(void) { gate.fused_step = NULL; }
