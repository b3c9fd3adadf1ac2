// Works out the young objects' part of the fingerprint from nothing but the heap and the pins, for the test builds.
#pragma once

#include "machine/fingerprint/young.h"

// First name every reference to a young object from outside them.
void young_check_root(uint64_t key, Ref object);
void young_check_holding(const Thread *thread, Holding holding);

Fingerprint young_check_sum(void);
