// Counts and writes the coverage of the application's classes, and prints a trace of instructions.
#pragma once

#include "base/error.h"

#include <stdint.h>

// The directions of branches that were taken. `total`, if not NULL, receives how many the loaded classes have.
uint64_t coverage_count(uint64_t *total);

// `source_path`, which may be NULL, has the folders in which source files are looked for.
bool coverage_write_lcov(const char *file, const char *source_path, Error *error);

// From now on, marks each instruction that runs, as line coverage needs; and prints it if asked to.
void trace_instructions(bool prints);
