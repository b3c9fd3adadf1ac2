// Facts (FACT_ in runtime/vm.h) that a round has met, and that turn a short cut off from the next round on.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Whether the search knows it already.
bool facts_learn(uint32_t fact);

// Whether this process has run the program under a short cut that it then found to be wrong for it.
bool facts_are_lacking(void);
