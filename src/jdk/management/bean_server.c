// Policies for the platform's beans and for MBean servers.
//
// Whichever thread asks first, all get the same beans and the same server. The server is started by a class
// initialiser, which can be hoisted (machine/hoisting.h).
//
// A server's table of beans is under one lock, so registering, unregistering and looking up each take effect at one
// point. What comes after the lock is released, telling the listeners and forgetting an MXBean, is a step of its own.
#include "jdk/management/beans.h"
#include "runtime/classes/initialise.h"
#include "runtime/threads/clock.h"

#define FACTORY "java/lang/management/ManagementFactory"
#define STARTER HELPER "$Server"
#define SERVER "com/sun/jmx/mbeanserver/"

#define QUIET(class_name, signature) \
    { class_name, signature, .section = SECTION_QUIET }
#define FUSED(class_name, signature) \
    { class_name, signature, .section = SECTION_FUSED }
#define STEP(class_name, signature) \
    { class_name, signature, .section = SECTION_FUSED, .ends_fused_step = true }

static bool is_simplified(void) { return phase_is_analysis() && vm.revision >= REVISION_PLATFORM; }

static NativeStatus platform_server(Call *call) {
    return !phase_backtracks() || class_initialise(call->thread, CLASS(STARTER)) ? NATIVE_DECLINED : NATIVE_PENDING;
}

// It would find a server that was started early.
static NativeStatus find_servers(Call *call) {
    (void)call;
    if (phase_backtracks()) action_learn_fact(FACT_NO_HOISTING);
    return NATIVE_DECLINED;
}

// The server dates a notice of each registration, mostly for nobody. That must not make time part of the state.
static NativeStatus date_notice(Call *call) {
    const Thread *thread = call->thread;
    bool is_notice = is_simplified() && thread->state.depth > 1 &&
                     thread_top(thread)[-1].method->owner->name == SYMBOL("javax/management/MBeanServerNotification");
    if (!is_notice) return NATIVE_DECLINED;
    int64_t time = vm.state.clock_was_read ? clock_stamp() : clock_start();
    set_primitive(argument_reference(call, 0), OFFSET("java/util/Date", "fastTime"), sizeof time,
                  (Slot)(time / MILLISECOND));
    return NATIVE_DONE;
}

// The library calls a bean from a class that it defines at run time, to shed its own rights. A search would define that
// class anew on each path.
static NativeStatus make_trampoline(Call *call) { return is_simplified() ? native_zero(call) : NATIVE_DECLINED; }

static NativeStatus call_bean(Call *call) {
    return is_simplified() ? call_helper_instead(call, METHOD(HELPER, "invoke")) : NATIVE_DECLINED;
}

// Its name has the time in it, which need only differ from that of other servers.
static NativeStatus stamp_server(Call *call) {
    if (!is_simplified()) return NATIVE_DECLINED;
    Ref count = named_cell(CLASS("[I"), symbol_hash(SYMBOL("bean servers")));
    if (!access_begin(call->thread, count, ARRAY_DATA, CELL_SIZE, ACCESS_WRITE | ACCESS_SYNCHRONISING))
        return NATIVE_PENDING;
    set_int(count, ARRAY_DATA, get_int(count, ARRAY_DATA) + 1);
    return return_long(call, clock_start() / MILLISECOND + get_int(count, ARRAY_DATA));
}

const NativeEntry bean_server_natives[] = {
    {FACTORY, "getPlatformMBeanServer", platform_server, .section = SECTION_FUSED},
    {STARTER, "start", .redirect = FACTORY ".getPlatformMBeanServer"},
    {"javax/management/MBeanServerFactory", "findMBeanServer", find_servers, .is_essential = true},
    {"sun/reflect/misc/MethodUtil", "getTrampoline", make_trampoline},
    {"sun/reflect/misc/MethodUtil", "invoke", call_bean},
    {"javax/management/MBeanServerDelegate", "getStamp", stamp_server},
    {"java/util/Date", "<init>()", date_notice},
    QUIET(FACTORY, "getPlatformMXBean(Ljava/lang/Class;)"),
    QUIET(FACTORY, "getPlatformMXBeans(Ljava/lang/Class;)"),
    QUIET("sun/management/ManagementFactoryHelper", "*"),
    QUIET(MANAGEMENT, "getVmArguments"),
    FUSED(SERVER "JmxMBeanServer", "registerMBean"),
    FUSED(SERVER "JmxMBeanServer", "unregisterMBean"),
    FUSED(SERVER "Repository", "*"),
    FUSED(SERVER "MXBeanLookup", "*"),
    FUSED(SERVER "PerInterface", "getAttribute"),
    STEP("javax/management/MBeanServerDelegate", "sendNotification"),
    STEP(SERVER "MXBeanSupport", "unregister"),
    {0},
};
