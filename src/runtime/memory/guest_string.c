#include "runtime/memory/guest_string.h"

#include "base/hash.h"
#include "base/map.h"
#include "runtime/classes/loader.h"
#include "runtime/memory/object.h"

#define VALUE OFFSET("java/lang/String", "value")
#define CODER OFFSET("java/lang/String", "coder")

enum { REPLACEMENT = 0xfffd };

typedef VECTOR(uint16_t) Chars;

static IN_IMAGE Map interned = {.in_arena = true}; // text, to a permanent string or to a box that holds the string

// No library decodes the class file's modified UTF-8, in which surrogates and NUL are encoded on their own.
static Chars decode(const char *text) {
    Chars chars = {0};
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        uint32_t point = *at++;
        unsigned more = point >= 0xf0 ? 3 : point >= 0xe0 ? 2 : point >= 0xc0;
        if (point >= 0x80) point = more ? point & (0x3fU >> more) : REPLACEMENT;
        for (; more && (*at & 0xc0) == 0x80; more--) point = point << 6 | (*at++ & 0x3f);
        if (more || point > 0x10ffff) point = REPLACEMENT;
        if (point > 0xffff) VECTOR_PUSH(chars, (uint16_t)(0xd7c0 + (point >> 10)));
        VECTOR_PUSH(chars, (uint16_t)(point > 0xffff ? 0xdc00 | (point & 0x3ff) : point));
    }
    return chars;
}

// With a `name`, the string is permanent.
static Ref make_string(const uint16_t *chars, size_t count, uint64_t name) {
    bool is_wide = false;
    for (size_t i = 0; i < count; i++) is_wide |= chars[i] > 0xff;
    Class *class = CLASS("java/lang/String"), *bytes_class = CLASS("[B");
    size_t size = count << is_wide;
    Ref bytes = name ? object_new_permanent(bytes_class, array_size(bytes_class, size), hash_pair(name, 'b'))
                     : array_new(bytes_class, (int32_t)size);
    *cell_at(bytes + ARRAY_LENGTH_OFFSET) = (uint32_t)size;
    if (is_wide) memcpy(array_data(bytes), chars, size);
    for (size_t i = 0; !is_wide && i < count; i++) ((uint8_t *)array_data(bytes))[i] = (uint8_t)chars[i];
    Ref string = name ? object_new_permanent(class, class->layout.size, name) : object_new(class);
    *cell_at(string + VALUE) = bytes;
    heap[string + CODER] = is_wide;
    return string;
}

static Ref string_from_text(const char *text, uint64_t name) {
    Chars chars = decode(text);
    Ref string = make_string(chars.items, chars.count, name);
    VECTOR_FREE(chars);
    return string;
}

Ref string_new(const char *text) { return text ? string_from_text(text, 0) : 0; }
Ref string_of_chars(const uint16_t *chars, size_t count) { return make_string(chars, count, 0); }

Ref string_intern_box(Symbol text) { return box_named(hash_pair('I', symbol_hash(text))); }

Ref string_path_box(Symbol text) {
    bool is_per_path = vm.is_checking && phase_backtracks() && vm.revision >= REVISION_FAITHFUL;
    return is_per_path && !map_get(&interned, handle_of(text)) ? string_intern_box(text) : 0;
}

// That a literal has been used is undone, but left out of the fingerprint: it would tell too many states apart.
static Ref intern_on_path(Symbol text, Ref box) {
    static Map literals;
    if (box_get(box)) return box_get(box);
    uint64_t *literal = map_slot(&literals, handle_of(text));
    if (!*literal) *literal = string_from_text(text, hash_pair('S', symbol_hash(text)));
    UNDOABLE_SET(*cell_at(box + ARRAY_DATA), (Ref)*literal);
    return box_get(box);
}

Ref string_intern(Symbol text) {
    Ref box = string_path_box(text);
    if (box) return intern_on_path(text, box);
    Ref entry = (Ref)map_get(&interned, handle_of(text));
    if (!entry) {
        entry = string_from_text(text, hash_pair('S', symbol_hash(text)));
        *map_slot(&interned, handle_of(text)) = entry;
    }
    return class_is_array(class_of(entry)) ? box_get(entry) : entry;
}

// The table is cache. So while logging, new content gets a permanent copy, as a literal does.
Ref string_intern_object(Ref string) {
    Symbol text = string_to_symbol(string);
    if (!phase_backtracks() && !phase_is_boot() && !map_get(&interned, handle_of(text))) {
        Ref box = string_intern_box(text);
        box_set(box, string);
        *map_slot(&interned, handle_of(text)) = box;
    }
    return string_intern(text);
}

int32_t string_length(Ref string) {
    return array_length(get_reference(string, VALUE)) >> (get_byte(string, CODER) & 1);
}

uint16_t string_char_at(Ref string, int32_t index) {
    const void *data = array_data(get_reference(string, VALUE));
    return get_byte(string, CODER) & 1 ? ((const uint16_t *)data)[index] : ((const uint8_t *)data)[index];
}

static void encode(Bytes *text, uint32_t point, bool is_modified) {
    unsigned more = point >= 0x10000 ? 3 : point >= 0x800 ? 2 : point >= 0x80 || (is_modified && !point);
    VECTOR_PUSH(*text, (uint8_t)(more ? 0xff80U >> more | point >> 6 * more : point));
    while (more--) VECTOR_PUSH(*text, (uint8_t)(0x80 | (point >> 6 * more & 0x3f)));
}

void utf8_append(Bytes *text, uint32_t point) { encode(text, point, false); }

uint32_t string_next_point(Ref string, int32_t *index) {
    uint32_t point = string_char_at(string, (*index)++);
    bool is_pair = (point & 0xfc00) == 0xd800 && *index < string_length(string) &&
                   (string_char_at(string, *index) & 0xfc00) == 0xdc00;
    return is_pair ? 0x10000 + ((point & 0x3ff) << 10 | (string_char_at(string, (*index)++) & 0x3ffU)) : point;
}

char *string_to_utf8(Ref string, size_t *size) {
    if (!string) return NULL;
    Bytes text = {0};
    for (int32_t i = 0, length = string_length(string); i < length;) {
        uint32_t point = string_next_point(string, &i);
        utf8_append(&text, (point & ~0x7ffU) == 0xd800 ? '?' : point);
    }
    if (size) *size = text.count;
    VECTOR_PUSH(text, 0);
    return (char *)text.items;
}

char *bytes_to_text(const void *bytes, size_t size) {
    Bytes text = {0};
    for (const uint8_t *at = bytes; size--; at++) {
        if (*at)
            VECTOR_PUSH(text, *at);
        else
            bytes_append(&text, "\\u0000", strlen("\\u0000"));
    }
    VECTOR_PUSH(text, 0);
    return (char *)text.items;
}

char *string_to_text(Ref string) {
    size_t size = 0;
    char *bytes = string_to_utf8(string, &size), *text = bytes ? bytes_to_text(bytes, size) : NULL;
    free(bytes);
    return text;
}

Symbol string_to_symbol(Ref string) {
    Bytes text = {0};
    for (int32_t i = 0, length = string_length(string); i < length; i++) encode(&text, string_char_at(string, i), true);
    Symbol symbol = symbol_of_bytes(text.items, text.count);
    VECTOR_FREE(text);
    return symbol;
}
