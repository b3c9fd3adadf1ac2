// Ends the process when no caller could recover.
#pragma once

#include <stddef.h>

// A broken invariant: a defect in cupper itself.
_Noreturn void fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The host refused memory. Exits with the code for "incomplete".
_Noreturn void fatal_out_of_memory(const char *what);

// The C allocator, never returning NULL. `allocate` zeroes.
void *allocate(size_t size) __attribute__((returns_nonnull));
void *reallocate(void *block, size_t size) __attribute__((returns_nonnull));
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

// Zeroed address space that costs memory only where it is touched. A non-null `address` is binding.
void *reserve_pages(void *address, size_t size) __attribute__((returns_nonnull));

// Saves page faults in memory that is about to be filled.
void prefer_huge_pages(void *memory, size_t size);

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// Checked in the sanitizer and stress builds only, so it may stand on the fastest paths.
#ifdef CUPPER_ASSERTIONS
#define INVARIANT(condition) ((condition) ? (void)0 : fatal("%s:%d: %s does not hold", __FILE__, __LINE__, #condition))
#else
#define INVARIANT(condition) ((void)(0 && (condition)))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// The same for a small table whose pages would each fault twice, at a read and at a write.
void populate_pages(void *memory, size_t size);
