// The events that the debugger has asked for. They are shared by all processes.
#pragma once

#include "debug/type_ids.h"
#include "runtime/threads/thread.h"

void requests_open(void);

// The commands of the set EventRequest.
void requests_set(Query *query, Bytes *out);
void requests_clear(Query *query, Bytes *out);
void requests_clear_breakpoints(Query *query, Bytes *out);

bool requests_want(JdwpEventKind kind);

// False if no step and no breakpoint can end in this method.
bool requests_may_stop_in(const Thread *thread, const Method *method);

// Whether a request is for exceptions of just this class.
bool requests_name_exception(uint64_t class);

// Something that has happened, as far as filters ask.
typedef struct {
    JdwpEventKind kind;
    const Thread *thread;
    Location location;
    const Class *class; // of the location, or the one that was prepared
    const Field *field;
    Ref object; // the exception, or the holder of the field
    bool is_caught;
    bool cannot_wait; // requests that would suspend are passed over
} Occurrence;

// Tells of each request that it satisfies, and counts it against those.
void requests_match(const Occurrence *occurrence, void (*found)(int32_t id, SuspendPolicy policy));
