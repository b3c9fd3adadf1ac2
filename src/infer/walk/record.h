// Records which way each call of the program's own methods went. Equal paths are stored once.
#pragma once

#include "runtime/vm.h"

typedef struct Trace Trace;

// An instruction that had a choice: a branch, a jump back, a call, or one that threw.
typedef struct {
    uint32_t at, target; // instruction indexes; `target` is where a jump went
    Class *thrown;
    const Trace *callee;
    uint64_t skips_iterations; // of a jump back: the iterations before this one are not all in the trace
} TraceEvent;

// What was seen of a call.
typedef struct {
    Class *thrown;
    bool wrote;         // to an object that existed before the call
    bool program_wrote; // the program's own code did so, and not only the JDK's
    bool returned_new;  // the result is an object that the call made
    bool has_events;    // false for the JDK's methods, for recursion, and past the limits
} CallFacts;

struct Trace {
    const Method *method;
    CallFacts facts;
    size_t event_count;
    TraceEvent events[];
};

typedef struct {
    const Method *method;
    uint64_t calls, lost_calls; // a lost call's path was too long, or one too many
    bool wrote;
    bool wrapped; // a sum or difference overflowed in a call, or in what that called of the program
    VECTOR(const Trace *) traces;
    VECTOR(uint64_t) first_calls; // for each trace, the name of the first call that had it
} MethodRecord;

typedef VECTOR(MethodRecord *) MethodRecords;

// In the order of their first calls.
extern MethodRecords method_records;

// Names the call that has just made the thread's frame at this depth.
typedef uint64_t CallNamer(const Thread *thread, uint32_t depth);

// Installs the machine's hooks.
void record_start(CallNamer *namer);

// What all recorded calls of the method and of its overriders did, taken together. False if there was none.
bool record_of_calls(const Method *method, CallFacts *facts);
