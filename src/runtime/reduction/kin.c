#include "runtime/reduction/kin.h"

#include "runtime/reduction/discipline.h"
#include "runtime/reduction/lessons.h"
#include "runtime/threads/family.h"

void kin_assign(Thread *thread, uint64_t look) {
    ThreadState *state = &thread->state;
    state->look = (uint32_t)hash_pair(look, state->parent_name) | 1;
    if (lesson_is_in_force(lesson_about(LESSON_TOLD_APART, state->look))) state->look = 0;
    uint64_t bit = state->look ? UINT64_C(1) << (state->look >> 26) : 0;
    vm.state.has_lookalikes |= (vm.state.looks & bit) != 0;
    vm.state.looks |= bit;
    if (!state->look || !lesson_is_in_force(lesson_about(LESSON_HAS_TWINS, state->look))) return;
    state->kin = state->look;
    vm.state.has_kin = true;
    family_restate(thread);
}

bool kin_note_twin(const Thread *thread) {
    const ThreadState *state = &thread->state;
    if (!state->kin && !lesson_is_noted(lesson_about(LESSON_TOLD_APART, state->look)))
        lesson_note(lesson_about(LESSON_HAS_TWINS, state->look), true);
    return state->kin;
}

void kin_tell_apart(const Thread *thread) {
    if (!thread->state.look) return;
    lesson_note(lesson_about(LESSON_TOLD_APART, thread->state.look), thread->state.kin);
    if (thread->state.kin) discipline_forget_soon();
}

static bool is_joined(const Thread *child) { return child->state.seasons_known == SEASONS; }

static bool has_joined_kin(const Thread *parent, const Thread *child) {
    for (uint32_t i = parent->index + 1; i < vm.state.thread_count; i++) {
        if (vm.threads[i]->state.kin == child->state.kin && is_joined(vm.threads[i])) return true;
    }
    return false;
}

// The next child from `index` on that the parent has not joined, though it has one of its kin; or NULL.
static const Thread *next_left_over(const Thread *parent, uint32_t index) {
    for (; index < vm.state.thread_count; index++) {
        const Thread *child = vm.threads[index];
        if (child->state.kin && !is_joined(child) && family_is_child(parent, child) && has_joined_kin(parent, child))
            return child;
    }
    return NULL;
}

void kin_note_join(Thread *parent, const Thread *child) {
    if (child->state.kin) parent->state.has_half_joined = next_left_over(parent, parent->index + 1);
}

void kin_note_release(const Thread *thread) {
    for (const Thread *child = thread; (child = next_left_over(thread, child->index + 1));) kin_tell_apart(child);
}

void kin_watch(const Thread *thread, ActionKind kind, bool shows) {
    bool is_bookkeeping = kind == ACTION_END || thread_top(thread)->flags & SECTION_QUIET;
    if (kind == ACTION_PARK || kind == ACTION_START || (shows && is_bookkeeping)) kin_tell_apart(thread);
    bool is_unnoticed = !shows && (kind == ACTION_ACCESS || kind == ACTION_BULK_ACCESS || kind == ACTION_JOIN);
    if (thread->state.has_half_joined && !is_unnoticed) kin_note_release(thread);
}

static void note_one_of_two(LessonKind own, LessonKind other) {
    if (vm.state.has_kin && lesson_note_beside(own, other)) kin_tell_all_apart();
}

void kin_note_timed_join(void) { note_one_of_two(LESSON_TIMED_JOIN, LESSON_TIME_PASSES); }
void kin_note_time(void) { note_one_of_two(LESSON_TIME_PASSES, LESSON_TIMED_JOIN); }

void kin_tell_all_apart(void) {
    for (uint32_t i = 0; i < vm.state.thread_count; i++) kin_tell_apart(vm.threads[i]);
}

static bool has_ended_kin(const Thread *thread) {
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        if (vm.threads[i]->state.kin == thread->state.kin && !vm.threads[i]->state.is_alive) return true;
    }
    return false;
}

void kin_note_end(void) {
    for (uint32_t i = 0; vm.state.has_kin && i < vm.state.thread_count; i++) {
        const Guard *guard = &vm.threads[i]->state.guard;
        const Thread *target = guard->kind == GUARD_JOIN ? thread_of_object(guard->object) : NULL;
        if (target) kin_tell_apart(target);
        if (vm.threads[i]->state.kin && vm.threads[i]->state.is_alive && has_ended_kin(vm.threads[i]))
            kin_tell_apart(vm.threads[i]);
    }
}
