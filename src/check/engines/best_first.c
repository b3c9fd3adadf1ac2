// An open state is kept as the last move of its path. The machine gets there from the nearest state that it has marked.
#include "check/engines/best_first.h"

#include "check/common/cycles.h"
#include "check/common/search.h"
#include "check/common/stalls.h"

enum { INTERLEAVING_WINDOW = 16 };

typedef struct {
    size_t parent;
    Move move;
    uint32_t depth, preemptions; // the root has depth 0
} Node;

typedef struct {
    uint64_t priority; // the lowest goes first, and of equals the oldest
    size_t node;
} OpenState;

typedef struct {
    Mark mark;
    size_t node;
} Marked;

static Visited *table;
static VECTOR(Node) nodes;
static VECTOR(OpenState) open; // a binary heap
static VECTOR(Marked) marked;  // the machine's path, by depth

static bool precedes(OpenState first, OpenState second) {
    return first.priority != second.priority ? first.priority < second.priority : first.node < second.node;
}

static void open_push(OpenState state) {
    size_t at = open.count;
    VECTOR_PUSH(open, state);
    for (; at && precedes(state, open.items[(at - 1) / 2]); at = (at - 1) / 2)
        open.items[at] = open.items[(at - 1) / 2];
    open.items[at] = state;
}

static size_t open_pop(void) {
    size_t best = open.items[0].node, at = 0;
    OpenState last = VECTOR_POP(open);
    for (size_t child = 1; child < open.count; at = child, child = 2 * child + 1) {
        child += child + 1 < open.count && precedes(open.items[child + 1], open.items[child]);
        if (!precedes(open.items[child], last)) break;
        open.items[at] = open.items[child];
    }
    open.items[at] = last;
    return best;
}

static uint64_t priority_of(const Node *node) {
    uint64_t count = 0;
    switch (search.options->search) {
    case SEARCH_SHUFFLED: return search_random(0);
    case SEARCH_FEWEST_PREEMPTIONS: return node->preemptions;
    case SEARCH_MOST_BLOCKED: return MAX_THREADS + machine_runnable_threads() - machine_live_threads();
    case SEARCH_INTERLEAVING:
        for (size_t back = 1; back < INTERLEAVING_WINDOW && back < search.path.count; back++) {
            if (search.path.items[search.path.count - 1 - back].thread == node->move.thread)
                count += INTERLEAVING_WINDOW - back;
        }
        return count;
    default: return node->depth;
    }
}

// Time passes from a state that is known, so the way to it needs a node too.
static void enter(uint64_t parent_id, Node node) {
    uint32_t stored = 0;
    Visit visit = !table ? VISIT_NEW
                  : stalls_may_cover_state() && stalls_cover_state(1, 0)
                      ? VISIT_KNOWN
                      : visited_add(table, 0, machine_fingerprint(), cycles_depth_bits(), &stored);
    if (visit == VISIT_NO_ROOM) board_halt(HALT_FULL);
    if (!search_note_state(parent_id, visit == VISIT_NEW)) return;
    Move passage;
    if (visit == VISIT_KNOWN && cycles_may_close(stored) && cycles_examine_leaf(1, &passage)) {
        uint64_t id = machine_fingerprint().low;
        VECTOR_PUSH(nodes, node);
        if (search_advance(passage)) enter(id, (Node){nodes.count - 1, passage, node.depth + 1, node.preemptions});
    }
    if (visit != VISIT_NEW || search_is_too_deep() || cycles_examine_long_wait()) return;
    open_push((OpenState){priority_of(&node), nodes.count});
    VECTOR_PUSH(nodes, node);
}

void best_first_begin(Visited *visited) {
    table = visited;
    nodes.count = open.count = marked.count = 0;
    search_rewind(&nodes);
    VECTOR_PUSH(marked, (Marked){search.root, 0});
    enter(0, (Node){.move = FIRST_MOVE});
}

static void return_to_last_mark(void) {
    machine_undo(&VECTOR_LAST(marked).mark);
    search.path.count = marked.count;
    search.counts->backtracks++;
    NOTIFY(search.observer, backtracked, search.path.count);
}

static void go_to(size_t target) {
    static VECTOR(size_t) way;
    size_t at = target;
    for (; nodes.items[at].depth >= marked.count || marked.items[nodes.items[at].depth].node != at;
         at = nodes.items[at].parent) {
        VECTOR_PUSH(way, at);
    }
    marked.count = nodes.items[at].depth + 1;
    return_to_last_mark();
    if (way.count) NOTIFY(search.observer, replaying, true);
    while (way.count) {
        Marked next = {.node = VECTOR_POP(way)};
        search_repeat(nodes.items[next.node].move);
        machine_mark(&next.mark);
        VECTOR_PUSH(marked, next);
        if (!way.count) NOTIFY(search.observer, replaying, false);
    }
}

static void expand(size_t index) {
    static Moves moves;
    go_to(index);
    Node node = nodes.items[index];
    uint64_t id = machine_fingerprint().low;
    int32_t last_choice = (int32_t)machine_choice_count() - 1;
    moves.count = 0;
    search_moves(&moves);
    VECTOR_EACH (first, moves) {
        for (Move move = *first; move.choice <= last_choice && !board_halted(); move.choice++) {
            if (search.path.count > marked.count) return_to_last_mark();
            Node child = {index, move, node.depth + 1, node.preemptions + search_preempts(moves.items[0], move)};
            if (search_advance(move))
                enter(id, child);
            else
                search_note_end(id);
        }
    }
}

bool best_first_run(uint64_t until) {
    while (open.count && search.work < until && !board_halted()) expand(open_pop());
    return open.count;
}

uint64_t best_first_bytes(void) {
    return nodes.count * sizeof(Node) + open.count * sizeof(OpenState) + marked.count * sizeof(Marked);
}
