// Lets each worker learn of the specimens that the others keep.
#pragma once

#include "explore/mutation/specimen.h"

// Before the first worker is forked. Until then nothing is given.
void exchange_open(void);

void exchange_give(const Specimen *specimen);

// The next one that another process has given. False if there is none yet.
bool exchange_take(Specimen *specimen);
