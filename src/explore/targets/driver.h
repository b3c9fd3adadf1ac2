// Has the guest's driver call a target, with a file's bytes or with the arguments that --method would build.
#pragma once

#include "explore/inputs.h"
#include "machine/result.h"

// Makes the launch one of the driver. Its arguments must be a list of its own. `method` is NULL for bytes.
void target_use_driver(const Target *target, const char *method, Launch *launch);

// With the machine open, and any method selected.
void target_open(const char *target_class);

// Whether a failed assumption ended the last call of the target.
bool target_was_skipped(void);

// A search in which no input got through the target has proved nothing of it.
void target_check_verdict(Result *result);

// Makes the input for declared arguments. They are a list of draws, each a letter and eight bytes, the highest first:
// a primitive's descriptor and its bits, 'w' and a choice, or 'L' and the size of the UTF-8 that follows.
void target_decode_arguments(const Bytes *draws, Assignment *input);
