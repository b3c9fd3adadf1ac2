#include "debug/timeline.h"

#include "base/shared_memory.h"
#include "debug/child.h"
#include "search/limits.h"
#include "store/undo.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

// Snapshots thin out, so that their number grows with the logarithm of the run's length.
enum { LEAST_DISTANCE = 1 << 23, DISTANCE_DIVISOR = 4, MEMORY_DIVISOR = 4 };

Timeline timeline;

static struct {
    uint64_t wanted; // a moment, or 0
    bool is_rehearsed;
} * shared;

static int saved_streams[STDERR_FILENO + 1];

void timeline_open(void) { shared = reserve_shared_pages(sizeof *shared); }

// What the program and its listeners print on the way has been printed before, or will be.
static void hurry_to(uint64_t moment) {
    timeline.goal = moment;
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        saved_streams[stream] = dup(stream);
        dup2(nowhere, stream);
    }
    close(nowhere);
}

void timeline_arrive(void) {
    timeline.goal = 0;
    (void)fflush(NULL);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        dup2(saved_streams[stream], stream);
        close(saved_streams[stream]);
    }
}

static _Noreturn void end_as(int status) {
    if (WIFSIGNALED(status)) {
        (void)signal(WTERMSIG(status), SIG_DFL);
        (void)raise(WTERMSIG(status));
    }
    _exit(WEXITSTATUS(status));
}

bool timeline_rehearse(void) {
    int status = 0;
    if (child_run(&status)) {
        hurry_to(UINT64_MAX);
        timeline.next_snapshot = UINT64_MAX;
        return true;
    }
    if (!shared->is_rehearsed) end_as(status);
    return false;
}

void timeline_end_rehearsal(void) {
    shared->is_rehearsed = true;
    _exit(0);
}

void timeline_take_snapshot(void) {
    uint64_t share = timeline.now / DISTANCE_DIVISOR;
    timeline.next_snapshot = timeline.now + (share > LEAST_DISTANCE ? share : LEAST_DISTANCE);
    // The program may come to change all that it has, and the snapshot then has a copy.
    static uint64_t held;
    bool is_first = !held;
    held += heap_tops.top - MOVABLE_START + undo_bytes_since((UndoMark){0});
    if (!is_first && held > limits_memory() / MEMORY_DIVISOR) return;
    for (int status = 0; !child_run(&status);) {
        if (shared->wanted < timeline.now) end_as(status);
    }
    if (!shared->wanted) return;
    if (timeline.goal) timeline_arrive(); // the snapshot was taken in an earlier hurry
    hurry_to(shared->wanted);
    shared->wanted = 0;
}

void timeline_ask_for(uint64_t moment) {
    INVARIANT(moment && moment <= timeline.now);
    shared->wanted = moment;
}

bool timeline_is_asked(void) { return shared->wanted; }

void timeline_leave_if_asked(void) {
    if (timeline_is_asked()) _exit(0);
}
