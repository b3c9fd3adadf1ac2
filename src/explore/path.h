// Follows the running program down the tree, and extends the tree where the run leaves it.
#pragma once

#include "explore/frontier.h"
#include "shadow/shadow.h"

// How far the run has come. A snapshot of the machine needs a copy.
typedef struct {
    NodeId node;
    uint32_t length; // of `path.conditions`
    uint32_t choices;
    Fingerprint digest; // of the set of conditions, scheduling apart
    uint32_t own_site;  // the last place in the program's own code under which the input mattered
    Expr reading;       // as in a Node
    Site deep;          // where the stack became one that a real JVM may or may not hold
    bool is_exotic;     // the JDK has met text that is not ASCII
    bool is_cut;        // the path grew too long to record
} PathPosition;

typedef struct {
    Assignment input;
    uint32_t input_number; // under which it will be saved
    bool is_concrete;      // the input has no terms, and nothing is recorded
    bool is_off_tree;      // the run is one of mutation's, which prove nothing
    PathPosition at;
    Exprs conditions; // all that the machine's state depends on
    Exprs lengths;    // terms that have been array lengths, in any run
    // Of this run.
    uint32_t new_nodes, new_goals;
    RunReport report;
    Error inexact; // the first reason, in any run, why the search cannot be exhaustive
} Path;

extern Path path;

void path_open(void);

// Hands what the run has opened to the frontier.
void path_end_run(Lead followed);

// One of `count` values, as the input's variable `name` says.
uint32_t path_choose(const char *name, uint32_t count, bool is_scheduling);

// Keeps the first reason. With a thread, says where.
void path_note_inexact(const Thread *thread, const char *format, ...) __attribute__((format(printf, 2, 3)));

// "Main.parse(Main.java:12)". The caller frees it.
char *path_place(Site site);

// Names a branch with its callers, and with the byte that it looks for.
uint64_t path_branch_site(const Thread *thread, Expr condition, BranchKind kind);

// Whether the branch only says what an index has selected, such as the bucket of a hash table.
bool path_is_selection(const Thread *thread, BranchKind kind);

// The innermost frame of the application, or NULL.
const Frame *application_frame(const Thread *thread);
