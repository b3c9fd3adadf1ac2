// Temporary files for text that may be too large for memory, and parts of files.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

// A file without a name that forked processes can append to. It is in TMPDIR or /tmp, or failing that in memory.
int spool_open(void);

typedef struct {
    int file;
    off_t start, size;
} FileSpan;

FileSpan span_of_file(int file);

// The first line of a span, with its end. The size is 0 if there is no whole line.
FileSpan span_first_line(FileSpan span);

// False leaves the cause in errno.
bool span_copy(FileSpan span, int target);

// Never 0, unless it cannot be read.
uint64_t span_hash(FileSpan span);
