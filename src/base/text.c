// Small operations on C strings, and on lists of them.
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

char *text_trimmed(const char *text, size_t length) {
    while (length && isspace((unsigned char)*text)) text++, length--;
    while (length && isspace((unsigned char)text[length - 1])) length--;
    char *copy = allocate(length + 1);
    if (length) memcpy(copy, text, length);
    return copy;
}

void text_split(const char *text, const char *separators, Strings *pieces) {
    char *piece = allocate(strlen(text) + 1);
    while (*text) {
        size_t length = 0;
        while (*text && !strchr(separators, *text)) {
            if (*text == '`' && text[1]) text++;
            piece[length++] = *text++;
        }
        if (*text) text++;
        char *trimmed = text_trimmed(piece, length);
        if (*trimmed)
            VECTOR_PUSH(*pieces, trimmed);
        else
            free(trimmed);
    }
    free(piece);
}

char *text_join(const Strings *pieces, const char *separator) {
    Bytes joined = {0};
    for (size_t i = 0; i < pieces->count; i++) {
        if (i) bytes_append(&joined, separator, strlen(separator));
        bytes_append(&joined, pieces->items[i], strlen(pieces->items[i]));
    }
    VECTOR_PUSH(joined, 0);
    return (char *)joined.items;
}

void text_replace(char *text, char old, char replacement) {
    while ((text = strchr(text, old))) *text++ = replacement;
}

bool text_matches(const char *pattern, const char *text) {
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == *text) {
            pattern++, text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == 0;
}

bool text_to_size(const char *text, uint64_t *size) {
    static const char units[] = "KMGT";
    if (!isdigit((unsigned char)*text)) return false;
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit) end++;
    if (toupper((unsigned char)*end) == 'B') end++;
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (errno || *end || number > UINT64_MAX >> shift) return false;
    *size = number << shift;
    return true;
}

bool letter_is_name_part(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$' || letter & 0x80;
}

bool text_has_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++) {
        if ((at == text || !letter_is_name_part(at[-1])) && !letter_is_name_part(at[strlen(word)])) return true;
    }
    return false;
}

bool strings_contain(const Strings *strings, const char *text) {
    VECTOR_EACH (string, *strings)
        if (strcmp(*string, text) == 0) return true;
    return false;
}

void strings_free(Strings *strings) {
    VECTOR_EACH (string, *strings) free((char *)*string);
    VECTOR_FREE(*strings);
}
