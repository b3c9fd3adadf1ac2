// The engines that change inputs which are known to be interesting, and run the results quickly, as a fuzzer does.
// They serve programs with one thread.
#pragma once

#include "explore/inputs.h"
#include "explore/shares.h"

// `error` receives the reason if a result cannot be written.
void mutation_open(Error *error);

// Mutation is to start from this input too. Call it at any time.
void mutation_offer(const Assignment *input);

// A bit for each engine that has something to do.
unsigned mutation_ready_engines(void);

// Runs what has been offered and what other workers have found. False if something could not be written.
bool mutation_catch_up(void);

// Works for about that long. False if something could not be written.
bool mutation_work(Engine engine, double seconds);

// The newest input that has covered more of the application and has not been taken yet. False if there is none.
bool mutation_take_find(Assignment *input);

// Whether it has worked for as long without news as it took to come to the last.
bool mutation_has_stalled(void);

// For a worker that has just been forked, so that it goes its own way.
void mutation_reseed(uint64_t seed);
