// Hashing of bytes and of machine words.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

uint64_t hash_bytes(const void *data, size_t size);

static inline uint64_t hash_text(const char *text) { return hash_bytes(text, strlen(text)); }

// A bijection in which every input bit affects every output bit.
static inline uint64_t hash_word(uint64_t word) {
    word = (word ^ word >> 32) * 0xd6e8feb86659fd93U;
    word = (word ^ word >> 32) * 0xd6e8feb86659fd93U;
    return word ^ word >> 32;
}

static inline uint64_t hash_pair(uint64_t first, uint64_t second) {
    return hash_word(hash_word(first + 0x9e3779b97f4a7c15U) + second);
}
