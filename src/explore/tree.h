// The tree of all paths run so far, and the inputs that lead into it.
//
// A node stands for the inputs that satisfy the conditions from the root down to it. It is open until its children
// are known to cover all those inputs. So when no node is open, every input follows a path that has been run.
#pragma once

#include "expr/evaluate.h"

typedef uint32_t NodeId;
enum { ROOT_NODE = 1 };

// What tells a node's children apart.
typedef enum {
    FORK_NONE,
    FORK_TWO_WAY,
    FORK_CASES,
    FORK_VALUES, // each value of a term
    FORK_CHOICE, // each value of a variable that nothing else constrains
} Fork;

typedef struct {
    NodeId parent, first_child, next_sibling;
    Expr condition;
    uint32_t input;        // a saved input that came through here
    uint32_t alternatives; // of a FORK_CHOICE
    uint32_t child_count;
    uint32_t goal;  // the Goal that another child would serve
    uint32_t queue; // in the frontier, once its run has ended
    Expr reading;   // the variable that the path had last tested by itself; a later one has a higher number
    uint8_t fork;
    uint8_t timeouts;
    uint8_t detours; // as in its Lead
    bool is_closed;
} Node;

// An Instruction and its Method, for reports.
typedef struct {
    const void *at, *method;
} Site;

// A direction of a branch, in a calling context, at about its n-th execution on a path.
typedef struct {
    float weight; // how much less it matters than a branch of the application's own
    bool is_reached;
    uint64_t forks; // paths that began here
    Site application, innermost;
} Goal;

Node *tree_node(NodeId id); // valid until the next node is added
size_t tree_size(void);

// Forgets all nodes, but not which goals were reached.
void tree_reset(void);

// The child with this condition, or 0.
NodeId tree_child(NodeId parent, Expr condition);
NodeId tree_add_child(NodeId parent, Expr condition);

// Appends the conditions from the root down to the node, choices apart.
void tree_path(NodeId id, Exprs *conditions);

// That none of the node's children is taken.
Expr tree_remainder(NodeId id);

uint32_t goal_named(uint64_t key); // zeroed when new
Goal *goal_at(uint32_t number);    // valid until the next goal is named

uint32_t goal_count(void);

// Inputs are kept as differences from earlier ones. Number 0 is the empty assignment.
uint32_t input_save(const Assignment *input, uint32_t like, const Assignment *like_values);
uint32_t input_next_number(void);
void input_restore(uint32_t number, Assignment *input);
