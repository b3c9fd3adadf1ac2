// Does a piece of work in a child process, and holds it to the limits. However the child ends, the caller is left to
// give a verdict, from what the child has put in shared memory or handed over (handover.h).
#pragma once

#include "base/error.h"
#include "search/limits.h"

// The child calls `run`, and the supervisor the others, which may be NULL.
typedef struct {
    bool (*run)(Error *refusal); // false for bad input
    // At the time limit or a signal, besides `limits_note`. A child that does not end soon afterwards is killed.
    void (*ask_to_stop)(void);
    // Once, when the resident memory passes the limit. At the ceiling the child is killed without a word.
    void (*at_memory_limit)(void);
    bool (*has_unsaved_results)(void);     // which are worth a longer wait
    bool saves_slowly;                     // so a child that has such results is asked to stop before the time limit
    bool takes_turns;                      // it is asked to stop at the end of its turn too
    double (*extra_grace)(void);           // seconds that it may take to stop, whatever the time limit
    void (*show_progress)(double seconds); // prints a line without its end; called only for a terminal
} Work;

typedef struct {
    bool has_finished; // `run` has returned, so nothing is missing from what it left
    bool is_refused;   // it gave false
    Error refusal;
    Error cause;         // the limit at which it was stopped, or how it failed; empty if neither
    bool is_cut_off;     // the cause is the time or the memory limit, and nothing has crashed
    uint64_t peak_bytes; // of its largest process
} Outcome;

// Needs `limits_start`. SIGINT and SIGTERM stop the work; a second SIGINT kills it.
Outcome supervise(const Work *work);

// For work that shares the terminal with other work.
void supervisor_hide_progress(void);

// For any process, before it prints.
void supervisor_erase_progress(void);
