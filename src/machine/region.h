// A small search of the states that follow the present one, apart from the time. It looks for a sink: states that all
// lead to each other, and to no other. It gives up at the first sign that there is a way on, so it is cheap where there
// is. Unforced events are no way on, and are left out. Call it within a trial.
#pragma once

#include "base/map.h"
#include "machine/machine.h"

enum { ALL_THREADS = -1 };

typedef struct {
    int thread;        // the only one that moves, or ALL_THREADS
    bool has_timeouts; // any wait may expire; otherwise only one whose time is up
    uint64_t salt;     // under which answers are remembered, or 0 for none
    bool needs_runner; // a state in which all threads wait counts as a way on
    bool has_left_out; // set by a step that a search would make in other ways too, or at other times
    int64_t budget;    // in plain transitions; searches use it up
} Scope;

typedef enum { REGION_OPEN, REGION_TOO_LARGE, REGION_CLOSED } Extent;

typedef struct {
    Fingerprint key;
    uint64_t movers; // of the steps from it
    bool reads_clock;
} RegionState;

typedef struct {
    VECTOR(RegionState) states; // in the order in which they were found
    Map numbers;                // of each key, from 1
    size_t sink;                // the first state of the sink, which has all later ones too
    uint64_t movers;            // within the sink
    bool reads_clock;
} Region;

static inline uint64_t mover_bit(uint32_t thread) { return UINT64_C(1) << thread % 64; }

// The name of the present state.
Fingerprint region_key(const Scope *scope);

// Whether the present state could be in a sink, by what is remembered and by the loops that its threads are in. This
// one needs no trial.
bool region_may_close(const Scope *scope);

// If it finds one, the machine is left in it.
Extent region_find_sink(Scope *scope, Region *region);

// Goes through all states, and not just up to the first sink. The machine is left where it was if they are closed.
Extent region_close(Scope *scope);

bool region_sink_has(const Region *region, Fingerprint key);

// Within a sink: lets each thread that is about to wait get there, so that none is left holding a reading of the clock.
// False if they leave it after all, which a deadline that is in no state can bring about.
bool region_come_to_rest(void);

// Whether the threads, which are in a sink now, would only go round at a time that much later too. `is_thorough` asks
// it of every schedule, and not just of one.
Extent region_outlasts(Scope *scope, int64_t nanoseconds, bool is_thorough);

// The same after some thousand steps in which the clock really runs, as a loop may add up the time that its waits took.
Extent region_outlasts_tour(const Scope *scope);

// From now on the sink's states are taken to be open under that salt, so that nobody looks through it again.
void region_retire_sink(const Scope *scope, const Region *region);

void region_free(Region *region);

// Call when fingerprints get another meaning.
void region_forget_all(void);
