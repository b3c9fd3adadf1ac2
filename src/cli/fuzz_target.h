// Tells a fuzz target or a parameterized test from a program.
#pragma once

#include "explore/explore.h"

// Sets `wanted_target` if the request's class is to be searched for one.
bool fuzz_target_recognise(ExploreOptions *options, Error *error);
