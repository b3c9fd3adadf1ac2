// All that stands on the command line in the place of TARGET.
#pragma once

#include "cli/command.h"

// As `target_prepare`, for a test's unique id too.
bool targets_prepare(const Command *command, const Strings *jpf_words, Error *error);
