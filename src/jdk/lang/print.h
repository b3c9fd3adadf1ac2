// The direct path from System.out and System.err to the host.
#pragma once

// Notes which streams are the standard ones. Call it once, after the boot.
void print_note_standard_streams(void);
