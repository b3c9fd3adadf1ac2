// Scheduling points, blocking and data choices: all the places where a transition can end.
//
// An operation asks here before it has any effect. If the answer is "not now", the machine stops, and the same
// instruction runs again when the thread is next chosen. One instruction may ask several times.
#pragma once

#include "runtime/vm.h"

// A point where threads switch if `visible`. False if the transition ended. `reason` is JPF's id for it.
bool schedule_point(Thread *thread, bool visible, const char *reason);

// Says that the visible point which follows stands for this access and nothing else. Any other is taken to depend on
// everything.
void schedule_announce(uint32_t address, unsigned size, bool is_write);

// Lets one instruction be several operations: the next visible point ends the transition.
void schedule_next_operation(void);

// False until logging is on. Call it before anything nondeterministic.
bool schedule_reach_origin(void);

// One of `count` values from 0, or -1 if the transition ended. Outside an analysis, 0. Once for each instruction.
int32_t schedule_choose(Thread *thread, uint32_t count, const char *reason);

typedef enum { AWAIT_PENDING, AWAIT_READY, AWAIT_INTERRUPTED, AWAIT_TIMED_OUT } Awaited;

// A scheduling point, and then a wait for the guard. An interrupt is reported, not cleared.
Awaited schedule_await(Thread *thread, Guard guard, bool visible, const char *reason);

// Whether the thread's next operation can complete, leaving timeouts aside.
bool thread_can_run(const Thread *thread);

static inline bool thread_can_time_out(const Thread *thread) {
    return thread->state.guard.timed && !thread->state.is_suspended;
}

bool thread_is_interrupted(const Thread *thread);

// Whether the search knows this FACT_ already. If not, it will in its next round.
bool schedule_learn_fact(uint32_t fact);

// Whether this process has run the program under a short cut that it then found to be wrong for it.
bool schedule_lacks_facts(void);

// What the scheduler allows the thread that it is about to run.
typedef struct {
    bool times_out, is_spurious; // a spurious wake-up is a timeout that takes no time
    int32_t choice;              // the value for a waiting data choice, or -1
} Turn;

void schedule_begin(Thread *thread, Turn turn);

// The cells of a transition's visible operations, hashed into bits.
typedef struct {
    uint64_t reads, writes;
} Footprint;

#define FOOTPRINT_ALL ((Footprint){UINT64_MAX, UINT64_MAX})

static inline bool footprints_commute(Footprint first, Footprint second) {
    return !((first.writes & (second.reads | second.writes)) | (first.reads & second.writes)) &&
           first.writes != UINT64_MAX && second.writes != UINT64_MAX;
}

typedef struct {
    Footprint footprint, announced;
    uint64_t granted_instruction; // all its points pass
    bool grant_open;              // a new thread may go on to its first visible operation, and through it
    const Frame *granted_section; // the outermost frame of an atomic section that has had its scheduling point
    Turn turn;
    // If set, has the last word at every point, visible or not: true ends the transition. Replay uses it.
    bool (*point_hook)(Thread *thread, bool ends);
} Scheduler;

extern Scheduler scheduler;

// What is left of the current atomic section is another step.
static inline void section_end_step(void) { scheduler.granted_section = NULL; }

static inline int64_t milliseconds_to_nanoseconds(int64_t milliseconds) {
    return milliseconds > INT64_MAX / 1000000 ? INT64_MAX : milliseconds * 1000000;
}
