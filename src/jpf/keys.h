// Maps JPF's keys and listeners onto cupper's options, and names those that it does not honour.
#pragma once

#include "check/check.h"
#include "jpf/config.h"

// False for a key or listener that could change the verdict and is not honoured. Any other gets a warning.
bool jpf_apply_keys(Config *config, Launch *launch, CheckOptions *options, Error *error);

// "cupper: warning: ORIGIN: KEY ...", on standard error. Ambient entries get none.
void jpf_warn(const Entry *entry, const char *format, ...) __attribute__((format(printf, 2, 3)));
