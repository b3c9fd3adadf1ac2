// Looks for errors without proving anything: bounded searches and random runs.
#pragma once

#include <stdbool.h>
#include <stdint.h>

void hunt_begin_round(void);

// One random run, or a piece of a bounded search. False when the options ask for no more.
bool hunt_run(void);

// Under `auto`, hunts get a share of the exhaustive search's work as credit. True if that is now worth interrupting it
// for; the cost of the interruption is then paid.
bool hunt_earn(uint64_t work, bool is_stuck);
bool hunt_has_credit(void);

// Of a search that makes only random runs.
bool hunt_is_half_over(void);
