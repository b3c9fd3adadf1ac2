// Writes values as Java literals, in which any text stays text.
#include "explore/java_source.h"

#include "runtime/memory/guest_string.h"

#include <inttypes.h>
#include <math.h>

// A constant in a class file holds 65,535 bytes at most.
enum { LONGEST_LITERAL = 8192 };

// Unicode escapes are translated before a literal is read, so those of ASCII would end it.
static void write_character(FILE *out, unsigned character) {
    if (character == '"' || character == '\'' || character == '\\')
        (void)fprintf(out, "\\%c", character);
    else if (character == '\n')
        (void)fputs("\\n", out);
    else if (character >= ' ' && character <= '~')
        (void)fputc((int)character, out);
    else
        (void)fprintf(out, character > UINT8_MAX ? "\\u%04x" : "\\%03o", character);
}

void java_write_string(FILE *out, const Chars *chars) {
    (void)fputc('"', out);
    for (size_t i = 0; i < chars->count; i++) {
        if (i && i % LONGEST_LITERAL == 0) (void)fputs("\".intern() + \"", out);
        write_character(out, chars->items[i]);
    }
    (void)fputc('"', out);
}

static void write_number(FILE *out, char type, uint64_t bits) {
    double number = number_of_bits(type == 'F' ? SORT_FLOAT : SORT_DOUBLE, bits);
    if (isfinite(number))
        (void)fprintf(out, type == 'F' ? "%.9gf" : "%.17gd", number);
    else
        (void)fprintf(
            out, type == 'F' ? "Float.intBitsToFloat(0x%" PRIx64 ")" : "Double.longBitsToDouble(0x%" PRIx64 "L)", bits);
}

void java_write_literal(FILE *out, char type, uint64_t bits, const Chars *chars) {
    switch (type) {
    case 'L': java_write_string(out, chars); break;
    case 'Z': (void)fputs(bits ? "true" : "false", out); break;
    case 'B': (void)fprintf(out, "(byte) %d", (int8_t)bits); break;
    case 'S': (void)fprintf(out, "(short) %d", (int16_t)bits); break;
    case 'J': (void)fprintf(out, "%" PRId64 "L", (int64_t)bits); break;
    case 'F':
    case 'D': write_number(out, type, bits); break;
    case 'C':
        (void)fputc('\'', out);
        write_character(out, (uint16_t)bits);
        (void)fputc('\'', out);
        break;
    default: (void)fprintf(out, "%" PRId32, (int32_t)bits);
    }
}

FILE *java_open(JavaText *source) {
    *source = (JavaText){0};
    source->out = open_memstream(&source->text, &source->size);
    if (!source->out) fatal_out_of_memory("Java source");
    return source->out;
}

char *java_close(JavaText *source) {
    if (fclose(source->out) != 0) fatal_out_of_memory("Java source");
    return source->text;
}

char *java_literal(char type, uint64_t bits, const Chars *chars) {
    JavaText source;
    java_write_literal(java_open(&source), type, bits, chars);
    return java_close(&source);
}

void chars_of_string(Ref string, Chars *chars) {
    for (int32_t i = 0; i < string_length(string); i++) VECTOR_PUSH(*chars, string_char_at(string, i));
}

void java_write_text(FILE *out, const char *text) {
    Chars chars = {0};
    chars_of_string(string_new(text), &chars);
    java_write_string(out, &chars);
    VECTOR_FREE(chars);
}

void java_write_bytes(FILE *out, const Bytes *bytes) {
    Chars chars = {0};
    VECTOR_EACH (byte, *bytes) VECTOR_PUSH(chars, *byte);
    java_write_string(out, &chars);
    VECTOR_FREE(chars);
}

char *java_code(Ref string) {
    JavaText source;
    FILE *out = java_open(&source);
    for (int32_t i = 0; i < string_length(string); i++) {
        unsigned character = string_char_at(string, i);
        (void)fprintf(out, character > '~' ? "\\u%04x" : "%c", character);
    }
    return java_close(&source);
}
