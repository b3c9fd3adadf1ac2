// A line is blank, a comment after #, or a word in quotes, perhaps after a name: keyword="a\x00\\\"".
#include "explore/targets/dictionary.h"

#include "base/files.h"

#include <ctype.h>
#include <string.h>

enum { LARGEST_DICTIONARY = 64 << 20 };

void dictionary_add(Dictionary *dictionary, const void *word, size_t size) {
    if (!size) return;
    VECTOR_PUSH(*dictionary, (Bytes){0});
    bytes_append(&VECTOR_LAST(*dictionary), word, size);
}

static bool unescape(const uint8_t *at, const uint8_t *end, Bytes *word) {
    while (at < end) {
        uint8_t byte = *at++;
        if (byte == '\\' && at < end && (*at == '\\' || *at == '"')) {
            byte = *at++;
        } else if (byte == '\\') {
            if (end - at < 3 || at[0] != 'x' || !isxdigit(at[1]) || !isxdigit(at[2])) return false;
            byte = (uint8_t)strtoul((char[]){(char)at[1], (char)at[2], 0}, NULL, 16);
            at += 3;
        }
        VECTOR_PUSH(*word, byte);
    }
    return true;
}

// What is wrong with it, or NULL.
static const char *parse_line(const uint8_t *at, const uint8_t *end, Dictionary *dictionary) {
    while (at < end && isspace(*at)) at++;
    while (at < end && isspace(end[-1])) end--;
    if (at == end || *at == '#') return NULL;
    const uint8_t *quote = memchr(at, '"', (size_t)(end - at - 1));
    if (!quote || end[-1] != '"') return "a word must be in double quotes, which end the line";
    Bytes word = {0};
    bool is_valid = unescape(quote + 1, end - 1, &word);
    if (is_valid) dictionary_add(dictionary, word.items, word.count);
    VECTOR_FREE(word);
    return is_valid ? NULL : "the only escapes are \\\\, \\\" and \\x with two hexadecimal digits";
}

bool dictionary_parse(const char *name, const Bytes *text, Dictionary *dictionary, Error *error) {
    size_t start = text->count >= 3 && memcmp(text->items, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (size_t line = 1; start < text->count; line++) {
        const uint8_t *end = memchr(text->items + start, '\n', text->count - start);
        if (!end) end = text->items + text->count;
        const char *fault = parse_line(text->items + start, end, dictionary);
        if (fault) return error_set(error, "%s, line %zu: %s", name, line, fault);
        start = (size_t)(end - text->items) + 1;
    }
    return true;
}

bool dictionary_read(const char *file, Dictionary *dictionary, Error *error) {
    Bytes text = {0};
    bool is_read =
        file_read(file, LARGEST_DICTIONARY, &text, error) && dictionary_parse(file, &text, dictionary, error);
    VECTOR_FREE(text);
    return is_read;
}
