// Reads the syntax of java.util.Properties.
//
// It departs from Java in two places where Java's reading is never what the writer meant: blanks may follow the
// backslash that continues a line, and `key += value` appends as `key+=value` does.
#include "jpf/properties.h"

#include "base/files.h"
#include "base/text.h"

#include <ctype.h>
#include <iconv.h>
#include <string.h>

enum { ESCAPE_DIGITS = 4 };

static const char BLANKS[] = " \t\f";

// What editors and web pages leave behind: a byte-order mark, no-break spaces and a zero-width space.
static const char *const INVISIBLE[] = {"\xEF\xBB\xBF", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x8B"};

static bool append_utf16(Bytes *text, const char *encoding, const void *data, size_t size) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return false;
    size_t room = 2 * size;
    char *start = allocate(room);
    char *input = (char *)data;
    char *output = start;
    bool converted = iconv(converter, &input, &size, &output, &room) != (size_t)-1;
    iconv_close(converter);
    bytes_append(text, start, (size_t)(output - start));
    free(start);
    return converted;
}

static void blank_invisible(char *text) {
    char *kept = text;
    while (*text) {
        size_t length = 0;
        for (size_t i = 0; i < COUNT_OF(INVISIBLE) && (unsigned char)*text > 0x7F; i++)
            if (text_starts_with(text, INVISIBLE[i])) length = strlen(INVISIBLE[i]);
        *kept++ = (char)(length ? ' ' : *text);
        text += length ? length : 1;
    }
    *kept = 0;
}

static bool decode(const char *name, const uint8_t *data, size_t size, Bytes *text, Error *error) {
    bool is_utf16 = size >= 2 && ((data[0] == 0xFF && data[1] == 0xFE) || (data[0] == 0xFE && data[1] == 0xFF));
    if (is_utf16 && !append_utf16(text, "UTF-16", data, size)) return error_set(error, "%s is damaged UTF-16", name);
    if (!is_utf16 && size) bytes_append(text, data, size);
    VECTOR_PUSH(*text, 0);
    if (strlen((char *)text->items) != text->count - 1)
        return error_set(error, "%s has a NUL byte, so it is not text; save it as UTF-8", name);
    blank_invisible((char *)text->items);
    return true;
}

// Joins continued lines into `joined`, which a comment leaves empty, and gives the rest of the text.
static const char *read_logical_line(const char *text, Bytes *joined, int *line) {
    joined->count = 0;
    for (bool continued = true; continued && *text;) {
        text += strspn(text, BLANKS);
        const char *end = text + strcspn(text, "\r\n");
        const char *next = end + (text_starts_with(end, "\r\n") ? 2 : *end != 0);
        if (!joined->count && (*text == '#' || *text == '!')) end = text;
        while (end > text && strchr(BLANKS, end[-1])) end--;
        continued = false;
        for (const char *at = end; at > text && at[-1] == '\\'; at--) continued = !continued;
        if (end > text) bytes_append(joined, text, (size_t)(end - text) - continued);
        text = next;
        ++*line;
    }
    VECTOR_PUSH(*joined, 0);
    return text;
}

// Takes a whole run of \uXXXX, since two of them may make one character.
static const char *unescape_unicode(const char *text, const char *end, Bytes *plain) {
    Bytes units = {0};
    while (end - text >= 2 + ESCAPE_DIGITS && text_starts_with(text, "\\u")) {
        char digits[ESCAPE_DIGITS + 1] = {0};
        memcpy(digits, text + 2, ESCAPE_DIGITS);
        unsigned long unit = strtoul(digits, NULL, 16);
        if (strspn(digits, "0123456789abcdefABCDEF") != ESCAPE_DIGITS || !unit) break;
        bytes_append(&units, (uint8_t[]){(uint8_t)(unit >> 8), (uint8_t)unit}, 2);
        text += 2 + ESCAPE_DIGITS;
    }
    bool valid = units.count && append_utf16(plain, "UTF-16BE", units.items, units.count);
    VECTOR_FREE(units);
    return valid ? text : NULL;
}

// NULL for a malformed \u.
static char *unescape(const char *text, const char *end) {
    static const char letters[] = "tnrf";
    Bytes plain = {0};
    while (text && text < end) {
        if (*text != '\\' || text + 1 == end) {
            VECTOR_PUSH(plain, (uint8_t)*text++);
        } else if (text[1] == 'u') {
            text = unescape_unicode(text, end, &plain);
        } else {
            const char *letter = strchr(letters, text[1]);
            VECTOR_PUSH(plain, (uint8_t)(letter ? "\t\n\r\f"[letter - letters] : text[1]));
            text += 2;
        }
    }
    VECTOR_PUSH(plain, 0);
    if (!text) VECTOR_FREE(plain);
    return (char *)plain.items;
}

static Property split_assignment(const char *text, int line) {
    const char *key_end = text;
    while (*key_end && !strchr("=: \t\f", *key_end)) key_end += *key_end == '\\' && key_end[1] ? 2 : 1;
    const char *value = key_end + strspn(key_end, BLANKS);
    bool appends = text_starts_with(value, "+=");
    value += appends ? 2 : *value == '=' || *value == ':';
    value += strspn(value, BLANKS);
    Property property = {unescape(text, key_end), unescape(value, value + strlen(value)), line};
    if (appends && property.key) {
        char *key = format_text("%s+", property.key);
        free(property.key);
        property.key = key;
    }
    return property;
}

bool properties_parse(const char *name, const uint8_t *data, size_t size, Properties *properties, Error *error) {
    Bytes text = {0};
    Bytes joined = {0};
    bool valid = decode(name, data, size, &text, error);
    int line = 1;
    for (const char *rest = (const char *)text.items; valid && rest && *rest;) {
        int first_line = line;
        rest = read_logical_line(rest, &joined, &line);
        if (joined.count == 1) continue;
        Property property = split_assignment((const char *)joined.items, first_line);
        VECTOR_PUSH(*properties, property);
        if (!property.key || !property.value)
            valid = error_set(error, "%s:%d: malformed \\uXXXX escape; write paths with / or \\\\", name, first_line);
    }
    VECTOR_FREE(joined);
    VECTOR_FREE(text);
    return valid;
}

void properties_free(Properties *properties) {
    VECTOR_EACH (property, *properties) {
        free(property->key);
        free(property->value);
    }
    VECTOR_FREE(*properties);
}
