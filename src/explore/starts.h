// The two states that a run can start from. The cold one is the program's real start. The warm one is what earlier
// runs have left behind, with their classes initialised and their caches filled, and it may lie just before the input
// is first used. It is much quicker, and proves nothing.
#pragma once

#include "machine/machine.h"

// `cold` must stay at its address. Use it only after starts_set_warm_aside, which may change it.
void starts_open(Mark *cold);

// Takes the machine to the warm state, or to the cold one if there is none. No other mark is valid afterwards.
void starts_go_warm(void);

// How often that has happened.
uint64_t starts_warm_count(void);

// Makes the present state, which came from the warm one and holds no terms, the warm one.
void starts_keep_warm(void);

void starts_forget_warm(void);

// Says whether the machine has been at the warm state since the last call. It is then at the cold one.
bool starts_set_warm_aside(void);
