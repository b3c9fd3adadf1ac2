// Records what application code does, line by line, while a known path is run again.
#pragma once

#include "machine/result.h"

// Appends to the step's events until `tracer_end`. An instruction hook that is already set goes on being called.
void tracer_begin(Step *step);
void tracer_end(void);

// Works out which events concern something that several threads of the trace use.
void tracer_mark_shared(Finding *finding);
