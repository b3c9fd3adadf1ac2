// Interned names. Two symbols are equal exactly when their pointers are, and each is also a C string.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef const char *Symbol;

Symbol symbol_of(const char *text);
Symbol symbol_of_bytes(const void *text, size_t length);
Symbol symbol_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

typedef struct {
    uint64_t hash;
    uint32_t length;
    uint32_t next; // the arena handle of the next header in this bucket
} SymbolHeader;

static inline size_t symbol_length(Symbol symbol) { return ((const SymbolHeader *)symbol)[-1].length; }

// Depends on the text alone, so it is the same in every process.
static inline uint64_t symbol_hash(Symbol symbol) { return ((const SymbolHeader *)symbol)[-1].hash; }

// A literal, interned once for each place that names it.
#define SYMBOL(literal)                                        \
    __extension__({                                            \
        static Symbol interned;                                \
        interned ? interned : (interned = symbol_of(literal)); \
    })
