// Keeps a generated test from doing on a real JVM what cupper stopped short of.
#pragma once

#include "machine/result.h"

#include <stdio.h>

// If the finding is at a sink, or its run has risked one, writes a new line with the annotation for its test.
void sink_disable_test(FILE *out, const Finding *finding);
