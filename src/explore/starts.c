// The undo log is a stack, so the warm state is copied out while the cold one is in use.
#include "explore/starts.h"

static Mark *cold, warm;
static bool has_warm, is_in_use;
static uint64_t warm_count;

void starts_open(Mark *cold_start) { cold = cold_start; }

// Runs with terms have used the registers meanwhile.
static void take_up_warm(void) {
    const Thread *main = vm.threads[0];
    machine_take_up_path(cold);
    memset(main->registers + REGISTER_SHADOW_DISTANCE, 0,
           (size_t)(thread_free_registers(main) - main->registers) * sizeof(Slot));
}

void starts_go_warm(void) {
    if (has_warm && !is_in_use) take_up_warm();
    is_in_use = true;
    warm_count++;
    machine_undo(has_warm ? &warm : cold);
}

uint64_t starts_warm_count(void) { return warm_count; }

void starts_keep_warm(void) {
    INVARIANT(is_in_use);
    machine_mark(&warm);
    has_warm = true;
}

void starts_forget_warm(void) {
    starts_go_warm();
    has_warm = false;
    machine_undo(cold);
}

bool starts_set_warm_aside(void) {
    if (!is_in_use) return false;
    starts_go_warm();
    if (has_warm) machine_set_path_aside(cold);
    is_in_use = false;
    return true;
}
