#include "machine/turns.h"

#include "base/seconds.h"
#include "jdk/lang/thread.h"
#include "runtime/memory/collector.h"
#include "runtime/memory/object.h"
#include "runtime/threads/clock.h"
#include "runtime/threads/guard.h"

#include <time.h>

enum { ITERATIONS_PER_TURN = 200000, LONGEST_NAP_NANOSECONDS = 100000000 };

// The next thread after `last` that can run or whose time is up; else NULL, with the earliest deadline.
static Thread *next_thread(uint32_t last, int64_t *earliest) {
    int64_t now = clock_now();
    Thread *due = NULL;
    *earliest = -1;
    for (uint32_t i = 1; i <= vm.state.thread_count; i++) {
        Thread *thread = vm.threads[(last + i) % vm.state.thread_count];
        const Guard *guard = &thread->state.guard;
        bool is_earliest = thread_can_time_out(thread) && (*earliest < 0 || guard->nanoseconds < *earliest);
        if (thread_can_run(thread)) return due ? due : thread;
        if (is_earliest) *earliest = guard->nanoseconds;
        if (is_earliest && guard->nanoseconds <= now) due = thread;
    }
    return due;
}

static void wait_until(int64_t deadline) {
    if (phase_is_boot()) {
        clock_advance_to(deadline);
        return;
    }
    int64_t left = deadline - clock_now();
    if (left > 0)
        nanosleep(&(struct timespec){0, left < LONGEST_NAP_NANOSECONDS ? left : LONGEST_NAP_NANOSECONDS}, NULL);
}

Stop turns_run(Interpreter *interpret, double seconds) {
    double end = monotonic_seconds() + seconds;
    for (uint32_t last = 0; !seconds || monotonic_seconds() < end;) {
        if (box_get(pending_references_box())) threads_wake_dormant();
        int64_t earliest = -1;
        Thread *thread = next_thread(last, &earliest);
        if (!thread && earliest < 0) return STOP_SWITCH;
        if (!thread) {
            wait_until(earliest);
            continue;
        }
        last = thread->index;
        thread_log(thread);
        thread_log_frames(thread, thread->state.depth - 1);
        action_open_turn(thread, (Turn){.times_out = !thread_can_run(thread), .choice = -1});
        do {
            vm.budget = ITERATIONS_PER_TURN;
            interpret(thread);
        } while (vm.stop == STOP_BUDGET && thread->state.atomic_depth && (!seconds || monotonic_seconds() < end));
        if (vm.stop != STOP_SWITCH && vm.stop != STOP_BUDGET) return vm.stop;
    }
    return STOP_BUDGET;
}
