// Strings of bytes that the program may be looking for.
#pragma once

#include "base/vector.h"

#include <stdbool.h>

typedef enum {
    WORDS_GIVEN,    // by the user
    WORDS_COMPARED, // with something, in a run
    WORDS_CONSTANT, // in the application's class files
    WORDS_USEFUL,   // any of those that has led to something new
    WORD_LISTS,
} WordList;

// Passes over one that the list has, or that is empty.
void words_add(WordList list, const void *bytes, size_t size);

// Adds the constants of the classes that were loaded since the last call.
void words_gather_constants(void);

// One at random, valid until the next is added; or NULL if there is none.
const Bytes *words_pick(void);

// The words that were picked since the last call count as useful, or not.
void words_judge_picks(bool were_useful);
