#include "cli/junit/turns.h"

#include "base/seconds.h"
#include "cli/junit/agenda.h"
#include "cli/junit/hosts.h"
#include "cli/junit/interrupt.h"
#include "cli/junit/listing.h"
#include "cli/junit/verdicts.h"
#include "cli/request.h"

#include <math.h>

// In seconds.
#define SHORT_TURN 1.0
#define SHORTEST_TURN 0.05
#define TURN_PRECISION 0.01
// A new lane must start the framework again, so their number doubles only this often, and a small run needs few.
#define DOUBLING_SECONDS 0.5
// After the time limit, for a rank that has fallen silent.
#define LEAST_PATIENCE 5.0
#define PATIENCE_SHARE 0.1

enum { GROWTH = 10, LEAST_GROWTH = 2 };

typedef struct {
    Capacity capacity;
    unsigned free_slots;
} Host;

typedef struct {
    Job *job; // NULL if this place is free
    size_t host;
    unsigned slots;
    bool is_first;
} Turn;

static struct {
    VECTOR(Host) hosts;
    VECTOR(Turn) turns; // a ticket is a place here
    size_t slots, running, running_first;
    size_t left_in_round; // of the deferred jobs, those that have had the fewest turns
    double start;
    Error time_is_up;
} state;

static Host *freest_host(void) {
    Host *best = state.hosts.items;
    VECTOR_EACH (host, state.hosts) {
        bool is_idle = host->free_slots == host->capacity.slots,
             is_best_idle = best->free_slots == best->capacity.slots;
        if (is_idle > is_best_idle || (is_idle == is_best_idle && host->free_slots > best->free_slots)) best = host;
    }
    return best;
}

static uint64_t take_ticket(Turn turn) {
    size_t ticket = 0;
    while (ticket < state.turns.count && state.turns.items[ticket].job) ticket++;
    if (ticket == state.turns.count) VECTOR_PUSH(state.turns, turn);
    state.turns.items[ticket] = turn;
    return ticket;
}

static double limit_of_test(void) { return request.tests.time_limit ? request.tests.time_limit : INFINITY; }

static void start_turn(Job *job, Host *host, unsigned slots, double seconds) {
    const Capacity *all = &host->capacity;
    INVARIANT(slots > 0 && slots <= host->free_slots && host->free_slots <= all->slots);
    uint64_t memory = slots < all->slots ? all->memory / all->slots * slots : all->memory;
    unsigned workers = slots < all->slots ? all->workers * slots / all->slots : all->workers;
    double left = verdicts_seconds_left();
    bool is_last = seconds >= fmin(left, limit_of_test());
    const char *method = request.tests.targets.items[job->target].launch.test;
    char *folder = job_folder(job), *test = job->kind == JOB_STRESS    ? format_text("%s", "")
                                            : job->kind == JOB_LISTING ? format_text("?%s", method)
                                                                       : format_text(">%s", job->id);
    TestOrder order = {.target = job->target,
                       .allowance = {.turn = is_last ? 0 : round(seconds / TURN_PRECISION) * TURN_PRECISION,
                                     .run_left = isinf(left) ? 0 : left,
                                     .memory = memory,
                                     .workers = (int)workers,
                                     .is_alone = slots == all->slots},
                       .subject = job->owner,
                       .test = test,
                       .suite_classes = job->kind == JOB_STRESS ? "" : listing_suite_classes(job->target),
                       .out = folder};
    Turn turn = {job, (size_t)(host - state.hosts.items), slots, .is_first = !job->latest_turn};
    job->latest_turn = fmin(seconds, left);
    host->free_slots -= slots;
    state.running++;
    state.running_first += turn.is_first;
    host_start(turn.host, take_ticket(turn), &order);
    free(folder);
    free(test);
}

// Of the time that is left, for each of `waiting` jobs if `at_once` of them run side by side.
static double fair_share(size_t waiting, size_t at_once) {
    return verdicts_seconds_left() / ceil((double)waiting / (double)at_once);
}

// It counts one more job, to leave the longer turns something. A limit that is only a little longer is one turn.
static double short_turn(size_t waiting) {
    double share = fmax(fair_share(waiting + 1, state.slots), SHORTEST_TURN);
    return limit_of_test() <= fmin(share, LEAST_GROWTH * SHORT_TURN) ? limit_of_test() : fmin(share, SHORT_TURN);
}

