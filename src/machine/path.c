// Marks, and the memory of the path that leads through them.
#include "machine/path.h"

#include "jdk/hooks.h"
#include "machine/machine.h"
#include "runtime/memory/collector.h"

#ifdef CUPPER_STRESS
enum { LEAST_TOLERANCE = 1 << 11 };
#else
enum { LEAST_TOLERANCE = 1 << 20 };
#endif

size_t path_tolerance = LEAST_TOLERANCE;

void path_tidy(void) {
    // The step to the root collects only where it would in a replay.
    if (!collector_may_move() || (vm.is_checking && !hash_state.is_rooted)) return;
    // A single epoch has a folded log already, and the fingerprint knows none of its objects.
    bool is_one_epoch = undo.epoch == undo.latest_epoch;
    if (!is_one_epoch) {
        state_hash_settle();
        undo_fold();
    }
    collect_garbage(false);
    if (!is_one_epoch) undo_next_epoch();
    path_tolerance = LEAST_TOLERANCE + 2 * path_bytes_since_mark();
}

void machine_fold_log(void) {
    state_hash_settle();
    undo_fold();
    undo_next_epoch();
}

void machine_mark(Mark *mark) {
    state_hash_settle();
    young_note_mark();
    *mark = (Mark){undo_mark(), vm.state, hash_state, young, vm.fixed_top};
    path_tolerance = LEAST_TOLERANCE;
}

static void restore(const Mark *mark) {
    vm.state = mark->state;
    hash_state = mark->hash;
    young = mark->young;
    vm.fixed_top = mark->fixed_top;
    path_tolerance = LEAST_TOLERANCE;
}

void machine_undo(const Mark *mark) {
    undo_to(mark->undo);
    restore(mark);
}

// What the path has written without logging it, since no earlier state has it.
static void each_unlogged_region(void (*visit)(void *memory, size_t size)) {
    Ref first = hash_state.is_rooted ? vm.fixed_top : vm.origin_top;
    visit(heap + first, heap_tops.top - first);
    if (hash_state.is_rooted) young_each_region(visit);
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        Thread *thread = vm.threads[i];
        visit(&thread->state, sizeof thread->state);
        visit(thread->frames, thread->state.depth * sizeof(Frame));
        visit(thread->locks, thread->state.lock_count * sizeof(HeldLock));
        visit(thread->registers, (size_t)(thread_free_registers(thread) - thread->registers) * sizeof(Slot));
    }
}

static struct {
    Mark root, end;
    LatestMark marks;
    Thread *current;
    VECTOR(HostRecord) regions;
    Bytes content, output;
} aside;

static void save_region(void *memory, size_t size) {
    if (size) VECTOR_PUSH(aside.regions, (HostRecord){memory, size});
    bytes_append(&aside.content, memory, size);
}

static void save_logged_place(void *memory, size_t size) {
    if (!young_has_record_at(memory)) save_region(memory, size);
}

// The path's log stays where it is, and whatever runs meanwhile logs behind it.
void machine_set_path_aside(Mark *root) {
    INVARIANT(!aside.regions.count && root->hash.is_rooted == hash_state.is_rooted);
    aside.root = *root;
    aside.marks = path_latest_mark();
    aside.current = vm.current;
    machine_mark(&aside.end);
    each_unlogged_region(save_region);
    undo_each_place(root->undo, save_logged_place);
    bytes_append(&aside.output, hooks_path_output()->items, hooks_path_output()->count);
    undo_write_back(root->undo);
    root->undo.cells = root->hash.root_cells = undo.cells.count;
    root->undo.host = undo.host.count;
    machine_undo(root);
}

void machine_take_up_path(Mark *root) {
    machine_undo(root);
    *root = aside.root;
    hooks_path_output()->count = 0;
    bytes_append(hooks_path_output(), aside.output.items, aside.output.count);
    const uint8_t *content = aside.content.items;
    VECTOR_EACH (region, aside.regions) {
        memcpy(region->memory, content, region->size);
        content += region->size;
    }
    VECTOR_FREE(aside.regions);
    VECTOR_FREE(aside.content);
    VECTOR_FREE(aside.output);
    machine_undo(&aside.end);
    path_forget_marks(aside.marks);
    vm.current = aside.current;
}

static uint64_t counted;
static void count_region(void *memory, size_t size) { (void)memory, counted += size; }

uint64_t machine_aside_bytes(void) {
    counted = 0;
    each_unlogged_region(count_region);
    return counted;
}

// The heap has a stamp for each cell too.
uint64_t machine_path_bytes(void) {
    return undo_bytes_since((UndoMark){0}) + 2 * (uint64_t)(heap_tops.top - vm.origin_top) + young_bytes();
}
