#include "machine/work_watch.h"

#include "base/files.h"
#include "runtime/memory/object.h"
#include "runtime/observers.h"
#include "runtime/threads/loops.h"

#define LOCKS "java/util/concurrent/locks/"

static struct { bool work, endless_locking, expiry; } seen;

// The shared data that the present epoch has written, by place in the log.
static struct {
    uint32_t epoch;
    size_t next_cell;
    VECTOR(size_t) cells;
    bool is_bookkeeping; // as of the last instruction
} written;

static bool is_data(LoggedCell cell) {
    uint32_t offset = cell.address - cell.object;
    return object_is_shared(cell.object) && offset / CELL_SIZE != MONITOR_OFFSET / CELL_SIZE &&
           !(object_cell_kind(cell.object, offset) & CELL_CACHE) && cell.object != vm.current->state.object;
}

static void note_writes(void) {
    if (written.epoch != undo.epoch) written.cells.count = 0, written.next_cell = undo.epoch_start;
    written.epoch = undo.epoch;
    for (; written.next_cell < undo.cells.count; written.next_cell++) {
        if (!written.is_bookkeeping && is_data(undo.cells.items[written.next_cell]))
            VECTOR_PUSH(written.cells, written.next_cell);
    }
}

static bool has_changed_data(void) {
    VECTOR_EACH (place, written.cells) {
        if (*cell_at(undo.cells.items[*place].address) != undo.cells.items[*place].old) return true;
    }
    return false;
}

// The outermost frame of the JDK code that the thread is in, or NULL.
static const Frame *library_call_of(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    if (!frame->method->owner->in_jdk) return NULL;
    while (frame > thread->frames && frame[-1].method->owner->in_jdk) frame--;
    return frame;
}

static bool is_lock(const Class *class) {
    return text_starts_with(class->name, LOCKS) || class->name == SYMBOL("java/util/concurrent/Semaphore");
}

static bool has_timeout(const Frame *call) {
    return strstr(call->method->descriptor, "JLjava/util/concurrent/TimeUnit;)");
}

static bool is_about_to_succeed(const Thread *thread, const Frame *call) {
    return call == thread_top(thread) && call->at->op == OP_RETURN && call->registers[call->at->b];
}

// Calls of locks are mostly natives, so the instruction is what shows.
static bool uses_lock(const Frame *frame) {
    const Instruction *at = frame->at;
    if (at->op == OP_MONITOR_ENTER) return true;
    Ref receiver = at->op == OP_CALL_VIRTUAL || at->op == OP_CALL_DIRECT ? (Ref)frame->registers[at->a] : 0;
    return receiver && is_lock(class_of(receiver));
}

// A step may change data and change it back, so each instruction is looked at. What locks write is no data, and nor is
// what a pool or a timer does between its tasks. A timed call of the library links and unlinks nodes while it waits, so
// only its success counts. A loop with no way out does not wait for anything, so there any write is work.
static bool watch_instruction(Thread *thread) {
    if (seen.work || thread->state.is_daemon) return true;
    note_writes();
    const Frame *call = library_call_of(thread);
    bool is_locking = call ? is_lock(call->method->owner) : uses_lock(thread_top(thread));
    bool is_timed = call && !is_locking && has_timeout(call);
    bool is_endless = !call && thread_loops(thread) & LOOP_IS_ENDLESS;
    written.is_bookkeeping = is_locking || is_timed || call == thread->frames;
    seen.endless_locking |= is_endless && is_locking;
    seen.work =
        has_changed_data() || (is_timed && is_about_to_succeed(thread, call)) || (is_endless && written.cells.count);
    return true;
}

static void watch_time(const Thread *thread, TimeEvent event) {
    (void)event;
    seen.expiry |= !thread->state.is_daemon;
}

static void watch_output(int descriptor, const uint8_t *bytes, size_t size) {
    (void)descriptor, (void)bytes;
    seen.work |= size && !vm.current->state.is_daemon;
}

void work_watch_begin(void) {
    static const Observer watching = {.instruction = watch_instruction, .time_passes = watch_time};
    for (unsigned i = observers.count; i-- > 0;) {
        if (observers.all[i]->instruction || observers.all[i]->point) observers_remove(observers.all[i]);
    }
    observers_add(&watching);
    vm.output = watch_output;
    seen.work = seen.endless_locking = seen.expiry = false;
}

// Dining philosophers only take locks, by design. With a sleep, such a loop is a poll.
bool work_watch_has_seen_any(void) { return seen.work || (seen.endless_locking && !seen.expiry); }
