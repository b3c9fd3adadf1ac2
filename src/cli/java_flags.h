// The flags of `java`, from the command line and from the environment. A build that sets them means another program
// without them.
#pragma once

#include "cli/argument_file.h"
#include "machine/launch.h"

typedef enum { JAVA_FLAGS_TAKEN, JAVA_FLAGS_BAD, JAVA_FLAGS_UNSUPPORTED } JavaFlags;

// Whether the word begins one of them, be it one that cannot be honoured. Not so -D and -cp, which are options.
bool java_flag_is_known(const char *word);

// Moves the next of the words to `flags`. A value in the word after it is joined to it by "=".
bool java_flag_take(Words *words, Strings *flags, Error *error);

// Puts the command line's flags and those of the environment in the launch. Unless all were taken, `error` names one.
JavaFlags java_flags_read(const Strings *typed_flags, Launch *launch, Error *error);

// Whether an entry of the environment, "NAME=value", holds such flags.
bool java_flags_are_in(const char *pair);

// Lists them, as help lists options.
void java_flags_explain(void);
