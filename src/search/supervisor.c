#include "search/supervisor.h"

#include "base/process.h"
#include "base/shared_memory.h"
#include "search/resident.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define TICK_SECONDS 0.2
#define SHORTEST_TICK 0.001
#define QUIET_SECONDS 0.5
// For a child to stop by itself, which it does between steps.
#define GRACE_SECONDS 0.5
#define GRACE_SHARE_OF_TURN 0.2
#define GRACE_WITH_RESULTS 60.0
#define LEAST_STAGE_SECONDS 0.1
#define EARLY_STOP_SHARE 0.92
// In bytes a second. Memory is looked at often enough for a child that takes it so fast.
#define FASTEST_GROWTH 4e9
// Measuring holds up the child's own page faults.
#define PAUSE_PER_MEASURING 2

static struct {
    atomic_bool has_progress; // the terminal's last line shows it
    bool is_refused;
    Error refusal;
} * shared;

// Its times are those of limits_elapsed.
typedef struct {
    const Work *work;
    pid_t child;
    double started, asked, next_progress;
    Limit limit; // for which the child was asked to stop at `asked`, or was killed
    bool is_over_memory;
} Watch;

static bool hides_progress;

void supervisor_hide_progress(void) { hides_progress = true; }

void supervisor_erase_progress(void) {
    if (shared && atomic_exchange(&shared->has_progress, false)) (void)fputs("\r\033[K", stderr);
}

static void ask_to_stop(Watch *watch, Limit limit) {
    if (watch->limit) return;
    watch->limit = limit;
    watch->asked = limits_elapsed();
    limits_note(limit);
    if (watch->work->ask_to_stop) watch->work->ask_to_stop();
}

static double time_to_kill(const Watch *watch, bool has_results) {
    double patience = has_results ? GRACE_WITH_RESULTS : GRACE_SECONDS;
    if (watch->limit == LIMIT_TURN) patience = fmin(GRACE_SECONDS, GRACE_SHARE_OF_TURN * limits_turn());
    if (has_results && (watch->limit == LIMIT_TIME || watch->limit == LIMIT_TURN)) patience = INFINITY;
    // An earlier stage may have used more than its overtime, since a large process is slow even to die.
    double lateness = fmin(fmax(watch->started - limits_time(), 0), limits_overtime());
    double latest = fmax(limits_time() + lateness + limits_overtime(), watch->started + LEAST_STAGE_SECONDS);
    return fmin(watch->asked + patience, latest) + (watch->work->extra_grace ? watch->work->extra_grace() : 0);
}

// Each of the three gives the seconds until it wants to be called again.
static double watch_time(Watch *watch) {
    const Work *work = watch->work;
    bool has_results = work->has_unsaved_results && work->has_unsaved_results();
    double now = limits_elapsed(), due = limits_time() * (has_results && work->saves_slowly ? EARLY_STOP_SHARE : 1);
    if (now >= due) ask_to_stop(watch, LIMIT_TIME);
    if (work->takes_turns) due = fmin(due, limits_turn());
    if (now >= due) ask_to_stop(watch, LIMIT_TURN);
    if (!watch->limit) return due - now;
    due = time_to_kill(watch, has_results);
    if (now >= due) kill(watch->child, SIGKILL);
    return due - now;
}

static double watch_memory(Watch *watch) {
    double started = limits_elapsed();
    uint64_t threshold = watch->is_over_memory ? limits_memory_ceiling() : limits_memory();
    uint64_t bytes = resident_bytes(threshold);
    if (bytes > limits_memory_ceiling()) {
        ask_to_stop(watch, LIMIT_MEMORY);
        kill(watch->child, SIGKILL);
    } else if (bytes > limits_memory() && !watch->is_over_memory) {
        watch->is_over_memory = true;
        if (watch->work->at_memory_limit) watch->work->at_memory_limit();
    }
    return fmax(((double)threshold - (double)bytes) / FASTEST_GROWTH,
                PAUSE_PER_MEASURING * (limits_elapsed() - started));
}

static double watch_progress(Watch *watch) {
    if (!watch->work->show_progress) return INFINITY;
    double now = limits_elapsed();
    if (now >= watch->next_progress) {
        (void)fputs("\r\033[K", stderr);
        watch->work->show_progress(now);
        shared->has_progress = true;
        watch->next_progress = now + TICK_SECONDS;
    }
    return watch->next_progress - now;
}

static void wait_a_tick(Watch *watch, const sigset_t *signals) {
    double pause = fmin(TICK_SECONDS, watch_progress(watch));
    pause = fmin(pause, watch_memory(watch));
    pause = fmax(fmin(pause, watch_time(watch)), SHORTEST_TICK);
    int received = sigtimedwait(signals, NULL, &(struct timespec){0, (long)(pause * 1e9)});
    // A batch system may send SIGTERM more than once, and has SIGKILL for when it will not wait.
    if (received == SIGINT && watch->limit) kill(watch->child, SIGKILL);
    if (received == SIGINT || received == SIGTERM) ask_to_stop(watch, LIMIT_INTERRUPT);
}

static _Noreturn void run_as_child(const Work *work, const sigset_t *signals) {
    // A terminal signals the whole group, and the supervisor decides what follows.
    (void)signal(SIGINT, SIG_IGN);
    (void)signal(SIGTERM, SIG_IGN);
    sigprocmask(SIG_UNBLOCK, signals, NULL);
    shared->is_refused = !work->run(&shared->refusal);
    (void)fflush(NULL);
    _exit(0);
}

static Outcome outcome_of(const Watch *watch, int status, const struct rusage *usage) {
    Outcome outcome = {.has_finished = !status,
                       .is_refused = shared->is_refused,
                       .refusal = shared->refusal,
                       .peak_bytes = (uint64_t)usage->ru_maxrss << 10};
    bool was_killed = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    outcome.is_cut_off = watch->limit && watch->limit != LIMIT_INTERRUPT && (!status || was_killed);
    if (watch->limit)
        error_set(&outcome.cause, "%s", limit_reason(watch->limit));
    else if (WIFSIGNALED(status))
        error_set(&outcome.cause, "the search was ended by a signal: %s", strsignal(WTERMSIG(status)));
    else if (status)
        error_set(&outcome.cause, "a process of the search failed or ran out of memory");
    return outcome;
}

Outcome supervise(const Work *work) {
    if (!shared) shared = reserve_shared_pages(sizeof *shared);
    shared->is_refused = false;
    resident_open();
    sigset_t signals, usual;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGCHLD);
    (void)signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, &usual);
    (void)fflush(NULL);
    Watch watch = {.work = work,
                   .child = fork_dependent(),
                   .started = limits_elapsed(),
                   .next_progress = !hides_progress && isatty(STDERR_FILENO) ? QUIET_SECONDS : INFINITY};
    if (watch.child < 0) fatal_out_of_memory("a process for the search");
    if (watch.child == 0) run_as_child(work, &signals);
    int status = 0;
    struct rusage usage = {0};
    while (wait4(watch.child, &status, WNOHANG, &usage) == 0) wait_a_tick(&watch, &signals);
    supervisor_erase_progress();
    while (sigtimedwait(&signals, NULL, &(struct timespec){0}) > 0) continue;
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return outcome_of(&watch, status, &usage);
}