static bool start_first_turn(void) {
    Host *host = freest_host();
    double lanes = (double)state.hosts.count * exp2(floor((monotonic_seconds() - state.start) / DOUBLING_SECONDS));
    Job *job = host->free_slots && (double)state.running < lanes ? agenda_take_fresh() : NULL;
    if (!job) return false;
    size_t waiting = agenda_fresh_count() + 1;
    if (waiting == 1 && !state.running && !agenda_deferred_count())
        start_turn(job, host, host->free_slots, INFINITY);
    else
        start_turn(job, host, 1, short_turn(waiting));
    return true;
}

static bool has_flag(const Job *job, const char *flag) {
    return json_is_true(json_object_get(job->search.result, flag));
}

// 0 if the time that is left is not worth a new start.
static double longer_turn(const Job *job, size_t at_once, bool has_host_to_itself) {
    if (has_host_to_itself && !job_hides_successor(job)) {
        bool is_worth_it = !has_flag(job, "wants_time") || verdicts_seconds_left() > job->latest_turn;
        return is_worth_it ? INFINITY : 0;
    }
    double latest = has_flag(job, "wants_time") ? job->latest_turn : fmin(job->latest_turn, SHORT_TURN);
    double share = fmin(fair_share(state.left_in_round + job_hides_successor(job), at_once), limit_of_test());
    // If the turn after it would not fit, this one takes the whole share.
    if (share >= GROWTH * GROWTH * latest) return GROWTH * latest;
    return LEAST_GROWTH * latest <= verdicts_seconds_left() ? fmax(share, LEAST_GROWTH * latest) : 0;
}

static bool start_longer_turn(void) {
    Job *job = agenda_first_deferred();
    Host *host = freest_host();
    if (!job || state.running_first || !host->free_slots) return false;
    size_t unfinished = agenda_deferred_count() + state.running, all = host->capacity.slots;
    bool has_host_to_itself = unfinished <= state.hosts.count;
    size_t slots = has_host_to_itself || has_flag(job, "wants_memory") ? all : state.slots / unfinished;
    if (slots >= all && host->free_slots < all) return false;
    slots = slots < 1 ? 1 : slots < host->free_slots ? slots : host->free_slots;
    if (!state.left_in_round) state.left_in_round = agenda_deferred_count();
    double seconds = longer_turn(job, state.slots / slots, has_host_to_itself);
    agenda_take_deferred();
    state.left_in_round--;
    if (seconds)
        start_turn(job, host, (unsigned)slots, seconds);
    else
        agenda_settle(job, state.time_is_up.text, true);
    return true;
}

static void await_turn(void) {
    uint64_t ticket = 0;
    TestSearch search;
    if (!hosts_await(&ticket, &search)) return;
    INVARIANT(ticket < state.turns.count && state.turns.items[ticket].job);
    Turn turn = state.turns.items[ticket];
    state.turns.items[ticket].job = NULL;
    state.hosts.items[turn.host].free_slots += turn.slots;
    state.running--;
    state.running_first -= turn.is_first;
    // The signal may have cut it short, and an earlier turn's result says more.
    if (interrupt_has_come() && turn.job->search.result)
        test_search_free(&search);
    else
        agenda_absorb(turn.job, search);
}

static bool must_stop(void) {
    double patience = fmax(LEAST_PATIENCE, PATIENCE_SHARE * request.check.time_limit);
    return interrupt_has_come() || *verdicts_refusal.text || (hosts_count() > 1 && verdicts_seconds_left() < -patience);
}

bool jobs_take_turns(void) {
    for (size_t i = 0; i < hosts_count(); i++) {
        Capacity capacity = host_capacity(i);
        VECTOR_PUSH(state.hosts, (Host){capacity, capacity.slots});
        state.slots += capacity.slots;
    }
    state.start = monotonic_seconds();
    error_set(&state.time_is_up, "the time limit of %g s was reached", request.check.time_limit);
    agenda_open(state.slots);
    while (!must_stop()) {
        jobs_record();
        (void)fflush(stdout); // a failure stays in the stream, and is said at the end
        bool has_time = verdicts_seconds_left() > TURN_PRECISION;
        if (has_time && (start_first_turn() || start_longer_turn())) continue;
        if (!state.running) break;
        await_turn();
    }
    lanes_end();
    bool is_interrupted = interrupt_has_come();
    if (!*verdicts_refusal.text) {
        agenda_settle_all(is_interrupted ? "the run was interrupted" : state.time_is_up.text, !is_interrupted);
        jobs_record();
    }
    agenda_free();
    VECTOR_FREE(state.hosts);
    VECTOR_FREE(state.turns);
    return *verdicts_refusal.text || (!is_interrupted && !state.running);
}
