// Passages: moves in which time goes by although threads could run. Without them, a wait beside busy threads would
// never expire under `--timeouts last`, and a loop that watches the clock would need a step for each tick.
//
// There are three. The running threads only go round (machine_find_idle_passage). They have all computed for as long as
// a wait lasts. Or one goes round until a deadline of its own, which then counts like that of a timed wait.
#pragma once

#include "machine/machine.h"

// Call after a step that ran that many instructions.
void idling_count_work(const Thread *thread, uint64_t instructions);

// The passage that work has earned, or the step of a thread that work has held up for too long. If it adds one, that is
// the only move.
bool idling_add_earned_move(Moves *moves);

void idling_add_loop_deadlines(Moves *moves);

// Makes such a move.
void idling_pass(Move move);
