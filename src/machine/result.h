// What an analysis found, as plain data for the reports. The result owns all its strings.
#pragma once

#include "machine/launch.h"

#include <stdbool.h>

typedef enum { VERDICT_OK, VERDICT_ERROR, VERDICT_INCOMPLETE } Verdict;
// Why a search is incomplete. A later one overrides an earlier, so a limit means that nothing else is wrong.
typedef enum { CAUSE_NONE, CAUSE_LIMIT, CAUSE_UNSUPPORTED, CAUSE_OTHER } Cause;
typedef enum {
    FINDING_EXCEPTION,
    FINDING_DEADLOCK,
    FINDING_RACE,
    FINDING_PROPERTY,
    FINDING_EXIT,
    FINDING_HANG,
    // Of `explore`: input shapes the text that reaches a sink.
    FINDING_COMMAND_INJECTION,
    FINDING_SQL_INJECTION,
    FINDING_PATH_TRAVERSAL,
    FINDING_CLASS_LOADING,
} FindingKind;

// As the JSON result, replay files and plug-ins have it.
const char *finding_kind_name(FindingKind kind);

// Symbols, which nobody frees.
typedef struct {
    const char *class_name; // with dots
    const char *method, *descriptor;
    const char *file; // "Racer.java", or NULL
    int line;         // or -1
    int position;     // in the bytecode
    bool in_jdk;      // or in JUnit
    bool in_library;  // in any other jar but the target's
} Place;

static inline bool place_is_in_program(const Place *place) {
    return place->class_name && !place->in_jdk && !place->in_library;
}

typedef enum {
    EVENT_LINE, // the thread came to a new source line
    EVENT_READ, // of a field or element, by application code
    EVENT_WRITE,
    EVENT_LOCK,
    EVENT_UNLOCK,
    EVENT_CALL,    // into a library or the JDK; the subject is the receiver or class, and the value the result
    EVENT_THROW,   // the value is the exception's class, as for a call that throws
    EVENT_REPEATS, // the value says how much of a loop is not told; without one, part of a long step is not
    EVENT_OUTPUT,  // the value is the text printed
    EVENT_TIME,    // a wait expired, or time passed; the value says all
    EVENT_NETWORK, // an operation on a socket or pipe; the value says all
} EventKind;

// Of a read that misses the latest write, or of a write that takes effect before it.
typedef struct {
    char *latest; // that write's value; NULL for any other event
    char *fault;  // what would mend it, as in "`ready` is not volatile"; or NULL
    Place place;  // without a class if the trace lacks that write
    unsigned thread;
    bool clings; // the reader keeps its value for the rest of its loop
} Staleness;

// What an event tells of a call; see machine/tracing/calls.h.
typedef enum {
    CALL_IS_WHOLE,
    CALL_BEGINS,
    CALL_WAITS,
    CALL_ENDS,
    CALL_GIVES_RESULT, // only while the trace is being made: the call took effect at an earlier event
} CallPart;

// Of a throw: it is the error, or a cause of that.
typedef enum { ROLE_NONE, ROLE_CAUSE, ROLE_FAILURE } ThrowRole;

typedef struct {
    EventKind kind;
    Place place;               // the innermost application frame, else the top frame
    char *subject;             // "Racer@1.d", "int[]@2[3]", "Object@3", or NULL
    char *operation;           // of a call: "get(\"k\")", or "(4)" where the subject is "new Pool"
    char *value;               // "42", "null", "Racer@1", or NULL
    uint64_t instructions;     // EVENT_LINE: how many ran from here to the next such event, JDK code included
    uint64_t jdk_instructions; // how many of those were JDK code
    uint32_t call, within;     // the number of its call, and of the program's call in which a library does this; or 0
    uint32_t thrown;           // names the exception, if there is one
    CallPart part;
    ThrowRole role;
    bool shared;        // more than one thread of this trace uses the subject
    bool is_concurrent; // a thread has been started
    bool is_folded;     // it is part of a call that nothing cut into
    bool is_rethrow;
    bool has_receiver, synchronises, is_cut; // of a call
    Staleness staleness;
} Event;

// One transition.
typedef struct {
    unsigned thread;
    const char *reason; // why there was a choice before it, by JPF's ids: ROOT, LOCK, SHARED_OBJECT, getInt, ...
    bool is_data_choice;
    int64_t value;            // of a data choice
    unsigned choice, choices; // this was alternative `choice`, from 1, of `choices`
    VECTOR(Event) events;
    bool lacks_early_events; // there were too many to keep
    bool could_go_on;        // its thread, afterwards
} Step;

