// The time and memory that a run may take, and which limit has stopped it. Its processes share the latter.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { LIMIT_NONE, LIMIT_TIME, LIMIT_TURN, LIMIT_MEMORY, LIMIT_INTERRUPT } Limit;

// The JDK's image and the solver take about half of this, so a lower limit on real memory would leave no room to work.
// The sanitizers multiply the need.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define LEAST_MEMORY_CEILING (UINT64_C(4) << 30)
#else
#define LEAST_MEMORY_CEILING (UINT64_C(128) << 20)
#endif

// Starts the clock. Call it before any fork. 0 seconds are no limit, and 0 bytes the default of resources.h.
void limits_start(double seconds, uint64_t bytes, unsigned neighbours);

// A search stops after that many seconds too, but has until the time limit to describe what it has found. 0 is never.
void limits_set_turn(double seconds);
double limits_turn(void); // infinite if there is none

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

// The memory limit has cut something off, even if the search goes on in another way.
void limits_note_full_memory(void);
bool limits_memory_was_full(void);

// "the time limit of 5 s was reached". The text has the same address in every process.
const char *limit_reason(Limit limit);
