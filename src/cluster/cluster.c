#include "cluster/cluster.h"

#include "check/common/observer.h"
#include "cluster/protocol.h"

#include <stdio.h>

static unsigned launcher_number(const char *name) {
    const char *text = getenv(name);
    return text ? (unsigned)strtoul(text, NULL, 10) : 0;
}

bool cluster_writes_results(void) { return launcher_number("OMPI_COMM_WORLD_RANK") == 0; }

static const char *why_not_shared(const CheckOptions *options) {
    if (observer_follows_search(options->observer)) return "listeners";
    if (options->search == SEARCH_BOUNDED || options->search >= SEARCH_BREADTH_FIRST) return "this order of search";
    return NULL;
}

static bool has_other_ranks(void) {
    mpi_job = (MpiJob){launcher_number("OMPI_COMM_WORLD_RANK"), launcher_number("OMPI_COMM_WORLD_SIZE"),
                       launcher_number("OMPI_COMM_WORLD_LOCAL_SIZE")};
    return mpi_job.count > 1;
}

static unsigned neighbours(void) { return mpi_job.on_this_machine ? mpi_job.on_this_machine - 1 : 0; }

bool cluster_prepare_tests(CheckOptions *options, Error *error) {
    if (!has_other_ranks()) return true;
    options->neighbours = neighbours();
    return transport_open(error);
}

Role cluster_prepare(CheckOptions *options, Error *error) {
    if (!has_other_ranks()) return ROLE_LEADER;
    const char *obstacle = why_not_shared(options);
    if (obstacle && mpi_job.own) return ROLE_SPARE;
    if (obstacle) {
        (void)fprintf(stderr, "cupper: ranks cannot share %s, so rank 0 searches alone\n", obstacle);
        return ROLE_LEADER;
    }
    if (!transport_open(error)) return ROLE_REFUSED;
    follower.own = mpi_job.own;
    options->ranks = mpi_job.own ? &follower : &leader;
    options->neighbours = neighbours();
    if (!mpi_job.own) return ROLE_LEADER;
    options->checkpoint = NULL;
    return ROLE_FOLLOWER;
}

bool cluster_follow(const Launch *launch, const CheckOptions *options, bool *is_bad_input, Error *error) {
    Result result = {0};
    Error cause;
    *is_bad_input = !check_program(launch, options, &result, &cause);
    result_free(&result);
    if (board && board->has_served) return true;
    if (*is_bad_input) return error_set(error, "on rank %u, %s", mpi_job.own, cause.text);
    return error_set(error, "incomplete: rank %u was lost: %s", mpi_job.own, board->reason.text);
}
