// Which loops a thread is in. A state can recur only if each thread that moves meanwhile is in a loop that may bring
// its frame back as it was. A loop that counts cannot, so most threads are ruled out by their code alone.
#pragma once

#include "runtime/threads/thread.h"

enum {
    LOOP_MAY_RECUR = 1,
    LOOP_IS_OWN = 2,         // such a loop is in the program's code, and not in the JDK's
    LOOP_IS_ENDLESS = 4,     // and only an exception leaves one of those
    LOOP_RUNS_OWN_CODE = 32, // such a loop is the program's, or is calling the program
};

// The LOOP_ bits for all of its frames, but for those of the test runner.
unsigned thread_loops(const Thread *thread);

// Whether the frame itself is in a loop that has LOOP_MAY_RECUR.
bool frame_may_recur(const Frame *frame);

// Of all the loops that a frame is in, taken together.
typedef struct {
    bool *has_instruction; // by index
    bool *is_tally;        // by register: a local that they read only to compute its own next value
    bool has_tallies;
} LoopShape;

LoopShape loop_shape_of(const Frame *frame);
void loop_shape_free(LoopShape *shape);
