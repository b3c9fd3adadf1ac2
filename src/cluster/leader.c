// Rank 0's side of cluster/protocol.h.
#include "check/common/search.h"
#include "check/parallel/progress.h"
#include "check/parallel/workers.h"
#include "cluster/gossip.h"
#include "cluster/protocol.h"
#include "machine/knowledge.h"

#include <unistd.h>

// Seconds for the ranks to end a round together, when the search is stopped.
enum { GRACE_FOR_RANKS = 10 };

typedef struct {
    bool is_busy, was_asked;
    WorkerCounts counts;
} Peer;

static VECTOR(Peer) peers; // from rank 1 on; empty once they have been sent home
static uint64_t root;

static unsigned rank_of(const Peer *peer) { return (unsigned)(peer - peers.items) + 1; }

static void tell_all(MessageKind kind, Packed content) {
    VECTOR_EACH (peer, peers) transport_send(rank_of(peer), (int)kind, content);
}

// mpirun gives each rank variables of its own, and the program must see the same on all.
static void join(void) {
    Bytes variables = {0};
    for (char **pair = environ; *pair; pair++) bytes_append(&variables, *pair, strlen(*pair) + 1);
    board->grace = GRACE_FOR_RANKS;
    transport_join();
    for (unsigned rank = 1; rank < mpi_job.count; rank++) VECTOR_PUSH(peers, (Peer){0});
    tell_all(MESSAGE_ENVIRONMENT, packed_of(&variables));
    protocol_use_environment(packed_of(&variables));
    VECTOR_FREE(variables);
}

static void refuse(unsigned rank, const char *cause) {
    if (!board->bad_input.text[0]) error_set(&board->bad_input, "on rank %u, %s", rank, cause);
    board_halt(HALT_SEARCH);
}

static bool meet(DepthFirst *engine) {
    Start own = protocol_start(engine), other;
    for (size_t i = 0; i < peers.count; i++) {
        Message hello = protocol_await();
        if (!UNPACK(&hello.content, other) || other.build != own.build)
            refuse(hello.from, "cupper is another build");
        else if (other.request != own.request)
            refuse(hello.from, "the target or the options are not those of rank 0");
        else if (other.origin != own.origin)
            refuse(hello.from, "the program starts differently; the JDK, classes, folder, user and kernel must match");
    }
    if (engine) gossip_open(engine);
    return !board->bad_input.text[0];
}

static void dismiss(void) {
    tell_all(MESSAGE_END, (Packed){0});
    VECTOR_FREE(peers);
}

static void begin_round(void) {
    if (search_is_watched()) dismiss(), gossip_close();
    if (!peers.count) return;
    Bytes order = {0};
    PACK(&order, (RoundOrder){search.hunt_until != 0});
    knowledge_pack(&order, false);
    tell_all(MESSAGE_ROUND, packed_of(&order));
    VECTOR_FREE(order);
    VECTOR_EACH (peer, peers) peer->counts.round = (RoundCounts){0};
    gossip_begin_round();
    workers_want_for_others(0);
    search.is_shared = true;
    root = 0;
}

static void reached_root(void) {
    root = progress_root();
    if (peers.count) gossip_send_table();
}

static void take_counts(Peer *peer, WorkerCounts counts) {
    WorkerCounts sum = {0};
    peer->counts = counts;
    VECTOR_EACH (each, peers) board_add_counts(&sum, &each->counts);
    board->other_ranks = sum;
}

// Whether a round is complete is not for a follower to say.
static void take_halt(Halt halt) { board_halt(halt == HALT_COMPLETE ? HALT_PAUSE : halt); }

static void handle(Message message) {
    Peer *peer = &peers.items[message.from - 1];
    WorkerCounts counts;
    Halt halt = HALT_NONE;
    if (message.kind == MESSAGE_JOB) workers_give_packed(message.content), peer->was_asked = false;
    if (message.kind == MESSAGE_IDLE) peer->is_busy = peer->was_asked = false;
    if (message.kind == MESSAGE_COUNTS && UNPACK(&message.content, counts)) take_counts(peer, counts);
    if (message.kind == MESSAGE_WISH && UNPACK(&message.content, halt)) take_halt(halt);
}

static void ask_for_jobs(unsigned wanted) {
    static size_t next;
    VECTOR_EACH (peer, peers) wanted -= wanted && peer->was_asked;
    for (size_t tried = 0; wanted && tried < peers.count; tried++) {
        Peer *peer = &peers.items[next++ % peers.count];
        if (!peer->is_busy || peer->was_asked) continue;
        transport_send(rank_of(peer), MESSAGE_WANT, (Packed){0});
        peer->was_asked = true;
        wanted--;
    }
}

static void deal(void) {
    static Bytes job;
    unsigned idle_count = 0;
    VECTOR_EACH (peer, peers) {
        if (!peer->is_busy && workers_spare(&job)) {
            transport_send(rank_of(peer), MESSAGE_JOB, packed_of(&job));
            peer->is_busy = true;
        }
        idle_count += !peer->is_busy;
    }
    workers_want_for_others(idle_count);
    bool is_idle = workers_are_idle();
    if (is_idle && idle_count == peers.count) board_halt(HALT_COMPLETE);
    ask_for_jobs(idle_count + is_idle);
}

static void attend(void) {
    if (!peers.count || !protocol_is_due()) return;
    for (Message message; protocol_receive(&message);) handle(message);
    if (!board_halted()) deal();
}

static void take_report(Message message) {
    Report report;
    Error cause;
    if (!UNPACK(&message.content, report)) fatal("a report is cut short");
    if (report.bad_input.text[0]) refuse(message.from, report.bad_input.text);
    if (!progress_match_classes(&message.content, &cause)) refuse(message.from, cause.text);
    if (report.root != root) refuse(message.from, "the program's first step went another way");
    if (board->bad_input.text[0]) return;
    if (!progress_merge(&message.content, false)) fatal("a report is damaged");
    Peer *peer = &peers.items[message.from - 1];
    peer->is_busy = peer->was_asked = false;
    take_counts(peer, report.counts);
    take_halt(report.halt);
    if (report.uses_counters) board_note_counters();
    if (report.is_stopping) board->is_stopping = true;
}

static void halted(void) {
    Halt halt = board_halted() == HALT_PAUSE ? HALT_PAUSE : HALT_COMPLETE;
    tell_all(MESSAGE_HALT, PACKED(halt));
    for (size_t missing = peers.count; missing;) {
        Message message = protocol_await();
        missing -= message.kind == MESSAGE_REPORT;
        (message.kind == MESSAGE_REPORT ? take_report : handle)(message);
    }
    if (!board->is_stopping || search.options->checkpoint || board_halted() == HALT_COMPLETE) return;
    board_note_incomplete("a rank was interrupted");
    board_halt(HALT_SEARCH);
}

static void go_on(void) { tell_all(MESSAGE_GO_ON, (Packed){0}); }

static void leave(void) {
    dismiss();
    protocol_leave();
}

Ranks leader = {.join = join,
                .meet = meet,
                .begin_round = begin_round,
                .reached_root = reached_root,
                .halted = halted,
                .go_on = go_on,
                .leave = leave,
                .attend = attend};
