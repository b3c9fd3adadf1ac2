// Memory that forked processes have in common.
#pragma once

#include "base/fatal.h"

#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>

// Zeroed address space that costs memory only where it is touched.
static inline __attribute__((returns_nonnull)) void *reserve_shared_pages(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED) fatal_out_of_memory("address space");
    return pages;
}

static inline void spin_lock(atomic_flag *lock) {
    while (atomic_flag_test_and_set_explicit(lock, memory_order_acquire)) sched_yield();
}

static inline void spin_unlock(atomic_flag *lock) { atomic_flag_clear_explicit(lock, memory_order_release); }
