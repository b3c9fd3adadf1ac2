// Keeps a queue of open nodes for each stage and goal, and books the effort spent on each.
#include "explore/frontier.h"

// A change deep inside an input may need this many more before the program gets as far again.
enum { MOST_DETOURS = 6 };

typedef struct {
    VECTOR(uint32_t) waiting; // its queues that have nodes
    float spent, weight;
    uint64_t runs;
} Stage;

typedef struct {
    VECTOR(NodeId) open;
    uint32_t stage, goal, picks;
    float spent;
} Queue;

static Map stage_numbers, queue_numbers;
static VECTOR(Stage) stages;
static VECTOR(Queue) queues;
static size_t queued;

static Queue *queue_of(NodeId id) { return &queues.items[tree_node(id)->queue]; }

void frontier_reset(void) {
    VECTOR_EACH (stage, stages) stage->waiting.count = 0;
    VECTOR_EACH (queue, queues) queue->open.count = 0;
    queued = 0;
}

static uint32_t stage_named(StageName name) {
    uint64_t *number = map_slot(&stage_numbers, name.key | 1);
    if (!*number) {
        VECTOR_PUSH(stages, (Stage){.weight = name.weight});
        *number = stages.count;
    }
    return (uint32_t)*number - 1;
}

static uint32_t queue_for(uint32_t stage, uint32_t goal) {
    uint64_t *number = map_slot(&queue_numbers, (uint64_t)stage << 32 | goal);
    if (!*number) {
        VECTOR_PUSH(queues, (Queue){.stage = stage, .goal = goal});
        *number = queues.count;
    }
    return (uint32_t)*number - 1;
}

void frontier_put_back(NodeId id) {
    Queue *queue = queue_of(id);
    if (!queue->open.count) VECTOR_PUSH(stages.items[queue->stage].waiting, tree_node(id)->queue);
    VECTOR_PUSH(queue->open, id);
    queued++;
}

// A run that fell back to a commoner stage counts for its target's, so that what it broke can be mended there.
void frontier_add_run(const NodeId *opened, size_t count, StageName reached, NodeId target) {
    uint32_t stage = stage_named(reached);
    uint8_t detours = 0;
    stages.items[stage].runs++;
    if (target && tree_node(target)->detours < MOST_DETOURS) {
        const Stage *from = &stages.items[queue_of(target)->stage];
        if (from->runs * 2 < stages.items[stage].runs && from->weight == reached.weight) {
            stage = queue_of(target)->stage;
            detours = tree_node(target)->detours + 1;
        }
    }
    for (size_t i = 0; i < count; i++) {
        Node *node = tree_node(opened[i]);
        node->queue = queue_for(stage, node->goal);
        node->detours = detours;
        frontier_put_back(opened[i]);
    }
}

size_t frontier_size(void) { return queued; }

void frontier_keep(uint64_t deal, bool half) {
    VECTOR_EACH (stage, stages) stage->waiting.count = 0;
    queued = 0;
    VECTOR_EACH (queue, queues) {
        size_t count = queue->open.count;
        queue->open.count = 0;
        for (size_t i = 0; i < count; i++) {
            NodeId id = queue->open.items[i];
            tree_node(id)->is_closed |= !is_dealt(id, deal, half);
            if (!tree_node(id)->is_closed) frontier_put_back(id);
        }
    }
}

void frontier_charge(NodeId id, float effort) {
    queue_of(id)->spent += effort;
    stages.items[queue_of(id)->stage].spent += effort;
}

// Effort is shared in inverse proportion to the weights, so nothing starves and what is new comes at once.
static float queue_cost(const Queue *queue) {
    const Goal *goal = goal_at(queue->goal);
    return (queue->spent + (goal->is_reached ? 4.0F : 0.25F)) * goal->weight;
}

static float stage_cost(const Stage *stage) { return (stage->spent + 16) * stage->weight; }

float frontier_stage_weight(NodeId id) { return stages.items[queue_of(id)->stage].weight; }
float frontier_cost(NodeId id) { return queue_cost(queue_of(id)) * frontier_stage_weight(id); }

static Stage *cheapest_stage(void) {
    Stage *best = NULL;
    VECTOR_EACH (stage, stages)
        if (stage->waiting.count && (!best || stage_cost(stage) <= stage_cost(best))) best = stage;
    return best;
}

static uint32_t *cheapest_queue(const Stage *stage) {
    uint32_t *best = stage->waiting.items;
    float lowest = queue_cost(&queues.items[*best]);
    VECTOR_EACH (number, stage->waiting) {
        float cost = queue_cost(&queues.items[*number]);
        if (cost > lowest) continue;
        lowest = cost;
        best = number;
    }
    return best;
}

// The newest node goes on from the latest progress; one at random keeps the search from tunnelling.
static NodeId take_from(Queue *queue) {
    size_t place = queue->open.count - 1;
    if (++queue->picks % 2 == 0) place = hash_pair(queue->picks, VECTOR_LAST(queue->open)) % queue->open.count;
    NodeId id = queue->open.items[place];
    queue->open.items[place] = VECTOR_POP(queue->open);
    return id;
}

NodeId frontier_take(void) {
    for (Stage *stage = cheapest_stage(); stage; stage = cheapest_stage()) {
        uint32_t *number = cheapest_queue(stage);
        Queue *queue = &queues.items[*number];
        NodeId id = 0;
        for (; queue->open.count && (!id || tree_node(id)->is_closed); queued--) id = take_from(queue);
        if (!queue->open.count) *number = VECTOR_POP(stage->waiting);
        if (!tree_node(id)->is_closed) return id;
    }
    return 0;
}
