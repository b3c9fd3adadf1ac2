#include "check/common/board.h"

#include "search/supervisor.h"

#include <stdarg.h>
#include <stdio.h>

Board *board;

void board_open(void) {
    board = reserve_shared_pages(sizeof *board);
    board->worker_count = 1;
}

void board_halt(Halt halt) {
    int seen = board->halt;
    while (seen < (int)halt && !atomic_compare_exchange_weak(&board->halt, &seen, halt)) continue;
}

void board_begin_round(void) {
    int seen = board->halt;
    if (seen != HALT_SEARCH) atomic_compare_exchange_strong(&board->halt, &seen, HALT_NONE);
    board->other_ranks.round = (RoundCounts){0};
    for (unsigned i = 0; i < board->worker_count; i++) {
        Statistics *counts = &board->workers[i].counts;
        board->workers[i].round = (RoundCounts){0};
        *counts = (Statistics){.transitions = counts->transitions,
                               .instructions = counts->instructions,
                               .objects_allocated = counts->objects_allocated,
                               .collections = counts->collections,
                               .rounds = counts->rounds + (i == 0)};
    }
}

void board_note_cause(Cause cause, const char *format, ...) {
    if ((int)cause <= board->cause) return;
    Error text;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text.text, sizeof text.text, format, arguments);
    va_end(arguments);
    spin_lock(&board->lock);
    Error earlier = board->reason;
    if (!earlier.text[0]) board->reason = text;
    if (board->cause == CAUSE_LIMIT && cause != CAUSE_LIMIT)
        error_set(&board->reason, "%s; %s", earlier.text, text.text);
    if ((int)cause > board->cause) board->cause = cause;
    spin_unlock(&board->lock);
}

void board_note_counters(void) {
    board->uses_counters = true;
    board_halt(HALT_RESTART);
}

void board_add_counts(WorkerCounts *sum, const WorkerCounts *more) {
#define ADD(field) (sum->counts.field += more->counts.field)
#define MOST(field) \
    (sum->counts.field = more->counts.field > sum->counts.field ? more->counts.field : sum->counts.field)
    ADD(states), ADD(transitions), ADD(instructions), ADD(revisits), ADD(backtracks), ADD(end_states);
    ADD(cut_paths), ADD(thread_choices), ADD(data_choices), ADD(signal_choices), ADD(lock_choices);
    ADD(shared_choices), ADD(thread_api_choices), ADD(reschedule_choices), ADD(objects_allocated);
    ADD(collections), MOST(rounds), MOST(max_depth), MOST(max_live_objects), MOST(classes), MOST(methods);
    sum->random_runs += more->random_runs;
    sum->round.ends += more->round.ends;
    sum->round.timely_ends += more->round.timely_ends;
    sum->round.undecided_leaves += more->round.undecided_leaves;
    sum->cut_runs += more->cut_runs;
    sum->partial_paths += more->partial_paths;
}

WorkerCounts board_counts(void) {
    WorkerCounts sum = board->other_ranks;
    for (unsigned i = 0; i < board->worker_count; i++) board_add_counts(&sum, &board->workers[i]);
    return sum;
}

Statistics board_statistics(void) { return board_counts().counts; }

uint64_t board_random_runs(void) {
    uint64_t runs = board->other_ranks.random_runs;
    for (unsigned i = 0; i < board->worker_count; i++) runs += board->workers[i].random_runs;
    return runs;
}

void board_erase_progress(void) { supervisor_erase_progress(); }
