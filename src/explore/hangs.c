// A run hangs if it comes back to a state. Tallies are left out of that: locals that a loop only adds to, as in
// `records++`, and that nothing reads before the loop is left.
#include "explore/hangs.h"

#include "explore/path.h"
#include "machine/moves.h"
#include "machine/trial.h"
#include "runtime/threads/loops.h"

enum { LEAST_BUDGET = 1 << 12, INSTRUCTIONS_PER_BUDGET = 512 };
enum { LONGEST_PERIOD = 1 << 12, MOST_NEW_CONDITIONS = 32, MOST_LOOPS = 8 };

// A loop that the only thread is in.
typedef struct {
    uint32_t depth; // of its frame, from 1; 0 for no loop
    uint64_t callers;
    LoopShape shape;
} Loop;

static uint64_t hash_callers(const Thread *thread, uint32_t depth) {
    uint64_t hash = handle_of(thread->frames[depth - 1].method);
    for (uint32_t i = 0; i + 1 < depth; i++) hash = hash_pair(hash, handle_of(thread->frames[i].at));
    return hash;
}

// To leave the loop and enter it again takes a backward jump, and each step ends at one.
static bool is_still_in(const Thread *thread, const Loop *loop) {
    if (thread->state.depth < loop->depth || hash_callers(thread, loop->depth) != loop->callers) return false;
    const Frame *frame = &thread->frames[loop->depth - 1];
    return loop->shape.has_instruction[frame->at - frame->method->code->instructions];
}

static void clear_tallies(Thread *thread, const Loop *loop) {
    const Frame *frame = thread_top(thread);
    state_hash_unsettle(thread);
    for (uint32_t i = 0; i < frame->method->code->stack_base; i++) {
        if (!loop->shape.is_tally[i]) continue;
        frame->registers[i] = 0;
        if (vm.shadows) *shadow_register(&frame->registers[i]) = 0;
    }
}

// False if there was a choice, or the run ended.
static bool make_only_move(void) {
    static Moves moves;
    moves.count = 0;
    // machine_moves would ask at each step whether the loop waits for a time, which takes a search of its own.
    moves_list_forced(&moves, true);
    return moves.count == 1 && moves.items[0].choice < 0 && stop_continues(machine_step_within(moves.items[0], 1)) &&
           !vm.state.has_spawned && !*vm.incomplete.text;
}

// Goes on until the state comes back, with its terms if it has any.
static bool state_recurs(const Loop *loop, bool pins) {
    Map seen = {0}, terms = {0};
    bool recurs = false;
    uint32_t longest = path.at.length + MOST_NEW_CONDITIONS;
    for (unsigned steps = 0; !recurs && steps < LONGEST_PERIOD && path.at.length < longest; steps++) {
        if (!make_only_move() || (loop->depth && !is_still_in(vm.current, loop))) break;
        if (loop->depth && vm.current->state.depth > loop->depth) continue;
        if (loop->depth) clear_tallies(vm.current, loop);
        if (pins) shadow_pin_changed_registers(&terms);
        Fingerprint state = machine_timeless_fingerprint();
        if (vm.shadows) state = fingerprint_add(state, shadow_digest());
        uint64_t *known = map_slot(&seen, state.low | 1);
        recurs = *known == (state.high | 1);
        *known = state.high | 1;
    }
    map_free(&seen);
    map_free(&terms);
    return recurs;
}

// A loop that reads the clock may be waiting for a time.
static bool goes_round(const Loop *loop) {
    uint64_t readings = vm.state.reading_count;
    Trial trial;
    trial_begin(&trial);
    bool recurs = state_recurs(loop, false) && vm.state.reading_count == readings;
    trial_end(&trial);
    return recurs;
}

// Finds a loop with tallies that the only thread never leaves. Free its shape either way.
static Loop endless_tallying_loop(void) {
    const Thread *thread = vm.current;
    uint32_t depth = vm.state.has_spawned ? 0 : thread->state.depth;
    for (unsigned tried = 0; depth && tried < MOST_LOOPS; depth--, tried++) {
        Loop loop = {depth, hash_callers(thread, depth), loop_shape_of(&thread->frames[depth - 1])};
        if (loop.shape.has_tallies && goes_round(&loop)) return loop;
        loop_shape_free(&loop.shape);
    }
    return (Loop){0};
}

// Verify's counters are in no state, so a program that reads them may end where its states say that it cannot.
bool hang_is_certain(uint64_t instructions) {
    if (machine_counts_across_paths()) return false;
    Inquiry inquiry = {.budget = LEAST_BUDGET + (int64_t)(instructions / INSTRUCTIONS_PER_BUDGET)};
    if (machine_find_hang(inquiry, false, &(Hang){0}) == REPLY_YES) return true;
    Loop loop = endless_tallying_loop();
    loop_shape_free(&loop.shape);
    // The inquiry says no where its own, longer steps never come back to this very place.
    return loop.depth || (!vm.state.has_spawned && goes_round(&(Loop){0}));
}

static Ref first_new_object;

// The collector moves nothing from before a mark.
void hang_watch_begin(void) {
    machine_mark(&(Mark){0});
    first_new_object = heap_tops.top;
    shadow_unrepeatable = (Unrepeatable){0};
}

bool hang_watch_is_clear(void) {
    return !shadow_unrepeatable.saw_collector && shadow_unrepeatable.newest_hashed < first_new_object;
}

// If the terms come back with the state, the next round meets only conditions that the path already has. A position
// that advances by zero gets a longer term in each round, until it is pinned.
bool hang_covers_path(void) {
    Loop loop = endless_tallying_loop();
    if (!hash_state.is_rooted) machine_set_root();
    hang_watch_begin();
    bool covers = state_recurs(&loop, false) || (stop_continues(vm.stop) && state_recurs(&loop, true));
    loop_shape_free(&loop.shape);
    return covers && hang_watch_is_clear();
}
