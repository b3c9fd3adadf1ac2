// The open nodes of the tree, and the choice of which to leave next.
//
// Runs are sorted into stages by how far the program itself got with their input. The stages share the effort, and
// within a stage the goals do. So the few inputs that got past a parser are varied as much as the many that did not.
// Their paths are mostly known from other inputs, so each branch on them is also tried again with their values.
#pragma once

#include "base/hash.h"
#include "explore/tree.h"

typedef struct {
    uint64_t key;
    float weight; // how much less it matters than others
} StageName;

// A way to leave the tree: at an open node, or, if `avoided` is set, by any other branch than that child's.
typedef struct {
    NodeId node, avoided;
    uint32_t input; // to start from
    uint32_t queue;
    uint8_t detours; // runs since one reached its queue's stage
} Lead;

Lead lead_at(NodeId open);

// What a run adds to the frontier.
typedef struct {
    VECTOR(NodeId) opened;
    NodeId last;
    uint32_t input; // or 0 if the path was known
    StageName stage;
    Lead lead; // that it followed, or zeroed
} RunReport;

void frontier_reset(void);
void frontier_add_run(const RunReport *run);
// Whether the last run is one of a few that stand for a rare stage.
bool frontier_last_run_stands_out(void);
// For a node that was taken, and is still open.
void frontier_put_back(NodeId id);

// The lead that looks best, now out of the queue; or a zeroed one when no node is open.
Lead frontier_take(void);
size_t frontier_size(void);

// For a lead that cannot be followed: whether its branch is worth a try without the path before it.
bool frontier_has_hope(Lead lead);

// The higher a node's cost, the less it deserves more effort.
void frontier_charge(Lead lead, float effort);
float frontier_cost(NodeId id);
float frontier_stage_weight(NodeId id);

// Two workers each keep one half. `deal` says how the nodes fall; the other half counts as closed.
static inline bool is_dealt(uint64_t item, uint64_t deal, bool half) { return hash_pair(item, deal) % 2 == half; }
void frontier_keep(uint64_t deal, bool half);
