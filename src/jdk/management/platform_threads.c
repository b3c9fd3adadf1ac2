#include "jdk/management/platform_threads.h"

#include "jdk/management/beans.h"

#define THREAD "java/lang/Thread"

static bool is_listed(Ref object) { return thread_object_is_alive(object) && !thread_object_is_virtual(object); }

const Threads *platform_threads(void) {
    static Threads threads;
    threads.count = 0;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        if (is_listed(vm.threads[i]->state.object)) VECTOR_PUSH(threads, vm.threads[i]);
    }
    return &threads;
}

Thread *platform_thread_with_id(int64_t id) {
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        Ref object = vm.threads[i]->state.object;
        if ((int64_t)get_long(object, OFFSET(THREAD, "tid")) == id && is_listed(object)) return vm.threads[i];
    }
    return NULL;
}

bool begin_census(Thread *asker) { return require_facts(FACT_THREAD_LIVES) && begin_survey(asker); }

static Ref monitor_owner(Ref object) {
    return header_of(object)->owner ? vm.threads[header_of(object)->owner - 1]->state.object : 0;
}

static Ref synchronizer_owner(Ref object) {
    return object_is_instance(object, CLASS(OWNABLE)) ? get_reference(object, OFFSET(OWNABLE, "exclusiveOwnerThread"))
                                                      : 0;
}

Wait wait_of(const Thread *thread) {
    const ThreadState *state = &thread->state;
    Wait wait = {thread_live_status(state)};
    if (wait.status == STATUS_RUNNABLE) return wait;
    GuardKind kind = state->guard.kind;
    wait.lock =
        kind == GUARD_PERMIT ? get_reference(state->object, OFFSET(THREAD, "parkBlocker")) : state->guard.object;
    wait.is_monitor = kind == GUARD_MONITOR || (kind == GUARD_WAIT_SET && !state->rank);
    wait.owner = wait.is_monitor ? monitor_owner(wait.lock) : synchronizer_owner(wait.lock);
    return wait;
}
