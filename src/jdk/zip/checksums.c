// CRC32 and Adler32.
#include "jdk/span.h"
#include "shadow/models.h"

#include <zlib.h>

#define CRC "java/util/zip/CRC32"
#define ADLER "java/util/zip/Adler32"

static NativeStatus return_sum(Call *call, const uint8_t *bytes, uint32_t size) {
    uint32_t sum = (uint32_t)argument_int(call, 0);
    return return_int(call, (int32_t)(call->method->owner == CLASS(CRC) ? crc32 : adler32)(sum, bytes, size));
}

static NativeStatus add_byte(Call *call) { return return_sum(call, &(uint8_t){(uint8_t)argument_int(call, 1)}, 1); }

static NativeStatus add_span(Call *call, Span span) {
    native_accesses.summed = span.bytes;
    native_accesses.summed_size = span.size;
    return return_sum(call, span.bytes, span.size);
}

static NativeStatus add_array(Call *call) {
    Span span;
    return span_of_array(call->thread, argument_reference(call, 1), argument_int(call, 2), argument_int(call, 3),
                         ACCESS_READ, &span)
               ? add_span(call, span)
               : NATIVE_PENDING;
}

static NativeStatus add_memory(Call *call) {
    Span span;
    uint64_t address = call->arguments[1] + (uint32_t)argument_int(call, 3);
    return span_of_address(call->thread, address, (uint32_t)argument_int(call, 4), ACCESS_READ, &span)
               ? add_span(call, span)
               : NATIVE_PENDING;
}

const NativeEntry checksums_natives[] = {
    {CRC, "update(II)", add_byte},
    {CRC, "updateBytes0", add_array},
    {CRC, "updateByteBuffer0", add_memory},
    {ADLER, "update(II)", add_byte},
    {ADLER, "updateBytes", add_array},
    {ADLER, "updateByteBuffer", add_memory},
    {0},
};
