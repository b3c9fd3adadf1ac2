// OperatingSystemMXBean. `run` asks the host. An analysis has a computer of its own, the same wherever it runs.
#include "jdk/io/overlay.h"
#include "jdk/management/beans.h"
#include "jdk/management/memory.h"
#include "runtime/threads/clock.h"
#include "runtime/threads/family.h"

#include <dirent.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <time.h>

#define SYSTEM "com/sun/management/internal/OperatingSystemImpl"

// HotSpot's heap is a quarter of the memory by default.
enum { HEAPS_IN_MEMORY = 4, ANALYSED_DESCRIPTOR_LIMIT = 1 << 20, NOT_AVAILABLE = -1 };

static struct sysinfo computer(void) {
    struct sysinfo sizes = {.mem_unit = 1};
    if (!phase_is_analysis() && sysinfo(&sizes) == 0) return sizes;
    sizes.totalram = (unsigned long)memory_capacity() * HEAPS_IN_MEMORY;
    sizes.freeram = sizes.totalram - (unsigned long)memory_capacity();
    return sizes;
}

static NativeStatus return_size(Call *call, unsigned long units) {
    return return_long(call, (int64_t)(units * computer().mem_unit));
}

static NativeStatus total_memory(Call *call) { return return_size(call, computer().totalram); }
static NativeStatus free_memory(Call *call) { return return_size(call, computer().freeram); }
static NativeStatus total_swap(Call *call) { return return_size(call, computer().totalswap); }
static NativeStatus free_swap(Call *call) { return return_size(call, computer().freeswap); }
static NativeStatus committed_memory(Call *call) { return return_long(call, vm.heap_limit); }

static NativeStatus descriptor_limit(Call *call) {
    struct rlimit limit;
    bool is_known = !phase_is_analysis() && getrlimit(RLIMIT_NOFILE, &limit) == 0;
    return return_long(call, is_known ? (int64_t)limit.rlim_cur : ANALYSED_DESCRIPTOR_LIMIT);
}

static NativeStatus descriptor_count(Call *call) {
    if (!vm.changes_real_files) {
        if (!begin_survey(call->thread)) return NATIVE_PENDING;
        // Threads do not switch at every opening and closing.
        if (phase_is_analysis() && family_may_have_company(call->thread))
            vm_note_incomplete("the program counts its open files while other threads are alive");
        return return_long(call, overlay_descriptor_count());
    }
    DIR *listing = opendir("/proc/self/fd");
    if (!listing) return completed(throw_new(call->thread, "java/lang/InternalError", "cannot list /proc/self/fd"));
    int64_t count = -1; // for the listing's own
    for (const struct dirent *entry; (entry = readdir(listing));) count += entry->d_name[0] != '.';
    closedir(listing);
    return return_long(call, count);
}

static NativeStatus process_time(Call *call) {
    struct timespec time;
    if (phase_is_analysis() || clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time) != 0)
        return return_long(call, NOT_AVAILABLE);
    return return_long(call, time.tv_sec * 1000 * MILLISECOND + time.tv_nsec);
}

static NativeStatus unknown_load(Call *call) {
    memcpy(&call->result, &(double){NOT_AVAILABLE}, sizeof(double));
    return NATIVE_DONE;
}

static NativeStatus load_average(Call *call) {
    double loads[3];
    Ref results = argument_reference(call, 1);
    int count = phase_is_analysis() ? NOT_AVAILABLE : getloadavg(loads, argument_int(call, 2));
    if (count > 0) set_bytes(results, ARRAY_DATA, loads, (size_t)count * sizeof(double));
    return return_int(call, count);
}

const NativeEntry system_bean_natives[] = {
    {SYSTEM, "initialize0", native_nothing},
    {SYSTEM, "getTotalMemorySize0", total_memory},
    {SYSTEM, "getFreeMemorySize0", free_memory},
    {SYSTEM, "getTotalSwapSpaceSize0", total_swap},
    {SYSTEM, "getFreeSwapSpaceSize0", free_swap},
    {SYSTEM, "getCommittedVirtualMemorySize0", committed_memory},
    {SYSTEM, "getMaxFileDescriptorCount0", descriptor_limit},
    {SYSTEM, "getOpenFileDescriptorCount0", descriptor_count},
    {SYSTEM, "getProcessCpuTime0", process_time},
    {SYSTEM, "getProcessCpuLoad0", unknown_load},
    {SYSTEM, "getCpuLoad0", unknown_load},
    {"jdk/internal/misc/Unsafe", "getLoadAverage0", load_average},
    {"jdk/internal/platform/CgroupMetrics", "isUseContainerSupport", native_zero},
    {0},
};
