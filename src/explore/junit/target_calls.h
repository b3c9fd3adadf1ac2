// The part of a generated test that calls a fuzz target or a parameterized test on the current input.
#pragma once

#include <stdio.h>

// An expression, which needs the helpers of helpers.h.
void target_write_call(FILE *out);
