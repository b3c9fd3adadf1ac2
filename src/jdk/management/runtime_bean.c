// RuntimeMXBean, ClassLoadingMXBean and CompilationMXBean, and which kinds of monitoring there are.
#include "base/hash.h"
#include "jdk/management/beans.h"
#include "runtime/threads/clock.h"

static NativeStatus version(Call *call) { return return_reference(call, string_new("4.0")); }

static NativeStatus declare_support(Call *call) {
    static const char *const supported[] = {"compTimeMonitoringSupport", "currentThreadCpuTimeSupport",
                                            "otherThreadCpuTimeSupport", "objectMonitorUsageSupport",
                                            "synchronizerUsageSupport"};
    for (size_t i = 0; i < COUNT_OF(supported) && vm.revision >= REVISION_PLATFORM; i++)
        set_primitive(call->method->owner->statics, loader_known_field(MANAGEMENT, supported[i])->offset, 1, true);
    return NATIVE_DONE;
}

static NativeStatus start_time(Call *call) { return return_long(call, clock_start() / MILLISECOND); }

static NativeStatus uptime(Call *call) {
    int64_t now = 0;
    if (!clock_read(call->thread, true, &now)) return NATIVE_PENDING;
    return return_long(call, (now - clock_start()) / MILLISECOND);
}

static NativeStatus input_arguments(Call *call) {
    Ref flags = array_new(CLASS("[Ljava/lang/String;"), (int32_t)vm.jvm_flags.count);
    for (size_t i = 0; i < vm.jvm_flags.count; i++) set_element(flags, (int32_t)i, string_new(vm.jvm_flags.items[i]));
    return return_reference(call, flags);
}

// A class stays loaded when the search backtracks, so an analysis counts those whose initialiser has run on this path.
static NativeStatus class_count(Call *call) {
    if (!phase_is_analysis()) return return_long(call, (int64_t)loader_class_count());
    if (!begin_survey(call->thread)) return NATIVE_PENDING;
    int64_t count = 0;
    for (size_t i = 0; i < loader_class_count(); i++) {
        Ref statics = loader_class_at(i)->statics;
        count += statics && get_int(statics, STATICS_PROGRESS);
    }
    return return_long(call, count);
}

// The switches are kept, though nothing is logged.
static Ref verbosity(Symbol topic) {
    return named_cell(CLASS("[Z"), hash_pair(symbol_hash(SYMBOL("verbosity")), symbol_hash(topic)));
}

static NativeStatus get_switch(Call *call, Ref cell) {
    if (!access_begin(call->thread, cell, ARRAY_DATA, 1, ACCESS_SYNCHRONISING)) return NATIVE_PENDING;
    return return_int(call, get_byte(cell, ARRAY_DATA));
}

static NativeStatus set_switch(Call *call, Ref cell) {
    if (!access_begin(call->thread, cell, ARRAY_DATA, 1, ACCESS_WRITE | ACCESS_SYNCHRONISING)) return NATIVE_PENDING;
    set_primitive(cell, ARRAY_DATA, 1, call->arguments[call->method->argument_slots - 1]);
    return NATIVE_DONE;
}

static NativeStatus get_class_verbosity(Call *call) { return get_switch(call, verbosity(SYMBOL("class"))); }
static NativeStatus set_class_verbosity(Call *call) { return set_switch(call, verbosity(SYMBOL("class"))); }
static NativeStatus get_collector_verbosity(Call *call) { return get_switch(call, verbosity(SYMBOL("gc"))); }
static NativeStatus set_collector_verbosity(Call *call) { return set_switch(call, verbosity(SYMBOL("gc"))); }

// With no name there would be no bean, and few callers expect that.
static NativeStatus compiler_name(Call *call) { return return_reference(call, string_new("cupper interpreter")); }

const NativeEntry runtime_bean_natives[] = {
    {MANAGEMENT, "getVersion0", version},
    {MANAGEMENT, "initOptionalSupportFields", declare_support},
    {MANAGEMENT, "getStartupTime", start_time},
    {MANAGEMENT, "getUptime0", uptime},
    {MANAGEMENT, "getVmArguments0", input_arguments},
    {"jdk/internal/misc/VM", "getRuntimeArguments", input_arguments},
    {MANAGEMENT, "getTotalClassCount", class_count},
    {MANAGEMENT, "getVerboseClass", get_class_verbosity},
    {"sun/management/ClassLoadingImpl", "setVerboseClass", set_class_verbosity},
    {MANAGEMENT, "getVerboseGC", get_collector_verbosity},
    {"sun/management/MemoryImpl", "setVerboseGC", set_collector_verbosity},
    {MANAGEMENT, "getCompilerName", compiler_name},
    // No class is ever unloaded, no method is compiled, and there is no flight recorder.
    {MANAGEMENT, "getUnloadedClassCount", native_zero},
    {MANAGEMENT, "getTotalCompileTime", native_zero},
    {"jdk/management/jfr/internal/FlightRecorderMXBeanProvider", "getPlatformComponentList",
     .redirect = HELPER ".noComponents"},
    {0},
};
