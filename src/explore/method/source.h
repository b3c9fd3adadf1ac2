// The script of the last concrete run as Java. Each statement has a line of its own, which begins with `indent`.
#pragma once

#include "explore/method/plan.h"
#include "machine/result.h"

#include <stdio.h>

// Adds to its values an expression for each parameter that was built, and one for the receiver. Nothing without
// --method.
void method_describe_arguments(Finding *finding);

// False if a test of that size might not fit into one Java method.
bool method_fits_a_test(void);

// A variable for each argument. If the run ended while it built them, the statement that it ended in.
void method_write_arguments(FILE *out, Dialect dialect, const char *indent);

// The expression that calls the method with those variables.
const char *method_call_source(Dialect dialect);

// On those variables, and on one called `result`. Gives how many it wrote.
unsigned method_write_assertions(FILE *out, Dialect dialect, const char *indent);
