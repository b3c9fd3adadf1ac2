#include "runtime/reduction/commuting.h"

#include "base/map.h"
#include "code/additions.h"
#include "runtime/reduction/lessons.h"
#include "runtime/reduction/visibility.h"

static bool is_dropped(const Thread *thread, const Frame *frame, ResultFate fate) {
    while (fate == RESULT_RETURNED && frame > thread->frames && !(frame->flags & (FRAME_RETRY | FRAME_STOP))) {
        frame--;
        fate = code_fate_of_result(frame->method->code, frame->at);
    }
    return fate == RESULT_DROPPED;
}

bool commuting_adds_in_place(const Thread *thread) {
    static Map fates;
    const Frame *frame = thread_top(thread);
    uint64_t *fate = map_slot(&fates, handle_of(frame->at));
    if (!*fate) *fate = 1U + code_fate_of_addition(frame->method->code, frame->at);
    return is_dropped(thread, frame, (ResultFate)(*fate - 1));
}

bool commuting_drops_result(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    return is_dropped(thread, frame, code_fate_of_result(frame->method->code, frame->at));
}

static void harden_soft_lock(void) {
    discipline_harden_lock(gate.soft_lock);
    gate.soft_lock = 0;
}

static void doubt_calls(const Thread *thread) {
    lesson_note(lesson_about(LESSON_NO_COMMUTING_CALLS, thread->state.commuting_subject), true);
}

void commuting_watch(Thread *thread, ActionKind kind, bool shows) {
    bool is_access = kind == ACTION_ACCESS || kind == ACTION_BULK_ACCESS;
    if (gate.soft_lock && (shows || !(is_access || kind == ACTION_UNLOCK))) harden_soft_lock();
    if (!is_in_commuting_call(thread))
        thread->state.commuting_depth = 0;
    else if (shows || (!is_access && !(thread_top(thread)->flags & FRAME_SECTION)))
        doubt_calls(thread);
}

void commuting_note_lock(const Thread *thread, Touch touch, bool was_visible) {
    if (!action_has_threads() || !(mode_in_section(thread, touch.mode) & ACCESS_TAKES_LOCK) ||
        !object_is_shared(touch.object))
        return;
    gate.soft_lock = touch.object;
    if (was_visible) harden_soft_lock();
}

// A queue's own wait for room or for an element is part of what the call means.
void commuting_end_step(Thread *thread) {
    if (gate.soft_lock) harden_soft_lock();
    if (is_in_commuting_call(thread) && !(thread->state.guard.kind && thread_top(thread)->flags & FRAME_COMMUTES))
        doubt_calls(thread);
}
