// Turns the TARGET of a command line into a main class and a class path.
#pragma once

#include "cli/command.h"

// Completes `request`. `jpf_words` are the +key=value arguments, -show and -log.
bool target_prepare(const Command *command, const Strings *jpf_words, Error *error);
