// Sorts the words of a command line into options, the target and the program's arguments.
#pragma once

#include "cli/command.h"

static inline bool is_either(const char *word, const char *one, const char *other) {
    return strcmp(word, one) == 0 || strcmp(word, other) == 0;
}

typedef enum { READ_ALL, READ_HELP, READ_VERSION, READ_BAD } Reading;

// Fills `request`. `jpf_words` gets those that belong to JPF: +key=value, -show and -log.
Reading words_read(const Command *command, char **words, Strings *jpf_words, Error *error);
