// Records what application code does, line by line, while a known path is run again.
#pragma once

#include "machine/result.h"

// Appends to the step's events until `tracer_end`. One that has some already is the first of a replay,
// and goes on from the origin.
void tracer_begin(Step *step);
void tracer_end(void);

// A step of the path is made without being traced.
void tracer_skip_step(void);

// Says of the events what shows only at the end, which the machine is at: what is shared, and which throw failed.
void tracer_conclude(Finding *finding);
