// ThreadMXBean's lists, counts and times.
#include "jdk/management/beans.h"
#include "jdk/management/platform_threads.h"
#include "runtime/classes/application.h"
#include "runtime/threads/history.h"

#define EXTENDED_BEAN "com/sun/management/internal/HotSpotThreadImpl"

static NativeStatus list_threads(Call *call) {
    if (!begin_census(call->thread)) return NATIVE_PENDING;
    const Threads *threads = platform_threads();
    Ref objects = array_new(CLASS("[Ljava/lang/Thread;"), (int32_t)threads->count);
    for (size_t i = 0; i < threads->count; i++) set_element(objects, (int32_t)i, threads->items[i]->state.object);
    return return_reference(call, objects);
}

static NativeStatus live_count(Call *call) {
    return begin_census(call->thread) ? return_int(call, (int32_t)platform_threads()->count) : NATIVE_PENDING;
}

static NativeStatus daemon_count(Call *call) {
    if (!begin_census(call->thread)) return NATIVE_PENDING;
    const Threads *threads = platform_threads();
    int32_t count = 0;
    VECTOR_EACH (thread, *threads) count += (*thread)->state.is_daemon;
    return return_int(call, count);
}

// The main thread was never started.
static NativeStatus started_count(Call *call) {
    return begin_census(call->thread) ? return_long(call, 1 + vm.state.tallies.started_threads) : NATIVE_PENDING;
}

static bool begin_use_of_peak(Thread *thread) {
    return require_facts(FACT_STATISTICS | FACT_THREAD_LIVES) && begin_survey(thread);
}

static NativeStatus peak_count(Call *call) {
    if (!begin_use_of_peak(call->thread)) return NATIVE_PENDING;
    return return_int(call, vm.state.tallies.peak_threads ? (int32_t)vm.state.tallies.peak_threads : 1);
}

static NativeStatus reset_peak(Call *call) {
    if (!begin_use_of_peak(call->thread)) return NATIVE_PENDING;
    vm.state.tallies.peak_threads = (uint32_t)platform_threads()->count;
    return NATIVE_DONE;
}

// A thread's processor time is the time for which it has not waited. 0 stands for the asker's id.
static int64_t processor_time(const Thread *asker, int64_t id) {
    const Thread *thread = id ? platform_thread_with_id(id) : asker;
    return thread ? history_time_computed(&thread->state.history) : -1;
}

static bool begin_timing(Thread *asker, bool of_others) {
    int64_t now = 0;
    return (!of_others || begin_census(asker)) && clock_read(asker, false, &now);
}

static NativeStatus time_of_one(Call *call) {
    int64_t id = argument_long(call, 0);
    return begin_timing(call->thread, id) ? return_long(call, processor_time(call->thread, id)) : NATIVE_PENDING;
}

static NativeStatus times_of_many(Call *call) {
    Ref ids = argument_reference(call, 0), times = argument_reference(call, 1);
    if (!begin_timing(call->thread, true)) return NATIVE_PENDING;
    for (int32_t i = 0; i < array_length(ids); i++) {
        uint32_t offset = ARRAY_DATA + (uint32_t)i * sizeof(int64_t);
        int64_t time = processor_time(call->thread, (int64_t)get_long(ids, offset));
        set_primitive(times, offset, sizeof time, (Slot)time);
    }
    return NATIVE_DONE;
}

// The bean throws, as it may. But HotSpot never does, so in the application's own code that would be a false alarm.
static NativeStatus refuse(Call *call, const char *measure) {
    const Class *caller = thread_top(call->thread)->method->owner;
    return caller->in_jdk || class_is_of_library(caller) ? NATIVE_DECLINED
                                                         : completed(vm_unsupported("measuring %s", measure));
}

static NativeStatus measure_contention(Call *call) { return refuse(call, "how long threads wait"); }
static NativeStatus measure_allocation(Call *call) { return refuse(call, "how much threads allocate"); }

const NativeEntry thread_bean_natives[] = {
    {THREAD_BEAN, "getThreads", list_threads},
    {MANAGEMENT, "getLiveThreadCount", live_count},
    {MANAGEMENT, "getDaemonThreadCount", daemon_count},
    {MANAGEMENT, "getTotalThreadCount", started_count},
    {MANAGEMENT, "getPeakThreadCount", peak_count},
    {THREAD_BEAN, "resetPeakThreadCount0", reset_peak},
    {THREAD_BEAN, "getThreadTotalCpuTime0", time_of_one},
    {THREAD_BEAN, "getThreadUserCpuTime0", time_of_one},
    {THREAD_BEAN, "getThreadTotalCpuTime1", times_of_many},
    {THREAD_BEAN, "getThreadUserCpuTime1", times_of_many},
    {THREAD_BEAN, "setThreadContentionMonitoringEnabled", measure_contention},
    {THREAD_BEAN, "isThreadContentionMonitoringEnabled", measure_contention},
    {EXTENDED_BEAN, "setThreadAllocatedMemoryEnabled", measure_allocation},
    {EXTENDED_BEAN, "isThreadAllocatedMemoryEnabled", measure_allocation},
    {EXTENDED_BEAN, "getThreadAllocatedBytes", measure_allocation},
    {EXTENDED_BEAN, "getCurrentThreadAllocatedBytes", measure_allocation},
    {EXTENDED_BEAN, "getTotalThreadAllocatedBytes", measure_allocation},
    // The bean asks once, and then keeps the switches itself.
    {MANAGEMENT, "isThreadCpuTimeEnabled", native_one},
    {MANAGEMENT, "isThreadAllocatedMemoryEnabled", native_zero},
    {THREAD_BEAN, "setThreadCpuTimeEnabled0", native_nothing},
    {0},
};
