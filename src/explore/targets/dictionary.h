// Words that mutation may put into an input, and libFuzzer's files of them.
#pragma once

#include "base/error.h"
#include "base/vector.h"

typedef VECTOR(Bytes) Dictionary; // no word is empty

void dictionary_add(Dictionary *dictionary, const void *word, size_t size);

// These append. `name` is for the message about a bad line.
bool dictionary_parse(const char *name, const Bytes *text, Dictionary *dictionary, Error *error);
bool dictionary_read(const char *file, Dictionary *dictionary, Error *error);
