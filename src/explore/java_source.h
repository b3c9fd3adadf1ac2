// Values as Java source has them. All of it is ASCII, so it compiles under any encoding.
#pragma once

#include "explore/inputs.h"
#include "store/heap.h"

#include <stdio.h>

// Source that is being written in memory. It must stay at its address until it is closed.
typedef struct {
    FILE *out;
    char *text;
    size_t size;
} JavaText;

FILE *java_open(JavaText *source);
// The caller frees the text.
char *java_close(JavaText *source);

// `type` is a primitive's descriptor letter, or 'L' for the string in `chars`.
void java_write_literal(FILE *out, char type, uint64_t bits, const Chars *chars);
// "42", "'a'", "\"text\"". The caller frees it.
char *java_literal(char type, uint64_t bits, const Chars *chars);

// Each writes an expression of type String: for characters, for UTF-8, and for bytes as their Latin-1 characters.
void java_write_string(FILE *out, const Chars *chars);
void java_write_text(FILE *out, const char *text);
void java_write_bytes(FILE *out, const Bytes *bytes);

// A guest string that is Java source already, with escapes for what is not ASCII. The caller frees it.
char *java_code(Ref string);

void chars_of_string(Ref string, Chars *chars);
