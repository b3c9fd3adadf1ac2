#include "check/one_path.h"

#include "check/check.h"
#include "check/common/search.h"
#include "machine/knowledge.h"
#include "search/supervisor.h"

enum { MOST_STEPS = 100000 };

static uint32_t *choices_made;

// The move of the next thread after `last`, unless all of them need time to stand still or a spurious wake-up.
static Move next_in_turn(const Moves *moves, unsigned last) {
    const Move *first = NULL;
    VECTOR_EACH (move, *moves) {
        if (move->is_stall || move->is_spurious) continue;
        if (move->thread > last) return *move;
        if (!first) first = move;
    }
    return first ? *first : moves->items[0];
}

static Stop follow_from_origin(void) {
    Moves moves = {0};
    Move move = FIRST_MOVE;
    machine_set_origin();
    knowledge_open();
    knowledge_load();
    Stop stop = machine_step(move);
    if (stop_continues(stop)) machine_set_root();
    for (unsigned steps = 0; stop_continues(stop) && steps < MOST_STEPS && !limits_met(); steps++) {
        moves.count = 0;
        machine_moves(&moves);
        if (!moves.count) break;
        *choices_made += machine_choice_count() != 0;
        move = next_in_turn(&moves, move.thread);
        stop = machine_step(move);
    }
    VECTOR_FREE(moves);
    return stop;
}

static bool follow(Error *refusal) {
    (void)refusal;
    Stop stop = machine_run_to_origin();
    return (stop == STOP_ORIGIN ? follow_from_origin() : stop) == STOP_EXIT;
}

bool check_one_path(const Launch *launch, const CheckOptions *options, uint32_t *choices) {
    static CheckOptions plain;
    plain = *options;
    plain.races = false;
    Launch patient = *launch;
    patient.timeouts = TIMEOUTS_LAST;
    choices_made = choices;
    limits_start(options->time_limit, options->memory_limit, options->neighbours);
    if (!check_open(&patient, &plain, &(Error){0})) return false;
    Outcome outcome = supervise(&(Work){.run = follow});
    return outcome.has_finished && !outcome.is_refused;
}
