// Guest strings, to and from the host's text.
#pragma once

#include "base/symbol.h"
#include "base/vector.h"
#include "store/heap.h"

// From UTF-8, standard or modified; a malformed byte becomes U+FFFD. NULL gives null.
Ref string_new(const char *text);
Ref string_of_chars(const uint16_t *chars, size_t count);

// The one string with this content, given in modified UTF-8.
Ref string_intern(Symbol text);
Ref string_intern_object(Ref string);

int32_t string_length(Ref string);
uint16_t string_char_at(Ref string, int32_t index);

// Standard UTF-8, with '?' for a lone surrogate. The caller frees it. `size` may be NULL; null gives NULL.
char *string_to_utf8(Ref string, size_t *size);

// The same for a report, where a NUL would end the text: it is written as \u0000.
char *string_to_text(Ref string);

// Bytes that may hold a NUL, in the same way.
char *bytes_to_text(const void *bytes, size_t size);

// The code point or lone surrogate at the index, which moves past it.
uint32_t string_next_point(Ref string, int32_t *index);

void utf8_append(Bytes *text, uint32_t point);

// Modified UTF-8.
Symbol string_to_symbol(Ref string);

// Where the table keeps an interned string that is not permanent, because the program supplied it.
Ref string_intern_box(Symbol text);

// The same box, if under `check` each path interns this text anew, as it does all that is new since the origin; else 0.
Ref string_path_box(Symbol text);
