// What JDK 25 takes of each thread for HotSpotDiagnosticMXBean.dumpThreads.
#include "jdk/management/beans.h"
#include "jdk/management/platform_threads.h"
#include "jdk/management/stacks.h"
#include "runtime/classes/initialise.h"

#define SNAPSHOT "jdk/internal/vm/ThreadSnapshot"
#define LOCK SNAPSHOT "$ThreadLock"

// The ordinals of the JDK's BlockerLockType.
enum { PARKED_FOR, WAITING_TO_LOCK, WAITING_ON };

static Ref locks_of(const Thread *thread) {
    HeldMonitors held = {0};
    stack_monitors(thread, MAX_TRACE_DEPTH, &held);
    Ref locks = array_new(CLASS("[L" LOCK ";"), (int32_t)held.count);
    for (size_t i = 0; i < held.count; i++) {
        Ref lock = object_new(CLASS(LOCK));
        set_int(lock, OFFSET(LOCK, "depth"), (uint32_t)held.items[i].depth);
        set_reference(lock, OFFSET(LOCK, "obj"), published(held.items[i].object));
        set_element(locks, (int32_t)i, lock);
    }
    VECTOR_FREE(held);
    return locks;
}

static NativeStatus take_snapshot(Call *call) {
    Ref object = argument_reference(call, 0);
    if (!class_initialise(call->thread, CLASS(LOCK)) || !begin_census(call->thread)) return NATIVE_PENDING;
    const Thread *thread = thread_object_is_alive(object) ? thread_of_object(object) : NULL;
    if (!thread) return return_reference(call, 0);
    Wait wait = wait_of(thread);
    Ref snapshot = object_new(CLASS(SNAPSHOT));
    set_reference(snapshot, OFFSET(SNAPSHOT, "name"), get_reference(object, OFFSET("java/lang/Thread", "name")));
    set_int(snapshot, OFFSET(SNAPSHOT, "threadStatus"), (uint32_t)wait.status);
    set_reference(snapshot, OFFSET(SNAPSHOT, "stackTrace"), stack_elements(thread, MAX_TRACE_DEPTH));
    set_reference(snapshot, OFFSET(SNAPSHOT, "locks"), locks_of(thread));
    set_reference(snapshot, OFFSET(SNAPSHOT, "blockerObject"), published(wait.lock));
    set_int(snapshot, OFFSET(SNAPSHOT, "blockerTypeOrdinal"),
            wait.status == STATUS_BLOCKED ? WAITING_TO_LOCK
            : wait.is_monitor             ? WAITING_ON
                                          : PARKED_FOR);
    return return_reference(call, snapshot);
}

const NativeEntry thread_snapshot_natives[] = {{SNAPSHOT, "create", take_snapshot}, {0}};
