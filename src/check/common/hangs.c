#include "check/common/hangs.h"

#include "check/common/outcomes.h"
#include "check/common/search.h"
#include "jdk/concurrent/task_failures.h"
#include "runtime/allowed.h"
#include "runtime/assumptions.h"

enum { MOST_MOVES = 1 << 28, MOST_LOOP_STEPS = 48 };

// In units of `search.work`.
enum { LEAST_PATIENCE = 1 << 20, WEAK_PATIENCE = 1 << 17, MOST_LOOP_WORK = 1 << 14, RECOGNITION_BUDGET = 1 << 14 };

typedef enum { HANG_NONE, HANG_WORKING, HANG_IDLE } HangKind;

static struct {
    atomic_flag lock;
    _Atomic HangKind kind;
    size_t move_count;
    Move moves[MOST_MOVES];
} * kept;

static uint64_t patience_end;

void hangs_open(void) { kept = reserve_shared_pages(sizeof *kept); }

void hangs_begin_round(void) {
    kept->kind = HANG_NONE;
    patience_end = 0;
}

static void keep(HangKind kind, Packed path) {
    spin_lock(&kept->lock);
    if (kind > kept->kind && path.size <= sizeof kept->moves) {
        kept->move_count = path.size / sizeof(Move);
        unpack(&path, kept->moves, kept->move_count * sizeof(Move));
        kept->kind = kind;
    }
    spin_unlock(&kept->lock);
}

// A test that works for ever has failed.
static bool is_test(void) { return search.launch->test || outcomes_are_counted(); }

// Verify's counters are in no state, so a program that reads them may end where its states say that it cannot.
static Reply examine(Inquiry inquiry, bool is_at_leaf, Hang *hang) {
    if (kept->kind == HANG_IDLE || machine_counts_across_paths() || (vm.allowed.count && kind_is_allowed("hang")))
        return REPLY_NO;
    Reply reply = machine_find_hang(inquiry, is_at_leaf, hang);
    if (reply != REPLY_YES) return reply;
    machine_note_end();
    machine_doubt_error();
    // With news, some schedules were missing, and the way out may be among them. The next round will tell.
    if (machine_has_news() || machine_lacks_facts()) return reply;
    if (outcomes_note_standstill() == STANDSTILL_ACCEPTED) return reply;
    if (hang->is_working && unread_failure())
        board_note_incomplete("an assertion fails in a task, and the program works on and never reads its future");
    if (hang->is_working) assumption_note(ASSUMES_ENDLESS_WORK);
    keep(hang->is_working && !is_test() ? HANG_WORKING : HANG_IDLE,
         (Packed){(const uint8_t *)search.path.items, search.path.count * sizeof(Move)});
    return reply;
}

Reply hangs_examine_leaf(Inquiry inquiry) { return examine(inquiry, true, &(Hang){0}); }

bool hangs_examine_path(int64_t budget) {
    Hang hang = {0};
    return examine((Inquiry){1, budget}, false, &hang) == REPLY_YES && (hang.is_whole || machine_has_news()) &&
           !search_is_watched();
}

bool hangs_have_error(void) {
    return kept->kind == HANG_IDLE || (kept->kind == HANG_WORKING && board_counts().round.timely_ends);
}

bool hangs_end_search(void) {
    if (LIKELY(kept->kind == HANG_NONE) || search.options->keep_going) return false;
    // Other errors have had their turn before the weak rounds.
    uint64_t patience = machine_round_is_weak() ? WEAK_PATIENCE : search.work / 2 + LEAST_PATIENCE;
    if (!patience_end && hangs_have_error()) patience_end = search.work + patience;
    return patience_end && search.work > patience_end;
}

// An end that was first reached after an early timeout may hide the same end without one.
void hangs_conclude_round(void) {
    if (kept->kind == HANG_WORKING && !hangs_have_error() && board_counts().round.ends)
        machine_learn_fact(FACT_ENDLESS_WORK);
}

static bool follow(const Move *moves, size_t count) {
    search_rewind(NULL);
    for (size_t i = 1; i < count; i++) {
        Stop stop = machine_can_make(moves[i]) ? search_repeat(moves[i]) : STOP_NONE;
        if (!stop_continues(stop) && stop != STOP_RACE) return false;
    }
    return true;
}

void hangs_report(void) {
    if (!hangs_have_error() || (board->error_count && !search.options->keep_going)) return;
    NOTIFY(search.observer, replaying, true);
    bool has_followed = follow(kept->moves, kept->move_count);
    NOTIFY(search.observer, replaying, false);
    if (has_followed)
        errors_keep(STOP_HANG);
    else
        board_note_incomplete("the program went another way when the path to a hang was run again");
}

bool hangs_recognise_state(void) {
    Hang hang = {0};
    return !machine_has_news() &&
           machine_find_hang((Inquiry){.budget = RECOGNITION_BUDGET}, false, &hang) == REPLY_YES &&
           !machine_has_news() && (!hang.is_working || kept->kind == HANG_WORKING || is_test());
}

// The threads take turns. False if there is no move.
static bool next_in_turn(Move *next) {
    static Moves moves;
    moves.count = 0;
    machine_moves(&moves);
    bool has_one = false;
    unsigned last = search_last_thread();
    VECTOR_EACH (move, moves) {
        if (move->is_spurious || move->is_stall) continue;
        if (!has_one || (next->thread <= last && move->thread > last)) *next = *move;
        has_one = true;
    }
    return has_one;
}

void hangs_append_loop(FoundError *found) {
    if (!follow(found->path.items, found->path.count)) return;
    Fingerprint seen[MOST_LOOP_STEPS + 1] = {machine_timeless_fingerprint()};
    unsigned threads[MOST_LOOP_STEPS] = {0};
    uint64_t end = search.work + MOST_LOOP_WORK;
    for (Move move = {0}; found->loop_steps < MOST_LOOP_STEPS && search.work < end && next_in_turn(&move);) {
        // The loop is whole when a thread is about to make a step that it has made from this state before.
        for (size_t i = 0; i < found->loop_steps; i++) {
            if (threads[i] == move.thread && fingerprint_equal(seen[i], seen[found->loop_steps])) return;
        }
        if (!stop_continues(search_repeat(move))) return;
        VECTOR_PUSH(found->path, move);
        threads[found->loop_steps++] = move.thread;
        seen[found->loop_steps] = machine_timeless_fingerprint();
    }
}

void hangs_pack(Bytes *bytes) {
    uint64_t kind = kept->kind;
    PACK(bytes, kind);
    pack_part(bytes, (Packed){(const uint8_t *)kept->moves, kind ? kept->move_count * sizeof(Move) : 0});
}

bool hangs_merge(Packed *packed) {
    uint64_t kind = 0;
    Packed path;
    if (!UNPACK(packed, kind) || kind > HANG_IDLE || !unpack_part(packed, &path)) return false;
    keep((HangKind)kind, path);
    return true;
}
