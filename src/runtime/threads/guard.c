#include "runtime/threads/guard.h"

#include "runtime/classes/initialise.h"
#include "runtime/classes/loader.h"

#define INTERRUPTED OFFSET("java/lang/Thread", "interrupted")

bool thread_is_interrupted(const Thread *thread) { return get_byte(thread->state.object, INTERRUPTED); }

Touch interrupt_flag_of(const Thread *thread, unsigned mode) {
    return (Touch){thread->state.object, INTERRUPTED, mode};
}

static bool is_first_in_line(const Thread *thread, Ref object) {
    for (uint32_t i = 0; thread->state.rank && i < vm.state.thread_count; i++) {
        const ThreadState *other = &vm.threads[i]->state;
        if (other->guard.object == object && other->rank && other->rank < thread->state.rank) return false;
    }
    return true;
}

bool guard_holds(const Thread *thread, const Guard *guard) {
    switch ((GuardKind)guard->kind) {
    case GUARD_NONE: return true;
    case GUARD_MONITOR: return !header_of(guard->object)->owner;
    case GUARD_CLASS: return !class_initialiser(guard->object);
    case GUARD_JOIN: return !get_long(guard->object, OFFSET("java/lang/Thread", "eetop"));
    case GUARD_PERMIT: return thread->state.has_permit;
    case GUARD_ZERO: return !get_int(guard->object, guard->offset) && is_first_in_line(thread, guard->object);
    case GUARD_POSITIVE: return (int32_t)get_int(guard->object, guard->offset) > 0;
    case GUARD_NOT_NULL: return get_reference(guard->object, guard->offset);
    case GUARD_SLEEP:
    case GUARD_WAIT_SET: break;
    }
    return false;
}

bool thread_would_lose_permit(const Thread *thread) {
    const ThreadState *state = &thread->state;
    if (LIKELY(!state->has_permit) || !(vm.facts & FACT_OWN_PERMITS)) return false;
    if (state->pending.kind == ACTION_FILE) return false; // it waits in a system call
    return state->guard.kind >= GUARD_ZERO || (state->guard.kind == GUARD_WAIT_SET && state->rank);
}

bool thread_can_run(const Thread *thread) {
    const ThreadState *state = &thread->state;
    return state->is_alive && !state->is_suspended && !thread_lacks_carrier(thread) &&
           (!state->has_attempted || guard_holds(thread, &state->guard) || thread_would_lose_permit(thread) ||
            (state->guard.interruptible && thread_is_interrupted(thread)));
}
