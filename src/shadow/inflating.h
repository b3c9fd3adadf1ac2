// Follows symbolic bytes through inflation. zlib still does the work, and says how far it has come; this reads the
// same bits, records the conditions under which zlib does the same again, and gives terms to the output.
#pragma once

#include "shadow/shadow.h"

typedef struct Inflation Inflation;

// These take the number of a stream. Backtracking undoes them, and all the others.
Inflation *inflation_begin(int32_t stream, bool has_wrapper);
Inflation *inflation_of(int32_t stream); // or NULL
void inflation_end(int32_t stream);

// Bytes that zlib has taken. If they lie in the heap, they may have terms.
void inflation_add_input(Thread *thread, Inflation *inflation, const uint8_t *bytes, size_t size);
// The dictionary is concrete.
void inflation_add_dictionary(Inflation *inflation, const uint8_t *bytes, size_t size);

// zlib has given `size` more bytes. They are at `address`, or if that is 0, they are gone.
void inflation_add_output(Thread *thread, Inflation *inflation, uint32_t address, size_t size);

// The Adler-32 sum of the output so far, or 0 if zlib keeps none or it is concrete.
Expr inflation_checksum(Inflation *inflation);
