// Lists what a run compares: numbers where a branch has an untaken direction, and texts.
#pragma once

#include "explore/mutation/specimen.h"

// The run had the old bytes where the new ones would have made a difference.
typedef struct {
    Bytes old, new;
    bool is_text; // so the input may have the old ones in another case
    uint64_t key; // of the place in the code and the new side
} Swap;

typedef VECTOR(Swap) Swaps;

void comparisons_watch(const Specimen *specimen, uint64_t patience, Swaps *swaps);
void swaps_free(Swaps *swaps);
