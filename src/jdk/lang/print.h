// The direct path from System.out and System.err to the host.
#pragma once

#include "store/heap.h"

// Notes which streams are the standard ones. Call it once, after the boot.
void print_note_standard_streams(void);

bool print_is_standard(Ref stream);
