// Watches the tests' own calls, and notes what some of them were given and what came of it.
#pragma once

#include "runtime/classes/class.h"

#include <jansson.h>

typedef bool WitnessChoice(const Method *method, const void *context);

// Installs the machine's hooks. Calls whose input is among the old result's observations are always noted. `old` may
// be NULL.
void witness_start(WitnessChoice *is_chosen, const void *context, const json_t *old);

// The method's member "observations": a few calls, on different paths as far as may be. NULL if there are none.
json_t *witness_observations(const Method *method);

// The call with that input, or NULL. It is an observation that also has the portraits `before` and `after`.
const json_t *witness_call(const Method *method, const char *input);

void witness_free(void);
