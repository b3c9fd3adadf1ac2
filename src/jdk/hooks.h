// The host's side of what Verify keeps.
#pragma once

#include <stdint.h>

// The counters, values and bits that the program has stored.
void hooks_each_counter(void (*visit)(const char *name, int32_t value, void *context), void *context);

// Keeps each path's output for Verify.printPathOutput. Call it once `vm.output` is set.
void hooks_record_path_output(void);
