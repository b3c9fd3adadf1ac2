// The searches that look for errors without covering everything: bounded preemptions, PCT and random walks.
#pragma once

#include <stdbool.h>
#include <stdint.h>

void hunt_begin_round(void);

// Does some of what the options ask for, until about `until`. False when they ask for no more.
bool hunt_run(uint64_t until);
