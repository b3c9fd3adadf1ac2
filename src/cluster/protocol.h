// What the ranks say to each other. Rank 0 leads: it opens each round, deals the jobs, and alone gives the verdict.
//
// A round is complete when the leader and every follower are idle. A follower's jobs arrive before its IDLE, and
// the leader's before its HALT, so none can be on the way then. The leader goes on only with a REPORT from every
// follower, since two uses that conflict may have been seen by different ranks. So a rank that is lost blocks "ok".
#pragma once

#include "check/common/board.h"
#include "check/parallel/ranks.h"
#include "cluster/transport.h"

typedef enum {
    // From the leader
    MESSAGE_ENVIRONMENT, // its variables, each ending in NUL
    MESSAGE_ROUND,       // a RoundOrder and the knowledge
    MESSAGE_TABLE,       // how many states of a checkpoint follow
    MESSAGE_WANT,        // a job, when there is one to spare
    MESSAGE_HALT,        // HALT_PAUSE if it wants the open work, else HALT_COMPLETE
    MESSAGE_GO_ON,       // after a pause
    MESSAGE_END,
    // To the leader
    MESSAGE_HELLO,  // a Start
    MESSAGE_IDLE,   // the job that it was dealt is done
    MESSAGE_COUNTS, // a WorkerCounts
    MESSAGE_WISH,   // the Halt that it has come to
    MESSAGE_REPORT, // a Report, the classes, and the progress
    // Either way
    MESSAGE_JOB,
    MESSAGE_STATES, // see cluster/gossip.h
} MessageKind;

// Digests of what must be the same on all ranks.
typedef struct {
    uint64_t build, request, origin;
} Start;

typedef struct {
    uint64_t only_hunts;
} RoundOrder;

typedef struct {
    WorkerCounts counts;
    uint64_t root; // 0 if the program ended in its first step
    Error bad_input;
    Halt halt;
    bool is_stopping, uses_counters;
} Report;

#define PACKED(value) ((Packed){(const uint8_t *)&(value), sizeof(value)})

// Gives the program the leader's variables, until leaving.
void protocol_use_environment(Packed variables);
void protocol_leave(void);

// Call it at the origin, or where the program has ended before it.
Start protocol_start(bool is_at_origin);

// Receives the next message but for states, which go to the table. False if there is none.
bool protocol_receive(Message *message);
Message protocol_await(void);

// Whether it is this worker's turn to exchange messages. Each calls it often, as it also passes states on.
bool protocol_is_due(void);

extern Ranks leader, follower;
