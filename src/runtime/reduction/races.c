#include "runtime/reduction/races.h"

#include "runtime/observers.h"
#include "runtime/traits.h"

static bool can_race(const Thread *thread, Touch access) {
    const Method *method = thread_acting_frame(thread)->method;
    return !(access.mode & ACCESS_SYNCHRONISING) && !(thread_top(thread)->flags & FRAME_SECTION) &&
           !(method->traits & TRAIT_RACES_BY_DESIGN) && !(class_of(access.object)->traits & TRAIT_NEVER_READ) &&
           !observers_excuse_race(method);
}

static bool conflicts(const Pending *one, const Pending *other) {
    return other->may_race && other->object == one->object && (one->is_write || other->is_write) &&
           other->offset < one->offset + one->size && one->offset < other->offset + other->size;
}

void races_note_rest(Thread *thread, Touch access) {
    if (!can_race(thread, access)) return;
    thread->state.pending.may_race = true;
    FOR_EACH_LIVE (i) {
        if (vm.threads[i] == thread || !conflicts(&thread->state.pending, &vm.threads[i]->state.pending)) continue;
        vm.racing_thread = vm.threads[i];
        vm.stop = STOP_RACE;
    }
}
