// A range of bytes that the guest hands to a native: part of a byte[], or native memory.
#pragma once

#include "runtime/native.h"

typedef struct {
    Ref object; // 0 for a part of the JDK's modules, which can only be read
    uint32_t offset, size;
    const uint8_t *bytes;
} Span;

// Each is also the scheduling point for the access, which is ACCESS_READ or ACCESS_WRITE. False if it did not complete.
bool span_of_array(Thread *thread, Ref array, int32_t offset, int32_t length, unsigned mode, Span *span);
bool span_of_address(Thread *thread, uint64_t address, size_t size, unsigned mode, Span *span);

// The C string at an address in native memory, or NULL if it did not complete.
const char *text_at_address(Thread *thread, uint64_t address);
