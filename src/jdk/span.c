#include "jdk/span.h"

#include "jdk/native_memory.h"

static bool begin(Thread *thread, unsigned mode, Span *span) {
    span->bytes = heap + span->object + span->offset;
    return access_begin_range(thread, span->object, span->offset, span->size, mode);
}

bool span_of_array(Thread *thread, Ref array, int32_t offset, int32_t length, unsigned mode, Span *span) {
    if (!array) return throw_plain(thread, "java/lang/NullPointerException");
    if (offset < 0 || length < 0 || length > array_length(array) - offset) {
        return throw_plain(thread, "java/lang/IndexOutOfBoundsException");
    }
    *span = (Span){array, ARRAY_DATA + (uint32_t)offset, (uint32_t)length, NULL};
    return begin(thread, mode, span);
}

bool span_of_address(Thread *thread, uint64_t address, size_t size, unsigned mode, Span *span) {
    *span = (Span){.size = (uint32_t)size, .bytes = size ? native_memory_in_modules(address, size) : heap};
    if (!size || (span->bytes && mode == ACCESS_READ)) return true;
    return native_memory_locate(thread, address, size, &span->object, &span->offset) && begin(thread, mode, span);
}

const char *text_at_address(Thread *thread, uint64_t address) {
    Ref block = 0;
    uint32_t offset = 0;
    if (!native_memory_locate(thread, address, 1, &block, &offset)) return NULL;
    const char *text = (const char *)heap + block + offset;
    size_t length = strnlen(text, ARRAY_DATA + (size_t)array_length(block) - offset);
    return native_memory_locate(thread, address, length + 1, &block, &offset) ? text : NULL;
}
