// Policy: reflection and java.lang.invoke fill their caches quietly (runtime/memory/access.h).
//
// Each of these gives an equivalent result whichever thread came first, and none runs a method handle for the program.
// Application code that they call, such as a loader or a bootstrap method, is outside the section.
#include "runtime/native.h"

#define QUIET(class_name, signature) \
    { "java/lang/" class_name, signature, .section = SECTION_QUIET }

const NativeEntry caches_natives[] = {
    QUIET("Class", "reflectionData"),
    QUIET("Class", "privateGetDeclaredFields"),
    QUIET("Class", "privateGetDeclaredMethods"),
    QUIET("Class", "privateGetDeclaredConstructors"),
    QUIET("Class", "privateGetPublicFields"),
    QUIET("Class", "privateGetPublicMethods"),
    QUIET("Class", "getInterfaces(Z)"),
    QUIET("Class", "getSimpleName"),
    QUIET("Class", "getCanonicalName"),
    QUIET("Class", "getGenericInfo"),
    QUIET("Class", "getReflectionFactory"),
    QUIET("Class", "annotationData"),
    QUIET("Class", "getEnumConstantsShared"),
    QUIET("Class", "enumConstantDirectory"),
    QUIET("reflect/AccessibleObject", "verifyAccess"),
    QUIET("reflect/Executable", "declaredAnnotations"),
    QUIET("reflect/Field", "declaredAnnotations"),
    QUIET("reflect/Method", "isCallerSensitive"),
    QUIET("reflect/Proxy", "getProxyConstructor"),
    QUIET("reflect/Proxy", "isProxyClass"),
    QUIET("invoke/VmLinkage", "*"),
    QUIET("invoke/MethodHandles", "*"),
    QUIET("invoke/MethodHandles$Lookup", "*"),
    QUIET("invoke/MethodType", "makeImpl"),
    QUIET("invoke/MethodType", "toMethodDescriptorString"),
    QUIET("invoke/MethodType", "invokers"),
    QUIET("invoke/MethodType", "genericMethodType"),
    QUIET("invoke/DirectMethodHandle", "ensureInitialized"),
    QUIET("invoke/MethodHandle", "asType"),
    QUIET("invoke/MethodHandle", "asSpreader"),
    QUIET("invoke/MethodHandle", "asCollector"),
    QUIET("invoke/MethodHandle", "asVarargsCollector"),
    QUIET("invoke/MethodHandle", "bindTo"),
    QUIET("invoke/MethodHandle", "updateForm"),
    QUIET("invoke/Invokers", "spreadInvoker"),
    QUIET("invoke/CallSite", "makeDynamicInvoker"),
    QUIET("invoke/VarHandle", "getMethodHandle"),
    QUIET("invoke/VarHandle", "accessModeType"),
    QUIET("invoke/VarForm", "*"),
    {"jdk/internal/reflect/ReflectionFactory", "checkInitted", .section = SECTION_QUIET},
    {"jdk/internal/reflect/ReflectionFactory", "config", .section = SECTION_QUIET},
    {0},
};
