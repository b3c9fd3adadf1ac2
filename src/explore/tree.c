// Keeps the tree of paths, the goals of its nodes, and the inputs that lead to them.
#include "explore/tree.h"

#include "base/hash.h"

enum { MOST_DIFFERENCES = 24 };

typedef struct {
    uint32_t base, generation;
    size_t first, last; // in `input_values`
} SavedInput;

static VECTOR(Node) nodes;
static Map goal_numbers;
static VECTOR(Goal) goals;
static VECTOR(SavedInput) inputs;
static VECTOR(MapEntry) input_values;

Node *tree_node(NodeId id) { return &nodes.items[id]; }
size_t tree_size(void) { return nodes.count; }

void tree_reset(void) {
    nodes.count = 0;
    while (nodes.count <= ROOT_NODE) VECTOR_PUSH(nodes, (Node){0});
}

NodeId tree_child(NodeId parent, Expr condition) {
    NodeId child = tree_node(parent)->first_child;
    while (child && tree_node(child)->condition != condition) child = tree_node(child)->next_sibling;
    return child;
}

NodeId tree_add_child(NodeId parent, Expr condition) {
    VECTOR_PUSH(nodes,
                (Node){.parent = parent, .next_sibling = tree_node(parent)->first_child, .condition = condition});
    tree_node(parent)->child_count++;
    return tree_node(parent)->first_child = (NodeId)nodes.count - 1;
}

void tree_path(NodeId id, Exprs *conditions) {
    for (; id != ROOT_NODE; id = tree_node(id)->parent)
        if (tree_node(tree_node(id)->parent)->fork != FORK_CHOICE) VECTOR_PUSH(*conditions, tree_node(id)->condition);
}

Expr tree_remainder(NodeId id) {
    Expr remainder = expr_bool(true);
    for (NodeId child = tree_node(id)->first_child; child; child = tree_node(child)->next_sibling)
        remainder = expr_and(remainder, expr_not(tree_node(child)->condition));
    return remainder;
}

uint32_t goal_named(uint64_t key) {
    uint64_t *number = map_slot(&goal_numbers, key | 1);
    if (!*number) {
        VECTOR_PUSH(goals, (Goal){0});
        *number = goals.count;
    }
    return (uint32_t)*number;
}

Goal *goal_at(uint32_t number) { return &goals.items[number - 1]; }

uint32_t goal_count(void) { return (uint32_t)goals.count; }

uint32_t input_next_number(void) { return (uint32_t)inputs.count + 1; }

uint32_t input_save(const Assignment *input, uint32_t like, const Assignment *like_values) {
    static const Assignment empty;
    SavedInput saved = {.first = input_values.count};
    if (like && inputs.items[like - 1].generation < MOST_DIFFERENCES)
        saved = (SavedInput){like, inputs.items[like - 1].generation + 1, saved.first, 0};
    else
        like_values = &empty;
    for (size_t i = 0; i < input->capacity; i++) {
        MapEntry entry = input->entries[i];
        if (entry.key && entry.value != map_get(like_values, entry.key)) VECTOR_PUSH(input_values, entry);
    }
    saved.last = input_values.count;
    VECTOR_PUSH(inputs, saved);
    return (uint32_t)inputs.count;
}

void input_restore(uint32_t number, Assignment *input) {
    if (!number) {
        map_free(input);
        return;
    }
    SavedInput saved = inputs.items[number - 1];
    input_restore(saved.base, input);
    for (size_t i = saved.first; i < saved.last; i++)
        *map_slot(input, input_values.items[i].key) = input_values.items[i].value;
}
