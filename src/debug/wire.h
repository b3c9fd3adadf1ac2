// Reads a command's arguments and writes replies, in JDWP's big-endian form.
#pragma once

#include "base/vector.h"
#include "debug/jdwp.h"

#include <setjmp.h>
#include <stdbool.h>

// The command that is being answered. Whatever takes from it leaves through `escape` if the argument is bad.
typedef struct {
    const uint8_t *at, *end;
    jmp_buf escape;
} Query;

_Noreturn void query_refuse(Query *query, JdwpError error);

uint64_t take_number(Query *query, unsigned size);
static inline uint8_t take_byte(Query *query) { return (uint8_t)take_number(query, 1); }
static inline int32_t take_int(Query *query) { return (int32_t)take_number(query, 4); }
static inline uint64_t take_id(Query *query) { return take_number(query, ID_SIZE); }

// The length of a list that follows.
int32_t take_count(Query *query);

// In modified UTF-8 as far as NUL goes. Good until the next is taken.
const char *take_text(Query *query);

void give_number(Bytes *out, uint64_t value, unsigned size);
static inline void give_byte(Bytes *out, unsigned value) { give_number(out, value, 1); }
static inline void give_int(Bytes *out, int64_t value) { give_number(out, (uint64_t)value, 4); }
static inline void give_id(Bytes *out, uint64_t id) { give_number(out, id, ID_SIZE); }

// With their length first.
void give_bytes(Bytes *out, const void *bytes, size_t size);
void give_text(Bytes *out, const char *text);

// For a list whose length is not known beforehand: give_list, and then list_grow for each item.
size_t give_list(Bytes *out);
void list_grow(Bytes *out, size_t list);
