// Keeps the work that was put off, with the best piece last.
#include "explore/put_off.h"

#include <math.h>

static const double URGENT_SHARE = 0.3, SHARE = 0.1;
static const float COST_WITHOUT_GOAL = 100;

static VECTOR(PutOff) waiting;

// For a branch of the application's own that has never been taken.
static bool is_urgent(const PutOff *work) {
    const Goal *goal = work->node ? goal_at(tree_node(work->node)->goal) : NULL;
    return goal && !goal->is_reached && tree_node(work->node)->fork == FORK_TWO_WAY &&
           goal->application.at == goal->innermost.at && frontier_stage_weight(work->node) == 1;
}

static float cost_of(const PutOff *work) {
    return powf(SLOWER, (float)work->tier) * (work->node ? frontier_cost(work->node) : COST_WITHOUT_GOAL) *
           (is_urgent(work) ? 1.0F : SLOWER);
}

static void move_best_to_end(size_t first) {
    for (size_t i = first; i + 1 < waiting.count; i++) {
        PutOff work = waiting.items[i];
        if (cost_of(&work) >= cost_of(&VECTOR_LAST(waiting))) continue;
        waiting.items[i] = VECTOR_LAST(waiting);
        VECTOR_LAST(waiting) = work;
    }
}

void put_off(PutOff work) {
    VECTOR_PUSH(waiting, work);
    if (waiting.count > 1) move_best_to_end(waiting.count - 2);
}

size_t put_off_count(void) { return waiting.count; }

bool put_off_is_due(double spent, double seconds) {
    const PutOff *next = &VECTOR_LAST(waiting);
    return spent + next->seconds / 3 < (is_urgent(next) ? URGENT_SHARE : SHARE) * seconds;
}

PutOff put_off_take(void) {
    PutOff work = VECTOR_POP(waiting);
    move_best_to_end(0);
    return work;
}

void put_off_forget(void) { waiting.count = 0; }

void put_off_keep(uint64_t deal, bool half) {
    size_t kept = 0;
    VECTOR_EACH (work, waiting)
        if (is_dealt(work->node ? work->node : work->input, deal, half)) waiting.items[kept++] = *work;
    waiting.count = kept;
}
