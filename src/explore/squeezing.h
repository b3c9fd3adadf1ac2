// Refits streams of a fixed length. An input that got far has often spent its bytes on what does not matter,
// and no change of one branch moves all that follows.
#pragma once

#include "explore/inputs.h"

// How many squeezed forms of an input are worth a run; 0 if no stream has a fixed length.
unsigned squeezing_tries(void);

// Drops a short stretch of one such stream, and pads its end.
void squeeze(Assignment *input, uint64_t draw);

// Turns a stream's bytes into spaces from `first` on, since most text may end so. False if that changes nothing.
bool pad_from(Assignment *input, Expr first);
