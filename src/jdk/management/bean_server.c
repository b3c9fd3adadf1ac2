// Policy: the platform's beans and their server are made quietly, and the server by a class initialiser, which can be
// hoisted (machine/hoisting.h). Whichever thread asks first, all get the same.
#include "jdk/management/beans.h"
#include "runtime/classes/initialise.h"

#define FACTORY "java/lang/management/ManagementFactory"
#define STARTER HELPER "$Server"
#define SERVER "com/sun/jmx/mbeanserver/"

#define QUIET(class_name, signature) \
    { class_name, signature, .section = SECTION_QUIET }

static NativeStatus platform_server(Call *call) {
    return !phase_backtracks() || class_initialise(call->thread, CLASS(STARTER)) ? NATIVE_DECLINED : NATIVE_PENDING;
}

// It would find a server that was started early.
static NativeStatus find_servers(Call *call) {
    (void)call;
    if (phase_backtracks()) action_learn_fact(FACT_NO_HOISTING);
    return NATIVE_DECLINED;
}

const NativeEntry bean_server_natives[] = {
    {FACTORY, "getPlatformMBeanServer", platform_server, .section = SECTION_QUIET},
    {STARTER, "start", .redirect = FACTORY ".getPlatformMBeanServer"},
    {"javax/management/MBeanServerFactory", "findMBeanServer", find_servers, .is_essential = true},
    QUIET(FACTORY, "getPlatformMXBean(Ljava/lang/Class;)"),
    QUIET(FACTORY, "getPlatformMXBeans(Ljava/lang/Class;)"),
    QUIET("sun/management/ManagementFactoryHelper", "*"),
    QUIET(MANAGEMENT, "getVmArguments"),
    // What is found out about a bean's class is cached.
    QUIET(SERVER "MBeanIntrospector", "getPerInterface"),
    QUIET(SERVER "MBeanIntrospector", "getClassMBeanInfo"),
    QUIET(SERVER "DefaultMXBeanMappingFactory", "mappingForType"),
    QUIET(SERVER "MXBeanLookup", "lookupFor"),
    QUIET("javax/management/MBeanInfo", "isImmutable"),
    {0},
};
