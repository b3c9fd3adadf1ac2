// Decides where a step of the debugger's ends.
#pragma once

#include "debug/type_ids.h"
#include "runtime/threads/thread.h"

typedef enum { STEP_BYTECODE, STEP_LINE } StepSize;
typedef enum { STEP_INTO, STEP_OVER, STEP_OUT } StepDepth;

typedef struct {
    uint32_t thread; // its index
    StepSize size;
    StepDepth direction;
    // Where it starts from.
    uint32_t depth; // 0 if the thread has no frame yet
    uint64_t began; // the moment at which that frame did, or 0 if it has not run
    int line;
    bool is_in_native;
} Stepping;

// From where the thread is now.
void stepping_start(Stepping *step, const Thread *thread);

typedef enum { STEP_GOES_ON, STEP_ENTERS_CALL, STEP_ENDS } StepProgress;

// The thread has come to a bytecode. A step ends in a call that it enters only if the class filters allow.
StepProgress stepping_progress(const Stepping *step, const Thread *thread, Location location);
