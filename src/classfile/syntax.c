// The grammar of names and descriptors.
#include "classfile/syntax.h"

#include <string.h>

enum { MAX_DIMENSIONS = 255 };

static bool continues(uint8_t byte) { return (byte & 0xC0) == 0x80; }

bool is_modified_utf8(const uint8_t *bytes, size_t length, bool allow_overlong) {
    for (size_t i = 0; i < length; i++) {
        uint8_t lead = bytes[i];
        if (lead >= 1 && lead < 0x80) continue;
        if ((lead & 0xE0) == 0xC0 && length - i > 1 && continues(bytes[i + 1])) {
            unsigned value = (lead & 0x1FU) << 6 | (bytes[++i] & 0x3FU);
            if (value && value < 0x80 && !allow_overlong) return false;
        } else if ((lead & 0xF0) == 0xE0 && length - i > 2 && continues(bytes[i + 1]) && continues(bytes[i + 2])) {
            if (lead == 0xE0 && bytes[i + 1] < 0xA0 && !allow_overlong) return false;
            i += 2;
        } else {
            return false;
        }
    }
    return true;
}

static const char *skip_unqualified_name(const char *text) {
    static const bool ends[256] = {['\0'] = true, ['.'] = true, [';'] = true, ['['] = true, ['/'] = true};
    while (!ends[(uint8_t)*text]) text++;
    return text;
}

bool is_field_name(const char *text) { return *text && !*skip_unqualified_name(text); }

bool is_method_name(const char *text) {
    if (*text == '<') return strcmp(text, "<init>") == 0 || strcmp(text, "<clinit>") == 0;
    return is_field_name(text) && !strpbrk(text, "<>");
}

// This and the next give what follows, or NULL for bad syntax.
static const char *skip_binary_name(const char *text) {
    for (;;) {
        const char *end = skip_unqualified_name(text);
        if (end == text) return NULL;
        if (*end != '/') return end;
        text = end + 1;
    }
}

static const char *skip_field_type(const char *text) {
    for (int dimensions = 0; *text == '['; text++) {
        if (++dimensions > MAX_DIMENSIONS) return NULL;
    }
    if (*text != 'L') return *text && strchr("BCDFIJSZ", *text) ? text + 1 : NULL;
    const char *end = skip_binary_name(text + 1);
    return end && *end == ';' ? end + 1 : NULL;
}

bool is_class_name(const char *text) {
    const char *end = *text == '[' ? skip_field_type(text) : skip_binary_name(text);
    return end && !*end;
}

bool is_field_descriptor(const char *text) {
    const char *end = skip_field_type(text);
    return end && !*end;
}

bool is_method_descriptor(const char *text) {
    if (*text++ != '(') return false;
    while (text && *text != ')') text = skip_field_type(text);
    return text && (strcmp(text, ")V") == 0 || is_field_descriptor(text + 1));
}
