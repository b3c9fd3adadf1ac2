// Rearranges the path to an error so that it switches threads less often.
#pragma once

#include "check/common/errors.h"

// Within the round that found it. The path that it leaves ends in the same error.
void shorten_path(FoundError *found);
