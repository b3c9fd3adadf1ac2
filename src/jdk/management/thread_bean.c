// ThreadMXBean.
#include "jdk/management/beans.h"

const NativeEntry thread_bean_natives[] = {
    {MANAGEMENT, "isThreadCpuTimeEnabled", native_one},
    {MANAGEMENT, "isThreadAllocatedMemoryEnabled", native_zero},
    {0},
};
