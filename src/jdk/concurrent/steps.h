// Entries that put methods of java.util.concurrent in fused sections (runtime/reduction/visibility.h).
#pragma once

#include "runtime/native.h"

#define CONCURRENT "java/util/concurrent/"

// One step, or part of the step that calls it. The _IN forms name the releases that have the method.
#define FUSED(class_name, signature) FUSED_IN(0, class_name, signature)
#define FUSED_IN(set, class_name, signature) \
    { CONCURRENT class_name, signature, .section = SECTION_FUSED, .releases = (set) }

// Begins a step, even within another section.
#define STEP(class_name, signature) STEP_IN(0, class_name, signature)
#define STEP_IN(set, class_name, signature) \
    { CONCURRENT class_name, signature, .section = SECTION_FUSED, .ends_fused_step = true, .releases = (set) }

// The same, with a native that only watches.
#define WATCHED_STEP(set, class_name, signature, native) \
    { CONCURRENT class_name, signature, native, .section = SECTION_FUSED, .ends_fused_step = true, .releases = (set) }

// Each of the method's own touches is a step, apart from what comes before and after it.
#define STEPWISE(class_name, signature) \
    { CONCURRENT class_name, signature, .section = SECTION_FUSED, .ends_fused_step = true, .is_stepwise = true }

// Ordinary code between two steps.
#define OUTSIDE(class_name, signature) OUTSIDE_IN(0, class_name, signature)
#define OUTSIDE_IN(set, class_name, signature) STEP_IF_IN(set, class_name, signature, NULL)

// The same, unless the native runs it as a step.
#define STEP_IF(class_name, signature, native) STEP_IF_IN(0, class_name, signature, native)
#define STEP_IF_IN(set, class_name, signature, native) \
    { CONCURRENT class_name, signature, native, .section = SECTION_OUTSIDE, .ends_fused_step = true, .releases = (set) }

// A native that runs its method as a fused section.
static inline NativeStatus run_fused(Call *call) {
    if (!(thread_top(call->thread)->flags & FRAME_SECTION)) action_end_fused_step();
    thread_push_bytecode(call->thread, call->method, call->arguments, SECTION_FUSED);
    return NATIVE_PENDING;
}

// A native that runs its method as ordinary code, whatever other entries or the caller say.
static inline NativeStatus run_unfused(Call *call) {
    if (thread_push_bytecode(call->thread, call->method, call->arguments, 0))
        thread_top(call->thread)->flags &= ~(uint32_t)SECTION_FUSED;
    return NATIVE_PENDING;
}
