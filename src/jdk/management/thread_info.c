// Takes the ThreadInfo of threads, all at one moment. The JDK's constructor then runs on the parts.
#include "jdk/management/beans.h"
#include "jdk/management/glimpses.h"
#include "jdk/management/platform_threads.h"
#include "jdk/management/stacks.h"
#include "runtime/classes/initialise.h"
#include "runtime/threads/history.h"

#define INFO "java/lang/management/ThreadInfo"
#define OBJECTS CLASS("[Ljava/lang/Object;")

enum { PART_THREAD, PART_LOCK, PART_OWNER, PART_NUMBERS, PART_STACK, PART_MONITORS, PART_DEPTHS, PART_OWNED, PARTS };
enum { NUMBER_STATUS, NUMBER_BLOCKINGS, NUMBER_WAITS, NUMBERS };

typedef struct {
    Ref ids; // or 0 for all threads
    int32_t most_frames;
    bool with_monitors, with_synchronizers;
} Request;

static void add_monitors(Ref parts, const Thread *thread, int32_t most_frames) {
    HeldMonitors held = {0};
    stack_monitors(thread, most_frames, &held);
    Ref monitors = array_new(OBJECTS, (int32_t)held.count),
        depths = primitive_array_new('I', NULL, (int32_t)held.count);
    for (uint32_t i = 0; i < held.count; i++) {
        set_element(monitors, (int32_t)i, published(held.items[i].object));
        set_int(depths, ARRAY_DATA + i * CELL_SIZE, (uint32_t)held.items[i].depth);
    }
    set_element(parts, PART_MONITORS, monitors);
    set_element(parts, PART_DEPTHS, depths);
    VECTOR_FREE(held);
}

typedef VECTOR(Ref) Synchronizers;

// No thread keeps a list of all that it owns.
static void find_owned(Synchronizers *owned) {
    const Class *ownable = CLASS(OWNABLE);
    for (Ref object = MOVABLE_START; object < heap_tops.top; object += object_size(object)) {
        if (object_is_instance(object, ownable) && get_reference(object, OFFSET(OWNABLE, "exclusiveOwnerThread")))
            VECTOR_PUSH(*owned, object);
    }
}

static Ref owned_by(const Thread *thread, const Synchronizers *all) {
    Synchronizers own = {0};
    VECTOR_EACH (sync, *all) {
        if (get_reference(*sync, OFFSET(OWNABLE, "exclusiveOwnerThread")) == thread->state.object)
            VECTOR_PUSH(own, *sync);
    }
    Ref array = array_new(OBJECTS, (int32_t)own.count);
    for (size_t i = 0; i < own.count; i++) set_element(array, (int32_t)i, published(own.items[i]));
    VECTOR_FREE(own);
    return array;
}

static Ref parts_of(const Thread *thread, const Request *request, const Synchronizers *owned) {
    Wait wait = wait_of(thread);
    // Counts that are no part of the state must not get into it. Reading them makes them part of it.
    History history = !phase_backtracks() || history_is_state() ? thread->state.history : (History){0};
    int64_t numbers[NUMBERS] = {wait.status, history.blockings, history.waits};
    Ref parts = array_new(OBJECTS, PARTS);
    set_element(parts, PART_THREAD, thread->state.object);
    set_element(parts, PART_LOCK, published(wait.lock));
    set_element(parts, PART_OWNER, wait.owner);
    set_element(parts, PART_NUMBERS, primitive_array_new('J', numbers, NUMBERS));
    set_element(parts, PART_STACK, stack_elements(thread, request->most_frames));
    if (request->with_monitors) add_monitors(parts, thread, request->most_frames);
    if (request->with_synchronizers) set_element(parts, PART_OWNED, owned_by(thread, owned));
    return parts;
}

static const Thread *thread_asked_for(Ref ids, int32_t index) {
    return platform_thread_with_id((int64_t)get_long(ids, ARRAY_DATA + (uint32_t)index * sizeof(int64_t)));
}

// `infos` is the array to fill, or 0 for a new one.
static NativeStatus take_infos(Call *call, Request request, Ref infos) {
    Thread *asker = call->thread;
    if (!class_initialise(asker, CLASS(INFO)) || !class_initialise(asker, CLASS(HELPER)) || !begin_census(asker))
        return NATIVE_PENDING;
    const Threads *all = platform_threads();
    int32_t count = request.ids ? array_length(request.ids) : (int32_t)all->count;
    Synchronizers owned = {0};
    if (request.with_synchronizers) find_owned(&owned);
    if (request.most_frames < 0 || request.most_frames > MAX_TRACE_DEPTH) request.most_frames = MAX_TRACE_DEPTH;
    if (!infos) infos = array_new(CLASS("[L" INFO ";"), count);
    Ref parts = array_new(OBJECTS, count);
    for (int32_t i = 0; i < count; i++) {
        const Thread *thread = request.ids ? thread_asked_for(request.ids, i) : all->items[i];
        if (!thread) continue;
        Ref info = object_new(CLASS(INFO));
        glimpse_mark(info, thread);
        set_element(infos, i, info);
        set_element(parts, i, parts_of(thread, &request, &owned));
    }
    VECTOR_FREE(owned);
    call->arguments[0] = infos;
    call->arguments[1] = parts;
    return call_instead(call, METHOD(HELPER, "constructInfos"));
}

static NativeStatus without_locks(Call *call) {
    return take_infos(call, (Request){argument_reference(call, 0), argument_int(call, 1)}, argument_reference(call, 2));
}

static NativeStatus with_locks(Call *call) {
    Request request = {argument_reference(call, 0), argument_int(call, 3), argument_int(call, 1),
                       argument_int(call, 2)};
    return take_infos(call, request, 0);
}

// The times of waits are not measured, which -1 says.
static NativeStatus construct(Call *call) {
    const Ref *parts = array_data(argument_reference(call, 1));
    const Slot *numbers = array_data(parts[PART_NUMBERS]), unknown = UINT64_MAX;
    // clang-format off
    Slot arguments[] = {
        call->arguments[0], parts[PART_THREAD], numbers[NUMBER_STATUS], parts[PART_LOCK], parts[PART_OWNER],
        numbers[NUMBER_BLOCKINGS], 0, unknown, 0, numbers[NUMBER_WAITS], 0, unknown, 0,
        parts[PART_STACK], parts[PART_MONITORS], parts[PART_DEPTHS], parts[PART_OWNED],
    };
    // clang-format on
    memcpy(call->arguments, arguments, sizeof arguments);
    return call_instead(call, METHOD(INFO, "<init>(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ"
                                           "[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V"));
}

const NativeEntry thread_info_natives[] = {
    {THREAD_BEAN, "getThreadInfo1", without_locks},
    {THREAD_BEAN, "dumpThreads0", with_locks},
    {HELPER, "constructInfo", construct},
    {0},
};
