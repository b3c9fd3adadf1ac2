#include "base/fatal.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { EXIT_CODE_INCOMPLETE = 3 };

void fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("cupper: internal error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void fatal_out_of_memory(const char *what) {
    fflush(stdout);
    fprintf(stderr, "cupper: incomplete: the host refused %s\n", what);
    _Exit(EXIT_CODE_INCOMPLETE);
}

void *allocate(size_t size) {
    void *block = calloc(1, size ? size : 1);
    if (!block) fatal_out_of_memory("more memory");
    return block;
}

void *reallocate(void *block, size_t size) {
    void *moved = realloc(block, size ? size : 1);
    if (!moved) fatal_out_of_memory("more memory");
    return moved;
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) fatal_out_of_memory("more memory");
    return text;
}

void *reserve_pages(void *address, size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED_NOREPLACE : 0);
    void *pages = mmap(address, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (pages == MAP_FAILED || (address && pages != address)) fatal_out_of_memory("address space");
    return pages;
}

void prefer_huge_pages(void *memory, size_t size) {
    size_t into_page = (uintptr_t)memory % (size_t)getpagesize();
    madvise((char *)memory - into_page, size + into_page, MADV_HUGEPAGE);
}

void populate_pages(void *memory, size_t size) {
    size_t into_page = (uintptr_t)memory % (size_t)getpagesize();
    madvise((uint8_t *)memory - into_page, size + into_page, MADV_POPULATE_WRITE);
}
