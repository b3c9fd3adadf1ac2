#include "debug/wire.h"

#include <string.h>

void query_refuse(Query *query, JdwpError error) { longjmp(query->escape, (int)error); }

uint64_t take_number(Query *query, unsigned size) {
    if ((size_t)(query->end - query->at) < size) query_refuse(query, JDWP_ILLEGAL_ARGUMENT);
    uint64_t value = 0;
    while (size--) value = value << 8 | *query->at++;
    return value;
}

// No item is shorter than a byte.
int32_t take_count(Query *query) {
    int32_t count = take_int(query);
    if (count < 0 || count > query->end - query->at) query_refuse(query, JDWP_ILLEGAL_ARGUMENT);
    return count;
}

const char *take_text(Query *query) {
    static Bytes text;
    text.count = 0;
    for (int32_t left = take_count(query); left--;) {
        uint8_t byte = take_byte(query);
        if (byte)
            VECTOR_PUSH(text, byte);
        else
            bytes_append(&text, "\xc0\x80", 2);
    }
    VECTOR_PUSH(text, 0);
    return (const char *)text.items;
}

void give_number(Bytes *out, uint64_t value, unsigned size) {
    while (size--) VECTOR_PUSH(*out, (uint8_t)(value >> 8 * size));
}

void give_bytes(Bytes *out, const void *bytes, size_t size) {
    give_int(out, (int64_t)size);
    bytes_append(out, bytes, size);
}

void give_text(Bytes *out, const char *text) { give_bytes(out, text, strlen(text)); }

size_t give_list(Bytes *out) {
    give_int(out, 0);
    return out->count - sizeof(int32_t);
}

void list_grow(Bytes *out, size_t list) {
    for (size_t at = list + sizeof(int32_t); at-- > list && !++out->items[at];) continue;
}
