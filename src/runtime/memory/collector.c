#include "runtime/memory/collector.h"

#include "base/seconds.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/scopes.h"
#include "runtime/memory/exhaustion.h"
#include "runtime/memory/object.h"
#include "runtime/observers.h"
#include "runtime/threads/action.h"

#define REFERENCE(name) OFFSET("java/lang/ref/Reference", name)

enum { GRANULE = 8, SMALLEST_NURSERY = 32 << 20, FIRST_STEP_BYTES = 16 << 20 };

// One bit for each granule of a live object above the floor, and the count of bits before each word of them.
static struct {
    Ref floor;
    uint64_t *bits;
    uint32_t *before;
    VECTOR(Ref) unscanned, weak;
    void (*visit)(Ref *);
} collection;

static struct {
    Ref *objects;
    const uint32_t *count;
} followed;

void collector_follow(Ref *objects, const uint32_t *count) { followed.objects = objects, followed.count = count; }

Ref pending_references_box(void) { return box_named('R'); }

static size_t granule_of(Ref object) { return (object - collection.floor) / GRANULE; }

static bool is_live(Ref object) {
    return object < collection.floor || collection.bits[granule_of(object) / 64] >> granule_of(object) % 64 & 1;
}

static void mark(Ref *cell) {
    Ref object = *cell;
    if (is_live(object)) return;
    for (size_t at = granule_of(object), end = at + object_size(object) / GRANULE; at < end;) {
        size_t count = end - at < 64 - at % 64 ? end - at : 64 - at % 64;
        collection.bits[at / 64] |= ~UINT64_C(0) >> (64 - count) << at % 64;
        at += count;
    }
    VECTOR_PUSH(collection.unscanned, object);
}

static void keep(Ref object) { mark(&object); }

static void forward(Ref *cell) {
    if (*cell < collection.floor) return;
    size_t granule = granule_of(*cell);
    uint64_t lower = collection.bits[granule / 64] & ((UINT64_C(1) << granule % 64) - 1);
    *cell = collection.floor + (collection.before[granule / 64] + (uint32_t)__builtin_popcountll(lower)) * GRANULE;
}

static void visit_register(Slot *slot) {
    Ref object = (Ref)*slot;
    collection.visit(&object);
    *slot = object;
}

static void visit_thread(Thread *thread) {
    ThreadState *state = &thread->state;
    Ref *cells[] = {&state->object,         &state->exception, &state->guard.object, &state->carried_reference,
                    &state->pending.object, &state->signalled};
    for (size_t i = 0; i < COUNT_OF(cells); i++) collection.visit(cells[i]);
    for (uint32_t i = 0; i < state->lock_count; i++) collection.visit(&thread->locks[i].object);
    for (uint32_t i = 0; i < state->depth; i++) frame_each_root(thread, &thread->frames[i], visit_register);
}

static void visit_roots(void (*visit)(Ref *)) {
    collection.visit = visit;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) visit_thread(vm.threads[i]);
    if (!phase_backtracks()) {
        for (Ref object = PERMANENT_START; object < heap_tops.permanent_top; object += object_size(object)) {
            FOR_EACH_REFERENCE(object, address, visit(cell_at(address)));
        }
        return;
    }
    // An older object can point to a newer one only through a cell that this epoch has logged.
    for (size_t i = undo.epoch_start; i < undo.cells.count; i++) {
        const LoggedCell *cell = &undo.cells.items[i];
        if (object_cell_kind(cell->object, cell->address - cell->object) & CELL_REFERENCE)
            visit(cell_at(cell->address));
    }
}

static void trace(bool clear_soft) {
    bool may_clear = vm.phase == PHASE_RUN;
    while (collection.unscanned.count) {
        Ref object = VECTOR_POP(collection.unscanned);
        char strength = class_of(object)->reference_strength;
        uint32_t skipped = 0;
        if (strength && may_clear && (strength != 'S' || clear_soft)) {
            skipped = object + REFERENCE("referent");
            VECTOR_PUSH(collection.weak, object);
        }
        FOR_EACH_REFERENCE(object, address, if (address != skipped) mark(cell_at(address)));
    }
}

static void clear_dead_referents(void) {
    while (collection.weak.count) {
        Ref reference = VECTOR_POP(collection.weak);
        if (is_live(get_reference(reference, REFERENCE("referent")))) continue;
        set_reference(reference, REFERENCE("referent"), 0);
        set_reference(reference, REFERENCE("discovered"), box_get(pending_references_box()));
        box_set(pending_references_box(), reference);
    }
}

