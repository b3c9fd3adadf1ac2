// The time and memory that a run may take, and which limit has stopped it. Its processes share the latter.
#pragma once

#include <stdint.h>

typedef enum { LIMIT_NONE, LIMIT_TIME, LIMIT_MEMORY, LIMIT_INTERRUPT } Limit;

// The JDK's image and the solver take about half of this, so a lower limit on real memory would leave no room to work.
// The sanitizers multiply the need.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define LEAST_MEMORY_CEILING (UINT64_C(4) << 30)
#else
#define LEAST_MEMORY_CEILING (UINT64_C(128) << 20)
#endif

// Starts the clock. Call it before any fork. 0 seconds are no limit, and 0 bytes the default of resources.h.
void limits_start(double seconds, uint64_t bytes, unsigned neighbours);

double limits_elapsed(void);

// Infinite if there is no limit.
double limits_time(void);

// How far a stage of the run may go past the time limit to save what it has. Two stages stay within a tenth.
double limits_overtime(void);

uint64_t limits_memory(void);

// The resident memory at which the run's processes are killed.
uint64_t limits_memory_ceiling(void);

// Asks every process to stop. The first limit stays.
void limits_note(Limit limit);
Limit limits_met(void);

// "the time limit of 5 s was reached". The text has the same address in every process.
const char *limit_reason(Limit limit);
