// What an analysis can put into, and ask of, the guest's file system.
#pragma once

#include "store/heap.h"

// Makes the byte[] the content of the file at `path`, or of standard input, from its start, if that is NULL. It is
// guest state, and reaches the program by set_bytes from the array itself. False if the file's folder does not exist.
bool overlay_provide(const char *path, Ref content);

// Set by an analysis that leaves the length of provided content open. The array is then as long as the file may be, and
// this gives the lesser of `wanted` and the length; or -1 for an array whose length is not open.
extern int64_t (*overlay_measure)(Ref content, int64_t wanted);

// How many are open, with the three standard ones.
int overlay_descriptor_count(void);
