// Standard input for the overlay: read to its end when first wanted, and then the same on every path and in every
// worker.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Lets the processes that are forked from now on all read the same.
void standard_input_share(void);

// NULL if the machine had to stop.
const uint8_t *standard_input(size_t *size);

// Outside an analysis. A read that blocked would stop every green thread, so the current one sleeps until the
// descriptor has input. False until then.
bool thread_await_input(int descriptor);
