// What interpret_covering counts: how often a run takes each direction of a branch, enters each method and
// handler, and comes back from each of the application's calls.
#pragma once

#include "runtime/vm.h"

// Each instruction has an edge of each kind. The last two count arrivals at it.
typedef enum { EDGE_NOT_TAKEN, EDGE_TAKEN, EDGE_CASE, EDGE_ENTRY, EDGE_KINDS } EdgeKind;

typedef enum { OWNER_UNKNOWN, OWNER_APPLICATION, OWNER_JDK } EdgeOwner;

typedef struct {
    uint16_t count; // in this run
    uint8_t owner;  // an EdgeOwner, known once it has been taken
    // The rest is for whoever reads the counts.
    uint8_t seen;
    uint32_t runs;
} Edge;

typedef VECTOR(Edge *) Edges;

extern Edge *all_edges;
extern Edges edges_taken; // in this run; one whose count has wrapped round is listed twice

// A call of one of these stops the machine with STOP_EXIT, and leaves the frames as they are.
enum { LAST_CALLS = 2 };
extern const Method *edges_last_calls[LAST_CALLS];

// How many directions of the JDK's branches have been seen; see shadow_news for the application's.
extern uint64_t jdk_news;

void edges_open(void);
void edges_begin_run(void);

static inline Edge *edge_of(const Instruction *at, EdgeKind kind) {
    return &all_edges[handle_of(at) / sizeof *at * EDGE_KINDS + kind];
}

// Enters the edge in shadow_coverage, as if a run with terms had taken it.
void edge_note_covered(const Edge *edge);
