// Makes a search one of the ranks that `mpirun` has started.
#pragma once

#include "check/check.h"

typedef enum {
    ROLE_LEADER,   // search and report as usual; also without mpirun
    ROLE_FOLLOWER, // call cluster_follow, and report nothing
    ROLE_SPARE,    // this search cannot be shared, so rank 0 does it alone
    ROLE_REFUSED,  // with the reason
} Role;

// Adapts the options to the role.
Role cluster_prepare(CheckOptions *options, Error *error);

// In its place for tests, where each search is one rank's own. False, with the reason, if MPI cannot be loaded.
bool cluster_prepare_tests(CheckOptions *options, Error *error);

// Works for rank 0 until it is done. False, with the reason, if this rank dropped out before; `is_bad_input` says how.
bool cluster_follow(const Launch *launch, const CheckOptions *options, bool *is_bad_input, Error *error);

// False on every rank but the first.
bool cluster_writes_results(void);
