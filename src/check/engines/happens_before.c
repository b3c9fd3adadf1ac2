#include "check/engines/happens_before.h"

#include "base/map.h"

enum { FOLLOWED_THREADS = 64, MOST_CELLS = 1 << 15 };

// For each thread, the latest of its steps that is known to come before. A step's number is its place in the path.
typedef struct {
    uint32_t steps[FOLLOWED_THREADS];
} Clock;

// The thread came to rest before it at the end of that step.
typedef struct {
    uint32_t thread, step;
} Access;

// A cell has a clock if it synchronises, and accesses if it is plain.
typedef struct {
    Clock released;
    Access write, reads[2]; // the last reads by two different threads
} Cell;

static Clock clocks[FOLLOWED_THREADS];
static VECTOR(Cell) cells;
static Map cell_numbers;
static uint32_t thread_count;
static uint64_t suspect_count;
static Access suspect; // the earlier access of one unordered pair, each as likely

static Cell *cell_of(uint32_t address) {
    uint64_t *number = map_slot(&cell_numbers, 1 + hash_word(address / CELL_SIZE) % MOST_CELLS);
    if (!*number) {
        VECTOR_PUSH(cells, (Cell){0});
        *number = cells.count;
    }
    return &cells.items[*number - 1];
}

static void join(Clock *into, const Clock *from) {
    for (unsigned i = 0; i < FOLLOWED_THREADS; i++) {
        if (from->steps[i] > into->steps[i]) into->steps[i] = from->steps[i];
    }
}

static void synchronise(const Thread *thread, uint32_t address, bool releases) {
    if (thread->index >= FOLLOWED_THREADS) return;
    Clock *own = &clocks[thread->index], *released = &cell_of(address)->released;
    own->steps[thread->index] = (uint32_t)search.path.count;
    join(own, released);
    if (releases) join(released, own);
}

static const Observer watching = {.synchronises = synchronise};

void happens_before_begin(void) {
    memset(clocks, 0, sizeof clocks);
    map_free(&cell_numbers);
    cells.count = suspect_count = 0;
    thread_count = machine_thread_count();
    observers_add(&watching);
}

// An access is made in the step after the one that it is numbered by.
static void compare(Access earlier, uint32_t thread) {
    bool is_ordered = !earlier.step || earlier.thread == thread || clocks[thread].steps[earlier.thread] > earlier.step;
    if (!is_ordered && !search_random(++suspect_count)) suspect = earlier;
}

void happens_before_note_step(void) {
    Access access = {VECTOR_LAST(search.path).thread, (uint32_t)search.path.count};
    if (access.thread >= FOLLOWED_THREADS) return;
    clocks[access.thread].steps[access.thread] = access.step;
    for (; thread_count < machine_thread_count() && thread_count < FOLLOWED_THREADS; thread_count++)
        clocks[thread_count] = clocks[access.thread];
    const Pending *pending = machine_pending(access.thread);
    if (!pending->may_race) return;
    Cell *cell = cell_of(pending->object + pending->offset);
    compare(cell->write, access.thread);
    if (pending->is_write) {
        compare(cell->reads[0], access.thread);
        compare(cell->reads[1], access.thread);
        cell->write = access;
    } else {
        if (cell->reads[0].thread != access.thread) cell->reads[1] = cell->reads[0];
        cell->reads[0] = access;
    }
}

void happens_before_confirm(void) {
    static Moves run, possible;
    observers_remove(&watching);
    if (!suspect_count || board_halted()) return;
    run.count = 0;
    VECTOR_EACH (move, search.path) VECTOR_PUSH(run, *move);
    search_rewind(NULL);
    for (size_t at = 1; at < suspect.step; at++) search_repeat(run.items[at]);
    for (size_t at = suspect.step; at < run.count && !board_halted(); at++) {
        if (run.items[at].thread == suspect.thread) continue;
        possible.count = 0;
        machine_moves(&possible);
        if (search_adapt(&possible, &run.items[at]) && !search_advance(run.items[at])) return;
    }
}
