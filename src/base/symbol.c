#include "base/symbol.h"

#include "base/arena.h"
#include "base/fatal.h"
#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BUCKET_COUNT = 1 << 16 };

static IN_IMAGE Handle *buckets;
static IN_IMAGE size_t bucket_count, symbol_count;

static void link_into_bucket(SymbolHeader *header) {
    Handle *bucket = &buckets[header->hash & (bucket_count - 1)];
    header->next = *bucket;
    *bucket = handle_of(header);
}

static void grow(void) {
    const Handle *old = buckets;
    size_t old_count = bucket_count;
    bucket_count = old_count ? 4 * old_count : FIRST_BUCKET_COUNT;
    buckets = arena_allocate(bucket_count * sizeof *buckets);
    for (size_t i = 0; i < old_count; i++) {
        for (Handle next = old[i]; next;) {
            SymbolHeader *header = handle_target(next);
            next = header->next;
            link_into_bucket(header);
        }
    }
}

Symbol symbol_of_bytes(const void *text, size_t length) {
    if (symbol_count >= bucket_count) grow();
    if (!length) text = "";
    uint64_t hash = hash_bytes(text, length);
    for (Handle next = buckets[hash & (bucket_count - 1)]; next;) {
        const SymbolHeader *header = handle_target(next);
        if (header->hash == hash && header->length == length && memcmp(header + 1, text, length) == 0) {
            return (Symbol)(header + 1);
        }
        next = header->next;
    }
    SymbolHeader *header = arena_allocate(sizeof *header + length + 1);
    header->hash = hash;
    header->length = (uint32_t)length;
    memcpy(header + 1, text, length);
    link_into_bucket(header);
    symbol_count++;
    return (Symbol)(header + 1);
}

Symbol symbol_of(const char *text) { return symbol_of_bytes(text, strlen(text)); }

Symbol symbol_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) fatal_out_of_memory("more memory");
    Symbol symbol = symbol_of_bytes(text, (size_t)length);
    free(text);
    return symbol;
}
