// The other ranks' side of cluster/protocol.h.
#include "base/seconds.h"
#include "check/common/errors.h"
#include "check/common/search.h"
#include "check/parallel/progress.h"
#include "check/parallel/workers.h"
#include "cluster/gossip.h"
#include "cluster/protocol.h"
#include "machine/knowledge.h"

#include <limits.h>

#define SECONDS_BETWEEN_COUNTS 0.05

enum { LEADER = 0 };

static DepthFirst *engine;
static Bytes round_order;
static uint64_t root;
static __typeof__(vm.output) output; // from the root on; the leader shows what comes before
static bool has_job, was_asked, was_halted;

static void join(void) {
    board->grace = INT_MAX; // the leader may have a checkpoint to write
    output = vm.output;
    vm.output = machine_discard_output;
    transport_join();
    protocol_use_environment(protocol_await().content);
}

static MessageKind await_order(void) {
    Message order = protocol_await();
    round_order.count = 0;
    if (order.kind == MESSAGE_ROUND) bytes_append(&round_order, order.content.at, order.content.size);
    return (MessageKind)order.kind;
}

static bool meet(DepthFirst *own_engine) {
    Start start = protocol_start(own_engine);
    transport_send(LEADER, MESSAGE_HELLO, PACKED(start));
    engine = own_engine;
    if (engine) gossip_open(engine);
    return await_order() == MESSAGE_ROUND;
}

static void go_on(void) {
    has_job = was_asked = was_halted = false;
    workers_want_for_others(0);
}

static void begin_round(void) {
    Packed rest = packed_of(&round_order);
    RoundOrder order;
    if (!UNPACK(&rest, order) || !knowledge_adopt(&rest)) fatal("the order for a round is damaged");
    search.hunt_until = order.only_hunts ? UINT64_MAX : 0;
    search.is_shared = true;
    root = 0;
    vm.output = machine_discard_output;
    gossip_begin_round();
    go_on();
}

static void reached_root(void) {
    root = progress_root();
    vm.output = output;
}

static void handle(Message message) {
    Halt halt = HALT_NONE;
    if (message.kind == MESSAGE_TABLE) gossip_expect_table(message.content);
    if (message.kind == MESSAGE_JOB) workers_give_packed(message.content), has_job = true;
    if (message.kind == MESSAGE_WANT) was_asked = has_job;
    if (message.kind == MESSAGE_HALT && UNPACK(&message.content, halt)) board_halt(halt), was_halted = true;
}

static void send_counts(void) {
    static double due;
    if (monotonic_seconds() < due) return;
    due = monotonic_seconds() + SECONDS_BETWEEN_COUNTS;
    WorkerCounts counts = board_counts();
    transport_send(LEADER, MESSAGE_COUNTS, PACKED(counts));
}

static void attend(void) {
    static Bytes job;
    if (!protocol_is_due()) return;
    for (Message message; protocol_receive(&message);) handle(message);
    if (board->is_stopping) board_halt(HALT_PAUSE);
    if (board_halted()) return;
    if (was_asked && workers_spare(&job)) transport_send(LEADER, MESSAGE_JOB, packed_of(&job)), was_asked = false;
    if (has_job && workers_are_idle()) transport_send(LEADER, MESSAGE_IDLE, (Packed){0}), has_job = was_asked = false;
    workers_want_for_others(was_asked);
    send_counts();
}

// Its errors and its open work are the leader's from here on.
static void send_report(void) {
    Bytes bytes = {0};
    Report report = {.counts = board_counts(),
                     .root = root,
                     .bad_input = board->bad_input,
                     .halt = board_halted(),
                     .is_stopping = board->is_stopping,
                     .uses_counters = board->uses_counters};
    PACK(&bytes, report);
    progress_pack_classes(&bytes);
    progress_pack(&bytes, report.halt == HALT_PAUSE ? engine : NULL);
    transport_send(LEADER, MESSAGE_REPORT, packed_of(&bytes));
    for (FoundError found; errors_take(&found);) VECTOR_FREE(found.path);
    while (workers_spare(&bytes)) continue;
    engine->levels.count = 0;
    VECTOR_FREE(bytes);
}

static void halted(void) {
    Halt halt = board_halted();
    if (!was_halted) transport_send(LEADER, MESSAGE_WISH, PACKED(halt));
    while (!was_halted) handle(protocol_await());
    send_report();
    MessageKind order = await_order();
    board->halt = order == MESSAGE_GO_ON ? HALT_PAUSE : order == MESSAGE_ROUND ? HALT_RESTART : HALT_SEARCH;
}

static void leave(void) {
    protocol_leave();
    board->has_served = true;
}

Ranks follower = {.join = join,
                  .meet = meet,
                  .begin_round = begin_round,
                  .reached_root = reached_root,
                  .halted = halted,
                  .go_on = go_on,
                  .leave = leave,
                  .attend = attend};