typedef struct {
    char *name, *class_name;
    const char *status; // RUNNING, BLOCKED, WAITING, TIMEOUT_WAITING, SLEEPING, SUSPENDED, UNMOUNTED or TERMINATED
    bool is_daemon, is_in_lock_cycle;
    bool has_namesake;
    int priority;
    int lock_count; // the depth to which it held the monitor that it now waits on
    VECTOR(char *) held_locks;
    char *awaited;       // the lock, thread or class that it waits for, or NULL
    int awaited_thread;  // the thread that holds that, or -1
    VECTOR(Place) stack; // innermost first
} ThreadSnapshot;

typedef struct {
    unsigned thread;
    Place place;
    Place caller; // the innermost frame of the program's own code, else of a library's; else `place`
    bool is_write;
    const char *instruction; // "getfield", "iastore", ...
} RacingAccess;

// search/handover.c lists every pointer in it and in its parts.
typedef struct {
    FindingKind kind;
    unsigned thread;   // the one that threw, or exited
    char *exception;   // its class, with dots; for a property, the property's name
    char *message;     // or NULL
    char *stack_trace; // as printStackTrace gives it
    bool is_unread;    // the exception ended a task of that thread's, and nobody read the task's future
    int exit_status;
    int64_t stall;      // for how many nanoseconds its path makes threads stand still that could have run
    bool exceeds_stall; // it is from an old replay file, and today's rules for time do not allow that
    bool was_cut_off;   // its path asked for another host, which a real machine might have reached
    size_t loop_steps;  // of a hang: the trace's last ones, which go round
    char *race_subject; // as in an event
    bool race_on_element;
    RacingAccess race[2];
    VECTOR(Step) trace;
    size_t opening_steps;   // of the trace; if any are omitted, they follow these
    uint64_t omitted_steps; // from a trace that was too long to keep
    char *cut_short;        // why the description is not whole, or NULL. Then anything but the kind may be missing.
    VECTOR(ThreadSnapshot) threads; // at the error, indexed by thread
    char *replay;                   // the replay file's path, once written
    VECTOR(char *) arguments;       // explore: the program's arguments
    VECTOR(char *) values;          // explore: what the program drew, as Java literals
    char *standard_input;           // explore: a file's path, or NULL
    char *sink, *sink_text;         // explore: the method that was about to be called, and with what
} Finding;

typedef struct {
    uint64_t states, transitions, instructions;
    uint64_t revisits, backtracks, end_states, max_depth, cut_paths;
    uint64_t thread_choices, data_choices;
    uint64_t signal_choices, lock_choices, shared_choices, thread_api_choices, reschedule_choices;
    uint64_t objects_allocated, objects_released, max_live_objects, collections;
    uint64_t classes, methods, rounds;
    uint64_t peak_bytes;
    double seconds;
} Statistics;

enum { MOST_BRANCHING_LINES = 5 };

// A line of the program at which the exhaustive search has had to choose.
typedef struct {
    char class_name[160], method[64], file[64];
    int line;
    double share; // of all its branches
} BranchingLine;

typedef struct {
    Verdict verdict;
    char *reason; // why it is incomplete, and what was established
    Cause cause;  // of `reason`; only `check` sets it
    VECTOR(Finding) findings;
    Statistics statistics;
    uint32_t assumptions;                          // a bit for each in runtime/assumptions.h
    BranchingLine branching[MOST_BRANCHING_LINES]; // of a search that is unfinished, the greatest share first
    unsigned branching_count;
} Result;

// Whether it is told by where its threads stand.
static inline bool finding_is_standstill(const Finding *finding) {
    return finding->kind == FINDING_DEADLOCK || finding->kind == FINDING_HANG;
}

static inline bool finding_is_at_sink(const Finding *finding) { return finding->kind >= FINDING_COMMAND_INJECTION; }

// Whether nothing is known of it but its kind.
static inline bool finding_is_bare(const Finding *finding) {
    return finding->cut_short && !finding->threads.count && !finding->exception;
}

static inline bool step_follows_gap(const Finding *finding, const Step *step) {
    return finding->omitted_steps && step == finding->trace.items + finding->opening_steps;
}

// Drops all but that many of the step's events, and gives how many it dropped.
size_t step_keep_latest(Step *step, size_t count);

// A listener words it as "Name: what is wrong".
void finding_set_property(Finding *finding, const char *text);

// Appends the words for what an "ok" relied on, as symbols. Nothing for another verdict.
void result_list_assumptions(const Result *result, const Launch *launch, Strings *texts);

// For maps. The event must have a subject.
uint64_t event_subject_key(const Event *event);

Event event_copy(const Event *event);
Step step_copy(const Step *step);
void event_free(Event *event);
void step_free(Step *step);
void finding_free(Finding *finding);
void result_free(Result *result);
