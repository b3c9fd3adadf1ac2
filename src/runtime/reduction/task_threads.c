#include "runtime/reduction/task_threads.h"

#include "runtime/reduction/facts.h"
#include "runtime/reduction/lessons.h"
#include "runtime/threads/loops.h"

enum { SMALL_POOL = 3, MOST_NESTED_TASKS = 64 };

static void note_one_of_two(LessonKind own, LessonKind other) {
    if (vm.reductions & REDUCE_TASK_THREADS && lesson_note_beside(own, other)) facts_learn(FACT_REAL_POOLS);
}

void task_threads_note_start(bool lacks_worker, uint32_t workers) {
    vm.state.has_task_threads = true;
    // Tasks that submit each other for ever would each take a new thread, where a real pool comes back to a state.
    vm.state.nested_tasks += vm.current->state.is_task && !vm.state.has_stage_threads;
    if (vm.state.nested_tasks > MOST_NESTED_TASKS || vm.state.thread_count > MAX_THREADS / 2)
        facts_learn(FACT_REAL_POOLS);
    if (lacks_worker) note_one_of_two(LESSON_MORE_TASKS_THAN_WORKERS, LESSON_TASKS_WAIT);
    if (lacks_worker && workers <= SMALL_POOL) lesson_note(lesson_about(LESSON_SMALL_POOL_IS_FULL, 0), false);
}

void task_threads_demand_exactness(void) { note_one_of_two(LESSON_TASKS_WAIT, LESSON_MORE_TASKS_THAN_WORKERS); }

void task_threads_note_stage(void) {
    task_threads_note_start(true, 0);
    vm.state.has_stage_threads = true;
    note_one_of_two(LESSON_STAGE_THREADS, LESSON_REAL_STAGES);
}

void task_threads_note_real_stages(void) { note_one_of_two(LESSON_REAL_STAGES, LESSON_STAGE_THREADS); }

void task_threads_note_common_pool(bool is_by_stage) {
    static bool was_reached_before_origin;
    was_reached_before_origin |= !phase_backtracks();
    if (is_by_stage && was_reached_before_origin)
        facts_learn(FACT_REAL_POOLS);
    else if (is_by_stage)
        note_one_of_two(LESSON_STAGES_IN_COMMON_POOL, LESSON_REAL_COMMON_POOL);
    else
        note_one_of_two(LESSON_REAL_COMMON_POOL, LESSON_STAGES_IN_COMMON_POOL);
}

void task_threads_note_trace(const Thread *thread, bool is_taken, bool is_read) {
    if (is_taken && thread->state.is_task) note_one_of_two(LESSON_TASK_HAS_TRACE, LESSON_TRACE_IS_READ);
    if (is_read && (!is_taken || thread->state.is_task)) note_one_of_two(LESSON_TRACE_IS_READ, LESSON_TASK_HAS_TRACE);
}

static bool can_keep_worker_busy(const Thread *thread) {
    return thread->state.is_task || thread_holds_others_up(thread);
}

void task_threads_watch_wait(const Thread *thread, const Action *action) {
    bool is_for_lock = action->guard.kind == GUARD_MONITOR || action->guard.kind == GUARD_CLASS;
    for (unsigned i = 0; i < action->touch_count; i++)
        is_for_lock |= (action->touches[i].mode & ACCESS_TAKES_LOCK) != 0;
    // A stage could be running in a thread that is interrupted.
    if (action->kind == ACTION_FOLLOW || (is_for_lock && !(action->guard.interruptible && vm.state.has_stage_threads)))
        return;
    if (can_keep_worker_busy(thread)) task_threads_demand_exactness();
}

void task_threads_watch_rest(const Thread *thread) {
    if (thread_loops(thread) & LOOP_RUNS_OWN_CODE && can_keep_worker_busy(thread)) task_threads_demand_exactness();
}

bool task_threads_may_be_larger(void) {
    return vm.reductions & REDUCE_TASK_THREADS && lesson_is_noted(lesson_about(LESSON_SMALL_POOL_IS_FULL, 0));
}
