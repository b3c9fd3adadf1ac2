#include "debug/stepping.h"

#include "debug/activations.h"
#include "debug/frames.h"

static int line_of(Location location) {
    return location.position < 0 ? -1 : bytecode_line(location.method->member->code, (uint32_t)location.position);
}

void stepping_start(Stepping *step, const Thread *thread) {
    FrameView top = frame_on_top(thread);
    step->is_in_native = top.depth > thread->state.depth;
    if (step->is_in_native) top = frame_below(thread, top);
    const Activation *activation = activation_at(thread, top.depth);
    step->depth = top.depth;
    step->began = activation ? activation->began : 0;
    step->line = top.depth ? line_of(top.location) : -1;
}

StepProgress stepping_progress(const Stepping *step, const Thread *thread, Location location) {
    if (!step->depth) return step->direction == STEP_OUT ? STEP_GOES_ON : STEP_ENTERS_CALL;
    const Activation *start = activation_at(thread, step->depth);
    if (thread->state.depth < step->depth || (step->began && (!start || start->began != step->began))) {
        // On the way out, the machine's own code may call the JDK: to box the result of a reflective call, for one.
        bool is_call = step->began && activation_at(thread, thread->state.depth)->began > step->began;
        return is_call && location.method->owner->in_jdk ? STEP_GOES_ON : STEP_ENDS;
    }
    if (thread->state.depth > step->depth) {
        bool can_enter = step->direction == STEP_INTO && (step->size == STEP_BYTECODE || line_of(location) >= 0);
        return can_enter ? STEP_ENTERS_CALL : STEP_GOES_ON;
    }
    if (step->is_in_native) return STEP_ENDS;
    if (step->direction == STEP_OUT) return STEP_GOES_ON;
    return step->size == STEP_BYTECODE || step->line < 0 || line_of(location) != step->line ? STEP_ENDS : STEP_GOES_ON;
}
