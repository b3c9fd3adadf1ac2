// All that stands on the command line in the place of TARGET.
#pragma once

#include "cli/command.h"

// As `target_prepare`, for a test's unique id too. If `check` is given tests, the words after them are further
// targets, and all go to `request.tests.targets`.
bool targets_prepare(const Command *command, const Strings *jpf_words, Error *error);
