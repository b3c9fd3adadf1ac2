// Stacks in the short report, with the frames that are not the program's own folded.
#pragma once

#include "report/report.h"

// From the text of printStackTrace, without its first line.
void print_stack_trace(Report *report, const Finding *finding);

// Each live thread of a deadlock or hang, with what it waits for and where.
void print_standstill(Report *report, const Finding *finding);
