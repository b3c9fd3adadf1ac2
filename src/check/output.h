// Shows what the program prints during a search, without repeating what an earlier round has shown.
#pragma once

#include <stddef.h>
#include <stdint.h>

// For `vm.output`, once opened.
void output_open(void);
void output_write(int descriptor, const uint8_t *bytes, size_t size);

// Ends an unfinished line.
void output_flush(void);
