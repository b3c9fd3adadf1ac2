// Turns the errors of a search that has ended into findings, as far as the limits allow.
#pragma once

#include "check/check.h"

// `replays` has a line for each error that was recorded. `search_cause` is what ended the search, or empty.
// An error whose replay does not lead to it is left out, with the reason on the board. Gives the most memory used.
uint64_t describe_errors(int replays, const CheckOptions *options, const char *search_cause, Result *result);
