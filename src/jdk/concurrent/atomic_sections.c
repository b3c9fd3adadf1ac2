// Policy: the linearizable operations of concurrent collections take effect at one point.
//
// Whatever interleaved calls of them return, some order of whole calls returns too. What is not linearizable (size,
// iteration, bulk operations, an adder's sum) is left out; where it runs beside a section, the cells that it shares
// with it are scheduled everywhere (runtime/access.h). Application code that a section calls is outside it.
#include "jdk/concurrent/guarded.h"

#define ATOMIC(class_name, signature) \
    { CONCURRENT class_name, signature, .section = SECTION_ATOMIC }

const NativeEntry atomic_section_natives[] = {
    ATOMIC("ConcurrentHashMap", "get"),
    ATOMIC("ConcurrentHashMap", "putVal"),
    ATOMIC("ConcurrentHashMap", "replaceNode"),
    ATOMIC("ConcurrentHashMap", "computeIfAbsent"),
    ATOMIC("ConcurrentHashMap", "computeIfPresent"),
    ATOMIC("ConcurrentHashMap", "compute"),
    ATOMIC("ConcurrentHashMap", "merge"),
    ATOMIC("ConcurrentSkipListMap", "doGet"),
    ATOMIC("ConcurrentSkipListMap", "doPut"),
    ATOMIC("ConcurrentSkipListMap", "doRemove"),
    ATOMIC("ConcurrentLinkedQueue", "offer"),
    ATOMIC("ConcurrentLinkedQueue", "poll"),
    ATOMIC("ConcurrentLinkedQueue", "peek"),
    ATOMIC("ConcurrentLinkedQueue", "isEmpty"),
    ATOMIC("Exchanger", "slotExchange"), // or a thread spins, on a growing hash, while its partner hands over
    ATOMIC("atomic/LongAdder", "add"),
    {0},
};
