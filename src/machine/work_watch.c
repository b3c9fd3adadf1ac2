#include "machine/work_watch.h"

#include "base/files.h"
#include "runtime/memory/object.h"
#include "runtime/observers.h"
#include "runtime/threads/loops.h"

#define LOCKS "java/util/concurrent/locks/"

static bool has_seen_work;

// The shared data that the present epoch has written, by place in the log.
static struct {
    uint32_t epoch;
    size_t next_cell;
    VECTOR(size_t) cells;
    bool is_in_timed_call; // as of the last instruction
} written;

static bool is_data(LoggedCell cell) {
    uint32_t offset = cell.address - cell.object;
    return object_is_shared(cell.object) && offset / CELL_SIZE != MONITOR_OFFSET / CELL_SIZE &&
           !(object_cell_kind(cell.object, offset) & CELL_CACHE) && cell.object != vm.current->state.object &&
           !text_starts_with(class_of(cell.object)->name, LOCKS);
}

static void note_writes(void) {
    if (written.epoch != undo.epoch) written.cells.count = 0, written.next_cell = undo.epoch_start;
    written.epoch = undo.epoch;
    for (; written.next_cell < undo.cells.count; written.next_cell++) {
        if (!written.is_in_timed_call && is_data(undo.cells.items[written.next_cell]))
            VECTOR_PUSH(written.cells, written.next_cell);
    }
}

static bool has_changed_data(void) {
    VECTOR_EACH (place, written.cells) {
        if (*cell_at(undo.cells.items[*place].address) != undo.cells.items[*place].old) return true;
    }
    return false;
}

// The frame of the program's call into the JDK, if that has a timeout.
static const Frame *timed_call_of(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    if (!frame->method->owner->in_jdk) return NULL;
    while (frame > thread->frames && frame[-1].method->owner->in_jdk) frame--;
    return strstr(frame->method->descriptor, "JLjava/util/concurrent/TimeUnit;)") ? frame : NULL;
}

static bool is_about_to_succeed(const Thread *thread, const Frame *call) {
    return call == thread_top(thread) && call->at->op == OP_RETURN && call->registers[call->at->b] &&
           !text_starts_with(call->method->owner->name, LOCKS);
}

static bool uses_lock(const Thread *thread) {
    uint32_t held = thread->state.lock_count;
    return thread_top(thread)->at->op == OP_MONITOR_ENTER || (held && thread->locks[held - 1].kind == LOCK_EXPLICIT);
}

// A step may change data and change it back, so each instruction is looked at. A timed call of the library links and
// unlinks nodes while it waits, so only its success counts. A loop with no way out does not wait for anything, so there
// any lock or write is work.
static bool watch_instruction(Thread *thread) {
    if (has_seen_work || thread->state.is_daemon) return true;
    note_writes();
    const Frame *call = timed_call_of(thread);
    written.is_in_timed_call = call;
    bool is_endless = !thread_top(thread)->method->owner->in_jdk && thread_loops(thread) & LOOP_IS_ENDLESS;
    has_seen_work = has_changed_data() || (call && is_about_to_succeed(thread, call)) ||
                    (is_endless && (written.cells.count || uses_lock(thread)));
    return true;
}

static void watch_output(int descriptor, const uint8_t *bytes, size_t size) {
    (void)descriptor, (void)bytes;
    has_seen_work |= size && !vm.current->state.is_daemon;
}

void work_watch_begin(void) {
    static const Observer watching = {.instruction = watch_instruction};
    for (unsigned i = observers.count; i-- > 0;) {
        if (observers.all[i]->instruction || observers.all[i]->point) observers_remove(observers.all[i]);
    }
    observers_add(&watching);
    vm.output = watch_output;
    has_seen_work = false;
}

bool work_watch_has_seen_any(void) { return has_seen_work; }
