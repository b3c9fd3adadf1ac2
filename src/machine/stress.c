#include "machine/stress.h"

#include "machine/fingerprint/state_hash.h"
#include "machine/path.h"
#include "runtime/observers.h"
#include "runtime/threads/guard.h"

void stress_check_fingerprint(void) {
    if (!hash_state.is_rooted) return;
    Fingerprint incremental = state_hash_settle();
    if (!fingerprint_equal(incremental, state_hash_recomputed()))
        fatal("the incremental fingerprint differs from the recomputed one");
}

// Of the bytes themselves, since a write that was not logged is missing from the fingerprint too.
static uint64_t hash_heap(HeapTops tops) {
    return hash_pair(hash_bytes(heap + PERMANENT_START, tops.permanent_top - PERMANENT_START),
                     hash_bytes(heap + MOVABLE_START, tops.top - MOVABLE_START));
}

void stress_check_restore(Move move) {
    if (!hash_state.is_rooted || observers.want_points) return;
    HeapTops tops = heap_tops;
    uint64_t bytes = hash_heap(tops);
    __typeof__(vm.output) output = vm.output;
    vm.output = machine_discard_output;
    Mark before;
    LatestMark latest = path_latest_mark();
    machine_mark(&before);
    Stop stops[2];
    Fingerprint reached[2];
    for (int i = 0; i < 2; i++) {
        stops[i] = machine_step(move);
        reached[i] = stop_continues(stops[i]) ? machine_fingerprint() : (Fingerprint){0, 0};
        machine_undo(&before);
        if (hash_heap(tops) != bytes) fatal("undoing a transition left the heap changed");
        stress_check_fingerprint();
    }
    vm.output = output;
    path_forget_marks(latest);
    if (stops[0] != stops[1] || !fingerprint_equal(reached[0], reached[1]))
        fatal("a transition went another way after it was undone");
}
