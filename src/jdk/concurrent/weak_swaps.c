#include "jdk/concurrent/weak_swaps.h"

#include "jdk/concurrent/guarded.h"

NativeStatus weak_swap(Call *call) {
    if (!phase_is_analysis() || !is_called_by_application(call) || !vm.weak_swaps_fail) return NATIVE_DECLINED;
    int32_t fails = action_choose(call->thread, 2, "weakCompareAndSet");
    return fails < 0 ? NATIVE_PENDING : fails ? return_int(call, false) : NATIVE_DECLINED;
}

#define WEAK(name, suffix) \
    { CONCURRENT "atomic/Atomic" name, "weakCompareAndSet" suffix, weak_swap }
#define VARIABLE(name) \
    WEAK(name, ""), WEAK(name, "Plain"), WEAK(name, "Volatile"), WEAK(name, "Acquire"), WEAK(name, "Release")

const NativeEntry weak_swap_natives[] = {
    VARIABLE("Boolean"),
    VARIABLE("Integer"),
    VARIABLE("Long"),
    VARIABLE("Reference"),
    VARIABLE("IntegerArray"),
    VARIABLE("LongArray"),
    VARIABLE("ReferenceArray"),
    WEAK("IntegerFieldUpdater$AtomicIntegerFieldUpdaterImpl", ""),
    WEAK("LongFieldUpdater$CASUpdater", ""),
    WEAK("ReferenceFieldUpdater$AtomicReferenceFieldUpdaterImpl", ""),
    WEAK("MarkableReference", ""),
    WEAK("StampedReference", ""),
    {0},
};
