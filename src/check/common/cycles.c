#include "check/common/cycles.h"

#include "check/common/hangs.h"

// In units of `search.work`. States that never recur look like a sink that is too large, and must not take all the
// time. So a look that fails is followed by a pause, and a round that had one proves nothing.
enum { FIRST_BUDGET = 1 << 14, PAUSE_PER_BUDGET = 16, BYTES_PER_STEP = 2048 };
enum { FIRST_LONG_WAIT = 8, LEAST_LONG_WAIT_BUDGET = 1024 };

static int64_t budget = FIRST_BUDGET;
static uint64_t pause_until;

static bool is_patient(void) { return vm.facts & FACT_LARGE_CYCLES; }

static Inquiry inquiry_for(uint64_t asker) {
    int64_t most = (int64_t)(search.memory_limit / BYTES_PER_STEP / board->worker_count);
    if (!is_patient() && search.work < pause_until) return (Inquiry){asker, 0};
    return (Inquiry){asker, is_patient() || budget > most ? most : budget};
}

static void note_unknown(Inquiry inquiry) {
    board->workers[search.worker].round.undecided_leaves++;
    if (!inquiry.budget) return;
    search.work += (uint64_t)inquiry.budget;
    pause_until = search.work + PAUSE_PER_BUDGET * (uint64_t)inquiry.budget;
    budget = 2 * inquiry.budget;
    if (!is_patient()) return;
    board_note_cause(CAUSE_LIMIT, "the program has a cycle of states that is too large to check for a hang");
    board_halt(HALT_FULL);
}

bool cycles_examine_leaf(uint64_t asker, Move *passage) {
    Inquiry inquiry = inquiry_for(asker);
    Reply idles = machine_find_idle_passage(inquiry, passage);
    if (idles == REPLY_UNKNOWN || hangs_examine_leaf(inquiry_for(1)) == REPLY_UNKNOWN) note_unknown(inquiry);
    return idles == REPLY_YES;
}

bool cycles_examine_long_wait(void) {
    uint32_t count = vm.state.expiries;
    if (LIKELY(count < FIRST_LONG_WAIT || count & (count - 1)) || !VECTOR_LAST(search.path).times_out ||
        !vm.state.clock_was_read)
        return false;
    // In proportion to the path, which will come to the next power of two if this is not enough.
    return hangs_examine_path(LEAST_LONG_WAIT_BUDGET + 2 * (int64_t)search.path.count);
}

void cycles_conclude_round(void) {
    bool wants_hang = (!board->error_count || search.options->keep_going) && !hangs_have_error();
    if (board_counts().round.undecided_leaves && wants_hang) machine_learn_fact(FACT_LARGE_CYCLES);
}
