// Starts `main` again in a machine that has run it, so that what it has set up is kept.
#include "machine/machine.h"
#include "machine/path.h"
#include "runtime/native.h"

enum { MAIN_ARGUMENTS = 5, PROPERTIES_ARGUMENT = 4 };

bool machine_rerun_main(void) {
    Thread *main = vm.threads[0];
    ThreadState *state = &main->state;
    if (vm.state.has_spawned || !state->depth || thread_holds_others_up(main) || state->clock_frame ||
        state->instant_frame || state->midway.stage != STAGE_NONE || state->guard.kind != GUARD_NONE)
        return false;
    Slot arguments[MAIN_ARGUMENTS];
    memcpy(arguments, main->frames[0].registers, sizeof arguments);
    arguments[PROPERTIES_ARGUMENT] = array_new(CLASS("[Ljava/lang/String;"), 0);
    state_hash_unsettle(main);
    thread_log(main);
    thread_log_frames(main, 0);
    state->depth = 0;
    state->exception = 0;
    state->pending = (Pending){ACTION_START};
    vm.stop = STOP_NONE;
    if (!thread_call(main, METHOD("java/lang/VmThreads", "runMain"), arguments, FRAME_STOP)) return false;
    path_tidy();
    return true;
}
