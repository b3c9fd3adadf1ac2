// Whether the run can still end from the present state, on any schedule and with any timeouts.
#include "base/files.h"
#include "machine/region.h"
#include "machine/trial.h"
#include "runtime/threads/clock.h"
#include "runtime/threads/loops.h"

static bool has_seen_work;

static bool is_bookkeeping(Ref object, uint32_t offset) {
    if (offset / CELL_SIZE <= MONITOR_OFFSET / CELL_SIZE || object_cell_kind(object, offset) & CELL_CACHE) return true;
    return object == vm.current->state.object ||
           text_starts_with(class_of(object)->name, "java/util/concurrent/locks/");
}

static bool has_changed_shared_data(void) {
    for (size_t i = undo.epoch_start; i < undo.cells.count; i++) {
        LoggedCell cell = undo.cells.items[i];
        if (*cell_at(cell.address) != cell.old && object_is_shared(cell.object) &&
            !is_bookkeeping(cell.object, cell.address - cell.object))
            return true;
    }
    return false;
}

// A step may change data and change it back, so each instruction is looked at. The nodes that a timed call of the
// library links and unlinks are no data. A loop with no way out that takes locks does not wait for anything.
static bool watch_for_work(Thread *thread) {
    const ThreadState *state = &thread->state;
    if (has_seen_work || state->is_daemon) return true;
    bool is_own = !thread_top(thread)->method->owner->in_jdk;
    has_seen_work = (is_own && state->lock_count && thread_loops(thread) & LOOP_IS_ENDLESS) ||
                    (!clock_was_borrowed(thread) && has_changed_shared_data());
    return true;
}

static void watch_output(int descriptor, const uint8_t *bytes, size_t size) {
    (void)descriptor, (void)bytes;
    has_seen_work |= size && !vm.current->state.is_daemon;
}

// In the sink where the machine is: whether a thread that keeps the program alive does more than wait.
static bool works(Scope scope) {
    static const Observer watching = {.instruction = watch_for_work};
    for (unsigned i = observers.count; i-- > 0;) {
        if (observers.all[i]->instruction || observers.all[i]->point) observers_remove(observers.all[i]);
    }
    observers_add(&watching);
    vm.output = watch_output;
    has_seen_work = false;
    return region_close(&scope) != REGION_CLOSED || has_seen_work;
}

// With the clock in the state, the first rounds of a loop may differ from the later ones. The state is then not in the
// sink itself, and it is enough that nothing leads out.
static Extent find_closed_sink(Scope *scope, Region *region) {
    Fingerprint key = region_key(scope);
    Scope whole = *scope;
    Mark start;
    machine_mark(&start);
    Extent extent = region_find_sink(scope, region);
    if (extent != REGION_CLOSED || region_sink_has(region, key)) return extent;
    if (!vm.state.clock_was_read) return REGION_OPEN;
    machine_undo(&start);
    region_free(region);
    extent = region_close(&whole);
    whole = (Scope){ALL_THREADS, true, .budget = whole.budget};
    return extent == REGION_CLOSED ? region_find_sink(&whole, region) : extent;
}

Reply machine_find_hang(Inquiry inquiry, bool *is_working) {
    uint64_t time = vm.state.clock_was_read ? (uint64_t)vm.state.now : 0;
    Scope scope = {ALL_THREADS, true, inquiry.asker ? hash_pair(~inquiry.asker, time) | 1 : 0, inquiry.budget};
    if (!region_may_close(&scope)) return REPLY_NO;
    Region region;
    Trial trial;
    trial_begin(&trial);
    Extent extent = find_closed_sink(&scope, &region);
    if (extent == REGION_CLOSED) region_retire_sink(&scope, &region);
    scope.budget = 2 * inquiry.budget;
    if (extent == REGION_CLOSED && region.reads_clock) extent = region_outlasts(&scope, ENDLESS_WAIT, true);
    if (extent == REGION_CLOSED) *is_working = works(scope);
    trial_end(&trial);
    region_free(&region);
    return extent == REGION_CLOSED ? REPLY_YES : extent == REGION_TOO_LARGE ? REPLY_UNKNOWN : REPLY_NO;
}
