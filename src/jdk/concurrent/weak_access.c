#include "jdk/concurrent/weak_access.h"

#include "base/files.h"
#include "jdk/concurrent/guarded.h"
#include "runtime/observers.h"

#include <stdio.h>

static bool is_unordered(Symbol name) {
    return strstr(name, "Opaque") || strstr(name, "Acquire") || strstr(name, "Release") || strstr(name, "Plain") ||
           name == SYMBOL("lazySet");
}

bool is_weak_access(Symbol name) { return is_unordered(name) || text_starts_with(name, "weak"); }

NativeStatus weak_access(Call *call) {
    static bool has_warned;
    if (!phase_is_analysis() || !is_called_by_application(call)) return NATIVE_DECLINED;
    const Method *caller = thread_top(call->thread)->method;
    bool is_searching = vm.state.has_spawned && !observers.want_points;
    if (!has_warned && is_searching && is_unordered(call->method->name)) {
        has_warned = true;
        (void)fprintf(stderr, "cupper: warning: %s.%s uses %s, which is checked as if it were volatile\n",
                      class_java_name(caller->owner), caller->name, call->method->name);
    }
    if (!vm.spurious_wakeups || !text_starts_with(call->method->name, "weak")) return NATIVE_DECLINED;
    int32_t fails = action_choose(call->thread, 2, "weakCompareAndSet");
    return fails < 0 ? NATIVE_PENDING : fails ? return_int(call, false) : NATIVE_DECLINED;
}

#define WEAK(name, signature) \
    { CONCURRENT "atomic/Atomic" name, signature, weak_access }
#define UPDATER(name) WEAK(name, "weakCompareAndSet"), WEAK(name, "lazySet")
#define VARIABLE(name)                                                                                          \
    UPDATER(name), WEAK(name, "weakCompareAndSetPlain"), WEAK(name, "weakCompareAndSetVolatile"),               \
        WEAK(name, "weakCompareAndSetAcquire"), WEAK(name, "weakCompareAndSetRelease"), WEAK(name, "getPlain"), \
        WEAK(name, "setPlain"), WEAK(name, "getOpaque"), WEAK(name, "setOpaque"), WEAK(name, "getAcquire"),     \
        WEAK(name, "setRelease"), WEAK(name, "compareAndExchangeAcquire"), WEAK(name, "compareAndExchangeRelease")

const NativeEntry weak_access_natives[] = {
    VARIABLE("Boolean"),
    VARIABLE("Integer"),
    VARIABLE("Long"),
    VARIABLE("Reference"),
    VARIABLE("IntegerArray"),
    VARIABLE("LongArray"),
    VARIABLE("ReferenceArray"),
    UPDATER("IntegerFieldUpdater$AtomicIntegerFieldUpdaterImpl"),
    UPDATER("LongFieldUpdater$CASUpdater"),
    UPDATER("ReferenceFieldUpdater$AtomicReferenceFieldUpdaterImpl"),
    WEAK("MarkableReference", "weakCompareAndSet"),
    WEAK("StampedReference", "weakCompareAndSet"),
    {0},
};
