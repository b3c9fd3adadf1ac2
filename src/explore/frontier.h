// The open nodes of the tree, and the choice of which to leave next.
//
// Runs are sorted into stages by how far the program itself got with their input. The stages share the effort, and
// within a stage the goals do. So the few inputs that got past a parser are varied as much as the many that did not.
#pragma once

#include "base/hash.h"
#include "explore/tree.h"

typedef struct {
    uint64_t key;
    float weight; // how much less it matters than others
} StageName;

void frontier_reset(void);

// Queues the nodes that a run has opened. `target` is the node that it was solved for, or 0.
void frontier_add_run(const NodeId *opened, size_t count, StageName reached, NodeId target);
// For a node that was taken, and is still open.
void frontier_put_back(NodeId id);

// The open node that looks best, now out of the queue; or 0.
NodeId frontier_take(void);
size_t frontier_size(void);

// Books effort against a node that was taken. The higher its cost, the less it deserves more.
void frontier_charge(NodeId id, float effort);
float frontier_cost(NodeId id);
float frontier_stage_weight(NodeId id);

// Two workers each keep one half. `deal` says how the nodes fall; the other half counts as closed.
static inline bool is_dealt(uint64_t item, uint64_t deal, bool half) { return hash_pair(item, deal) % 2 == half; }
void frontier_keep(uint64_t deal, bool half);
