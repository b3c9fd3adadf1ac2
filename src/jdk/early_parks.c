#include "jdk/early_parks.h"

#include "base/files.h"
#include "jdk/callers.h"
#include "runtime/assumptions.h"

// A wait that is over before the clock could be read again cannot be seen to end early.
enum { SHORTEST_PARK = 1000 };

// What a thread keeps in the guest's state. A loop that counts its parks must still end, so only one returns early.
enum { HAS_RETURNED_EARLY = 1, HAS_USED_INTERRUPT = 2 };

static Ref record_of(const Thread *thread) {
    return named_cell(CLASS("[I"), hash_pair(symbol_hash(SYMBOL("parks")), thread->state.name));
}

static bool has(const Thread *thread, uint32_t mark) { return get_int(record_of(thread), ARRAY_DATA) & mark; }

static void set(const Thread *thread, uint32_t mark, bool is_set) {
    uint32_t others = get_int(record_of(thread), ARRAY_DATA) & ~mark;
    set_int(record_of(thread), ARRAY_DATA, others | (is_set ? mark : 0));
}

static bool passes_park_on(const Method *method) { return text_starts_with(method->name, "park"); }

static bool is_explored_for(const Thread *thread, bool (*relays)(const Method *method)) {
    return vm.is_checking && is_for_program(thread, relays) && freedom_is_explored("cupper.early_parks=false");
}

// It returns only on arrival. One that returns later could as well have arrived later, unless stalls are bounded.
NativeStatus park_unless_early(Thread *thread, int64_t nanoseconds) {
    const ThreadState *state = &thread->state;
    if (state->guard.kind || vm.phase == PHASE_HOST_CALL || !is_explored_for(thread, passes_park_on))
        return NATIVE_DECLINED;
    // A wait that a policy stands for may have used that permit up.
    if (state->has_permit && vm.policies && action_has_threads() && !action_learn_fact(FACT_OWN_PERMITS))
        return completed(vm_stop(STOP_DISCARD));
    if (state->has_permit || thread_is_interrupted(thread) || (nanoseconds && nanoseconds <= SHORTEST_PARK))
        return NATIVE_DECLINED;
    bool has_returned = has(thread, HAS_RETURNED_EARLY);
    if (has_returned || vm.timeouts_last) assumption_note(ASSUMES_FEW_EARLY_PARKS);
    if (has_returned) return NATIVE_DECLINED;
    int32_t returns = action_choose_unforced(thread, "EARLY_RETURN");
    if (returns < 0) return NATIVE_PENDING;
    action_separate(); // the choice has not taken the place of the park's own point
    if (returns) set(thread, HAS_RETURNED_EARLY, true);
    return returns ? NATIVE_DONE : NATIVE_DECLINED;
}

void park_note_return(const Thread *thread) {
    if (thread_is_interrupted(thread) && is_explored_for(thread, passes_park_on)) set(thread, HAS_USED_INTERRUPT, true);
}

static bool clears_flag(const Method *method) { return method->owner == CLASS("java/lang/Thread"); }

// On HotSpot an interrupt also leaves a permit. While the flag is set no park waits anyway, so the permit is given only
// when the program clears the flag, and unless a park has returned since.
static NativeStatus clear_interrupt(Call *call) {
    Thread *thread = call->thread;
    if (!vm.is_checking || !freedom_is_explored("cupper.early_parks=false")) return NATIVE_DONE;
    if (!has(thread, HAS_USED_INTERRUPT) && is_for_program(thread, clears_flag)) thread->state.has_permit = true;
    set(thread, HAS_USED_INTERRUPT, false);
    return NATIVE_DONE;
}

const NativeEntry early_park_natives[] = {
    {"java/lang/Thread", "clearInterruptEvent", clear_interrupt},
    {0},
};
