// Runs a program once under the rules of `check`, with its clock and hashes, but with no search.
#pragma once

#include "check/common/options.h"
#include "machine/launch.h"

// The threads take turns, and each data choice takes its first value and adds one to `*choices`. True if the program
// ends soon and without an error; a search must tell what else happened. A process can make one such call.
bool check_one_path(const Launch *launch, const CheckOptions *options, uint32_t *choices);
