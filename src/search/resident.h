// The real memory of all processes that are forked from this one, at any depth. They share most of this one's.
#pragma once

#include <stdint.h>

// Call it before the first fork that is to count.
void resident_open(void);

// Each page counts once. For several processes that takes the kernel about 10 ms a gigabyte, so while even the plain
// sum of their sizes is no more than `threshold`, it gives that.
uint64_t resident_bytes(uint64_t threshold);
