// The machines that search the tests: this one, and under `mpirun` those of the other ranks. A host's number is its
// rank. Each test is searched on one of them.
#pragma once

#include "base/error.h"
#include "cli/junit/lanes.h"
#include "cli/junit/search.h"

// Meets the other ranks. False, with the reason, if one has another program or other options.
bool hosts_open(Error *error);

size_t hosts_count(void);
Capacity host_capacity(size_t host);

// The ticket comes back with the search.
void host_start(size_t host, uint64_t ticket, const TestOrder *order);

// False if no search has ended within a moment.
bool hosts_await(uint64_t *ticket, TestSearch *search);

// Sends the other ranks home. Not after an interrupt, when they may be gone.
void hosts_close(void);

// For each rank but the first: searches what that one orders. False if it was interrupted.
bool host_serve(void);
