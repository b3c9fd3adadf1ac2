// Runs the program on one input, from the latest snapshot that is valid for it.
#pragma once

#include "explore/inputs.h"
#include "explore/path.h"
#include "machine/machine.h"

typedef enum {
    ENDING_QUIET,     // the program ended or gave up the path, or met a state that is covered elsewhere
    ENDING_EXCEPTION, // uncaught, in `vm.current`
    ENDING_DEADLOCK,
    ENDING_HANG,
    ENDING_SINK,      // input has shaped a command, a query, a path or a class's name
    ENDING_TOO_LONG,  // it ran out of patience
    ENDING_HALTED,    // `should_halt` said so, or the search must begin a new round
    ENDING_ASTRAY,    // the schedule to follow has a move that cannot be made
    ENDING_BAD_INPUT, // see `vm.problem`
} Ending;

static inline bool ending_is_failure(Ending ending) {
    return ending == ENDING_EXCEPTION || ending == ENDING_DEADLOCK || ending == ENDING_HANG || ending == ENDING_SINK;
}

// A failure, as the machine's descriptions name it.
static inline Stop stop_of_failure(Ending ending) {
    if (ending == ENDING_SINK) return STOP_PROPERTY;
    return ending == ENDING_EXCEPTION ? STOP_UNCAUGHT : ending == ENDING_HANG ? STOP_HANG : STOP_SWITCH;
}

// A transition, and how many scheduling points it met. That fixes a schedule whatever the reduction has learned.
typedef struct {
    Move move;
    uint64_t points;
    bool ends_at_point;
} ScheduleStep;

typedef VECTOR(ScheduleStep) Schedule;

typedef struct {
    bool (*should_halt)(void);
    double deadline;       // if not 0, the elapsed time at which a run with terms is too long
    uint64_t instructions; // in the last run, from the origin
    uint64_t transitions, revisits;
    bool seeks_hangs;
    bool has_met_thread;   // some run has started one
    bool has_threads;      // and the search is set up for that
    bool is_in_warm_round; // runs with terms begin at the warm start, so the tree proves nothing
} Execution;

extern Execution execution;

// Makes the open machine's present state the start of every run.
void execute_open(void);
void execute_expect_threads(void);

// As machine_moves, into an emptied list. `only_loops` says that the last step was cut in a loop that need not be tried
// for a deadline: that trial may cost as much as the rest of the run.
void execute_list_moves(Moves *moves, bool only_loops);

// Runs `path.input`, for at most about `patience` instructions.
Ending execute_input(uint64_t patience);

// The same with no terms, from the start. Records the schedule, or follows it if `is_replay`.
Ending execute_concretely(uint64_t patience, Schedule *steps, bool is_replay);

// A concrete run that no limit or signal halts, for an input that is known to crash.
Ending execute_to_the_end(uint64_t patience, Schedule *steps);

// Without terms, the real code runs in place of some models.
static inline uint64_t patience_to_repeat(uint64_t instructions) { return 2 * instructions + 100000000; }

static inline bool execute_is_warm(void) {
    return path.is_off_tree || (execution.is_in_warm_round && !path.is_concrete);
}

// A search may have one warm round. Its end makes a new round due.
bool execute_may_go_warm(void);
void execute_begin_warm_round(void);
void execute_end_warm_round(void);

// If a warm round has ended, or the reduction of schedules has learned something, all paths so far prove nothing:
// forgets them, and says so.
bool execute_begin_round(void);
