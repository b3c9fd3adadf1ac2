// Java's access modes, and the switch for all that this folder does. docs/memory-model.md has the rules.
#pragma once

#include "runtime/threads/action.h"

// A read that is called "release", or a write that is called "acquire", is opaque.
typedef enum { ORDER_PLAIN, ORDER_OPAQUE, ORDER_ACQUIRE, ORDER_RELEASE, ORDER_VOLATILE } MemoryOrder;

static inline bool order_acquires(MemoryOrder order) { return order == ORDER_ACQUIRE || order == ORDER_VOLATILE; }
static inline bool order_releases(MemoryOrder order) { return order >= ORDER_RELEASE; }

// The ACCESS_ bits for the gate.
static inline unsigned order_mode(MemoryOrder order) {
    if (order == ORDER_PLAIN || order == ORDER_VOLATILE) return order == ORDER_PLAIN ? 0 : ACCESS_SYNCHRONISING;
    return ACCESS_SYNCHRONISING | ACCESS_RELAXED | (order == ORDER_RELEASE ? ACCESS_RELEASES : 0);
}

// By the name of a method of VarHandle or Unsafe that is no plain `get`, `set` or `put`.
static inline MemoryOrder order_of_name(const char *name) {
    if (strstr(name, "Opaque") || strstr(name, "Plain")) return ORDER_OPAQUE;
    return strstr(name, "Acquire") ? ORDER_ACQUIRE : strstr(name, "Release") ? ORDER_RELEASE : ORDER_VOLATILE;
}

// Whether a read may be stale now.
static inline bool memory_is_weak(void) {
    return UNLIKELY(vm.facts & FACT_WEAK_MEMORY) && action_has_threads() && !vm.state.is_strong;
}
