// Lists the tests, has each searched on its own, and sums up.
#include "cli/command.h"
#include "cli/junit/hosts.h"
#include "cli/junit/interrupt.h"
#include "cli/junit/junit.h"
#include "cli/junit/listing.h"
#include "cli/junit/selection.h"
#include "cli/junit/turns.h"
#include "cli/junit/verdicts.h"
#include "cluster/cluster.h"

#include <math.h>

#define SHORTEST_LISTING 0.001

static void list_targets(void) {
    for (size_t i = 0; i < request.tests.targets.count; i++) {
        double left = verdicts_seconds_left();
        listing_add_target(i, isinf(left) ? 0 : fmax(left, SHORTEST_LISTING));
    }
}

static void refuse_empty_targets(void) {
    for (size_t i = 0; i < request.tests.targets.count && !*verdicts_refusal.text; i++) {
        const TestTarget *target = &request.tests.targets.items[i];
        if (listing_has_left_out(i) || jobs_have_entry(i)) continue;
        error_set(&verdicts_refusal,
                  *target->launch.test ? "%s matches no JUnit test" : "%s has no main method and no JUnit test",
                  target->word);
    }
}

// A mistyped tag must not pass for a success, but a small suite may well leave one of many shards empty.
static void explain_empty_run(void) {
    if (*verdicts_refusal.text || verdicts_count()) return;
    if (listing_left_to_other_shards())
        printf("shard %s has no test; the other shards have them all\n", request.tests.shard);
    else
        error_set(&verdicts_refusal, "the tags and patterns leave no test");
}

int junit_check(void) {
    Error error;
    if (!selection_open(&error)) return cluster_writes_results() ? refuse(&error) : EXIT_BAD_INPUT;
    interrupt_catch();
    if (!cluster_writes_results()) return host_serve() ? EXIT_OK : EXIT_INCOMPLETE;
    verdicts_begin();
    bool is_orderly = true;
    if (hosts_open(&verdicts_refusal)) {
        list_targets();
        is_orderly = jobs_take_turns();
    }
    refuse_empty_targets();
    explain_empty_run();
    listing_free();
    jobs_free();
    int exit_code = verdicts_conclude();
    (void)fflush(stdout); // a failure stays in the stream, and is said at the end
    if (is_orderly) hosts_close();
    return exit_code;
}
