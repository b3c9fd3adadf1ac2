// The engines that change inputs which are known to be interesting, and run the results quickly, as a fuzzer does.
// They serve programs with one thread.
#pragma once

#include "explore/inputs.h"
#include "explore/shares.h"

// Not if the user wants to see each run or query, or the program has threads.
bool mutation_is_possible(void);

void mutation_open(void);

// Mutation is to start from this input too; unless it is a seed, only if it is new. Call it at any time.
void mutation_offer(const Assignment *input, bool is_seed);

// A bit for each engine that has something to do.
unsigned mutation_ready_engines(void);

// Runs what has been offered and what other workers have found.
void mutation_catch_up(void);

// Works for about that long.
void mutation_work(Engine engine, double seconds);

// The newest input that has covered more of the application and has not been taken yet. False if there is none.
bool mutation_take_find(Assignment *input);

// Whether it has worked for as long without news as it took to come to the last.
bool mutation_has_stalled(void);

// For a worker that has just been forked, so that it goes its own way.
void mutation_reseed(uint64_t seed);
