// "Off-heap" memory, kept in the guest's heap so that it backtracks. An address is a block's number and an offset.
#pragma once

#include "runtime/threads/thread.h"

// Zeroed. 0 on failure.
uint64_t native_memory_allocate(size_t size);
void native_memory_free(uint64_t address);

// The byte[] that holds the range, and the offset from the start of that object. Stops the run if there is none.
bool native_memory_locate(Thread *thread, uint64_t address, size_t size, Ref *block, uint32_t *offset);

// Where the JDK's `lib/modules` can be read.
uint64_t native_memory_of_modules(void);

// The host's bytes for a range of that file, or NULL for any other range.
const uint8_t *native_memory_in_modules(uint64_t address, size_t size);
