// The append-only memory for what is known about classes: symbols, parsed files, decoded code.
//
// It lies at one fixed address below 4 GiB. So the boot image can map it back without relocation, and a
// 32-bit handle can stand for anything in it. Nothing in the arena may point outside it.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define ARENA_BASE ((uintptr_t)0x10000000)
#define ARENA_CAPACITY ((size_t)0x60000000)

// Marks a global that the boot image saves and restores. It may point into the arena only.
#define IN_IMAGE __attribute__((section("cupper_image")))

// Zeroed, aligned to 8 bytes, and never freed.
void *arena_allocate(size_t size) __attribute__((returns_nonnull));
void *arena_copy(const void *data, size_t size) __attribute__((returns_nonnull));
size_t arena_used(void);

// Claims the address range. Allocation does so by itself; loading an image must do it first.
void arena_reserve(void);

typedef uint32_t Handle;

static inline Handle handle_of(const void *in_arena) { return (Handle)(uintptr_t)in_arena; }
static inline void *handle_target(Handle handle) {
    return (void *)(uintptr_t)handle; // NOLINT(performance-no-int-to-ptr)
}
