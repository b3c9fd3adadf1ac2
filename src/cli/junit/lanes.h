// The searches that run side by side on this machine. A lane is a process that carries out one order at a time, and
// keeps its servers (servers.h) for the next.
#pragma once

#include "base/packed.h"

// What a machine has for its searches. Each takes one or more slots, and that share of the workers and the memory.
typedef struct {
    unsigned slots, workers;
    uint64_t memory;
} Capacity;

Capacity lanes_capacity(void);

// Gives the packed TestOrder to an idle lane, or to a new one. The ticket comes back with the reply.
void lanes_start(uint64_t ticket, Packed order);

// False if no search has ended within that time, or a signal has come.
bool lanes_await(int milliseconds, uint64_t *ticket, Bytes *reply);

// Kills the searches that still run. No process is left afterwards.
void lanes_end(void);
