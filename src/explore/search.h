// The loop that turns open branches into inputs, and inputs into runs.
#pragma once

#include "explore/findings.h"

// Runs until no branch is open, an error is found, or a limit is met. Leaves the outcome in the bulletin.
// With `only_seeds`, solves nothing.
bool search_run(bool only_seeds, Error *error);
