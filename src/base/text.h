// Small operations on C strings, and on lists of them.
#pragma once

#include "base/vector.h"

#include <stdbool.h>

// A new string without the white space at either end.
char *text_trimmed(const char *text, size_t length);

// Appends a new, trimmed string for each non-empty piece between separators. A backquote protects one character.
void text_split(const char *text, const char *separators, Strings *pieces);

char *text_join(const Strings *pieces, const char *separator);
void text_replace(char *text, char old, char replacement);

// Whether the whole text fits a pattern in which `*` stands for any characters.
bool text_matches(const char *pattern, const char *text);

// A whole number with an optional K, M, G or T, each 1024 times the one before.
bool text_to_size(const char *text, uint64_t *size);

// Whether the byte can be part of a Java name.
bool letter_is_name_part(char letter);

// Whether the word stands in the text, and not as part of a longer name.
bool text_has_word(const char *text, const char *word);

bool strings_contain(const Strings *strings, const char *text);

// Frees the strings too.
void strings_free(Strings *strings);
