// Messages between the ranks of an MPI job. Those from one rank arrive in the order in which it sent them.
// Only the process that joined may use it. If MPI fails, that process ends, and the verdict is "incomplete".
#pragma once

#include "base/error.h"
#include "base/packed.h"

typedef struct {
    unsigned from;
    int kind;
    Packed content; // until the next one is received
} Message;

// Loads the library. False, with the reason, if it is missing or cupper was built without it.
bool transport_open(Error *error);

// Every rank must call both, once.
void transport_join(void);
void transport_leave(void);

// None of these waits.
void transport_send(unsigned to, int kind, Packed content);
bool transport_receive(Message *message);

// To every other rank that has at most `backlog` bytes from this one still to receive.
void transport_send_to_all(int kind, Packed content, uint64_t backlog);

// Waits until no rank has more than that many bytes from this one still to receive.
void transport_await_backlog(uint64_t backlog);

// Sleeps briefly, where MPI's own waiting would keep a core busy.
void transport_rest(void);

// What the launcher has said, which is known before joining.
typedef struct {
    unsigned own, count, on_this_machine;
} MpiJob;

extern MpiJob mpi_job;
