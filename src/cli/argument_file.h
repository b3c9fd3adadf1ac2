// java's argument files, which a word such as @flags stands for.
#pragma once

#include "base/error.h"
#include "base/vector.h"

// Words that are read one after the other.
typedef struct {
    Strings all;
    size_t at;          // of the next to read
    size_t expanded;    // those before this index are taken as they stand: a file cannot name another
    bool has_files_off; // by --disable-@files
} Words;

// If the next word is @file, puts the file's words in its place; "@@x" becomes "@x". The new words are never freed.
// After a failure the word is gone.
bool words_expand_next(Words *words, Error *error);

static inline const char *words_peek(const Words *words) {
    return words->at < words->all.count ? words->all.items[words->at] : NULL;
}

static inline const char *words_take(Words *words) {
    return words->at < words->all.count ? words->all.items[words->at++] : NULL;
}
