#include "check/supervisor.h"

#include "base/process.h"
#include "base/seconds.h"
#include "check/common/board.h"
#include "check/common/observer.h"
#include "check/parallel/ranks.h"
#include "check/rounds.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TICK_SECONDS 0.2
#define QUIET_SECONDS 1.0
// For a search to stop by itself, which it does between transitions; longer when it has errors to hand over.
#define GRACE_SECONDS 0.5
#define GRACE_WITH_ERRORS 60.0

static void show_progress(double seconds) {
    Statistics counts = board_statistics();
    fprintf(stderr, "\r\033[K%.0f s: %" PRIu64 " states, %.0f transitions/s, depth %" PRIu64 ", round %" PRIu64,
            seconds, counts.states, (double)counts.transitions / seconds, counts.max_depth, counts.rounds);
    if (board->proven_bounds) fprintf(stderr, "; preemption bound %d done", board->proven_bounds - 1);
    if (board->error_count) fprintf(stderr, "; %u errors", board->error_count);
}

typedef struct {
    pid_t child;
    double started, cancelled; // the latter is 0 while it may go on
    bool shows_progress;
    Error why_cancelled;
} Watch;

// It stops when rank 0 does, and can only ask for that.
static bool is_follower(const CheckOptions *options) { return options->ranks && options->ranks->own; }

static void cancel(Watch *watch, const CheckOptions *options) {
    if (!watch->cancelled) watch->cancelled = monotonic_seconds();
    board->is_cancelled = true;
    if (options->checkpoint || is_follower(options))
        board->is_stopping = true;
    else
        board_halt(HALT_SEARCH);
}

static void wait_a_tick(Watch *watch, const CheckOptions *options, const sigset_t *signals) {
    double elapsed = monotonic_seconds() - watch->started, left = options->time_limit - elapsed;
    if (options->time_limit && left <= 0 && !watch->cancelled && !is_follower(options)) {
        error_set(&watch->why_cancelled, "the time limit of %g s was reached", options->time_limit);
        cancel(watch, options);
    }
    if (watch->cancelled && monotonic_seconds() - watch->cancelled - board->grace >
                                (board->error_count ? GRACE_WITH_ERRORS : GRACE_SECONDS)) {
        kill(watch->child, SIGKILL);
    }
    if (watch->shows_progress && elapsed > QUIET_SECONDS) show_progress(elapsed), board->has_progress = true;
    double pause = left > 0 && left < TICK_SECONDS ? left : TICK_SECONDS;
    int received = sigtimedwait(signals, NULL, &(struct timespec){0, (long)(pause * 1e9)});
    if (received != SIGINT && received != SIGTERM) return;
    // A batch system may send SIGTERM more than once, and has SIGKILL for when it will not wait.
    if (watch->cancelled && received == SIGINT) kill(watch->child, SIGKILL);
    if (!watch->cancelled) error_set(&watch->why_cancelled, "the search was interrupted");
    cancel(watch, options);
}

// Nobody else is left to use the board, and a process that was killed may have held its lock.
static void explain_ending(const Watch *watch, int status) {
    Error earlier = board->reason, *reason = &board->reason;
    if (status) board->is_exhaustive = false;
    if (board->is_exhaustive || (!status && !watch->cancelled)) return;
    if (watch->cancelled)
        *reason = watch->why_cancelled;
    else if (WIFSIGNALED(status))
        error_set(reason, "the search was ended by a signal: %s", strsignal(WTERMSIG(status)));
    else
        error_set(reason, "a process of the search failed or ran out of memory");
    if (earlier.text[0]) error_set(reason, "%s; %s", reason->text, earlier.text);
}

uint64_t supervise_search(const Launch *launch, const CheckOptions *options, int replays, double started) {
    sigset_t signals, usual;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT), sigaddset(&signals, SIGTERM), sigaddset(&signals, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, &usual);
    fflush(NULL);
    bool may_track = options->show_output && observer_follows_search(options->observer); // trackers print unasked
    Watch watch = {fork_dependent(), started, .shows_progress = isatty(STDERR_FILENO) && !may_track};
    if (watch.child < 0) fatal_out_of_memory("a process for the search");
    if (watch.child == 0) {
        signal(SIGINT, SIG_IGN), signal(SIGTERM, SIG_IGN);
        sigprocmask(SIG_UNBLOCK, &signals, NULL);
        rounds_run(launch, options, replays);
        fflush(NULL);
        _exit(0);
    }
    int status = 0;
    struct rusage usage;
    while (wait4(watch.child, &status, WNOHANG, &usage) == 0) wait_a_tick(&watch, options, &signals);
    board_erase_progress();
    while (sigtimedwait(&signals, NULL, &(struct timespec){0}) > 0) continue;
    sigprocmask(SIG_SETMASK, &usual, NULL);
    explain_ending(&watch, status);
    return (uint64_t)usage.ru_maxrss << 10;
}
