// Watches what a run compares. Where one side of a comparison stands in the input, it tries the other side there.
#pragma once

#include "explore/mutation/specimen.h"

// Also adds the texts that it sees to the words.
void operands_try(const Specimen *specimen);
