// What the searches may know of the threads' actions.
#include "machine/machine.h"
#include "runtime/classes/application.h"
#include "runtime/ordering/weak_access.h"
#include "runtime/threads/far_waits.h"
#include "runtime/threads/guard.h"
#include "runtime/threads/loops.h"

// A step after which no other thread may run is only the first part of one.
Footprint machine_last_step(void) {
    return stop_continues(vm.stop) && !vm.state.exclusive ? gate.footprint : FOOTPRINT_ALL;
}

Fingerprint machine_steady_fingerprint(Lags *lags) {
    VECTOR_PUSH(*lags, vm.state.stalled);
    VECTOR_PUSH(*lags, vm.state.drift);
    FOR_EACH_LIVE (i) {
        const Thread *thread = vm.threads[i];
        if (!thread_can_time_out(thread) || thread_is_due(thread) ||
            far_wait_magnitude(thread->state.guard.nanoseconds))
            continue;
        VECTOR_PUSH(*lags, thread->state.drift_at_wait);
        VECTOR_PUSH(*lags, vm.state.drift - thread->state.drift_at_wait);
    }
    return state_hash_steady();
}

Fingerprint machine_forgetful_fingerprint(Lags *lags) {
    VECTOR_PUSH(*lags, vm.state.stalled);
    // A far deadline is not in the fingerprint, so a state that has come nearer to it must still be explored.
    VECTOR_PUSH(*lags, vm.state.lateness - vm.state.now);
    return state_hash_forgetful();
}

bool machine_may_recur(unsigned thread) { return thread_loops(vm.threads[thread]) & LOOP_MAY_RECUR; }

unsigned machine_runnable_threads(void) {
    unsigned count = 0;
    FOR_EACH_LIVE (i) count += thread_can_run(vm.threads[i]);
    return count;
}

Footprint machine_pending_footprint(unsigned thread) {
    const Pending *pending = machine_pending(thread);
    if (action_traits(pending->kind)->is_global) return FOOTPRINT_ALL;
    return pending->object ? footprint_of_cell(pending->object + pending->offset, pending->is_write)
                           : (Footprint){0, 0};
}

bool machine_rests_in_application(unsigned thread) {
    const Thread *resting = vm.threads[thread];
    return resting->state.depth && class_is_of_application(thread_top(resting)->method->owner);
}

bool machine_choice_is_weak(void) {
    const char *name = vm.state.choice_count ? vm.state.choice_name : "";
    return !strcmp(name, CHOICE_OF_READ) || !strcmp(name, CHOICE_OF_WRITE);
}

const char *machine_choice_id(void) {
    const Pending *pending = &vm.current->state.pending;
    if (vm.state.choice_count) return vm.state.choice_name;
    if ((pending->kind == ACTION_ACCESS || pending->kind == ACTION_BULK_ACCESS) && pending->object) {
        if (header_of(pending->object)->flags & OBJECT_STATICS) return "SHARED_CLASS";
        if (class_is_array(class_of(pending->object))) return "SHARED_ARRAY";
    }
    return action_traits(pending->kind)->id;
}
