// What the natives of the platform's beans share.
#pragma once

#include "runtime/native.h"

#define MANAGEMENT "sun/management/VMManagementImpl"
#define HELPER "java/lang/VmManagement"

// The scheduling point before a look at the whole machine, which depends on every step of the other threads.
static inline bool begin_survey(Thread *thread) {
    return action_begin(thread, &(Action){ACTION_INSPECT, VISIBLE_ALWAYS}) != AWAIT_PENDING;
}

// For an answer that is true only where the search knows these FACT_s. If it does not yet, this path is given up.
static inline bool require_facts(uint32_t facts) {
    return !phase_is_analysis() || action_learn_fact(facts) || vm_stop(STOP_DISCARD);
}

// For an object that the asker is shown, which may have been another thread's alone.
static inline Ref published(Ref object) {
    if (object && phase_backtracks() && !object_is_shared(object)) object_share(object);
    return object;
}
