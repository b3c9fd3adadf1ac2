// Work that was too slow at first: a query to try for longer, or an input to run for longer.
#pragma once

#include "explore/frontier.h"

enum { SLOWER = 6 }; // than the tier before

typedef struct {
    NodeId node; // or 0
    uint32_t input;
    uint64_t patience; // 0 for a query
    unsigned tier;
    double seconds; // that it may take
} PutOff;

void put_off(PutOff work);
size_t put_off_count(void);

// Whether the next piece may keep the frontier waiting, when earlier ones have had `spent` of the search's seconds.
bool put_off_is_due(double spent, double seconds);
PutOff put_off_take(void);

void put_off_forget(void);
// As frontier_keep.
void put_off_keep(uint64_t deal, bool half);
