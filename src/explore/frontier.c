// Keeps a queue of open nodes for each stage and goal, and books the effort spent on each.
#include "explore/frontier.h"

// A change deep inside an input may need this many more before the program gets as far again.
enum { MOST_DETOURS = 6 };
// A small tree is soon exhausted, and needs no retries.
enum { SMALL_FRONTIER = 100, RARE = 6, MOST_RETRIES = 8, DEEPEST_RETRY = 1000, DRAWS = 4 };

typedef struct {
    VECTOR(uint32_t) waiting; // its queues that have nodes
    float spent, weight;
    uint64_t runs;
} Stage;

// What it has cost to leave nodes at one instruction, in any context.
typedef struct {
    float spent, tries;
} Price;

typedef struct {
    VECTOR(NodeId) open;
    VECTOR(Lead) retries;
    uint32_t stage, goal, price, picks, refusals;
    Expr earliest;    // the lowest reading of a node so far
    bool has_earlier; // and it has not been taken
    float spent;
} Queue;

static Map stage_numbers, queue_numbers, price_numbers;
static VECTOR(Price) prices;
static VECTOR(Stage) stages;
static VECTOR(Queue) queues;
static size_t queued;
static uint64_t runs;
static uint32_t last_stage;

static Queue *queue_of(NodeId id) { return &queues.items[tree_node(id)->queue]; }

static bool is_empty(const Queue *queue) { return !queue->open.count && !queue->retries.count; }

static Queue *waiting_queue(uint32_t number) {
    Queue *queue = &queues.items[number];
    if (is_empty(queue)) VECTOR_PUSH(stages.items[queue->stage].waiting, number);
    return queue;
}

Lead lead_at(NodeId open) {
    const Node *node = tree_node(open);
    return (Lead){.node = open, .input = node->input, .queue = node->queue, .detours = node->detours};
}

