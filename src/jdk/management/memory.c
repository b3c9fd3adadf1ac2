#include "jdk/management/memory.h"

#include "jdk/management/beans.h"
#include "runtime/classes/initialise.h"
#include "runtime/memory/collector.h"
#include "runtime/threads/clock.h"

#define MEMORY "sun/management/MemoryImpl"
#define POOL "sun/management/MemoryPoolImpl"
#define COLLECTOR "sun/management/GarbageCollectorImpl"
#define EXTENDED_COLLECTOR "com/sun/management/internal/GarbageCollectorExtImpl"
#define USAGE "java/lang/management/MemoryUsage"

enum { UNDEFINED = -1 };

// How full the heap is depends on the path that led to a state, so an analysis always finds it empty.
static int64_t as_seen(int64_t bytes) { return phase_is_analysis() ? 0 : bytes; }
static int64_t used_bytes(void) { return as_seen(heap_tops.top - MOVABLE_START); }

static NativeStatus capacity(Call *call) { return return_long(call, memory_capacity()); }
static NativeStatus free_memory(Call *call) { return return_long(call, memory_capacity() - used_bytes()); }

static NativeStatus return_usage(Call *call, int64_t used, int64_t committed, int64_t most) {
    Ref usage = object_new(CLASS(USAGE));
    set_primitive(usage, OFFSET(USAGE, "used"), sizeof used, (Slot)used);
    // The heap may pass its limit until the next collection.
    set_primitive(usage, OFFSET(USAGE, "committed"), sizeof committed, (Slot)(committed > used ? committed : used));
    set_primitive(usage, OFFSET(USAGE, "max"), sizeof most, (Slot)(most == UNDEFINED || most > used ? most : used));
    return return_reference(call, usage);
}

static NativeStatus return_heap_usage(Call *call, int64_t used) {
    return return_usage(call, used, memory_capacity(), memory_capacity());
}

// Beside the heap there are the mirrors, static fields and literals.
static NativeStatus memory_usage(Call *call) {
    if (argument_int(call, 1)) return return_heap_usage(call, used_bytes());
    return return_usage(call, as_seen(heap_tops.permanent_top - PERMANENT_START), MOVABLE_START, UNDEFINED);
}

static NativeStatus pool_usage(Call *call) { return return_heap_usage(call, used_bytes()); }
static NativeStatus usage_after_collection(Call *call) { return return_heap_usage(call, as_seen(collector_log.kept)); }

static NativeStatus peak_usage(Call *call) {
    int64_t peak = as_seen(collector_log.most_used);
    return return_heap_usage(call, peak > used_bytes() ? peak : used_bytes());
}

static NativeStatus reset_peak(Call *call) {
    (void)call;
    collector_log.most_used = 0;
    return NATIVE_DONE;
}

bool memory_count_request(Call *call) {
    if (vm.facts & FACT_STATISTICS && !begin_survey(call->thread)) return false;
    vm.state.tallies.requested_collections++;
    return true;
}

// The collections that an analysis makes by itself are no part of the state.
static NativeStatus collection_count(Call *call) {
    if (!phase_is_analysis()) return return_long(call, collector_log.count);
    if (!require_facts(FACT_STATISTICS) || !begin_survey(call->thread)) return NATIVE_PENDING;
    return return_long(call, vm.state.tallies.requested_collections);
}

static NativeStatus collection_time(Call *call) {
    return return_long(call, as_seen((int64_t)(collector_log.seconds * 1000)));
}

static NativeStatus make_bean(Call *call, Class *class, Class *array_class, const char *name) {
    if (!class_initialise(call->thread, class) || !class_initialise(call->thread, CLASS(HELPER))) return NATIVE_PENDING;
    Ref beans = array_new(array_class, 1);
    set_element(beans, 0, object_new(class));
    call->arguments[0] = beans;
    call->arguments[1] = string_new(name);
    return call_instead(call, METHOD(HELPER, "constructBean"));
}

static NativeStatus make_pools(Call *call) {
    return make_bean(call, CLASS(POOL), CLASS("[Ljava/lang/management/MemoryPoolMXBean;"), "Heap");
}

static NativeStatus make_managers(Call *call) {
    bool is_extended = package_is_in_jdk(SYMBOL("com/sun/management/internal"));
    return make_bean(call, is_extended ? CLASS(EXTENDED_COLLECTOR) : CLASS(COLLECTOR),
                     CLASS("[Ljava/lang/management/MemoryManagerMXBean;"), "MarkAndSlide");
}

// A pool also takes whether it is of the heap, and its two thresholds, which it does not support.
static NativeStatus construct(Call *call) {
    call->arguments[2] = true;
    call->arguments[3] = call->arguments[5] = (Slot)UNDEFINED;
    return call_instead(call, class_declared_method(class_of(argument_reference(call, 0)), SYMBOL("<init>"), NULL));
}

// What the listener would have done stays untried.
static NativeStatus listen_to_collector(Call *call) {
    if (argument_int(call, 2)) vm_note_incomplete("the program listens for notices of collections, and none is sent");
    return NATIVE_DONE;
}

const NativeEntry memory_bean_natives[] = {
    {"java/lang/Runtime", "maxMemory", capacity},
    {"java/lang/Runtime", "totalMemory", capacity},
    {"java/lang/Runtime", "freeMemory", free_memory},
    {MEMORY, "getMemoryUsage0", memory_usage},
    {MEMORY, "getMemoryPools0", make_pools},
    {MEMORY, "getMemoryManagers0", make_managers},
    {HELPER, "construct", construct},
    {POOL, "getUsage0", pool_usage},
    {POOL, "getPeakUsage0", peak_usage},
    {POOL, "resetPeakUsage0", reset_peak},
    {POOL, "getCollectionUsage0", usage_after_collection},
    {POOL, "getMemoryManagers0", .redirect = MEMORY ".getMemoryManagers"},
    {"sun/management/MemoryManagerImpl", "getMemoryPools0", .redirect = MEMORY ".getMemoryPools"},
    {COLLECTOR, "getCollectionCount", collection_count},
    {COLLECTOR, "getCollectionTime", collection_time},
    // The collector keeps no record of a single collection, so it has none to give or to send.
    {EXTENDED_COLLECTOR, "getLastGcInfo", native_zero},
    {EXTENDED_COLLECTOR, "setNotificationEnabled", listen_to_collector},
    {0},
};
