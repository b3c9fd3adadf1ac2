#include "runtime/clock.h"

#include "base/files.h"
#include "runtime/native.h"

#include <time.h>

// An analysis starts at 2020-01-01T00:00:00Z.
#define LOGICAL_EPOCH (INT64_C(1577836800) * 1000000000)

enum { MAX_ADVANCES = 2000, TICK_NANOSECONDS = 1000, PATIENT_READS = 8, MAX_DOUBLINGS = 40 };

static bool is_logical(void) { return vm.analysing || vm.booting; }

static int64_t host_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

int64_t clock_now(void) { return is_logical() ? vm.state.now : host_clock(CLOCK_MONOTONIC); }
int64_t clock_since_epoch(void) { return is_logical() ? LOGICAL_EPOCH + vm.state.now : host_clock(CLOCK_REALTIME); }

static int64_t host_start;
static __attribute__((constructor)) void note_start(void) { host_start = host_clock(CLOCK_REALTIME); }
int64_t clock_start(void) { return is_logical() ? LOGICAL_EPOCH : host_start; }

static bool holds_time(const Thread *thread) {
    uint32_t depth = thread->state.clock_frame;
    return depth && depth <= thread->state.depth && thread->frames[depth - 1].flags & FRAME_HOLDS_TIME;
}

bool clock_is_observed(void) {
    if (vm.state.clock_was_read) return true;
    for (uint32_t i = 0; vm.state.clock_was_borrowed && i < vm.state.thread_count; i++) {
        if (holds_time(vm.threads[i])) return true;
    }
    return false;
}

bool clock_advance_to(int64_t deadline) {
    if (!is_logical() || deadline <= vm.state.now) return true;
    // Far deadlines are common (Long.MAX_VALUE for "never"), and sums with the clock must not wrap.
    vm.state.now = deadline < INT64_MAX / 2 ? deadline : INT64_MAX / 2;
    if (!undo_is_on() || !clock_is_observed() || ++vm.state.clock_advances <= MAX_ADVANCES) return true;
    vm_note_incomplete("the program reads the clock, and a path was cut after time had advanced %d times",
                       MAX_ADVANCES);
    return vm_stop(STOP_DISCARD);
}

typedef enum { USE_SEED, USE_DEADLINE, USE_ANY } ClockUse;

static bool keeps_deadlines_in_the_heap(Symbol name) { return strstr(name, "Scheduled") || strstr(name, "Delay"); }

// A seed is no reading of the time. A deadline in java.util.concurrent lives only as long as the call that made it.
static ClockUse classify(const Thread *thread, uint32_t *outermost) {
    const Class *reader = thread_top(thread)->method->owner;
    if (!reader->in_jdk) return USE_ANY;
    if (strstr(reader->name, "Random") || thread_top(thread)->method->name == SYMBOL("<clinit>") ||
        text_starts_with(reader->name, "java/lang/ref/") || text_starts_with(reader->name, "jdk/internal/") ||
        text_starts_with(reader->name, "java/lang/ClassLoader") || text_starts_with(reader->name, "java/util/zip/")) {
        return USE_SEED;
    }
    for (*outermost = thread->state.depth; *outermost > 1; --*outermost) {
        const Class *owner = thread->frames[*outermost - 1].method->owner;
        if (keeps_deadlines_in_the_heap(owner->name)) return USE_ANY;
        if (!thread->frames[*outermost - 2].method->owner->in_jdk) break;
    }
    bool is_deadline = text_starts_with(reader->name, "java/util/concurrent/") || reader == CLASS("java/lang/Thread");
    return is_deadline ? USE_DEADLINE : USE_ANY;
}

// Reading takes time, or a loop that waits for the clock would never end; and more if it is all that the program does.
static bool tick(const Thread *thread) {
    uint32_t site = thread_site(thread);
    vm.state.clock_repeats = site == vm.state.clock_site ? vm.state.clock_repeats + 1 : 0;
    vm.state.clock_site = site;
    uint32_t doublings = vm.state.clock_repeats > PATIENT_READS ? vm.state.clock_repeats - PATIENT_READS : 0;
    return clock_advance_to(vm.state.now + ((int64_t)TICK_NANOSECONDS << (doublings < MAX_DOUBLINGS ? doublings : 0)));
}

static void rewind_clock(void) {
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        Guard *guard = &vm.threads[i]->state.guard;
        if (!guard->timed) continue;
        thread_log(vm.threads[i]);
        guard->nanoseconds = guard->nanoseconds > vm.state.now ? guard->nanoseconds - vm.state.now : 0;
    }
    vm.state.now = 0;
    vm.state.clock_advances = 0;
}

static bool note_reading(Thread *thread) {
    uint32_t outermost = 0;
    ClockUse use = classify(thread, &outermost);
    if (use == USE_SEED) return true;
    if (!schedule_point(thread, operation_is_visible(thread), "CLOCK")) return false;
    if (use == USE_ANY) {
        vm.state.clock_was_read = true;
        return tick(thread);
    }
    if (holds_time(thread)) return true;
    // Nobody holds an earlier reading, so this one may as well be the first: states then repeat.
    if (!clock_is_observed()) rewind_clock();
    thread_log_frames(thread, outermost - 1);
    thread->frames[outermost - 1].flags |= FRAME_HOLDS_TIME;
    thread->state.clock_frame = outermost;
    vm.state.clock_was_borrowed = true;
    return true;
}

bool clock_read(Thread *thread, bool since_epoch, int64_t *nanoseconds) {
    if (vm.analysing && !note_reading(thread)) return false;
    *nanoseconds = since_epoch ? clock_since_epoch() : clock_now();
    return true;
}