void frontier_reset(void) {
    VECTOR_EACH (stage, stages) stage->waiting.count = 0;
    VECTOR_EACH (queue, queues) queue->open.count = queue->retries.count = 0;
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

static uint32_t price_for(uint32_t goal) {
    uint64_t *number = map_slot(&price_numbers, (uintptr_t)goal_at(goal)->innermost.at | 1);
    if (!*number) {
        VECTOR_PUSH(prices, (Price){1, 1});
        *number = prices.count;
    }
    return (uint32_t)*number - 1;
}

static uint32_t queue_for(uint32_t stage, uint32_t goal) {
    uint64_t *number = map_slot(&queue_numbers, (uint64_t)stage << 32 | goal);
    if (!*number) {
        VECTOR_PUSH(queues, (Queue){.stage = stage, .goal = goal, .price = price_for(goal)});
        *number = queues.count;
    }
    return (uint32_t)*number - 1;
}

void frontier_put_back(NodeId id) {
    Queue *queue = waiting_queue(tree_node(id)->queue);
    VECTOR_PUSH(queue->open, id);
    queued++;
}

static bool is_rare(uint32_t stage) { return stages.items[stage].runs * RARE < runs; }

static void add_retries(const RunReport *run, uint32_t stage) {
    NodeId child = run->last;
    for (unsigned depth = 0; child != ROOT_NODE && depth < DEEPEST_RETRY; child = tree_node(child)->parent, depth++) {
        const Node *node = tree_node(tree_node(child)->parent);
        if (node->input == run->input || node->fork == FORK_CHOICE || (node->is_closed && node->child_count == 1))
            continue;
        uint32_t number = queue_for(stage, node->goal);
        Queue *queue = waiting_queue(number);
        Lead lead = {tree_node(child)->parent, child, run->input, number, 0};
        if (queue->retries.count < MOST_RETRIES)
            VECTOR_PUSH(queue->retries, lead);
        else
            queue->retries.items[hash_pair(runs, child) % MOST_RETRIES] = lead;
    }
}

// A run that fell back to a commoner stage counts for its lead's, so that what it broke can be mended there.
void frontier_add_run(const RunReport *run) {
    uint32_t stage = last_stage = stage_named(run->stage);
    uint8_t detours = 0;
    runs++;
    stages.items[stage].runs++;
    if (run->lead.node && run->lead.detours < MOST_DETOURS) {
        uint32_t from = queues.items[run->lead.queue].stage;
        if (stages.items[from].runs * 2 < stages.items[stage].runs && stages.items[from].weight == run->stage.weight) {
            stage = from;
            detours = run->lead.detours + 1;
        }
    }
    VECTOR_EACH (id, run->opened) {
        Node *node = tree_node(*id);
        node->queue = queue_for(stage, node->goal);
        node->detours = detours;
        Queue *queue = queue_of(*id);
        if (!queue->earliest || node->reading < queue->earliest) {
            queue->earliest = node->reading;
            queue->has_earlier = true;
        }
        frontier_put_back(*id);
    }
    if (run->input && !detours && queued > SMALL_FRONTIER && is_rare(stage)) add_retries(run, stage);
}

bool frontier_last_run_stands_out(void) {
    const Stage *stage = &stages.items[last_stage];
    return queued > SMALL_FRONTIER && is_rare(last_stage) && stage->weight == 1 && !(stage->runs & (stage->runs - 1));
}

size_t frontier_size(void) { return queued; }

void frontier_keep(uint64_t deal, bool half) {
    VECTOR_EACH (stage, stages) stage->waiting.count = 0;
    queued = 0;
    VECTOR_EACH (queue, queues) {
        size_t count = queue->open.count;
        queue->open.count = queue->retries.count = 0;
        for (size_t i = 0; i < count; i++) {
            NodeId id = queue->open.items[i];
            tree_node(id)->is_closed |= !is_dealt(id, deal, half);
            if (!tree_node(id)->is_closed) frontier_put_back(id);
        }
    }
}

// The hope fades, so that what is really impossible costs few runs.
bool frontier_has_hope(Lead lead) {
    Queue *queue = &queues.items[lead.queue];
    bool is_new =
        !goal_at(queue->goal)->is_reached || (is_rare(queue->stage) && stages.items[queue->stage].weight == 1);
    if (queued <= SMALL_FRONTIER || !is_new || tree_node(lead.node)->fork != FORK_TWO_WAY) return false;
    queue->refusals++;
    return !(queue->refusals & (queue->refusals - 1));
}

void frontier_charge(Lead lead, float effort) {
    Queue *queue = &queues.items[lead.queue];
    queue->spent += effort;
    stages.items[queue->stage].spent += effort;
    prices.items[queue->price].spent += effort;
    prices.items[queue->price].tries++;
}

// A branch that is met earlier in the input than ever leaves more room for what follows, and so counts as new.
// Effort is shared in inverse proportion to the weights, so nothing starves and what is new comes at once.
static float queue_cost(const Queue *queue) {
    const Goal *goal = goal_at(queue->goal);
    float expected = prices.items[queue->price].spent / prices.items[queue->price].tries;
    if (queue->has_earlier && queue->open.count) return expected / 4 * goal->weight;
    return (queue->spent + (goal->is_reached ? 3 + expected : expected / 4)) * goal->weight;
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

static Expr reading_at(const Queue *queue, size_t place) { return tree_node(queue->open.items[place])->reading; }

// The newest node goes on from the latest progress; an early one at random keeps the search from tunnelling.
static size_t next_place(const Queue *queue) {
    size_t count = queue->open.count, best = count - 1;
    if (!queue->has_earlier && queue->picks % 2) return best;
    for (size_t i = 0; i < (queue->has_earlier ? count : DRAWS); i++) {
        size_t place = queue->has_earlier ? i : hash_pair(queue->picks + i, VECTOR_LAST(queue->open)) % count;
        if (!i || reading_at(queue, place) < reading_at(queue, best)) best = place;
    }
    return best;
}

static Lead take_from(Queue *queue) {
    bool is_turn_of_retry = ++queue->picks % 3 == 0 && !queue->has_earlier;
    if ((is_turn_of_retry || !queue->open.count) && queue->retries.count) return VECTOR_POP(queue->retries);
    size_t place = next_place(queue);
    queue->has_earlier = false;
    NodeId id = queue->open.items[place];
    queue->open.items[place] = VECTOR_POP(queue->open);
    queued--;
    return tree_node(id)->is_closed ? (Lead){0} : lead_at(id);
}

Lead frontier_take(void) {
    Lead lead = {0};
    while (queued && !lead.node) {
        Stage *stage = cheapest_stage();
        uint32_t *number = cheapest_queue(stage);
        Queue *queue = &queues.items[*number];
        while (!lead.node && !is_empty(queue)) lead = take_from(queue);
        if (is_empty(queue)) *number = VECTOR_POP(stage->waiting);
    }
    return lead;
}
