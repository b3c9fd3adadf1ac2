// The parts of a generated test that run a program's `main` on the current input.
#pragma once

#include <stdio.h>

// What a test class declares for those: `folder` and `input`.
extern const char JUNIT_FIELDS[];

// A statement on a line of its own, if standard input is symbolic.
void junit_write_standard_input(FILE *out, const char *indent);

// An expression. For a fuzz target it makes the driver's calls.
void junit_write_main_call(FILE *out);
