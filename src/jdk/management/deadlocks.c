// ThreadMXBean's search for threads that wait for each other's locks, be it with a timeout or interruptibly.
//
// Asking costs a search one scheduling point. Threads rest before each contended lock, so if a real run has a cycle at
// this point, some path has its threads resting there. Only such a path needs to know whether they have begun to wait.
#include "jdk/management/beans.h"
#include "jdk/management/platform_threads.h"

static Thread *awaited_by(const Thread *thread, bool with_synchronizers) {
    Wait wait = wait_of(thread);
    bool counts = wait.status == STATUS_BLOCKED || (with_synchronizers && !wait.is_monitor);
    if (!counts || !wait.owner || wait.owner == thread->state.object || thread_object_is_virtual(wait.owner))
        return NULL;
    return thread_of_object(wait.owner);
}

// Each thread waits for at most one other. As on HotSpot, those by which a cycle was first reached are listed with it.
static void find_cycles(Threads *found, bool with_synchronizers) {
    uint32_t *met_in_walk = allocate(vm.state.thread_count * sizeof *met_in_walk);
    const Threads *threads = platform_threads();
    for (uint32_t walk = 1; walk <= threads->count; walk++) {
        size_t earlier_count = found->count;
        Thread *thread = threads->items[walk - 1];
        for (; thread && !met_in_walk[thread->index]; thread = awaited_by(thread, with_synchronizers)) {
            met_in_walk[thread->index] = walk;
            VECTOR_PUSH(*found, thread);
        }
        if (!thread || met_in_walk[thread->index] != walk) found->count = earlier_count;
    }
    free(met_in_walk);
}

static NativeStatus find_deadlocked(Call *call, bool with_synchronizers) {
    static Threads found;
    if (!begin_survey(call->thread)) return NATIVE_PENDING;
    found.count = 0;
    find_cycles(&found, with_synchronizers);
    if (!found.count) return return_reference(call, 0);
    if (!require_facts(FACTS_OF_STATUS)) return NATIVE_PENDING;
    Ref objects = array_new(CLASS("[Ljava/lang/Thread;"), (int32_t)found.count);
    for (size_t i = 0; i < found.count; i++) set_element(objects, (int32_t)i, found.items[i]->state.object);
    return return_reference(call, objects);
}

static NativeStatus on_monitors(Call *call) { return find_deadlocked(call, false); }
static NativeStatus on_any_locks(Call *call) { return find_deadlocked(call, true); }

const NativeEntry deadlock_natives[] = {
    {THREAD_BEAN, "findMonitorDeadlockedThreads0", on_monitors},
    {THREAD_BEAN, "findDeadlockedThreads0", on_any_locks},
    {0},
};
