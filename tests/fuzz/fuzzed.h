// Opens the machine on Fuzzed.java, which tests/fuzz/run has compiled.
#pragma once

#include "check/common/search.h"
#include "jdk/hooks.h"

static inline const Launch *fuzzed_open(const CheckOptions *options) {
    static Launch launch = {.main_class = "Fuzzed", .spurious_wakeups = true};
    Error error = {"FUZZED_CLASSES is not set"};
    launch.class_path = getenv("FUZZED_CLASSES");
    if (!launch.class_path || !machine_open(&launch, PHASE_PRELUDE, &error)) fatal("%s", error.text);
    search_configure(options);
    return &launch;
}
