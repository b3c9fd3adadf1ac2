#include "cluster/gossip.h"

#include "check/common/search.h"
#include "cluster/protocol.h"

enum { QUEUE_STATES = 1 << 20, BATCH_STATES = 1 << 11, MOST_BACKLOG = 1 << 24 };

typedef struct {
    atomic_flag lock;
    atomic_size_t count;
    VisitedState states[QUEUE_STATES];
} Queue;

typedef struct {
    uint64_t round;
    VisitedState states[BATCH_STATES];
} Batch;

// Between the first worker, which alone calls MPI, and all the others.
static struct { Queue entered, arrived; } * queues;

static DepthFirst *engine;
static VECTOR(VisitedState) entered;
static Batch batch;

static void put(Queue *queue, Packed states) {
    spin_lock(&queue->lock);
    size_t count = states.size / sizeof(VisitedState), room = QUEUE_STATES - queue->count;
    if (count > room) count = room;
    unpack(&states, &queue->states[queue->count], count * sizeof(VisitedState));
    queue->count += count;
    spin_unlock(&queue->lock);
}

static size_t take_batch(Queue *queue) {
    if (!queue->count) return 0;
    spin_lock(&queue->lock);
    size_t count = queue->count;
    if (count > BATCH_STATES) count = BATCH_STATES;
    queue->count -= count;
    memcpy(batch.states, &queue->states[queue->count], count * sizeof(VisitedState));
    spin_unlock(&queue->lock);
    return count;
}

static void announce(VisitedState state) { VECTOR_PUSH(entered, state); }

void gossip_open(DepthFirst *own_engine) {
    queues = reserve_shared_pages(sizeof *queues);
    engine = own_engine;
    if (engine->visited) engine->announce = announce;
}

void gossip_close(void) { engine->announce = NULL; }

void gossip_begin_round(void) {
    batch.round++;
    entered.count = 0;
    queues->entered.count = 0;
    queues->arrived.count = 0;
}

static void store_arrived(void) {
    for (size_t count = 0; (count = take_batch(&queues->arrived));)
        visited_merge(engine->visited, search.worker, batch.states, count);
}

void gossip_attend(void) {
    if (entered.count) put(&queues->entered, (Packed){(uint8_t *)entered.items, entered.count * sizeof(VisitedState)});
    entered.count = 0;
    store_arrived();
}

static void send_batch(size_t count, uint64_t backlog) {
    Packed content = {(const uint8_t *)&batch, offsetof(Batch, states) + count * sizeof(VisitedState)};
    transport_send_to_all(MESSAGE_STATES, content, backlog);
}

void gossip_send(void) {
    for (size_t count = 0; (count = take_batch(&queues->entered));) send_batch(count, MOST_BACKLOG);
}

void gossip_receive(Packed message) {
    uint64_t round = 0;
    if (!UNPACK(&message, round) || round != batch.round || !queues) return;
    put(&queues->arrived, message);
    if (queues->arrived.count > QUEUE_STATES / 2) store_arrived();
}

void gossip_send_table(void) {
    uint64_t total = engine->visited ? visited_count(engine->visited) : 0, position = 0;
    if (!total) return;
    transport_send_to_all(MESSAGE_TABLE, PACKED(total), UINT64_MAX);
    for (size_t count = BATCH_STATES; count == BATCH_STATES;) {
        count = visited_read(engine->visited, &position, batch.states, BATCH_STATES);
        transport_await_backlog(MOST_BACKLOG);
        send_batch(count, UINT64_MAX);
    }
}

void gossip_expect_table(Packed message) {
    uint64_t total = 0;
    if (UNPACK(&message, total) && !visited_reserve(engine->visited, total)) board_halt(HALT_FULL);
}
