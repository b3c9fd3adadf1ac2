// The real memory of this process and of all that are forked from it, at any depth.
#pragma once

#include <stdint.h>

// Call it before the first fork that is to count.
void resident_open(void);

// Quick, but a page counts once for each process that uses it.
uint64_t resident_upper_bound(void);

// Each page counts once. The kernel walks the page tables for this, which takes about 10 ms for each gigabyte.
uint64_t resident_bytes(void);