static void slide(size_t word_count) {
    Ref to = collection.floor;
    for (size_t granule = 0; granule < word_count * 64;) {
        uint64_t rest = collection.bits[granule / 64] >> granule % 64;
        if (!rest) {
            granule += 64 - granule % 64;
            continue;
        }
        granule += (size_t)__builtin_ctzll(rest);
        Ref object = collection.floor + (Ref)(granule * GRANULE);
        uint32_t size = object_size(object);
        FOR_EACH_REFERENCE(object, address, forward(cell_at(address)));
        if (to != object) memmove(heap + to, heap + object, size);
        OBSERVERS_TELL(moved, object, to, size);
        to += size;
        granule += size / GRANULE;
    }
    heap_tops.top = to;
}

static Ref ceiling(void) { return vm.heap_budget ? vm.heap_budget : vm.heap_limit; }

static void plan_next_collection(size_t needed) {
    size_t live = heap_tops.top - (phase_backtracks() ? undo.floor : MOVABLE_START);
    size_t next = heap_tops.top + needed + (2 * live > SMALLEST_NURSERY ? 2 * live : SMALLEST_NURSERY);
    vm.collect_at = next < ceiling() ? (Ref)next : ceiling();
}

void collector_plan_first_step(void) {
    vm.collect_at = heap_tops.top + FIRST_STEP_BYTES < ceiling() ? heap_tops.top + FIRST_STEP_BYTES : ceiling();
}

// From the first thread's start to the root, the reduction knows new objects by their addresses. A replay learns
// nothing.
bool collector_may_move(void) {
    return !action_has_threads() || vm.fixed_top <= undo.floor || vm.revision < REVISION_LAZY;
}

CollectorLog collector_log;

static void log_collection(Ref top_before, double began) {
    collector_log.count++;
    collector_log.kept = heap_tops.top - MOVABLE_START;
    if (top_before - MOVABLE_START > collector_log.most_used) collector_log.most_used = top_before - MOVABLE_START;
    collector_log.seconds += monotonic_seconds() - began;
}

void collect_garbage(bool clear_soft) {
    INVARIANT(collector_may_move());
    Ref top_before = heap_tops.top;
    double began = monotonic_seconds();
    collection.floor = phase_backtracks() ? undo.floor : MOVABLE_START;
    size_t word_count = granule_of(heap_tops.top) / 64 + 1;
    collection.bits = allocate(word_count * sizeof *collection.bits);
    collection.before = allocate(word_count * sizeof *collection.before);
    visit_roots(mark);
    OBSERVERS_TELL(keeps, keep);
    trace(clear_soft);
    clear_dead_referents();
    for (size_t i = 1; i < word_count; i++) {
        collection.before[i] = collection.before[i - 1] + (uint32_t)__builtin_popcountll(collection.bits[i - 1]);
    }
    visit_roots(forward);
    for (uint32_t i = 0; followed.count && i < *followed.count; i++) {
        if (!is_live(followed.objects[i])) followed.objects[i] = 0;
        forward(&followed.objects[i]);
    }
    slide(word_count);
    OBSERVERS_TELL(collected, heap_tops.top);
    if (vm.shadows) vm.shadows->collected(collection.floor);
    free(collection.bits);
    free(collection.before);
    vm.collections++;
    if (vm.phase == PHASE_RUN) log_collection(top_before, began);
    plan_next_collection(0);
}

void collect_for(Thread *thread, size_t size) {
    if (!collector_may_move()) {
        thread->state.pending = (Pending){ACTION_LOOP_CUT};
        vm.stop = STOP_SWITCH; // the root comes here, and the next step collects
        return;
    }
    collect_garbage(false);
    // With less than a fiftieth free, the program would do nothing but collect.
    size_t wanted = size + (ceiling() - MOVABLE_START) / 50;
    if (heap_tops.top + wanted > ceiling()) collect_garbage(true);
    plan_next_collection(size);
    if (heap_tops.top + wanted <= ceiling()) return;
    // An analysis keeps what older transitions dropped, so a full heap is not the program's fault.
    if (phase_is_analysis()) {
        vm_unsupported("a guest heap of more than %u MiB", (ceiling() - MOVABLE_START) >> 20);
        vm.is_over_budget = vm.heap_budget;
    } else {
        throw_heap_full(thread, (double)(heap_tops.top - MOVABLE_START + size));
    }
}
