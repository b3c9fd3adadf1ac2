// Keeps the tree of paths, the queues of its open nodes, and the inputs that lead to them.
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
static VECTOR(uint32_t) waiting_goals;
static size_t queued;
static VECTOR(SavedInput) inputs;
static VECTOR(MapEntry) input_values;

Node *tree_node(NodeId id) { return &nodes.items[id]; }
size_t tree_size(void) { return nodes.count; }

void tree_reset(void) {
    nodes.count = waiting_goals.count = queued = 0;
    while (nodes.count <= ROOT_NODE) VECTOR_PUSH(nodes, (Node){0});
    VECTOR_EACH (goal, goals) goal->open.count = 0;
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

void frontier_add(NodeId id) {
    Goal *goal = goal_at(tree_node(id)->goal);
    if (!goal->open.count) VECTOR_PUSH(waiting_goals, tree_node(id)->goal);
    VECTOR_PUSH(goal->open, id);
    queued++;
}

size_t frontier_size(void) { return queued; }

void frontier_keep(uint64_t deal, bool half) {
    waiting_goals.count = queued = 0;
    VECTOR_EACH (goal, goals) {
        size_t count = goal->open.count;
        goal->open.count = 0;
        for (size_t i = 0; i < count; i++) {
            NodeId id = goal->open.items[i];
            tree_node(id)->is_closed |= !is_dealt(id, deal, half);
            if (!tree_node(id)->is_closed) frontier_add(id);
        }
    }
}

// Goals share the effort in inverse proportion to their weights, so none starves and a new one comes at once.
float goal_cost(const Goal *goal) { return (goal->spent + (goal->is_reached ? 4.0F : 0.25F)) * goal->weight; }

// The newest node goes on from the latest progress; one at random keeps the search from tunnelling.
static NodeId take_from(Goal *goal) {
    size_t place = goal->open.count - 1;
    if (++goal->picks % 2 == 0) place = hash_pair(goal->picks, VECTOR_LAST(goal->open)) % goal->open.count;
    NodeId id = goal->open.items[place];
    goal->open.items[place] = VECTOR_POP(goal->open);
    return id;
}

NodeId frontier_take(void) {
    while (waiting_goals.count) {
        uint32_t *best = waiting_goals.items;
        float lowest = goal_cost(goal_at(*best));
        VECTOR_EACH (number, waiting_goals) {
            float cost = goal_cost(goal_at(*number));
            if (cost > lowest) continue;
            lowest = cost;
            best = number;
        }
        Goal *goal = goal_at(*best);
        NodeId id = 0;
        for (; goal->open.count && (!id || tree_node(id)->is_closed); queued--) id = take_from(goal);
        if (!goal->open.count) *best = VECTOR_POP(waiting_goals);
        if (!tree_node(id)->is_closed) return id;
    }
    return 0;
}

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
